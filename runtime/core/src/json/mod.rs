//! Encodes the JSON of a dump, edited or not.

mod compare;
mod error;
mod record;
mod stream;
mod values;

pub use compare::first_difference;
pub use error::JsonError;
pub use record::encode_record;
pub use serde_json_borrow::Value as Json;
pub use stream::StreamEncoder;
pub use values::{check_keys, integer, raw};
