//! Fields that hold a parity or a checksum.

use gpuspec_core::{Algorithm, Checksum, Computed, Covered, Field, Kind, Role};

use crate::Diagnostics;
use crate::check::parts::collect::all;
use crate::check::parts::drafts::{DeclaredChecksum, DeclaredField};
use crate::check::read::scalars::{self, refuse};
use crate::syntax::{FieldSpec, Text, keywords};

/// What a field's `checksum` says. The outer `None` is an error.
pub fn declare(field: &Field, spec: &FieldSpec, errors: &mut Diagnostics) -> Option<Option<DeclaredChecksum>> {
    let Some(at) = spec.checksum else {
        return refuse(&[("of", spec.of)], "a field that is not a `checksum`", errors).map(|()| None);
    };
    let keys = [
        ("const", spec.r#const),
        ("default", spec.default),
        ("computed", spec.computed),
        ("valid", spec.valid),
        ("count", spec.count),
        ("optional", spec.optional),
        ("counter", spec.counter),
    ];
    refuse(&keys, "`checksum`", errors)?;
    let algorithm = scalars::keyword(Some(at), keywords::CHECKSUMS, errors)?;
    let (widths, wanted): (&[u8], _) = match algorithm {
        Algorithm::OddParity | Algorithm::EvenParity => (&[1], "one bit"),
        Algorithm::Sum | Algorithm::ZeroSum | Algorithm::Xor => (&[8, 16, 32], "8, 16 or 32 bits"),
        Algorithm::Internet => (&[16], "16 bits"),
        Algorithm::Crc32 => (&[32], "32 bits"),
    };
    let is_plain = matches!(field.kind, Kind::Unsigned | Kind::Bool) && field.value_bits() == field.bits.width;
    if !is_plain || !widths.contains(&field.bits.width) {
        return errors.error(at, format_args!("`{at}` needs a plain unsigned field of {wanted}"));
    }
    Some(Some(DeclaredChecksum { algorithm, of: spec.of }))
}

/// Gives the checksums among the fields of one layout their role.
pub fn resolve(fields: &mut [DeclaredField], errors: &mut Diagnostics) -> Option<()> {
    all((0..fields.len()).map(|index| {
        let Some(DeclaredChecksum { algorithm, of }) = fields[index].checksum else { return Some(()) };
        let of = match of {
            None => Covered::Bytes { start: 0, end: None },
            Some(range) if range.contains("..") => bytes(range, errors)?,
            Some(name) => field(name, algorithm, fields, errors)?,
        };
        let checksum = Some(Checksum { algorithm, of });
        let computed = Computed { constant: 0, size: 0, offset: 0, member: None, checksum };
        fields[index].field.role = Role::Computed(Box::leak(Box::new(computed)));
        Some(())
    }))
    .map(drop)
}

/// An inclusive range, which may be open at its end.
fn bytes(range: Text, errors: &mut Diagnostics) -> Option<Covered> {
    let (first, last) = range.as_str().split_once("..")?;
    let start = scalars::number(range.piece(first), 0..=u32::MAX - 1, errors)?;
    let last = (!last.trim().is_empty()).then(|| range.piece(last));
    let end = scalars::optional_number(last, start..=u32::MAX - 1, errors)?.map(|last| last + 1);
    Some(Covered::Bytes { start, end })
}

fn field(name: Text, algorithm: Algorithm, fields: &[DeclaredField], errors: &mut Diagnostics) -> Option<Covered> {
    let Some(declared) = fields.iter().find(|declared| declared.name == name) else {
        let hint = errors.hint(&name, fields.iter().map(|declared| declared.name.as_str()));
        return errors.error(name, format_args!("the record has no field `{name}`{hint}"));
    };
    let field = &declared.field;
    let is_one_number = field.is_number() && field.high.is_empty() && field.count.is_none() && !declared.optional;
    if !matches!(algorithm, Algorithm::OddParity | Algorithm::EvenParity)
        || !is_one_number
        || declared.checksum.is_some()
    {
        return errors
            .error(name, "only a parity can be `of` a field, which is a plain number; give bytes such as `4..11`");
    }
    Some(Covered::Number { name: field.name, bits: field.bits })
}
