//! Compares two files by the registers in force at each draw, whatever records set them.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Serialize;

use super::checkpoint::{Checkpoint, RegisterValue, StateTrace};
use super::dialect::Dialect;
use super::diff::Ignored;
use super::error::Error;
use crate::Value;
use crate::diff::{self, Change, Subject, Tape};
use crate::report::{Fields, Hex, Node};

/// The registers that differ between two files, and at how much of their work.
#[derive(Debug, Default)]
pub struct StateDiff {
    /// How many records of each kind have a counterpart, and so were compared.
    pub compared: BTreeMap<&'static str, u64>,
    /// The registers, the one that differs first leading.
    pub registers: Vec<RegisterDiff>,
}

/// A register that differs at some of the work.
#[derive(Debug, Serialize)]
pub struct RegisterDiff {
    /// Its name, or else its address.
    pub name: String,
    /// Its byte address.
    pub address: Hex,
    /// The kind of record that uses it, such as "draw".
    pub kind: &'static str,
    /// At how many of those it differs.
    pub count: u64,
    /// The first of them in the first file.
    pub a: RegisterSide,
    /// The same in the second.
    pub b: RegisterSide,
}

/// A register at one record.
#[derive(Debug, Serialize)]
pub struct RegisterSide {
    /// The record's section.
    pub section: String,
    /// The record's offset.
    pub offset: u64,
    /// The register's value in hex, `unset` or `unknown`.
    pub value: String,
    /// Its fields.
    pub fields: Fields,
}

/// The registers of one kind of record.
#[derive(Default)]
struct ComparedRegisters {
    values: HashMap<u32, [RegisterValue; 2]>,
    /// Those that have changed on either side since the last pair.
    changed: HashSet<u32>,
    /// Those that differ now, each with the count of pairs at which it began to.
    differing: HashMap<u32, u64>,
    pairs: u64,
    /// Those that have differed, each with the place of the pair at which it first did.
    found: HashMap<u32, (usize, RegisterDiff)>,
}

impl StateDiff {
    /// Pairs the records of two traces, and gives `report` those that differ themselves or have no counterpart.
    pub fn new(
        traces: [&StateTrace; 2],
        ignored: &Ignored,
        mut report: impl FnMut(Change<'_>) -> std::io::Result<()>,
    ) -> Result<Self, Error> {
        let dialects = traces.map(|trace| trace.dialect);
        if dialects[0] != dialects[1] {
            return Err(Error::Usage(format!("one file is {} and the other is {}", dialects[0], dialects[1])));
        }
        ignored.check(&[dialects[0].spec], [])?;
        let keys =
            traces.map(|trace| Vec::from_iter(trace.checkpoints.iter().map(|checkpoint| key(checkpoint, ignored))));
        let [a, b] = keys.each_ref().map(|keys| Vec::from_iter(keys.iter().map(String::as_str)));
        let (mut banks, mut tapes) =
            (BTreeMap::<_, ComparedRegisters>::new(), [Tape::new(&ignored.0), Tape::new(&ignored.0)]);
        for (place, (i, j)) in diff::align(&a, &b).into_iter().enumerate() {
            let pair = [i.map(|i| &traces[0].checkpoints[i]), j.map(|j| &traces[1].checkpoints[j])];
            for (side, checkpoint) in pair.into_iter().enumerate() {
                if let Some(checkpoint) = checkpoint {
                    banks.entry(checkpoint.kind).or_default().take(side, checkpoint);
                }
            }
            let parts = match pair {
                [Some(a), Some(b)] if a.label() == b.label() && a.kind == b.kind => {
                    banks.entry(a.kind).or_default().compare(place, [a, b], dialects[0], ignored);
                    [pair, [None, None]]
                }
                [a, b] => [[a, None], [None, b]],
            };
            for [a, b] in parts {
                let [first, second] = &mut tapes;
                let [a, b] = [(first, a), (second, b)].map(|(tape, checkpoint)| {
                    let checkpoint = checkpoint.filter(|checkpoint| !ignored.has(checkpoint.label()))?;
                    let (section, offset) = (Some(&*checkpoint.section), Some(checkpoint.offset()));
                    let subject = Subject { name: checkpoint.label(), section, offset };
                    Some(tape.side(subject, |tape| checkpoint.walk(tape)))
                });
                Change::between(a, b).map_or(Ok(()), &mut report)?;
            }
        }
        let compared = banks.iter().map(|(&kind, bank)| (kind, bank.pairs)).collect();
        let mut found = Vec::from_iter(banks.into_values().flat_map(ComparedRegisters::finish));
        found.sort_by_key(|(place, register)| (*place, register.address));
        Ok(Self { compared, registers: found.into_iter().map(|(_, register)| register).collect() })
    }
}

impl ComparedRegisters {
    fn take(&mut self, side: usize, checkpoint: &Checkpoint) {
        for &(address, value) in &checkpoint.changes {
            self.values.entry(address).or_default()[side] = value;
            self.changed.insert(address);
        }
    }

    /// Looks only at what has changed, so a register that stays different costs nothing.
    fn compare(&mut self, place: usize, pair: [&Checkpoint; 2], dialect: Dialect, ignored: &Ignored) {
        for address in std::mem::take(&mut self.changed) {
            let values = self.values[&address];
            if counted(values[0], address, dialect, ignored) == counted(values[1], address, dialect, ignored) {
                self.end_difference(address);
                continue;
            }
            self.differing.entry(address).or_insert(self.pairs);
            self.found.entry(address).or_insert_with(|| {
                let [a, b] = [0, 1].map(|side| register_side(pair[side], values[side], address, dialect));
                let name = dialect.register_label(address).into_owned();
                (place, RegisterDiff { name, address: Hex(address.into()), kind: pair[0].kind, count: 0, a, b })
            });
        }
        self.pairs += 1;
    }

    fn end_difference(&mut self, address: u32) {
        if let Some((since, (_, register))) = self.differing.remove(&address).zip(self.found.get_mut(&address)) {
            register.count += self.pairs - since;
        }
    }

    fn finish(mut self) -> impl Iterator<Item = (usize, RegisterDiff)> {
        for address in Vec::from_iter(self.differing.keys().copied()) {
            self.end_difference(address);
        }
        self.found.into_values()
    }
}

/// What records are paired by: their name and their own numbers.
fn key(checkpoint: &Checkpoint, ignored: &Ignored) -> String {
    let fields = Fields::collect(|fields| checkpoint.record.frame().walk(fields));
    let counted = fields.iter().filter(|(name, _)| !ignored.has(name));
    let numbers = counted.filter_map(|(_, node)| Node::value(node).and_then(Value::number));
    format!("{} {:?}", checkpoint.label(), Vec::from_iter(numbers))
}

/// A value without the fields that are ignored.
fn counted(value: RegisterValue, address: u32, dialect: Dialect, ignored: &Ignored) -> RegisterValue {
    let Some(register) = dialect.register(address).filter(|_| !ignored.0.is_empty()) else { return value };
    if ignored.has(register.name) {
        return RegisterValue::Unset;
    }
    let RegisterValue::Known(number) = value else { return value };
    let (given, mut kept) = (number.to_le_bytes(), number.to_le_bytes());
    let Some(view) = dialect.register_fields(address, &given) else { return value };
    let names = view.record().fields.iter().map(|field| field.name).filter(|name| ignored.has(name));
    for field in names.filter_map(|name| view.field(name)) {
        field.bits.set(&mut kept, 0);
    }
    RegisterValue::Known(u32::from_le_bytes(kept))
}

fn register_side(checkpoint: &Checkpoint, value: RegisterValue, address: u32, dialect: Dialect) -> RegisterSide {
    let (value, fields) = match value {
        RegisterValue::Unset => ("unset".to_owned(), None),
        RegisterValue::Unknown => ("unknown".to_owned(), None),
        RegisterValue::Known(number) => {
            (format!("{number:#010x}"), dialect.register_fields(address, &number.to_le_bytes()).map(Fields::from))
        }
    };
    let fields = fields.unwrap_or_default();
    RegisterSide { section: checkpoint.section.to_string(), offset: checkpoint.offset(), value, fields }
}
