//! Files of any format, as the command line reads and writes them. Nothing here knows a format.
//!
//! ```no_run
//! use gpuspec::capture::{Capture, Input, Options};
//!
//! let mut capture = Capture::open(Input::open("trace.aub.zst".as_ref())?, &Options::default())?;
//! for section in &mut capture.sections {
//!     while let Some(frame) = section.next_frame()? {
//!         println!("{} at {}", frame.view.record().label, frame.offset);
//!     }
//! }
//! # Ok::<(), gpuspec::capture::Error>(())
//! ```

mod checkpoint;
mod condition;
mod dialect;
mod diff;
mod dump;
pub(crate) mod encode;
mod error;
mod file;
mod hooks;
mod indexed;
mod kind;
mod options;
mod padding;
mod pointing;
mod record_writer;
mod registers;
mod seal;
mod section;
mod seen;
mod specs;
mod state_diff;
mod stats;
mod survey;
mod wanted;
mod without_writes;

pub use checkpoint::{Checkpoint, RegisterValue, StateTrace};
pub use condition::FieldTest;
pub use dialect::Dialect;
pub use diff::{Comparison, Ignored, Outcome};
pub use error::Error;
pub use file::Capture;
pub use hooks::{Annotate, Summarise};
pub use kind::FileKind;
pub(crate) use options::unknown;
pub use options::{Options, Setting};
pub use padding::PaddingRun;
pub use record_writer::RecordWriter;
pub use registers::RegisterTable;
pub use section::{RecordSource, Section};
pub use seen::{Extras, Seen, SeenWrite};
pub use specs::{LoadSpecs, Specs};
pub use state_diff::{RegisterDiff, RegisterSide, StateDiff};
pub use stats::Summary;
pub use survey::{Oddities, Survey};
pub use wanted::{Filter, Pick, Wanted};

pub use crate::input::{Input, Whole};
