//! The register writes that a record makes, whatever its form.

use crate::{Bits, Condition, Engine, Field, FieldWrite, Format, Frame, Generation, Item, Length, Register, Sum, Test};
use crate::{Key, Nest, Value, View, Visitor, WriteForm, WriteRule};

/// A value that a record writes to a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegisterWrite {
    /// The register's byte address.
    pub address: u32,
    /// The value.
    pub value: u32,
    /// Where the value lies in the record's bytes, so that [`Bits::set`] changes it.
    pub bits: Bits,
    /// Whether the address counts from an engine's base. [`Self::address_on`] adds that.
    pub is_relative: bool,
}

impl RegisterWrite {
    /// The whole address, unless it counts from the base of an engine that is not known.
    #[inline]
    pub fn address_on(&self, format: &Format, generation: Generation, engine: Option<Engine>) -> Option<u32> {
        whole_address(self.address, self.is_relative, format, generation, engine)
    }
}

/// A register that a field names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegisterMention {
    /// The field's name.
    pub field: &'static str,
    /// The register's byte address.
    pub address: u32,
    /// Whether the address counts from an engine's base. [`Self::address_on`] adds that.
    pub is_relative: bool,
}

impl RegisterMention {
    /// The whole address, unless it counts from the base of an engine that is not known.
    pub fn address_on(&self, format: &Format, generation: Generation, engine: Option<Engine>) -> Option<u32> {
        whole_address(self.address, self.is_relative, format, generation, engine)
    }
}

#[inline]
fn whole_address(
    address: u32,
    is_relative: bool,
    format: &Format,
    generation: Generation,
    engine: Option<Engine>,
) -> Option<u32> {
    if is_relative { address.checked_add(format.engine_base(engine?, generation)?) } else { Some(address) }
}

impl Register {
    /// Shows `visitor` the register's fields, given its low and its high word. Those that need a word which is not
    /// given are left out. Says whether the register has a layout.
    pub fn walk(&self, words: [Option<u32>; 2], generation: Generation, visitor: &mut impl Visitor) -> bool {
        let bytes = words.map(|word| word.unwrap_or(0).to_le_bytes());
        let Some(Ok(view)) = self.layout.map(|layout| View::parse(layout, bytes.as_flattened(), generation)) else {
            return false;
        };
        let missing = words.map(|word| word.is_none());
        let missing = if missing[..self.words.into()].contains(&true) { &missing[..] } else { &[] };
        Frame { offset: 0, view, missing }.walk(&mut OnlyKnown(visitor));
        true
    }
}

/// Passes on all but the values that the input lacks.
struct OnlyKnown<'v, V>(&'v mut V);

impl<V: Visitor> Visitor for OnlyKnown<'_, V> {
    fn value(&mut self, key: Key<'_>, value: Value<'_>) {
        if value != Value::Unknown {
            self.0.value(key, value);
        }
    }

    fn field(&mut self, field: &Field, value: Value<'_>) {
        if value != Value::Unknown {
            self.0.field(field, value);
        }
    }

    fn begin(&mut self, key: Key<'_>, nest: Nest) {
        self.0.begin(key, nest);
    }

    fn end(&mut self) {
        self.0.end();
    }
}

impl View<'_> {
    /// Calls `visit` with each write that the spec's `writes` find in the record, in order.
    /// An address beyond 32 bits is no register's.
    #[inline]
    pub fn for_each_write(&self, mut visit: impl FnMut(RegisterWrite)) {
        for rule in self.record().writes {
            if self.meets(&rule.condition) {
                self.writes_of(rule, &mut visit);
            }
        }
    }

    /// Calls `visit` with each register that the spec's `register_fields` find named in the record.
    #[inline]
    pub fn for_each_mention(&self, mut visit: impl FnMut(RegisterMention)) {
        for rule in self.record().mentions.iter().filter(|rule| self.meets(&rule.condition)) {
            if let Some(address) = address(&rule.address, self.bytes()) {
                visit(RegisterMention { field: rule.field, address, is_relative: rule.is_relative });
            }
        }
    }

    /// Whether a rule with this condition is for the record.
    #[inline]
    pub fn meets(&self, condition: &Condition) -> bool {
        self.shape() == Some(condition.shape)
            && condition.gens.has(self.generation())
            && Test::all_hold(condition.tests, self.bytes())
    }

    #[inline]
    fn writes_of(&self, rule: &WriteRule, visit: &mut impl FnMut(RegisterWrite)) -> Option<()> {
        let (bytes, is_relative) = (self.bytes(), rule.is_relative);
        let mut visit = |(address, bits): (u32, Bits)| {
            visit(RegisterWrite { address, value: bits.get(bytes) as u32, bits, is_relative });
        };
        match rule.form {
            WriteForm::One(write) => visit(write.in_record_at(0, bytes)?),
            WriteForm::Run { list, first, step, steps } => {
                let Item::Number(number) = self.record().members[list].item else { return None };
                let (first, (start, count)) = (address(&first, bytes)?, self.items(list)?);
                let values = Bits { byte: u32::try_from(start).ok()?, ..number.bits };
                for index in 0..u32::try_from(count).ok()? {
                    visit((first.checked_add(step.checked_mul(index.min(steps))?)?, values.nth(index)));
                }
            }
            WriteForm::Each { list, writes } => {
                let (stride, (start, count)) = (self.record().members[list].stride?, self.items(list)?);
                for element in (start..).step_by(stride as usize).take(count) {
                    writes.iter().filter_map(|write| write.in_record_at(element, bytes)).for_each(&mut visit);
                }
            }
        }
        Some(())
    }

    /// The offset and number of the items of the member at `index`.
    #[inline]
    fn items(&self, index: usize) -> Option<(usize, usize)> {
        let (record, bytes) = (self.record(), self.bytes());
        // Nearly always the list is all that follows the fixed part.
        if let ([only], Length::Rest) = (record.members, record.members[index].length) {
            let start = record.shape(self.shape()?).size as usize;
            return Some((start, bytes.len().checked_sub(start)? / only.stride? as usize));
        }
        let span = self.span(index)?;
        Some((span.content.as_ptr().addr() - bytes.as_ptr().addr(), span.count))
    }
}

impl FieldWrite {
    /// The address, and where the value lies, for the record that is `start` bytes in.
    #[inline]
    fn in_record_at(&self, start: usize, bytes: &[u8]) -> Option<(u32, Bits)> {
        let bits = Bits { byte: u32::try_from(start).ok()?.checked_add(self.value.byte)?, ..self.value };
        Some((address(&self.address, &bytes[start..])?, bits))
    }
}

#[inline]
fn address(sum: &Sum, bytes: &[u8]) -> Option<u32> {
    u32::try_from(sum.value(bytes)?).ok()
}
