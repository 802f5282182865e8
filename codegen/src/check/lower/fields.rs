//! One definition of a field.

use gpuspec_core::{Bits, Counter, Field, Gens, Kind, Role, Stored};

use super::checksums;
use super::context::Lowering;
use super::types::{self, NamedType};
use crate::check::parts::collect::{all, if_given, leak};
use crate::check::parts::drafts::DeclaredField;
use crate::check::read::positions::{Anchor, PlacementKeys};
use crate::check::read::scalars::{self, refuse};
use crate::check::read::{conditions, names};
use crate::limits;
use crate::syntax::{FieldSpec, Text, keywords};

pub fn declare(
    cx: &mut Lowering<'_>,
    name: Text,
    spec: &FieldSpec,
    anchor: Anchor,
    gens: Gens,
) -> Option<DeclaredField> {
    refuse(&[("prefix", spec.prefix)], "a field that is not a `group`", cx.errors)?;
    let anchor = Anchor { big_endian: scalars::big_endian(spec.endian, anchor.big_endian, cx.errors), ..anchor };
    let given = if_given(spec.r#type, |name| types::named(cx, name))?;
    let mut field = match given {
        Some(NamedType { kind: kind @ (Kind::Bytes | Kind::Text | Kind::Record(_)), .. }) => {
            blob(cx, kind, spec, anchor)?
        }
        _ => number(cx, given, spec, anchor, gens)?,
    };
    (field.name, field.doc) = (name.as_str(), scalars::doc(spec.doc));
    field.count = scalars::optional_number(spec.count, 1..=limits::FIXED_SIZE, cx.errors)?;
    field.overlaps = scalars::flag(spec.overlaps, cx.errors);
    if field.count.is_none() {
        refuse(&[("stride", spec.stride)], "a field that has no `count`", cx.errors)?;
    }
    valid(cx, &mut field, spec, gens)?;
    preset(cx, &mut field, spec, gens)?;
    let first = counter(cx, &mut field, spec)?;
    Some(DeclaredField {
        name,
        gens,
        field,
        optional: scalars::flag(spec.optional, cx.errors),
        first,
        computed: spec.computed,
        checksum: checksums::declare(&field, spec, cx.errors)?,
        from_group: None,
    })
}

/// Bytes, text or a nested record.
fn blob(cx: &mut Lowering<'_>, kind: Kind, spec: &FieldSpec, anchor: Anchor) -> Option<Field> {
    let parts = spec.parts.as_ref().map(|_| spec.at);
    let keys = [
        ("bits", spec.bits),
        ("shift", spec.shift),
        ("stored", spec.stored),
        ("valid", spec.valid),
        ("show", spec.show),
        ("parts", parts),
        ("computed", spec.computed),
    ];
    refuse(&keys, "bytes, a string or a record", cx.errors)?;
    let position = PlacementKeys::of_field(spec);
    let holder = position.holder(anchor, cx.errors)?;
    let size = match (kind, scalars::optional_number(spec.size, 1..=limits::FIXED_SIZE, cx.errors)?) {
        (Kind::Record(_), _) => refuse(&[("size", spec.size)], "a record, which has its own", cx.errors).map(|()| 0)?,
        (Kind::Text, _) if spec.count.is_some() => {
            return cx.errors.error(spec.at, "strings cannot form an array; put one in a record");
        }
        (_, Some(size)) => size,
        (_, None) if holder.ranged => holder.size,
        (_, None) => return cx.errors.error(spec.at, "`size` is missing"),
    };
    Some(Field { kind, bits: position.strided(Bits::new(holder.byte, size, 0, 0), cx.errors)?, ..Field::PLAIN })
}

fn number(
    cx: &mut Lowering<'_>,
    given: Option<NamedType>,
    spec: &FieldSpec,
    anchor: Anchor,
    gens: Gens,
) -> Option<Field> {
    refuse(&[("size", spec.size)], "a number; give `bits` or a sized type", cx.errors)?;
    let type_width = given.and_then(|given| given.width);
    let parts = parts(cx, type_width, spec, anchor)?;
    let width: u32 = parts.iter().map(|part| u32::from(part.width)).sum();
    let is_address = given.is_some_and(|given| given.is_address);
    let usual_shift = if is_address { parts[0].low.into() } else { 0 };
    let shift = scalars::optional_number(spec.shift, 0..=63, cx.errors)?.unwrap_or(usual_shift);
    let stored = scalars::keyword(spec.stored, keywords::STORED, cx.errors).unwrap_or(Stored::Plain);
    let is_flag = width == 1 && shift == 0 && stored == Stored::Plain;
    let kind = given.map_or(if is_flag { Kind::Bool } else { Kind::Unsigned }, |given| given.kind);
    if let Some(problem) = misfit(kind, type_width, width, shift, gens) {
        return cx.errors.error(spec.r#type.unwrap_or(spec.at), problem);
    }
    let fits = match stored {
        Stored::Plain => true,
        Stored::MinusOne => kind == Kind::Unsigned && width + shift < 64,
        Stored::Log2 => kind == Kind::Unsigned && width <= 6 && (1 << width) + shift <= 64,
    };
    if !fits {
        return cx.errors.error(spec.stored?, "this needs an unsigned integer whose largest value has at most 64 bits");
    }
    let high = leak(parts[1..].iter().copied());
    let mut field =
        Field { bits: parts[0], high, kind, shift: shift as u8, stored, is_address, hex: is_address, ..Field::PLAIN };
    scalars::show(&mut field, spec.show, cx.errors).map(|()| field)
}

/// Why a value of this kind cannot have `width` bits and this `shift`.
pub fn misfit(kind: Kind, type_width: Option<u32>, width: u32, shift: u32, gens: Gens) -> Option<String> {
    Some(match kind {
        _ if width + shift > 64 => "a value can have at most 64 bits".into(),
        Kind::Unsigned | Kind::Signed => return None,
        _ if shift > 0 => "only an integer can have a `shift`".into(),
        Kind::Bool if width != 1 => format!("a bool has one bit, not {width}"),
        Kind::Float if Some(width) != type_width => format!("this float cannot have {width} bits"),
        Kind::Fixed { .. } if width > f64::MANTISSA_DIGITS => "a fixed-point number can have at most 53 bits".into(),
        Kind::Enum(_) if width > 32 => "an enum can have at most 32 bits".into(),
        Kind::Enum(labels) => {
            let fitting = labels.labels.partition_point(|label| u64::from(label.value) >> width == 0);
            let label = labels.labels[fitting..].iter().find(|label| label.gens.meets(gens))?;
            format!("{}::{} is {}, which does not fit in {width} bits", labels.name, label.name, label.value)
        }
        _ => return None,
    })
}

fn parts(cx: &mut Lowering<'_>, type_width: Option<u32>, spec: &FieldSpec, anchor: Anchor) -> Option<Vec<Bits>> {
    let Some(parts) = &spec.parts else {
        return Some(vec![PlacementKeys::of_field(spec).number(type_width, anchor, cx.errors)?]);
    };
    let keys = [("word", spec.word), ("byte", spec.byte), ("bits", spec.bits), ("stride", spec.stride)];
    refuse(&keys, "`parts`; give it in each part", cx.errors)?;
    if parts.is_empty() {
        return cx.errors.error(spec.at, "`parts` is empty");
    }
    all(parts.iter().map(|part| {
        let width = if_given(part.r#type, |name| scalars::keyword(Some(name), keywords::PART_TYPES, cx.errors))?;
        PlacementKeys::of_part(part).number(width, anchor, cx.errors)
    }))
}

/// Sets the valid values, and makes the first of them the default.
fn valid(cx: &mut Lowering<'_>, field: &mut Field, spec: &FieldSpec, gens: Gens) -> Option<()> {
    let Some(values) = spec.valid else { return Some(()) };
    refuse(&[("const", spec.r#const), ("computed", spec.computed)], "`valid`", cx.errors)?;
    let ranges = match values.as_str() {
        _ if field.kind == Kind::Float => return cx.errors.error(values, "a float cannot have `valid` values"),
        "nonzero" if field.stored == Stored::Plain => vec![(1, Bits::max_of(field.width()))],
        "nonzero" => return Some(()),
        _ => conditions::ranges(field, values, gens.lowest()?, cx.errors)?,
    };
    if !(1..=limits::CONDITIONS).contains(&ranges.len()) {
        return cx.errors.error(values, format_args!("`valid` needs from 1 to {} ranges", limits::CONDITIONS));
    }
    (field.preset, field.valid) = (ranges[0].0, ranges.leak());
    Some(())
}

fn preset(cx: &mut Lowering<'_>, field: &mut Field, spec: &FieldSpec, gens: Gens) -> Option<()> {
    if spec.r#const.is_some() || spec.computed.is_some() {
        let parts = spec.parts.as_ref().map(|_| spec.at);
        let keys = [("default", spec.default), ("count", spec.count), ("optional", spec.optional), ("parts", parts)];
        refuse(&keys, "`const` or `computed`", cx.errors)?;
    }
    if spec.r#const.is_some() {
        refuse(&[("computed", spec.computed)], "`const`", cx.errors)?;
        field.role = Role::Constant;
    }
    if let Some(value) = spec.r#const.or(spec.default) {
        field.preset = scalars::bits_for(field, value, gens.lowest()?, cx.errors)?;
    }
    Some(())
}

/// Gives the counter's `first`.
fn counter(cx: &mut Lowering<'_>, field: &mut Field, spec: &FieldSpec) -> Option<Option<u32>> {
    let Some(bank) = spec.counter else {
        return refuse(&[("first", spec.first)], "a field that is not a `counter`", cx.errors).map(|()| None);
    };
    if field.kind != Kind::Unsigned || field.value_bits() != field.width() || field.role != Role::Plain {
        return cx.errors.error(bank, "a counter is an unsigned integer with no `shift`, `stored` or `const`");
    }
    field.counter = names::is_name(bank, cx.errors).then_some(Counter { bank: bank.as_str(), first: 0 });
    scalars::optional_number(spec.first, 0..=limits::FIXED_SIZE, cx.errors)
}
