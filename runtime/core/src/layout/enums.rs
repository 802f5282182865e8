//! Names for a field's values.

use core::fmt;

use super::{Generation, Gens};

/// An open enum: values with no label are valid too.
#[derive(Debug)]
pub struct Enum {
    /// The name in the spec.
    pub name: &'static str,
    /// The labels, by rising value.
    pub labels: &'static [Label],
}

/// The name of one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    /// The name in the spec.
    pub name: &'static str,
    /// The value.
    pub value: u32,
    /// The generations in which the value has this name.
    pub gens: Gens,
    /// What the value means.
    pub doc: &'static str,
}

/// Names are unique within a format.
impl PartialEq for Enum {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Enum {
    /// The name of `value`.
    #[inline]
    pub fn label(&self, value: u64, generation: Generation) -> Option<&'static str> {
        self.labels_of(value).find(|label| label.gens.has(generation)).map(|label| label.name)
    }

    /// The labels that `value` has in any generation.
    #[inline]
    pub fn labels_of(&self, value: u64) -> impl Iterator<Item = &'static Label> {
        let value_at = |index: u64| Some(u64::from(self.labels.get(usize::try_from(index).ok()?)?.value));
        // Most enums count up from 0.
        let first = if value_at(value) == Some(value) && value_at(value.wrapping_sub(1)) != Some(value) {
            value as usize
        } else {
            self.labels.partition_point(|label| u64::from(label.value) < value)
        };
        self.labels[first..].iter().take_while(move |label| u64::from(label.value) == value)
    }

    /// Writes every label that `value` has in any generation or, if it has none, the number.
    pub fn show(&self, value: u32, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut labels = self.labels_of(value.into());
        let Some(first) = labels.next() else { return write!(f, "{}({value})", self.name) };
        f.write_str(first.name)?;
        labels.try_for_each(|label| write!(f, "/{}", label.name))
    }

    /// Writes `value` as the labels whose bits it has, joined by `|`, and then any other bits.
    pub fn write_flags(&self, value: u64, generation: Generation, out: &mut impl fmt::Write) -> fmt::Result {
        let (mut left, mut separator) = (value, "");
        for label in self.labels.iter().filter(|label| label.value != 0 && label.gens.has(generation)) {
            if left & u64::from(label.value) == u64::from(label.value) {
                write!(out, "{separator}{}", label.name)?;
                (left, separator) = (left & !u64::from(label.value), "|");
            }
        }
        if left != 0 || value == 0 { write!(out, "{separator}{left:#x}") } else { Ok(()) }
    }

    /// The value called `name`.
    pub fn value(&self, name: &str, generation: Generation) -> Option<u32> {
        self.labels.iter().find(|label| label.name == name && label.gens.has(generation)).map(|label| label.value)
    }
}
