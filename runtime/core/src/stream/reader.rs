//! Reads a stream in chunks and lends its records.

use std::boxed::Box;
use std::fmt;
use std::io::{self, Read};
use std::vec::Vec;

use super::packets::Progress;
use crate::{Cause, Error, Frame, Framer, Record, ShapeId, View};

/// Reads records one by one, holding only a chunk of the input.
pub struct Reader<'r> {
    framer: Framer,
    progress: Progress,
    /// `None` once the input has ended.
    input: Option<Box<dyn Read + 'r>>,
    /// An error from the input, held back until the records before it are out.
    failure: Option<io::Error>,
    buffer: Vec<u8>,
    /// The unread part of the buffer.
    start: usize,
    end: usize,
    /// The offset of the buffer in the input.
    base: u64,
    stopped: bool,
}

/// Why a reader stopped early.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The input is not what its format allows.
    #[error(transparent)]
    Damaged(#[from] Damage),
    /// The input could not be read.
    #[error("cannot read on from offset {offset}: {cause}")]
    Io {
        /// The offset of the first record that is not whole.
        offset: u64,
        /// What the input reported.
        cause: io::Error,
    },
}

/// A record that cannot be decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Damage {
    /// Where the record starts.
    pub offset: u64,
    /// What is wrong with it, and where exactly.
    pub error: Error,
}

impl<'r> Reader<'r> {
    /// The longest record that is read from a stream.
    pub const MAX_RECORD: usize = 32 << 20;
    /// Large enough for the kernel to copy at full speed, and small enough to stay in a cache until it is decoded.
    const CHUNK: usize = 1 << 20;

    /// Reads from `input` as records are asked for.
    pub fn new(framer: Framer, input: impl Read + 'r) -> Self {
        Self { input: Some(Box::new(input)), end: 0, ..Self::whole(framer, vec![0; Self::CHUNK]) }
    }

    /// Reads a file that is in memory already. Its records may be of any size.
    pub fn whole(framer: Framer, bytes: Vec<u8>) -> Self {
        let (progress, end) = (Progress::new(framer.stream().first.is_some()), bytes.len());
        Self { framer, progress, input: None, failure: None, buffer: bytes, start: 0, end, base: 0, stopped: false }
    }

    /// Says that a file in memory is not all there, because reading it met `failure`.
    #[must_use]
    pub fn ended_by(self, failure: Option<io::Error>) -> Self {
        Self { failure, ..self }
    }

    /// The offset of the next record.
    #[inline(always)]
    pub fn offset(&self) -> u64 {
        self.base + self.start as u64
    }

    /// The next record, or `None` at the end of a whole stream and after an error.
    #[inline(always)]
    pub fn next_frame(&mut self) -> Result<Option<Frame<'_>>, ReadError> {
        let quick = if self.progress.is_free() { self.framer.look_up(self.unread()).map(Found::of) } else { None };
        let found = match quick {
            Some(found) => found,
            None => match self.find()? {
                Some(found) => found,
                None => return Ok(None),
            },
        };
        let (offset, start) = (self.offset(), self.start);
        self.start += found.size;
        let bytes = &self.buffer[start..self.start];
        Ok(Some(View::new(found.record, bytes, self.framer.generation(), found.shape).at(offset)))
    }

    /// Shows `visit` all the remaining records, faster than a loop over [`Self::next_frame`] does.
    #[inline(always)]
    pub fn for_each(&mut self, mut visit: impl FnMut(&Frame<'_>)) -> Result<(), ReadError> {
        while let Some(frame) = self.next_frame()? {
            visit(&frame);
            // The position stays in a register here, and not in the reader.
            let (mut unread, end) = (self.unread(), self.base + self.end as u64);
            if self.progress.is_free() {
                let look_up = self.framer.table();
                while let Some(view) = look_up(unread) {
                    visit(&view.at(end - unread.len() as u64));
                    unread = &unread[view.bytes().len()..];
                }
            }
            self.start = self.end - unread.len();
        }
        Ok(())
    }

    /// The next record, and the bytes of a run that starts with it. If it is a `record`, the run takes
    /// in those after it in the buffer that start with the same `header` bytes, which must settle
    /// their size and shape.
    #[inline(always)]
    pub fn next_run(&mut self, record: &Record, header: usize) -> Result<Option<(Frame<'_>, &[u8])>, ReadError> {
        let Some(frame) = self.next_frame()? else { return Ok(None) };
        let (offset, found) = (frame.offset, Found::of(frame.view));
        let first = self.start - found.size..self.start;
        if found.record.id == record.id && self.progress.is_free() {
            let header = &self.buffer[first.clone()][..header];
            let alike = self.unread().chunks_exact(found.size).take_while(|next| next.starts_with(header));
            self.start += alike.count() * found.size;
        }
        let view = View::new(found.record, &self.buffer[first.clone()], self.framer.generation(), found.shape);
        Ok(Some((view.at(offset), &self.buffer[first.start..self.start])))
    }

    /// After damage, what can be read of the damaged record.
    pub fn damaged_frame(&self) -> Option<Frame<'_>> {
        self.progress.goes_on(true).ok()?;
        Frame::damaged(self.identify().ok()?, self.unread(), self.framer.generation(), self.offset())
    }

    #[inline(always)]
    fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    fn identify(&self) -> Result<&'static Record, Error> {
        match self.framer.stream().first {
            Some(first) if self.progress.at_first => Ok(first),
            _ => self.framer.identify(self.unread()),
        }
    }

    fn find(&mut self) -> Result<Option<Found>, ReadError> {
        if self.stopped {
            return Ok(None);
        }
        let error = loop {
            if self.start == self.end && self.input.is_some() {
                self.refill(1);
                continue;
            }
            match self.check() {
                Ok(None) if self.failure.is_some() => break None,
                Ok(found) => return Ok(found),
                Err(mut error @ Error { cause: Cause::Cut { need, .. }, .. }) if self.input.is_some() => {
                    let size = error.offset.saturating_add(need);
                    if size > Self::MAX_RECORD as u64 {
                        error.cause = Cause::TooLong { size, limit: Self::MAX_RECORD as u64 };
                        break Some(error);
                    }
                    // A record with no length is checked afresh each time, so its room grows by doubling.
                    let ample = if error.offset == 0 { 0 } else { Self::MAX_RECORD.min(2 * self.unread().len()) };
                    self.refill(ample.max(size as usize));
                }
                Err(error) => break Some(error),
            }
        };
        self.stopped = true;
        let offset = self.offset();
        let for_want_of_input = error.is_none_or(|error| matches!(error.cause, Cause::Cut { .. } | Cause::Missing(_)));
        match (self.failure.take().filter(|_| for_want_of_input), error) {
            (Some(cause), _) => Err(ReadError::Io { offset, cause }),
            (None, Some(error)) => Err(Damage { offset, error: error.after(offset) }.into()),
            (None, None) => Ok(None),
        }
    }

    fn check(&mut self) -> Result<Option<Found>, Error> {
        if !self.progress.goes_on(self.start < self.end)? {
            return Ok(None);
        }
        let (stream, bytes) = (self.framer.stream(), &self.buffer[self.start..self.end]);
        let view = match stream.first {
            Some(first) if self.progress.at_first => {
                View::packet(first, bytes, self.framer.generation(), stream.keeps_misfits)?
            }
            _ => self.framer.search(bytes)?,
        };
        // A run of damage may go on in the next chunk.
        let left = bytes.len() - view.bytes().len();
        if view.record().is_damage() && left < 4 && self.input.is_some() && 2 * bytes.len() <= Self::MAX_RECORD {
            return Err(view.record().error("", Cause::cut(2 * bytes.len() as u64, bytes.len())));
        }
        self.progress.pass(stream, bytes);
        Ok(Some(Found::of(view)))
    }

    /// Reads until `size` bytes are unread, or the input ends.
    fn refill(&mut self, size: usize) {
        if self.buffer.len() < size {
            self.buffer.resize(size + Self::CHUNK, 0);
        }
        self.buffer.copy_within(self.start..self.end, 0);
        (self.base, self.start, self.end) = (self.offset(), 0, self.end - self.start);
        while self.end < size
            && let Some(input) = &mut self.input
        {
            match input.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.input = None,
                Ok(read) => self.end += read,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => (self.input, self.failure) = (None, Some(error)),
            }
        }
    }
}

/// A record without its borrow of the buffer.
struct Found {
    record: &'static Record,
    shape: Option<ShapeId>,
    size: usize,
}

impl Found {
    #[inline(always)]
    fn of(view: View<'_>) -> Self {
        Self { record: view.record(), shape: view.shape(), size: view.bytes().len() }
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("offset", &self.offset()).finish_non_exhaustive()
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "damaged at offset {0} ({0:#x}): ", self.offset)?;
        if self.error.offset != self.offset {
            write!(f, "{} bytes in, ", self.error.offset.saturating_sub(self.offset))?;
        }
        self.error.what().fmt(f)
    }
}

impl std::error::Error for Damage {}
