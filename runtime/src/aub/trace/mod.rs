//! What a trace's records mean.

mod commands;
mod context;
mod execlist;
mod memory;
mod origin;
mod replay;
mod submission;
mod summary;
mod writer;

pub use commands::{Command, Commands, CommandsError, Entry, Note};
pub use memory::{Fault, Location, Memory, PageTables, Roots, Space, Store};
pub use origin::{Origin, Producer};
pub use replay::{Event, Ignored, Replay};
pub use submission::{ContextMemory, Ring, Submission};
pub use summary::Summary;
pub use writer::{WriteError, Writer};

pub use crate::intel::walk::{MAX_COMMANDS, MAX_DEPTH};
