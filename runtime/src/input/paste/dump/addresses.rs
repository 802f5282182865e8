//! The numbers before the rows, and whether they run on.

use crate::input::tokens::without_0x;

/// One way in which the numbers may count.
#[derive(Clone, Copy)]
pub(in crate::input::paste) struct Counting {
    radix: u32,
    unit: Unit,
}

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Byte,
    Value,
    Row,
}

/// How much a row holds.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub bytes: usize,
    pub values: usize,
}

/// The way from one row to the next.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub from: &'a str,
    pub extent: Extent,
    pub to: &'a str,
    /// Whether a `*` between them stands for repeats of the first.
    pub repeats: bool,
}

impl Counting {
    /// The countings that explain most of `steps`, likeliest first, and how many that is.
    pub(super) fn best(first: &str, steps: &[Step<'_>]) -> (Vec<Self>, usize) {
        // Only od counts in octal or leaves out rows in decimal, and it then writes seven digits.
        let radixes: &[u32] = match first.len() {
            7 => &[16, 8, 10],
            _ if steps.iter().any(|step| step.repeats) => &[16],
            _ => &[16, 10],
        };
        let in_unit = |unit| radixes.iter().map(move |&radix| Self { radix, unit });
        let mut all = Vec::from_iter([Unit::Byte, Unit::Value, Unit::Row].into_iter().flat_map(in_unit));
        let score = |counting: &Self| steps.iter().filter(|&&step| counting.repeats(step).is_some()).count();
        let best = all.iter().map(score).max().unwrap_or(0);
        all.retain(|counting| score(counting) == best);
        (all, best)
    }

    pub(super) fn counts_bytes(self) -> bool {
        self.unit == Unit::Byte
    }

    pub(super) fn number(self, text: &str) -> Option<u64> {
        let digits = match without_0x(text) {
            Some(_) if self.radix != 16 => return None,
            digits => digits.unwrap_or(text),
        };
        digits.chars().filter(|&digit| digit != '`').try_fold(0_u64, |number, digit| {
            number.checked_mul(self.radix.into())?.checked_add(digit.to_digit(self.radix)?.into())
        })
    }

    /// How far the number moves in a step.
    pub(super) fn distance(self, step: Step<'_>) -> Option<u64> {
        self.number(step.to)?.checked_sub(self.number(step.from)?)
    }

    /// How many repeats of the row the step leaves out, if the step runs on.
    pub(super) fn repeats(self, step: Step<'_>) -> Option<u64> {
        let size = match self.unit {
            Unit::Byte => step.extent.bytes as u64,
            Unit::Value => step.extent.values as u64,
            Unit::Row => 1,
        };
        let left_out = self.distance(step)?.checked_sub(size)?;
        if !step.repeats {
            return (left_out == 0).then_some(0);
        }
        (self.counts_bytes() && left_out.checked_rem(size)? == 0).then(|| left_out / size)
    }
}
