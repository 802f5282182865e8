//! Works out what the cells of the first rows are.
//!
//! A reading is taken only if the rows show it, or if the format frames it clearly better than any other.

use super::cell::Cell;
use super::characters::Agreement;
use super::values::Values;
use crate::input::paste::fit::Fit;
use crate::input::paste::{ByteOrder, WordForm};
use crate::input::tokens::excerpt;

const NOT_HEX: &str = "these values may be in decimal, octal or binary; write them with `0x`, or dump them in hex, \
    as `od -t x4` and gdb's `x/x` do";

/// What the first rows show, besides their addresses.
pub(super) struct Evidence<'a> {
    /// No row is empty, and there is at least one.
    pub rows: Vec<&'a [Cell<'a>]>,
    /// What all their columns of characters agree with, if they have any.
    pub characters: Option<Agreement>,
    pub addresses: Option<AddressStyle>,
    /// Whether they have labels that xxd does not write: names, or addresses with `0x`.
    pub is_printed: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum AddressStyle {
    /// In a label, as xxd and gdb have it.
    Label,
    /// As the first number of the row, as od, hexdump and WinDbg have it.
    Column,
}

impl Evidence<'_> {
    /// How to read the cells, or why that cannot be told.
    pub fn values(&self, words: &WordForm<'_>) -> Result<Values, String> {
        let first = self.rows[0][0];
        let size = first.digits / 2;
        let [reversed, as_written] = [ByteOrder::Little, ByteOrder::Big].map(|order| Values::Groups { size, order });
        let numbers = match self.characters {
            Some(Agreement { as_written: true, reversed: false }) => return Ok(as_written),
            Some(Agreement { as_written: false, reversed: true }) => return Ok(reversed),
            None if size == words.size || !self.has_groups() => self.numbers(words)?,
            _ if first.has_0x() || first.text.contains('`') => return Ok(Values::Groups { size, order: words.order }),
            _ if matches!(size, 2 | 4 | 8) => reversed,
            _ => as_written,
        };
        if self.cells().any(Cell::has_0x) {
            return Ok(numbers);
        }
        let is_even = self.cells().all(|cell| cell.digits % 2 == 0);
        let could_be_bytes = numbers == reversed || (size == numbers.size() && is_even && self.has_groups());
        let bytes = if could_be_bytes { as_written } else { numbers };
        if self.characters.is_none() && self.may_have_other_radix(numbers, words) {
            return Err(NOT_HEX.into());
        }
        let values = if numbers == bytes { Some(numbers) } else { self.by_order(numbers, bytes, words) };
        values.filter(|&values| !self.may_be_joined_words(values, words)).ok_or_else(|| {
            format!(
                "nothing settles whether `{}` is a number or bytes in memory's order; write each word with `0x`, or \
                 dump single bytes, as `xxd -g 1` does",
                excerpt(first.text)
            )
        })
    }

    /// The reading of cells that need not have one width.
    fn numbers(&self, words: &WordForm<'_>) -> Result<Values, String> {
        let has_0x = self.cells().any(Cell::has_0x);
        if !has_0x && self.is_decimal_or_octal() {
            return Err(NOT_HEX.into());
        }
        if words.size > 1 && self.cells().all(|cell| cell.digits <= 2) {
            if !has_0x || !words.are_bytes(&Vec::from_iter(self.cells().map(|cell| cell.value))) {
                return Err("these could be bytes or words; write all their digits".into());
            }
            return Ok(Values::Numbers { size: 1, order: words.order, has_0x, is_padded: false });
        }
        let (count, full) = (self.cells().count(), self.cells().filter(|cell| cell.digits == 2 * words.size).count());
        let is_mostly_full = full >= 4 && count - full <= (count / 20).max(1);
        let is_padded =
            self.cells().any(Cell::has_leading_zero) && (is_mostly_full || self.has_broken_word(2 * words.size));
        Ok(Values::Numbers { size: words.size, order: words.order, has_0x, is_padded })
    }

    /// Picks between the cells as `numbers`, and as `bytes` in memory's order.
    fn by_order(&self, numbers: Values, bytes: Values, words: &WordForm<'_>) -> Option<Values> {
        let (size, is_word) = (numbers.size(), numbers.size() == words.size);
        let by_rows = match self.addresses {
            Some(AddressStyle::Column) => Some(numbers),
            // Plain xxd. The reader holds it to the characters of later rows.
            Some(AddressStyle::Label) if size == 2 && self.characters.is_some() => Some(bytes),
            _ => (is_word && self.is_printed).then_some(numbers),
        };
        let (of_numbers, of_bytes) = (self.bytes(numbers), self.bytes(bytes));
        if of_numbers == of_bytes {
            let is_alike = is_word && words.order == ByteOrder::Big;
            return Some(if is_alike { numbers } else { by_rows.unwrap_or(Values::Palindromes { size }) });
        }
        let (numbers_fit, bytes_fit) = (words.fit(&of_numbers), words.fit(&of_bytes));
        match by_rows {
            Some(values) if values == bytes => (!numbers_fit.explains_more(bytes_fit)).then_some(bytes),
            Some(_) => (!bytes_fit.explains_more(numbers_fit)).then_some(numbers),
            None if bytes_fit.refutes(numbers_fit) => Some(bytes),
            None if is_word => numbers_fit.beats(bytes_fit).then_some(numbers),
            None => numbers_fit.refutes(bytes_fit).then_some(numbers),
        }
    }

    /// Whether long cells frame as well when they are taken for words with nothing between them.
    fn may_be_joined_words(&self, values: Values, words: &WordForm<'_>) -> bool {
        let is_shown = self.characters.is_some() || self.addresses == Some(AddressStyle::Column);
        if is_shown || values.size() <= words.size || words.order == ByteOrder::Big {
            return false;
        }
        let (bytes, mut joined) = (self.bytes(values), Vec::from_iter(self.cells().flat_map(Cell::bytes)));
        joined.chunks_mut(words.size).for_each(<[u8]>::reverse);
        let fit = words.fit(&joined);
        joined != bytes && fit.explains_more(Fit::default()) && !words.fit(&bytes).beats(fit)
    }

    /// Whether the cells are also what a tool writes in another radix, and frame no better `in_hex`.
    fn may_have_other_radix(&self, in_hex: Values, words: &WordForm<'_>) -> bool {
        let width = self.rows[0][0].digits;
        let is_padded = width.is_power_of_two() && self.cells().all(|cell| cell.digits == width);
        let rivals = |radix: u32, size: usize| {
            let numbers = self.cells().map(|cell| u64::from_str_radix(cell.text, radix));
            numbers.collect::<Result<Vec<_>, _>>().is_ok_and(|numbers| {
                numbers.iter().any(|&number| number > 0)
                    && !words.fit(&self.bytes(in_hex)).beats(words.fit_of(&numbers, size))
            })
        };
        (!self.cells().any(Cell::has_leading_zero) && rivals(10, words.size))
            || (!is_padded && self.cells().all(|cell| cell.text.starts_with('0')) && rivals(8, words.size))
            || (is_padded && (8..=64).contains(&width) && rivals(2, width / 8))
    }

    fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        self.rows.iter().copied().flatten().copied()
    }

    fn bytes(&self, values: Values) -> Vec<u8> {
        let mut bytes = Vec::new();
        // The reader reports a cell that does not fit.
        let _ = self.cells().try_for_each(|cell| values.push(cell, &mut bytes));
        bytes
    }

    /// Whether the cells are padded to one width. A few may not be, and reading then stops at them.
    fn has_groups(&self) -> bool {
        let (first, count) = (self.rows[0][0], self.cells().count());
        let short_ends =
            self.rows.iter().filter_map(|row| row.last()).filter(|last| last.digits < first.digits).count();
        let alike = self.cells().filter(|cell| cell.digits == first.digits).count() + short_ends;
        let is_uniform = first.digits > 2 && !first.has_0x() && self.cells().all(|cell| cell.digits == first.digits);
        let is_by_design =
            is_uniform || self.addresses.is_some() || count >= 8 || self.cells().any(Cell::has_leading_zero);
        let is_one_string = !first.has_0x() && first.digits > 8 && self.rows[0].len() == 1;
        let is_group = match first.digits {
            2 | 4 | 8 | 16 => is_by_design,
            digits => digits % 2 == 0 && is_one_string && (digits > 20 || !self.is_decimal_or_octal()),
        };
        is_group && 4 * alike >= 3 * count
    }

    /// Whether a word of `digits` seems to be wrapped from one row into the next.
    fn has_broken_word(&self, digits: usize) -> bool {
        let is_broken = |rows: &[&[Cell<'_>]]| {
            let start = rows[1][0];
            rows[0].last().is_some_and(|end| end.digits + start.digits == digits) && !start.has_0x()
        };
        self.rows.windows(2).any(is_broken)
    }

    /// Whether the values have no letter among them, and widths that words in hex do not have.
    fn is_decimal_or_octal(&self) -> bool {
        let is_long = |cell: Cell<'_>| cell.digits > 8 && !cell.has_leading_zero();
        let is_padded_octal = |cell: Cell<'_>| matches!(cell.digits, 3 | 6 | 11);
        self.cells().all(|cell| cell.text.bytes().all(|digit| digit.is_ascii_digit()))
            && (self.cells().any(is_long)
                || self.cells().all(is_padded_octal)
                || (self.rows[0][0].digits < 7 && !self.cells().any(Cell::has_leading_zero))
                || (self.addresses == Some(AddressStyle::Column) && self.cells().any(|cell| cell.digits != 8)))
    }
}
