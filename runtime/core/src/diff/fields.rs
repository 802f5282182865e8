//! The fields in which two records differ.

use std::fmt::Write;
use std::string::String;
use std::vec::Vec;

use super::pairing::{self, Pair};
use super::{Item, Side};
use crate::Value;

/// A value that differs, or that only one record has.
#[derive(Clone, Copy, Debug)]
pub struct FieldChange<'a> {
    /// The way to the value, such as `slots[2].address`, or `data[16..20]` for a run of bytes.
    pub path: &'a str,
    /// What the first and the second record hold there.
    pub sides: [Option<Held<'a>>; 2],
}

/// What a record holds at a path.
#[derive(Clone, Copy, Debug)]
pub enum Held<'a> {
    /// A value, list or record.
    Item(Item<'a>),
    /// The part of some bytes that differs.
    Run(&'a [u8]),
}

impl Side<'_> {
    /// Gives `report` each value in which `other` differs from this record.
    pub fn changes_to(&self, other: &Side<'_>, mut report: impl FnMut(FieldChange<'_>)) {
        compare(self.values, other.values, &mut String::new(), &mut report);
    }
}

fn compare(a: Item<'_>, b: Item<'_>, path: &mut String, report: &mut impl FnMut(FieldChange<'_>)) {
    match (a.value(), b.value()) {
        _ if a == b => {}
        (None, None) if a.is_list() == b.is_list() => compare_children(a, b, path, report),
        (Some(Value::Bytes(a)), Some(Value::Bytes(b))) => compare_bytes(a, b, path, report),
        _ => report(FieldChange { path, sides: [a, b].map(|item| Some(Held::Item(item))) }),
    }
}

fn compare_children(a: Item<'_>, b: Item<'_>, path: &mut String, report: &mut impl FnMut(FieldChange<'_>)) {
    let mut visit = |index: usize, items: [Option<Item<'_>>; 2]| {
        if items[0] == items[1] {
            return;
        }
        let Some(item) = items[0].or(items[1]) else { return };
        let length = path.len();
        let _ = match (a.is_list(), length) {
            (true, _) => write!(path, "[{index}]"),
            (false, 0) => path.write_str(item.name()),
            (false, _) => write!(path, ".{}", item.name()),
        };
        match items {
            [Some(a), Some(b)] => compare(a, b, path, report),
            _ => report(FieldChange { path, sides: items.map(|item| item.map(Held::Item)) }),
        }
        path.truncate(length);
    };
    if a.children().map(Item::name).eq(b.children().map(Item::name)) {
        for (index, (a, b)) in a.children().zip(b.children()).enumerate() {
            visit(index, [Some(a), Some(b)]);
        }
        return;
    }
    let children = [a, b].map(|item| Vec::from_iter(item.children()));
    for (i, j) in if a.is_list() { element_pairs(&children) } else { field_pairs(&children) } {
        visit(i.or(j).unwrap_or(0), [i.map(|i| children[0][i]), j.map(|j| children[1][j])]);
    }
}

fn field_pairs(fields: &[Vec<Item<'_>>; 2]) -> Vec<Pair> {
    let [a, b] = fields.each_ref().map(|fields| Vec::from_iter(fields.iter().map(|field| field.name())));
    pairing::equal_pairs(&a, &b)
}

/// The elements that differ between lists of different lengths. Within a run, they pair off in order.
fn element_pairs(lists: &[Vec<Item<'_>>; 2]) -> Vec<Pair> {
    let [a, b] = lists.each_ref().map(|list| Vec::from_iter(list.iter().map(|element| element.identity())));
    pairing::differing([&a, &b]).into_iter().flat_map(pairing::pair_off).collect()
}

/// Reports the run from the first byte that differs to the last.
fn compare_bytes(a: &[u8], b: &[u8], path: &str, report: &mut impl FnMut(FieldChange<'_>)) {
    let start = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let common_end = a[start..].iter().rev().zip(b[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let path = &format!("{path}[{start}..{}]", a.len() - common_end);
    report(FieldChange { path, sides: [a, b].map(|bytes| Some(Held::Run(&bytes[start..bytes.len() - common_end]))) });
}
