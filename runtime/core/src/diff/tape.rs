//! A record's values, kept so that they can be compared.

use std::ops::Range;
use std::string::{String, ToString};
use std::vec::Vec;

use crate::{Key, Nest, Value, Visitor};

/// A value's bytes follow its tag and their length.
const PAYLOAD_START: usize = 5;

/// Keeps what it is shown, less the values that are ignored.
#[derive(Debug)]
pub struct Tape<'i> {
    ignored: &'i [String],
    /// How deep the visit is within an ignored list or record.
    muted: usize,
    nodes: Vec<Node>,
    /// Every name and value, written so that equal trees are equal bytes.
    bytes: Vec<u8>,
    open: Vec<usize>,
}

#[derive(Clone, Debug)]
struct Node {
    /// Empty for an element of a list.
    name: Range<usize>,
    /// The value, and all within it.
    content: Range<usize>,
    form: Form,
    /// The index after the last node within this one.
    end: usize,
}

#[derive(Clone, Copy, Debug)]
enum Form {
    Scalar(Value<'static>),
    Label(u64),
    Name,
    Bytes,
    Text,
    List,
    Map,
}

impl Form {
    /// Forms with one tag are equal if their bytes are.
    fn tag(self) -> u8 {
        match self {
            Self::Label(_) | Self::Name => 1,
            Self::Bytes => 2,
            Self::Text => 3,
            Self::Scalar(_) => 4,
            Self::List | Self::Map => 5,
        }
    }
}

/// A value, list or record on a [`Tape`].
#[derive(Clone, Copy, Debug)]
pub struct Item<'a> {
    nodes: &'a [Node],
    bytes: &'a [u8],
    index: usize,
}

/// A record, or something else that an input has, such as a section.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    /// Its name in dumps.
    pub name: &'a str,
    /// The name of its section, if the input has several.
    pub section: Option<&'a str>,
    /// A record's offset.
    pub offset: Option<u64>,
}

/// One of two things that are compared.
#[derive(Clone, Copy, Debug)]
pub struct Side<'a> {
    /// What and where it is.
    pub subject: Subject<'a>,
    /// Its values, less those that are ignored.
    pub values: Item<'a>,
}

impl<'i> Tape<'i> {
    /// An empty tape, which will leave out the values with these names, in any case.
    pub fn new(ignored: &'i [String]) -> Self {
        Self { ignored, muted: 0, nodes: Vec::new(), bytes: Vec::new(), open: Vec::new() }
    }

    /// Forgets the last subject, and keeps the values that `fill` shows of this one.
    pub fn side<'a>(&'a mut self, subject: Subject<'a>, fill: impl FnOnce(&mut Self)) -> Side<'a> {
        self.nodes.clear();
        self.bytes.clear();
        self.begin(Key::Index(0), Nest::Map);
        fill(self);
        self.end();
        Side { subject, values: Item { nodes: &self.nodes, bytes: &self.bytes, index: 0 } }
    }

    #[inline]
    fn skips(&self, key: Key<'_>) -> bool {
        let is_ignored = |name: &str| self.ignored.iter().any(|ignored| ignored.eq_ignore_ascii_case(name));
        self.muted > 0 || matches!(key, Key::Name(name) | Key::Padding(name) if is_ignored(name))
    }

    #[inline]
    fn push(&mut self, key: Key<'_>, form: Form, payload: &[u8]) {
        let start = self.bytes.len();
        match key {
            Key::Name(name) => self.bytes.extend_from_slice(name.as_bytes()),
            Key::Index(_) => {}
            _ => self.bytes.extend_from_slice(key.to_string().as_bytes()),
        }
        let name = start..self.bytes.len();
        let [a, b, c, d] = (payload.len() as u32).to_le_bytes();
        self.bytes.extend_from_slice(&[form.tag(), a, b, c, d]);
        self.bytes.extend_from_slice(payload);
        self.nodes.push(Node { content: name.end..self.bytes.len(), name, form, end: self.nodes.len() + 1 });
    }
}

impl Visitor for Tape<'_> {
    #[inline]
    fn value(&mut self, key: Key<'_>, value: Value<'_>) {
        if self.skips(key) {
            return;
        }
        let (scalar, bits) = match value {
            Value::Label(number, label) => return self.push(key, Form::Label(number), label.as_bytes()),
            Value::Name(name) => return self.push(key, Form::Name, name.as_bytes()),
            Value::Bytes(bytes) => return self.push(key, Form::Bytes, bytes),
            Value::Text(text) => return self.push(key, Form::Text, text),
            Value::Unknown => return self.push(key, Form::Scalar(Value::Unknown), &[]),
            Value::Unsigned(number) => (Value::Unsigned(number), number),
            Value::Wide(number) => (Value::Wide(number), number),
            Value::Hex(number, digits) => (Value::Hex(number, digits), number),
            Value::Signed(number) => (Value::Signed(number), number as u64),
            Value::WideSigned(number) => (Value::WideSigned(number), number as u64),
            Value::Bool(flag) => (Value::Bool(flag), flag.into()),
            Value::Single(number) => (Value::Single(number), number.to_bits().into()),
            Value::Double(number) => (Value::Double(number), number.to_bits()),
        };
        self.push(key, Form::Scalar(scalar), &bits.to_le_bytes());
    }

    fn begin(&mut self, key: Key<'_>, nest: Nest) {
        if self.skips(key) {
            self.muted += 1;
            return;
        }
        self.open.push(self.nodes.len());
        self.push(key, if matches!(nest, Nest::Values | Nest::List) { Form::List } else { Form::Map }, &[]);
    }

    fn end(&mut self) {
        if self.muted > 0 {
            self.muted -= 1;
        } else if let Some(index) = self.open.pop() {
            self.bytes.push(0);
            (self.nodes[index].content.end, self.nodes[index].end) = (self.bytes.len(), self.nodes.len());
        }
    }
}

impl<'a> Item<'a> {
    /// Its name in its record. Empty in a list.
    pub fn name(self) -> &'a str {
        str::from_utf8(&self.bytes[self.node().name.clone()]).unwrap_or_default()
    }

    /// The value, unless it is a list or a record.
    pub fn value(self) -> Option<Value<'a>> {
        let payload = &self.identity()[PAYLOAD_START..];
        match self.node().form {
            Form::Scalar(value) => Some(value),
            Form::Label(number) => Some(Value::Label(number, str::from_utf8(payload).unwrap_or_default())),
            Form::Name => Some(Value::Name(str::from_utf8(payload).unwrap_or_default())),
            Form::Bytes => Some(Value::Bytes(payload)),
            Form::Text => Some(Value::Text(payload)),
            Form::List | Form::Map => None,
        }
    }

    /// Whether it is a list.
    pub fn is_list(self) -> bool {
        matches!(self.node().form, Form::List)
    }

    /// What a list or record holds.
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        let within = move |index| (index < self.node().end).then_some(Self { index, ..self });
        std::iter::successors(within(self.index + 1), move |child| within(child.node().end))
    }

    /// Shows it to `visitor` under `key`.
    pub fn replay(self, key: Key<'_>, visitor: &mut impl Visitor) {
        if let Some(value) = self.value() {
            return visitor.value(key, value);
        }
        visitor.begin(key, if self.is_list() { Nest::List } else { Nest::Map });
        for (index, child) in self.children().enumerate() {
            child.replay(if self.is_list() { Key::Index(index) } else { Key::Name(child.name()) }, visitor);
        }
        visitor.end();
    }

    /// Bytes that are equal for equal items.
    pub(super) fn identity(self) -> &'a [u8] {
        &self.bytes[self.node().content.clone()]
    }

    fn node(self) -> &'a Node {
        &self.nodes[self.index]
    }
}

impl PartialEq for Item<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}
