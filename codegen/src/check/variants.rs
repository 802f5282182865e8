//! Every variant can be chosen, in decoding and in encoding.

use std::cmp::Reverse;

use gpuspec_core::text::did_you_mean;
use gpuspec_core::{Field, Generation, Gens, Item, Kind, Role, Term, Test};

use super::fields::DeclaredField;
use super::layout::Layout;
use super::records::{Draft, Layer};
use super::{Checker, all, conditions};
use crate::syntax::Text;

impl Checker<'_> {
    /// Every layout of a record, in the order in which decoding tries them.
    pub(super) fn layouts(&mut self, draft: &Draft<'_>) -> Option<Vec<Layout>> {
        let only = [Layer { at: draft.name, gens: draft.common.gens, ..Layer::default() }];
        let variants = if draft.variants.is_empty() { &only[..] } else { &draft.variants };
        let mut merged: Vec<Layout> = Vec::new();
        for gens in classes(draft) {
            let present = variants.iter().enumerate().filter(|(_, variant)| variant.gens.meets(gens));
            let mut layouts = all(present.map(|variant| self.lay_out(draft, variant, gens)))?.concat();
            layouts.retain(|layout| !layout.tests.is_empty());
            if layouts.is_empty() {
                let missing = self.gens_text(gens);
                return self.errors.error(
                    draft.name,
                    format_args!("`{}` has no variant for {missing}; add one, or limit its generations", draft.name),
                );
            }
            all(layouts.iter().map(|layout| self.is_long_enough(layout)))?;
            all((0..layouts.len()).map(|index| self.distinct(&layouts[index], &layouts[..index])))?;
            for mut layout in layouts {
                let same = merged.iter_mut().find(|known| {
                    layout.gens = known.gens;
                    **known == layout
                });
                match same {
                    Some(known) => known.gens = known.gens | gens,
                    None => merged.push(Layout { gens, ..layout }),
                }
            }
        }
        merged.sort_by_key(|layout| (layout.variant.0, Reverse(layout.size)));
        Some(merged)
    }

    /// Checks that the record's length can reach the layout's size.
    fn is_long_enough(&mut self, layout: &Layout) -> Option<()> {
        let Some((sum, _)) = layout.rule else { return Some(()) };
        let longest = |tests: &Vec<Test>| {
            let most = |term: &Term| {
                tests.iter().find(|test| test.bits == term.bits).map_or(term.bits.max(), |test| test.high)
            };
            let terms = sum.terms.iter().map(|term| i128::from(most(term)) * i128::from(term.factor));
            terms.sum::<i128>() + i128::from(sum.constant)
        };
        let (size, longest) = (layout.size, layout.tests.iter().map(longest).max()?);
        if longest >= size.into() {
            return Some(());
        }
        self.errors
            .error(layout.variant.1, format_args!("this layout has {size} bytes, but `length` gives at most {longest}"))
    }

    /// Checks a layout against those that decoding tries before it.
    fn distinct(&mut self, layout: &Layout, earlier: &[Layout]) -> Option<()> {
        let (framed, generation) = (layout.rule.is_some(), layout.gens.lowest()?);
        let members = layout.members.iter().map(|(_, member)| self.measure_member(member, generation).least);
        let least = members.fold(layout.size, u32::saturating_add);
        for other in earlier {
            let implied = |ours: &Vec<Test>| {
                other.tests.iter().any(|theirs| theirs.iter().all(|test| ours.iter().any(|own| implies(own, test))))
            };
            let problem = if layout.rule != other.rule {
                "the variants of a record must agree on its `length`"
            } else if layout.tests.iter().all(implied) && (!framed || other.size <= least) {
                "this variant is never chosen"
            } else if !framed && other.tests.iter().flatten().any(|test| test.bits.range().end > layout.size as usize) {
                "this variant ends before the field that selects an earlier one, so the record needs a `length`"
            } else if layout.tests == other.tests && layout.given_names() == other.given_names() {
                "this variant differs from an earlier one only in size, so encoding could not choose; add a field"
            } else if layout.given_names() == other.given_names() && only_constants_decide(other, layout) {
                "only a `const` tells this variant from an earlier one, so encoding could not choose; use `when`"
            } else {
                continue;
            };
            self.errors.clash(layout.variant.1, problem, other.variant.1, "this one is tried first");
            return None;
        }
        Some(())
    }

    /// Adds a layer's constants and `when` to each of the alternative sets of tests.
    pub(super) fn tests(
        &mut self,
        layer: &Layer<'_>,
        mut sets: Vec<Vec<Test>>,
        fields: &[DeclaredField],
        generation: Generation,
    ) -> Option<Vec<Vec<Test>>> {
        let constants =
            layer.fields.iter().filter(|declared| declared.gens.has(generation)).map(|declared| declared.field);
        for field in constants.filter(|field| field.role == Role::Constant) {
            sets.iter_mut().for_each(|set| {
                set.push(Test { name: field.name, bits: field.bits, low: field.preset, high: field.preset })
            });
        }
        for &(name, values) in layer.when {
            let field = self.tested(name, fields, generation)?;
            sets = conditions::narrowed(&sets, field, (name, values), generation, self.errors)?;
        }
        Some(sets)
    }

    /// The field that an entry of a `when` names.
    fn tested<'f>(&mut self, name: Text, fields: &'f [DeclaredField], generation: Generation) -> Option<&'f Field> {
        let Some(declared) = fields.iter().find(|field| field.name == name) else {
            let hint = did_you_mean(&name, fields.iter().map(|field| field.name.as_str()));
            let place = self.for_gens(Gens::from_iter([generation]));
            return self.errors.error(name, format_args!("the record has no field `{name}`{place}{hint}"));
        };
        if declared.optional {
            return self.errors.error(name, conditions::UNTESTABLE);
        }
        Some(&declared.field)
    }
}

impl Layout {
    /// The names that a dump always gives for this layout, sorted.
    pub(super) fn given_names(&self) -> Vec<&'static str> {
        let fields = self.fields.iter().filter(|(_, field)| field.role == Role::Plain).map(|(_, field)| field.name);
        let mut names: Vec<_> = fields.chain(self.members.iter().map(|(_, member)| member.name)).collect();
        names.sort_unstable();
        names
    }
}

/// Whether the values of some record of the `later` layout would do for the `earlier` too, or the other way round.
fn only_constants_decide(earlier: &Layout, later: &Layout) -> bool {
    let is_constant = |layout: &Layout, test: &Test| {
        layout.fields.iter().any(|(_, field)| field.name == test.name && field.role == Role::Constant)
    };
    let disagree = |a: &Test, b: &Test| {
        a.name == b.name && !is_constant(earlier, a) && !is_constant(later, b) && (a.high < b.low || b.high < a.low)
    };
    let share_values =
        |ours: &Vec<Test>, theirs: &Vec<Test>| !ours.iter().any(|a| theirs.iter().any(|b| disagree(a, b)));
    earlier.tests.iter().any(|ours| {
        let decides = |theirs: &Vec<Test>| ours.iter().any(|test| is_constant(earlier, test) && !theirs.contains(test));
        later.tests.iter().any(|theirs| decides(theirs) && share_values(ours, theirs))
    })
}

fn implies(test: &Test, other: &Test) -> bool {
    if test.bits == other.bits {
        return other.low <= test.low && test.high <= other.high;
    }
    // One value settles a field within its bits, whatever lies around them.
    let [zeros, ones] = [0, u8::MAX].map(|around| {
        let mut bytes = vec![around; test.bits.range().end.max(other.bits.range().end)];
        test.bits.set(&mut bytes, test.low);
        other.bits.get(&bytes)
    });
    test.low == test.high && zeros == ones && (other.low..=other.high).contains(&zeros)
}

/// Splits a record's generations into sets that are sure to have the same layouts.
fn classes(draft: &Draft<'_>) -> Vec<Gens> {
    let mut classes = vec![draft.common.gens];
    let mut split = |by: Gens| {
        if classes.iter().any(|&class| class.meets(by) && !(class - by).is_empty()) {
            classes =
                classes.iter().flat_map(|&class| [class & by, class - by]).filter(|class| !class.is_empty()).collect();
        }
    };
    let mut depends_on_others = false;
    for layer in draft.variants.iter().chain([&draft.common]) {
        split(layer.gens);
        layer
            .fields
            .iter()
            .map(|field| field.gens)
            .chain(layer.members.iter().map(|member| member.gens))
            .for_each(&mut split);
        depends_on_others |= !layer.when.is_empty()
            || layer.fields.iter().any(|declared| matches!(declared.field.kind, Kind::Record(_)))
            || layer.members.iter().any(|declared| matches!(declared.member.item, Item::Record(_)));
    }
    if depends_on_others {
        draft.common.gens.iter().for_each(|generation| split(Gens::from_iter([generation])));
    }
    classes.sort_by_key(|class| class.lowest());
    classes
}
