//! i915 error states and xe devcoredumps: whole, cut, pasted, or as IGT's decoder lists them.
//!
//! Reading keeps each buffer as the text that it came in, and decodes it when it is first needed.
//!
//! ```
//! use gpuspec::intel::hang_dump::{HangDump, HangRegister};
//!
//! let text = "rcs0 command stream:\n  ACTHD: 0x0000fffe 00200040\n";
//! let dump = HangDump::read(gpuspec::input::Input::new("error", text.as_bytes())?)?;
//! let engine = dump.engines().next().unwrap();
//! assert_eq!(engine.register(HangRegister::ActiveHead), Some(0xfffe_0020_0040));
//! # Ok::<(), gpuspec::capture::Error>(())
//! ```

mod ascii85;
mod buffer;
mod contents;
mod ecode;
mod engine;
mod engine_name;
mod gpu;
mod part;
mod register;
mod start;
mod text;

pub use buffer::{Buffer, BufferBytes, BufferKind, BufferSummary, MAX_BUFFER, MAX_DECODED};
pub use contents::{Driver, HangDump};
pub use ecode::Ecode;
pub use engine::{EngineDump, NotHeld};
pub use gpu::Gpu;
pub use part::Part;
pub use register::{HangRegister, Reading};
pub(super) use start::{Start, padded};
pub(super) use text::recognises;
