//! The registers that a verdict rests on, under each name that a kernel prints for them.

/// A register, or an address that the kernel prints like one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HangRegister {
    /// The ring's address.
    RingStart,
    /// Where the engine reads in the ring.
    RingHead,
    /// Where the ring's commands end.
    RingTail,
    /// The ring's size, and what the engine waits for.
    RingControl,
    /// Where the current request starts in the ring.
    RequestHead,
    /// The address of the hung context's ring, as xe knows it.
    ContextRing,
    /// Where a batch of the current request starts.
    RequestBatch,
    /// ACTHD: the end of the command that was parsed last.
    ActiveHead,
    /// IPEHR: the header of that command.
    LastHeader,
    /// BBADDR: where the engine is, or last was, in a batch.
    BatchAddress,
    /// ESR: the engine's errors.
    ErrorStatus,
    /// EIR: those of them that are not masked.
    ErrorIdentity,
    /// INSTDONE: the engine's own units.
    UnitsDone,
    /// SC_INSTDONE: the units that a slice shares.
    SliceDone,
    /// More of those.
    SliceDoneExtra,
    /// Yet more.
    SliceDoneExtra2,
    /// SAMPLER_INSTDONE.
    SamplerDone,
    /// ROW_INSTDONE: the execution units.
    RowDone,
    /// The geometry units.
    GeometryDone,
    /// FAULT_REG.
    Fault,
    /// FAULT_TLB_DATA: the page of that fault.
    FaultPage,
    /// The address in xe's log lines on a page fault.
    FaultedAddress,
    /// PGTBL_ER.
    PageTableError,
    /// ERROR: the errors of the memory arbiter.
    ArbiterError,
}

/// A register's value in a dump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The register.
    pub register: HangRegister,
    /// Its value, or half of that.
    pub value: u64,
    pub(super) half: Option<Half>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Half {
    Low,
    High,
}

const HALVES: [(&str, Half); 6] = [
    ("_LDW", Half::Low),
    ("_LOW32", Half::Low),
    ("0", Half::Low),
    ("_UDW", Half::High),
    ("_UP32", Half::High),
    ("1", Half::High),
];

impl HangRegister {
    /// The register that the key of a line names, and which half of it.
    pub(super) fn named(key: &str) -> Option<(Self, Option<Half>)> {
        let name = plain_name(key);
        if let Some(register) = Self::whole(&name) {
            return Some((register, None));
        }
        let (name, half) = HALVES.iter().find_map(|&(ending, half)| Some((name.strip_suffix(ending)?, half)))?;
        let is_wide = |register: &Self| matches!(register, Self::ActiveHead | Self::BatchAddress | Self::FaultPage);
        Some((Self::whole(name).filter(is_wide)?, Some(half)))
    }

    fn whole(name: &str) -> Option<Self> {
        Some(match name {
            "START" => Self::RingStart,
            "HEAD" => Self::RingHead,
            "TAIL" => Self::RingTail,
            "CTL" => Self::RingControl,
            "HW RING ADDRESS" => Self::ContextRing,
            "BATCH" | "BATCH_ADDR" => Self::RequestBatch,
            "ACTHD" => Self::ActiveHead,
            "IPEHR" => Self::LastHeader,
            "BBADDR" => Self::BatchAddress,
            "ESR" => Self::ErrorStatus,
            "EIR" => Self::ErrorIdentity,
            "INSTDONE" => Self::UnitsDone,
            // Linux printed these by number until 4.9.
            "SC_INSTDONE" | "INSTDONE_1" => Self::SliceDone,
            "SAMPLER_INSTDONE" | "INSTDONE_2" => Self::SamplerDone,
            "ROW_INSTDONE" | "INSTDONE_3" => Self::RowDone,
            "SC_INSTDONE_EXTRA" => Self::SliceDoneExtra,
            "SC_INSTDONE_EXTRA2" => Self::SliceDoneExtra2,
            "GEOM_SVGUNIT_INSTDONE" | "INSTDONE_GEOM_SVG" | "INSTDONE_GEOM_SVGUNIT" => Self::GeometryDone,
            "FAULT_REG" => Self::Fault,
            "FAULT_TLB_DATA" => Self::FaultPage,
            "FAULTED ADDRESS" => Self::FaultedAddress,
            "PGTBL_ER" => Self::PageTableError,
            "ERROR" | "ERROR_GEN6" => Self::ArbiterError,
            _ => return None,
        })
    }

    /// Whether it stands only under an engine's heading, so that it shows an engine where a paste lacks that.
    pub(super) fn is_of_engine(self) -> bool {
        use HangRegister::*;
        let is_of_ring = matches!(self, RingStart | RingHead | RingTail | RingControl);
        is_of_ring || matches!(self, ActiveHead | LastHeader | BatchAddress | ErrorStatus | UnitsDone)
    }
}

/// A key in upper case, without an index or a prefix that tells no registers apart.
fn plain_name(key: &str) -> String {
    let key = key.split('[').next().unwrap_or_default().to_ascii_uppercase();
    let name = key.trim();
    match name.split_once('_') {
        Some((prefix, rest)) if prefix == "RING" || prefix.starts_with("GEN") || prefix.starts_with("XEHP") => rest,
        _ => name,
    }
    .into()
}
