//! Makes descriptors of definitions. It reports only what it cannot make anything of.

pub mod assemble;
mod checksums;
pub mod context;
pub mod definitions;
pub mod drafts;
pub mod enums;
mod fields;
pub mod groups;
pub mod headers;
pub mod index;
mod items;
pub mod layouts;
mod lengths;
mod members;
pub mod order;
pub mod packets;
pub mod pointers;
pub mod registers;
mod sizes;
mod text_constants;
mod types;
mod uses;
pub mod writes;
