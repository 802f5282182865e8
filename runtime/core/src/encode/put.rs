//! How each type of a value's field is written by its descriptor.

use bstr::BStr;
use seq_macro::seq;

use super::{Number, Packer};
use crate::Field;

/// A type that can be written to a fixed field.
pub trait Put {
    /// About how many numbers it holds.
    const NUMBERS: usize = 1;

    /// Writes element `index` of `field`, which is 0 outside arrays.
    fn put(&self, packer: &mut Packer<'_>, field: &Field, index: u32) -> bool;
}

impl Packer<'_> {
    /// Writes any field, by its descriptor.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn put(&mut self, field: &Field, value: &impl Put) -> bool {
        value.put(self, field, 0)
    }
}

impl<T: Number> Put for T {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(&self, packer: &mut Packer<'_>, field: &Field, index: u32) -> bool {
        let Some(raw) = packer.fitted(field, *self) else { return false };
        packer.raw(field, index, raw)
    }
}

/// `None` stands for the field's default. That of an overlapping field is among the constants, where others replace it.
impl<T: Put> Put for Option<T> {
    const NUMBERS: usize = T::NUMBERS;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(&self, packer: &mut Packer<'_>, field: &Field, index: u32) -> bool {
        if let Some(value) = self {
            return value.put(packer, field, index);
        }
        if field.overlaps {
            return true;
        }
        let Some(raw) = packer.default_bits(field) else { return false };
        if raw != 0 {
            (0..field.count.unwrap_or(1)).for_each(|index| field.set_raw(packer.bytes, index, raw));
        }
        true
    }
}

/// An array is unrolled unless it is huge. Then each element has a constant place, and those left alone cost nothing.
impl<T: Put, const N: usize> Put for [T; N] {
    const NUMBERS: usize = N * T::NUMBERS;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(&self, packer: &mut Packer<'_>, field: &Field, _: u32) -> bool {
        if const { N > 256 || Self::NUMBERS > 1024 } {
            for (index, value) in self.iter().enumerate() {
                if !value.put(packer, field, index as u32) {
                    return false;
                }
            }
            return true;
        }
        let values = self.as_slice();
        seq!(INDEX in 0..256 {
            if const { INDEX < N } && !values[INDEX].put(packer, field, INDEX) {
                return false;
            }
        });
        true
    }
}

impl Put for &[u8] {
    #[inline(always)]
    fn put(&self, packer: &mut Packer<'_>, field: &Field, index: u32) -> bool {
        packer.bytes(field, index, self)
    }
}

impl Put for &BStr {
    #[inline(always)]
    fn put(&self, packer: &mut Packer<'_>, field: &Field, _: u32) -> bool {
        packer.text(field, self)
    }
}

#[cfg(feature = "alloc")]
impl Put for alloc::vec::Vec<u8> {
    #[inline(always)]
    fn put(&self, packer: &mut Packer<'_>, field: &Field, index: u32) -> bool {
        packer.bytes(field, index, self)
    }
}

#[cfg(feature = "alloc")]
impl Put for bstr::BString {
    #[inline(always)]
    fn put(&self, packer: &mut Packer<'_>, field: &Field, _: u32) -> bool {
        packer.text(field, self)
    }
}
