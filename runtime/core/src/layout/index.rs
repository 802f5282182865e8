//! Files in which a table says where the data of each record lies.

use super::{Field, Length, Record};

/// The fixed parts of a stream's records stand together in a table, and each of their members lies at an offset in
/// the file that a field gives. A record is decoded and encoded gathered: its fixed part, then its members.
#[derive(Clone, Copy, Debug)]
pub struct Index {
    /// The record that opens the file, which has only fields.
    pub first: &'static Record,
    /// The record that repeats.
    pub record: &'static Record,
    /// The field of `first` that gives the table's offset. With none, the table follows `first`.
    pub offset: Option<&'static Field>,
    /// The field of `first` that gives the table's size in bytes. With none, the stream has a tally.
    pub size: Option<&'static Field>,
    /// For each member of `record`, the field that gives its offset.
    pub offsets: &'static [&'static Field],
    /// The field of `record` that says what kind of data it has.
    pub kind: Option<&'static Field>,
}

impl Index {
    /// The size of the record that opens the file.
    pub fn first_size(&self) -> usize {
        self.first.shapes[0].size as usize
    }

    /// The size of one entry of the table.
    pub fn entry_size(&self) -> usize {
        self.record.shapes[0].size as usize
    }

    /// The size in bytes of each member of the record whose fixed part is `entry`. A negative one counts as huge.
    pub fn sizes(&self, entry: &[u8]) -> impl Iterator<Item = u64> {
        self.record.members.iter().map(|member| match (member.length, member.stride) {
            (Length::Sum(count), Some(stride)) => count.value(entry).unwrap_or(u64::MAX).saturating_mul(stride.into()),
            (_, stride) => stride.unwrap_or(0).into(),
        })
    }
}
