//! An address space at one point in a trace.

use super::capture::no_such_submission;
use super::{Event, Fault, Memory, Replay, Space, Store, Submission};
use crate::capture::Error;
use crate::intel::Gen;

/// How much of a range may be unwritten. A store has no end, and so no other bound.
const MAX_GAP_MIB: u64 = 1024;

/// An address space as a user names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpaceName {
    /// The global one.
    Ggtt,
    /// That of the chosen submission's context, or the last one's.
    Ppgtt,
    /// System memory.
    Phys,
    /// The GPU's own memory.
    Local,
}

/// Which memory of a trace to look at.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    /// What addresses mean.
    pub space: SpaceName,
    /// The submission at which to stop, instead of at the end.
    pub submission: Option<u64>,
}

/// The memory that a [`Moment`] names.
#[derive(Clone, Copy, Debug)]
pub struct SpaceAtMoment<'a> {
    /// All that the trace has written by then.
    pub memory: &'a Memory,
    /// What addresses mean.
    pub space: Space,
    /// The generation of the GPU that the trace names.
    pub generation: Option<Gen>,
}

/// A part of a range, within one page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemoryPiece<'a> {
    /// Bytes that the trace has written.
    Written(&'a [u8]),
    /// So many that it has not.
    Unwritten(usize),
}

impl Moment {
    /// Reads the trace that far, tells `note` of records that had no effect, and shows `look` the memory. After
    /// damage it shows what memory held before it, and then fails.
    pub fn visit(
        &self,
        replay: &mut Replay<'_>,
        mut note: impl FnMut(String),
        look: impl FnOnce(SpaceAtMoment<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut last = None;
        let ending = self.seek(replay, &mut last, &mut note);
        let count = last.as_ref().map_or(0, |last| last.index + 1);
        let (memory, generation) = (replay.memory(), replay.origin().generation());
        let seen = match self.submission {
            Some(wanted) if wanted >= count => Err(no_such_submission(wanted, count)),
            _ => self.space(replay, last.as_ref()).and_then(|space| look(SpaceAtMoment { memory, space, generation })),
        };
        if let (Err(_), Err(error)) = (&ending, &seen) {
            note(error.to_string());
        }
        replay.check_memory()?;
        ending.and(seen)
    }

    fn seek(
        &self,
        replay: &mut Replay<'_>,
        last: &mut Option<Submission>,
        note: &mut impl FnMut(String),
    ) -> Result<(), Error> {
        while let Some(event) = replay.next_event()? {
            match event {
                Event::Submission(submission) => {
                    let is_wanted = self.submission == Some(submission.index);
                    *last = Some(submission);
                    if is_wanted {
                        break;
                    }
                }
                Event::Ignored { offset, reason } => note(format!("at offset {offset}: {reason}")),
                Event::Comment(_) => {}
            }
        }
        Ok(())
    }

    fn space(&self, replay: &Replay<'_>, last: Option<&Submission>) -> Result<Space, Error> {
        match (self.space, last.and_then(Submission::main_ring)) {
            (SpaceName::Phys, _) => Ok(Space::Direct(Store::System)),
            (SpaceName::Local, _) => Ok(Space::Direct(Store::Local)),
            (SpaceName::Ggtt, Some(Ok(ring))) if self.submission.is_some() => Ok(ring.ggtt),
            (SpaceName::Ggtt, _) => Ok(replay.ggtt()),
            (SpaceName::Ppgtt, Some(Ok(ring))) => Ok(ring.ppgtt),
            (SpaceName::Ppgtt, Some(Err(fault))) => {
                Err(Error::Invalid(format!("the submission's page tables are not known: {fault}")))
            }
            (SpaceName::Ppgtt, None) => Err(Error::Invalid("the trace has no submission, and so no PPGTT".into())),
        }
    }
}

impl<'a> SpaceAtMoment<'a> {
    /// The `size` bytes at `address` piece by piece, each with its address. It fails if any is unmapped, or if none
    /// was written.
    pub fn pieces(self, address: u64, size: u64) -> Result<Vec<(u64, MemoryPiece<'a>)>, Error> {
        let (start, invalid) = (self.space.significant(address), |fault: Fault| Error::Invalid(fault.to_string()));
        let (mut pieces, mut done, mut unwritten, mut first_gap) = (Vec::new(), 0, 0, None);
        while done < size {
            let (address, left) = (start.wrapping_add(done), usize::try_from(size - done).unwrap_or(usize::MAX));
            let piece = match self.memory.span(self.space, address) {
                Ok(span) => MemoryPiece::Written(&span[..span.len().min(left)]),
                Err(fault @ Fault::Unmapped(..)) => return Err(invalid(fault)),
                Err(fault) if unwritten >> 20 >= MAX_GAP_MIB => {
                    let first = first_gap.unwrap_or(fault);
                    return Err(Error::Invalid(format!("{first}, and the gaps pass the limit of {MAX_GAP_MIB} MiB")));
                }
                Err(fault) => {
                    let gap = self.memory.gap(self.space, address).map_err(invalid)?.min(left);
                    (unwritten, first_gap) = (unwritten + gap as u64, first_gap.or(Some(fault)));
                    MemoryPiece::Unwritten(gap)
                }
            };
            done += piece.size() as u64;
            pieces.push((address, piece));
        }
        match first_gap {
            Some(fault) if unwritten == size => Err(invalid(fault)),
            _ => Ok(pieces),
        }
    }

    /// How many bytes in a row were written from `address` on. It fails if there are none.
    pub fn written_from(self, address: u64) -> Result<u64, Error> {
        let address = self.space.significant(address);
        self.memory.span(self.space, address).map_err(|fault| Error::Invalid(fault.to_string()))?;
        // Page tables can lead to one page again and again, so a run ends at the size of all memory.
        let pages = [Store::System, Store::Local, Store::FlatGtt].map(|store| self.memory.page_count(store));
        let spans = self.memory.spans(self.space, address, u64::MAX).map_while(Result::ok).take(pages.iter().sum());
        Ok(spans.map(|span| span.len() as u64).sum())
    }
}

impl MemoryPiece<'_> {
    /// How many bytes it has.
    pub fn size(self) -> usize {
        match self {
            Self::Written(bytes) => bytes.len(),
            Self::Unwritten(size) => size,
        }
    }
}
