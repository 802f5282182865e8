//! Differences as text and JSON.

use std::io;

use super::{Change, Held, Item, Side, Subject};
use crate::dump::{JsonWriter, TextRole, TextWriter};
use crate::{Key, Nest, Value, Visitor};

/// Text shows this many values of a record that one input lacks, and this many bytes of a value.
const BRIEF: usize = 32;

impl Change<'_> {
    /// Writes a line for the record and, if it changed, one for each value that did.
    pub fn text(&self, text: &mut TextWriter<'_>) -> io::Result<()> {
        let (sign, role, side) = match self {
            Self::Removed(side) => ("- ", TextRole::Removed, side),
            Self::Added(side) => ("+ ", TextRole::Added, side),
            Self::Changed(side, _) => ("~ ", TextRole::Label, side),
        };
        text.styled(role, |out| out.str(sign));
        if side.subject.section.is_some() || side.subject.offset.is_some() {
            place(text, &side.subject);
            if let Self::Changed(_, other) = self {
                text.out.str(" -> ");
                place(text, &other.subject);
            }
            text.out.str("  ");
        }
        text.styled(TextRole::Heading, |out| out.str(side.subject.name));
        let Self::Changed(_, other) = self else {
            text.out.str("  ");
            brief(text, side.values, &mut { BRIEF });
            text.out.str("\n");
            return text.out.check();
        };
        text.out.str("\n");
        side.changes_to(other, |change| {
            text.out.str("    ");
            text.out.escaped(change.path);
            for (separator, held) in [": ", " -> "].into_iter().zip(change.sides) {
                text.out.str(separator);
                match held {
                    Some(Held::Item(item)) => brief(text, item, &mut { BRIEF }),
                    Some(Held::Run(bytes)) => brief_bytes(text, bytes),
                    None => text.styled(TextRole::Aside, |out| out.str("absent")),
                }
            }
            text.out.str("\n");
            text.out.pass_on();
        });
        text.out.check()
    }

    /// Writes one line: `change`, `name`, the places `a` and `b`, and `fields`.
    pub fn json(&self, json: &mut JsonWriter<'_>) -> io::Result<()> {
        let (change, first, sides) = match self {
            Self::Removed(side) => ("removed", side, [Some(side), None]),
            Self::Added(side) => ("added", side, [None, Some(side)]),
            Self::Changed(a, b) => ("changed", a, [Some(a), Some(b)]),
        };
        json.line(|json| {
            json.plain("change", Value::Name(change));
            json.plain("name", Value::Name(first.subject.name));
            for (key, side) in ["a", "b"].into_iter().zip(sides) {
                let Some(&Side { subject: Subject { section, offset, .. }, .. }) = side else { continue };
                json.object(key, |json| {
                    if let Some(section) = section {
                        json.plain("section", Value::Text(section.as_bytes()));
                    }
                    if let Some(offset) = offset {
                        json.plain("offset", Value::Unsigned(offset));
                    }
                });
            }
            let Self::Changed(a, b) = self else { return first.values.replay(Key::Name("fields"), json) };
            json.begin(Key::Name("fields"), Nest::List);
            a.changes_to(b, |change| {
                json.begin(Key::Index(0), Nest::Map);
                json.plain("path", Value::Text(change.path.as_bytes()));
                for (key, held) in ["a", "b"].into_iter().zip(change.sides) {
                    match held {
                        Some(Held::Item(item)) => item.replay(Key::Name(key), json),
                        Some(Held::Run(bytes)) => json.plain(key, Value::Bytes(bytes)),
                        None => {}
                    }
                }
                json.end();
            });
            json.end();
        })
    }
}

fn place(text: &mut TextWriter<'_>, subject: &Subject<'_>) {
    text.styled(TextRole::Aside, |out| {
        out.escaped(subject.section.unwrap_or_default());
        if let Some(offset) = subject.offset {
            out.spaces(usize::from(subject.section.is_some()));
            out.hex(offset, 8);
        }
    });
}

/// Writes an item on one line, until `room` values have been written.
fn brief(text: &mut TextWriter<'_>, item: Item<'_>, room: &mut usize) {
    match item.value() {
        Some(Value::Bytes(bytes)) => return brief_bytes(text, bytes),
        Some(value) => return text.bare(value),
        None => text.out.str(if item.is_list() { "[" } else { "{" }),
    }
    // Flags that are clear would crowd out what the record is about.
    let shown = item.children().filter(|child| item.is_list() || child.value() != Some(Value::Bool(false)));
    for (index, child) in shown.enumerate() {
        text.out.spaces(index.min(1));
        let Some(left) = room.checked_sub(1) else {
            text.out.str("...");
            break;
        };
        *room = left;
        if !item.is_list() {
            text.out.escaped(child.name());
            text.out.str("=");
        }
        brief(text, child, room);
    }
    text.out.str(if item.is_list() { "]" } else { "}" });
}

fn brief_bytes(text: &mut TextWriter<'_>, bytes: &[u8]) {
    text.bare(Value::Bytes(&bytes[..bytes.len().min(BRIEF)]));
    if bytes.len() > BRIEF {
        write!(text.out, "...({} bytes)", bytes.len());
    }
}
