//! Joins the generations' tables, so that what stays the same is said once.

use std::collections::BTreeMap;

use gpuspec_core::{Generation, Gens};

use super::notes::Notes;
use super::spelling::Distinct;
use super::table::{Field, Framing, Kind, Labels, Layout, Packet, Register, Table};
use crate::names;

/// The values that something has, oldest first, each with its generations.
pub(super) struct ByGen<T>(pub(super) Vec<(T, Gens)>);

pub(super) struct Merged {
    pub(super) enums: BTreeMap<String, MergedEnum>,
    pub(super) records: BTreeMap<String, MergedLayout>,
    pub(super) packets: BTreeMap<String, MergedPacket>,
    pub(super) registers: BTreeMap<String, ByGen<Register>>,
}

pub(super) struct MergedEnum {
    pub(super) gens: Gens,
    pub(super) labels: Vec<(String, ByGen<u32>)>,
}

pub(super) struct MergedLayout {
    pub(super) gens: Gens,
    pub(super) sizes: ByGen<u32>,
    /// Whether the fields reach the end in every generation, so that the size goes without saying.
    pub(super) is_full: bool,
    pub(super) fields: Vec<(String, ByGen<Field>)>,
    pub(super) tails: Vec<(String, ByGen<Kind>)>,
}

pub(super) struct MergedPacket {
    /// The name in dumps.
    pub(super) label: String,
    pub(super) framing: Framing,
    pub(super) opcodes: ByGen<u32>,
    pub(super) engines: Vec<&'static str>,
    pub(super) layout: MergedLayout,
}

/// Something in each generation that has it.
type Versions<'a, T> = Vec<(&'a T, Gens)>;

struct Merger<'a> {
    generations: &'a [String],
    notes: &'a mut Notes,
}

impl Merged {
    pub(super) fn of(tables: &[Table], generations: &[String], notes: &mut Notes) -> Self {
        notes.leave();
        let mut merger = Merger { generations, notes };
        let enums = versions(tables, |table| &table.enums).map(|(name, versions)| (name.clone(), labels(&versions)));
        let records = versions(tables, |table| &table.records);
        let registers = versions(tables, |table| &table.registers).map(|(name, versions)| {
            (name.clone(), versions.into_iter().map(|(register, gens)| (register.clone(), gens)).collect())
        });
        let packets = versions(tables, |table| &table.packets);
        Self {
            enums: enums.collect(),
            records: records.map(|(name, versions)| (name.clone(), merger.layout(name, &versions))).collect(),
            packets: packets.flat_map(|(name, versions)| merger.packets(name, &versions)).collect(),
            registers: registers.collect(),
        }
    }
}

fn versions<'a, T: 'a>(
    tables: &'a [Table],
    part: impl Fn(&Table) -> &BTreeMap<String, T>,
) -> impl Iterator<Item = (&'a String, Versions<'a, T>)> {
    let mut by_name: BTreeMap<_, Versions<T>> = BTreeMap::new();
    for (generation, table) in (0..).map(Generation).zip(tables) {
        for (name, value) in part(table) {
            by_name.entry(name).or_default().push((value, Gens::only(generation)));
        }
    }
    by_name.into_iter()
}

fn labels(versions: &Versions<Labels>) -> MergedEnum {
    let each = versions.iter().flat_map(|&(labels, gens)| labels.iter().map(move |(name, value)| (name, *value, gens)));
    let mut labels = by_name(each);
    labels.sort_by_key(|(_, values)| values.0[0].0);
    MergedEnum { gens: union(versions), labels }
}

/// In the order in which the names first come.
fn by_name<'a, T: PartialEq>(items: impl Iterator<Item = (&'a String, T, Gens)>) -> Vec<(String, ByGen<T>)> {
    let (mut named, mut places) = (Vec::new(), BTreeMap::new());
    for (name, value, gens) in items {
        let index = *places.entry(name).or_insert_with(|| {
            named.push((name.clone(), ByGen(Vec::new())));
            named.len() - 1
        });
        named[index].1.add(value, gens);
    }
    named
}

fn union<T>(values: &[(T, Gens)]) -> Gens {
    values.iter().fold(Gens::NONE, |all, (_, gens)| all | *gens)
}

impl Merger<'_> {
    /// One packet for each way of framing. The newest has the plain name.
    fn packets(&mut self, name: &str, versions: &Versions<Packet>) -> Vec<(String, MergedPacket)> {
        let framings: ByGen<_> = versions.iter().rev().map(|&(packet, gens)| (&packet.framing, gens)).collect();
        let merged = framings.0.iter().enumerate().map(|(index, &(framing, gens))| {
            let own: Vec<_> = versions.iter().filter(|(_, own)| own.meets(gens)).collect();
            let packet = MergedPacket {
                label: name.into(),
                framing: framing.clone(),
                opcodes: own.iter().map(|(packet, gens)| (packet.opcode, *gens)).collect(),
                engines: own[0].0.engines.clone(),
                layout: self.layout(name, &own.iter().map(|(packet, gens)| (&packet.layout, *gens)).collect()),
            };
            (if index == 0 { name.into() } else { format!("{name}_{}", self.oldest(gens).to_uppercase()) }, packet)
        });
        merged.collect()
    }

    fn layout(&mut self, record: &str, versions: &Versions<Layout>) -> MergedLayout {
        let fields = versions.iter().flat_map(|&(layout, gens)| layout.fields.iter().map(move |field| (field, gens)));
        // Declaring an overlap does no harm where there is none, and saves a line.
        let overlapping: Vec<_> =
            fields.clone().filter(|(field, _)| field.overlaps).map(|(field, _)| &field.name).collect();
        let declared = |field: &Field| Field { overlaps: overlapping.contains(&&field.name), ..field.clone() };
        let fields = by_name(fields.map(|(field, gens)| (&field.name, declared(field), gens)));
        let tails = versions
            .iter()
            .filter_map(|&(layout, gens)| layout.tail.as_ref().map(|(name, kind)| (name, kind.clone(), gens)));
        let mut taken = Distinct::new(names::snake);
        let mut fields = self.one_type_a_name(record, fields, &mut taken, have_one_type);
        fields.sort_by_key(|(_, definitions)| definitions.newest().start);
        let reach = |layout: &Layout| layout.fields.iter().filter(|field| !field.optional).map(Field::end).max();
        MergedLayout {
            gens: union(versions),
            sizes: versions.iter().map(|&(layout, gens)| (layout.size, gens)).collect(),
            is_full: versions.iter().all(|(layout, _)| 4 * reach(layout).unwrap_or(0).div_ceil(32) == layout.size),
            fields,
            tails: self.one_type_a_name(record, by_name(tails), &mut taken, Kind::eq),
        }
    }

    /// A name has one type in Rust, so older definitions of another type get their generation after the name.
    fn one_type_a_name<T: Clone>(
        &mut self,
        record: &str,
        named: Vec<(String, ByGen<T>)>,
        taken: &mut Distinct,
        are_alike: fn(&T, &T) -> bool,
    ) -> Vec<(String, ByGen<T>)> {
        let mut result = Vec::new();
        for (name, mut rest) in named {
            while !rest.0.is_empty() {
                let newest = rest.newest().clone();
                let own: Vec<_> = rest.0.extract_if(.., |(value, _)| are_alike(value, &newest)).collect();
                let mut spelt = name.clone();
                if !taken.take(&name) {
                    spelt = taken.claim(format!("{name}_{}", self.oldest(union(&own))));
                    self.notes.add(format!("{record}: `{name}` changes its type, so an older form is `{spelt}`"));
                }
                result.push((spelt, ByGen(own)));
            }
        }
        result
    }

    fn oldest(&self, gens: Gens) -> &str {
        gens.lowest().map_or("", |generation| &self.generations[usize::from(generation.0)])
    }
}

fn have_one_type(a: &Field, b: &Field) -> bool {
    let is_unsigned = |kind: &Kind| matches!(kind, Kind::Unsigned | Kind::Bool | Kind::Address(_) | Kind::Enum(_));
    let alike = match (&a.kind, &b.kind) {
        (Kind::Fixed(_), Kind::Fixed(_)) => true,
        (Kind::Float, Kind::Float) => a.width == b.width,
        (a, b) => a == b || (is_unsigned(a) && is_unsigned(b)),
    };
    alike && a.array.map(|array| array.count) == b.array.map(|array| array.count)
}

impl<T: PartialEq> ByGen<T> {
    fn add(&mut self, value: T, gens: Gens) {
        match self.0.iter_mut().find(|(known, _)| *known == value) {
            Some((_, known)) => *known |= gens,
            None => self.0.push((value, gens)),
        }
    }
}

impl<T> ByGen<T> {
    /// Panics if there is no value.
    fn newest(&self) -> &T {
        &self.0.iter().max_by_key(|(_, gens)| gens.0).expect("a name comes with a definition").0
    }
}

impl<T: PartialEq> FromIterator<(T, Gens)> for ByGen<T> {
    fn from_iter<I: IntoIterator<Item = (T, Gens)>>(values: I) -> Self {
        let mut by_gen = Self(Vec::new());
        for (value, gens) in values {
            by_gen.add(value, gens);
        }
        by_gen
    }
}
