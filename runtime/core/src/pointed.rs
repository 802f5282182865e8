//! What a record points to, and the bases that it sets.

use crate::{Extent, Field, Format, PointerRule, Sum, View};

/// One pointer that a record holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointed {
    /// What the spec says of it: its base, target and tags.
    pub rule: &'static PointerRule,
    /// The field that holds it.
    pub field: &'static Field,
    /// Which element, if the field is an array.
    pub index: Option<u32>,
    /// The address, counted from the rule's base if it has one.
    pub address: u64,
    /// How much lies there.
    pub reach: Reach,
}

/// How much lies where a pointer leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// So many records, one after another.
    Records(u64),
    /// So many bytes.
    Bytes(u64),
    /// The record does not say.
    Unknown,
}

/// A base that a record sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BaseAddress {
    /// The name of the base.
    pub base: &'static str,
    /// Its new address.
    pub address: u64,
}

impl Format {
    /// Calls `visit` with each pointer among a record's own fields. [`View::for_each_record`] leads to the others.
    pub fn for_each_pointer(&self, view: &View<'_>, mut visit: impl FnMut(Pointed)) {
        let (record, bytes) = (view.record(), view.bytes());
        for rule in of_holder(self.pointers, record.id, |rule| rule.holder).filter(|rule| view.meets(&rule.condition)) {
            let field = &record.fields[rule.field];
            for index in 0..field.count.unwrap_or(1) {
                let reach = match rule.extent {
                    Extent::Records(sum) => sum_for(index, &sum, bytes).map_or(Reach::Unknown, Reach::Records),
                    Extent::Bytes(sum) => sum_for(index, &sum, bytes).map_or(Reach::Unknown, Reach::Bytes),
                    Extent::Unknown => Reach::Unknown,
                };
                let address = field.unsigned(bytes, index);
                visit(Pointed { rule, field, index: field.count.map(|_| index), address, reach });
            }
        }
    }

    /// Calls `visit` with each base that a record's own fields set.
    pub fn for_each_base(&self, view: &View<'_>, mut visit: impl FnMut(BaseAddress)) {
        let record = view.record();
        for rule in of_holder(self.bases, record.id, |rule| rule.holder).filter(|rule| view.meets(&rule.condition)) {
            let field = &record.fields[rule.field];
            visit(BaseAddress { base: rule.base, address: field.unsigned(view.bytes(), 0) });
        }
    }
}

pub(crate) fn of_holder<T>(rules: &'static [T], id: u32, holder: fn(&T) -> u32) -> impl Iterator<Item = &'static T> {
    rules[rules.partition_point(|rule| holder(rule) < id)..].iter().take_while(move |rule| holder(rule) == id)
}

/// The sum for element `index` of an array of pointers, unless it is negative or huge.
fn sum_for(index: u32, sum: &Sum, bytes: &[u8]) -> Option<u64> {
    let terms = sum.terms.iter().map(|term| i128::from(term.bits.nth(index).get(bytes)) * i128::from(term.factor));
    u64::try_from(terms.sum::<i128>() + i128::from(sum.constant)).ok()
}
