//! A string with a `const`, as the numbers that its bytes make.

use gpuspec_core::{Bits, Field, Gens, Role};

use super::context::Lowering;
use super::fields;
use crate::check::parts::drafts::DeclaredField;
use crate::check::read::positions::Anchor;
use crate::check::read::scalars::refuse;
use crate::syntax::{FieldSpec, Text};

/// The bytes of the widest number.
const PIECE: usize = 8;

pub fn is_one(spec: &FieldSpec) -> bool {
    spec.r#const.is_some() && spec.r#type.is_some_and(|name| name.as_str() == "string")
}

/// A constant for each eight bytes. All but the first have their offset after the name.
pub fn declare(
    cx: &mut Lowering<'_>,
    name: Text,
    spec: &FieldSpec,
    anchor: Anchor,
    gens: Gens,
) -> Option<Vec<DeclaredField>> {
    let text = spec.r#const?;
    refuse(&[("default", spec.default), ("optional", spec.optional)], "`const` or `computed`", cx.errors)?;
    let is_ranged = spec.word.or(spec.byte).is_some_and(|holder| holder.contains('-'));
    let size = spec.size.or_else(|| (!is_ranged).then(|| text.with(text.len().to_string())));
    let whole = fields::declare(cx, name, &FieldSpec { r#const: None, size, ..spec.clone() }, anchor, gens)?;
    let Bits { byte, size, .. } = whole.field.bits;
    if text.len() > size as usize {
        return cx.errors.error(text, format_args!("this text does not fit in {size} bytes"));
    }
    let mut bytes = text.as_bytes().to_vec();
    bytes.resize(size as usize, 0);
    cx.spend(bytes.len() / PIECE, name)?;
    let pieces = (0..).step_by(PIECE).zip(bytes.chunks(PIECE)).map(|(offset, piece)| {
        let name = if offset == 0 { name } else { name.with(format!("{}_{offset}", name.as_str())) };
        let bits = Bits::new(0, piece.len() as u32, 0, 8 * piece.len() as u8);
        let field = Field {
            name: name.as_str(),
            doc: whole.field.doc,
            bits: Bits { byte: byte + offset, ..bits },
            hex: true,
            role: Role::Constant,
            preset: bits.get(piece),
            ..Field::PLAIN
        };
        DeclaredField { name, field, ..whole.clone() }
    });
    Some(pieces.collect())
}
