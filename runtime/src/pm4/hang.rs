//! Finds where the GPU stopped, and what it had yet to finish.

use std::collections::HashSet;

use super::forms::{Contents, HeldPacket};
use super::{Activity, Execution, State, Step};
use crate::{Damage, Framer};

/// Where one ring or top-level buffer stopped.
#[derive(Debug)]
pub struct Hang {
    /// The index of the section in the file.
    pub section: usize,
    /// What the file says of the GPU's progress.
    pub progress: Progress,
    /// The last call before a ring's read pointer. The GPU fetches ahead, so it may still be in that buffer.
    pub last_call: Option<(HeldPacket, Option<usize>)>,
    /// The unfinished waits, draws, dispatches and calls, in the order in which they run.
    pub pending: Vec<Step>,
    /// How many more of those there are.
    pub left_out: u64,
    /// The first unfinished wait of each buffer.
    pub waits: Vec<Step>,
    /// The first unfinished draw or dispatch, and the state in force there.
    pub work: Option<(Step, State)>,
    /// The first damage that was met, and the index of its section.
    pub damage: Option<(usize, Damage)>,
}

/// How far the GPU got.
#[derive(Debug)]
pub enum Progress {
    /// It fetched a ring up to this packet, or all of it.
    ReadPointer(Option<Step>),
    /// It stopped between two trace points.
    TracePoints {
        /// The last one that it reached, if any.
        reached: Option<Step>,
        /// The next one, if any.
        next: Option<Step>,
    },
    /// The file does not say, so everything counts as unfinished.
    Unknown,
}

/// What to look for.
#[derive(Clone, Copy, Debug)]
pub struct HangOptions {
    /// The id of the last trace point reached, in place of what the file says.
    pub trace_id: Option<u32>,
    /// The most steps to list in [`Hang::pending`].
    pub limit: usize,
}

/// Which steps of a root are unfinished.
#[derive(Clone, Copy)]
enum Window {
    All,
    /// From just after the step with this number, or the start, up to the next trace point.
    After(Option<usize>),
}

impl Contents {
    /// Looks at the ring that timed out, every other ring with pending work, and every buffer that those do not call.
    pub fn hangs(&self, framer: &Framer, options: HangOptions) -> Vec<Hang> {
        let mut roots = Vec::from_iter(0..self.sections.len());
        roots.sort_by_key(|&index| !self.has_timed_out(index));
        let (mut scout, mut execution) = (Execution::new(self, framer, false), Execution::new(self, framer, false));
        let mut hangs = Vec::new();
        for root in roots {
            if (!self.sections[root].is_idle() || self.has_timed_out(root) || self.sections.len() == 1)
                && scout.start(root)
                && execution.start(root)
            {
                let window = self.window(&mut scout, options.trace_id);
                let mut hang = Hang::new(root, self.last_call(root, framer, &execution));
                hang.follow(self, &mut execution, window, options.limit);
                hangs.push(hang);
            }
        }
        hangs
    }

    /// Mesa's marks go before its id, which a nested buffer can use again.
    fn window(&self, scout: &mut Execution<'_>, given_id: Option<u32>) -> Window {
        let (mut marked, mut numbered, mut traced) = (None, None, false);
        let wanted = given_id.or(self.trace_id);
        for (number, step) in scout.enumerate() {
            let Some((packet, id)) =
                step.packet.as_ref().ok().and_then(|packet| Some((packet, packet.seen().trace_point()?)))
            else {
                continue;
            };
            traced = true;
            let mark = self.sections[step.section].last_trace_point.filter(|_| given_id.is_none());
            if mark.is_some_and(|mark| packet.offset < mark && mark <= packet.end()) {
                marked = Some(number);
            }
            // A trace point holds the low bits of the id.
            if wanted.is_some_and(|wanted| wanted as u16 == id) {
                numbered = numbered.or(Some(number));
            }
        }
        match marked.or(numbered) {
            Some(number) => Window::After(Some(number)),
            None if traced && wanted == Some(0) => Window::After(None),
            None => Window::All,
        }
    }

    fn last_call(
        &self,
        ring: usize,
        framer: &Framer,
        execution: &Execution<'_>,
    ) -> Option<(HeldPacket, Option<usize>)> {
        self.sections[ring].pointers?;
        let packets =
            self.sections[ring].packets(framer, true).map_while(Result::ok).take_while(|packet| packet.extras.consumed);
        let call = packets.filter(|packet| packet.seen().call().is_some()).last()?;
        let callee = execution.callee(ring, &call);
        Some((call, callee))
    }
}

impl Hang {
    /// Whether trace points say where the GPU stopped.
    pub fn is_between_trace_points(&self) -> bool {
        matches!(self.progress, Progress::TracePoints { .. })
    }

    fn new(section: usize, last_call: Option<(HeldPacket, Option<usize>)>) -> Self {
        let (pending, waits) = (Vec::new(), Vec::new());
        Self { section, progress: Progress::Unknown, last_call, pending, left_out: 0, waits, work: None, damage: None }
    }

    fn follow(&mut self, contents: &Contents, execution: &mut Execution<'_>, window: Window, limit: usize) {
        let (mut state, mut waited) = (State::default(), HashSet::new());
        let (mut first, mut reached, mut next) = (None, None, None);
        for (number, step) in execution.enumerate() {
            first = first.or_else(|| Some(step.clone()));
            self.damage = self.damage.or(step.packet.as_ref().err().map(|&damage| (step.section, damage)));
            let is_trace_point = || step.packet.as_ref().is_ok_and(|packet| packet.seen().trace_point().is_some());
            match window {
                Window::After(Some(last)) if number < last => {}
                Window::After(Some(last)) if number == last => reached = Some(step.clone()),
                Window::After(_) if next.is_some() => continue,
                Window::After(_) if is_trace_point() => next = Some(step.clone()),
                _ => self.consider(&step, &state, &mut waited, matches!(window, Window::After(_)), limit),
            }
            if self.work.is_none() {
                step.apply_to(&mut state);
            }
        }
        self.progress = match window {
            Window::After(_) => Progress::TracePoints { reached, next },
            Window::All if contents.sections[self.section].pointers.is_some() => Progress::ReadPointer(first),
            Window::All => Progress::Unknown,
        };
    }

    /// Between trace points there are few packets, so syncs and transfers are worth listing too.
    fn consider(&mut self, step: &Step, state: &State, waited: &mut HashSet<usize>, is_narrow: bool, limit: usize) {
        match step.activity() {
            Some(Activity::Wait) if self.waits.len() < limit && waited.insert(step.section) => {
                self.waits.push(step.clone())
            }
            Some(Activity::Draw | Activity::Dispatch) if self.work.is_none() => {
                self.work = Some((step.clone(), state.clone()))
            }
            Some(Activity::Sync | Activity::Transfer) if !is_narrow => return,
            None if step.target.is_none() => return,
            _ => {}
        }
        if self.pending.len() < limit { self.pending.push(step.clone()) } else { self.left_out += 1 }
    }
}
