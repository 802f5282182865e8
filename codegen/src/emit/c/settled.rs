//! What a shape's plan says of single fields and tests.

use std::collections::BTreeMap;

use gpuspec_core::{Bits, Field, Record, Role, Test};

use crate::emit::plan::{self, Piece, ShapePlan};

/// The bits that a field covers, by their words.
pub(super) fn masks(field: &Field) -> BTreeMap<usize, u32> {
    let mut masks = BTreeMap::new();
    for place in (0..field.count.unwrap_or(1)).flat_map(|index| field.parts().map(move |part| part.nth(index))) {
        let bytes = (place.byte..place.byte + place.size).map(|byte| Bits::new(byte, 1, 0, 8));
        let parts = if field.is_number() { vec![place] } else { bytes.collect() };
        for piece in plan::pieces(parts) {
            *masks.entry(piece.word).or_default() |= piece.mask();
        }
    }
    masks
}

/// The bits that a number has if it is given no value. Where fields overlap, that can be another's default.
pub(super) fn default_bits(plan: &ShapePlan, field: &Field) -> u64 {
    if field.overlaps { planned(plan, field.parts()) } else { field.preset }
}

/// The bits of a shape that no value can change.
pub(super) struct ConstantBits<'a> {
    plan: &'a ShapePlan,
    masks: Vec<u32>,
}

impl<'a> ConstantBits<'a> {
    pub(super) fn new(record: &Record, plan: &'a ShapePlan) -> Self {
        let mut constant = vec![0; plan.words.len()];
        for (word, mask) in record.fields_of(plan.shape).filter(|field| field.role == Role::Constant).flat_map(masks) {
            constant[word] |= mask;
        }
        Self { plan, masks: constant }
    }

    /// Whether a test holds, if these bits decide that.
    pub(super) fn outcome(&self, test: &Test) -> Option<bool> {
        let is_constant = |piece: &Piece| self.masks.get(piece.word).is_some_and(|mask| piece.mask() & !mask == 0);
        let is_decided = plan::pieces([test.bits]).iter().all(is_constant);
        is_decided.then(|| (test.low..=test.high).contains(&planned(self.plan, [test.bits])))
    }
}

fn planned(plan: &ShapePlan, parts: impl IntoIterator<Item = Bits>) -> u64 {
    let bits = |piece: &Piece| u64::from((plan.words[piece.word] & piece.mask()) >> piece.low) << piece.from;
    plan::pieces(parts).iter().map(bits).sum()
}
