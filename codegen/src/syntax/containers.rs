//! Lists, maps of names, and values of any shape.

use std::collections::HashMap;
use std::fmt;
use std::ops::Deref;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Unexpected, Visitor};

use super::Text;
use super::load::{Load, Loader, Seed};

/// Names with their definitions, in the order written.
#[derive(Clone)]
pub(crate) struct Named<T>(pub(crate) Vec<(Text, T)>);

/// One definition, or a list of them for different generations.
#[derive(Clone)]
pub(crate) struct Many<T>(pub(crate) Vec<T>);

/// Any value, as JSON.
#[derive(Clone)]
pub(crate) struct Tree(pub(crate) serde_json::Value);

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
        f.write_str("a list, such as `[a, b]`")
    }

    fn visit_seq<A: SeqAccess<'static>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
        let items = std::iter::from_fn(|| items.next_element_seed(self.loader.seed()).transpose());
        items.filter_map(Result::transpose).collect()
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
        while let Some(name) = self.loader.key(&mut map)? {
            let definition = map.next_value_seed(self.loader.seed())?;
            match seen.insert(name.as_str(), name) {
                Some(first) => self.loader.repeated(name, first),
                None => entries.extend(definition.map(|definition| (name, definition))),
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
        let definitions = self.loader.seed::<Vec<T>>().visit_seq(items)?;
        if definitions.is_empty() { Err(Error::invalid_type(Unexpected::Unit, &self)) } else { Ok(Many(definitions)) }
    }

    fn visit_map<A: MapAccess<'static>>(self, map: A) -> Result<Many<T>, A::Error> {
        Ok(Many(vec![T::load(MapAccessDeserializer::new(map), self.loader)?]))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Many<T>, E> {
        let unexpected = || Error::invalid_type(Unexpected::Str(text), &self);
        T::shorthand(self.loader.last.with(text)).map(|only| Many(vec![only])).ok_or_else(unexpected)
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

    visit_scalars!(visit_bool: bool, visit_u64: u64, visit_i64: i64, visit_f64: f64);

    fn visit_str<E: Error>(self, text: &str) -> Result<serde_json::Value, E> {
        self.loader.spend(text.len()).map(|()| text.into())
    }

    fn visit_unit<E: Error>(self) -> Result<serde_json::Value, E> {
        Ok(serde_json::Value::Null)
    }

    fn visit_seq<A: SeqAccess<'static>>(self, items: A) -> Result<serde_json::Value, A::Error> {
        Ok(self.loader.seed::<Vec<Tree>>().visit_seq(items)?.into_iter().map(|item| item.0).collect())
    }

    fn visit_map<A: MapAccess<'static>>(self, map: A) -> Result<serde_json::Value, A::Error> {
        let entries = self.loader.seed::<Named<Tree>>().visit_map(map)?;
        Ok(entries.0.into_iter().map(|(key, item)| (key.as_str(), item.0)).collect())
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
