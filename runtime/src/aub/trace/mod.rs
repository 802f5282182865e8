//! What a trace's records mean.

mod commands;
mod context;
mod execlist;
mod memory;
mod origin;
mod replay;
mod state;
mod submission;
mod summary;
mod writer;

pub use commands::{Command, Commands, CommandsError, TraceEntry, WalkNote};
pub use memory::{Fault, MAX_ENTRIES, MappedRange, Memory, PageTables, Roots, Space, Store, StoreAddress};
pub use origin::{Producer, TraceOrigin};
pub use replay::{Event, IgnoredRecord, Replay};
pub use state::TraceState;
pub use submission::{ContextMemory, Ring, Submission};
pub use summary::TraceSummary;
pub use writer::{ExcerptError, WriteError, Writer, save_submission};

pub use crate::intel::walk::{MAX_COMMANDS, MAX_DEPTH};
