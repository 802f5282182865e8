//! From an offset in the binary to its object.

use std::sync::OnceLock;

use gpuspec_core::Damage;

use super::object_index::ObjectIndex;
use super::{Gen, ObjectView, Position, objects};
use crate::interval_tree::IntervalTree;

/// Answers a debugger's questions about one file, each in logarithmic time.
///
/// An object's tables are built when it is first asked about.
#[derive(Debug)]
pub struct Index<'a> {
    objects: IntervalTree<IndexedObject<'a>>,
}

#[derive(Debug)]
struct IndexedObject<'a> {
    number: usize,
    view: ObjectView<'a>,
    tables: OnceLock<Box<ObjectIndex<'a>>>,
}

impl<'a> Index<'a> {
    /// Indexes a whole file.
    pub fn new(bytes: &'a [u8], revision: Gen) -> Result<Self, Damage> {
        objects(bytes, revision).collect()
    }

    /// Indexes the objects before any damage, and gives that beside them.
    pub fn readable_part(bytes: &'a [u8], revision: Gen) -> (Self, Result<(), Damage>) {
        let (mut whole, mut ending) = (Vec::new(), Ok(()));
        for object in objects(bytes, revision) {
            match object {
                Ok(object) => whole.push(object),
                Err(damage) => ending = Err(damage),
            }
        }
        (whole.into_iter().collect(), ending)
    }

    /// What is known at `offset` in the binary, unless it lies in no object's code.
    pub fn at(&self, offset: u64) -> Option<Position<'_, 'a>> {
        let entry = self.objects.innermost(offset)?;
        let tables = entry.tables.get_or_init(|| Box::new(ObjectIndex::new(entry.number, entry.view)));
        let within = u32::try_from(offset - u64::from(entry.view.relocation())).ok()?;
        Some(Position::new(tables, within))
    }
}

/// Indexes any objects, such as those before a file's damage.
impl<'a> FromIterator<ObjectView<'a>> for Index<'a> {
    fn from_iter<I: IntoIterator<Item = ObjectView<'a>>>(objects: I) -> Self {
        let entry = |(number, view): (usize, ObjectView<'a>)| {
            let (start, last) = (u64::from(view.relocation()), view.code_size().checked_sub(1)?);
            Some((start..=start + u64::from(last), IndexedObject { number, view, tables: OnceLock::new() }))
        };
        Self { objects: objects.into_iter().enumerate().filter_map(entry).collect() }
    }
}

impl ObjectView<'_> {
    /// The size of its code in bytes, which the sentinel gives.
    pub fn code_size(&self) -> u32 {
        let mut pairs = self.indices();
        pairs.nth(pairs.len().saturating_sub(1)).map_or(0, |sentinel| sentinel.gen_offset())
    }
}
