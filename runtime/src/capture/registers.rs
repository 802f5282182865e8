//! Register writes by name and field, as text and JSON.

use super::dialect::{Dialect, RegisterWord};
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
    fn word(&self, write: SeenWrite) -> Option<RegisterWord> {
        RegisterWord::at(write.address?, |address| self.get(address))
    }

    /// Calls `show` with a value as a record, if the word has all the fields of its register.
    #[inline]
    fn with_fields(&self, word: RegisterWord, value: u32, show: impl FnOnce(&Frame<'_>)) -> Option<()> {
        let layout = word.register.layout.filter(|_| !word.is_high)?;
        show(&View::parse(layout, &value.to_le_bytes(), self.dialect.generation).ok()?.at(0));
        Some(())
    }

    /// Writes an address, name, value and fields, and leaves the line open.
    #[inline]
    pub fn text(&self, text: &mut TextWriter<'_>, write: SeenWrite) {
        let word = self.word(write);
        let name = word.map(RegisterWord::name);
        let name = name.as_deref().unwrap_or_default();
        text.bare(write.address.map_or(Value::Unknown, |address| Value::Hex(address.into(), ADDRESS_DIGITS)));
        text.out.str("  ");
        text.styled(TextRole::Label, |out| out.str(name));
        text.out.spaces(NAME_WIDTH.saturating_sub(name.len()) + 2);
        text.bare(write.value.map_or(Value::Unknown, |value| Value::Hex(value.into(), 8)));
        let (Some(word), Some(value)) = (word, write.value) else { return };
        let whole = self.with_fields(word, value, |fields| text.in_line(1, FIELDS_COLUMN, |text| fields.walk(text)));
        if whole.is_none() && word.register.words == 2 {
            let words = if word.is_high { [None, Some(value)] } else { [Some(value), None] };
            text.in_line(1, FIELDS_COLUMN, |text| _ = word.register.walk(words, self.dialect.generation, text));
        }
    }

    /// Adds `address`, `name`, `value` and `fields` to the open object.
    #[inline]
    pub fn json(&self, json: &mut JsonWriter<'_>, write: SeenWrite) {
        let word = self.word(write);
        json.plain("address", write.address.map_or(Value::Unknown, |address| Value::Hex(address.into(), 1)));
        json.plain("name", word.map(RegisterWord::name).as_deref().map_or(Value::Unknown, Value::Name));
        json.plain("value", write.value.map_or(Value::Unknown, |value| Value::Hex(value.into(), 8)));
        json.object("fields", |json| {
            if let (Some(word), Some(value)) = (word, write.value) {
                self.with_fields(word, value, |fields| fields.walk(json));
            }
        });
    }
}
