//! The types of single fields.

use super::layouts::Builder;
use super::xml::{self, Class, Value};
use crate::import::table::{Field, Kind, Labels, Preset};
use crate::import::{Error, spelling};

impl Builder<'_> {
    /// Usually one field. Bits that must be zero give none, as they are reserved bits like any other.
    pub(super) fn field(&mut self, owner: &str, given: &xml::Field) -> Result<Vec<Field>, Error> {
        let must_be_one = given.type_name == "mbo";
        let name = spelling::snake(given.name.as_deref().unwrap_or(if must_be_one { "must be one" } else { "" }));
        if let Some(held) = self.named(&given.type_name).filter(|item| matches!(item.class, Class::Struct)) {
            return self.nested(owner, &name, given, held);
        }
        let mut field = Field { name, start: given.start, width: given.width, ..Field::default() };
        if given.type_name == "mbz" {
            return Ok(Vec::new());
        } else if given.width > 64 && (!given.start.is_multiple_of(8) || !given.width.is_multiple_of(8)) {
            self.notes.add(format!("{owner}: skipped `{}`: it has over 64 bits, and not whole bytes", field.name));
            return Ok(Vec::new());
        }
        field.kind = self.kind(owner, &field.name, given);
        field.hex = field.kind == Kind::Unsigned && is_bit_pattern(&field);
        field.nonzero = given.nonzero && !matches!(field.kind, Kind::Float | Kind::Bytes);
        let default = if must_be_one { Some(u64::MAX >> (64 - given.width.min(64))) } else { given.default };
        field.preset = default.filter(|&value| value != 0).and_then(|value| self.default(owner, &field, value));
        Ok(vec![field])
    }

    fn kind(&mut self, owner: &str, name: &str, given: &xml::Field) -> Kind {
        let (width, type_name) = (given.width, given.type_name.as_str());
        let kind = match type_name {
            _ if width > 64 => Kind::Bytes,
            "uint" | "bool" | "int" if width <= 32 && is_labelled(given) => {
                return Kind::Labelled(self.labels(&format!("{owner}.{name}"), &given.values, width));
            }
            "bool" if width == 1 => Kind::Bool,
            "uint" | "mbo" => Kind::Unsigned,
            "int" => Kind::Signed,
            "float" if width == 32 || width == 64 => Kind::Float,
            "address" | "offset" if given.start % 32 + width <= 64 => Kind::Address(given.start % 32),
            _ if is_fixed_point(type_name) && width <= f64::MANTISSA_DIGITS => Kind::Fixed(type_name.into()),
            _ if self.named(type_name).is_some() && width <= 32 => Kind::Enum(spelling::plain(type_name)),
            _ => {
                self.notes
                    .add(format!("{owner}: `{name}` is a plain number, as there is no {width}-bit `{type_name}`"));
                Kind::Unsigned
            }
        };
        if !given.values.is_empty() {
            self.notes.add(format!("{owner}: skipped the labels of `{name}`, which is a {width}-bit `{type_name}`"));
        }
        kind
    }

    fn default(&mut self, owner: &str, field: &Field, value: u64) -> Option<Preset> {
        let is_kept = match field.kind {
            Kind::Unsigned | Kind::Bool | Kind::Enum(_) | Kind::Labelled(_) => field.holds(value),
            Kind::Signed => field.holds(value.saturating_mul(2)),
            _ => false,
        };
        if !is_kept {
            self.notes.add(format!("{owner}: skipped the default of `{}`, which does not suit its type", field.name));
        }
        is_kept.then_some(Preset::Default(value))
    }

    /// The labels that fit in `width` bits, which are at most 32.
    pub(super) fn labels(&mut self, owner: &str, values: &[Value], width: u32) -> Labels {
        let fitting = values.iter().filter_map(|(name, value)| {
            if value >> width != 0 {
                self.notes.add(format!("{owner}: skipped the label `{name}`: {value} does not fit in {width} bits"));
                return None;
            }
            let spoken = name.strip_prefix('-').map_or(name.clone(), |rest| format!("minus {rest}"));
            Some((spelling::snake(&spoken).to_ascii_uppercase(), *value as u32))
        });
        spelling::labels(fitting)
    }
}

/// A signed field whose labels only spell out its values says more as a number.
fn is_labelled(field: &xml::Field) -> bool {
    let is_numeric = |(name, value): &Value| *value < 0 || name.parse::<i64>().is_ok();
    !field.values.is_empty() && (field.type_name != "int" || !field.values.iter().any(is_numeric))
}

fn is_fixed_point(name: &str) -> bool {
    let parts = name.strip_prefix(['u', 's']).and_then(|rest| rest.split_once('.'));
    let is_small =
        |bits: &str| bits.bytes().all(|byte| byte.is_ascii_digit()) && bits.parse().is_ok_and(|bits: u8| bits < 64);
    parts.is_some_and(|(whole, fraction)| is_small(whole) && is_small(fraction))
}

/// The tables do not say how to show a number, but a name often does.
fn is_bit_pattern(field: &Field) -> bool {
    let says_so = field.name.split('_').any(|word| matches!(word, "mask" | "bitmask"));
    field.width > 32 || (field.width > 4 && says_so) || (field.width == 32 && field.name.contains("data"))
}
