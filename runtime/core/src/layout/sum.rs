//! Lengths that follow from fields, and the fields that follow from lengths.

use super::Bits;
use crate::Cause;

/// A constant plus multiples of fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sum {
    /// The constant.
    pub constant: i64,
    /// The fields. Encoding solves for the first.
    pub terms: &'static [Term],
}

/// A multiple of a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    /// The field's name.
    pub name: &'static str,
    /// Where it lies.
    pub bits: Bits,
    /// What it is multiplied by. Never 0.
    pub factor: u32,
}

impl Term {
    #[inline(always)]
    fn total(terms: &[Self], bytes: &[u8]) -> u64 {
        let mut total = 0u64;
        for term in terms {
            total = total.saturating_add(term.bits.get(bytes).saturating_mul(term.factor.into()));
        }
        total
    }
}

impl Sum {
    /// The sum for a record's bytes, unless it is negative. One that overflows is far beyond any input.
    #[inline(always)]
    pub fn value(&self, bytes: &[u8]) -> Option<u64> {
        let terms = Term::total(self.terms, bytes);
        match u64::try_from(self.constant) {
            Ok(constant) => Some(terms.saturating_add(constant)),
            Err(_) => terms.checked_add_signed(self.constant),
        }
    }

    /// Sets the first field so that the sum is `target`.
    #[inline(always)]
    pub fn solve(&self, bytes: &mut [u8], target: u64) -> Result<(), Cause> {
        let impossible = Cause::Length(target);
        let Some((unknown, known)) = self.terms.split_first() else {
            return if target == self.constant as u64 { Ok(()) } else { Err(impossible) };
        };
        let rest = target.checked_add_signed(-self.constant).ok_or(impossible)?;
        let rest = rest.checked_sub(Term::total(known, bytes)).ok_or(impossible)?;
        let factor = u64::from(unknown.factor);
        if rest % factor != 0 || rest / factor > unknown.bits.max() {
            return Err(impossible);
        }
        unknown.bits.set(bytes, rest / factor);
        Ok(())
    }

    /// Why [`Self::value`] gave nothing of use: the first field's name and value.
    #[cold]
    pub(crate) fn blame(&self, bytes: &[u8]) -> (&'static str, Cause) {
        self.terms.first().map_or(("", Cause::Length(0)), |term| (term.name, Cause::Unexpected(term.bits.get(bytes))))
    }
}
