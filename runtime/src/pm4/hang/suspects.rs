//! Picks the work and the wait that a run most likely hung in.

use std::collections::HashMap;

use super::progress::{Precision, Reach};
use crate::Certainty;
use crate::pm4::action::{Action, Drains, Fence, cut_address};
use crate::pm4::execution::{Execution, Program, Step, Target};

/// A step, with its number in the run.
pub(super) type Numbered = (usize, Step);

/// What may have hung.
#[derive(Default)]
pub(super) struct Suspects {
    pub wait: Option<(Certainty, Numbered)>,
    pub work: Option<(Certainty, Numbered)>,
    /// The pending flush that waits for the work.
    pub flush: Option<Step>,
    /// How many other draws and dispatches may have hung.
    pub others: u64,
    /// The step that the reach names.
    pub reached: Option<Step>,
}

/// What a step is to the search.
enum Role {
    /// Work that only a flush of this kind waits for.
    Work(Kind),
    Flush(Drains),
    /// A wait for something that the run has not asked for itself.
    Wait,
    /// A wait that the kernel puts in every job.
    Routine,
    Transfer,
}

#[derive(Clone, Copy)]
enum Kind {
    Draw,
    Dispatch,
    /// A call to a buffer that the file lacks, which may hold either.
    Unseen,
}

/// The work that no finished flush has waited for: the last of each kind, and how much there is.
#[derive(Default)]
struct Unfinished([Option<(Numbered, u64)>; 3]);

/// Follows a run, and remembers the fences in it.
struct Roles<'a> {
    program: Program<'a>,
    fences: HashMap<u64, Fence>,
}

impl Suspects {
    pub fn find(program: Program<'_>, run: &mut Execution, reach: Reach) -> Self {
        let mut roles = Roles { program, fences: HashMap::new() };
        let steps = run.steps(program).flatten().enumerate().map(|numbered| (roles.of(&numbered.1), numbered));
        match reach {
            Reach::Unknown => Self::first(steps),
            Reach::TracePoint(reached) => Self::after_trace_point(steps, reached),
            Reach::Bound(last, precision) => Self::up_to(steps.take(last + 1), last, precision),
        }
    }

    /// With nothing to go by, the first of each is as good a guess as any.
    fn first(steps: impl Iterator<Item = (Option<Role>, Numbered)>) -> Self {
        let (mut found, mut transfer) = (Self::default(), None);
        for (role, step) in steps {
            match role {
                Some(Role::Routine) if step.0 > 0 => {}
                Some(Role::Wait | Role::Routine) if found.wait.is_none() => {
                    found.wait = Some((Certainty::Possible, step))
                }
                Some(Role::Transfer) if transfer.is_none() => transfer = Some((Certainty::Possible, step)),
                Some(Role::Work(Kind::Draw | Kind::Dispatch)) => {
                    return Self { work: Some((Certainty::Possible, step)), ..found };
                }
                _ => {}
            }
        }
        Self { work: transfer, ..found }
    }

    /// Work does not hold up a trace point, but a wait does, and so does a flush behind unfinished work.
    fn after_trace_point(steps: impl Iterator<Item = (Option<Role>, Numbered)>, reached: Option<usize>) -> Self {
        let (mut found, mut unfinished) = (Self::default(), Unfinished::default());
        let (mut first_work, mut transfer) = (None, None);
        for (role, step) in steps {
            let is_pending = reached.is_none_or(|reached| step.0 > reached);
            match role {
                Some(Role::Work(kind)) => {
                    if is_pending && first_work.is_none() {
                        first_work = Some(step.clone());
                    }
                    unfinished.add(kind, step);
                }
                Some(Role::Flush(drains)) if !is_pending => unfinished.drain(drains),
                Some(Role::Flush(drains)) if let Some((work, count)) = unfinished.last(drains) => {
                    return Self {
                        work: Some((Certainty::Likely, work)),
                        flush: Some(step.1),
                        others: count - 1,
                        ..found
                    };
                }
                Some(Role::Wait) if is_pending => {
                    let work = first_work.map(|work| (Certainty::Possible, work));
                    return Self { wait: Some((Certainty::Likely, step)), work, ..found };
                }
                Some(Role::Transfer) if is_pending && transfer.is_none() => transfer = Some(step),
                _ if Some(step.0) == reached => found.reached = Some(step.1),
                _ if is_pending && matches!(step.1.action, Some(Action::TracePoint(_))) => break,
                _ => {}
            }
        }
        let (earlier, count) = unfinished.last(Drains::ALL).unzip();
        let others = count.unwrap_or(0).saturating_sub(u64::from(first_work.is_some() || transfer.is_none()));
        let work = first_work.or(transfer).map(|work| (Certainty::Likely, work));
        Self { work: work.or(earlier.map(|work| (Certainty::Possible, work))), others, ..found }
    }

    /// Only where the running engine's place is known is it known that the flushes before it have finished.
    fn up_to(steps: impl Iterator<Item = (Option<Role>, Numbered)>, last: usize, precision: Precision) -> Self {
        let is_exact = matches!(precision, Precision::Running(_));
        let (mut found, mut unfinished) = (Self::default(), Unfinished::default());
        let (mut transfer, mut waits_for) = (None, Drains::ALL);
        for (role, step) in steps {
            let is_last = step.0 == last;
            if is_last {
                found.reached = Some(step.1.clone());
            }
            match role {
                Some(Role::Work(kind)) => unfinished.add(kind, step),
                Some(Role::Flush(drains)) if is_exact && !is_last => unfinished.drain(drains),
                Some(Role::Flush(drains)) if is_exact && unfinished.last(drains).is_some() => {
                    (found.flush, waits_for) = (Some(step.1), drains);
                }
                Some(Role::Wait) if is_exact && is_last => found.wait = Some((Certainty::Likely, step)),
                Some(Role::Wait) if !is_exact => found.wait = Some((Certainty::Possible, step)),
                Some(Role::Transfer) => transfer = Some(step),
                _ => {}
            }
        }
        let (work, count) = unfinished.last(waits_for).unzip();
        let work = match precision {
            // The file has none of what came last, so it can name only the jump to that.
            Precision::Beyond => return Self { reached: found.reached, ..Self::default() },
            _ if is_exact && found.wait.is_some() => work.map(|work| (Certainty::Possible, work)),
            _ => work.map(|work| (Certainty::Likely, work)).or(transfer.map(|copy| (Certainty::Possible, copy))),
        };
        Self { work, others: count.map_or(0, |count| count - 1), ..found }
    }
}

impl Roles<'_> {
    fn of(&mut self, step: &Step) -> Option<Role> {
        let is_in_ring = self.program.section(step.section).pointers.is_some();
        Some(match step.action? {
            Action::Draw => Role::Work(Kind::Draw),
            Action::Dispatch => Role::Work(Kind::Dispatch),
            Action::Call(_) if step.target == Some(Target::Absent) && !is_in_ring => Role::Work(Kind::Unseen),
            Action::Transfer => Role::Transfer,
            Action::Sync(drains) => Role::Flush(drains),
            // Drivers flush by writing a fence at the end of the pipe and polling it.
            Action::Wait(Some(condition))
                if let Some(&fence) = condition.address().and_then(|address| self.fences.get(&address))
                    && condition.is_met_by(fence) =>
            {
                Role::Flush(Drains::ALL)
            }
            Action::Wait(_) if is_in_ring => return None,
            Action::Wait(Some(condition)) if condition.after_write.is_some() => Role::Routine,
            Action::Wait(_) => Role::Wait,
            Action::Fence(fence) => {
                self.fences.insert(cut_address(fence.address), fence);
                return None;
            }
            Action::Call(_) | Action::TracePoint(_) => return None,
        })
    }
}

impl Unfinished {
    fn add(&mut self, kind: Kind, step: Numbered) {
        let slot = &mut self.0[kind as usize];
        *slot = Some((step, slot.as_ref().map_or(0, |(_, count)| *count) + 1));
    }

    fn drain(&mut self, drains: Drains) {
        let is_drained = [drains.draws, drains.dispatches, drains == Drains::ALL];
        for (slot, is_drained) in self.0.iter_mut().zip(is_drained) {
            slot.take_if(|_| is_drained);
        }
    }

    /// The last work that a flush would wait for, and how much of it there is.
    fn last(&self, drains: Drains) -> Option<(Numbered, u64)> {
        let is_awaited = [drains.draws, drains.dispatches, drains.draws || drains.dispatches];
        let awaited =
            || self.0.iter().zip(is_awaited).filter_map(|(slot, is_awaited)| slot.as_ref().filter(|_| is_awaited));
        let (last, _) = awaited().max_by_key(|((number, _), _)| number)?;
        Some((last.clone(), awaited().map(|(_, count)| count).sum()))
    }
}
