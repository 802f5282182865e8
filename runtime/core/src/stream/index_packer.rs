//! Writes a file that has an index.

use alloc::vec::Vec;

use crate::{Cause, Error, Field, Index, Record, Scalar};

impl Index {
    /// Makes a file of the first record and any gathered ones, which `records` holds one after another.
    ///
    /// The members stand in order with no gaps, and every offset and the table's size are worked out. The table comes
    /// last, unless the first record has no field for its offset.
    pub fn pack(&self, records: &[u8]) -> Result<Vec<u8>, Error> {
        let mut left = records;
        let mut file = take(&mut left, self.first_size() as u64, self.first)?.to_vec();
        let mut entries = Vec::new();
        while !left.is_empty() {
            let entry = take(&mut left, self.entry_size() as u64, self.record)?;
            let size = self.sizes(entry).fold(0, u64::saturating_add);
            entries.push((entry, take(&mut left, size, self.record)?));
        }
        let table_size = entries.len() * self.entry_size();
        let table_offset = if self.offset.is_some() { records.len() - table_size } else { file.len() };
        for (field, value) in [(self.offset, table_offset), (self.size, table_size)] {
            field.map_or(Ok(()), |field| set(self.first, field, &mut file, value))?;
        }
        file.resize(records.len(), 0);
        let mut next = self.first_size() + if self.offset.is_some() { 0 } else { table_size };
        for (&(entry, members), place) in entries.iter().zip((table_offset..).step_by(self.entry_size())) {
            file[place..][..entry.len()].copy_from_slice(entry);
            file[next..][..members.len()].copy_from_slice(members);
            for (field, size) in self.offsets.iter().zip(self.sizes(entry)) {
                set(self.record, field, &mut file[place..], next)?;
                next += size as usize;
            }
        }
        Ok(file)
    }
}

fn take<'a>(left: &mut &'a [u8], size: u64, record: &Record) -> Result<&'a [u8], Error> {
    let cut = record.error("", Cause::cut(size, left.len()));
    usize::try_from(size).ok().and_then(|size| left.split_off(..size)).ok_or(cut)
}

fn set(record: &Record, field: &Field, bytes: &mut [u8], value: usize) -> Result<(), Error> {
    field.set_raw(bytes, 0, (value as u64).to_raw(field).map_err(|cause| record.error(field.name, cause))?);
    Ok(())
}
