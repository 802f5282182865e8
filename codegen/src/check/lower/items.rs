//! What a sequence member holds.

use gpuspec_core::{Bits, Field, Gens, Item, Kind};

use super::context::Lowering;
use super::fields;
use super::types::{self, NamedType};
use crate::check::read::scalars::{self, refuse};
use crate::syntax::{MemberSpec, Text};

/// The item, and its size unless that varies or is a record's.
pub fn of(
    cx: &mut Lowering<'_>,
    name: Text,
    spec: &MemberSpec,
    takes_rest: bool,
    big_endian: bool,
    gens: Gens,
) -> Option<(Item, Option<u32>)> {
    let type_name = match (spec.r#type, spec.list) {
        (Some(name), None) | (None, Some(name)) => name,
        _ => return cx.errors.error(spec.at, "a member has either `type` or `list`"),
    };
    let leb128 = |kind| NamedType { kind, width: Some(64), is_address: false };
    let (named, is_leb128) = match type_name.as_str() {
        "uleb128" => (leb128(Kind::Unsigned), true),
        "sleb128" => (leb128(Kind::Signed), true),
        _ => (types::named(cx, type_name)?, false),
    };
    let NamedType { kind, width, is_address } = named;
    if kind != Kind::Text {
        refuse(&[("nul", spec.nul)], "anything but a string", cx.errors)?;
    }
    let needs_size = is_address || matches!(kind, Kind::Enum(_));
    if !(needs_size || (matches!(kind, Kind::Record(_)) && spec.sentinel.is_some())) {
        refuse(&[("size", spec.size)], "this type; give a `length` or a sized type", cx.errors)?;
    }
    if spec.list.is_some() && (is_leb128 || matches!(kind, Kind::Bytes | Kind::Text)) {
        return cx.errors.error(type_name, format_args!("a list cannot hold `{type_name}`; put it in a record"));
    }
    let width = match (kind, width, spec.size) {
        (Kind::Bytes, ..) => return Some((Item::Bytes, Some(1))),
        (Kind::Text, ..) => {
            let ends_at_nul = scalars::flag(spec.nul, cx.errors) || takes_rest;
            return Some((if ends_at_nul { Item::NulText } else { Item::Text }, Some(1)));
        }
        (Kind::Record(record), ..) => return Some((Item::Record(record), None)),
        (Kind::Float, Some(16), _) => {
            return cx.errors.error(type_name, "a sequence cannot hold `f16`; put it in a record");
        }
        (_, Some(width), _) => width,
        (_, None, Some(size)) => {
            8 * scalars::keyword(Some(size), &[("1", 1), ("2", 2), ("4", 4), ("8", 8)], cx.errors)?
        }
        (_, None, None) if needs_size => {
            return cx.errors.error(type_name, format_args!("`{type_name}` needs a `size` in bytes here"));
        }
        (_, None, None) => {
            let message = format!("`{type_name}` has no size; use a type such as `u32`, or a record with this field");
            return cx.errors.error(type_name, message);
        }
    };
    if let Some(problem) = fields::misfit(kind, Some(width), width, 0, gens) {
        return cx.errors.error(type_name, problem);
    }
    let bits = Bits { big_endian: big_endian && width > 8 && !is_leb128, ..Bits::new(0, width / 8, 0, width as u8) };
    let mut field = Field { name: name.as_str(), bits, kind, is_address, hex: is_address, ..Field::PLAIN };
    scalars::show(&mut field, spec.show, cx.errors)?;
    let field = Box::leak(Box::new(field));
    Some(if is_leb128 { (Item::Leb128(field), None) } else { (Item::Number(field), Some(width / 8)) })
}
