//! Picks the work and the wait that a run most likely hung in.

use std::collections::HashMap;

use super::progress::{Precision, Reach};
use crate::Certainty;
use crate::pm4::action::{Action, Drains, Fence, cut_address};
use crate::pm4::execution::{CallTarget, Execution, FramedFile, RunStep};

/// A step, with its number in the run.
pub(super) type NumberedStep<'a> = (usize, RunStep<'a>);

/// What may have hung.
#[derive(Default)]
pub(super) struct Suspects<'a> {
    pub wait: Option<(Certainty, NumberedStep<'a>)>,
    pub work: Option<(Certainty, NumberedStep<'a>)>,
    /// The pending flush that waits for the work.
    pub flush: Option<RunStep<'a>>,
    /// How many other draws and dispatches may have hung.
    pub others: u64,
    /// The step that the reach names.
    pub reached: Option<RunStep<'a>>,
}

/// What a step is to the search.
enum StepRole {
    /// Work that only a flush of this kind waits for.
    Work(WorkKind),
    Flush(Drains),
    /// A wait for something that the run has not asked for itself.
    Wait,
    /// A wait that the kernel puts in every job.
    Routine,
    Transfer,
}

#[derive(Clone, Copy)]
enum WorkKind {
    Draw,
    Dispatch,
    /// A call to a buffer that the file lacks, which may hold either.
    Unseen,
}

/// The work that no finished flush has waited for: the last of each kind, and how much there is.
#[derive(Default)]
struct Unfinished<'a>([Option<(NumberedStep<'a>, u64)>; 3]);

/// Follows a run, and remembers the fences in it.
struct Roles<'a> {
    program: FramedFile<'a>,
    fences: HashMap<u64, Fence>,
}

impl<'a> Suspects<'a> {
    pub fn find(program: FramedFile<'a>, run: &mut Execution, reach: Reach) -> Self {
        let mut roles = Roles { program, fences: HashMap::new() };
        let steps = run.steps(program).flatten().enumerate().map(|numbered| (roles.of(&numbered.1), numbered));
        match reach {
            Reach::Unknown => Self::first(steps),
            Reach::TracePoint(reached) => Self::after_trace_point(steps, reached),
            Reach::Bound(last, precision) => Self::up_to(steps.take(last + 1), last, precision),
        }
    }

    /// With nothing to go by, the first of each is as good a guess as any.
    fn first(steps: impl Iterator<Item = (Option<StepRole>, NumberedStep<'a>)>) -> Self {
        let (mut found, mut transfer) = (Self::default(), None);
        for (role, step) in steps {
            match role {
                Some(StepRole::Routine) if step.0 > 0 => {}
                Some(StepRole::Wait | StepRole::Routine) if found.wait.is_none() => {
                    found.wait = Some((Certainty::Possible, step))
                }
                Some(StepRole::Transfer) if transfer.is_none() => transfer = Some((Certainty::Possible, step)),
                Some(StepRole::Work(WorkKind::Draw | WorkKind::Dispatch)) => {
                    return Self { work: Some((Certainty::Possible, step)), ..found };
                }
                _ => {}
            }
        }
        Self { work: transfer, ..found }
    }

    /// Work does not hold up a trace point, but a wait does, and so does a flush behind unfinished work.
    fn after_trace_point(
        steps: impl Iterator<Item = (Option<StepRole>, NumberedStep<'a>)>,
        reached: Option<usize>,
    ) -> Self {
        let (mut found, mut unfinished) = (Self::default(), Unfinished::default());
        let (mut first_work, mut transfer) = (None, None);
        for (role, step) in steps {
            let is_pending = reached.is_none_or(|reached| step.0 > reached);
            match role {
                Some(StepRole::Work(kind)) => {
                    if is_pending && first_work.is_none() {
                        first_work = Some(step.clone());
                    }
                    unfinished.add(kind, step);
                }
                Some(StepRole::Flush(drains)) if !is_pending => unfinished.drain(drains),
                Some(StepRole::Flush(drains)) if let Some((work, count)) = unfinished.last(drains) => {
                    let work = Some((Certainty::Likely, work));
                    return Self { work, flush: Some(step.1), others: count - 1, ..found };
                }
                Some(StepRole::Wait) if is_pending => {
                    let work = first_work.map(|work| (Certainty::Possible, work));
                    return Self { wait: Some((Certainty::Likely, step)), work, ..found };
                }
                Some(StepRole::Transfer) if is_pending && transfer.is_none() => transfer = Some(step),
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
    fn up_to(
        steps: impl Iterator<Item = (Option<StepRole>, NumberedStep<'a>)>,
        last: usize,
        precision: Precision,
    ) -> Self {
        let is_exact = matches!(precision, Precision::Running(_));
        let (mut found, mut unfinished) = (Self::default(), Unfinished::default());
        let (mut transfer, mut waits_for) = (None, Drains::ALL);
        for (role, step) in steps {
            let is_last = step.0 == last;
            if is_last {
                found.reached = Some(step.1.clone());
            }
            match role {
                Some(StepRole::Work(kind)) => unfinished.add(kind, step),
                Some(StepRole::Flush(drains)) if is_exact && !is_last => unfinished.drain(drains),
                Some(StepRole::Flush(drains)) if is_exact && unfinished.last(drains).is_some() => {
                    (found.flush, waits_for) = (Some(step.1), drains);
                }
                Some(StepRole::Wait) if is_exact && is_last => found.wait = Some((Certainty::Likely, step)),
                Some(StepRole::Wait) if !is_exact => found.wait = Some((Certainty::Possible, step)),
                Some(StepRole::Transfer) => transfer = Some(step),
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
    fn of(&mut self, step: &RunStep<'_>) -> Option<StepRole> {
        let is_in_ring = self.program.section(step.section).pointers.is_some();
        Some(match step.action? {
            Action::Draw => StepRole::Work(WorkKind::Draw),
            Action::Dispatch => StepRole::Work(WorkKind::Dispatch),
            Action::Call(_) if step.target == Some(CallTarget::Absent) && !is_in_ring => {
                StepRole::Work(WorkKind::Unseen)
            }
            Action::Transfer => StepRole::Transfer,
            Action::Sync(drains) => StepRole::Flush(drains),
            // Drivers flush by writing a fence at the end of the pipe and polling it.
            Action::Wait(Some(condition))
                if let Some(&fence) = condition.address().and_then(|address| self.fences.get(&address))
                    && condition.is_met_by(fence) =>
            {
                StepRole::Flush(Drains::ALL)
            }
            Action::Wait(_) if is_in_ring => return None,
            Action::Wait(Some(condition)) if condition.after_write.is_some() => StepRole::Routine,
            Action::Wait(_) => StepRole::Wait,
            Action::Fence(fence) => {
                self.fences.insert(cut_address(fence.address), fence);
                return None;
            }
            Action::Call(_) | Action::TracePoint(_) => return None,
        })
    }
}

impl<'a> Unfinished<'a> {
    fn add(&mut self, kind: WorkKind, step: NumberedStep<'a>) {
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
    fn last(&self, drains: Drains) -> Option<(NumberedStep<'a>, u64)> {
        let is_awaited = [drains.draws, drains.dispatches, drains.draws || drains.dispatches];
        let awaited =
            || self.0.iter().zip(is_awaited).filter_map(|(slot, is_awaited)| slot.as_ref().filter(|_| is_awaited));
        let (last, _) = awaited().max_by_key(|((number, _), _)| number)?;
        Some((last.clone(), awaited().map(|(_, count)| count).sum()))
    }
}
