//! What one generation's table says, in the terms of the spec language.

use std::collections::BTreeMap;

use super::spelling::Distinct;
use crate::names;

pub(super) type Labels = Vec<(String, u32)>;

#[derive(Default)]
pub(super) struct Table {
    pub(super) enums: BTreeMap<String, Labels>,
    pub(super) records: BTreeMap<String, Layout>,
    pub(super) packets: BTreeMap<String, Packet>,
    pub(super) registers: BTreeMap<String, Register>,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Layout {
    /// The bytes of the fixed part, less those of optional fields.
    pub(super) size: u32,
    pub(super) fields: Vec<Field>,
    /// A list that takes the rest: its name, and the type of its elements.
    pub(super) tail: Option<(String, Kind)>,
}

#[derive(Clone)]
pub(super) struct Packet {
    pub(super) framing: Framing,
    pub(super) opcode: u32,
    /// Empty for all.
    pub(super) engines: Vec<&'static str>,
    /// Whether the table gives the count's usual value.
    pub(super) states_length: bool,
    pub(super) layout: Layout,
}

/// What a packet cannot vary by generation.
#[derive(Clone, PartialEq)]
pub(super) struct Framing {
    /// `None` for the stream's default.
    pub(super) header: Option<&'static str>,
    /// `None` for the header's.
    pub(super) length: Option<String>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Register {
    pub(super) address: u32,
    pub(super) layout: Option<String>,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Field {
    pub(super) name: String,
    /// In bits from the record's start.
    pub(super) start: u32,
    pub(super) width: u32,
    pub(super) kind: Kind,
    pub(super) array: Option<Array>,
    pub(super) preset: Option<Preset>,
    pub(super) nonzero: bool,
    pub(super) hex: bool,
    pub(super) optional: bool,
    pub(super) overlaps: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Array {
    pub(super) count: u32,
    /// In bytes.
    pub(super) stride: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Preset {
    Default(u64),
    Constant(u64),
}

#[derive(Clone, Default, PartialEq)]
pub(super) enum Kind {
    #[default]
    Unsigned,
    Signed,
    Bool,
    Float,
    /// The type's name, such as `u4.8`.
    Fixed(String),
    /// The value is the bits shifted left by this much.
    Address(u32),
    Bytes,
    Enum(String),
    /// The labels of an enum that is yet to be named.
    Labelled(Labels),
    Record(String),
}

impl Table {
    pub(super) fn layouts_mut(&mut self) -> impl Iterator<Item = (&String, &mut Layout)> {
        self.records.iter_mut().chain(self.packets.iter_mut().map(|(name, packet)| (name, &mut packet.layout)))
    }
}

impl Layout {
    /// Makes the fields' names distinct, also from `reserved`, and declares their overlaps.
    pub(super) fn new(size: u32, mut fields: Vec<Field>, mut tail: Option<(String, Kind)>, reserved: &[&str]) -> Self {
        fields.sort_by_key(|field| field.start);
        let mut taken = Distinct::new(names::snake);
        for name in reserved {
            taken.take(name);
        }
        for name in fields.iter_mut().map(|field| &mut field.name).chain(tail.iter_mut().map(|(name, _)| name)) {
            *name = taken.claim(std::mem::take(name));
        }
        let mut covered = vec![false; fields.iter().map(Field::end).max().unwrap_or(0) as usize];
        for field in &mut fields {
            for start in field.starts() {
                let bits = &mut covered[start as usize..][..field.width as usize];
                field.overlaps |= bits.contains(&true);
                bits.fill(true);
            }
        }
        Self { size, fields, tail }
    }
}

impl Field {
    /// The first bit of each element.
    fn starts(&self) -> impl Iterator<Item = u32> + use<> {
        let (start, Array { count, stride }) = (self.start, self.array.unwrap_or(Array { count: 1, stride: 0 }));
        (0..count).map(move |index| start + 8 * stride * index)
    }

    /// The bit after the last.
    pub(super) fn end(&self) -> u32 {
        self.start + self.array.map_or(0, |array| 8 * array.stride * (array.count - 1)) + self.width
    }

    /// Whether `value` fits in the field's bits.
    pub(super) fn holds(&self, value: u64) -> bool {
        value.checked_shr(self.width).unwrap_or(0) == 0
    }
}
