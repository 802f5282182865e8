//! Deserialises with places kept, and goes on past unknown and repeated keys.
//!
//! A deserialiser that lends a scalar lends a slice of the source, and that slice is its place.

use std::collections::HashMap;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use gpuspec_core::text::closest;
use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::Text;
use crate::Diagnostics;

/// How many values a file may hold once its aliases are expanded.
const MAX_NODES: usize = 2_000_000;

pub(super) struct Loader<'d> {
    diagnostics: &'d mut Diagnostics,
    /// The last scalar that had a place, which stands in for those that have none.
    last: Text,
    nodes: usize,
}

/// A part of the spec language.
pub(super) trait Load: Sized {
    fn load<D: Deserializer<'static>>(deserializer: D, loader: &mut Loader<'_>) -> Result<Self, D::Error>;

    /// The definition that a bare scalar is short for.
    fn shorthand(_: Text) -> Option<Self> {
        None
    }
}

/// A map with known keys. Implemented by [`section!`].
pub(super) trait Section: Default {
    const KEYS: &'static [&'static str];

    fn at(key: Text) -> Self;

    /// Loads the value of one of [`Self::KEYS`].
    fn entry<A: MapAccess<'static>>(&mut self, key: &str, map: &mut A, loader: &mut Loader<'_>)
    -> Result<(), A::Error>;
}

/// Declares a map of the language. Raw identifiers such as `r#type` stand for their plain keys.
macro_rules! section {
    ($(#[$doc:meta])* $name:ident, by generation $(, short for $short:ident)? { $($body:tt)* }) => {
        section! {
            $(#[$doc])* $name $(, short for $short)? {
                /// What it is for.
                doc: Option<Text>,
                /// The first generation that has it.
                since: Option<Text>,
                /// The last generation that has it.
                until: Option<Text>,
                /// The generations that have it.
                gens: Option<Vec<Text>>,
                $($body)*
            }
        }

        impl $name {
            pub(crate) fn span(&self) -> Span<'_> {
                Span { since: self.since, until: self.until, gens: self.gens.as_deref() }
            }
        }
    };
    ($(#[$doc:meta])* $name:ident $(, short for $short:ident)? { $($(#[$key_doc:meta])* $key:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Default)]
        #[allow(dead_code, reason = "some keys, such as the `doc` of an example, are for readers of the spec")]
        pub(crate) struct $name {
            /// Where the definition starts.
            pub(crate) at: Text,
            $($(#[$key_doc])* pub(crate) $key: $type,)*
        }

        impl load::Section for $name {
            const KEYS: &'static [&'static str] = &[$(load::plain(stringify!($key))),*];

            fn at(at: Text) -> Self {
                Self { at, ..Self::default() }
            }

            fn entry<A>(&mut self, key: &str, map: &mut A, loader: &mut load::Loader<'_>) -> Result<(), A::Error>
            where
                A: serde::de::MapAccess<'static>,
            {
                $(if key == const { load::plain(stringify!($key)) } {
                    self.$key = map.next_value_seed(loader.seed())?;
                })*
                Ok(())
            }
        }

        impl load::Load for $name {
            fn load<D>(deserializer: D, loader: &mut load::Loader<'_>) -> Result<Self, D::Error>
            where
                D: serde::Deserializer<'static>,
            {
                deserializer.deserialize_map(load::SectionVisitor(loader.seed()))
            }

            $(fn shorthand(text: Text) -> Option<Self> {
                Some(Self { at: text, $short: Some(text), ..Self::default() })
            })?
        }
    };
}
pub(super) use section;

/// An identifier without its `r#`.
pub(super) const fn plain(key: &'static str) -> &'static str {
    if let [b'r', b'#', ..] = key.as_bytes() { key.split_at(2).1 } else { key }
}

/// Names with their definitions, in the order written.
#[derive(Clone)]
pub(crate) struct Named<T>(pub(crate) Vec<(Text, T)>);

/// One definition, or a list of them for different generations.
#[derive(Clone)]
pub(crate) struct Many<T>(pub(crate) Vec<T>);

/// Any value, as JSON.
#[derive(Clone)]
pub(crate) struct Tree(pub(crate) serde_json::Value);

pub(super) struct Seed<'l, 'd, T>(&'l mut Loader<'d>, PhantomData<T>);

pub(super) struct SectionVisitor<'l, 'd, T>(pub(super) Seed<'l, 'd, T>);

impl<'d> Loader<'d> {
    pub(super) fn new(start: Text, diagnostics: &'d mut Diagnostics) -> Self {
        Self { diagnostics, last: start, nodes: 0 }
    }

    pub(super) fn seed<T>(&mut self) -> Seed<'_, 'd, T> {
        Seed(self, PhantomData)
    }

    fn repeated(&mut self, key: Text, first: Text) {
        self.diagnostics.clash(key, format_args!("`{key}` is given twice"), first, "first given here");
    }

    fn unknown(&mut self, key: Text, known: &[&str]) {
        match closest(&key, known.iter().copied()) {
            Some(near) => self.diagnostics.report(key, format_args!("unknown key `{key}`; did you mean `{near}`?")),
            None => self
                .diagnostics
                .report(key, format_args!("unknown key `{key}`; the keys here are {}", known.join(", "))),
        }
    }
}

impl<T: Load> DeserializeSeed<'static> for Seed<'_, '_, T> {
    type Value = T;

    fn deserialize<D: Deserializer<'static>>(self, deserializer: D) -> Result<T, D::Error> {
        self.0.nodes += 1;
        if self.0.nodes > MAX_NODES {
            return Err(Error::custom(format_args!(
                "the file holds over {MAX_NODES} values once its aliases are expanded"
            )));
        }
        T::load(deserializer, self.0)
    }
}

impl<T: Section> Visitor<'static> for SectionVisitor<'_, '_, T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a map with the keys {}", T::KEYS.join(", "))
    }

    fn visit_map<A: MapAccess<'static>>(self, mut map: A) -> Result<T, A::Error> {
        let loader = self.0.0;
        let (before, mut seen) = (loader.last, Vec::<Text>::new());
        let mut next = map.next_key_seed(loader.seed::<Text>())?;
        let mut section = T::at(next.unwrap_or(before));
        while let Some(key) = next {
            if let Some(&first) = seen.iter().find(|&&first| first == key) {
                loader.repeated(key, first);
            }
            if T::KEYS.contains(&key.as_str()) {
                seen.push(key);
                section.entry(&key, &mut map, loader)?;
            } else {
                loader.unknown(key, T::KEYS);
                map.next_value::<IgnoredAny>()?;
            }
            next = map.next_key_seed(loader.seed())?;
        }
        Ok(section)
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
        self.0.last = Text::at(text);
        Ok(self.0.last)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Text, E> {
        Ok(self.0.last.with(text))
    }
}

impl<T: Load> Load for Option<T> {
    fn load<D: Deserializer<'static>>(deserializer: D, loader: &mut Loader<'_>) -> Result<Self, D::Error> {
        T::load(deserializer, loader).map(Some)
    }
}

impl<T: Load> Load for Vec<T> {
    fn load<D: Deserializer<'static>>(deserializer: D, loader: &mut Loader<'_>) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(loader.seed::<Self>())
    }
}

impl<T: Load> Visitor<'static> for Seed<'_, '_, Vec<T>> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'static>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
        std::iter::from_fn(|| items.next_element_seed(self.0.seed()).transpose()).collect()
    }
}

impl<T: Load> Load for Named<T> {
    fn load<D: Deserializer<'static>>(deserializer: D, loader: &mut Loader<'_>) -> Result<Self, D::Error> {
        deserializer.deserialize_map(loader.seed::<Self>())
    }
}

impl<T: Load> Visitor<'static> for Seed<'_, '_, Named<T>> {
    type Value = Named<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from names to definitions")
    }

    fn visit_map<A: MapAccess<'static>>(self, mut map: A) -> Result<Named<T>, A::Error> {
        let (mut entries, mut seen) = (Vec::new(), HashMap::new());
        while let Some(name) = map.next_key_seed(self.0.seed::<Text>())? {
            let definition = map.next_value_seed(self.0.seed())?;
            match seen.insert(name.as_str(), name) {
                Some(first) => self.0.repeated(name, first),
                None => entries.push((name, definition)),
            }
        }
        Ok(Named(entries))
    }
}

impl<T: Load> Load for Many<T> {
    fn load<D: Deserializer<'static>>(deserializer: D, loader: &mut Loader<'_>) -> Result<Self, D::Error> {
        deserializer.deserialize_any(loader.seed::<Self>())
    }
}

impl<T: Load> Visitor<'static> for Seed<'_, '_, Many<T>> {
    type Value = Many<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = if T::shorthand(Text::default()).is_some() { "a number, " } else { "" };
        write!(f, "{number}a definition in braces, or a list of definitions")
    }

    fn visit_seq<A: SeqAccess<'static>>(self, items: A) -> Result<Many<T>, A::Error> {
        let definitions = self.0.seed::<Vec<T>>().visit_seq(items)?;
        if definitions.is_empty() { Err(Error::invalid_length(0, &self)) } else { Ok(Many(definitions)) }
    }

    fn visit_map<A: MapAccess<'static>>(self, map: A) -> Result<Many<T>, A::Error> {
        Ok(Many(vec![T::load(MapAccessDeserializer::new(map), self.0)?]))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Many<T>, E> {
        let unexpected = || Error::invalid_type(serde::de::Unexpected::Str(text), &self);
        T::shorthand(self.0.last.with(text)).map(|only| Many(vec![only])).ok_or_else(unexpected)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Many<T>, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Many<T>, E> {
        self.visit_str(&number.to_string())
    }
}

impl Load for Tree {
    fn load<D: Deserializer<'static>>(deserializer: D, loader: &mut Loader<'_>) -> Result<Self, D::Error> {
        deserializer.deserialize_any(loader.seed::<Self>()).map(Tree)
    }
}

macro_rules! visit_scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E: Error>(self, scalar: $type) -> Result<serde_json::Value, E> {
            Ok(scalar.into())
        }
    )*};
}

/// serde_json's own visitor would not count aliases against the limit.
impl Visitor<'static> for Seed<'_, '_, Tree> {
    type Value = serde_json::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    visit_scalars!(visit_bool: bool, visit_u64: u64, visit_i64: i64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E: Error>(self) -> Result<serde_json::Value, E> {
        Ok(serde_json::Value::Null)
    }

    fn visit_seq<A: SeqAccess<'static>>(self, items: A) -> Result<serde_json::Value, A::Error> {
        Ok(self.0.seed::<Vec<Tree>>().visit_seq(items)?.into_iter().map(|item| item.0).collect())
    }

    fn visit_map<A: MapAccess<'static>>(self, map: A) -> Result<serde_json::Value, A::Error> {
        Ok(self
            .0
            .seed::<Named<Tree>>()
            .visit_map(map)?
            .0
            .into_iter()
            .map(|(key, item)| (key.as_str(), item.0))
            .collect())
    }
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for Named<T> {
    type Target = [(Text, T)];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> Deref for Many<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}
