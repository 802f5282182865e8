//! Remembers the bytes that recent lines gave. Drivers send the same few packets over and over.

use foldhash::HashMap;

#[derive(Default)]
pub(super) struct Repeats {
    bytes: HashMap<Box<[u8]>, Box<[u8]>>,
    size: usize,
}

impl Repeats {
    /// This bounds the memory in use.
    const MAX_SIZE: usize = 4 << 20;
    /// Longer lines seldom come again.
    const MAX_LINE: usize = 16 << 10;

    pub fn get(&self, line: &[u8]) -> Option<&[u8]> {
        self.bytes.get(after_offset(line)?).map(|bytes| &**bytes)
    }

    pub fn insert(&mut self, line: &[u8], bytes: &[u8]) {
        let Some(text) = after_offset(line).filter(|text| text.len() <= Self::MAX_LINE) else { return };
        if self.size > Self::MAX_SIZE {
            *self = Self::default();
        }
        self.size += text.len() + bytes.len();
        self.bytes.insert(text.into(), bytes.into());
    }
}

/// What follows a line's leading `offset`, which encoding does not read.
fn after_offset(line: &[u8]) -> Option<&[u8]> {
    let rest = line.strip_prefix(br#"{"offset":"#).filter(|rest| matches!(rest, [b'1'..=b'9', ..]))?;
    rest[rest.iter().position(|byte| !byte.is_ascii_digit())?..].strip_prefix(b",")
}
