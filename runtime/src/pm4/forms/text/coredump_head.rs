//! The lines of a coredump above its registers. People often quote only a few of them.

use super::scan::{scan, starts};
use crate::input::tokens::hex;
use crate::input::{Line, LineFlaw};
use crate::pm4::forms::incident::{FaultSource, Hub, Incident, PageFault, Process};

#[derive(Default)]
pub(super) struct CoredumpHead {
    /// Whether the lines are still those between the title and the rings.
    is_open: bool,
    /// Whether they have reached the registers, which the heading of the rings always follows.
    has_registers: bool,
    last_line: u64,
    hub: Option<Hub>,
    /// The index of the fault whose address the last line gave.
    fault: Option<usize>,
}

/// The log's "AMDGPU device coredump file has been created" starts alike.
pub(super) fn is_title(line: &str) -> bool {
    starts(line, "AMDGPU Device Coredump") && !starts(line, "AMDGPU Device Coredump file")
}

impl CoredumpHead {
    /// Gives whether the line is one of those that are understood.
    pub fn takes(&mut self, line: Line<'_>, incident: &mut Incident) -> bool {
        let text = line.text;
        self.last_line = line.number;
        if is_title(text) {
            (incident.is_coredump, self.is_open) = (true, true);
        } else if starts(text, "IP Dump") {
            self.has_registers = true;
        } else if starts(text, "Ring buffer information") {
            self.is_open = false;
        } else if let Some([_, _, major, minor, revision]) = scan(text, "HWIP GC * * * * *") {
            let numbers = [major.trim_start_matches(['v', 'V']), minor, revision].map(|number| number.parse().ok());
            if let [Some(major), Some(minor), Some(revision)] = numbers {
                incident.graphics_version.get_or_insert([major, minor, revision]);
            }
            incident.details.push(text.to_owned());
        } else if scan::<1>(text, "IP Type * Ring Name").is_some() {
            incident.timed_out = text.rsplit(':').next().map(|name| name.trim().to_owned());
        } else if starts(text, "process_name") {
            incident.process = text.split_once(':').map(|(_, rest)| process(rest));
        } else {
            return self.takes_fault(text, incident) || (self.is_open && takes_value(text, incident));
        }
        true
    }

    /// Keeps any other line of a coredump as it is.
    pub fn keeps(&self, line: &str, incident: &mut Incident) -> bool {
        let is_own = self.is_open || (incident.is_coredump && (starts(line, "VRAM") || line.starts_with("0x")));
        if is_own && !line.is_empty() {
            incident.details.push(line.to_owned());
        }
        is_own
    }

    /// The flaw of a coredump that ends among its registers.
    pub fn cut(&self) -> Option<LineFlaw> {
        let cause = "the coredump ends before its first ring".to_owned();
        (self.is_open && self.has_registers).then_some(LineFlaw { line: self.last_line, cause })
    }

    /// The kernel prints these lines with zeros when it has seen no fault.
    fn takes_fault(&mut self, line: &str, incident: &mut Incident) -> bool {
        let fresh = PageFault { source: FaultSource::Coredump, hub: self.hub, ..PageFault::default() };
        if let Some([hub]) = scan(line, "* Page fault observed") {
            self.hub = Some(if hub.eq_ignore_ascii_case("mmhub") { Hub::Multimedia } else { Hub::Graphics });
        } else if let Some([address]) = scan(line, "Faulty page starting at address *") {
            if let Some(address @ 1..) = hex(address) {
                self.fault = Some(incident.faults.len());
                incident.faults.push(PageFault { address: Some(address), ..fresh });
            }
        } else if let Some([status]) = scan(line, "Protection fault status register *") {
            match (self.fault.take(), hex(status).filter(|&status| status != 0)) {
                (Some(index), status) => incident.faults[index].status = status,
                (None, None) => {}
                (None, status) => incident.faults.push(PageFault { address: self.hub.map(|_| 0), status, ..fresh }),
            }
        } else {
            return false;
        }
        true
    }
}

fn takes_value(line: &str, incident: &mut Incident) -> bool {
    let Some((key, value)) = line.split_once(':') else { return false };
    match (&*key.to_ascii_lowercase(), value.trim()) {
        ("kernel", release) => incident.kernel = Some(release.to_owned()),
        ("time", time) => incident.time = Some(time.to_owned()),
        ("pasid", number) => incident.pasid = number.parse().ok(),
        ("vmid", number) => incident.vmid = number.parse().ok(),
        _ => return false,
    }
    true
}

/// `NAME PID: 1`, or `NAME TGID: 1 thread: NAME PID: 2`.
fn process(text: &str) -> Process {
    let (rest, last_id) = text.rsplit_once(" PID:").unwrap_or((text, ""));
    let (owner, thread) = rest.split_once(" thread:").map_or((rest, None), |(owner, thread)| (owner, Some(thread)));
    let (name, id) = owner.rsplit_once(" TGID:").unwrap_or((owner, last_id));
    Process {
        name: name.trim().to_owned(),
        pid: id.trim().parse().ok(),
        thread: thread.map(|name| name.trim().to_owned()),
    }
}
