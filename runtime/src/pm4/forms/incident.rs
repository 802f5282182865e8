//! What the kernel says of a hang, in a coredump's head or in its log.

use serde::Serialize;

use super::readings::RegisterBlock;
use crate::Gens;
use crate::pm4::{FORMAT, Gen};

/// What the kernel says of a hang.
#[derive(Clone, Debug, Default)]
pub struct Incident {
    /// Whether the file has a coredump's title.
    pub is_coredump: bool,
    /// The kernel's release.
    pub kernel: Option<String>,
    /// The kernel's time of the reset.
    pub time: Option<String>,
    /// The major, minor and revision numbers of the graphics block.
    pub graphics_version: Option<[u8; 3]>,
    /// The owner of the job that timed out, by the coredump.
    pub process: Option<Process>,
    /// That job's process address space id.
    pub pasid: Option<u32>,
    /// That job's address space.
    pub vmid: Option<u8>,
    /// The name of the ring that timed out, by the coredump.
    pub timed_out: Option<String>,
    /// The timeouts in the log.
    pub timeouts: Vec<Timeout>,
    /// The page faults.
    pub faults: Vec<PageFault>,
    /// The log's complaints about the commands themselves, such as of an illegal opcode.
    pub complaints: Vec<String>,
    /// The registers at the time of the hang.
    pub registers: Vec<RegisterBlock>,
    /// The coredump's other lines.
    pub details: Vec<String>,
}

/// A process that submits work.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Process {
    /// Its name.
    pub name: String,
    /// Its id, unless the reporter has blanked it.
    pub pid: Option<u32>,
    /// The name of the thread that submits.
    pub thread: Option<String>,
}

/// A job that did not finish in time.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Timeout {
    /// The name of its ring.
    pub ring: String,
    /// The number of the last fence that the ring finished.
    pub signaled: Option<u32>,
    /// The number of the last fence that the kernel put in the ring.
    pub emitted: Option<u32>,
    /// Whether killing the job's shaders was enough.
    pub soft_recovered: bool,
    /// Its owner.
    #[serde(skip)]
    pub process: Option<Process>,
}

/// An access that address translation refused.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PageFault {
    /// What tells of it.
    pub source: FaultSource,
    /// The memory hub that it went through.
    pub hub: Option<Hub>,
    /// The start of the page.
    pub address: Option<u64>,
    /// The value of the protection fault status register.
    pub status: Option<u32>,
    /// The address space, by the log.
    pub vmid: Option<u8>,
    /// The unit that made it, as the log names it.
    pub client: Option<String>,
    /// Whether it was a write, by the log.
    pub is_write: Option<bool>,
    /// The owner of the address space, by the log.
    pub process: Option<Process>,
}

/// What tells of a fault.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FaultSource {
    /// The kernel's log.
    #[default]
    Log,
    /// A coredump's head, which has the device's last fault, of any process and any age.
    Coredump,
    /// The status register alone.
    Register,
}

/// A memory hub.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hub {
    /// That of graphics, compute and, from gfx10, the copy engines.
    #[serde(rename = "gfxhub")]
    Graphics,
    /// That of the video, display and other engines.
    #[serde(rename = "mmhub")]
    Multimedia,
}

impl Hub {
    /// Its name in the kernel.
    pub fn name(self) -> &'static str {
        match self {
            Self::Graphics => "gfxhub",
            Self::Multimedia => "mmhub",
        }
    }
}

impl Incident {
    /// Whether there is news of a hang or a fault.
    pub fn has_news(&self) -> bool {
        self.is_coredump
            || self.ring().is_some()
            || !(self.faults.is_empty() && self.registers.is_empty() && self.complaints.is_empty())
    }

    /// The generation. A minor version that the specs do not list is taken for the nearest below it.
    pub fn generation(&self) -> Option<Gen> {
        let [major, minor, _] = self.graphics_version?;
        (0..=minor).rev().find_map(|minor| FORMAT.generation(&format!("gfx{major}.{minor}"))).and_then(Gen::from_index)
    }

    /// The generations that the driver named above the registers serves, such as gfx10 and gfx103 for `gfx_v10_0`.
    pub(in crate::pm4) fn driver_generations(&self) -> Option<Gens> {
        let version = self.registers.iter().find_map(|block| block.name.strip_prefix("gfx_v"))?;
        let served: &[Gen] = match version.split(',').next()? {
            "9_0" | "9_4_3" => &[Gen::Gfx9],
            "10_0" => &[Gen::Gfx10, Gen::Gfx103],
            "11_0" => &[Gen::Gfx11, Gen::Gfx115],
            "12_0" => &[Gen::Gfx12],
            "12_1" => &[Gen::Gfx121],
            _ => return None,
        };
        Some(served.iter().map(|&generation| generation.into()).collect())
    }

    /// The name of the ring that timed out. Of a log's timeouts, later ones often follow from the first.
    pub fn ring(&self) -> Option<&str> {
        let first = self.timeouts.iter().min_by_key(|timeout| timeout.soft_recovered);
        self.timed_out.as_deref().or(first.map(|timeout| &*timeout.ring))
    }

    /// Adds what the kernel's log says.
    pub fn add_log(&mut self, log: Self) {
        self.timeouts.extend(log.timeouts);
        self.faults.extend(log.faults);
        self.complaints.extend(log.complaints);
        self.registers.extend(log.registers);
    }
}
