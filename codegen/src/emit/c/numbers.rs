//! Between a C member's value and its field's bits, as `Scalar` does it in Rust.

use gpuspec_core::{Bits, Field, Kind, Scalar, Stored};

use super::code::{Code, any_of, grouped, number, separated};
use super::words::{MovingPiece, Spread};

/// A value on its way into a field: a 64-bit number that holds the field's bits if it passes its [`Checks`].
pub(super) struct Staged<'a> {
    pub(super) field: &'a Field,
    pub(super) bits: String,
    pub(super) spread: Spread,
    /// Whether the member's type leaves nothing to check.
    always_fits: bool,
}

impl<'a> Staged<'a> {
    /// `is_flag` says whether `value` is a `bool`.
    pub(super) fn new(field: &'a Field, value: &str, is_flag: bool) -> Self {
        let bits = match (field.kind, field.stored) {
            (Kind::Signed, _) => format!("(uint64_t){value}"),
            (Kind::Float, _) => format!("gpuspec_f{}_bits({value})", field.width()),
            (Kind::Fixed { fraction, .. }, _) => format!("gpuspec_whole({value} * {}.0)", 1u64 << fraction),
            (_, Stored::Plain) => value.to_owned(),
            (_, Stored::MinusOne) => format!("({value} - {})", number(1u64 << field.shift)),
            (_, Stored::Log2) if field.shift == 0 => format!("gpuspec_log2({value})"),
            (_, Stored::Log2) => format!("(gpuspec_log2({value}) - {})", field.shift),
        };
        let shift = if field.stored == Stored::Log2 { 0 } else { field.shift.into() };
        let possible = if is_signed(field) { u64::MAX } else { Bits::max_of(field.width()) << shift };
        let always_fits = is_flag || (field.kind == Kind::Float && field.width() > 16);
        Self { field, bits, spread: Spread { shift, possible }, always_fits }
    }

    /// The condition that it stands for other bits than `raw`.
    pub(super) fn differs_from(&self, raw: u64) -> String {
        let staged = if is_signed(self.field) {
            i64::from_raw(raw, self.field).cast_unsigned()
        } else {
            raw << self.spread.shift
        };
        format!("{} != {}", self.bits, number(staged))
    }

    /// Ors it into the array `words`.
    pub(super) fn put(&self, code: &mut Code, words: &str, pieces: &[MovingPiece]) {
        for piece in pieces {
            code.line(piece.put(words, &self.bits, self.spread));
        }
    }
}

fn is_signed(field: &Field) -> bool {
    matches!(field.kind, Kind::Signed | Kind::Fixed { signed: true, .. })
}

/// What keeps values out of their fields. Those that may have the same bits are checked at once.
#[derive(Default)]
pub(super) struct Checks {
    by_mask: Vec<(u64, Vec<String>)>,
    invalid: Vec<String>,
}

impl Checks {
    /// Writes the checks of one value.
    pub(super) fn write_one(code: &mut Code, staged: &Staged<'_>) {
        let mut checks = Self::default();
        checks.add(staged);
        checks.write(code);
    }

    pub(super) fn add(&mut self, staged: &Staged<'_>) {
        let Staged { field, bits, spread, always_fits } = staged;
        let most = Bits::max_of(field.width());
        if is_signed(field) {
            let half = 1u64 << (field.value_bits() - 1);
            self.allow(format!("({bits} + {})", number(half)), most << spread.shift);
        } else if !always_fits {
            self.allow(bits.clone(), spread.possible);
        }
        if field.valid == [(1, most)] && !is_signed(field) {
            self.invalid.push(format!("{bits} == 0"));
        } else if !field.valid.is_empty() {
            let raw = format!("(uint64_t){bits} >> {} & {}", spread.shift, number(most));
            let raw = if spread.shift == 0 && !is_signed(field) { bits } else { &raw };
            let within =
                |&(low, high): &(u64, u64)| format!("gpuspec_within({raw}, {}, {})", number(low), number(high));
            self.invalid.push(format!("!{}", grouped(&any_of(&Vec::from_iter(field.valid.iter().map(within))))));
        }
    }

    /// Refuses a `value` that has other bits than those of `mask`.
    pub(super) fn allow(&mut self, value: String, mask: u64) {
        match self.by_mask.iter_mut().find(|(known, _)| *known == mask) {
            Some((_, values)) => values.push(value),
            None => self.by_mask.push((mask, vec![value])),
        }
    }

    pub(super) fn write(self, code: &mut Code) {
        for (mask, values) in self.by_mask.into_iter().filter(|&(mask, _)| mask != u64::MAX) {
            let is_range = (mask + 1).is_power_of_two();
            let test = if is_range { format!("> {}", number(mask)) } else { format!("& ~(uint64_t){}", number(mask)) };
            match &values[..] {
                [only] => code.refuse(format_args!("{only} {test}")),
                _ => {
                    code.wrapped("if ((", separated(&values, " |", &format!(") {test}) return gpuspec_refused();")), "")
                }
            }
        }
        for condition in self.invalid {
            code.refuse(condition);
        }
    }
}

/// The value of a field, given a way to `read` its bits shifted left.
pub(super) fn value(field: &Field, is_flag: bool, read: impl Fn(u32) -> String) -> String {
    let (shift, bits) = (field.shift.into(), field.value_bits());
    match (field.kind, field.stored) {
        _ if is_flag => format!("{} != 0", grouped(&read(0))),
        (Kind::Signed, _) => format!("gpuspec_signed({}, {bits})", read(shift)),
        (Kind::Float, _) => format!("gpuspec_f{bits}({})", read(0)),
        (Kind::Fixed { signed, fraction }, _) => {
            let units = if signed { format!("gpuspec_signed({}, {bits})", read(0)) } else { grouped(&read(0)) };
            format!("(double){units} / {}.0", 1u64 << fraction)
        }
        (_, Stored::Plain) => read(shift),
        (_, Stored::MinusOne) => format!("(uint64_t){} + {}", grouped(&read(shift)), number(1u64 << shift)),
        (_, Stored::Log2) => format!("(uint64_t){} << {}", number(1u64 << shift), grouped(&read(0))),
    }
}

/// The literal of the value that a numeric field has when its bits are `raw`.
pub(super) fn literal(field: &Field, is_flag: bool, raw: u64) -> String {
    match field.kind {
        _ if is_flag => (raw != 0).to_string(),
        Kind::Signed => match i64::from_raw(raw, field) {
            i64::MIN => "INT64_MIN".to_owned(),
            value => value.to_string(),
        },
        Kind::Float if field.width() < 64 => format!("{:?}f", f32::from_raw(raw, field)),
        Kind::Float | Kind::Fixed { .. } => format!("{:?}", f64::from_raw(raw, field)),
        _ => number(u64::from_raw(raw, field)),
    }
}
