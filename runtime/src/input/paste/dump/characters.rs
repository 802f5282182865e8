//! The column in which a hex dump shows its bytes as characters. It tells the order of the bytes in a group.

use super::cell::Cells;
use crate::input::paste::ByteOrder;

/// The longest row that has such a column, as in `xxd -c 256`.
const MAX_ROW: usize = 256;

/// The orders of a group's bytes that give the characters.
#[derive(Clone, Copy)]
pub(super) struct Agreement {
    pub as_written: bool,
    pub reversed: bool,
}

impl Agreement {
    pub fn allows(self, order: ByteOrder) -> bool {
        if order == ByteOrder::Big { self.as_written } else { self.reversed }
    }
}

/// The groups of a row, if the rest of it is their characters.
pub(super) fn split(text: &str) -> Option<(&str, Agreement)> {
    let mut cells = Cells::of(text);
    let (mut as_written, mut reversed) = (Vec::new(), Vec::new());
    while let Some(cell) = cells.next().filter(|cell| as_written.len() + cell.digits / 2 <= MAX_ROW) {
        let start = as_written.len();
        as_written.extend(cell.bytes());
        reversed.extend(as_written[start..].iter().rev());
        let column = cells.rest.trim_start();
        if !column.is_empty() && column.len() <= as_written.len() + 2 {
            let agreement = Agreement { as_written: shows(column, &as_written), reversed: shows(column, &reversed) };
            if agreement.as_written || agreement.reversed {
                return Some((&text[..text.len() - cells.rest.len()], agreement));
            }
        }
    }
    None
}

fn shows(column: &str, bytes: &[u8]) -> bool {
    let within = |open, close| column.strip_prefix(open)?.strip_suffix(close);
    // od fills its last group with zeros, which have no characters.
    let unfilled =
        |inner: &str| (0..8).any(|fill| bytes.strip_suffix(&[0; 8][..fill]).is_some_and(|bytes| is(inner, bytes)));
    is(column, bytes)
        || within('|', '|').is_some_and(|inner| is(inner, bytes))
        || within('>', '<').is_some_and(unfilled)
}

/// Spaces do not count, as pasting trims and joins them.
fn is(characters: &str, bytes: &[u8]) -> bool {
    let shown =
        bytes.iter().filter(|&&byte| byte != b' ').map(|&byte| if byte.is_ascii_graphic() { byte } else { b'.' });
    characters.bytes().filter(|&byte| byte != b' ').eq(shown)
}
