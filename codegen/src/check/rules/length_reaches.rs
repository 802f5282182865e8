//! A record's length can reach the size of each of its layouts.

use gpuspec_core::{Term, Test};

use crate::Diagnostics;
use crate::check::parts::drafts::ShapeDraft;

pub fn check(layout: &ShapeDraft, errors: &mut Diagnostics) -> Option<()> {
    let Some((sum, _)) = layout.rule else { return Some(()) };
    let longest = |tests: &Vec<Test>| {
        let most =
            |term: &Term| tests.iter().find(|test| test.bits == term.bits).map_or(term.bits.max(), |test| test.high);
        let terms = sum.terms.iter().map(|term| i128::from(most(term)) * i128::from(term.factor));
        terms.sum::<i128>() + i128::from(sum.constant)
    };
    let (size, longest) = (layout.size, layout.tests.iter().map(longest).max()?);
    if longest >= size.into() {
        return Some(());
    }
    errors.error(layout.variant.1, format_args!("this layout has {size} bytes, but `length` gives at most {longest}"))
}
