//! A record in one generation, as its C struct holds it.

use std::collections::{BTreeSet, HashMap};

use gpuspec_core::{Computed, Field, Generation, Gens, Item, Length, Member, Record, Role, Shapes};

use super::namespace::Prefix;
use super::{numbers, settled};
use crate::emit::plan::{self, ShapePlan};
use crate::rust_type::{Element, Repeat, RustType};

pub(super) struct CRecord {
    pub(super) record: &'static Record,
    pub(super) generation: Generation,
    pub(super) prefix: Prefix,
    /// The struct's tag, with which the names of its functions start.
    pub(super) name: String,
    /// In the order in which packing tries them.
    pub(super) plans: Vec<ShapePlan>,
    pub(super) slots: Vec<CSlot>,
    by_name: HashMap<&'static str, usize>,
    /// The offsets of the words that have reserved bits in any shape.
    pub(super) reserved: Vec<u32>,
    /// Whether its length can cover more than its layout.
    pub(super) has_surplus: bool,
}

/// The definitions of a field or sequence member that share a name.
pub(super) struct CSlot {
    pub(super) name: &'static str,
    pub(super) ident: String,
    pub(super) doc: &'static str,
    pub(super) element: Element,
    pub(super) holding: Holding,
    /// The shapes that take it from the caller.
    pub(super) shapes: Shapes,
    pub(super) is_optional: bool,
    /// The literal of a number's default.
    pub(super) default: String,
    /// Whether packing can work it out.
    pub(super) is_computed: bool,
    pub(super) is_padded: bool,
}

/// How a struct holds a slot.
#[derive(Clone, Copy)]
pub(super) enum Holding {
    /// In itself: one value or an array. Bytes and text have `size` bytes each.
    Value { count: Option<u32>, size: u32 },
    /// As a pointer and a count.
    Pointer(&'static Member),
}

impl CRecord {
    pub(super) fn new(record: &'static Record, generation: Generation, prefix: &Prefix) -> Self {
        let (plans, shapes) = (plan::shapes(record, Gens::from_iter([generation])), record.shapes_in(generation));
        let fields = record.fields.chunk_by(|a, b| a.name == b.name);
        let members = record.members.chunk_by(|a, b| a.name == b.name);
        let slots: Vec<_> = fields
            .filter_map(|namesakes| CSlot::of_fields(namesakes, shapes, &plans, prefix))
            .chain(members.filter_map(|namesakes| CSlot::of_members(namesakes, shapes, prefix)))
            .collect();
        let reserved = shapes.iter().flat_map(|shape| record.shape(shape).reserved).map(|&(byte, _)| byte);
        Self {
            record,
            generation,
            prefix: prefix.clone(),
            name: prefix.tag(record),
            by_name: slots.iter().enumerate().map(|(index, slot)| (slot.name, index)).collect(),
            slots,
            reserved: BTreeSet::from_iter(reserved).into_iter().collect(),
            has_surplus: plans.iter().any(|plan| can_have_surplus(record, plan, generation)),
            plans,
        }
    }

    /// The slot of a member, or of a field that `is_in_struct`.
    pub(super) fn slot(&self, name: &str) -> &CSlot {
        &self.slots[self.by_name[name]]
    }

    /// The fields of a shape that the struct has, with their slots.
    pub(super) fn fields(&self, plan: &ShapePlan) -> impl Iterator<Item = (&'static Field, &CSlot)> + Clone {
        self.record
            .fields_of(plan.shape)
            .filter(|field| is_in_struct(field))
            .map(|field| (field, self.slot(field.name)))
    }

    /// A shape's reserved bits, in runs of neighbouring words with one mask.
    pub(super) fn reserved_runs(&self, plan: &ShapePlan) -> impl Iterator<Item = ReservedRun> {
        let runs = self.record.shape(plan.shape).reserved.chunk_by(|a, b| a.0 + 4 == b.0 && a.1 == b.1);
        // Short runs need no loop.
        let runs = runs.flat_map(|run| run.chunks(if run.len() > 16 { run.len() } else { 1 }));
        runs.map(|run| ReservedRun {
            index: self.reserved.partition_point(|&byte| byte < run[0].0),
            word: run[0].0 as usize / 4,
            count: run.len(),
            mask: run[0].1,
        })
    }
}

/// Words whose bits of `mask` no field covers.
pub(super) struct ReservedRun {
    /// Where the first is kept in the struct's array.
    pub(super) index: usize,
    pub(super) word: usize,
    pub(super) count: usize,
    pub(super) mask: u32,
}

/// Constants and lengths are packing's business alone.
fn is_in_struct(field: &Field) -> bool {
    match field.role {
        Role::Plain | Role::Tally | Role::Placement | Role::Computed(_) => true,
        Role::Constant | Role::RecordLength | Role::MemberLength => false,
    }
}

/// How packing works a field out. It cannot know a record's place in a file, so the caller gives what depends on that.
pub(super) fn computed(field: &Field) -> Option<&'static Computed> {
    match field.role {
        Role::Computed(computed) if computed.offset == 0 => Some(computed),
        _ => None,
    }
}

fn can_have_surplus(record: &Record, plan: &ShapePlan, generation: Generation) -> bool {
    let Some(rule) = record.length_rule(generation) else { return false };
    let beyond = rule.sum.constant - plan.size as i64;
    match Vec::from_iter(record.members_of(plan.shape))[..] {
        [] => !rule.sum.terms.is_empty() || beyond != 0,
        [&Member { length: Length::Rest, stride: Some(stride), .. }] => {
            beyond % i64::from(stride) != 0 || rule.sum.terms.iter().any(|term| !term.factor.is_multiple_of(stride))
        }
        _ => true,
    }
}

impl CSlot {
    fn new(name: &'static str, element: Element, holding: Holding, prefix: &Prefix) -> Self {
        Self {
            name,
            ident: prefix.member(name),
            doc: "",
            element,
            holding,
            shapes: Shapes::NONE,
            is_optional: false,
            default: String::new(),
            is_computed: false,
            is_padded: false,
        }
    }

    fn of_fields(namesakes: &[Field], every: Shapes, plans: &[ShapePlan], prefix: &Prefix) -> Option<Self> {
        let fields =
            Vec::from_iter(namesakes.iter().filter(|own| own.shapes.meets(every) && is_in_struct(own)).copied());
        let element = RustType::of_fields(&fields)?.element;
        let (plan, first) =
            plans.iter().find_map(|plan| Some((plan, fields.iter().find(|field| field.shapes.has(plan.shape))?)))?;
        let holding = Holding::Value { count: first.count, size: fields.iter().map(|field| field.bits.size).max()? };
        let shapes = fields.iter().fold(Shapes::NONE, |all, field| all | field.shapes) & every;
        let default = first
            .is_number()
            .then(|| numbers::literal(first, element == Element::Bool, settled::default_bits(plan, first)));
        Some(Self {
            doc: fields.iter().map(|field| field.doc).find(|doc| !doc.is_empty()).unwrap_or_default(),
            shapes,
            is_optional: shapes != every,
            default: default.unwrap_or_default(),
            is_computed: fields.iter().any(|field| computed(field).is_some()),
            ..Self::new(first.name, element, holding, prefix)
        })
    }

    fn of_members(namesakes: &'static [Member], every: Shapes, prefix: &Prefix) -> Option<Self> {
        let members = namesakes.iter().filter(|member| member.shapes.meets(every));
        let first = members.clone().next()?;
        let RustType { element, repeat } = RustType::of_members(std::slice::from_ref(first))?;
        let is_pointer = repeat != Repeat::Once || matches!(element, Element::Bytes | Element::Text);
        let holding = if is_pointer { Holding::Pointer(first) } else { Holding::Value { count: None, size: 0 } };
        let shapes = members.clone().fold(Shapes::NONE, |all, member| all | member.shapes) & every;
        let default = match first.item {
            Item::Number(field) => numbers::literal(field, element == Element::Bool, 0),
            _ => String::new(),
        };
        Some(Self {
            doc: first.doc,
            shapes,
            is_optional: shapes != every,
            default,
            is_padded: members.clone().any(Member::is_padded),
            ..Self::new(first.name, element, holding, prefix)
        })
    }

    pub(super) fn is_flag(&self) -> bool {
        self.element == Element::Bool
    }

    /// The member of `v` that holds the value, or points to the items.
    pub(super) fn value(&self) -> String {
        format!("v->{}", self.ident)
    }

    /// The name of a member that goes with this one, such as `values_count`.
    pub(super) fn companion(&self, suffix: &str) -> String {
        let stem = if self.ident.starts_with('_') { &self.ident } else { self.name };
        format!("{stem}_{suffix}")
    }

    /// How many items it has in `v`.
    pub(super) fn count(&self) -> String {
        match self.holding {
            Holding::Value { .. } => "1".to_owned(),
            Holding::Pointer(_) => format!("v->{}", self.companion("count")),
        }
    }
}
