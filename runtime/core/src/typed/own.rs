//! From what a view's getters give to what an owned value holds.

use alloc::vec::Vec;

use bstr::{BStr, BString};

use super::{Decode, List, Numbers, Slots};
use crate::Primitive;

/// Something borrowed from the input, which can be copied out of it.
pub trait Own {
    /// The copy.
    type Owned;

    /// Makes the copy.
    fn own(self) -> Self::Owned;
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

impl<T: Primitive> Own for Numbers<'_, T> {
    type Owned = Vec<T>;

    #[inline(always)]
    fn own(self) -> Vec<T> {
        self.to_vec()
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
