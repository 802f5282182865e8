//! What is to be generated of a format, and what the emitters need to know of it as a whole.

use std::collections::{HashMap, HashSet};

use gpuspec_core::{Enum, Field, Format, Gens, Item, Kind, Member, Record, Register, Shapes, describe};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::slots::{self, Slot};
use crate::emit::plan;
use crate::model::Spec;
use crate::names;

/// Which values to generate beside the views.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ownership {
    /// None.
    Views,
    /// Those that need no heap: their lists, bytes and text are borrowed.
    WithoutAlloc,
    /// Those, and values that own what they hold.
    ViewsAndValues,
}

/// What to generate.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Which values.
    pub ownership: Ownership,
    /// The generations that the types are for. The descriptors always have all.
    pub generations: Gens,
    /// Whether owned values derive `Serialize` and `Deserialize`.
    pub serde: bool,
}

impl From<Ownership> for Options {
    fn from(ownership: Ownership) -> Self {
        Self { ownership, generations: Gens::ALL, serde: false }
    }
}

pub(super) struct Target<'s> {
    spec: &'s Spec,
    pub(super) format: &'static Format,
    pub(super) options: Options,
    pub(super) gens: Gens,
    /// The records that get types, in the format's order.
    pub(super) records: Vec<&'static Record>,
    /// The registers that get types, each as its definitions with one layout. A type's number is its index plus 1.
    pub(super) registers: Vec<Vec<&'static Register>>,
    /// By a record's id.
    usage: Vec<Usage>,
    /// By an enum's name.
    enum_usage: HashMap<&'static str, EnumUsage>,
    type_names: HashSet<String>,
}

/// How a record is used, and what it holds.
#[derive(Clone, Default)]
pub(super) struct Usage {
    /// Whether it holds a list, bytes or text, however deep.
    pub(super) has_content: bool,
    /// Whether another has it in its fixed part.
    pub(super) is_placed: bool,
    pub(super) is_packet: bool,
    /// The strides of the lists that hold it.
    pub(super) strides: Vec<Option<u32>>,
    /// The numbers of the registers whose types have its fields.
    pub(super) registers: Vec<usize>,
    /// Its variants in the generations that get types.
    pub(super) variants: Vec<describe::Variant>,
}

/// How fields use an enum.
#[derive(Clone, Copy, Default)]
pub(super) struct EnumUsage {
    /// The generations in which one of its values can be encoded.
    pub(super) gens: Gens,
    /// Whether its values are masks to combine.
    pub(super) is_flags: bool,
}

impl<'s> Target<'s> {
    pub(super) fn new(spec: &'s Spec, options: Options) -> Self {
        let (format, gens) = (spec.format, options.generations & spec.format.gens());
        let records: Vec<_> = spec.typed_records.iter().copied().filter(|record| record.gens.meets(gens)).collect();
        let views = records.iter().map(|record| names::view(record.name));
        let own = records.iter().map(|record| record.name).chain(spec.typed_enums.iter().map(|labels| labels.name));
        let type_names = own.map(names::camel).chain(views).collect();
        let (usage, registers) = (vec![Usage::default(); format.records.len()], typed_registers(spec, gens));
        let mut target =
            Self { spec, format, options, gens, records, registers, usage, enum_usage: HashMap::new(), type_names };
        for record in target.records.clone() {
            target.note_contents(record);
        }
        for record in format.stream.iter().flat_map(|stream| stream.records()) {
            target.usage[record.id as usize].is_packet = true;
        }
        for (number, definitions) in (1..).zip(&target.registers) {
            if let Some(layout) = packed_layout(definitions[0]) {
                target.usage[layout.id as usize].registers.push(number);
            }
        }
        target
    }

    /// Notes what a record holds. Those records must have been noted.
    fn note_contents(&mut self, record: &Record) {
        let (shapes, mut has_content) = (self.shapes(record), false);
        for field in record.fields.iter().filter(|field| field.shapes.meets(shapes)) {
            match field.kind {
                Kind::Bytes | Kind::Text => has_content = true,
                Kind::Record(held) => {
                    has_content |= self.usage(held).has_content;
                    self.usage[held.id as usize].is_placed = true;
                }
                Kind::Enum(labels) => {
                    let usage = self.enum_usage.entry(labels.name).or_default();
                    usage.gens |= describe::gens_of(record, field.shapes) & self.gens;
                    usage.is_flags |= field.flags;
                }
                _ => {}
            }
        }
        for member in record.members.iter().filter(|member| member.shapes.meets(shapes)) {
            has_content |= match member.item {
                Item::Record(held) => {
                    self.usage[held.id as usize].strides.extend(member.is_list().then_some(member.stride));
                    member.is_list() || self.usage(held).has_content
                }
                Item::Number(_) | Item::Leb128(_) => member.is_list(),
                _ => true,
            };
        }
        self.usage[record.id as usize].has_content = has_content;
        self.usage[record.id as usize].variants = describe::variants(self.format, record, self.gens);
    }

    pub(super) fn usage(&self, record: &Record) -> &Usage {
        &self.usage[record.id as usize]
    }

    pub(super) fn is_typed(&self, record: &Record) -> bool {
        self.spec.is_typed(record) && record.gens.meets(self.gens)
    }

    pub(super) fn is_typed_enum(&self, labels: &Enum) -> bool {
        self.spec.typed_enums.contains(&labels)
    }

    pub(super) fn has_alloc(&self) -> bool {
        self.options.ownership == Ownership::ViewsAndValues
    }

    pub(super) fn enum_usage(&self, name: &str) -> EnumUsage {
        self.enum_usage.get(name).copied().unwrap_or_default()
    }

    pub(super) fn shapes(&self, record: &Record) -> Shapes {
        plan::shapes_in(record, self.gens)
    }

    pub(super) fn fields(&self, record: &Record) -> Vec<Slot<Field>> {
        slots::fields_in(record, self.shapes(record))
    }

    pub(super) fn members(&self, record: &Record) -> Vec<Slot<Member>> {
        slots::members_in(record, self.shapes(record))
    }

    /// The name of a further type for the record or enum `name`. It gives way to the types that the spec names.
    pub(super) fn companion(&self, name: &str, suffix: &str) -> Ident {
        let name = names::camel(&format!("{name}_{suffix}"));
        names::ident(&if self.type_names.contains(&name) { name + "_" } else { name })
    }

    /// The `generation` parameter of a public function, and the argument that it passes on.
    /// A format with no generations has no such parameter.
    pub(super) fn generation_parameter(&self) -> (TokenStream, TokenStream) {
        if self.format.generations.is_empty() {
            (quote!(), quote!(rt::Generation(0)))
        } else {
            (quote!(generation: Gen,), quote!(generation.into()))
        }
    }

    /// The derives for serde, with `settings`, if they are wanted.
    pub(super) fn serde(&self, settings: TokenStream) -> Option<TokenStream> {
        (self.options.serde && self.has_alloc()).then(
            || quote!(#[derive(rt::serde::Serialize, rt::serde::Deserialize)] #[serde(crate = "rt::serde", #settings)]),
        )
    }
}

/// The register's layout, if it is only numbers and fills the register, and so packs to its bits and back with no heap.
pub(super) fn packed_layout(register: &Register) -> Option<&'static Record> {
    let fills = |layout: &Record| layout.shapes.iter().all(|shape| shape.size == 4 * u32::from(register.words));
    register.layout.filter(|layout| fills(layout) && layout.fields.iter().all(Field::is_number))
}

/// The definitions of each register in `gens`, by name and layout. Those with a layout come first, then the oldest.
fn typed_registers(spec: &Spec, gens: Gens) -> Vec<Vec<&'static Register>> {
    let wanted =
        |register: &&Register| register.gens.meets(gens) && register.layout.is_none_or(|layout| spec.is_typed(layout));
    let mut registers: Vec<_> = spec.typed_registers.iter().copied().filter(wanted).collect();
    let key = |register: &Register| (register.name, register.words, register.layout.map(|layout| layout.id));
    registers.sort_by_key(|register| (key(register), register.gens.lowest()));
    let mut groups: Vec<_> = registers.chunk_by(|a, b| key(a) == key(b)).map(<[_]>::to_vec).collect();
    groups.sort_by_key(|group| (group[0].name, group[0].layout.is_none(), group[0].gens.lowest()));
    groups
}
