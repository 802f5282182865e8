//! Collects the data under each buffer's heading.

use super::wrapping::Margin;
use crate::input::tokens::hex;
use crate::intel::hang_dump::buffer::{Buffer, Encoded, MAX_BUFFER, WORD};

/// IGT's addresses have only these bits.
pub(super) const LOW_WORD: u64 = u32::MAX as u64;

#[derive(Default)]
pub(super) struct BufferList {
    pub buffers: Vec<Buffer>,
    /// Who wrote the last buffer's heading, while that buffer takes more data.
    open: Option<Author>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Author {
    Kernel,
    /// A decoder, whose listing may leave words out.
    Decoder,
}

impl BufferList {
    pub fn start(&mut self, buffer: Buffer, author: Author) {
        self.buffers.push(buffer);
        self.open = Some(author);
    }

    pub fn close(&mut self) {
        self.open = None;
    }

    /// Ends ascii85 at a line that is none. Rows have their offsets, so they can go on after one.
    pub fn interrupt(&mut self) {
        if self.open_ascii85().is_some() {
            self.close();
        }
    }

    /// The kernel's buffer that nothing has followed.
    pub fn unended(&self) -> Option<&Buffer> {
        self.buffers.last().filter(|_| self.open == Some(Author::Kernel))
    }

    /// Gives whether a buffer was waiting for this.
    pub fn start_ascii85(&mut self, is_compressed: bool, text: &str) -> bool {
        let Some(buffer) = self.open_buffer().filter(|buffer| !buffer.has_data()) else { return false };
        buffer.data = if is_compressed { Encoded::Zlib(text.into()) } else { Encoded::Ascii85(text.into()) };
        true
    }

    /// Gives whether a line goes on with the ascii85 of the one before it. `text` is what cleaning leaves of `raw`.
    pub fn continue_ascii85(&mut self, margin: &Margin, raw: &str, text: &str) -> bool {
        let Some(data) = self.open_ascii85() else { return false };
        let Some(more) = margin.continued(raw, text) else { return false };
        data.extend_from_slice(more.as_bytes());
        true
    }

    /// Gives whether a buffer takes the row, or what is wrong with it. Of some pages, old kernels give only
    /// the start, in rows that are `is_of_page`.
    pub fn add_row(&mut self, offset: u32, row: &[u32], is_of_page: bool) -> Result<bool, String> {
        let is_listing = self.open == Some(Author::Decoder) || is_of_page;
        let Some(words) = self.open_words(is_listing) else { return Ok(false) };
        check_aligned(offset.into())?;
        let next = words.last().map_or(0, |&(last, _)| u64::from(last) + WORD as u64);
        words.extend((offset..=u32::MAX).step_by(WORD).zip(row.iter().copied()));
        if u64::from(offset) != next && !is_listing {
            return Err(format!("the words go on at offset {offset:#x}, and not at {next:#x}"));
        }
        Ok(true)
    }

    /// Adds a word of a listing, which starts a batch if it lies in no buffer. Gives whether it was taken, or what is
    /// wrong with it.
    pub fn add_listed(&mut self, address: u64, word: u32, is_operand: bool, line: u64) -> Result<bool, String> {
        check_aligned(address)?;
        let start = self.open_buffer().and_then(|buffer| buffer.address);
        let offset = start.map(|start| address.wrapping_sub(start) & LOW_WORD);
        let offset = offset.filter(|&offset| offset < MAX_BUFFER as u64);
        if offset.is_none() {
            // Nothing shows what the rest of a command that was cut off belongs to.
            if is_operand {
                return Ok(false);
            }
            self.start(Buffer::new(None, "batch", Some(address), line), Author::Decoder);
        }
        let Some(words) = self.open_words(true) else { return Ok(false) };
        words.push((offset.unwrap_or(0) as u32, word));
        Ok(true)
    }

    /// Takes one of xe's `[KEY].ATTRIBUTE: VALUE`. Gives whether it is about a buffer.
    pub fn add_to_blob(&mut self, key: &str, attribute: &str, value: &str, line: u64) -> bool {
        let address = hex::<u64>(key);
        let name = if address.is_some() { "vm" } else { key };
        let is_meant = |open: &mut Buffer| open.name == name && open.address == address && !open.has_data();
        if !self.open_buffer().is_some_and(is_meant) {
            if !matches!(attribute, "length" | "data") {
                return false;
            }
            let engine = matches!(key, "LOG" | "CTB").then_some("global");
            self.start(Buffer::new(engine, name, address, line), Author::Kernel);
        }
        let Some(buffer) = self.buffers.last_mut() else { return false };
        match attribute {
            "length" => buffer.stated_size = hex(value),
            "data" => buffer.data = Encoded::Ascii85(value.into()),
            "error" => (buffer.data, self.open) = (Encoded::Failed(value.into()), None),
            "properties" if value.contains("null_sparse") => self.close(),
            _ => {}
        }
        true
    }

    fn open_buffer(&mut self) -> Option<&mut Buffer> {
        self.buffers.last_mut().filter(|_| self.open.is_some())
    }

    fn open_ascii85(&mut self) -> Option<&mut Vec<u8>> {
        match &mut self.open_buffer()?.data {
            Encoded::Ascii85(data) | Encoded::Zlib(data) => Some(data),
            _ => None,
        }
    }

    fn open_words(&mut self, is_listing: bool) -> Option<&mut Vec<(u32, u32)>> {
        let buffer = self.open_buffer()?;
        if !buffer.has_data() {
            buffer.data = Encoded::Words { words: Vec::new(), is_listing };
        }
        if let Encoded::Words { words, .. } = &mut buffer.data { Some(words) } else { None }
    }
}

pub(super) fn check_aligned(place: u64) -> Result<(), String> {
    if place.is_multiple_of(WORD as u64) { Ok(()) } else { Err(format!("no word can start at {place:#x}")) }
}
