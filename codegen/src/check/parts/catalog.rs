//! The records that are finished, and their sizes.

use std::collections::HashMap;
use std::ops::Deref;

use gpuspec_core::{Field, Generation, Item, Kind, Length, Member, Record, Sum};

use super::drafts::ShapeDraft;
use crate::limits::VALUES_PER_BYTE;
use crate::model::{Example, GroupField};
use crate::syntax::Text;

/// The format's records so far, by their ids.
#[derive(Default)]
pub struct Catalog {
    built: Vec<Built>,
    /// Those that fields can name.
    named: HashMap<&'static str, &'static Record>,
    pub examples: Vec<Example>,
    pub group_fields: Vec<GroupField>,
}

/// A record of the format.
pub struct Built {
    pub name: Text,
    pub record: &'static Record,
    pub typed: bool,
    /// Its size in each generation.
    pub measures: Vec<Measure>,
    /// How many records deep it is.
    pub depth: usize,
}

/// The size of a record or member in one generation.
#[derive(Clone, Copy, Default)]
pub struct Measure {
    pub least: u32,
    /// Its size, if it always has the same.
    pub exact: Option<u32>,
    /// Whether it takes all the bytes that it is given.
    pub is_open: bool,
    /// How many more values its dump can have than its bytes allow for.
    pub excess: i64,
}

/// The records that a record holds itself.
pub fn held_records(record: &Record) -> impl Iterator<Item = &'static Record> + use<> {
    let in_field = |field: &Field| if let Kind::Record(held) = field.kind { Some(held) } else { None };
    let in_member = |member: &Member| if let Item::Record(held) = member.item { Some(held) } else { None };
    record.fields.iter().filter_map(in_field).chain(record.members.iter().filter_map(in_member))
}

impl Catalog {
    pub fn push(&mut self, built: Built) {
        self.built.push(built);
    }

    /// Lets fields name a record.
    pub fn name(&mut self, record: &'static Record) {
        self.named.insert(record.name, record);
    }

    pub fn named(&self, name: &str) -> Option<&'static Record> {
        self.named.get(name).copied()
    }

    pub fn depth_of(&self, record: &Record) -> usize {
        1 + held_records(record).map(|held| self.built[held.id as usize].depth).max().unwrap_or(0)
    }

    pub fn measure(&self, record: &Record, generation: Generation) -> Measure {
        self.built[record.id as usize].measures[usize::from(generation.0)]
    }

    /// The size of a record that has any one of `layouts`.
    pub fn measure_any(&self, layouts: &[ShapeDraft], generation: Generation) -> Measure {
        let present = layouts.iter().filter(|layout| layout.gens.has(generation));
        present.map(|layout| self.measure_layout(layout, generation)).reduce(Measure::or).unwrap_or_default()
    }

    pub fn measure_layout(&self, layout: &ShapeDraft, generation: Generation) -> Measure {
        let values: i64 = layout.fields.iter().map(|(_, field)| self.values_of(field, generation)).sum();
        let excess = values - VALUES_PER_BYTE * i64::from(layout.size);
        let fixed = Measure { least: layout.size, exact: Some(layout.size), is_open: false, excess };
        let members = layout.members.iter().map(|(_, member)| self.measure_member(member, generation));
        let whole = members.fold(fixed, Measure::then);
        match layout.rule {
            None => whole,
            Some((Sum { constant, terms: [] }, _)) => {
                Measure { least: constant as u32, exact: Some(constant as u32), is_open: false, ..whole }
            }
            Some((_, least)) => Measure { least: least.max(layout.size), exact: None, is_open: false, ..whole },
        }
    }

    fn values_of(&self, field: &Field, generation: Generation) -> i64 {
        let within = match field.kind {
            Kind::Record(record) => {
                self.measure(record, generation).excess + VALUES_PER_BYTE * i64::from(field.bits.size)
            }
            _ => 0,
        };
        i64::from(field.count.unwrap_or(1)) * (1 + within)
    }

    pub fn measure_member(&self, member: &Member, generation: Generation) -> Measure {
        let item = match member.item {
            Item::Record(record) => self.measure(record, generation),
            _ => Measure { least: member.stride.unwrap_or(1), excess: -VALUES_PER_BYTE, ..Measure::default() },
        };
        let count = match member.length {
            Length::Single => Some(1),
            Length::Sum(Sum { constant, terms: [] }) => Some(constant as u32),
            _ => None,
        };
        let least = match member.length {
            Length::Prefix(bits) => bits.size,
            Length::Leb128 => 1,
            Length::Sentinel(bytes) => bytes.len() as u32,
            _ => item.least.saturating_mul(count.unwrap_or(0)),
        };
        let least = least.max(member.capacity.map_or(0, |capacity| capacity.count.saturating_mul(capacity.size)));
        let is_exact = count.is_some() && member.stride.is_some() && member.align == 1 && member.capacity.is_none();
        Measure {
            least,
            exact: is_exact.then_some(least),
            is_open: member.length == Length::Rest || item.is_open,
            excess: (item.excess + 1).saturating_mul(count.unwrap_or(0).into()).saturating_add(1),
        }
    }
}

impl Deref for Catalog {
    type Target = [Built];

    fn deref(&self) -> &[Built] {
        &self.built
    }
}

impl Measure {
    fn then(self, next: Self) -> Self {
        Self {
            least: self.least.saturating_add(next.least),
            exact: self.exact.zip(next.exact).map(|(own, next)| own.saturating_add(next)),
            is_open: next.is_open,
            excess: self.excess.saturating_add(next.excess),
        }
    }

    fn or(self, other: Self) -> Self {
        Self {
            least: self.least.min(other.least),
            exact: self.exact.filter(|_| self.exact == other.exact),
            is_open: self.is_open || other.is_open,
            excess: self.excess.max(other.excess),
        }
    }
}
