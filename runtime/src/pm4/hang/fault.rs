//! Decodes page faults, and finds what points into a faulting page.

use std::collections::HashSet;

use super::verdict::{FaultFinding, PagePointer};
use crate::pm4::action::cut_address;
use crate::pm4::execution::{FramedFile, RunStep};
use crate::pm4::forms::{FaultSource, Hub, Incident, Language, PageFault, Process, RegisterDecoder};
use crate::pm4::layout;
use crate::pm4::names::{field, register};
use crate::report::{Fields, Hex};
use crate::{Certainty, Kind, Value};

const PAGE_SIZE: u64 = 4096;
const CLIENT: &str = field(&layout::FAULT_STATUS, "cid");
const VMID: &str = field(&layout::FAULT_STATUS, "vmid");
const IS_WRITE: &str = field(&layout::FAULT_STATUS, "rw");
const STATUS_REGISTERS: [&str; 3] = [
    register("VM_L2_PROTECTION_FAULT_STATUS"),
    register("GCVM_L2_PROTECTION_FAULT_STATUS"),
    register("GCVM_L2_PROTECTION_FAULT_STATUS_LO32"),
];

/// The owner and the address space of the job that timed out.
#[derive(Clone, Copy)]
pub(super) struct JobIdentity<'a> {
    pub process: Option<&'a Process>,
    pub vmid: Option<u8>,
}

/// Each faulting page once, with those of the job first.
pub(super) fn faults(
    incident: &Incident,
    decoder: &RegisterDecoder,
    job: JobIdentity<'_>,
    limit: usize,
) -> Vec<FaultFinding> {
    let in_register = if incident.faults.is_empty() { fault_in_register(incident) } else { None };
    let mut faults = Vec::from_iter(incident.faults.iter().chain(&in_register));
    let is_anothers = |fault: &PageFault| same_process(fault, job) == Some(false);
    faults.sort_by_key(|fault| {
        (is_anothers(fault), fault.source != FaultSource::Log, fault.address.is_none(), fault.status.is_none())
    });
    let mut seen = HashSet::new();
    faults.retain(|fault| seen.insert((fault.address, fault.address.map_or(fault.status, |_| None))));
    faults.into_iter().take(limit.max(1)).map(|fault| finding(fault, decoder, job)).collect()
}

fn fault_in_register(incident: &Incident) -> Option<PageFault> {
    // The kernel reads every gfx11 at the address of GC 11.0.0, where these later chips have the control register.
    if incident.is_coredump && matches!(incident.graphics_version, Some([11, 0, 3] | [11, 5..=u8::MAX, _])) {
        return None;
    }
    const CONTROL_DEFAULT: u32 = 0x3fff_fffc;
    let mut values =
        incident.registers.iter().flat_map(|block| STATUS_REGISTERS.into_iter().flat_map(|name| block.values(name)));
    let status = values.find(|&value| value != 0 && value & CONTROL_DEFAULT != CONTROL_DEFAULT)?;
    Some(PageFault {
        source: FaultSource::Register,
        hub: Some(Hub::Graphics),
        status: Some(status),
        ..PageFault::default()
    })
}

fn same_process(fault: &PageFault, job: JobIdentity<'_>) -> Option<bool> {
    Some(fault.process.as_ref()?.name == job.process?.name)
}

fn finding(fault: &PageFault, decoder: &RegisterDecoder, job: JobIdentity<'_>) -> FaultFinding {
    let is_multimedia = fault.hub == Some(Hub::Multimedia);
    let layout = if is_multimedia { &layout::MMVM_L2_PROTECTION_FAULT_STATUS } else { &layout::FAULT_STATUS };
    let fields = fault.status.map_or_else(Fields::default, |status| decoder.fields_as(layout, status));
    let number = |name| fields.value(name)?.number();
    let label = if let Some(Value::Label(_, label)) = fields.value(CLIENT) { Some(label) } else { None };
    let vmid = fault.vmid.or(number(VMID).map(|vmid| vmid as u8));
    FaultFinding {
        source: fault.source,
        hub: fault.hub,
        address: fault.address.map(Hex),
        status: fault.status.map(|status| Hex(status.into())),
        vmid,
        client: fault.client.clone().or(label.map(str::to_owned)),
        client_role: label.and_then(client_role),
        is_write: fault.is_write.or(number(IS_WRITE).map(|flag| flag == 1)),
        process: fault.process.clone(),
        matches_job: same_process(fault, job).or(vmid.zip(job.vmid).map(|(a, b)| a == b && !is_multimedia)),
        pointers: Vec::new(),
        fields,
    }
}

fn client_role(label: &str) -> Option<&'static str> {
    let Kind::Enum(clients) = layout::FAULT_STATUS.fields.iter().find(|field| field.name == CLIENT)?.kind else {
        return None;
    };
    clients.labels.iter().find(|client| client.name == label && !client.doc.is_empty()).map(|client| client.doc)
}

/// Collects what points into one page.
pub(super) struct PageSearch {
    page: u64,
    vmid: Option<u8>,
    limit: usize,
    pub found: Vec<PagePointer>,
}

impl PageSearch {
    /// A search for a fault that can be the doing of packets.
    pub fn of(fault: &FaultFinding, limit: usize) -> Option<Self> {
        // Unset addresses are zero, so they would all point into the first page.
        let page = fault.address.map(|address| cut_address(address.0) / PAGE_SIZE).filter(|&page| page > 0)?;
        Some(Self { page, vmid: fault.vmid, limit, found: Vec::new() })
    }

    pub fn observe(&mut self, program: FramedFile<'_>, step: &RunStep<'_>) {
        let section = program.section(step.section);
        let own = section.location.and_then(|location| location.vmid);
        let vmid = step.call().map(|call| call.vmid).filter(|&vmid| vmid > 0).or(own);
        if self.found.len() >= self.limit || vmid.zip(self.vmid).is_some_and(|(a, b)| a != b) {
            return;
        }
        let mut holders = self.fields(step);
        if section.language == Language::Pm4 {
            holders.extend(self.registers(program, step));
        }
        let pointer = |(certainty, holder)| PagePointer { certainty, holder, packet: program.packet_report(step) };
        self.found.extend(holders.into_iter().take(self.limit - self.found.len()).map(pointer));
    }

    fn fields(&self, step: &RunStep<'_>) -> Vec<(Certainty, String)> {
        let seen = step.packet.seen();
        // A call reaches over all of its buffer.
        let length = step.call().and_then(|call| call.words).map_or(1, |words| (4 * words).max(1));
        let addresses = seen.frame.view.record().fields.iter().filter(|field| field.is_address);
        let mut names = Vec::from_iter(addresses.map(|field| field.name));
        names.dedup();
        names.retain(|name| seen.number(name).is_some_and(|address| self.meets(address, length)));
        names.into_iter().map(|name| (Certainty::Known, name.to_owned())).collect()
    }

    /// A register can hold an address with the next one, its low 32 bits, or its bits from the eighth up.
    fn registers(&self, program: FramedFile<'_>, step: &RunStep<'_>) -> Vec<(Certainty, String)> {
        // Below this, part of an address is too like any other small number.
        const TELLING: u32 = 1 << 16;
        let mut writes = Vec::new();
        step.packet.seen().writes(program.framers.pm4().spec, &mut writes);
        let writes = Vec::from_iter(writes.iter().filter_map(|write| write.address.zip(write.value)));
        let mut found = Vec::new();
        for (index, &(register, value)) in writes.iter().enumerate() {
            let high =
                writes.get(index + 1).filter(|(next, _)| next.wrapping_sub(register) == 4).map(|&(_, high)| high);
            let low_bits =
                |address: u64, bits: u32| ((address / PAGE_SIZE) ^ self.page).is_multiple_of((1 << bits) / PAGE_SIZE);
            let (plain, shifted) = (u64::from(value), u64::from(value) << 8);
            let is_whole = high.is_some_and(|high| {
                let high = u64::from(high);
                high > 0 && (self.meets(high << 32 | plain, 1) || self.meets(high << 40 | shifted, 1))
            });
            if is_whole {
                found.push((Certainty::Known, program.register_name(register.into())));
            } else if value >= TELLING && (low_bits(plain, 32) || low_bits(shifted, 40)) {
                found.push((Certainty::Possible, program.register_name(register.into())));
            }
        }
        found
    }

    fn meets(&self, address: u64, length: u64) -> bool {
        let address = cut_address(address);
        (address / PAGE_SIZE..=(address + length - 1) / PAGE_SIZE).contains(&self.page)
    }
}
