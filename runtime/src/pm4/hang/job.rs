//! Finds the job that failed, and the buffer of it that hung.

use super::queue_registers::{Fetch, QueueRegisters};
use super::ring_outline::RingOutline;
use super::verdict::{BufferContent, BufferFinding};
use crate::Certainty;
use crate::pm4::action::{Call, cut_address};
use crate::pm4::forms::{Contents, HeldSection, Timeout};
use crate::report::Hex;

/// The job that failed.
#[derive(Debug)]
pub(super) struct Job {
    pub certainty: Certainty,
    /// Whether more than a read pointer says so.
    pub is_confirmed: bool,
    /// Its calls, as indices into the ring's outline.
    pub calls: Vec<usize>,
    buffers: Vec<JobBuffer>,
}

#[derive(Clone, Copy, Debug)]
struct JobBuffer {
    address: u64,
    vmid: Option<u8>,
    words: Option<u64>,
    /// The offset of the call to it.
    called_at: Option<u64>,
}

/// All that bears on which job failed.
pub(super) struct Clues<'a> {
    pub contents: &'a Contents,
    pub ring: Option<&'a RingOutline<'a>>,
    /// The packet at the ring's read pointer, if that is known for the time of the hang.
    pub pointer: Option<usize>,
    pub registers: &'a QueueRegisters,
    pub timeout: Option<&'a Timeout>,
}

/// The buffer that stands for a job. Small ones, such as preambles, serve many jobs.
fn largest(buffers: &[JobBuffer]) -> Option<JobBuffer> {
    buffers.iter().copied().max_by_key(|buffer| buffer.words)
}

impl JobBuffer {
    fn of_section(section: &HeldSection) -> Option<Self> {
        let location = section.location.filter(|_| section.job_words.is_some())?;
        Some(Self { address: location.address, vmid: location.vmid, words: section.job_words, called_at: None })
    }

    fn of_fetch(Fetch { address, vmid, words, .. }: Fetch) -> Self {
        Self { address, vmid, words, called_at: None }
    }

    /// One address is different memory in each address space, and a later job may use it for another buffer.
    fn is_called_by(&self, call: Call) -> bool {
        call.is_to(self.address)
            && self.vmid.is_none_or(|vmid| vmid == call.vmid)
            && self.words.is_none_or(|words| Some(words) == call.words)
    }

    fn is_at(&self, address: u64) -> bool {
        cut_address(self.address) == cut_address(address)
    }
}

impl Clues<'_> {
    /// Goes by the surest evidence that there is, and adds what each kind says to `evidence`.
    pub fn failed_job(&self, evidence: &mut Vec<String>) -> Option<Job> {
        let by_dump = self.by_dumped_buffers(evidence);
        let by_log = self.by_sequence_number(evidence);
        by_dump.or(by_log).or_else(|| self.by_registers()).or_else(|| self.by_read_pointer(evidence))
    }

    /// The buffer that the front end is in, if it can be the job's, and otherwise the job's largest.
    pub fn buffer(&self, job: Option<&Job>, evidence: &mut Vec<String>) -> Option<BufferFinding> {
        let Some(fetch) = self.registers.buffer else {
            let job = job?;
            let certainty = if job.buffers.len() == 1 { job.certainty } else { job.certainty.min(Certainty::Likely) };
            return Some(self.finding(largest(&job.buffers)?, certainty, None, Some(job)));
        };
        let own = job.and_then(|job| job.buffers.iter().find(|buffer| buffer.is_at(fetch.address)));
        let name = fetch.named_by;
        match (job, own) {
            (Some(job), Some(buffer)) => {
                evidence.push(format!("{name} and the registers beside it, saved at the timeout, name the buffer"));
                Some(self.finding(*buffer, job.certainty, fetch.fetched_words, Some(job)))
            }
            (Some(job), None) if self.is_in_another_job(job) => {
                evidence.push(format!("{name} names {:#x}, which another job of the ring calls", fetch.address));
                Some(self.finding(largest(&job.buffers)?, job.certainty.min(Certainty::Likely), None, Some(job)))
            }
            _ => {
                let way = if self.ring.is_some() { "; no call in the ring does, so a jump may lead to it" } else { "" };
                evidence.push(format!("{name} names the buffer{way}"));
                let vmid = fetch.vmid.or(self.contents.incident.vmid).or(job.and_then(|job| job.buffers.first()?.vmid));
                let buffer = JobBuffer { vmid, ..JobBuffer::of_fetch(fetch) };
                Some(self.finding(buffer, Certainty::Likely, fetch.fetched_words, job))
            }
        }
    }

    /// Whether the front end is in a buffer that the ring calls, and that is not the job's.
    pub fn is_in_another_job(&self, job: &Job) -> bool {
        self.registers.buffer.is_some_and(|fetch| {
            !job.buffers.iter().any(|buffer| buffer.is_at(fetch.address))
                && job.is_confirmed
                && self.nearest_call(JobBuffer::of_fetch(fetch)).is_some()
        })
    }

    fn by_dumped_buffers(&self, evidence: &mut Vec<String>) -> Option<Job> {
        let mut buffers = Vec::from_iter(self.contents.sections.iter().filter_map(JobBuffer::of_section));
        let main = largest(&buffers)?;
        evidence.push("the kernel saved the failed job's buffers".to_owned());
        let in_ring = self.ring.zip(self.nearest_call(main)).map(|(ring, call)| ring.job_around(call));
        let job = self.job(Certainty::Known, in_ring.unwrap_or_default());
        for called in job.buffers {
            if let Some(buffer) = buffers.iter_mut().find(|buffer| buffer.is_at(called.address)) {
                *buffer = called;
            }
        }
        Some(Job { buffers, ..job })
    }

    fn by_sequence_number(&self, evidence: &mut Vec<String>) -> Option<Job> {
        let (ring, signaled) = (self.ring?, self.timeout?.signaled?);
        let first = signaled.wrapping_add(1);
        let Some(fence) = ring.fence_numbered(first) else {
            evidence.push(format!("the ring no longer has fence {first}, the first that the log says did not signal"));
            return None;
        };
        let offset = ring.step(fence)?.packet.offset();
        let calls = ring.job_before(fence);
        let found = format!("fence {first}, the first that the log says did not signal, is at ring offset {offset:#x}");
        if calls.is_empty() {
            evidence.push(format!("{found}; it precedes the job's buffers, so the GPU may not have begun them"));
            return ring
                .calls(fence..ring.len())
                .next()
                .map(|call| self.job(Certainty::Possible, ring.job_around(call)));
        }
        evidence.push(found);
        Some(self.job(Certainty::Likely, calls))
    }

    fn by_registers(&self) -> Option<Job> {
        let call = self.nearest_call(JobBuffer::of_fetch(self.registers.buffer?))?;
        Some(self.job(Certainty::Likely, self.ring?.job_around(call)))
    }

    fn by_read_pointer(&self, evidence: &mut Vec<String>) -> Option<Job> {
        let (ring, pointer) = (self.ring?, self.pointer?);
        let (certainty, calls) = match ring.fence_wait(pointer) {
            Some((_, Some(fence))) => {
                evidence.push("the ring waits for the previous job's fence, so that job has not finished".to_owned());
                (Certainty::Likely, ring.job_before(fence))
            }
            Some((_, None)) => {
                evidence.push("the ring waits for the fence of an earlier job, which it no longer has".to_owned());
                return None;
            }
            None => {
                let call = ring.calls(0..pointer + 1).next_back()?;
                evidence.push("that is the last job up to the read pointer, which is only a bound".to_owned());
                (Certainty::Possible, ring.job_around(call))
            }
        };
        let certainty = if self.contents.has_late_rings() { Certainty::Possible } else { certainty };
        (!calls.is_empty()).then(|| Job { is_confirmed: false, ..self.job(certainty, calls) })
    }

    /// Of the calls to a buffer, the one nearest the read pointer, or else the newest.
    fn nearest_call(&self, buffer: JobBuffer) -> Option<usize> {
        let ring = self.ring?;
        let is_to_it = |&index: &usize| ring.call(index).is_some_and(|call| buffer.is_called_by(call));
        (0..ring.len()).filter(is_to_it).min_by_key(|index| index.abs_diff(self.pointer.unwrap_or(ring.len())))
    }

    fn job(&self, certainty: Certainty, calls: Vec<usize>) -> Job {
        let buffer = |&index: &usize| {
            let step = self.ring?.step(index)?;
            let Call { address, words, vmid, .. } = step.call()?;
            Some(JobBuffer { address: address?, vmid: Some(vmid), words, called_at: Some(step.packet.offset()) })
        };
        Job { certainty, is_confirmed: true, buffers: calls.iter().filter_map(buffer).collect(), calls }
    }

    fn finding(
        &self,
        buffer: JobBuffer,
        certainty: Certainty,
        fetched: Option<u64>,
        job: Option<&Job>,
    ) -> BufferFinding {
        const MOST_OTHERS: usize = 16;
        let is_it = |section: &&HeldSection| {
            section.location.is_some_and(|location| {
                buffer.is_at(location.address) && location.vmid.zip(buffer.vmid).is_none_or(|(a, b)| a == b)
            })
        };
        let held = self.contents.sections.iter().find(is_it);
        let content = match held.and_then(HeldSection::bytes) {
            Some(bytes) if bytes.iter().all(|&byte| byte == 0) => BufferContent::Zeros,
            Some(bytes) if buffer.words > Some(bytes.len() as u64 / 4) => BufferContent::Cut,
            Some(_) => BufferContent::Whole,
            None if held.is_some_and(|held| held.skipped().is_none()) => BufferContent::Whole,
            None => BufferContent::Absent,
        };
        let others = job.iter().flat_map(|job| &job.buffers).filter(|other| !other.is_at(buffer.address));
        BufferFinding {
            certainty,
            address: Hex(buffer.address),
            vmid: buffer.vmid,
            words: buffer.words,
            fetched_words: fetched,
            content,
            held_words: held.and_then(HeldSection::bytes).map(|bytes| bytes.len() as u64 / 4),
            called_at: buffer.called_at,
            others: others.take(MOST_OTHERS).map(|other| Hex(other.address)).collect(),
        }
    }
}
