//! The numbers of a row.

use crate::input::tokens::without_0x;

/// A run of hex digits that stands alone.
#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    /// As written, with any `0x`.
    pub text: &'a str,
    /// How many digits it has.
    pub digits: usize,
    /// The value of the last sixteen.
    pub value: u64,
}

impl Cell<'_> {
    pub fn has_0x(self) -> bool {
        without_0x(self.text).is_some()
    }

    pub fn has_leading_zero(self) -> bool {
        self.digits > 1 && without_0x(self.text).unwrap_or(self.text).starts_with('0')
    }

    /// Whether it could not as well be a count or an English word.
    pub fn is_plainly_hex(self) -> bool {
        self.has_0x() || self.digits >= 7 || self.is_od_address()
    }

    /// od and hexdump pad addresses to six or seven digits, which no word has.
    pub fn is_od_address(self) -> bool {
        matches!(self.digits, 6 | 7) && !self.has_0x() && self.text.starts_with("000")
    }

    /// Each two digits as a byte, in the order in which they are written.
    pub fn bytes(self) -> impl Iterator<Item = u8> {
        let mut digits = without_0x(self.text).unwrap_or(self.text).chars().filter_map(|digit| digit.to_digit(16));
        std::iter::from_fn(move || Some((digits.next()? << 4 | digits.next()?) as u8))
    }
}

/// The cells at the start of a text.
#[derive(Clone)]
pub(super) struct Cells<'a> {
    /// What follows the last cell.
    pub rest: &'a str,
}

impl<'a> Cells<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { rest: text }
    }

    /// What follows the last cell and its separators.
    pub fn remark(&self) -> &'a str {
        &self.rest[self.rest.bytes().take_while(|&byte| separates(byte)).count()..]
    }
}

impl<'a> Iterator for Cells<'a> {
    type Item = Cell<'a>;

    fn next(&mut self) -> Option<Cell<'a>> {
        let text = self.remark();
        let (mut rest, mut digits, mut value) = (without_0x(text).unwrap_or(text).as_bytes(), 0, 0);
        while let [byte, after @ ..] = rest {
            match char::from(*byte).to_digit(16) {
                Some(digit) => (digits, value) = (digits + 1, value << 4 | u64::from(digit)),
                // WinDbg parts the halves of a long number.
                None if *byte == b'`' && digits == 8 => {}
                None => break,
            }
            rest = after;
        }
        let cell = Cell { text: &text[..text.len() - rest.len()], digits, value };
        let after = &text[cell.text.len()..];
        self.rest = match rest {
            _ if digits == 0 => return None,
            [] => after,
            [byte, ..] if separates(*byte) => after,
            [b'-', next, ..] if digits == 2 && next.is_ascii_hexdigit() => &after[1..],
            _ => {
                let unsuffixed = after.trim_start_matches(['u', 'U', 'l', 'L']);
                (cell.has_0x() && unsuffixed.bytes().next().is_none_or(separates)).then_some(unsuffixed)?
            }
        };
        Some(cell)
    }
}

fn separates(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b'|' | b'[' | b']' | b'"' | b'\'')
}

/// The text up to the first separator.
pub(super) fn first_token(text: &str) -> &str {
    &text[..text.bytes().position(separates).unwrap_or(text.len())]
}
