//! A range of memory at one point in a trace.

use super::{Event, Replay, Space, Store, Submission};
use crate::capture::Error;
use crate::dump::Output;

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

/// Which bytes to take from a trace.
#[derive(Clone, Copy, Debug)]
pub struct Extract {
    /// What `address` means.
    pub space: SpaceName,
    /// The first byte.
    pub address: u64,
    /// How many bytes.
    pub size: u64,
    /// The submission at which to take them, instead of at the end.
    pub submission: Option<u64>,
}

impl Extract {
    /// Writes all the bytes or none, and tells `note` of records that had no effect. It reads the
    /// whole trace, and reports damage after writing what memory held before it.
    pub fn run(
        &self,
        replay: &mut Replay<'_>,
        out: &mut Output<'_>,
        mut note: impl FnMut(String),
    ) -> Result<(), Error> {
        let mut last = None;
        let ending = self.seek(replay, &mut last, &mut note);
        let count = last.as_ref().map_or(0, |last| last.index + 1);
        let copied = match self.submission {
            Some(wanted) if wanted >= count => Err(no_such_submission(wanted, count)),
            _ => self.copy(replay, last.as_ref(), out),
        };
        if let (Err(_), Err(error)) = (&ending, &copied) {
            note(error.to_string());
        }
        ending.and(copied)?;
        Ok(replay.check_rest()?)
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
                    if Some(last.insert(submission).index) == self.submission {
                        break;
                    }
                }
                Event::Ignored { offset, reason } => note(format!("at offset {offset}: {reason}")),
                Event::Comment(_) => {}
            }
        }
        Ok(())
    }

    fn copy(&self, replay: &Replay<'_>, last: Option<&Submission>, out: &mut Output<'_>) -> Result<(), Error> {
        let space = self.space(replay, last)?;
        let spans = || replay.memory().spans(space, space.significant(self.address), self.size);
        spans().try_for_each(|span| span.map(drop)).map_err(|fault| Error::Invalid(fault.to_string()))?;
        for span in spans().flatten() {
            out.bytes(span);
            out.check()?;
        }
        Ok(out.flush()?)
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

pub(super) fn no_such_submission(wanted: u64, count: u64) -> Error {
    Error::Usage(match count.checked_sub(1) {
        Some(last) => format!("there is no submission {wanted}: the trace has 0 to {last}"),
        None => format!("there is no submission {wanted}: the trace has none"),
    })
}
