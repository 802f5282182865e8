//! From what a view's getters give to what an owned value holds.

use alloc::vec::Vec;

use bstr::{BStr, BString};

use super::{Decode, Labels, List, Numbers, Slots};
use crate::{Primitive, Scalar};

const INLINE: usize = 4;

/// An owned list of numbers, made with `vec![..].into()` or `collect`. Most are short, and those allocate nothing.
pub type NumberVec<T> = smallvec::SmallVec<[T; INLINE]>;

/// Something borrowed from the input, which can be copied out of it.
pub trait Own {
    /// The copy.
    type Owned;

    /// Makes the copy.
    fn own(self) -> Self::Owned;
}

/// [`Own::own`] as a function of its own. A `match` with every packet's inlined takes minutes to optimise.
#[inline(never)]
pub fn own_outlined<T: Own + Copy>(view: &T) -> T::Owned {
    view.own()
}

impl Own for &[u8] {
    type Owned = Vec<u8>;

    #[inline]
    fn own(self) -> Vec<u8> {
        self.to_vec()
    }
}

impl Own for &BStr {
    type Owned = BString;

    #[inline]
    fn own(self) -> BString {
        self.into()
    }
}

impl<T: Own> Own for Option<T> {
    type Owned = Option<T::Owned>;

    #[inline(always)]
    fn own(self) -> Self::Owned {
        self.map(T::own)
    }
}

impl<T: Own, const N: usize> Own for [T; N] {
    type Owned = [T::Owned; N];

    #[inline]
    fn own(self) -> Self::Owned {
        self.map(T::own)
    }
}

impl<T: Primitive + Default> Own for Numbers<'_, T> {
    type Owned = NumberVec<T>;

    #[inline(always)]
    fn own(self) -> NumberVec<T> {
        if self.len() > INLINE {
            let numbers = self.to_vec();
            // Knowing this, the optimiser keeps a short list in registers.
            assert!(numbers.capacity() > INLINE);
            return NumberVec::from_vec(numbers);
        }
        let at = |index| self.get(index).unwrap_or_default();
        NumberVec::from_buf_and_len([at(0), at(1), at(2), at(3)], self.len())
    }
}

impl<T: Scalar> Own for Labels<'_, T> {
    type Owned = NumberVec<T>;

    #[inline]
    fn own(self) -> NumberVec<T> {
        self.collect()
    }
}

impl<'a, T: Decode<'a> + Own> Own for List<'a, T> {
    type Owned = Vec<T::Owned>;

    #[inline(always)]
    fn own(self) -> Self::Owned {
        own_each(self)
    }
}

impl<'a, T: Decode<'a> + Own> Own for Slots<'a, T> {
    type Owned = Vec<T::Owned>;

    #[inline]
    fn own(self) -> Self::Owned {
        own_each(self)
    }
}

/// `collect` would round a short list up to four elements.
#[cfg_attr(not(debug_assertions), inline(always))]
fn own_each<T: Own>(views: impl ExactSizeIterator<Item = T>) -> Vec<T::Owned> {
    let mut values = Vec::with_capacity(views.len());
    for view in views {
        values.push(view.own());
    }
    values
}
