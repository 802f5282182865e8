//! A PM4 register write as `diff` compares it: by register, so that one can be named and ignored.

use crate::pm4::{RegisterWrite, for_each_write};
use crate::{Field, Format, Frame, Key, Nest, Value, View, Visitor};

/// Shows a packet's fields, with the registers that it writes in place of its lists.
pub(super) fn describe(spec: &Format, frame: &Frame<'_>, visitor: &mut impl Visitor) {
    let mut writes = Vec::new();
    if !frame.missing.contains(&true) {
        for_each_write(&frame.view, |write| writes.push(write));
    }
    if writes.is_empty() {
        return frame.walk(visitor);
    }
    frame.walk(&mut WithoutLists { visitor, depth: 0, is_surplus: false });
    let generation = frame.view.generation();
    for RegisterWrite { address, value } in writes {
        let (register, bytes) = (spec.register(address, generation), value.to_le_bytes());
        let unnamed = if register.is_none() { format!("{address:#x}") } else { String::new() };
        let key = Key::Name(register.map_or(&unnamed, |register| register.name));
        match register.and_then(|register| View::parse(register.layout?, &bytes, generation).ok()) {
            Some(fields) => {
                visitor.begin(key, Nest::Record(fields.record()));
                fields.at(0).walk(visitor);
                visitor.end();
            }
            None => visitor.value(key, Value::Hex(value.into(), 8)),
        }
    }
}

/// Leaves out what the registers say again: offsets and values, but no reserved bits or surplus.
struct WithoutLists<'v, V> {
    visitor: &'v mut V,
    depth: usize,
    is_surplus: bool,
}

impl<V: Visitor> Visitor for WithoutLists<'_, V> {
    fn value(&mut self, key: Key<'_>, value: Value<'_>) {
        if self.depth == 0 || self.is_surplus || matches!(key, Key::Reserved(_)) {
            self.visitor.value(key, value);
        }
    }

    fn field(&mut self, field: &Field, value: Value<'_>) {
        let is_said_again = field.name.starts_with("reg_offset") || field.name.starts_with("reg_data");
        if !is_said_again && (self.depth == 0 || value.number() != Some(0)) {
            self.visitor.field(field, value);
        }
    }

    fn begin(&mut self, key: Key<'_>, nest: Nest) {
        self.depth += 1;
        self.is_surplus = key == Key::Name(Key::SURPLUS);
        if self.is_surplus {
            self.visitor.begin(key, nest);
        }
    }

    fn end(&mut self) {
        self.depth -= 1;
        if std::mem::take(&mut self.is_surplus) {
            self.visitor.end();
        }
    }
}
