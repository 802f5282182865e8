//! The lines that amdgpu logs for a timeout or a page fault, behind whatever precedes them.

use super::scan::{scan, tokens};
use crate::input::Line;
use crate::input::tokens::hex;
use crate::pm4::forms::incident::{Hub, Incident, PageFault, Process, Timeout};

/// How many lines after the first of a message can still belong to it.
const MESSAGE_LINES: u64 = 12;
const PAGE_SIZE: u64 = 4096;

#[derive(Default)]
pub(super) struct KernelLog {
    /// The last message, and the line that it starts on.
    open: Option<(Message, u64)>,
    /// Whether its status is zero. The kernel prints that as client 0 and a read all the same.
    is_blank: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Message {
    Timeout,
    Fault,
}

impl KernelLog {
    /// Gives whether the line is one of those that are understood.
    pub fn takes(&mut self, line: Line<'_>, incident: &mut Incident) -> bool {
        let text = line.text;
        self.open = self.open.filter(|&(_, first)| line.number <= first + MESSAGE_LINES);
        if let Some(timeout) = timeout(text) {
            incident.timeouts.push(timeout);
            self.open = Some((Message::Timeout, line.number));
        } else if let Some(fault) = fault_heading(text) {
            incident.faults.push(fault);
            self.is_blank = false;
            self.open = Some((Message::Fault, line.number));
        } else if let Some(at) = text.find("Illegal ").filter(|_| text.contains(" in command stream")) {
            if !incident.complaints.iter().take(8).any(|known| *known == text[at..]) {
                incident.complaints.push(text[at..].to_owned());
            }
        } else if let Some(process) = process(text) {
            let owner = match self.open {
                Some((Message::Timeout, _)) => incident.timeouts.last_mut().map(|timeout| &mut timeout.process),
                Some((Message::Fault, _)) => incident.faults.last_mut().map(|fault| &mut fault.process),
                None => None,
            };
            return owner.map(|owner| owner.get_or_insert(process)).is_some();
        } else {
            return self.takes_fault_detail(line, incident);
        }
        true
    }

    fn takes_fault_detail(&mut self, line: Line<'_>, incident: &mut Incident) -> bool {
        let text = line.text;
        let address = ["in page starting at address", " at page 0x", " at address 0x"].into_iter().find_map(|words| {
            let is_open = matches!(self.open, Some((Message::Fault, _)));
            after(&format!(" {text}"), words).and_then(hex).filter(|_| is_open || words.starts_with("in page"))
        });
        if let Some(address) = address {
            self.fault(line, incident, |fault| fault.address.is_none()).address = Some(address);
        } else if let Some((name, status)) = fault_status(text) {
            let fault = self.fault(line, incident, |fault| fault.status.is_none());
            // The register holds one fault until it is cleared, so of a burst only the first has a status.
            fault.status = Some(status).filter(|&status| status != 0);
            fault.hub = fault.hub.or(name.starts_with("MM").then_some(Hub::Multimedia));
            self.is_blank = status == 0;
        } else if let Some((_, client)) = text.split_once("Faulty UTCL2 client ID:") {
            let name = client.rsplit_once("(0x").map_or(client, |(name, _)| name).trim();
            // Older kernels give a bare number.
            if let Some(fault) = self.described_fault(incident) {
                fault.client = (name != "unknown" && !name.starts_with("0x")).then(|| name.to_owned());
            }
        } else if let Some(flag) = after(text, "RW: 0x") {
            if let Some(fault) = self.described_fault(incident) {
                fault.is_write = Some(flag == "1");
            }
        } else {
            let repeats_status = ["MORE_FAULTS:", "WALKER_ERROR:", "PERMISSION_FAULTS:", "MAPPING_ERROR:"];
            return repeats_status.iter().any(|field| text.contains(field));
        }
        true
    }

    /// The fault that a line which spells out a status is about.
    fn described_fault<'i>(&self, incident: &'i mut Incident) -> Option<&'i mut PageFault> {
        incident.faults.last_mut().filter(|_| matches!(self.open, Some((Message::Fault, _))) && !self.is_blank)
    }

    /// The open fault if it `has_room`, and otherwise a new one, as an excerpt can start anywhere.
    fn fault<'i>(
        &mut self,
        line: Line<'_>,
        incident: &'i mut Incident,
        has_room: impl Fn(&PageFault) -> bool,
    ) -> &'i mut PageFault {
        if !matches!(self.open, Some((Message::Fault, _))) || !incident.faults.last().is_some_and(has_room) {
            incident.faults.push(PageFault::default());
            self.open = Some((Message::Fault, line.number));
        }
        incident.faults.last_mut().expect("there is one now")
    }
}

/// The first word or number after `words`.
fn after<'a>(line: &'a str, words: &str) -> Option<&'a str> {
    tokens(line.split_once(words)?.1).next()
}

/// `ring NAME timeout, signaled seq=1, emitted seq=2`, or `ring NAME timeout, but soft recovered`.
fn timeout(line: &str) -> Option<Timeout> {
    let (before, rest) = line.split_once(" timeout")?;
    let (before, ring) = before.rsplit_once(' ')?;
    let number = |words| after(rest, words)?.parse().ok();
    (before.ends_with("ring") && (rest.is_empty() || rest.starts_with(','))).then(|| Timeout {
        ring: ring.to_owned(),
        signaled: number("signaled seq"),
        emitted: number("emitted seq"),
        soft_recovered: rest.contains("soft recovered"),
        process: None,
    })
}

/// `[gfxhub] page fault (src_id:0 ring:24 vmid:3 pasid:100)`, or before gfx9
/// `VM fault (0x02, vmid 3, pasid 100) at page 1234, read from 'TC4' (0x54433400) (72)`.
fn fault_heading(line: &str) -> Option<PageFault> {
    let vmid = |rest| after(rest, "vmid").or_else(|| after(rest, "vm_id"))?.parse().ok();
    if let Some((before, rest)) = line.split_once("page fault (src_id") {
        let hub = if before.contains("mmhub") { Hub::Multimedia } else { Hub::Graphics };
        return Some(PageFault { hub: Some(hub), vmid: vmid(rest), process: process(rest), ..PageFault::default() });
    }
    let (_, rest) = line.split_once("VM fault (")?;
    let [page, access, client] = scan(rest.split_once(" at page ")?.1, "* * from *")?;
    Some(PageFault {
        address: page.parse::<u64>().ok().and_then(|page| page.checked_mul(PAGE_SIZE)),
        vmid: vmid(rest),
        client: Some(client.to_owned()),
        is_write: Some(access == "write"),
        ..PageFault::default()
    })
}

/// `GCVM_L2_PROTECTION_FAULT_STATUS:0x00301430`. The rows of a coredump have no colon.
fn fault_status(line: &str) -> Option<(&str, u32)> {
    let (before, value) = line.rsplit_once(':')?;
    let name = before.split_whitespace().next_back().filter(|name| !name.starts_with(char::is_lowercase))?;
    let is_status = name.trim_end_matches("_LO32").ends_with("VM_L2_PROTECTION_FAULT_STATUS");
    Some((name, hex(value.trim()).filter(|_| is_status)?))
}

/// `process NAME pid 1 thread NAME pid 2`. The kernel's own jobs have no name.
fn process(line: &str) -> Option<Process> {
    let (owner, thread) = line.split_once(" thread ")?;
    let (before, pid) = owner.rsplit_once(" pid ")?;
    let name = before.split_once("process ").or_else(|| before.split_once("Process "))?.1.trim();
    let thread = thread.rsplit_once(" pid ").map_or(thread, |(name, _)| name).trim();
    let process = || Process { name: name.to_owned(), pid: pid.trim().parse().ok(), thread: Some(thread.to_owned()) };
    (!name.is_empty()).then(process)
}
