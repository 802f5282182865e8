//! The numbers that generated values hold.

use crate::{Cause, Field, Generation, Gens, Scalar};

/// The value of a numeric field.
pub trait Number: Scalar {
    /// For an enum's constant, the generations that have its label.
    #[inline(always)]
    fn label_gens(self) -> Gens {
        Gens::ALL
    }

    /// The field's bits, if the value fits and exists in `generation`.
    #[inline(always)]
    fn bits(self, field: &Field, generation: Generation) -> Option<u64> {
        if self.label_gens().has(generation) { self.fitted(field) } else { None }
    }

    /// Why the value has no [`Self::bits`].
    #[inline(always)]
    fn refusal(self, field: &Field, generation: Generation) -> Cause {
        if self.label_gens().has(generation) { self.misfit(field) } else { Cause::LabelNotInGeneration }
    }

    /// [`Self::bits`], or why not.
    #[inline(always)]
    fn try_bits(self, field: &Field, generation: Generation) -> Result<u64, Cause> {
        self.bits(field, generation).ok_or_else(|| self.refusal(field, generation))
    }
}

macro_rules! numbers {
    ($($number:ty),*) => { $(impl Number for $number {})* };
}

numbers!(bool, u8, u16, u32, u64, i8, i16, i32, i64, f32, f64);

/// A number, or an `Option` of one.
pub trait Given: Copy {
    /// The number's type.
    type Number: Number;

    /// The number, if there is one.
    fn given(self) -> Option<Self::Number>;
}

impl<T: Number> Given for T {
    type Number = T;

    #[inline(always)]
    fn given(self) -> Option<T> {
        Some(self)
    }
}

impl<T: Number> Given for Option<T> {
    type Number = T;

    #[inline(always)]
    fn given(self) -> Self {
        self
    }
}
