//! How the cells of a row become bytes.

use super::cell::Cell;
use crate::input::paste::ByteOrder;
use crate::input::tokens::excerpt;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Values {
    /// Numbers of `size` bytes, which may lack their leading zeros.
    Numbers { size: usize, order: ByteOrder, has_0x: bool, is_padded: bool },
    /// Two digits a byte. The last group of a row can be short.
    Groups { size: usize, order: ByteOrder },
    /// Groups that read alike in either order, such as zeros, as nothing has shown theirs.
    Palindromes { size: usize },
}

impl Values {
    pub fn size(self) -> usize {
        match self {
            Self::Numbers { size, .. } | Self::Groups { size, .. } | Self::Palindromes { size } => size,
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
            Self::Palindromes { size } => {
                let group = Vec::from_iter(cell.bytes());
                if cell.digits != 2 * size || !group.iter().eq(group.iter().rev()) {
                    return refuse("could be a number or bytes in memory's order; start the text at this line");
                }
                bytes.extend(group);
            }
        }
        Ok(())
    }
}

fn looks_cut(cell: Cell<'_>) -> bool {
    cell.digits > 1 && (!cell.has_0x() || cell.has_leading_zero() || cell.digits >= 7)
}
