//! A trace's commands as text or JSON.

use std::io;

use super::{Command, Commands, Submission};
use crate::capture::{Pick, RecordWriter, Seen};
use crate::dump::{JsonWriter, Output, TextRole, TextWriter};
use crate::intel::state::StateReader;
use crate::{BStr, Value};

/// The digits of a 48-bit address.
const ADDRESS_DIGITS: u8 = 12;

/// A command that is to be shown.
pub(super) struct ShownCommand<'a> {
    pub command: &'a Command<'a>,
    pub seen: &'a Seen<'a>,
    pub pick: Pick,
    /// With none, the fields are left out.
    pub writer: Option<&'a RecordWriter>,
    pub state: Option<&'a StateReader>,
}

/// What differs between the two forms of a listing.
pub(super) trait ListingForm<'w> {
    fn out(&mut self) -> &mut Output<'w>;
    /// The writer, if the form is text.
    fn as_text(&mut self) -> Option<&mut TextWriter<'w>> {
        None
    }
    fn comment(&mut self, _text: &BStr) {}
    fn submission(&mut self, _submission: &Submission, _commands: &Commands<'_>) {}
    fn command(&mut self, listed: ShownCommand<'_>) -> io::Result<()>;
}

impl<'w> ListingForm<'w> for TextWriter<'w> {
    fn out(&mut self) -> &mut Output<'w> {
        &mut self.out
    }

    fn as_text(&mut self) -> Option<&mut Self> {
        Some(self)
    }

    fn comment(&mut self, text: &BStr) {
        text.to_string().lines().for_each(|line| self.note(TextRole::Aside, &format!("# {line}")));
    }

    fn submission(&mut self, submission: &Submission, commands: &Commands<'_>) {
        let (Submission { index, offset, .. }, engine) = (submission, submission.engine_name());
        let generation = commands.generation().map_or("", |generation| generation.name());
        let heading = format!("== submission {index}: {engine}, {generation}, at offset {offset}");
        self.note(TextRole::Heading, &heading);
    }

    #[inline]
    fn command(&mut self, ShownCommand { command, seen, pick, writer, state }: ShownCommand<'_>) -> io::Result<()> {
        self.styled(TextRole::Aside, |out| {
            out.hex(command.address, ADDRESS_DIGITS);
            out.str("  ");
            out.hex(command.header().into(), 8);
        });
        self.out.spaces(2 + 2 * command.depth);
        self.styled(TextRole::Heading, |out| out.str(command.record.label));
        pick.mark(self);
        match writer {
            Some(writer) => writer.text(self, seen),
            None => self.out.str("\n"),
        }
        if let Some(state) = state {
            state.text(self, writer.is_some());
        }
        Ok(())
    }
}

impl<'w> ListingForm<'w> for JsonWriter<'w> {
    fn out(&mut self) -> &mut Output<'w> {
        &mut self.out
    }

    #[inline]
    fn command(&mut self, ShownCommand { command, seen, pick, writer, state }: ShownCommand<'_>) -> io::Result<()> {
        self.line(|json| {
            json.plain("submission", Value::Unsigned(command.submission));
            json.plain("engine", Value::Name(command.engine.name()));
            json.plain("address", Value::Hex(command.address, 1));
            json.plain("header", Value::Hex(command.header().into(), 8));
            json.plain("dwords", Value::Unsigned((command.bytes.len() / size_of::<u32>()) as u64));
            json.plain("depth", Value::Unsigned(command.depth as u64));
            if let Some(writer) = writer {
                json.name_and_fields(&seen.frame);
                writer.writes_json(json);
                writer.names_json(json);
            } else {
                json.plain("name", Value::Name(command.record.label));
            }
            if let Some(draw) = pick.draw {
                json.plain("draw", Value::Unsigned(draw));
            }
            if let Some(state) = state {
                state.json(json, writer.is_some());
            }
            if let Some(note) = command.note {
                json.plain("note", Value::Text(note.to_string().as_bytes()));
            }
        })
    }
}
