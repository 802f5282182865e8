//! The values and sums that a spec states, from the bits that descriptors hold.

use std::string::{String, ToString};
use std::vec::Vec;

use crate::{Algorithm, Checksum, Computed, Covered, Field, Generation, Kind, Scalar, Stored, Sum, Value};

/// Inclusive ranges of a field's bits, as its values: "OFF | 4 to 7".
pub(super) fn ranges_of(field: &Field, ranges: &[(u64, u64)], generation: Generation) -> String {
    /// Up to this many labels in a row read better one by one.
    const MOST_LISTED: u64 = 4;
    let value = |raw| value(field, raw, generation);
    let range = |&(low, high): &(u64, u64)| {
        if low == high || (matches!(field.kind, Kind::Enum(_)) && high - low < MOST_LISTED) {
            (low..=high).map(value).collect::<Vec<_>>().join(" | ")
        } else {
            format!("{} to {}", value(low), value(high))
        }
    };
    ranges.iter().map(range).collect::<Vec<_>>().join(" | ")
}

fn value(field: &Field, raw: u64, generation: Generation) -> String {
    match Value::of(field, raw, generation) {
        Value::Label(_, label) => label.into(),
        Value::Signed(number) | Value::WideSigned(number) => number.to_string(),
        Value::Hex(number, _) => format!("{number:#x}"),
        Value::Single(number) => format!("{number:?}"),
        Value::Double(number) => format!("{number:?}"),
        other => other.number().unwrap_or(raw).to_string(),
    }
}

/// The values that a field may have. They are numbers, as labels can change with the generation.
pub(super) fn valid(field: &Field) -> String {
    ranges_of(&unlabelled(field), field.valid, Generation::default())
}

/// A field's constant or default. If its bytes spell something, as a magic number's do, that follows.
pub fn preset(field: &Field) -> String {
    let number = match field.kind {
        Kind::Signed | Kind::Float | Kind::Fixed { .. } => value(field, field.preset, Generation::default()),
        _ => format!("{:#x}", u64::from_raw(field.preset, field)),
    };
    if u32::from(field.width()) != 8 * field.bits.size {
        return number;
    }
    let mut bytes = field.preset.to_le_bytes()[..field.bits.size as usize].to_vec();
    if field.bits.big_endian {
        bytes.reverse();
    }
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_end_matches('\0');
    let is_word = text.len() > 1 && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-. ".contains(&byte));
    if is_word { format!("{number} (\"{text}\")") } else { number }
}

fn unlabelled(field: &Field) -> Field {
    match field.kind {
        Kind::Enum(_) => Field { kind: Kind::Unsigned, ..*field },
        _ => *field,
    }
}

/// A sum over the values of some of `fields`, such as "4 * count + 8".
pub fn sum<'a>(sum: &Sum, fields: impl Iterator<Item = &'a Field> + Clone) -> String {
    let (terms, constant) = over_values(sum, fields);
    linear(&terms, constant)
}

/// The same for an address: "0x28000 + 4 * reg_offset".
pub(super) fn address<'a>(sum: &Sum, fields: impl Iterator<Item = &'a Field> + Clone) -> String {
    let (terms, base) = over_values(sum, fields);
    match base {
        ..0 => format!("{} - {:#x}", linear(&terms, 0), base.unsigned_abs()),
        _ if terms.is_empty() => format!("{base:#x}"),
        0 => linear(&terms, 0),
        _ => format!("{base:#x} + {}", linear(&terms, 0)),
    }
}

pub(super) fn computed(sum: &Computed) -> String {
    let Some(Checksum { algorithm, of }) = sum.checksum else {
        let terms = [("size", sum.size), ("offset", sum.offset)].into_iter().chain(sum.member);
        return linear(&terms.filter(|&(_, factor)| factor > 0).collect::<Vec<_>>(), sum.constant);
    };
    let algorithm = match algorithm {
        Algorithm::OddParity => "odd parity",
        Algorithm::EvenParity => "even parity",
        Algorithm::Sum => "sum",
        Algorithm::ZeroSum => "negated sum",
        Algorithm::Xor => "exclusive or",
        Algorithm::Internet => "internet checksum",
        Algorithm::Crc32 => "CRC-32",
    };
    match of {
        Covered::Number { name, .. } => format!("the {algorithm} of {name}"),
        Covered::Bytes { start, end: None } => format!("the {algorithm} from byte {start} on"),
        Covered::Bytes { start, end: Some(end) } => format!("the {algorithm} of bytes {start} to {}", end - 1),
    }
}

/// A descriptor's sum is over the bits of fields, and a spec's over their values.
fn over_values<'a>(sum: &Sum, fields: impl Iterator<Item = &'a Field> + Clone) -> (Vec<(&'static str, u32)>, i64) {
    let (mut terms, mut constant) = (Vec::new(), sum.constant);
    for term in sum.terms {
        let field = fields.clone().find(|field| field.name == term.name).unwrap_or(&Field::PLAIN);
        if field.stored == Stored::MinusOne {
            constant -= i64::from(term.factor);
        }
        terms.push((term.name, term.factor.unbounded_shr(field.shift.into())));
    }
    (terms, constant)
}

fn linear(terms: &[(&str, u32)], constant: i64) -> String {
    let term = |&(name, factor): &(&str, u32)| if factor == 1 { name.into() } else { format!("{factor} * {name}") };
    let terms = terms.iter().map(term).collect::<Vec<_>>().join(" + ");
    match constant {
        _ if terms.is_empty() => constant.to_string(),
        0 => terms,
        1.. => format!("{terms} + {constant}"),
        _ => format!("{terms} - {}", constant.unsigned_abs()),
    }
}
