//! What a record holds besides its register writes.

use crate::{Bits, Field, FieldWrite, Key, Nest, Value, View, Visitor, WriteForm};

/// Passes on all but the lists of a record's writes. Of those it keeps the bits that no write shows, if they are set.
pub(super) struct WithoutWrites<'v, 'a, V> {
    visitor: &'v mut V,
    view: View<'a>,
    /// Whether the fields that give the writes' addresses are left out too.
    hides_addresses: bool,
    depth: usize,
    /// The writes of each element, while a list of writes is open.
    list: Option<&'static [FieldWrite]>,
    /// The name and length so far of a list of records, which a dump shows in its place.
    counted: Option<(&'static str, u64)>,
}

impl<'v, 'a, V: Visitor> WithoutWrites<'v, 'a, V> {
    pub fn new(visitor: &'v mut V, view: View<'a>, hides_addresses: bool) -> Self {
        Self { visitor, view, hides_addresses, depth: 0, list: None, counted: None }
    }

    fn forms(&self) -> impl Iterator<Item = WriteForm> {
        self.view.record().writes.iter().filter(|rule| self.view.meets(&rule.condition)).map(|rule| rule.form)
    }

    fn is_said_again(&self, field: &Field) -> bool {
        self.forms().any(|form| match form {
            WriteForm::One(write) => is_part_of(&write, field.bits),
            WriteForm::Run { first, .. } => first.terms.iter().any(|term| term.bits == field.bits),
            WriteForm::Each { .. } => false,
        })
    }
}

fn is_part_of(write: &FieldWrite, bits: Bits) -> bool {
    write.value == bits || write.address.terms.iter().any(|term| term.bits == bits)
}

impl<V: Visitor> Visitor for WithoutWrites<'_, '_, V> {
    #[inline]
    fn fixed_part(&mut self, view: &View<'_>) -> bool {
        self.depth == 0 && !self.hides_addresses && self.visitor.fixed_part(view)
    }

    #[inline]
    fn value(&mut self, key: Key<'_>, value: Value<'_>) {
        if self.list.is_none() || !matches!(key, Key::Index(_)) {
            self.visitor.value(key, value);
        }
    }

    #[inline]
    fn field(&mut self, field: &Field, value: Value<'_>) {
        let is_hidden = match self.list {
            Some(writes) => value.number() == Some(0) || writes.iter().any(|write| is_part_of(write, field.bits)),
            None => self.hides_addresses && self.depth == 0 && self.is_said_again(field),
        };
        if !is_hidden {
            self.visitor.field(field, value);
        }
    }

    #[inline]
    fn begin(&mut self, key: Key<'_>, nest: Nest) {
        if self.depth == 0 {
            let is_this = |list: usize| key == Key::Name(self.view.record().members[list].name);
            let list = self.forms().find_map(|form| match form {
                WriteForm::Run { list, .. } if is_this(list) => Some(&[][..]),
                WriteForm::Each { list, writes } if is_this(list) => Some(writes),
                _ => None,
            });
            self.list = list;
            self.counted = match key {
                Key::Name(name) if list.is_some_and(|writes| !writes.is_empty()) && !self.hides_addresses => {
                    self.view.record().members.iter().find(|member| member.name == name).map(|member| (member.name, 0))
                }
                _ => None,
            };
        } else if let (1, Some((_, count))) = (self.depth, &mut self.counted) {
            *count += 1;
        }
        self.depth += 1;
        if self.list.is_none() {
            self.visitor.begin(key, nest);
        }
    }

    #[inline]
    fn end(&mut self) {
        self.depth -= 1;
        if self.list.is_none() {
            self.visitor.end();
        } else if self.depth == 0 {
            self.list = None;
            if let Some((name, count)) = self.counted.take() {
                self.visitor.value(Key::Name(name), Value::Unsigned(count));
            }
        }
    }
}
