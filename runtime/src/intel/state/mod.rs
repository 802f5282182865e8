//! The state behind the pointers of a draw or dispatch.
//!
//! A [`StateTracker`] sees every command of a context, and knows which pointers are in force. A [`StateReader`]
//! follows them through memory. The specs' `pointers`, `bases` and `tags` say what leads where.

mod item;
mod kernel;
mod modes;
mod print;
mod reader;
mod settings;
mod stage;
mod tracker;

pub use item::StateItem;
pub use kernel::Kernel;
pub use reader::{Detail, StateReader};
pub use stage::Stage;
pub use tracker::StateTracker;
