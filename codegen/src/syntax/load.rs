//! Deserialises with places kept, within limits.
//!
//! A deserialiser that lends a scalar lends a slice of the source, and that slice is its place.

use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, Visitor};

use super::Text;
use super::nesting::{MOST_LEVELS, too_deep};
use crate::Diagnostics;

/// How far aliases may take a file beyond twice its size.
const ALIAS_ALLOWANCE: usize = 1 << 20;
/// What a value counts for besides its text: about the punctuation around it.
const VALUE_SIZE: usize = 4;

/// One attempt at a file.
pub(super) struct Loader<'d> {
    pub(super) diagnostics: &'d mut Diagnostics,
    /// The last scalar that had a place, which stands in for those that have none.
    pub(super) last: Text,
    /// The number of the innermost value that failed.
    pub(super) failed: Option<usize>,
    /// The numbers of the values to leave out, as earlier attempts failed on them.
    skipped: &'d [usize],
    values: usize,
    levels: usize,
    /// The bytes that are left for the file with its aliases expanded.
    budget: usize,
}

/// A part of the spec language.
pub(super) trait Load: Sized {
    fn load<D: Deserializer<'static>>(deserializer: D, loader: &mut Loader<'_>) -> Result<Self, D::Error>;

    /// The definition that a bare scalar is short for.
    fn shorthand(_: Text) -> Option<Self> {
        None
    }
}

/// Loads a `T`, or nothing if the value is to be left out.
pub(super) struct Seed<'l, 'd, T> {
    pub(super) loader: &'l mut Loader<'d>,
    loads: PhantomData<T>,
}

impl<'d> Loader<'d> {
    pub(super) fn new(source: &'static str, skipped: &'d [usize], diagnostics: &'d mut Diagnostics) -> Self {
        let (last, budget) = (Text::at(&source[..0]), 2 * source.len() + ALIAS_ALLOWANCE);
        Self { diagnostics, last, failed: None, skipped, values: 0, levels: 0, budget }
    }

    pub(super) fn seed<T>(&mut self) -> Seed<'_, 'd, T> {
        Seed { loader: self, loads: PhantomData }
    }

    /// The next key that is not to be left out.
    pub(super) fn key<A: MapAccess<'static>>(&mut self, map: &mut A) -> Result<Option<Text>, A::Error> {
        loop {
            match map.next_key_seed(self.seed())? {
                Some(None) => map.next_value::<IgnoredAny>()?,
                key => return Ok(key.flatten()),
            };
        }
    }

    pub(super) fn repeated(&mut self, key: Text, first: Text) {
        self.diagnostics.clash(key, format_args!("`{key}` is given twice"), first, "first given here");
    }

    pub(super) fn spend<E: Error>(&mut self, bytes: usize) -> Result<(), E> {
        let most = ALIAS_ALLOWANCE >> 20;
        let spent = || E::custom(format_args!("aliases can expand a file to at most twice its size plus {most} MiB"));
        self.budget = self.budget.checked_sub(bytes).ok_or_else(spent)?;
        Ok(())
    }
}

impl<T: Load> DeserializeSeed<'static> for Seed<'_, '_, T> {
    type Value = Option<T>;

    fn deserialize<D: Deserializer<'static>>(self, deserializer: D) -> Result<Option<T>, D::Error> {
        let (number, loader) = (self.loader.values, self.loader);
        loader.values += 1;
        loader.spend(VALUE_SIZE)?;
        if loader.skipped.contains(&number) {
            return IgnoredAny::deserialize(deserializer).map(|_| None);
        }
        if loader.levels == MOST_LEVELS {
            return Err(Error::custom(too_deep()));
        }
        loader.levels += 1;
        let loaded = T::load(deserializer, loader).inspect_err(|_| _ = loader.failed.get_or_insert(number));
        loader.levels -= 1;
        loaded.map(Some)
    }
}

impl Load for Text {
    fn load<D: Deserializer<'static>>(deserializer: D, loader: &mut Loader<'_>) -> Result<Self, D::Error> {
        deserializer.deserialize_str(loader.seed::<Self>())
    }
}

impl Visitor<'static> for Seed<'_, '_, Text> {
    type Value = Text;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name, a number or text")
    }

    fn visit_borrowed_str<E: Error>(self, text: &'static str) -> Result<Text, E> {
        self.loader.last = Text::at(text);
        self.loader.spend(text.len()).map(|()| self.loader.last)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Text, E> {
        self.loader.spend(text.len()).map(|()| self.loader.last.with(text))
    }
}
