//! Fields that packing works out: sums, parities and checksums.

use gpuspec_core::{Algorithm, Checksum, Computed, Covered, Field};

use super::code::{Code, number};
use super::numbers::{Checks, Staged};
use super::record::{CRecord, CSlot, computed};
use super::settled;
use super::words::{Subscript, Words};
use crate::emit::plan::ShapePlan;

/// One such field in one shape.
pub(super) struct ComputedField<'a> {
    field: &'static Field,
    slot: &'a CSlot,
    /// The value that belongs in it.
    expected: String,
    /// Whether that reads the whole record at `bytes`, rather than `w`.
    pub(super) needs_bytes: bool,
}

/// The computed fields of a shape whose record has `size` bytes, in the order in which they are worked out.
pub(super) fn fields<'a>(c: &'a CRecord, plan: &ShapePlan, size: &str) -> Vec<ComputedField<'a>> {
    let own = c.record.computed_fields().filter(|(_, field, _)| field.shapes.has(plan.shape));
    own.filter_map(|(_, field, _)| {
        let computed = computed(field)?;
        let expected = match &computed.checksum {
            Some(checksum) => checksum_of(field, checksum, size),
            None => sum_of(c, computed, size),
        };
        let needs_bytes = computed.checksum.is_some_and(|checksum| matches!(checksum.of, Covered::Bytes { .. }));
        Some(ComputedField { field, slot: c.slot(field.name), expected, needs_bytes })
    })
    .collect()
}

impl ComputedField<'_> {
    /// Checks the value that the caller keeps, before anything is written.
    pub(super) fn check_kept(&self, code: &mut Code) {
        if !self.slot.is_flag() {
            code.block(format_args!("if (v->_keep_{})", self.slot.name), |code| {
                Checks::write_one(code, &Staged::new(self.field, &self.slot.value(), false));
            });
        }
    }

    /// Ors the value into `w`.
    pub(super) fn put(&self, code: &mut Code) {
        let (name, expected, kept) = (self.slot.name, &self.expected, self.slot.value());
        let choice = [format!("v->_keep_{name} ? (uint64_t){kept}"), format!(": {expected};")];
        code.wrapped(&format!("const uint64_t computed_{name} ="), choice, "");
        let staged = Staged::new(self.field, &format!("computed_{name}"), false);
        if !self.needs_bytes {
            Checks::write_one(code, &staged);
        }
        staged.put(code, "w", &Subscript::None.pieces(self.field));
    }

    /// Notes whether the input holds another value than packing would work out.
    pub(super) fn compare(&self, code: &mut Code) {
        let comparison = [format!("(uint64_t){}", self.slot.value()), format!("!= {};", self.expected)];
        code.wrapped(&format!("v->_keep_{} =", self.slot.name), comparison, "");
    }
}

fn sum_of(c: &CRecord, computed: &Computed, size: &str) -> String {
    let mut terms = vec![format!("(uint64_t){}", computed.constant)];
    if computed.size > 0 {
        terms.push(format!("(uint64_t){} * {size}", computed.size));
    }
    if let Some((name, factor)) = computed.member {
        terms.push(format!("(uint64_t){factor} * {}", c.slot(name).count()));
    }
    terms.join(" + ")
}

fn checksum_of(field: &Field, checksum: &Checksum, size: &str) -> String {
    let algorithm = match checksum.algorithm {
        Algorithm::OddParity => "GPUSPEC_ODD_PARITY",
        Algorithm::EvenParity => "GPUSPEC_EVEN_PARITY",
        Algorithm::Sum => "GPUSPEC_SUM",
        Algorithm::ZeroSum => "GPUSPEC_ZERO_SUM",
        Algorithm::Xor => "GPUSPEC_XOR",
        Algorithm::Internet => "GPUSPEC_INTERNET",
        Algorithm::Crc32 => "GPUSPEC_CRC32",
    };
    let (start, end) = match checksum.of {
        Covered::Number { bits, .. } => return format!("gpuspec_parity({algorithm}, {})", Words::Loaded.bits(bits)),
        Covered::Bytes { start, end } => (start, end.map_or(size.to_owned(), |end| end.to_string())),
    };
    // At most 32 bits in a row lie within two words.
    let masks = settled::masks(field);
    let first = masks.keys().next().copied().unwrap_or(0);
    let own_mask = masks.iter().fold(0, |all, (word, &mask)| all | u64::from(mask) << (32 * (word - first)));
    let (unit, big_endian, own) = (field.bits.width.div_ceil(8), field.bits.big_endian, 4 * first);
    format!(
        "gpuspec_checksum({algorithm}, bytes, {size}, {start}, {end}, {unit}, {big_endian}, {own}, {})",
        number(own_mask)
    )
}
