//! How the cells of a row become bytes.

use super::cell::Cell;
use super::characters::Agreement;
use crate::input::paste::{ByteOrder, WordForm};
use crate::input::tokens::excerpt;

#[derive(Clone, Copy)]
pub(super) enum Values {
    /// Numbers of `size` bytes, which may lack their leading zeros.
    Numbers { size: usize, order: ByteOrder, has_0x: bool, is_padded: bool },
    /// Two digits a byte. The last group of a row can be short.
    Groups { size: usize, order: ByteOrder },
}

/// What the first rows show, besides their addresses.
pub(super) struct Evidence<'a> {
    /// No row is empty, and there is at least one.
    pub rows: Vec<&'a [Cell<'a>]>,
    /// What all their columns of characters agree with, if they have any.
    pub characters: Option<Agreement>,
    pub addresses: Option<AddressStyle>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum AddressStyle {
    /// In a label, as xxd and gdb have it.
    Label,
    /// As the first number of the row, as od, hexdump and WinDbg have it.
    Column,
}

impl Values {
    pub fn size(self) -> usize {
        match self {
            Self::Numbers { size, .. } | Self::Groups { size, .. } => size,
        }
    }

    /// Appends a cell's bytes, or says why it has none.
    pub fn push(self, cell: Cell<'_>, bytes: &mut Vec<u8>) -> Result<(), String> {
        let refuse = |why: &str| Err(format!("`{}` {why}", excerpt(cell.text)));
        match self {
            Self::Numbers { size, order, .. } if cell.digits == 2 * size => order.push(cell.value, size, bytes),
            Self::Numbers { size, .. } if cell.digits > 2 * size => {
                return refuse(&format!("is not a {}-bit word in hex", 8 * size));
            }
            Self::Numbers { has_0x: true, .. } if !cell.has_0x() && cell.digits > 1 => {
                return refuse("could be decimal or hex, as other words have `0x`; write it with `0x`");
            }
            Self::Numbers { size, is_padded: true, .. } if looks_cut(cell) => {
                return refuse(&format!("seems cut short, as the other words have {} digits", 2 * size));
            }
            Self::Numbers { size, order, .. } => order.push(cell.value, size, bytes),
            Self::Groups { size, .. } if cell.digits > 2 * size || cell.digits % 2 == 1 => {
                return refuse(&format!("does not have the {} hex digits of the other values", 2 * size));
            }
            Self::Groups { order, .. } => {
                let start = bytes.len();
                bytes.extend(cell.bytes());
                if order == ByteOrder::Little {
                    bytes[start..].reverse();
                }
            }
        }
        Ok(())
    }
}

fn looks_cut(cell: Cell<'_>) -> bool {
    cell.digits > 1 && (!cell.has_0x() || cell.has_leading_zero() || cell.digits >= 7)
}

impl Evidence<'_> {
    /// How to read the cells, or why that cannot be told.
    pub fn values(&self, words: &WordForm<'_>) -> Result<Values, String> {
        let (first, count) = (self.rows[0][0], self.cells().count());
        let size = first.digits / 2;
        if self.characters.is_some() || (size != words.size && self.has_groups()) {
            return Ok(Values::Groups { size, order: self.order(size, words)? });
        }
        let has_0x = self.cells().any(Cell::has_0x);
        if words.size > 1 && self.cells().all(|cell| cell.digits <= 2) {
            let bytes = Values::Numbers { size: 1, order: words.order, has_0x, is_padded: false };
            let is_told = has_0x && words.starts_with_bytes(&self.bytes(bytes));
            return if is_told {
                Ok(bytes)
            } else {
                Err("these could be bytes or words; write all their digits".into())
            };
        }
        if !has_0x && self.is_decimal_or_octal() {
            return Err("these values seem to be in decimal or octal; dump them in hex, as `od -t x4` does".into());
        }
        let full = self.cells().filter(|cell| cell.digits == 2 * words.size).count();
        let is_mostly_full = full >= 4 && count - full <= (count / 20).max(1);
        let is_padded =
            self.cells().any(Cell::has_leading_zero) && (is_mostly_full || self.has_broken_word(2 * words.size));
        let numbers = Values::Numbers { size: words.size, order: words.order, has_0x, is_padded };
        let in_memory_order = Values::Groups { size: words.size, order: ByteOrder::Big };
        let headers = |values| words.telling_words(&self.bytes(values)).filter(|&word| words.starts_with(word)).count();
        let is_in_memory_order = !has_0x
            && full == count
            && self.addresses != Some(AddressStyle::Column)
            && !words.starts_with_bytes(&self.bytes(numbers))
            && words.starts_with_bytes(&self.bytes(in_memory_order))
            && headers(in_memory_order) > headers(numbers).max(1);
        Ok(if is_in_memory_order { in_memory_order } else { numbers })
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
        let is_by_design = self.addresses.is_some() || count >= 8 || self.cells().any(Cell::has_leading_zero);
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

    /// The order of the bytes in groups of `size`.
    fn order(&self, size: usize, words: &WordForm<'_>) -> Result<ByteOrder, String> {
        let first = self.rows[0][0];
        match self.characters {
            Some(Agreement { as_written: true, reversed: false }) => return Ok(ByteOrder::Big),
            Some(Agreement { as_written: false, reversed: true }) => return Ok(ByteOrder::Little),
            _ if first.has_0x() || first.text.contains('`') => return Ok(words.order),
            _ if !matches!(size, 2 | 4 | 8) => return Ok(ByteOrder::Big),
            _ if self.addresses == Some(AddressStyle::Column) => return Ok(ByteOrder::Little),
            _ => {}
        }
        let [little, big] = [ByteOrder::Little, ByteOrder::Big].map(|order| self.bytes(Values::Groups { size, order }));
        match (words.starts_with_bytes(&little), words.starts_with_bytes(&big)) {
            (true, false) => Ok(ByteOrder::Little),
            (false, true) => Ok(ByteOrder::Big),
            // Plain xxd.
            _ if little == big || (size == 2 && self.characters.is_some() && self.addresses.is_some()) => {
                Ok(ByteOrder::Big)
            }
            _ if size == 8 && self.characters.is_none() && self.rows[0].len() > 1 => Ok(words.order),
            _ => Err(format!(
                "nothing shows whether `{}` is a number or bytes in memory's order; dump single bytes, as `xxd -g 1` does",
                first.text
            )),
        }
    }
}
