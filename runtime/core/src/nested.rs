//! The records within a record.

use crate::{Cause, Error, Generation, Key, Nest, Record, ShapeId, Value, View, Visitor};

impl View<'_> {
    /// Calls `visit` with each record within this one, however deep, and then with this one.
    pub fn for_each_record(&self, visit: impl FnMut(View<'_>)) {
        self.at(0).walk(&mut EachRecord { generation: self.generation(), visit });
    }

    /// The first wrong checksum, here or in a record within, or else the first value that is not valid.
    #[inline]
    pub fn first_invalid(&self) -> Option<Error> {
        if !self.record().has_checks {
            return None;
        }
        let (mut checksum, mut value) = (None, None);
        self.for_each_record(|view| {
            let (record, bytes) = (view.record(), view.bytes());
            for field in record.invalid_fields(view.shape().unwrap_or_default(), bytes) {
                let offset = bytes.as_ptr().addr() - self.bytes().as_ptr().addr() + field.bits.byte as usize;
                let error = |cause| record.error(field.name, cause).after(offset as u64);
                match field.checksum() {
                    Some(sum) => checksum.get_or_insert_with(|| error(Cause::Checksum(sum.value(field.bits, bytes)))),
                    None => value.get_or_insert(error(Cause::Invalid)),
                };
            }
        });
        checksum.or(value)
    }
}

/// Takes from a walk only the records that it passes.
struct EachRecord<F> {
    generation: Generation,
    visit: F,
}

impl<F: FnMut(View<'_>)> Visitor for EachRecord<F> {
    fn value(&mut self, _: Key<'_>, _: Value<'_>) {}

    fn begin(&mut self, _: Key<'_>, _: Nest) {}

    fn end(&mut self) {}

    fn passed(&mut self, record: &'static Record, shape: ShapeId, bytes: &[u8]) {
        (self.visit)(View::new(record, bytes, self.generation, Some(shape)));
    }
}
