//! Every variant can be chosen, in decoding and in encoding.

use gpuspec_core::{Generation, Role, Test};

use crate::Diagnostics;
use crate::check::parts::catalog::Catalog;
use crate::check::parts::collect::all;
use crate::check::parts::drafts::ShapeDraft;

/// `layouts` are in the order in which decoding tries them.
pub fn check(layouts: &[ShapeDraft], catalog: &Catalog, errors: &mut Diagnostics) -> Option<()> {
    all(layouts.iter().enumerate().map(|(index, layout)| {
        for other in &layouts[..index] {
            let shortest = (layout.gens & other.gens).iter().map(|generation| least_size(layout, generation, catalog));
            if let Some(problem) = shortest.max().and_then(|least| problem(layout, least, other)) {
                errors.clash(layout.variant.1, problem, other.variant.1, "this one is tried first");
                return None;
            }
        }
        Some(())
    }))
    .map(drop)
}

fn least_size(layout: &ShapeDraft, generation: Generation, catalog: &Catalog) -> u32 {
    let members = layout.members.iter().map(|(_, member)| catalog.measure_member(member, generation).least);
    members.fold(layout.size, u32::saturating_add)
}

/// What keeps `layout`, which has `least` bytes or more, from being told from an `earlier` one.
fn problem(layout: &ShapeDraft, least: u32, earlier: &ShapeDraft) -> Option<&'static str> {
    let framed = layout.rule.is_some();
    let implied = |ours: &Vec<Test>| {
        earlier.tests.iter().any(|theirs| theirs.iter().all(|test| ours.iter().any(|own| implies(own, test))))
    };
    if layout.rule != earlier.rule {
        Some("the variants of a record must agree on its `length`")
    } else if layout.tests.iter().all(implied) && (!framed || earlier.size <= least) {
        Some("this variant is never chosen")
    } else if !framed && earlier.tests.iter().flatten().any(|test| test.bits.range().end > layout.size as usize) {
        Some("this variant ends before the field that selects an earlier one, so the record needs a `length`")
    } else if layout.given_names() != earlier.given_names() {
        None
    } else if layout.tests == earlier.tests {
        Some("this variant differs from an earlier one only in size, so encoding could not choose; add a field")
    } else if only_constants_decide(earlier, layout) {
        Some("only a `const` tells this variant from an earlier one, so encoding could not choose; use `when`")
    } else {
        None
    }
}

/// Whether the values of some record of the `later` layout would do for the `earlier` too, or the other way round.
fn only_constants_decide(earlier: &ShapeDraft, later: &ShapeDraft) -> bool {
    let is_constant = |layout: &ShapeDraft, test: &Test| {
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
