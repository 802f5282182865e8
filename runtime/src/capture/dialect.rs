//! What it takes to read a stream of records.

use std::fmt;

use super::error::Error;
use crate::{Engine, Format, Framer, Generation, Record, Register, Stream};

/// A format, and the choices within it that its files may not state.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    /// The format.
    pub spec: &'static Format,
    /// The generation.
    pub generation: Generation,
    /// The engine that runs the records, where that matters.
    pub engine: Option<Engine>,
    /// The record that repeats, in a format with no stream.
    pub layout: Option<&'static Record>,
}

impl Dialect {
    /// A generation of a format's stream, on any engine.
    pub fn new(spec: &'static Format, generation: impl Into<Generation>) -> Self {
        Self { spec, generation: generation.into(), engine: None, layout: None }
    }

    /// How its records follow each other.
    pub fn stream(&self) -> Result<Stream, Error> {
        match self.layout {
            Some(layout) if layout.gens.has(self.generation) => Ok(Stream::of(layout)),
            Some(layout) => {
                let choices = crate::describe::generations(self.spec, layout.gens);
                Err(Error::Usage(format!("{} exists only in {choices}", layout.name)))
            }
            None => self.spec.stream.ok_or_else(|| Error::Usage(format!("{} needs a layout", self.spec.name))),
        }
    }

    /// A framer for its records.
    pub fn framer(&self) -> Result<Framer, Error> {
        Ok(Framer::new(self.stream()?, self.generation, self.engine))
    }

    /// The register at a byte address.
    pub fn register(&self, address: u32) -> Option<&'static Register> {
        self.spec.register(address, self.generation)
    }

    /// Its `format` and, where they apply, its `gen`, `layout` and `engine`.
    pub fn names(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        let names = [
            ("format", Some(self.spec.name)),
            ("gen", self.spec.generation_name(self.generation)),
            ("layout", self.layout.map(|layout| layout.name)),
            ("engine", self.engine.map(|engine| self.spec.engines[usize::from(engine.0)])),
        ];
        names.into_iter().filter_map(|(key, name)| Some((key, name?)))
    }
}

impl PartialEq for Dialect {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let is_same_spec = std::ptr::eq(self.spec, other.spec) || self.spec.name == other.spec.name;
        is_same_spec && (self.generation, self.engine, self.layout) == (other.generation, other.engine, other.layout)
    }
}

/// Such as "format pm4, gen gfx9".
impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.names().map(|(key, name)| format!("{key} {name}"))).join(", "))
    }
}
