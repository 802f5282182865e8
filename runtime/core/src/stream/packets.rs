//! Iterates over the typed records of a stream in memory.

use crate::{Cause, Decode, Engine, Error, Format, Generation, Stream, View};

/// A generated enum of the views of a stream's records.
pub trait Dispatch<'a>: Sized {
    /// The format, which has a stream.
    const FORMAT: &'static Format;
    /// Whether the stream has a record that opens it.
    const HAS_FIRST: bool;

    /// Cuts off the record that `bytes` start with, if it has a type and is whole. It is the file's
    /// `first` or a later one.
    fn typed(bytes: &mut &'a [u8], first: bool, generation: Generation, engine: Option<Engine>) -> Option<Self>;

    /// A record that has no type, or that no layout fits.
    fn other(view: View<'a>) -> Self;

    /// The same record, for code that handles any.
    fn view(&self) -> View<'a>;

    /// Cuts off the record that `bytes` start with.
    #[inline(always)]
    fn read(bytes: &mut &'a [u8], first: bool, generation: Generation, engine: Option<Engine>) -> Result<Self, Error> {
        if let Some(packet) = Self::typed(bytes, first, generation, engine) {
            return Ok(packet);
        }
        let view = untyped(Self::FORMAT, bytes, first, generation, engine)?;
        *bytes = &bytes[view.bytes().len()..];
        Ok(Self::other(view))
    }

    /// One arm of [`Self::typed`]. With all the work done in the arm, the optimiser can join it to
    /// the arm of the caller's `match`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn variant<T: Decode<'a>>(
        bytes: &mut &'a [u8],
        generation: Generation,
        wrap: impl FnOnce(T) -> Self,
    ) -> Option<Self> {
        let view = T::read::<true>(bytes, 0, generation).ok()?;
        *bytes = bytes.get(view.as_dynamic().bytes().len()..)?;
        Some(wrap(view))
    }
}

/// The descriptors know every record, and every reason for there being none.
#[cold]
fn untyped<'a>(
    format: &Format,
    bytes: &'a [u8],
    first: bool,
    generation: Generation,
    engine: Option<Engine>,
) -> Result<View<'a>, Error> {
    match format.stream.as_ref().expect("only a stream has an enum of packets") {
        Stream { first: Some(record), .. } if first => View::parse(record, bytes, generation),
        stream => stream.frame(bytes, generation, engine),
    }
}

/// How far a stream has come, and whether it may end there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Progress {
    pub(super) at_first: bool,
    /// How many more records the first one counts.
    owed: Option<u64>,
}

impl Progress {
    #[inline(always)]
    pub(super) const fn new(at_first: bool) -> Self {
        Self { at_first, owed: None }
    }

    /// Whether any record may follow, and any number of them.
    #[cfg(feature = "std")]
    #[inline(always)]
    pub(super) fn is_free(&self) -> bool {
        !self.at_first && self.owed.is_none()
    }

    /// Whether a record is to be read, given whether any input is left.
    #[inline(always)]
    pub(super) fn goes_on(&self, more_input: bool) -> Result<bool, Error> {
        match (self.owed, more_input) {
            (Some(0), true) => Err(Error::new("", "", Cause::Trailing)),
            (Some(owed @ 1..), false) => Err(Error::new("", "", Cause::Missing(owed))),
            _ => Ok(more_input || self.at_first),
        }
    }

    /// Notes a whole record.
    #[inline(always)]
    pub(super) fn pass(&mut self, stream: &Stream, bytes: &[u8]) {
        if stream.first.is_some() {
            self.owed = if self.at_first {
                stream.tally.map(|field| field.raw(bytes, 0))
            } else {
                self.owed.map(|owed| owed - 1)
            };
            self.at_first = false;
        }
    }
}

/// Yields each record with its offset, then at most one error.
#[derive(Clone, Debug)]
pub struct Packets<'a, P> {
    left: &'a [u8],
    size: usize,
    generation: Generation,
    engine: Option<Engine>,
    progress: Progress,
    packet: core::marker::PhantomData<P>,
}

impl<'a, P: Dispatch<'a>> Packets<'a, P> {
    /// Starts at the beginning of `bytes`. No `engine` means any.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(bytes: &'a [u8], generation: Generation, engine: Option<Engine>) -> Self {
        let progress = Progress::new(P::HAS_FIRST);
        Self { left: bytes, size: bytes.len(), generation, engine, progress, packet: core::marker::PhantomData }
    }

    /// The offset of the next record.
    #[inline(always)]
    pub fn offset(&self) -> usize {
        self.size - self.left.len()
    }
}

impl<'a, P: Dispatch<'a>> Iterator for Packets<'a, P> {
    type Item = Result<(usize, P), Error>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Self::Item> {
        let (offset, bytes) = (self.offset(), self.left);
        let progress = if P::HAS_FIRST { self.progress } else { Progress::new(false) };
        let read = match progress.goes_on(!self.left.is_empty()) {
            Ok(false) => return None,
            Ok(true) => P::read(&mut self.left, progress.at_first, self.generation, self.engine),
            Err(error) => Err(error),
        };
        Some(match read {
            Ok(packet) => {
                if P::HAS_FIRST
                    && let Some(stream) = &P::FORMAT.stream
                {
                    self.progress.pass(stream, bytes);
                }
                Ok((offset, packet))
            }
            Err(error) => {
                (self.left, self.progress) = (&[], Progress::new(false));
                Err(error.after(offset as u64))
            }
        })
    }
}
