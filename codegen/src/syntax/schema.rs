//! The language as a JSON Schema, from the types that the loader fills.

use serde_json::{Map, Value, json};

use super::{Many, Named, Text, Tree};

/// The schemas of the sections, by name.
pub(super) type SectionSchemas = Map<String, Value>;

/// A part of the language that can describe itself.
pub(super) trait Schema {
    /// Whether a bare number can stand for it.
    const HAS_SHORTHAND: bool = false;

    fn schema(definitions: &mut SectionSchemas) -> Value;
}

/// One of the words that an editor offers for a key.
pub(super) trait Word {
    /// Whether the key takes other words too.
    const IS_OPEN: bool;

    fn word(&self) -> &'static str;
}

/// The whole schema of files that hold a `T`.
pub(super) fn of_file<T: Schema>() -> String {
    let mut definitions = SectionSchemas::new();
    let file = T::schema(&mut definitions);
    let schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "gpuspec spec file",
        "allOf": [file],
        "definitions": definitions,
    });
    format!("{schema:#}\n")
}

pub(super) fn section<const N: usize>(name: &str, keys: [(&str, Value); N], definitions: &mut SectionSchemas) -> Value {
    let name = name.trim_end_matches("Spec");
    let keys = Value::from_iter(keys);
    definitions
        .insert(name.into(), json!({ "type": ["object", "null"], "additionalProperties": false, "properties": keys }));
    json!({ "$ref": format!("#/definitions/{name}") })
}

pub(super) fn key<T: Schema>(
    name: &'static str,
    doc: &str,
    words: Option<Value>,
    definitions: &mut SectionSchemas,
) -> (&'static str, Value) {
    let mut schema = words.unwrap_or_else(|| T::schema(definitions));
    // In this draft, `$ref` hides whatever stands beside it.
    if schema.get("$ref").is_some() {
        schema = json!({ "allOf": [schema] });
    }
    schema["description"] = doc.trim().into();
    (name, schema)
}

pub(super) fn words<W: Word>(words: &[W]) -> Value {
    let as_yaml_reads = |word: &str| word.parse().map_or(word.into(), Value::Bool);
    let listed = json!({ "enum": Value::from_iter(words.iter().map(|word| as_yaml_reads(word.word()))) });
    if W::IS_OPEN { json!({ "anyOf": [listed, scalar()] }) } else { listed }
}

/// The loader takes any scalar as text, whatever YAML would make of it.
fn scalar() -> Value {
    json!({ "$ref": "#/definitions/Text" })
}

impl<T> Word for (&'static str, T) {
    const IS_OPEN: bool = false;

    fn word(&self) -> &'static str {
        self.0
    }
}

impl Word for &'static str {
    const IS_OPEN: bool = true;

    fn word(&self) -> &'static str {
        self
    }
}

impl Schema for Text {
    fn schema(definitions: &mut SectionSchemas) -> Value {
        definitions.insert("Text".into(), json!({ "not": { "type": ["array", "object"] } }));
        scalar()
    }
}

impl Schema for Tree {
    fn schema(_: &mut SectionSchemas) -> Value {
        json!({})
    }
}

impl<T: Schema> Schema for Option<T> {
    fn schema(definitions: &mut SectionSchemas) -> Value {
        T::schema(definitions)
    }
}

impl<T: Schema> Schema for Vec<T> {
    fn schema(definitions: &mut SectionSchemas) -> Value {
        json!({ "type": ["array", "null"], "items": T::schema(definitions) })
    }
}

impl<T: Schema> Schema for Named<T> {
    fn schema(definitions: &mut SectionSchemas) -> Value {
        json!({ "type": ["object", "null"], "additionalProperties": T::schema(definitions) })
    }
}

impl<T: Schema> Schema for Many<T> {
    fn schema(definitions: &mut SectionSchemas) -> Value {
        let one = T::schema(definitions);
        let list = json!({ "type": "array", "minItems": 1, "items": one });
        let number = T::HAS_SHORTHAND.then(|| json!({ "type": ["integer", "string"] }));
        json!({ "anyOf": Value::from_iter([one, list].into_iter().chain(number)) })
    }
}
