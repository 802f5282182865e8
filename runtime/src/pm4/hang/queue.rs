//! Lists what one run had yet to finish, with the state at its suspect.

use std::collections::HashSet;

use super::fault::PageSearch;
use super::progress::{Precision, Reach};
use super::report::{QueueProgress, QueueReport};
use super::suspects::Suspects;
use crate::capture::{Error, SeenWrite, Survey};
use crate::pm4::action::Action;
use crate::pm4::execution::{Execution, FramedFile, RunStep};
use crate::pm4::forms::Language;
use crate::pm4::state::{MarkerLabels, PipelineState};

/// What all runs of a file add to.
pub(super) struct RunTotals {
    pub survey: Survey,
    pub errors: Vec<Error>,
    pub page_search: Option<PageSearch>,
}

/// The detail of one run.
pub(super) struct QueueListing<'a> {
    program: FramedFile<'a>,
    reach: Reach,
    limit: usize,
    /// The number of the first step that may be unfinished.
    first_pending: usize,
    /// The number of the step to show with its state if it draws or dispatches, unless that is the first pending one.
    chosen: Option<usize>,
    /// The sections whose first wait is listed.
    waited: HashSet<usize>,
    next_trace_point: Option<RunStep<'a>>,
    state: PipelineState,
    markers: MarkerLabels,
    /// Those of the current step.
    writes: Vec<SeenWrite>,
    pub report: QueueReport,
    /// The labels in force at the work.
    pub labels: Vec<String>,
}

impl<'a> QueueListing<'a> {
    pub fn new(program: FramedFile<'a>, reach: Reach, suspects: &Suspects<'_>, limit: usize) -> Self {
        let work = suspects.work.as_ref().map(|(_, work)| work);
        let earliest =
            work.into_iter().chain(suspects.wait.as_ref().map(|(_, wait)| wait)).map(|(number, _)| *number).min();
        Self {
            program,
            reach,
            limit,
            first_pending: match reach {
                Reach::Unknown | Reach::TracePoint(None) | Reach::Bound(_, Precision::Beyond) => 0,
                Reach::TracePoint(Some(reached)) => reached + 1,
                Reach::Bound(last, _) => earliest.unwrap_or(last),
            },
            chosen: match reach {
                Reach::Bound(last, Precision::Beyond) => Some(last),
                _ => work.filter(|(_, step)| step.shader_activity().is_some()).map(|(number, _)| *number),
            },
            waited: HashSet::new(),
            next_trace_point: None,
            state: PipelineState::default(),
            markers: MarkerLabels::default(),
            writes: Vec::new(),
            report: QueueReport::default(),
            labels: Vec::new(),
        }
    }

    /// Goes through all of the run. What is pending depends on the reach and the suspects, which lie further on, so
    /// those are found first by passes that stop as soon as they can. Holding the steps would take far more memory.
    pub fn follow(&mut self, run: &mut Execution, suspects: &Suspects<'_>, gathered: &mut RunTotals) {
        let (program, mut number) = (self.program, 0);
        let (mut section, mut oddities) = (usize::MAX, None);
        while let Some(next) = run.next(program) {
            let step = match next {
                Ok(step) => step,
                Err(damage) => {
                    gathered.errors.push(program.error(damage));
                    self.state.registers.pass_unseen();
                    continue;
                }
            };
            if std::mem::replace(&mut section, step.section) != step.section {
                let held = program.section(section);
                oddities = Some(gathered.survey.of(program.framers.dialect(held), Some(&held.name)));
            }
            if let Some(oddities) = &mut oddities {
                oddities.observe(&step.packet.seen().frame);
            }
            if let Some(search) = &mut gathered.page_search {
                search.observe(program, &step);
            }
            let is_pending = number >= self.first_pending && self.next_trace_point.is_none();
            if is_pending {
                self.list(&step);
            }
            if self.report.work.is_none() {
                self.track(&step, self.chosen.map_or(is_pending, |chosen| chosen == number));
            }
            number += 1;
        }
        if let Reach::TracePoint(_) = self.reach {
            let report = |step: &Option<RunStep<'_>>| step.as_ref().map(|step| program.packet_report(step));
            let (last_trace_point, next_trace_point) = (report(&suspects.reached), report(&self.next_trace_point));
            self.report.progress = QueueProgress::TracePoints { last_trace_point, next_trace_point };
        }
    }

    /// Keeps the state up to date until the work, which is the first step that `may_be_work` and runs shaders.
    fn track(&mut self, step: &RunStep<'_>, may_be_work: bool) {
        if let Some(activity) = step.shader_activity().filter(|_| may_be_work) {
            self.report.work = Some(self.program.work_report(step, activity, &self.state));
            self.labels = self.markers.open().chain(self.command_name(step)).collect();
        } else if step.language == Language::Pm4 {
            step.packet.seen().writes(self.program.framers.pm4().spec, &mut self.writes);
            self.markers.observe(&self.writes);
            step.apply_to(&mut self.state);
        }
    }

    /// Between trace points there are few packets, so syncs and transfers are worth listing too.
    fn list(&mut self, step: &RunStep<'a>) {
        let is_narrow = matches!(self.reach, Reach::TracePoint(_));
        let section = self.program.section(step.section);
        let (is_ring, is_copy_engine) = (section.pointers.is_some(), section.language == Language::Sdma);
        match step.action {
            Some(Action::TracePoint(_)) if is_narrow => return self.next_trace_point = Some(step.clone()),
            // The kernel flushes in this way before every job.
            Some(Action::Wait(Some(condition))) if condition.after_write.is_some() && is_ring => {}
            Some(Action::Wait(_)) if self.report.waits.len() < self.limit && self.waited.insert(step.section) => {
                self.report.waits.push(self.program.packet_report(step));
            }
            Some(Action::Wait(_) | Action::Draw | Action::Dispatch | Action::Call(_)) => {}
            Some(Action::Sync(_) | Action::Transfer) if is_narrow || is_copy_engine => {}
            _ => return,
        }
        if self.report.pending.len() < self.limit {
            self.report.pending.push(self.program.packet_report(step));
        } else {
            self.report.left_out += 1;
        }
    }

    fn command_name(&self, step: &RunStep<'_>) -> Option<String> {
        let names = &self.program.section(step.section).command_names;
        names.iter().rfind(|(offset, _)| *offset <= step.packet.offset()).map(|(_, name)| name.clone())
    }
}
