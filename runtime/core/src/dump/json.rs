//! Writes JSON Lines.

use std::io;
use std::string::String;
use std::vec::Vec;

use super::template::{self, Templates, Writer};
use super::{ConstantText, Output};
use crate::{Field, Frame, Key, Nest, Value, View, Visitor};

/// Writes what it is shown as JSON, one object a line.
#[derive(Debug)]
pub struct JsonWriter<'w> {
    /// Where the text goes.
    pub out: Output<'w>,
    closers: Vec<u8>,
    /// Whether the open object or array has an item yet.
    started: bool,
    templates: Templates<bool>,
}

impl<'w> JsonWriter<'w> {
    /// Writes to `sink`, which needs no buffer of its own.
    pub fn new(sink: impl io::Write + 'w) -> Self {
        Self { out: Output::new(sink), closers: Vec::new(), started: false, templates: Templates::default() }
    }

    /// One line with what `fill` shows, as a string.
    pub fn to_string(fill: impl FnOnce(&mut JsonWriter<'_>)) -> String {
        let mut text = Vec::new();
        let mut json = JsonWriter::new(&mut text);
        json.line(fill).and_then(|()| json.out.flush()).expect("a vector takes any bytes");
        drop(json);
        String::from_utf8(text).expect("JSON is UTF-8")
    }

    /// Writes one line, whose object holds what `fill` shows.
    #[inline]
    pub fn line(&mut self, fill: impl FnOnce(&mut Self)) -> io::Result<()> {
        self.between(["{", "}\n"], fill);
        self.out.check()
    }

    /// Writes a record's `offset`, `size`, `name` and `fields`.
    #[inline]
    pub fn record(&mut self, frame: &Frame<'_>) {
        self.place(frame);
        self.name_and_fields(frame);
    }

    /// Writes a record's `offset` and `size`.
    #[inline]
    pub fn place(&mut self, frame: &Frame<'_>) {
        self.plain_key("offset");
        self.out.decimal(frame.offset);
        self.plain_key("size");
        self.out.decimal(frame.view.bytes().len());
    }

    /// Writes a record's `name` and `fields`.
    #[inline]
    pub fn name_and_fields(&mut self, frame: &Frame<'_>) {
        let record = frame.view.record();
        self.plain_key("name");
        self.quoted(record.label);
        self.object("fields", |json| {
            if record.label != record.name {
                json.plain_key(Key::FORM);
                json.quoted(record.name);
            }
            frame.walk(json);
        });
    }

    /// Writes an object under `name`, which needs no escaping.
    #[inline(always)]
    pub fn object(&mut self, name: &str, fill: impl FnOnce(&mut Self)) {
        self.plain_key(name);
        self.between(["{", "}"], fill);
    }

    /// Writes a list under `name`, which needs no escaping, with an object for each item.
    #[inline]
    pub fn objects<T>(&mut self, name: &str, items: impl IntoIterator<Item = T>, mut fill: impl FnMut(&mut Self, T)) {
        self.plain_key(name);
        self.between(["[", "]"], |json| {
            for item in items {
                json.key(Key::Index(0));
                json.between(["{", "}"], |json| fill(json, item));
            }
        });
    }

    /// Has `fill` add one or more keys, which must be the same, with the same values, whenever `text` is given.
    #[inline(always)]
    pub fn constant(&mut self, text: &ConstantText, fill: impl FnOnce(&mut Self)) {
        if std::mem::replace(&mut self.started, false) {
            self.out.str(",");
        }
        text.write(self, fill);
        self.started = true;
    }

    /// Has `fill` add keys to an object that has some already. Gives those that it added, if any, as an object.
    pub fn copy_of(&mut self, fill: impl FnOnce(&mut Self)) -> Option<String> {
        let hold = self.out.hold();
        fill(self);
        let added = self.out.take_back(hold);
        self.out.bytes(&added);
        Some(format!("{{{}}}", String::from_utf8_lossy(added.strip_prefix(b",")?)))
    }

    /// Writes a value whose name needs no escaping, as names from a spec do not.
    #[inline(always)]
    pub fn plain(&mut self, name: &str, value: Value<'_>) {
        self.plain_key(name);
        self.bare(value);
    }

    #[inline(always)]
    fn plain_key(&mut self, name: &str) {
        if std::mem::replace(&mut self.started, true) {
            self.out.str(",\"")
        } else {
            self.out.str("\"")
        }
        self.out.str(name);
        self.out.str("\":");
    }

    #[inline(always)]
    fn key(&mut self, key: Key<'_>) {
        if std::mem::replace(&mut self.started, true) {
            self.out.str(",");
        }
        match key {
            Key::Index(_) => return self.out.pass_on(),
            Key::Name(name) => self.escaped(name),
            Key::Reserved(byte) => {
                self.out.str("\"");
                self.out.str(Key::RESERVED);
                self.out.decimal(byte);
                self.out.str("\"");
            }
            Key::Padding(_) => write!(self.out, "\"{key}\""),
        }
        self.out.str(":");
    }

    #[inline(always)]
    fn between(&mut self, [opener, closer]: [&str; 2], fill: impl FnOnce(&mut Self)) {
        self.out.str(opener);
        self.started = false;
        fill(self);
        self.out.str(closer);
        self.started = true;
    }

    #[inline(always)]
    fn bare(&mut self, value: Value<'_>) {
        match value {
            Value::Unsigned(number) => self.out.decimal(number),
            Value::Signed(number) => self.out.decimal(number),
            Value::Wide(number) => self.hex("\"", number, 1),
            Value::Hex(number, digits) => self.hex("\"", number, digits),
            Value::WideSigned(number) => self.hex(if number < 0 { "\"-" } else { "\"" }, number.unsigned_abs(), 1),
            Value::Bool(true) => self.out.str("true"),
            Value::Bool(false) => self.out.str("false"),
            // JSON has no infinity or NaN, so those go out as their bits.
            Value::Single(number) if !number.is_finite() => self.hex("\"", number.to_bits().into(), 8),
            Value::Double(number) if !number.is_finite() => self.hex("\"", number.to_bits(), 16),
            Value::Single(number) => self.real(number.into()),
            Value::Double(number) => self.real(number),
            Value::Label(_, label) | Value::Name(label) => self.quoted(label),
            Value::Bytes(bytes) => self.hex_bytes(bytes),
            Value::Text(bytes) => self.text(bytes),
            Value::Unknown => self.out.str("null"),
        }
    }

    #[inline(always)]
    fn hex(&mut self, opening: &str, number: u64, digits: u8) {
        self.out.str(opening);
        self.out.hex(number, digits);
        self.out.str("\"");
    }

    fn real(&mut self, number: f64) {
        serde_json::to_writer(self.out.buffer(), &number).expect("a vector takes any bytes");
    }

    fn hex_bytes(&mut self, bytes: &[u8]) {
        self.out.str("\"");
        self.out.hex_bytes(bytes);
        self.out.str("\"");
    }

    fn text(&mut self, bytes: &[u8]) {
        if let Ok(text) = str::from_utf8(bytes) {
            return self.escaped(text);
        }
        self.out.str("{\"hex\":");
        self.hex_bytes(bytes);
        self.out.str("}");
    }

    #[inline(always)]
    fn quoted(&mut self, name: &str) {
        self.out.str("\"");
        self.out.str(name);
        self.out.str("\"");
    }

    fn escaped(&mut self, text: &str) {
        serde_json::to_writer(self.out.buffer(), text).expect("a vector takes any bytes");
    }
}

impl<'w> Writer<'w> for JsonWriter<'w> {
    type State = bool;

    fn out(&mut self) -> &mut Output<'w> {
        &mut self.out
    }

    fn state(&mut self) -> &mut bool {
        &mut self.started
    }

    fn templates(&mut self) -> &mut Templates<bool> {
        &mut self.templates
    }

    #[inline(always)]
    fn bare_value(&mut self, value: Value<'_>) {
        self.bare(value);
    }
}

impl Visitor for JsonWriter<'_> {
    #[inline]
    fn fixed_part(&mut self, view: &View<'_>) -> bool {
        template::write(self, view)
    }

    #[inline]
    fn value(&mut self, key: Key<'_>, value: Value<'_>) {
        self.key(key);
        self.bare(value);
    }

    #[inline]
    fn field(&mut self, field: &Field, value: Value<'_>) {
        self.plain(field.name, value);
    }

    #[inline]
    fn begin(&mut self, key: Key<'_>, nest: Nest) {
        self.key(key);
        let [opener, closer] = if matches!(nest, Nest::Values | Nest::List) { *b"[]" } else { *b"{}" };
        self.out.bytes(&[opener]);
        self.closers.push(closer);
        self.started = false;
    }

    #[inline]
    fn end(&mut self) {
        if let Some(closer) = self.closers.pop() {
            self.out.bytes(&[closer]);
        }
        self.started = true;
    }
}
