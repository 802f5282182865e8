//! What it takes to read a stream of records.

use std::borrow::Cow;
use std::fmt;

use super::error::Error;
use super::without_writes::WithoutWrites;
use crate::{Engine, Format, Frame, Framer, Generation, Record, Register, RegisterWrite, Stream, View};
use crate::{Key, Nest, Value, Visitor};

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

    /// The register at a byte address. One engine can write another's, so that counts where it has none itself.
    pub fn register(&self, address: u32) -> Option<&'static Register> {
        let own = self.engine.and_then(|engine| self.spec.register_on(address, self.generation, Some(engine)));
        own.or_else(|| self.spec.register(address, self.generation))
    }

    /// The name of the word at a byte address. The high word of a register of two has `_UDW` after the name.
    pub fn register_name(&self, address: u32) -> Option<Cow<'static, str>> {
        RegisterWord::at(address, |address| self.register(address)).map(RegisterWord::name)
    }

    /// The same, or else the address in hex.
    pub(super) fn register_label(&self, address: u32) -> Cow<'static, str> {
        self.register_name(address).unwrap_or_else(|| format!("{address:#x}").into())
    }

    /// The bytes of a register's value as a record, if it has fields.
    pub(crate) fn register_fields<'a>(&self, address: u32, value: &'a [u8; 4]) -> Option<View<'a>> {
        View::parse(self.register(address)?.layout?, value, self.generation).ok()
    }

    /// Shows `visit` a record's register writes. An address that counts from the engine's base has that added.
    #[inline]
    pub fn for_each_write(&self, view: &View<'_>, mut visit: impl FnMut(RegisterWrite)) {
        view.for_each_write(|write| match write.address_on(self.spec, self.generation, self.engine) {
            Some(address) => visit(RegisterWrite { address, is_relative: false, ..write }),
            None => visit(write),
        });
    }

    /// Each field of a record that names a known register, with that register's name.
    pub(super) fn named_registers(&self, view: &View<'_>) -> Vec<(&'static str, Cow<'static, str>)> {
        let mut named = Vec::new();
        view.for_each_mention(|mention| {
            let address = mention.address_on(self.spec, self.generation, self.engine);
            named.extend(address.and_then(|address| self.register_name(address)).map(|name| (mention.field, name)));
        });
        named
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

    /// Shows those names to a visitor.
    pub(super) fn walk(&self, visitor: &mut impl Visitor) {
        self.names().for_each(|(key, name)| visitor.value(Key::Name(key), Value::Name(name)));
    }

    /// Shows a record's fields, with the registers that it writes in place of its lists, so that one can be ignored.
    pub fn describe(&self, frame: &Frame<'_>, visitor: &mut impl Visitor) {
        let mut writes = Vec::new();
        if !frame.missing.contains(&true) {
            self.for_each_write(&frame.view, |write| writes.push(write));
        }
        if writes.is_empty() {
            return frame.walk(visitor);
        }
        frame.walk(&mut WithoutWrites::new(visitor, frame.view, true));
        for write in writes {
            self.describe_register(write.address, write.value, visitor);
        }
    }

    /// Shows a register's value under its name: by its fields if it has any.
    pub(super) fn describe_register(&self, address: u32, value: u32, visitor: &mut impl Visitor) {
        let key = Key::Name(&self.register_label(address));
        match self.register_fields(address, &value.to_le_bytes()) {
            Some(fields) => {
                visitor.begin(key, Nest::Record(fields.record()));
                fields.at(0).walk(visitor);
                visitor.end();
            }
            None => visitor.value(key, Value::Hex(value.into(), 8)),
        }
    }
}

/// One word of a register.
#[derive(Clone, Copy, Debug)]
pub(super) struct RegisterWord {
    pub(super) register: &'static Register,
    /// Whether it is the second of two.
    pub(super) is_high: bool,
}

impl RegisterWord {
    #[inline]
    pub(super) fn at(address: u32, register_at: impl Fn(u32) -> Option<&'static Register>) -> Option<Self> {
        if let Some(register) = register_at(address) {
            return Some(Self { register, is_high: false });
        }
        let register = register_at(address.checked_sub(4)?)?;
        (register.words == 2).then_some(Self { register, is_high: true })
    }

    #[inline]
    pub(super) fn name(self) -> Cow<'static, str> {
        if self.is_high { format!("{}_UDW", self.register.name).into() } else { self.register.name.into() }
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
