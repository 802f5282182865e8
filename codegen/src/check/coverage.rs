//! No two fields share a bit unless one says so, and the bits that none covers are reserved.

use gpuspec_core::{Field, Role, describe};

use super::Checker;
use crate::syntax::Text;

impl Checker<'_> {
    /// The reserved bits of a fixed part. Marks both fields of each declared overlap.
    pub(super) fn cover(&mut self, fields: &mut [(Text, Field)], size: u32) -> Option<Vec<(u32, u32)>> {
        let (mut covered, mut valid) = (vec![0; size as usize], true);
        let declared: Vec<bool> = fields.iter().map(|(_, field)| field.overlaps).collect();
        fields.iter_mut().for_each(|(_, field)| field.overlaps = false);
        for index in 0..fields.len() {
            if !mark(&fields[index].1, &mut covered) {
                continue;
            }
            let (name, field) = fields[index];
            let mut own = vec![0; size as usize];
            if mark(&field, &mut own) {
                return self.errors.error(name, format_args!("the parts or elements of `{name}` overlap each other"));
            }
            for earlier in 0..index {
                let (other_name, other) = fields[earlier];
                if !touches(&other, &own) {
                    continue;
                }
                let both_plain = field.role == Role::Plain && other.role == Role::Plain;
                if both_plain && (declared[index] || declared[earlier]) {
                    (fields[index].1.overlaps, fields[earlier].1.overlaps) = (true, true);
                    continue;
                }
                let hint = if both_plain { "; if that is meant, add `overlaps: true`" } else { "" };
                self.errors.clash(
                    name,
                    format_args!("`{name}` overlaps `{other_name}`{hint}"),
                    other_name,
                    describe::position(&other),
                );
                valid = false;
            }
        }
        let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u32::from(!byte));
        valid.then(|| (0..).step_by(4).zip(covered.chunks(4).map(word)).filter(|&(_, mask)| mask != 0).collect())
    }
}

fn pieces(field: &Field) -> impl Iterator<Item = gpuspec_core::Bits> {
    (0..field.count.unwrap_or(1)).flat_map(|index| field.parts().map(move |part| part.nth(index)))
}

fn is_set(bits: gpuspec_core::Bits, covered: &[u8]) -> bool {
    if bits.width == 0 { covered[bits.range()].iter().any(|&byte| byte != 0) } else { bits.get(covered) != 0 }
}

fn touches(field: &Field, covered: &[u8]) -> bool {
    pieces(field).any(|bits| is_set(bits, covered))
}

/// Sets the field's bits, and says whether any was set already.
fn mark(field: &Field, covered: &mut [u8]) -> bool {
    let mut collided = false;
    for bits in pieces(field) {
        collided |= is_set(bits, covered);
        if bits.width == 0 { covered[bits.range()].fill(u8::MAX) } else { bits.set(covered, u64::MAX) }
    }
    collided
}
