//! Registers as they were read from a GPU, and their fields.

use std::collections::HashMap;

use crate::report::{Fields, Node};
use crate::{Format, Gens, Key, Record, Register, Value, View, Visitor};

/// The registers under one heading.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RegisterBlock {
    /// The heading, such as `gfx_v11_0, mec 0, pipe 1, queue 0`. It is empty in a bare paste.
    pub name: String,
    /// The queue whose copies of the registers these are.
    pub queue: Option<HardwareQueue>,
    /// In the file's order. A name repeats where each read gives the next of several values.
    pub readings: Vec<RegisterReading>,
}

/// One value of a register.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegisterReading {
    /// Its name, without the `mm` or `reg` of the kernel and umr.
    pub name: String,
    /// Its value.
    pub value: u32,
}

/// A hardware queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum HardwareQueue {
    /// Of the graphics front end.
    Graphics { engine: u8, pipe: u8, queue: u8 },
    /// Of a compute micro engine.
    Compute { die: u8, engine: u8, pipe: u8, queue: u8 },
    /// The kernel's queue on a copy engine.
    Copy { instance: u8 },
}

impl HardwareQueue {
    /// The queue that registers under no queue's heading are about.
    pub const FIRST_GRAPHICS: Self = Self::Graphics { engine: 0, pipe: 0, queue: 0 };
}

impl RegisterBlock {
    /// Each value of the register called `name`.
    pub fn values(&self, name: &str) -> impl Iterator<Item = u32> {
        self.readings.iter().filter(move |reading| reading.name == name).map(|reading| reading.value)
    }
}

/// Gives the fields of registers, on a generation that may not be known.
pub(in crate::pm4) struct RegisterDecoder {
    gens: Gens,
    by_name: HashMap<&'static str, Vec<&'static Register>>,
}

impl RegisterDecoder {
    /// The GPU is of one of `gens`.
    pub fn new(spec: &'static Format, gens: Gens) -> Self {
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for register in spec.registers.iter().filter(|register| register.gens.meets(gens)) {
            by_name.entry(register.name).or_default().push(register);
        }
        Self { gens, by_name }
    }

    /// A layout that the register has.
    pub fn layout(&self, name: &str) -> Option<&'static Record> {
        self.by_name.get(name)?.iter().find_map(|register| register.layout)
    }

    /// The fields that every possible generation with this register agrees on.
    pub fn fields(&self, name: &str, value: u32) -> Fields {
        let registers = self.by_name.get(name).into_iter().flatten();
        let layouts = registers.filter_map(|register| Some((register.layout?, register.gens)));
        self.agreed(layouts, value)
    }

    /// The same for a layout.
    pub fn fields_as(&self, layout: &'static Record, value: u32) -> Fields {
        self.agreed([(layout, layout.gens)].into_iter(), value)
    }

    fn agreed(&self, layouts: impl Iterator<Item = (&'static Record, Gens)>, value: u32) -> Fields {
        let bytes = value.to_le_bytes();
        let mut all = Vec::new();
        for (layout, gens) in layouts {
            let views = (gens & self.gens).iter().filter_map(|generation| View::parse(layout, &bytes, generation).ok());
            all.extend(views.map(Fields::from));
        }
        if all.len() <= 1 {
            return all.pop().unwrap_or_default();
        }
        Fields::collect(|agreed| {
            for (name, _) in all[0].iter() {
                if let Some(value) = common_value(all.iter().map(|fields| fields.get(name).and_then(Node::value))) {
                    agreed.value(Key::Name(name), value);
                }
            }
        })
    }
}

/// The value that all are, or their number if only their labels differ.
fn common_value<'a>(mut values: impl Iterator<Item = Option<Value<'a>>>) -> Option<Value<'a>> {
    let first = values.next()??;
    values.try_fold(first, |common, other| match (common, other?) {
        (a, b) if a.number() != b.number() => None,
        (Value::Label(_, a), Value::Label(_, b)) if a == b => Some(common),
        (Value::Label(number, _), _) => Some(Value::Unsigned(number)),
        _ => Some(common),
    })
}
