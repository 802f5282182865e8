//! Reads the records of a file that has an index.

use core::ops::Range;
use std::io;
use std::vec::Vec;

use super::{Damage, ReadError};
use crate::{Cause, Error, Field, Frame, Generation, Index, Stream, View};

/// Lends the record that opens a file, and then each of its index, gathered.
#[derive(Debug)]
pub struct IndexReader {
    index: &'static Index,
    tally: Option<&'static Field>,
    generation: Generation,
    file: Vec<u8>,
    /// Why the file is not all there.
    failure: Option<io::Error>,
    next: Next,
    gathered: Vec<u8>,
    /// How many bytes of members have been gathered in all.
    spent: u64,
}

#[derive(Clone, Copy, Debug)]
enum Next {
    First,
    /// The entry that lies so many bytes into the table.
    Entry(u64),
    Nothing,
}

/// Where the first record says that the entries lie, in bytes.
struct Table {
    offset: u64,
    size: u64,
}

/// How a file differs from what packing its records would give.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Arrangement {
    /// Whether packing would give the same file.
    pub is_packed: bool,
    /// The runs of bytes that belong to no record.
    pub unused: Vec<Range<usize>>,
}

impl IndexReader {
    /// Entries may share data, but the records can have at most so many times the bytes of their file.
    pub const MOST_SHARING: u64 = 16;

    /// Reads a `file` of a stream that has an index. `failure` is why it is not all there.
    pub fn new(stream: &Stream, generation: Generation, file: Vec<u8>, failure: Option<io::Error>) -> Option<Self> {
        let (index, tally) = (stream.index?, stream.tally);
        Some(Self { index, tally, generation, file, failure, next: Next::First, gathered: Vec::new(), spent: 0 })
    }

    /// The file.
    pub fn file(&self) -> &[u8] {
        &self.file
    }

    /// The next record, or `None` at the end and after an error. Its offset is that of its entry.
    pub fn next_frame(&mut self) -> Result<Option<Frame<'_>>, ReadError> {
        let (record, offset, gathered, after) = match core::mem::replace(&mut self.next, Next::Nothing) {
            Next::First => (self.index.first, 0, self.gather_first(), Next::Entry(0)),
            Next::Entry(passed) if passed < self.table().size => {
                let table = self.table();
                let (offset, after) = (table.offset.saturating_add(passed), passed + self.index.entry_size() as u64);
                (self.index.record, offset, self.gather(offset, table.size - passed), Next::Entry(after))
            }
            Next::Entry(_) | Next::Nothing => {
                let offset = self.file.len() as u64;
                return self.failure.take().map_or(Ok(None), |cause| Err(ReadError::Io { offset, cause }));
            }
        };
        match (gathered.and_then(|()| View::parse(record, &self.gathered, self.generation)), self.failure.take()) {
            (Ok(view), failure) => {
                (self.next, self.failure) = (after, failure);
                Ok(Some(view.at(offset)))
            }
            (Err(Error { cause: Cause::Cut { .. }, .. }), Some(cause)) => Err(ReadError::Io { offset, cause }),
            (Err(error), _) => Err(Damage { offset, error: Error { offset, ..error } }.into()),
        }
    }

    /// How the file is arranged, unless its index is damaged.
    pub fn arrangement(&self) -> Option<Arrangement> {
        let first = self.within(0, self.index.first_size() as u64).ok()?;
        let Table { offset, size } = self.table();
        let table = self.within(offset, size).ok()?;
        let (mut members, mut is_placed) = (Vec::new(), table.start as u64 == offset);
        for entry in self.file[table.clone()].chunks(self.index.entry_size()) {
            if entry.len() < self.index.entry_size() {
                return None;
            }
            for (field, size) in self.index.offsets.iter().zip(self.index.sizes(entry)) {
                let offset = field.unsigned(entry, 0);
                members.push(self.within(offset, size).ok()?);
                is_placed &= offset <= self.file.len() as u64;
            }
        }
        let mut used = match self.index.offset {
            Some(_) => [vec![first], members, vec![table]].concat(),
            None => [vec![first, table], members].concat(),
        };
        used.push(self.file.len()..self.file.len());
        let is_packed = is_placed && used.windows(2).all(|pair| pair[0].end == pair[1].start);
        used.sort_by_key(|range| range.start);
        let (mut unused, mut covered) = (Vec::new(), 0);
        for range in used {
            match unused.last_mut() {
                _ if range.start <= covered => {}
                Some(Range { end, .. }) if *end == covered => *end = range.start,
                _ => unused.push(covered..range.start),
            }
            covered = covered.max(range.end);
        }
        Some(Arrangement { is_packed, unused })
    }

    /// Call it once the first record is known to be there.
    fn table(&self) -> Table {
        let offset = self.index.offset.map_or(self.index.first_size() as u64, |field| field.unsigned(&self.file, 0));
        let counted =
            self.tally.map(|count| count.unsigned(&self.file, 0).saturating_mul(self.index.entry_size() as u64));
        Table { offset, size: self.index.size.map(|field| field.unsigned(&self.file, 0)).or(counted).unwrap_or(0) }
    }

    fn gather_first(&mut self) -> Result<(), Error> {
        self.gathered = View::parse(self.index.first, &self.file, self.generation)?.bytes().to_vec();
        Ok(())
    }

    /// Gathers the record whose entry lies at `offset`, with `left` bytes of the table from there on.
    fn gather(&mut self, offset: u64, left: u64) -> Result<(), Error> {
        let (record, size) = (self.index.record, self.index.entry_size() as u64);
        if left < size {
            return Err(record.error("", Cause::TooShort { need: size, size: left }));
        }
        let entry = &self.file[self.within(offset, size).map_err(|cause| record.error("", cause))?];
        self.gathered.clear();
        self.gathered.extend_from_slice(entry);
        for ((member, field), size) in record.members.iter().zip(self.index.offsets).zip(self.index.sizes(entry)) {
            let range =
                self.within(field.unsigned(entry, 0), size).map_err(|cause| record.error(member.name, cause))?;
            self.spent += size;
            if self.spent > Self::MOST_SHARING * self.file.len() as u64 {
                return Err(record.error(member.name, Cause::Shared(Self::MOST_SHARING)));
            }
            self.gathered.extend_from_slice(&self.file[range]);
        }
        Ok(())
    }

    /// Some bytes of the file. Where there are none, their offset does not matter.
    fn within(&self, offset: u64, size: u64) -> Result<Range<usize>, Cause> {
        let start = offset.min(self.file.len() as u64) as usize;
        let left = self.file.len() - start;
        if size > left as u64 { Err(Cause::cut(size, left)) } else { Ok(start..start + size as usize) }
    }
}
