//! Runs each ring and top-level buffer of a file, and says where the one that hung stopped.

use super::job::{Clues, Job};
use super::progress::{self, Precision, Reach};
use super::queue::{QueueListing, RunTotals};
use super::report::{HangOptions, QueueProgress, QueueReport};
use super::ring_outline::RingOutline;
use super::suspects::Suspects;
use super::verdict::{HangFindings, PacketReport, StopFinding, Suspect, WorkFinding};
use crate::Certainty;
use crate::pm4::action::Action;
use crate::pm4::execution::{CallTarget, Execution, FramedFile, RunStep};
use crate::pm4::forms::{Contents, PacketCursor};

pub(super) struct Runs<'a> {
    pub program: FramedFile<'a>,
    pub run: Execution,
    pub options: HangOptions,
    pub gathered: &'a mut RunTotals,
}

/// The ring that timed out. In a file that is not a coredump, or names none, the first with work stands for it.
pub(super) fn hung_section(contents: &Contents) -> Option<usize> {
    let indices = || 0..contents.sections.len();
    if let Some(named) = indices().find(|&index| contents.has_timed_out(index)) {
        return Some(named);
    }
    let readable = indices().filter(|&index| contents.sections[index].skipped().is_none());
    readable.filter(|_| contents.incident.timed_out.is_none()).min_by_key(|&index| contents.sections[index].is_idle())
}

impl<'a> Runs<'a> {
    /// Runs the failed job, or else the ring or stream that hung, and adds what that shows to `verdict`.
    pub fn hung(&mut self, clues: &Clues<'_>, job: Option<&Job>, verdict: &mut HangFindings) -> Option<QueueReport> {
        let (root, cursor) = self.start_of_hang(clues, job)?;
        if !self.run.start(self.program, root, cursor) {
            return None;
        }
        let mut reach = self.trace_reach();
        if reach == Reach::Unknown && !job.is_some_and(|job| clues.is_in_another_job(job)) {
            reach = progress::by_registers(self.program, &mut self.run, clues.registers);
            self.run.rewind();
        }
        let ring = clues.ring.filter(|ring| ring.section == root);
        let (mut report, suspects, labels) = self.report(root, reach);
        if let Some(ring) = ring {
            self.add_pointer(&mut report, ring, clues.pointer, clues.registers.read_pointer.is_some());
        } else if let Reach::Bound(..) = reach {
            report.progress = QueueProgress::Registers { at_read_pointer: None };
        }
        // What follows a wait for a job that has not finished cannot be the cause.
        let is_behind_wait = reach == Reach::Unknown
            && job.is_none_or(|job| !job.is_confirmed)
            && ring.zip(clues.pointer).is_some_and(|(ring, pointer)| ring.fence_wait(pointer).is_some());
        if !is_behind_wait {
            self.add_suspects(verdict, &suspects, &report, labels);
        }
        self.add_stop(verdict, reach, &suspects);
        if let Some((ring, pointer)) = ring.zip(clues.pointer).filter(|_| verdict.stopped.is_none()) {
            self.add_ring_stop(verdict, clues, job, ring, pointer);
        } else if reach == Reach::Unknown && verdict.buffer.is_none() && ring.is_none() {
            verdict.evidence.push("no register, read pointer or trace point shows how far the GPU got".to_owned());
        }
        Some(report)
    }

    /// Runs a section, unless it has run, is skipped, or is a ring with nothing to fetch.
    pub fn other(&mut self, section: usize) -> Option<QueueReport> {
        let held = self.program.section(section);
        let is_dull = held.is_idle() && !self.program.contents.has_timed_out(section);
        if is_dull || !self.run.start(self.program, section, None) {
            return None;
        }
        let reach = self.trace_reach();
        let (mut report, ..) = self.report(section, reach);
        if let Some((ring, pointers)) = RingOutline::of(self.program, section).zip(held.pointers) {
            self.add_pointer(&mut report, &ring, ring.index_at(pointers.read), false);
        }
        Some(report)
    }

    fn start_of_hang(&self, clues: &Clues<'_>, job: Option<&Job>) -> Option<(usize, Option<PacketCursor>)> {
        let contents = self.program.contents;
        let calls = job.filter(|job| job.is_confirmed).map_or(&[][..], |job| &job.calls);
        if let (Some(ring), Some(&first), Some(&last)) = (clues.ring, calls.first(), calls.last()) {
            // The packets with which the kernel opens the job may be pending too.
            let opening =
                clues.pointer.filter(|&pointer| pointer < first && ring.calls(pointer..first).next().is_none());
            let mut cursor = ring.cursor(opening.unwrap_or(first))?;
            if let Some(after) = ring.cursor(last + 1).filter(|_| contents.has_late_rings()) {
                cursor.end = after.at;
            }
            return Some((ring.section, Some(cursor)));
        }
        let is_saved = |&index: &usize| {
            contents.sections[index].job_words.is_some() && contents.sections[index].skipped().is_none()
        };
        if let Some(first) = (0..contents.sections.len()).find(is_saved) {
            return Some((first, None));
        }
        let by_registers = clues.ring.zip(clues.pointer).filter(|_| clues.registers.read_pointer.is_some());
        let cursor =
            by_registers.filter(|_| !contents.has_late_rings()).and_then(|(ring, pointer)| ring.cursor(pointer));
        Some((hung_section(contents)?, cursor))
    }

    fn trace_reach(&mut self) -> Reach {
        let contents = self.program.contents;
        if self.options.trace_id.or(contents.trace_id).is_none() && !contents.is_listing() {
            return Reach::Unknown;
        }
        let reach = progress::by_trace_points(self.program, &mut self.run, self.options.trace_id);
        self.run.rewind();
        reach
    }

    /// Gives the labels at the work too.
    fn report(&mut self, root: usize, reach: Reach) -> (QueueReport, Suspects<'a>, Vec<String>) {
        let suspects = Suspects::find(self.program, &mut self.run, reach);
        self.run.rewind();
        let mut listing = QueueListing::new(self.program, reach, &suspects, self.options.limit);
        listing.follow(&mut self.run, &suspects, self.gathered);
        let held = self.program.section(root);
        let report = QueueReport {
            section: Some(held.name.clone()),
            read_pointer: held.pointers.map(|pointers| pointers.read),
            write_pointer: held.pointers.map(|pointers| pointers.write),
            timed_out: self.program.contents.has_timed_out(root) || held.job_words.is_some(),
            ..listing.report
        };
        (report, suspects, listing.labels)
    }

    fn add_pointer(&self, report: &mut QueueReport, ring: &RingOutline<'_>, pointer: Option<usize>, is_register: bool) {
        let Some(pointer) = pointer.filter(|_| matches!(report.progress, QueueProgress::Unknown)) else { return };
        let at_read_pointer = self.ring_packet(ring, pointer);
        report.last_call = ring.calls(0..pointer).next_back().and_then(|call| self.ring_packet(ring, call));
        report.progress = if is_register {
            QueueProgress::Registers { at_read_pointer }
        } else {
            QueueProgress::ReadPointer { at_read_pointer }
        };
    }

    fn ring_packet(&self, ring: &RingOutline<'_>, index: usize) -> Option<PacketReport> {
        let step = ring.step(index)?;
        let target =
            step.call().map(|_| self.run.callee(self.program, &step).map_or(CallTarget::Absent, CallTarget::Entered));
        Some(self.program.packet_report(&RunStep { target, ..step }))
    }

    fn add_suspects(
        &self,
        verdict: &mut HangFindings,
        suspects: &Suspects<'_>,
        report: &QueueReport,
        labels: Vec<String>,
    ) {
        let packet = |step| self.program.packet_report(step);
        verdict.wait = suspects
            .wait
            .as_ref()
            .map(|(certainty, (_, wait))| Suspect { certainty: *certainty, packet: packet(wait) });
        let Some((certainty, (_, step))) = &suspects.work else { return };
        let with_state = report.work.as_ref().filter(|_| step.shader_activity().is_some());
        verdict.work = Some(WorkFinding {
            certainty: *certainty,
            packet: packet(step),
            labels: if with_state.is_some() { labels } else { Vec::new() },
            shaders: with_state.map(|work| work.shaders.clone()).unwrap_or_default(),
            flush: suspects.flush.as_ref().map(packet),
            others: suspects.others,
        });
    }

    fn add_stop(&self, verdict: &mut HangFindings, reach: Reach, suspects: &Suspects<'_>) {
        let (stop, evidence) = match reach {
            Reach::Unknown => return,
            Reach::TracePoint(None) => (None, "the GPU reached no trace point".to_owned()),
            Reach::TracePoint(Some(_)) => {
                (Some((Certainty::Known, "after")), "the GPU reached that trace point, and not the next".to_owned())
            }
            Reach::Bound(_, Precision::Beyond) => (None, "the file lacks the words that were fetched last".to_owned()),
            Reach::Bound(_, Precision::Fetched) => (
                Some((Certainty::Known, "at or before")),
                "the GPU fetches ahead, so that place is only a bound".to_owned(),
            ),
            Reach::Bound(_, Precision::Parsed(engine)) => (
                Some((Certainty::Likely, "at or before")),
                format!("no later fetched packet fits the {engine}'s last headers"),
            ),
            Reach::Bound(_, Precision::Running(engine)) => (
                Some((Certainty::Likely, "at")),
                format!("the {engine}'s last headers are those of the packets up to there"),
            ),
        };
        verdict.evidence.push(evidence);
        verdict.stopped = stop.zip(suspects.reached.as_ref()).map(|((certainty, relation), step)| StopFinding {
            certainty,
            relation,
            packet: self.program.packet_report(step),
        });
    }

    /// A read pointer says where the GPU is only if nothing surer says otherwise.
    fn add_ring_stop(
        &self,
        verdict: &mut HangFindings,
        clues: &Clues<'_>,
        job: Option<&Job>,
        ring: &RingOutline<'_>,
        pointer: usize,
    ) {
        let is_before_job = job.and_then(|job| job.calls.first()).is_some_and(|&first| pointer < first);
        if verdict.buffer.as_ref().is_some_and(|buffer| buffer.fetched_words.is_some())
            || job.is_some_and(|job| job.calls.contains(&pointer) && job.is_confirmed)
            || (is_before_job && clues.registers.read_pointer.is_none())
        {
            return;
        }
        let fence_wait = ring.fence_wait(pointer).map(|(wait, _)| wait);
        let Some(packet) = self.ring_packet(ring, fence_wait.unwrap_or(pointer)) else {
            let evidence = "the GPU has fetched all of the ring, but its last job may still be running";
            verdict.evidence.push(evidence.to_owned());
            return;
        };
        if fence_wait.is_none() && matches!(ring.action(pointer), Some(Action::Wait(_))) {
            verdict.wait.get_or_insert(Suspect { certainty: Certainty::Possible, packet: packet.clone() });
        }
        let certainty = if self.program.contents.has_late_rings() { Certainty::Possible } else { Certainty::Known };
        verdict.stopped = Some(StopFinding { certainty, relation: "at or before", packet });
    }
}
