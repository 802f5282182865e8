//! Packets, register writes and state as text.

use crate::dump::{TextRole, TextWriter};
use crate::{Field, Key, Nest, Value, Visitor};

use super::Printer;
use crate::pm4::{Activity, RegisterState, Seen, SeenWrite, State};

pub(super) const INDENT: usize = 4;
/// Room for all but the longest register names.
const NAME_WIDTH: usize = 32;
const ADDRESS_DIGITS: u8 = 5;

impl Printer {
    /// Writes the observed packet with its fields. Of a register write it shows a register a line.
    #[inline]
    pub(crate) fn packet_text(&mut self, text: &mut TextWriter<'_>, seen: &Seen<'_>) {
        text.heading(&seen.frame);
        let key = seen.whole().map_or(&[][..], |view| view.bytes());
        if let Some(body) = self.bodies.get(key) {
            text.out.bytes(body);
        } else {
            let start = text.out.buffer().len();
            self.body_text(text, seen);
            // If the buffer was handed on meanwhile, it is now shorter than it was.
            if let Some(body @ [_, ..]) = text.out.buffer().get(start..) {
                self.bodies.insert(key, body);
            }
        }
        self.markers.text(text);
    }

    fn body_text(&mut self, text: &mut TextWriter<'_>, seen: &Seen<'_>) {
        if self.writes.is_empty() {
            text.out.str("\n");
            return text.fields(&seen.frame, INDENT);
        }
        seen.frame.walk(&mut BesideWrites { text, lists: 0, in_surplus: false });
        text.out.str("\n");
        for index in 0..self.writes.len() {
            self.write_line(text, self.writes[index]);
            text.out.pass_on();
        }
    }

    #[inline]
    fn write_line(&mut self, text: &mut TextWriter<'_>, write: SeenWrite) {
        // A line with no fields is quicker to write than to look up.
        let has_fields = self.register(write.address).is_some_and(|register| register.layout.is_some());
        let known = write
            .address
            .zip(write.value)
            .filter(|_| has_fields)
            .map(|(address, value)| [address, value].map(u32::to_le_bytes));
        let key = known.as_ref().map_or(&[][..], |words| words.as_flattened());
        if let Some(line) = self.lines.get(key) {
            return text.out.bytes(line);
        }
        let start = text.out.buffer().len();
        text.out.spaces(INDENT);
        self.register_text(text, write);
        text.out.str("\n");
        self.lines.insert(key, &text.out.buffer()[start..]);
    }

    /// Writes the state that a draw or a dispatch runs with.
    pub fn state_text(&self, text: &mut TextWriter<'_>, state: &State, activity: Activity) {
        text.out.spaces(INDENT);
        let registers = Vec::from_iter(state.registers_for(activity));
        let doubt = if registers.iter().all(|register| register.certain) { "" } else { ", ? may be out of date" };
        match registers.len() {
            0 => text.note(TextRole::Heading, "state: no packet before this one sets a register"),
            _ => text.note(TextRole::Heading, &format!("state (* changed since the last {}{doubt})", activity.name())),
        }
        for RegisterState { address, value, changed, certain } in registers {
            text.out.spaces(INDENT);
            text.out.bytes(&[if changed { b'*' } else { b' ' }, if certain { b' ' } else { b'?' }, b' ', b' ']);
            self.register_text(text, SeenWrite { address: Some(address), value });
            text.out.str("\n");
            text.out.pass_on();
        }
        for setting in state.settings_for(activity) {
            text.out.spaces(2 * INDENT);
            text.styled(TextRole::Label, |out| out.str(setting.view.record().label));
            text.fields_in_line(&setting);
            text.out.str("\n");
        }
    }

    #[inline]
    fn register_text(&self, text: &mut TextWriter<'_>, SeenWrite { address, value }: SeenWrite) {
        let register = self.register(address);
        let name = register.map_or("", |register| register.name);
        text.bare(address.map_or(Value::Unknown, |address| Value::Hex(address.into(), ADDRESS_DIGITS)));
        text.out.str("  ");
        text.styled(TextRole::Label, |out| out.str(name));
        text.out.spaces(NAME_WIDTH.saturating_sub(name.len()));
        text.out.str("  ");
        text.bare(value.map_or(Value::Unknown, |value| Value::Hex(value.into(), 8)));
        self.with_fields(register, value, |fields| text.fields_in_line(fields));
    }
}

/// Shows on the heading's line all of a packet that the lines of its register writes do not.
struct BesideWrites<'t, 'w> {
    text: &'t mut TextWriter<'w>,
    lists: usize,
    in_surplus: bool,
}

impl BesideWrites<'_, '_> {
    #[inline]
    fn pair(&mut self, name: &str, value: Value<'_>) {
        self.text.out.str("  ");
        self.text.out.str(name);
        self.text.out.str("=");
        self.text.bare(value);
    }
}

impl Visitor for BesideWrites<'_, '_> {
    #[inline]
    fn value(&mut self, key: Key<'_>, value: Value<'_>) {
        match key {
            Key::Index(_) if self.in_surplus => self.pair(Key::SURPLUS, value),
            Key::Index(_) => {}
            key => self.pair(&key.to_string(), value),
        }
    }

    #[inline]
    fn field(&mut self, field: &Field, value: Value<'_>) {
        if self.lists == 0 && !(field.in_header && value == Value::Bool(false)) {
            self.pair(field.name, value);
        }
    }

    #[inline]
    fn begin(&mut self, key: Key<'_>, _: Nest) {
        self.lists += 1;
        self.in_surplus = key == Key::Name(Key::SURPLUS);
    }

    #[inline]
    fn end(&mut self) {
        self.lists -= 1;
    }
}
