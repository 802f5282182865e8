//! Finds where the GPU stopped, and what it had yet to finish.
//!
//! ```no_run
//! use gpuspec::capture::{Input, Options};
//! use gpuspec::pm4::forms::Opened;
//! use gpuspec::pm4::hang::{HangOptions, HangReport};
//!
//! let contents = Opened::new(Input::open("devcoredump.txt".as_ref())?, false)?.into_contents()?;
//! let report = HangReport::new(contents, &Options::default(), HangOptions::default())?;
//! if let Some(work) = &report.verdict.work {
//!     println!("{:?}: {}", work.certainty, work.packet.name);
//! }
//! # Ok::<(), gpuspec::capture::Error>(())
//! ```

mod analysis;
mod describe;
mod fault;
mod job;
mod progress;
mod queue;
mod queue_registers;
mod report;
mod ring_outline;
mod runs;
mod status;
mod suspects;
mod verdict;

pub use report::{HangOptions, HangReport, QueueProgress, QueueReport, RegisterReport, RegisterSet, SettingReport};
pub use report::{StateEntry, WorkReport};
pub use verdict::{BufferContent, BufferFinding, FaultFinding, HangFindings, HeaderDump, NamedFinding, PagePointer};
pub use verdict::{PacketReport, StopFinding, Suspect, UnitStatus, WorkFinding};
