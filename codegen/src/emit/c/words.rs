//! Expressions that read and place the bits of a record's words.

use gpuspec_core::{Bits, Field, LengthRule, Sum, Term, Test};

use super::code::{Code, grouped, number};
use crate::emit::plan::{self, Check, Piece};

/// Longer arrays get a loop.
const MOST_UNROLLED: u32 = 16;

/// Where generated code finds a record's words.
#[derive(Clone, Copy)]
pub(super) enum Words {
    /// In the array `w`.
    Loaded,
    /// At `bytes`, where at least this many are known to be.
    Input(usize),
}

/// One value of a field.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Subscript {
    /// The field is no array.
    None,
    At(u32),
    /// The loop's `i`.
    Each,
}

/// A piece of a number, and the bytes by which `i` moves it.
#[derive(Clone, Copy)]
pub(super) struct MovingPiece {
    pub(super) piece: Piece,
    stride: u32,
}

impl Subscript {
    /// Each value of a field that needs no loop.
    pub(super) fn unrolled(field: &Field) -> Option<Vec<Self>> {
        match field.count {
            None => Some(vec![Self::None]),
            Some(count) => (count <= MOST_UNROLLED).then(|| (0..count).map(Self::At).collect()),
        }
    }

    /// Has `body` write what is done with each value of a field.
    pub(super) fn each(code: &mut Code, field: &Field, mut body: impl FnMut(&mut Code, Self)) {
        match Self::unrolled(field) {
            Some(subscripts) => subscripts.into_iter().for_each(|subscript| body(code, subscript)),
            None => code.block(count_up(field.count.unwrap_or(1)), |code| body(code, Self::Each)),
        }
    }

    /// This element of `array`.
    pub(super) fn of(self, array: &str) -> String {
        match self {
            Self::None => array.to_owned(),
            Self::At(index) => format!("{array}[{index}]"),
            Self::Each => format!("{array}[i]"),
        }
    }

    /// The offset of this element of a field.
    pub(super) fn byte(self, bits: Bits) -> String {
        match self {
            Self::None => bits.byte.to_string(),
            Self::At(index) => bits.nth(index).byte.to_string(),
            Self::Each => format!("{} + {} * i", bits.byte, bits.stride),
        }
    }

    /// Where this element of a numeric field lies.
    pub(super) fn pieces(self, field: &Field) -> Vec<MovingPiece> {
        match self {
            Self::None => resting(field.parts()),
            Self::At(index) => resting(field.parts().map(|part| part.nth(index))),
            Self::Each => {
                let (mut moving, mut below) = (Vec::new(), 0);
                for part in field.parts() {
                    let raised =
                        plan::pieces([part]).into_iter().map(|piece| Piece { from: piece.from + below, ..piece });
                    moving.extend(raised.map(|piece| MovingPiece { piece, stride: part.stride }));
                    below += u32::from(part.width);
                }
                moving
            }
        }
    }
}

/// The head of a loop over `i`.
pub(super) fn count_up(count: impl std::fmt::Display) -> String {
    format!("for (size_t i = 0; i < {count}; i++)")
}

/// Where a number lies that no loop moves.
pub(super) fn resting(parts: impl IntoIterator<Item = Bits>) -> Vec<MovingPiece> {
    plan::pieces(parts).into_iter().map(|piece| MovingPiece { piece, stride: 0 }).collect()
}

impl MovingPiece {
    /// The index of its word, unless `i` moves it within words.
    fn word(self) -> Option<String> {
        match self.stride {
            0 => Some(self.piece.word.to_string()),
            4 => Some(format!("{} + i", self.piece.word)),
            stride => stride.is_multiple_of(4).then(|| format!("{} + {} * i", self.piece.word, stride / 4)),
        }
    }

    fn bit(self) -> String {
        format!("{} + {} * i", 32 * self.piece.word + self.piece.low as usize, 8 * self.stride)
    }

    /// Its bits in their word, from a `value` whose bits are the `spread`, and start at the lowest of those.
    pub(super) fn placed(self, value: &str, spread: Spread) -> String {
        let rise = self.piece.low.cast_signed() - (self.piece.from + spread.shift).cast_signed();
        let (moved, possible) = match rise {
            0 => (format!("(uint32_t){value}"), spread.possible),
            1.. => (format!("(uint32_t){value} << {rise}"), spread.possible << rise),
            _ => (format!("(uint32_t)({value} >> {})", -rise), spread.possible >> -rise),
        };
        let mask = self.piece.mask();
        if possible as u32 & !mask == 0 { moved } else { format!("{moved} & {}", number(mask)) }
    }

    /// The statement that ors it into the array `words`.
    pub(super) fn put(self, words: &str, value: &str, spread: Spread) -> String {
        let Some(word) = self.word() else {
            let (bit, width, from) = (self.bit(), self.piece.width, self.piece.from + spread.shift);
            return format!("gpuspec_put_bits({words}, {bit}, {width}, (uint64_t){value} >> {from});");
        };
        format!("{words}[{word}] |= {};", self.placed(value, spread))
    }
}

/// What is known of a checked value's bits.
#[derive(Clone, Copy)]
pub(super) struct Spread {
    /// Where the field's bits start in it.
    pub(super) shift: u32,
    /// Those that can be set.
    pub(super) possible: u64,
}

impl Words {
    fn word(self, index: usize) -> String {
        match self {
            Self::Loaded => format!("w[{index}]"),
            Self::Input(size) if size >= 4 * index + 4 => format!("gpuspec_word(bytes, {index})"),
            Self::Input(size) => format!("gpuspec_load(bytes + {}, {}, false)", 4 * index, size - 4 * index),
        }
    }

    /// The number that these pieces hold, shifted left.
    pub(super) fn read(self, pieces: &[MovingPiece], shift: u32) -> String {
        let term = |moving: &MovingPiece| {
            let Piece { word, low, width, from } = moving.piece;
            let whole = match moving.word() {
                None => return raised(format!("gpuspec_bits(w, {}, {width})", moving.bit()), from + shift),
                Some(_) if moving.stride == 0 => self.word(word),
                Some(index) => format!("w[{index}]"),
            };
            let mask = moving.piece.mask();
            match (low, width) {
                (0, 32) => raised(whole, from + shift),
                _ if low == from + shift => format!("{whole} & {}", number(mask)),
                (0, _) => raised(format!("{whole} & {}", number(mask)), from + shift),
                _ if low + width == 32 => raised(format!("{whole} >> {low}"), from + shift),
                _ => raised(format!("{whole} >> {low} & {}", number(mask >> low)), from + shift),
            }
        };
        match pieces {
            [only] => term(only),
            _ => Vec::from_iter(pieces.iter().map(|piece| grouped(&term(piece)))).join(" | "),
        }
    }

    pub(super) fn bits(self, bits: Bits) -> String {
        self.read(&resting([bits]), 0)
    }

    /// Conditions that together say that every test holds.
    pub(super) fn conditions(self, tests: &[Test]) -> Vec<String> {
        let condition = |check| match check {
            Check::Word { byte, mask, value } => {
                let word = self.bits(Bits::new(byte as u32, 4, 0, 32));
                format!("({} & {}) == {}", grouped(&word), number(mask), number(value))
            }
            Check::Range(Test { bits, low, high, .. }) if low == high => {
                format!("{} == {}", grouped(&self.bits(bits)), number(low))
            }
            Check::Range(Test { bits, low, high, .. }) => {
                format!("gpuspec_within({}, {}, {})", self.bits(bits), number(low), number(high))
            }
        };
        plan::checks(tests).into_iter().map(condition).collect()
    }

    /// A sum as a 64-bit number. One that is negative comes out as huge.
    pub(super) fn sum(self, sum: &Sum) -> String {
        let term = |term: &Term| match (term.factor, self.bits(term.bits)) {
            (factor, bits) if term.bits.width > 29 => format!("gpuspec_times({factor}, {bits})"),
            (1, bits) => format!("(uint64_t){}", grouped(&bits)),
            (factor, bits) => format!("{factor} * (uint64_t){}", grouped(&bits)),
        };
        let terms = Vec::from_iter(sum.terms.iter().map(term)).join(" + ");
        match sum.constant {
            constant if terms.is_empty() => constant.to_string(),
            0 => terms,
            constant @ 1.. => format!("{terms} + {constant}"),
            constant => format!("{terms} - {}", constant.unsigned_abs()),
        }
    }
}

fn raised(bits: String, shift: u32) -> String {
    if shift == 0 { bits } else { format!("(uint64_t){} << {shift}", grouped(&bits)) }
}

/// The size of the record at `bytes` by its length rule, or 0 if that does not hold within `size`.
pub(super) fn framed_size(rule: &LengthRule) -> String {
    if rule.sum.terms.is_empty() {
        return format!("size < {0} ? 0 : {0}", rule.sum.constant);
    }
    let (least, sum) = (rule.least, Words::Input(rule.least as usize).sum(&rule.sum));
    format!("size < {least} ? 0 : gpuspec_framed({sum}, {least}, size)")
}

/// The bytes that tests read.
pub(super) fn tested_size(tests: &[Test]) -> usize {
    tests.iter().map(|test| test.bits.range().end).max().unwrap_or(0)
}
