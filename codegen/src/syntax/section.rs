//! Maps with known keys.

use std::fmt;

use gpuspec_core::text::closest;
use serde::de::{IgnoredAny, MapAccess, Visitor};

use super::Text;
use super::load::{Loader, Seed};

/// A map with known keys. Implemented by [`section!`].
pub(super) trait Section: Default {
    const KEYS: &'static [&'static str];

    fn at(key: Text) -> Self;

    /// Loads the value of one of [`Self::KEYS`].
    fn entry<A: MapAccess<'static>>(&mut self, key: &str, map: &mut A, loader: &mut Loader<'_>)
    -> Result<(), A::Error>;
}

/// Declares a map of the language. Raw identifiers such as `r#type` stand for their plain keys.
/// Editors show each key's doc comment, and offer the `keywords` that are named after its `=`.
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
            pub(crate) fn span(&self) -> super::Span<'_> {
                super::Span { since: self.since, until: self.until, gens: self.gens.as_deref() }
            }
        }
    };
    ($(#[$doc:meta])* $name:ident $(, short for $short:ident)? {
        $(#[doc = $key_doc:literal] $key:ident: $type:ty $(= $words:ident)?,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Default)]
        #[allow(dead_code, reason = "some keys, such as the `doc` of an example, are for readers of the spec")]
        pub(crate) struct $name {
            /// Where the definition starts.
            pub(crate) at: Text,
            $(#[doc = $key_doc] pub(crate) $key: $type,)*
        }

        impl super::section::Section for $name {
            const KEYS: &'static [&'static str] = &[$(super::section::plain(stringify!($key))),*];

            fn at(at: Text) -> Self {
                Self { at, ..Self::default() }
            }

            fn entry<A>(&mut self, key: &str, map: &mut A, loader: &mut super::load::Loader<'_>) -> Result<(), A::Error>
            where
                A: serde::de::MapAccess<'static>,
            {
                $(if key == const { super::section::plain(stringify!($key)) } {
                    self.$key = map.next_value_seed(loader.seed())?.unwrap_or_default();
                })*
                Ok(())
            }
        }

        impl super::load::Load for $name {
            fn load<D>(deserializer: D, loader: &mut super::load::Loader<'_>) -> Result<Self, D::Error>
            where
                D: serde::Deserializer<'static>,
            {
                deserializer.deserialize_map(super::section::SectionVisitor(loader.seed()))
            }

            $(fn shorthand(text: Text) -> Option<Self> {
                Some(Self { at: text, $short: Some(text), ..Self::default() })
            })?
        }

        #[cfg(feature = "tools")]
        impl super::schema::Schema for $name {
            $(const HAS_SHORTHAND: bool = !stringify!($short).is_empty();)?

            fn schema(definitions: &mut super::schema::SectionSchemas) -> serde_json::Value {
                use super::schema;
                let keys = [$({
                    let words = None $(.or(Some(schema::words(super::keywords::$words))))?;
                    schema::key::<$type>(super::section::plain(stringify!($key)), $key_doc, words, definitions)
                }),*];
                schema::section(stringify!($name), keys, definitions)
            }
        }
    };
}
pub(super) use section;

/// An identifier without its `r#`.
pub(super) const fn plain(key: &'static str) -> &'static str {
    if let [b'r', b'#', ..] = key.as_bytes() { key.split_at(2).1 } else { key }
}

pub(super) struct SectionVisitor<'l, 'd, T>(pub(super) Seed<'l, 'd, T>);

impl<T: Section> Visitor<'static> for SectionVisitor<'_, '_, T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a map with the keys {}", T::KEYS.join(", "))
    }

    fn visit_map<A: MapAccess<'static>>(self, mut map: A) -> Result<T, A::Error> {
        let loader = self.0.loader;
        let (before, mut seen) = (loader.last, Vec::<Text>::new());
        let mut next = loader.key(&mut map)?;
        let mut section = T::at(next.unwrap_or(before));
        while let Some(key) = next {
            if let Some(&first) = seen.iter().find(|&&first| first == key) {
                loader.repeated(key, first);
                map.next_value::<IgnoredAny>()?;
            } else if T::KEYS.contains(&key.as_str()) {
                seen.push(key);
                section.entry(&key, &mut map, loader)?;
            } else if let Some(meant) = unknown(key, T::KEYS, &seen, loader) {
                section.entry(meant, &mut map, loader)?;
            } else {
                map.next_value::<IgnoredAny>()?;
            }
            next = loader.key(&mut map)?;
        }
        Ok(section)
    }
}

/// Reports a key, and gives the one that was likely meant, so that its absence causes no more errors.
fn unknown(key: Text, known: &[&'static str], seen: &[Text], loader: &mut Loader<'_>) -> Option<&'static str> {
    let unseen = known.iter().copied().filter(|&known| !seen.iter().any(|key| key.as_str() == known));
    let lacks_space = key.split_once(':').is_some_and(|(start, _)| known.contains(&start));
    let meant = closest(&key, unseen).filter(|_| !lacks_space);
    let hint = match meant {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if lacks_space => "put a space after the colon".into(),
        None if &*key == "<<" => "YAML merges are not read, so share fields through `groups`".into(),
        None if key.contains([' ', '.']) && seen.last().is_some_and(|last| &**last == "doc") => {
            "within braces, a `doc` with a comma needs quotes".into()
        }
        None => format!("the keys here are {}", known.join(", ")),
    };
    let message = format_args!("unknown key `{key}`; {hint}");
    if meant.is_some() {
        loader.diagnostics.report(key, message)
    } else {
        loader.diagnostics.left_out(key, message)
    }
    meant
}
