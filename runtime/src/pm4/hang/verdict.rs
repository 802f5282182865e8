//! The answer to "where did it hang?", as data.

use serde::Serialize;

use crate::Certainty;
use crate::pm4::action::Activity;
use crate::pm4::forms::{FaultSource, Hub, NamedPacket, Process, Timeout};
use crate::pm4::state::ShaderAddress;
use crate::report::{Fields, Hex};

/// What the evidence in a file adds up to.
#[derive(Debug, Default, Serialize)]
pub struct HangFindings {
    /// The generation.
    #[serde(rename = "gen")]
    pub generation: Option<&'static str>,
    /// The version of the graphics block, such as `11.0.3`.
    pub graphics_version: Option<String>,
    /// The kernel's release.
    pub kernel: Option<String>,
    /// The owner of the job that timed out.
    pub process: Option<Process>,
    /// The ring that timed out.
    pub timeout: Option<Timeout>,
    /// The buffer that hung.
    pub buffer: Option<BufferFinding>,
    /// How far the GPU got.
    pub stopped: Option<StopFinding>,
    /// A wait for something that the stream itself does not bring about.
    pub wait: Option<Suspect>,
    /// The draw, dispatch or copy that did not finish.
    pub work: Option<WorkFinding>,
    /// The same in a listing that gives only names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub named_work: Option<NamedFinding>,
    /// The page faults, first the one that is most likely the job's.
    pub faults: Vec<FaultFinding>,
    /// The units that are busy or stalled.
    pub busy: Vec<UnitStatus>,
    /// The last packets that each engine took.
    pub last_headers: Vec<HeaderDump>,
    /// What says so, in sentences.
    pub evidence: Vec<String>,
}

/// A packet at its place.
#[derive(Clone, Debug, Serialize)]
pub struct PacketReport {
    /// How many calls deep it is.
    pub depth: usize,
    /// The name of its ring or buffer.
    pub section: String,
    /// Its offset there.
    pub offset: u64,
    /// Its size in bytes.
    pub size: usize,
    /// Its name.
    pub name: &'static str,
    /// Its fields.
    pub fields: Fields,
    /// What it does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub activity: Option<Activity>,
    /// What it waits for, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waits: Option<String>,
    /// Its id, if it is a trace point.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace_point: Option<u16>,
    /// If it is a call, the section that it leads to, or `Some(None)` if the file lacks that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub calls: Option<Option<String>>,
}

/// The buffer that hung.
#[derive(Debug, Serialize)]
pub struct BufferFinding {
    /// How sure it is that this is the one.
    pub certainty: Certainty,
    /// Its virtual address.
    pub address: Hex,
    /// Its address space.
    pub vmid: Option<u8>,
    /// Its size in words.
    pub words: Option<u64>,
    /// How many of those the GPU had fetched. What hung lies at or before there.
    pub fetched_words: Option<u64>,
    /// How much of it the file has.
    pub content: BufferContent,
    /// The same in words, unless it has none or a listing omits some.
    pub held_words: Option<u64>,
    /// The offset of the call to it in the ring.
    pub called_at: Option<u64>,
    /// The addresses of the job's other buffers.
    pub others: Vec<Hex>,
}

/// How much of a buffer a file has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum BufferContent {
    /// All of it.
    Whole,
    /// Its start.
    Cut,
    /// Only zeros.
    Zeros,
    /// None of it.
    Absent,
}

/// How far the GPU got.
#[derive(Debug, Serialize)]
pub struct StopFinding {
    /// How sure that is.
    pub certainty: Certainty,
    /// Where it is beside the packet: `at`, `at or before` or `after`.
    pub relation: &'static str,
    /// The packet.
    pub packet: PacketReport,
}

/// A packet that may be the cause.
#[derive(Debug, Serialize)]
pub struct Suspect {
    /// How sure that is.
    pub certainty: Certainty,
    /// The packet.
    pub packet: PacketReport,
}

/// Work that may be the cause.
#[derive(Debug, Serialize)]
pub struct WorkFinding {
    /// How sure that is.
    pub certainty: Certainty,
    /// The packet.
    pub packet: PacketReport,
    /// The labels of the open markers, outermost first, and the name of the driver's command.
    pub labels: Vec<String>,
    /// Its shaders.
    pub shaders: Vec<ShaderAddress>,
    /// The pending flush that waits for it.
    pub flush: Option<PacketReport>,
    /// How many other draws and dispatches the evidence allows as well.
    pub others: u64,
}

/// Work of which the file gives only the name.
#[derive(Debug, Serialize)]
pub struct NamedFinding {
    /// How sure it is that this is the cause.
    pub certainty: Certainty,
    /// The packet.
    #[serde(flatten)]
    pub packet: NamedPacket,
}

/// A page fault, decoded.
#[derive(Debug, Serialize)]
pub struct FaultFinding {
    /// What tells of it.
    pub source: FaultSource,
    /// The memory hub that it went through.
    pub hub: Option<Hub>,
    /// The start of the page.
    pub address: Option<Hex>,
    /// The value of the status register.
    pub status: Option<Hex>,
    /// Its fields.
    pub fields: Fields,
    /// The address space.
    pub vmid: Option<u8>,
    /// The unit that made the access.
    pub client: Option<String>,
    /// What that unit is.
    pub client_role: Option<&'static str>,
    /// Whether the access was a write.
    pub is_write: Option<bool>,
    /// The owner of the address space.
    pub process: Option<Process>,
    /// Whether it has the process or the address space of the job that timed out, where the file shows that.
    pub matches_job: Option<bool>,
    /// The first packets and registers that point into its page.
    pub pointers: Vec<PagePointer>,
}

/// Something that points into a faulting page.
#[derive(Debug, Serialize)]
pub struct PagePointer {
    /// Known for a whole address, and only possible for a value that would be part of one.
    pub certainty: Certainty,
    /// The field or register that holds the address.
    pub holder: String,
    /// The packet that has the field or writes the register.
    pub packet: PacketReport,
}

/// The flags that are set in one status register.
#[derive(Debug, Serialize)]
pub struct UnitStatus {
    /// The register.
    pub register: &'static str,
    /// The flags.
    pub flags: Vec<String>,
}

/// The last packets that one engine took.
#[derive(Debug, Serialize)]
pub struct HeaderDump {
    /// `PFP`, `ME` or `MEC`.
    pub engine: &'static str,
    /// Their names, newest first.
    pub packets: Vec<&'static str>,
}
