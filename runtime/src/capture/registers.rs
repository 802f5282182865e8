//! Register writes by name and field, as text and JSON.

use std::borrow::Cow;

use super::dialect::{Dialect, word_name};
use super::seen::SeenWrite;
use crate::dump::{JsonWriter, TextRole, TextWriter};
use crate::{Frame, Register, Value, View};

/// Room for all but the longest register names.
const NAME_WIDTH: usize = 32;
const ADDRESS_DIGITS: u8 = 5;
/// Where the fields start, after an indented address, a name and a value.
const FIELDS_COLUMN: usize = NAME_WIDTH + 25;

/// The registers of one dialect, by address.
#[derive(Clone, Debug)]
pub struct RegisterTable {
    dialect: Dialect,
    /// The registers at low addresses, which nearly all writes go to, by word address.
    low: Vec<Option<&'static Register>>,
}

impl RegisterTable {
    const LOW_WORDS: u32 = 1 << 16;

    /// Takes names and fields from the dialect's spec, which may have been loaded at run time.
    pub fn new(dialect: Dialect) -> Self {
        let addresses = dialect.spec.registers.iter().map(|register| register.address);
        let mut low = Vec::new();
        for address in addresses.filter(|address| address.is_multiple_of(4) && address / 4 < Self::LOW_WORDS) {
            low.resize(address as usize / 4, None);
            low.push(dialect.register(address));
        }
        Self { dialect, low }
    }

    /// The dialect.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// The register at a byte address.
    #[inline]
    pub fn get(&self, address: u32) -> Option<&'static Register> {
        match self.low.get(address as usize / 4) {
            Some(&register) if address.is_multiple_of(4) => register,
            _ => self.dialect.register(address),
        }
    }

    #[inline]
    fn name(&self, write: SeenWrite) -> Option<Cow<'static, str>> {
        word_name(write.address?, |address| self.get(address))
    }

    /// Calls `show` with a register's value as a record, if it has fields and the value is known.
    #[inline]
    pub fn with_fields<T>(&self, write: SeenWrite, show: impl FnOnce(&Frame<'_>) -> T) -> Option<T> {
        let (layout, bytes) = (self.get(write.address?)?.layout?, write.value?.to_le_bytes());
        Some(show(&View::parse(layout, &bytes, self.dialect.generation).ok()?.at(0)))
    }

    /// Writes an address, name, value and fields, and leaves the line open.
    #[inline]
    pub fn text(&self, text: &mut TextWriter<'_>, write: SeenWrite) {
        let name = self.name(write);
        let name = name.as_deref().unwrap_or_default();
        text.bare(write.address.map_or(Value::Unknown, |address| Value::Hex(address.into(), ADDRESS_DIGITS)));
        text.out.str("  ");
        text.styled(TextRole::Label, |out| out.str(name));
        text.out.spaces(NAME_WIDTH.saturating_sub(name.len()) + 2);
        text.bare(write.value.map_or(Value::Unknown, |value| Value::Hex(value.into(), 8)));
        if self.with_fields(write, |fields| text.in_line(1, FIELDS_COLUMN, |text| fields.walk(text))).is_none()
            && let Some((register, words)) = self.half_of_wide(write)
        {
            text.in_line(1, FIELDS_COLUMN, |text| _ = register.walk(words, self.dialect.generation, text));
        }
    }

    /// The register of two words that a write sets one of, and its words as far as they are known.
    fn half_of_wide(&self, write: SeenWrite) -> Option<(&'static Register, [Option<u32>; 2])> {
        let (address, value) = (write.address?, Some(write.value?));
        let (register, words) = match self.get(address) {
            Some(register) => (register, [value, None]),
            None => (self.get(address.checked_sub(4)?)?, [None, value]),
        };
        (register.words == 2 && register.layout.is_some()).then_some((register, words))
    }

    /// Adds `address`, `name`, `value` and `fields` to the open object.
    #[inline]
    pub fn json(&self, json: &mut JsonWriter<'_>, write: SeenWrite) {
        json.plain("address", write.address.map_or(Value::Unknown, |address| Value::Hex(address.into(), 1)));
        json.plain("name", self.name(write).as_deref().map_or(Value::Unknown, Value::Name));
        json.plain("value", write.value.map_or(Value::Unknown, |value| Value::Hex(value.into(), 8)));
        json.object("fields", |json| _ = self.with_fields(write, |fields| fields.walk(json)));
    }
}
