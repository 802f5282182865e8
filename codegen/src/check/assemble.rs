//! Joins the layouts of a record into one descriptor.

use gpuspec_core::{
    Choice, Field, Generation, Item, Length, LengthRule, Member, Record, Role, Shape, ShapeId, Shapes, Sum,
};

use super::layout::Layout;
use super::records::Draft;
use super::{Checker, all, leak, limits, naming};
use crate::names;
use crate::rust_type::RustType;
use crate::syntax::Text;

/// A record's size in one generation.
#[derive(Clone, Copy, Default)]
pub(super) struct Measure {
    pub(super) least: u32,
    /// Its size, if it always has the same.
    pub(super) exact: Option<u32>,
    /// Whether it takes all the bytes that it is given.
    pub(super) is_open: bool,
}

/// The definitions that share a name, each with the shapes that have it.
struct Slot<T> {
    name: Text,
    definitions: Vec<(T, Shapes)>,
}

impl Checker<'_> {
    pub(super) fn assemble(&mut self, draft: &Draft<'_>, layouts: &[Layout]) -> Option<(Record, Vec<Measure>)> {
        if layouts.len() > limits::LAYOUTS {
            let most = limits::LAYOUTS;
            return self.errors.error(
                draft.name,
                format_args!("`{}` has over {most} layouts across its generations and variants", draft.name),
            );
        }
        let mut order: Vec<usize> = (0..layouts.len()).collect();
        order.sort_by_cached_key(|&index| layouts[index].given_names().len());
        let id = |index: usize| ShapeId(order.iter().position(|&other| other == index).unwrap_or(0) as u8);
        let numbered = || layouts.iter().enumerate().map(|(index, layout)| (id(index), layout));
        let field_slots = slots(numbered().map(|(id, layout)| (id, &layout.fields[..])));
        let member_slots = slots(numbered().map(|(id, layout)| (id, &layout.members[..])));
        let slot_names = field_slots.iter().map(|slot| slot.name).chain(member_slots.iter().map(|slot| slot.name));
        naming::unique(slot_names.map(|name| (name, names::snake(&name))), self.errors);
        self.order_agrees(layouts, &member_slots)?;
        let tidy = |shapes| if shapes == Shapes::first(layouts.len()) { Shapes::ALL } else { shapes };
        let fields =
            self.joined(&field_slots, |field, shapes| Field { shapes: tidy(shapes), ..field }, RustType::of_fields);
        let members = self.joined(
            &member_slots,
            |member, shapes| Member { shapes: tidy(shapes), ..member },
            RustType::of_members,
        );
        let record = Record {
            gens: self.tidy(draft.common.gens),
            lengths: self.length_rules(layouts),
            fields: fields?,
            members: members?,
            shapes: leak(order.iter().map(|&index| &layouts[index]).map(|layout| Shape {
                gens: self.tidy(layout.gens),
                size: layout.size,
                reserved: leak(layout.reserved.iter().copied()),
            })),
            choices: leak(numbered().flat_map(|(shape, layout)| choices(shape, layout))),
            has_variants: has_variants(layouts),
            ..draft.record
        };
        let measures: Vec<_> = self.all_gens.iter().map(|generation| self.measure_in(layouts, generation)).collect();
        if measures.iter().any(|measure| measure.least > limits::LEAST_SIZE) {
            return self.errors.error(
                draft.name,
                format_args!("even the shortest `{}` is over {} bytes", draft.name, limits::LEAST_SIZE),
            );
        }
        Some((record, measures))
    }

    fn joined<T: Copy>(
        &mut self,
        slots: &[Slot<T>],
        placed: impl Fn(T, Shapes) -> T,
        rust_type: fn(&[T]) -> Option<RustType>,
    ) -> Option<&'static [T]> {
        let joined = all(slots.iter().map(|Slot { name, definitions }| {
            let definitions: Vec<_> =
                definitions.iter().map(|&(definition, shapes)| placed(definition, shapes)).collect();
            let unlike = "have types too unlike for one Rust type; give them different names";
            rust_type(&definitions)
                .or_else(|| self.errors.error(*name, format_args!("the definitions of `{name}` {unlike}")))?;
            Some(definitions)
        }))?;
        Some(joined.concat().leak())
    }

    fn order_agrees(&mut self, layouts: &[Layout], slots: &[Slot<Member>]) -> Option<()> {
        let position = |name: Text| slots.iter().position(|slot| slot.name == name);
        let mut pairs = layouts.iter().flat_map(|layout| layout.members.windows(2));
        let Some(pair) = pairs.find(|pair| position(pair[0].0) > position(pair[1].0)) else { return Some(()) };
        self.errors.error(
            pair[1].0,
            format_args!("another variant has `{}` before `{}`; rename one of them here", pair[1].0, pair[0].0),
        )
    }

    fn length_rules(&self, layouts: &[Layout]) -> &'static [LengthRule] {
        let mut rules: Vec<LengthRule> = Vec::new();
        for (gens, (sum, least)) in layouts.iter().filter_map(|layout| Some((layout.gens, layout.rule?))) {
            match rules.iter_mut().find(|rule| rule.sum == sum) {
                Some(rule) => rule.gens = rule.gens | gens,
                None => rules.push(LengthRule { gens, sum, least }),
            }
        }
        leak(rules.into_iter().map(|rule| LengthRule { gens: self.tidy(rule.gens), ..rule }))
    }

    fn measure_in(&self, layouts: &[Layout], generation: Generation) -> Measure {
        let measures = layouts.iter().filter(|layout| layout.gens.has(generation)).map(|layout| match layout.rule {
            Some((Sum { constant, terms: [] }, _)) => {
                Measure { least: constant as u32, exact: Some(constant as u32), is_open: false }
            }
            Some((_, least)) => Measure { least: least.max(layout.size), exact: None, is_open: false },
            None => layout.members.iter().map(|(_, member)| self.measure_member(member, generation)).fold(
                Measure { least: layout.size, exact: Some(layout.size), is_open: false },
                |sum, next| Measure {
                    least: sum.least.saturating_add(next.least),
                    exact: sum.exact.zip(next.exact).map(|(a, b)| a.saturating_add(b)),
                    is_open: next.is_open,
                },
            ),
        });
        let either = |a: Measure, b: Measure| Measure {
            least: a.least.min(b.least),
            exact: a.exact.filter(|_| a.exact == b.exact),
            is_open: a.is_open || b.is_open,
        };
        measures.reduce(either).unwrap_or_default()
    }

    pub(super) fn measure_member(&self, member: &Member, generation: Generation) -> Measure {
        let item = match member.item {
            Item::Record(record) => self.records[record.id as usize].measures[usize::from(generation.0)].least,
            _ => member.stride.unwrap_or(1),
        };
        let (least, constant) = match member.length {
            Length::Single => (item, true),
            Length::Sum(Sum { constant, terms: [] }) => (item.saturating_mul(constant as u32), true),
            Length::Prefix(bits) => (bits.size, false),
            Length::Sum(_) | Length::Rest => (0, false),
        };
        let least = least.max(member.capacity.map_or(0, |capacity| capacity.count.saturating_mul(capacity.size)));
        let is_exact = constant && member.stride.is_some() && member.align == 1 && member.capacity.is_none();
        Measure { least, exact: is_exact.then_some(least), is_open: self.takes_rest(member, generation) }
    }
}

/// Merges the layouts' lists by name. A new name goes after the one before it in its own layout.
fn slots<'l, T: Copy + PartialEq + 'l>(lists: impl Iterator<Item = (ShapeId, &'l [(Text, T)])>) -> Vec<Slot<T>> {
    let mut slots: Vec<Slot<T>> = Vec::new();
    for (shape, list) in lists {
        let (own, mut next) = (Shapes::from_iter([shape]), 0);
        for &(name, definition) in list {
            let index =
                (next..slots.len()).chain(0..next).find(|&index| slots[index].name == name).unwrap_or_else(|| {
                    slots.insert(next, Slot { name, definitions: Vec::new() });
                    next
                });
            let definitions = &mut slots[index].definitions;
            match definitions.iter_mut().find(|(known, _)| *known == definition) {
                Some((_, shapes)) => *shapes = *shapes | own,
                None => definitions.push((definition, own)),
            }
            next = index + 1;
        }
    }
    slots
}

fn choices(shape: ShapeId, layout: &Layout) -> impl Iterator<Item = Choice> {
    layout.tests.iter().map(move |tests| {
        // With no length to go by, a record that is cut short must not pass for a shorter variant.
        let tested = tests.iter().map(|test| test.bits.range().end as u32).max().unwrap_or(0);
        Choice {
            shape,
            needs: if layout.rule.is_some() { layout.size } else { tested },
            tests: leak(tests.iter().copied()),
        }
    })
}

fn has_variants(layouts: &[Layout]) -> bool {
    layouts.iter().enumerate().any(|(index, layout)| {
        let constants = layout.fields.iter().filter(|(_, field)| field.role == Role::Constant).count();
        layout.tests[0].len() > constants || layouts[..index].iter().any(|other| other.gens.meets(layout.gens))
    })
}
