//! Descriptors: a checked spec as constant data.
//!
//! What generated code calls here uses plain loops, which fold over constants where iterator adaptors may not be inlined.

mod bits;
mod checksum;
mod enums;
mod field;
mod format;
mod index;
mod member;
mod pointers;
mod record;
mod register;
mod sets;
mod shape;
mod sum;
mod tree;
mod writes;

pub use bits::Bits;
pub(crate) use checksum::Summer;
pub use checksum::{Algorithm, Checksum, Covered};
pub use enums::{Enum, Label};
pub use format::{Entry, Format, Header, Magic, Stream};
pub use index::Index;
pub use pointers::{BaseRule, Extent, PointerRule};
pub use register::{EngineBase, Register};
pub use sets::{Engine, Engines, Generation, Gens, ShapeId, Shapes};
pub use shape::{Choice, LengthRule, Shape, Test};
pub use sum::{Sum, Term};
pub use tree::{Capacity, Computed, Counter, Evidence, Field, Item, Kind, Length, Member, Record, Role, Stored};
pub use writes::{Condition, FieldWrite, MentionRule, WriteForm, WriteRule};
