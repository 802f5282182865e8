//! The detail of a hang, as data.

use serde::Serialize;

use super::verdict::{HangFindings, PacketReport};
use crate::capture::Error;
use crate::pm4::action::Activity;
use crate::pm4::state::ShaderAddress;
use crate::report::{Fields, Hex};

/// What to look for.
#[derive(Clone, Copy, Debug)]
pub struct HangOptions {
    /// The id of the last trace point reached, in place of what the file says.
    pub trace_id: Option<u32>,
    /// The most entries in each list of packets.
    pub limit: usize,
}

impl Default for HangOptions {
    fn default() -> Self {
        Self { trace_id: None, limit: 20 }
    }
}

/// All that a file shows of a hang.
#[derive(Debug)]
pub struct HangReport {
    /// The answer.
    pub verdict: HangFindings,
    /// The ring or buffer that hung, then other rings with pending work, then buffers that none of them leads to.
    pub queues: Vec<QueueReport>,
    /// The registers that the file gives, less those that are zero.
    pub registers: Vec<RegisterSet>,
    /// What the user should know of how the file was read.
    pub notes: Vec<String>,
    /// The first thing that is wrong with the file.
    pub damage: Option<Error>,
}

/// Where one ring or top-level buffer stopped.
#[derive(Debug, Default, Serialize)]
pub struct QueueReport {
    /// Its name. Only the empty default has none.
    pub section: Option<String>,
    /// The byte offset of a ring's read pointer, as the file gives it with the ring.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub read_pointer: Option<u64>,
    /// The same of its write pointer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub write_pointer: Option<u64>,
    /// Whether the kernel saw a timeout on it.
    pub timed_out: bool,
    /// What shows how far the GPU got.
    #[serde(flatten)]
    pub progress: QueueProgress,
    /// The last call before a ring's read pointer. The GPU fetches ahead, so it may still be in that buffer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_call: Option<PacketReport>,
    /// The waits, draws, dispatches and calls that may be unfinished, in the order in which they run.
    pub pending: Vec<PacketReport>,
    /// How many more of those there are.
    pub left_out: u64,
    /// The first such wait of each buffer.
    pub waits: Vec<PacketReport>,
    /// The draw or dispatch that the evidence points to, or else the first that is pending.
    pub work: Option<WorkReport>,
}

/// What shows how far the GPU got.
#[derive(Debug, Default, Serialize)]
#[serde(tag = "progress", rename_all = "snake_case")]
pub enum QueueProgress {
    /// A ring's read pointer.
    ReadPointer {
        /// The packet there, unless all of the ring is fetched.
        at_read_pointer: Option<PacketReport>,
    },
    /// Registers that were saved at the time of the hang.
    Registers {
        /// The packet at the ring's read pointer, by those registers if they have it.
        at_read_pointer: Option<PacketReport>,
    },
    /// Mesa's trace points.
    TracePoints {
        /// The last one that it reached, if any.
        last_trace_point: Option<PacketReport>,
        /// The next one, if any.
        next_trace_point: Option<PacketReport>,
    },
    /// Nothing, so everything counts as unfinished.
    #[default]
    #[serde(untagged, serialize_with = "no_progress")]
    Unknown,
}

fn no_progress<S: serde::Serializer>(serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map([("progress", ())])
}

/// A draw or a dispatch, with all that is in force there.
#[derive(Debug, Serialize)]
pub struct WorkReport {
    /// The packet.
    #[serde(flatten)]
    pub packet: PacketReport,
    /// Its shaders.
    pub shaders: Vec<ShaderAddress>,
    /// The registers that packets have set for it.
    pub state: Vec<StateEntry>,
    /// The packets that set state outside the registers.
    pub settings: Vec<SettingReport>,
}

impl WorkReport {
    /// Whether it is a draw or a dispatch.
    pub fn activity(&self) -> Activity {
        self.packet.activity.unwrap_or(Activity::Draw)
    }
}

/// One register of a draw's state.
#[derive(Debug, Serialize)]
pub struct StateEntry {
    /// Its byte address.
    pub address: Hex,
    /// Its name and value.
    #[serde(flatten)]
    pub register: RegisterReport,
    /// Whether it has changed since the previous draw, or dispatch.
    pub changed: bool,
    /// False if the GPU may have skipped the write, or packets that the file lacks have run since.
    pub certain: bool,
}

/// A packet that sets state outside the registers.
#[derive(Debug, Serialize)]
pub struct SettingReport {
    /// Its name.
    pub name: &'static str,
    /// Its fields.
    pub fields: Fields,
}

/// A register and its value.
#[derive(Debug, Serialize)]
pub struct RegisterReport {
    /// Its name, if the specs have one.
    pub name: Option<String>,
    /// Its value, unless that came from memory or a listing omits it.
    #[serde(serialize_with = "full_word")]
    pub value: Option<u32>,
    /// Its fields, where the specs have them.
    pub fields: Fields,
}

fn full_word<S: serde::Serializer>(value: &Option<u32>, serializer: S) -> Result<S::Ok, S::Error> {
    value.map(|value| format!("{value:#010x}")).serialize(serializer)
}

/// The registers under one heading of the file.
#[derive(Debug, Serialize)]
pub struct RegisterSet {
    /// The heading.
    pub block: String,
    /// In the file's order.
    pub registers: Vec<RegisterReport>,
}
