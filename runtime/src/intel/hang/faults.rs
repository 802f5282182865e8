//! The faults, errors and waits that an engine's registers show.

use crate::intel::hang_dump::{EngineDump, HangRegister};
use crate::intel::{EngineErrorsView, FaultPageView, FaultStatusView, Gen, RingControlView, layout};
use crate::report::Hex;

/// A fault or an error.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs, reason = "the messages say it")]
pub enum EngineFault {
    #[error(
        "page fault{}{}{}",
        address.map(|address| format!(" at {address}")).unwrap_or_default(),
        space.map(|space| format!(" in the {space}")).unwrap_or_default(),
        cause.as_ref().map(|cause| format!(": {cause}")).unwrap_or_default()
    )]
    PageFault { address: Option<Hex>, space: Option<&'static str>, cause: Option<String> },
    #[error("instruction error: the engine met a header that it cannot run")]
    InstructionError,
    #[error("privilege error: the batch may not use a command or register")]
    PrivilegeError,
    #[error("page table error")]
    PageTableError,
    #[error("{register} is {value}, and not 0")]
    ErrorRegister { register: &'static str, value: Hex },
}

impl EngineFault {
    /// Its `kind` in JSON, which has no address, so that hangs can be grouped by it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::PageFault { .. } => "page_fault",
            Self::InstructionError => "instruction_error",
            Self::PrivilegeError => "privilege_error",
            Self::PageTableError => "page_table_error",
            Self::ErrorRegister { .. } => "error_register",
        }
    }
}

/// `generation` is the nearest built-in one.
pub(super) fn of(engine: EngineDump<'_>, generation: Gen, evidence: &mut Vec<String>) -> Vec<EngineFault> {
    let mut faults = Vec::from_iter(page_fault(engine, generation, evidence));
    let [status, identity] =
        [HangRegister::ErrorStatus, HangRegister::ErrorIdentity].map(|register| engine.register(register).unwrap_or(0));
    if let Ok(errors) = EngineErrorsView::parse(&(status | identity).to_le_bytes(), generation) {
        faults.extend(errors.instruction_error().then_some(EngineFault::InstructionError));
        faults.extend(errors.privilege_error().then_some(EngineFault::PrivilegeError));
        faults.extend(errors.page_table_error().then_some(EngineFault::PageTableError));
    }
    for (register, name) in [(HangRegister::PageTableError, "PGTBL_ER"), (HangRegister::ArbiterError, "ERROR")] {
        let value = engine.register(register).filter(|&value| value != 0);
        faults.extend(value.map(|value| EngineFault::ErrorRegister { register: name, value: Hex(value) }));
    }
    let control = engine.register(HangRegister::RingControl).unwrap_or(0).to_le_bytes();
    if let Ok(control) = RingControlView::parse(&control, generation) {
        evidence.extend(control.semaphore_wait().then(|| "the ring's CTL says that it waits on a semaphore".into()));
        evidence.extend(control.event_wait().then(|| "the ring's CTL says that it waits for an event".into()));
    }
    faults
}

fn page_fault(engine: EngineDump<'_>, generation: Gen, evidence: &mut Vec<String>) -> Option<EngineFault> {
    if let Some(address) = engine.register(HangRegister::FaultedAddress) {
        return Some(EngineFault::PageFault { address: Some(Hex(address)), space: None, cause: None });
    }
    let table = |is_global| if is_global { "GGTT" } else { "PPGTT" };
    let page = engine.register(HangRegister::FaultPage).map(u64::to_le_bytes);
    let page = page.as_ref().and_then(|bytes| FaultPageView::parse(bytes, generation).ok());
    let page = page.map(|page| (page.address(), table(page.in_ggtt())));
    // A register that cannot be read is all ones.
    let status = engine.register(HangRegister::Fault).filter(|&value| value != u64::from(u32::MAX));
    let status = status.unwrap_or(0).to_le_bytes();
    let Some(status) = FaultStatusView::parse(&status, generation).ok().filter(|status| status.valid()) else {
        let stale = page.filter(|&(address, _)| address != 0).map(|(address, _)| address);
        evidence
            .extend(stale.map(|address| format!("FAULT_TLB_DATA holds {address:#x}, but no FAULT_REG shows a fault")));
        return None;
    };
    let own = status.address().map(|address| (address.into(), table(status.in_ggtt() == Some(true))));
    let (address, space) = own.or(page).unzip();
    let level = layout::FAULT_TYPE.label(status.fault_type().0.into(), generation.into());
    let cause = level.map(|level| format!("{level}, from source {}", status.source_id()));
    Some(EngineFault::PageFault { address: address.map(Hex), space, cause })
}
