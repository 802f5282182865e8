//! Register writes by name and field, as text and JSON.

use std::sync::OnceLock;

use super::dialect::{Dialect, RegisterWord};
use super::seen::SeenWrite;
use crate::dump::{ConstantText, JsonWriter, TextRole, TextWriter};
use crate::{Frame, Register, Value, View, WordLayout};

/// Room for all but the longest register names.
const NAME_WIDTH: usize = 32;
const ADDRESS_DIGITS: u8 = 5;
/// Where the fields start, after an indented address, a name and a value.
const FIELDS_COLUMN: usize = NAME_WIDTH + 25;

/// The registers of one dialect, by address.
#[derive(Clone, Debug)]
pub struct RegisterTable {
    dialect: Dialect,
    /// By word address, the index in `known` of each low address, where nearly all writes go.
    low: Vec<Option<u16>>,
    known: Vec<KnownWord>,
}

/// What all writes to one address share, each part worked out when it is first needed.
#[derive(Clone, Debug)]
struct KnownWord {
    word: RegisterWord,
    layout: OnceLock<Option<WordLayout>>,
    text: ConstantText,
    json: ConstantText,
}

impl RegisterTable {
    /// Takes names and fields from the dialect's spec, which may have been loaded at run time.
    pub fn new(dialect: Dialect) -> Self {
        let (mut low, mut known) = (Vec::new(), Vec::new());
        for address in dialect.spec.registers.iter().map(|register| register.address) {
            let index = address as usize / 4;
            if address.is_multiple_of(4)
                && (low.len()..=u16::MAX.into()).contains(&index)
                && let Some(register) = dialect.register(address)
            {
                low.resize(index, None);
                low.push(u16::try_from(known.len()).ok());
                known.push(KnownWord::new(RegisterWord { register, is_high: false }));
            }
        }
        Self { dialect, low, known }
    }

    /// The dialect.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// The register at a byte address.
    #[inline]
    pub fn get(&self, address: u32) -> Option<&'static Register> {
        match self.listed(address) {
            Some(known) => known.map(|known| known.word.register),
            None => self.dialect.register(address),
        }
    }

    /// What is at an address, if `low` covers it.
    #[inline]
    fn listed(&self, address: u32) -> Option<Option<&KnownWord>> {
        let index = self.low.get(address as usize / 4).filter(|_| address.is_multiple_of(4))?;
        Some(index.map(|index| &self.known[usize::from(index)]))
    }

    #[inline]
    fn known(&self, write: SeenWrite) -> Option<&KnownWord> {
        self.listed(write.address?).flatten()
    }

    #[inline]
    fn word(&self, write: SeenWrite, known: Option<&KnownWord>) -> Option<RegisterWord> {
        known.map(|known| known.word).or_else(|| RegisterWord::at(write.address?, |address| self.get(address)))
    }

    /// A value as a record, if the word has all the fields of its register.
    #[inline(always)]
    fn fields<'a>(&self, word: RegisterWord, known: Option<&KnownWord>, value: &'a [u8; 4]) -> Option<Frame<'a>> {
        let (record, generation) = (word.register.layout.filter(|_| !word.is_high)?, self.dialect.generation);
        match known.and_then(|known| known.layout.get_or_init(|| WordLayout::of(record, generation)).as_ref()) {
            Some(layout) => Some(layout.view(value).at(0)),
            None => Some(View::parse(record, value, generation).ok()?.at(0)),
        }
    }

    /// Writes an address, name, value and fields, and leaves the line open.
    #[inline]
    pub fn text(&self, text: &mut TextWriter<'_>, write: SeenWrite) {
        let known = self.known(write);
        let word = self.word(write, known);
        match known {
            Some(known) => text.constant(&known.text, |text| place_text(text, write.address, word)),
            None => place_text(text, write.address, word),
        }
        text.bare(write.value.map_or(Value::Unknown, |value| Value::Hex(value.into(), 8)));
        let (Some(word), Some(value)) = (word, write.value) else { return };
        if let Some(fields) = self.fields(word, known, &value.to_le_bytes()) {
            text.in_line(1, FIELDS_COLUMN, |text| fields.walk(text));
        } else if word.register.words == 2 {
            let words = if word.is_high { [None, Some(value)] } else { [Some(value), None] };
            text.in_line(1, FIELDS_COLUMN, |text| _ = word.register.walk(words, self.dialect.generation, text));
        }
    }

    /// Adds `address`, `name`, `value` and `fields` to the open object.
    #[inline]
    pub fn json(&self, json: &mut JsonWriter<'_>, write: SeenWrite) {
        let known = self.known(write);
        let word = self.word(write, known);
        match known {
            Some(known) => json.constant(&known.json, |json| place_json(json, write.address, word)),
            None => place_json(json, write.address, word),
        }
        json.plain("value", write.value.map_or(Value::Unknown, |value| Value::Hex(value.into(), 8)));
        json.object("fields", |json| {
            if let (Some(word), Some(value)) = (word, write.value)
                && let Some(fields) = self.fields(word, known, &value.to_le_bytes())
            {
                fields.walk(json);
            }
        });
    }
}

impl KnownWord {
    fn new(word: RegisterWord) -> Self {
        Self { word, layout: OnceLock::new(), text: ConstantText::default(), json: ConstantText::default() }
    }
}

fn place_text(text: &mut TextWriter<'_>, address: Option<u32>, word: Option<RegisterWord>) {
    let name = word.map(RegisterWord::name).unwrap_or_default();
    text.bare(address.map_or(Value::Unknown, |address| Value::Hex(address.into(), ADDRESS_DIGITS)));
    text.out.str("  ");
    text.styled(TextRole::Label, |out| out.str(&name));
    text.out.spaces(NAME_WIDTH.saturating_sub(name.len()) + 2);
}

fn place_json(json: &mut JsonWriter<'_>, address: Option<u32>, word: Option<RegisterWord>) {
    json.plain("address", address.map_or(Value::Unknown, |address| Value::Hex(address.into(), 1)));
    json.plain("name", word.map(RegisterWord::name).as_deref().map_or(Value::Unknown, Value::Name));
}
