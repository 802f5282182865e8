//! Turns the model into source code. `plan` settles what is the same in any language, and `rust` and `c` print it.

#[cfg(feature = "tools")]
mod c;
#[cfg(feature = "tools")]
mod layouts_json;
mod plan;
#[cfg(feature = "tools")]
mod record_names;
mod rust;

pub use crate::rust_type::LeftoversType;
#[cfg(feature = "tools")]
pub use c::{CHeader, LeftOut, c_header};
#[cfg(feature = "tools")]
pub use layouts_json::layouts_json;
pub use rust::{
    EnumInterface, Interface, Options, Ownership, PartInterface, RecordInterface, codecs, formatted, tests,
};
pub(crate) use rust::{Part, modules, parts};
