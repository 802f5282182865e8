//! Where an engine stopped, and why.
//!
//! ```
//! use gpuspec::capture::{Input, Options};
//! use gpuspec::intel::hang::{Inquiry, Whereabouts};
//! use gpuspec::intel::hang_dump::HangDump;
//!
//! let text = "PCI ID: 0x5916\nHEAD: 0x00400a28\nACTHD: 0x00000000 00400a28\nIPEHR: 0x7a000004\n";
//! let dump = HangDump::read(Input::new("paste", text.as_bytes())?)?;
//! let hang = Inquiry::new(&dump, &Options::default())?.hangs(0).next().unwrap();
//! assert_eq!((hang.header.unwrap().name, hang.place), (Some("PIPE_CONTROL"), Some(Whereabouts::Ring)));
//! # Ok::<(), gpuspec::capture::Error>(())
//! ```

mod blame;
mod busy;
mod capture;
mod commands;
mod evidence;
mod faults;
mod header;
mod inquiry;
mod remarks;
mod report;
mod route;
mod stop;
mod trail;

pub use busy::BusyUnits;
pub use capture::HANG_DUMP;
pub use faults::EngineFault;
pub use header::LastHeader;
pub use inquiry::Inquiry;
pub use report::{EngineHang, HeldBuffer};
pub use stop::Whereabouts;
pub use trail::{ListedCommand, Work};
