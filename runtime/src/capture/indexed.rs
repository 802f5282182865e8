//! Opens a file whose records are found through an index.

use std::collections::BTreeMap;

use super::dialect::Dialect;
use super::error::Error;
use super::file::Capture;
use super::hooks::Summarise;
use super::section::{RecordSource, Section};
use super::seen::Seen;
use crate::input::Whole;
use crate::report::Fields;
use crate::{Field, Frame, IndexReader, Key, Kind, Nest, ReadError, Value, Visitor};

pub(super) fn open(dialect: Dialect, file: Whole) -> Result<Capture, Error> {
    let stream = dialect.stream()?;
    let reader = IndexReader::new(&stream, dialect.generation, file.bytes, file.failure);
    let reader = reader.ok_or_else(|| Error::Usage(format!("{} has no index", dialect.spec.name)))?;
    let loose = reader.arrangement().filter(|arrangement| !arrangement.is_packed);
    let unused = loose.iter().flat_map(|arrangement| &arrangement.unused);
    let unread = unused.flat_map(|range| &reader.file()[range.clone()]).copied().collect();
    let mut section = Section::of(dialect, reader);
    section.unread = unread;
    let mut capture = Capture::new(dialect, vec![section]);
    if loose.is_some() {
        capture.container = Some("a file whose data has gaps or another order");
        capture.facts = Fields::collect(|facts| facts.value(Key::Name("packed"), Value::Bool(false)));
    }
    if let Some((record, field)) = stream.index.and_then(|index| Some((index.record.id, index.kind?))) {
        capture.summariser = Some(Box::new(KindTotals { record, field, totals: BTreeMap::new() }));
    }
    Ok(capture)
}

impl RecordSource for IndexReader {
    fn next_seen(&mut self) -> Result<Option<Seen<'_>>, ReadError> {
        Ok(self.next_frame()?.map(Seen::from))
    }
}

/// Counts the records and their bytes by what the field of their kind says.
struct KindTotals {
    record: u32,
    field: &'static Field,
    totals: BTreeMap<Vec<u8>, (u64, u64)>,
}

impl Summarise for KindTotals {
    fn observe(&mut self, frame: &Frame<'_>) {
        let (view, field) = (frame.view, self.field);
        if view.record().id != self.record {
            return;
        }
        let kind = if field.kind == Kind::Text {
            view.bytes()[field.bits.range()].iter().copied().take_while(|&byte| byte != 0).collect()
        } else {
            match Value::of(field, field.raw(view.bytes(), 0), view.generation()) {
                Value::Label(_, label) => label.into(),
                _ => format!("{:#x}", field.raw(view.bytes(), 0)).into(),
            }
        };
        let (count, bytes) = self.totals.entry(kind).or_default();
        (*count, *bytes) = (*count + 1, *bytes + view.bytes().len() as u64);
    }

    fn report(&self, visitor: &mut dyn Visitor) {
        visitor.begin(Key::Name("kinds"), Nest::List);
        for (index, (kind, &(count, bytes))) in self.totals.iter().enumerate() {
            visitor.begin(Key::Index(index), Nest::Map);
            visitor.value(Key::Name(self.field.name), Value::Text(kind));
            visitor.value(Key::Name("count"), Value::Unsigned(count));
            visitor.value(Key::Name("bytes"), Value::Unsigned(bytes));
            visitor.end();
        }
        visitor.end();
    }
}
