//! Folds a run of padding into one line of text.

use super::wanted::Pick;
use crate::Frame;
use crate::dump::{INDENT, TextRole, TextWriter};

/// The padding that was written last, and how often it has come again since.
#[derive(Debug, Default)]
pub struct PaddingRun {
    bytes: Vec<u8>,
    end: u64,
    repeats: u64,
}

impl PaddingRun {
    /// Takes the next record to be written. Gives whether it only repeats the padding before it, and so is left out.
    #[inline]
    pub fn folds(&mut self, text: &mut TextWriter<'_>, frame: &Frame<'_>, pick: Pick) -> bool {
        let bytes = frame.view.bytes();
        let is_repeat = pick.is_padding && frame.offset == self.end && bytes == self.bytes;
        if is_repeat {
            self.repeats += 1;
        } else {
            self.close(text);
            if pick.is_padding {
                self.bytes.extend_from_slice(bytes);
            }
        }
        self.end = frame.offset.wrapping_add(bytes.len() as u64);
        is_repeat
    }

    /// Ends the run, before anything else is written.
    #[inline]
    pub fn close(&mut self, text: &mut TextWriter<'_>) {
        if self.repeats > 0 {
            text.out.spaces(INDENT);
            text.styled(TextRole::Aside, |out| {
                out.decimal_between("and ", std::mem::take(&mut self.repeats), " more of the same, up to ");
                out.hex(self.end, 8);
            });
            text.out.str("\n");
        }
        self.bytes.clear();
    }
}
