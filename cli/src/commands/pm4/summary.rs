//! The first screen of `pm4 hang`.

use gpuspec::Certainty;
use gpuspec::pm4::forms::Timeout;
use gpuspec::pm4::hang::{BufferContent, BufferFinding, FaultFinding, HangFindings, WorkFinding};

use super::phrases;
use crate::verdict::Verdict;

/// How many of the things that point into a faulting page the first screen names.
pub const SHOWN_POINTERS: usize = 2;

pub fn of(findings: &HangFindings) -> Verdict {
    let mut verdict = Verdict::default();
    let gpu = [
        findings.generation.map(str::to_owned),
        findings.graphics_version.as_ref().map(|version| format!("GC {version}")),
        findings.kernel.as_ref().map(|release| format!("Linux {release}")),
    ];
    if gpu.iter().any(Option::is_some) {
        verdict.known("GPU", Vec::from_iter(gpu.into_iter().flatten()).join(", "));
    }
    if let Some(process) = &findings.process {
        verdict.known("Process", phrases::process(process));
    }
    if let Some(timeout) = &findings.timeout {
        verdict.known("Ring", ring(timeout));
    }
    if let Some(buffer) = &findings.buffer {
        add_buffer(&mut verdict, buffer);
    }
    if let Some(stop) = &findings.stopped {
        let (place, packet) = (phrases::place(&stop.packet), phrases::packet(&stop.packet));
        verdict.add("Stopped", stop.certainty, format!("{} {place}: {packet}", stop.relation));
    }
    add_suspects(&mut verdict, findings);
    if let Some((first, others)) = findings.faults.split_first() {
        add_fault(&mut verdict, first, others.len());
    }
    for status in &findings.busy {
        verdict.known("Busy", format!("{}: {}", status.register, status.flags.join(" ")));
    }
    for dump in &findings.last_headers {
        verdict.known("Headers", format!("{}, newest first: {}", dump.engine, counted(&dump.packets)));
    }
    for sentence in &findings.evidence {
        verdict.known("Evidence", sentence);
    }
    verdict
}

fn ring(timeout: &Timeout) -> String {
    let fences = timeout
        .signaled
        .zip(timeout.emitted)
        .map(|(done, all)| format!(", with fence {done} signaled and {all} emitted"));
    let recovery = if timeout.soft_recovered { ", and recovered once its shaders were killed" } else { "" };
    format!("{} timed out{}{recovery}", timeout.ring, fences.unwrap_or_default())
}

fn add_buffer(verdict: &mut Verdict, buffer: &BufferFinding) {
    let size = match (buffer.fetched_words, buffer.words) {
        (Some(fetched), Some(words)) => Some(format!("{fetched} of {words} words fetched (to {:#x})", 4 * fetched)),
        (Some(fetched), None) => Some(format!("{fetched} words fetched (to {:#x})", 4 * fetched)),
        (None, words) => words.map(|words| format!("{words} words")),
    };
    let parts = [
        Some(buffer.address.to_string()),
        buffer.vmid.map(|vmid| format!("vmid {vmid}")),
        size,
        buffer.called_at.map(|offset| format!("called at ring + {offset:#x}")),
    ];
    verdict.add("Buffer", buffer.certainty, Vec::from_iter(parts.into_iter().flatten()).join(", "));
    let held = buffer.held_words.unwrap_or(0);
    match buffer.content {
        BufferContent::Whole => {}
        BufferContent::Cut => verdict.known("Buffer", format!("the file has only its first {held} words")),
        BufferContent::Zeros if Some(held) < buffer.words => {
            verdict.known("Buffer", format!("the file has only its first {held} words, which are all zeros"));
        }
        BufferContent::Absent => verdict.known("Buffer", "its words are not in the file"),
        BufferContent::Zeros => {
            verdict.known("Buffer", "it is all zeros: it was wiped, never written, or lost in the reset")
        }
    }
    if !buffer.others.is_empty() {
        let others = Vec::from_iter(buffer.others.iter().map(ToString::to_string));
        verdict.known("Buffer", format!("the job also has {}", others.join(", ")));
    }
}

fn add_suspects(verdict: &mut Verdict, findings: &HangFindings) {
    let (wait, work) = (findings.wait.as_ref(), findings.work.as_ref());
    // The surer of the two goes first.
    let is_surer = |work: &&WorkFinding| wait.is_none_or(|wait| wait.certainty < work.certainty);
    if let Some(work) = work.filter(is_surer) {
        add_work(verdict, work);
    }
    if let Some(wait) = wait {
        verdict.add("Work", wait.certainty, phrases::packet_at_place(&wait.packet));
    }
    if let Some(work) = work.filter(|work| !is_surer(work)) {
        add_work(verdict, work);
    }
    if let Some(named) = &findings.named_work {
        verdict.add("Work", named.certainty, format!("{} on line {}", named.packet.name, named.packet.line));
        for detail in &named.packet.details {
            verdict.known("Work", format!("  {detail}"));
        }
    }
}

fn add_work(verdict: &mut Verdict, work: &WorkFinding) {
    verdict.add("Work", work.certainty, phrases::packet_at_place(&work.packet));
    if !work.labels.is_empty() {
        verdict.known("Work", format!("  within {}", work.labels.join(" > ")));
    }
    if let Some(flush) = &work.flush {
        verdict.known("Work", format!("  {} waits for it", phrases::packet_at_place(flush)));
    }
    if work.others > 0 {
        let others = if work.others == 1 {
            "1 other draw or dispatch".to_owned()
        } else {
            format!("{} other draws or dispatches", work.others)
        };
        verdict.add("Work", Certainty::Possible, format!("{others} that may not have finished"));
    }
    if !work.shaders.is_empty() {
        verdict.known("Shaders", phrases::shaders(&work.shaders));
    }
}

fn add_fault(verdict: &mut Verdict, fault: &FaultFinding, other_pages: usize) {
    verdict.known("Fault", phrases::fault(fault));
    if let Some(status) = phrases::fault_status(fault) {
        verdict.known("Fault", status);
    }
    for pointer in fault.pointers.iter().take(SHOWN_POINTERS) {
        verdict.add("Fault", pointer.certainty, phrases::pointer(pointer));
    }
    if let Some(doubt) = phrases::fault_doubt(fault) {
        verdict.known("Fault", doubt);
    }
    if other_pages > 0 || fault.pointers.len() > SHOWN_POINTERS {
        verdict.known("Fault", "more under `Faults` below");
    }
}

/// `A, B x3`.
fn counted(names: &[&str]) -> String {
    let run = |run: &[&str]| if run.len() == 1 { run[0].to_owned() } else { format!("{} x{}", run[0], run.len()) };
    Vec::from_iter(names.chunk_by(|a, b| a == b).map(run)).join(", ")
}
