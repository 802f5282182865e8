//! What text needs to know of a record's kind, worked out once and not for each record.

use std::vec::Vec;

use crate::{Field, Kind, Record, Role};

/// By record id. Formats share ids, so a slot holds the latest record that had its id.
#[derive(Debug, Default)]
pub(super) struct Looks(Vec<Option<(&'static Record, Look)>>);

#[derive(Clone, Copy, Debug)]
pub(super) struct Look {
    /// The length of the longest name that a dump of the record usually shows.
    pub name_width: usize,
    /// Whether it fits on a line.
    pub is_flat: bool,
}

/// About how many columns `name=value` takes. None are reckoned for a header's flag, which is seldom shown.
pub(super) fn usual_room(field: &Field) -> usize {
    let value = match field.kind {
        Kind::Bool if field.in_header => return 0,
        Kind::Bool => 1,
        Kind::Enum(all) => all.labels.iter().map(|label| label.name.len()).sum::<usize>() / all.labels.len().max(1),
        Kind::Float | Kind::Fixed { .. } => 8,
        _ if field.hex => 2 + usize::from(field.width().div_ceil(4)),
        _ => 2,
    };
    field.name.len() + 1 + value
}

impl Looks {
    #[inline]
    pub fn of(&mut self, record: &'static Record) -> Look {
        match self.0.get(record.id as usize) {
            Some(&Some((known, look))) if std::ptr::eq(known, record) => look,
            _ => self.add(record),
        }
    }

    #[cold]
    fn add(&mut self, record: &'static Record) -> Look {
        let usual = |field: &&Field| !field.in_header || (field.role == Role::Plain && field.kind != Kind::Bool);
        let fields = record.fields.iter().filter(usual).map(|field| field.name.len());
        let name_width = fields.chain(record.members.iter().map(|member| member.name.len())).max().unwrap_or(0);
        let (id, look) = (record.id as usize, Look { name_width, is_flat: record.is_flat() });
        self.0.resize(self.0.len().max(id + 1), None);
        self.0[id] = Some((record, look));
        look
    }
}
