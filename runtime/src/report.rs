//! The parts that reports are made of.
//!
//! A report, such as a list of shaders or a row of metrics, is plain data that implements
//! [`Serialize`]. These types spell numbers and records in it as `dump --json` does.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::{Frame, Key, Nest, Value, View, Visitor};

/// A number that serialises as `"0x..."`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hex(pub u64);

/// A number that serialises as itself, or as `"0x..."` where a JSON reader's doubles could not hold it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub u64);

/// Text from a file. It serialises as a string, or as `{"hex": "..."}` if it is not UTF-8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RawText<'a>(pub &'a [u8]);

/// A record's fields by name, in order, which outlive the bytes that they were read from.
#[derive(Clone, Debug, Default)]
pub struct Fields(Vec<(String, Node)>);

/// What one field holds.
#[derive(Clone, Debug)]
pub enum Node {
    /// A number or a flag, or a value that the input does not hold.
    Plain(Value<'static>),
    /// A number and its name.
    Label(u64, String),
    /// A name that stands for no number.
    Name(String),
    /// Plain bytes.
    Bytes(Vec<u8>),
    /// Text, which need not be UTF-8.
    Text(Vec<u8>),
    /// A list of plain values, or of records.
    List(Nest, Vec<Node>),
    /// A record or a map.
    Fields(Nest, Fields),
}

impl Fields {
    /// The fields that `dump --json` gives a record.
    pub fn of(frame: &Frame<'_>) -> Self {
        let record = frame.view.record();
        Self::collect(|collector| {
            if record.label != record.name {
                collector.value(Key::Name(Key::FORM), Value::Text(record.name.as_bytes()));
            }
            frame.walk(collector);
        })
    }

    /// All that `fill` shows to a visitor.
    pub fn collect(fill: impl FnOnce(&mut FieldCollector)) -> Self {
        let mut collector = FieldCollector::default();
        fill(&mut collector);
        collector.finished
    }

    /// The field called `name`.
    pub fn get(&self, name: &str) -> Option<&Node> {
        self.iter().find(|&(key, _)| key == name).map(|(_, node)| node)
    }

    /// The value of the field called `name`, unless that is a list or a record.
    pub fn value(&self, name: &str) -> Option<Value<'_>> {
        self.get(name)?.value()
    }

    /// Each field and its name.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Node)> {
        self.0.iter().map(|(name, node)| (name.as_str(), node))
    }

    /// Whether there are no fields.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Shows the fields to a visitor, such as a text writer.
    pub fn walk(&self, visitor: &mut impl Visitor) {
        for (name, node) in self.iter() {
            node.walk(Key::Name(name), visitor);
        }
    }
}

impl From<View<'_>> for Fields {
    fn from(view: View<'_>) -> Self {
        Self::of(&view.at(0))
    }
}

impl Node {
    /// Its value, unless it is a list or a record.
    pub fn value(&self) -> Option<Value<'_>> {
        match self {
            Self::Plain(value) => Some(*value),
            Self::Label(number, label) => Some(Value::Label(*number, label)),
            Self::Name(name) => Some(Value::Name(name)),
            Self::Bytes(bytes) => Some(Value::Bytes(bytes)),
            Self::Text(text) => Some(Value::Text(text)),
            Self::List(..) | Self::Fields(..) => None,
        }
    }

    fn walk(&self, key: Key<'_>, visitor: &mut impl Visitor) {
        match self {
            Self::List(nest, items) => {
                visitor.begin(key, *nest);
                for (index, item) in items.iter().enumerate() {
                    item.walk(Key::Index(index), visitor);
                }
                visitor.end();
            }
            Self::Fields(nest, fields) => {
                visitor.begin(key, *nest);
                fields.walk(visitor);
                visitor.end();
            }
            leaf => visitor.value(key, leaf.value().unwrap_or(Value::Unknown)),
        }
    }
}

impl From<Value<'_>> for Node {
    fn from(value: Value<'_>) -> Self {
        match value {
            Value::Label(number, label) => Self::Label(number, label.into()),
            Value::Name(name) => Self::Name(name.into()),
            Value::Bytes(bytes) => Self::Bytes(bytes.into()),
            Value::Text(text) => Self::Text(text.into()),
            Value::Unsigned(number) => Self::Plain(Value::Unsigned(number)),
            Value::Wide(number) => Self::Plain(Value::Wide(number)),
            Value::Hex(number, digits) => Self::Plain(Value::Hex(number, digits)),
            Value::Signed(number) => Self::Plain(Value::Signed(number)),
            Value::WideSigned(number) => Self::Plain(Value::WideSigned(number)),
            Value::Bool(flag) => Self::Plain(Value::Bool(flag)),
            Value::Single(number) => Self::Plain(Value::Single(number)),
            Value::Double(number) => Self::Plain(Value::Double(number)),
            Value::Unknown => Self::Plain(Value::Unknown),
        }
    }
}

/// The visitor of [`Fields::collect`].
#[derive(Debug, Default)]
pub struct FieldCollector {
    finished: Fields,
    /// The lists and records that have begun and not ended, outermost first.
    open: Vec<(String, Node)>,
}

impl FieldCollector {
    fn add(&mut self, name: String, node: Node) {
        match self.open.last_mut() {
            Some((_, Node::List(_, items))) => items.push(node),
            Some((_, Node::Fields(_, fields))) => fields.0.push((name, node)),
            _ => self.finished.0.push((name, node)),
        }
    }
}

impl Visitor for FieldCollector {
    fn value(&mut self, key: Key<'_>, value: Value<'_>) {
        self.add(key.to_string(), value.into());
    }

    fn begin(&mut self, key: Key<'_>, nest: Nest) {
        let node = match nest {
            Nest::Values | Nest::List => Node::List(nest, Vec::new()),
            Nest::Record(_) | Nest::Map => Node::Fields(nest, Fields::default()),
        };
        self.open.push((key.to_string(), node));
    }

    fn end(&mut self) {
        if let Some((name, node)) = self.open.pop() {
            self.add(name, node);
        }
    }
}

impl Serialize for Hex {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        hex(self.0, 1, serializer)
    }
}

impl Serialize for Count {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 >> f64::MANTISSA_DIGITS == 0 { serializer.serialize_u64(self.0) } else { hex(self.0, 1, serializer) }
    }
}

impl Serialize for RawText<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Ok(text) = str::from_utf8(self.0) {
            return serializer.serialize_str(text);
        }
        let mut map = serializer.serialize_map(Some(1))?;
        map.serialize_entry("hex", &const_hex::encode(self.0))?;
        map.end()
    }
}

impl Serialize for Fields {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::List(_, items) => items.serialize(serializer),
            Self::Fields(_, fields) => fields.serialize(serializer),
            leaf => value(leaf.value().unwrap_or(Value::Unknown), serializer),
        }
    }
}

fn value<S: Serializer>(value: Value<'_>, serializer: S) -> Result<S::Ok, S::Error> {
    match value {
        Value::Unsigned(number) => serializer.serialize_u64(number),
        Value::Signed(number) => serializer.serialize_i64(number),
        Value::Wide(number) => hex(number, 1, serializer),
        Value::Hex(number, digits) => hex(number, digits, serializer),
        Value::WideSigned(number @ ..0) => serializer.collect_str(&format_args!("-{:#x}", number.unsigned_abs())),
        Value::WideSigned(number) => hex(number.unsigned_abs(), 1, serializer),
        Value::Bool(flag) => serializer.serialize_bool(flag),
        // JSON has no infinity or NaN, so those go out as their bits.
        Value::Single(number) if !number.is_finite() => hex(number.to_bits().into(), 8, serializer),
        Value::Double(number) if !number.is_finite() => hex(number.to_bits(), 16, serializer),
        Value::Single(number) => serializer.serialize_f64(number.into()),
        Value::Double(number) => serializer.serialize_f64(number),
        Value::Label(_, label) | Value::Name(label) => serializer.serialize_str(label),
        Value::Bytes(bytes) => serializer.serialize_str(&const_hex::encode(bytes)),
        Value::Text(text) => RawText(text).serialize(serializer),
        Value::Unknown => serializer.serialize_none(),
    }
}

fn hex<S: Serializer>(number: u64, digits: u8, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("0x{number:0width$x}", width = digits.into()))
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#x}", self.0)
    }
}

/// Text as it is safe to show on a terminal.
impl fmt::Display for RawText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&crate::text::printable(&String::from_utf8_lossy(self.0)).to_string())
    }
}
