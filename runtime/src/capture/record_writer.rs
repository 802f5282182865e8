//! One record with its register writes, as text or JSON.

use std::borrow::Cow;

use super::dialect::Dialect;
use super::registers::RegisterTable;
use super::seal::{REGISTERS, REGISTERS_DIGEST, digest};
use super::seen::{Seen, SeenWrite};
use super::without_writes::WithoutWrites;
use crate::dump::{INDENT, JsonWriter, TextRole, TextWriter};
use crate::{Item, Key, Value, Visitor, WriteForm};

const HEADING_WIDTH: usize = 44;

/// Writes the records of one dialect.
#[derive(Debug)]
pub struct RecordWriter {
    registers: RegisterTable,
    /// The writes of the record that was observed last.
    writes: Vec<SeenWrite>,
    /// Its fields that name a register, with those names.
    named: Vec<(&'static str, Cow<'static, str>)>,
}

impl RecordWriter {
    /// A writer that has observed nothing.
    pub fn new(dialect: Dialect) -> Self {
        Self { registers: RegisterTable::new(dialect), writes: Vec::new(), named: Vec::new() }
    }

    /// The writer for `dialect` among `known`, to which it is added if need be.
    pub fn among(known: &mut Vec<Self>, dialect: Dialect) -> &mut Self {
        let index = known.iter().position(|writer| writer.registers.dialect() == dialect).unwrap_or_else(|| {
            known.push(Self::new(dialect));
            known.len() - 1
        });
        &mut known[index]
    }

    /// The dialect's registers.
    pub fn registers(&self) -> &RegisterTable {
        &self.registers
    }

    /// Takes in the record that the next calls are about.
    #[inline]
    pub fn observe(&mut self, seen: &Seen<'_>) {
        let dialect = self.registers.dialect();
        self.named.clear();
        let Some(view) = seen.whole() else { return seen.writes(dialect.spec, &mut self.writes) };
        self.writes.clear();
        dialect.for_each_write(&view, |write| self.writes.push(write.into()));
        if !view.record().mentions.is_empty() {
            self.named = dialect.named_registers(&view);
        }
    }

    /// Its register writes.
    #[inline]
    pub fn writes(&self) -> &[SeenWrite] {
        &self.writes
    }

    /// Ends the line of its heading, and writes its fields or, if it writes registers, a line for each.
    #[inline]
    pub fn text(&self, text: &mut TextWriter<'_>, seen: &Seen<'_>) {
        let (frame, record) = (&seen.frame, seen.frame.view.record());
        if frame.view.shape().is_none() && record.is_damage() {
            text.out.str("  ");
            return text.note(TextRole::Alert, "damage: no header is here");
        }
        if self.names_registers() {
            text.in_line(2, HEADING_WIDTH, |text| self.show_named(text));
        }
        if self.writes.is_empty() {
            text.out.str("\n");
            return text.fields(frame, INDENT);
        }
        text.in_line(2, HEADING_WIDTH, |text| {
            // Nearly always, the values that are written are all that follows the fixed part.
            let fixed_size = frame.view.shape().map_or(0, |shape| record.shape(shape).size as usize);
            let is_one_run = matches!(record.members, [only] if matches!(only.item, Item::Number(_)))
                && frame.view.bytes().len() == fixed_size + size_of::<u32>() * self.writes.len()
                && record.writes.iter().all(|rule| matches!(rule.form, WriteForm::Run { .. }));
            if !(is_one_run && frame.walk_fixed_part(text)) {
                frame.walk(&mut WithoutWrites::new(text, frame.view, false));
            }
        });
        text.out.str("\n");
        for &write in &self.writes {
            text.out.spaces(INDENT);
            self.registers.text(text, write);
            text.out.str("\n");
            text.out.pass_on();
        }
    }

    /// Whether any of its fields names a register.
    #[inline]
    pub(super) fn names_registers(&self) -> bool {
        !self.named.is_empty()
    }

    /// Adds the names of the registers that its fields name to the open line.
    #[inline]
    pub fn names_json(&self, json: &mut JsonWriter<'_>) {
        if self.names_registers() {
            json.object("register_names", |json| self.show_named(json));
        }
    }

    fn show_named(&self, visitor: &mut impl Visitor) {
        self.named.iter().for_each(|(field, name)| visitor.value(Key::Name(field), Value::Name(name)));
    }

    /// Adds its register writes to the open line.
    #[inline]
    pub fn writes_json(&self, json: &mut JsonWriter<'_>) {
        if !self.writes.is_empty() {
            json.objects(REGISTERS, &self.writes, |json, &write| self.registers.json(json, write));
            json.plain(REGISTERS_DIGEST, Value::Hex(digest(&self.writes).into(), 8));
        }
    }
}
