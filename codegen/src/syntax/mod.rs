//! The spec language as written. Every scalar stays text here, so that the checks can place and
//! gather all errors, and so that YAML retypes nothing.

mod containers;
mod field_keys;
mod file_keys;
pub(crate) mod keywords;
mod load;
mod nesting;
mod record_keys;
mod register_arrays;
mod rule_keys;
#[cfg(feature = "tools")]
mod schema;
mod section;
mod span;
mod text;
mod yaml;

pub(crate) use containers::{Many, Named, Tree};
pub(crate) use field_keys::{FieldSpec, Fields, MemberSpec, Members, PartSpec};
pub(crate) use file_keys::{File, FileKindSpec, FileSpec, IndexSpec, MagicSpec, StreamSpec};
pub(crate) use record_keys::{ExampleSpec, HeaderSpec, RecordSpec, RegisterSpec, ValueSpec, VariantSpec};
pub(crate) use rule_keys::{BaseSpec, MentionSpec, PointerSpec, WriteSpec};
pub(crate) use span::Span;
pub(crate) use text::{Text, is_true};
pub(crate) use yaml::load;

/// The JSON Schema of a spec file, which gives editors completion and help.
#[cfg(feature = "tools")]
pub fn schema() -> String {
    schema::of_file::<FileSpec>()
}
