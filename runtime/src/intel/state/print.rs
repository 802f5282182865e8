//! State as text and JSON.

use super::item::StateItem;
use super::reader::StateReader;
use crate::dump::{INDENT, JsonWriter, TextRole, TextWriter};
use crate::{Certainty, Value};

impl StateReader {
    /// Writes a line for each item, and with `fields` its content below.
    pub fn text(&self, text: &mut TextWriter<'_>, fields: bool) {
        for item in self.items() {
            text.out.spaces(INDENT + 2 * item.depth);
            heading(item, text);
            let frame = self.frame(item).filter(|_| fields && !item.is_kernel);
            if let Some(note) = &item.note {
                text.out.str("  ");
                text.note(TextRole::Alert, &format!("! {note}"));
            } else {
                text.out.str("\n");
            }
            if let Some(frame) = frame {
                text.fields(&frame, 2 * INDENT + 2 * item.depth);
            }
        }
    }

    /// Adds `state` to the open line.
    pub fn json(&self, json: &mut JsonWriter<'_>, fields: bool) {
        json.objects("state", self.items(), |json, item| {
            match self.frame(item).filter(|_| fields && !item.is_kernel) {
                Some(frame) => json.name_and_fields(&frame),
                None => json.plain("name", Value::Name(item.name())),
            }
            json.plain("address", item.address.map_or(Value::Unknown, |address| Value::Hex(address, 1)));
            json.plain("depth", Value::Unsigned(item.depth as u64));
            let details = [
                ("stage", item.stage.map(|stage| Value::Name(stage.name()))),
                ("simd", item.simd.map(|simd| Value::Unsigned(simd.into()))),
                ("index", item.index.map(Value::Unsigned)),
                ("size", item.size.map(Value::Unsigned)),
                ("count_known", (!item.is_counted).then_some(Value::Bool(false))),
                ("certainty", doubt(item).map(Value::Name)),
                ("repeat", item.is_repeat.then_some(Value::Bool(true))),
                ("note", item.note.as_ref().map(|note| Value::Text(note.as_bytes()))),
            ];
            for (key, value) in details {
                if let Some(value) = value {
                    json.plain(key, value);
                }
            }
        });
    }
}

fn heading(item: &StateItem, text: &mut TextWriter<'_>) {
    text.styled(TextRole::Aside, |out| {
        out.str("-> ");
        match item.address {
            Some(address) => out.hex(address, 12),
            None => out.str("unknown"),
        }
    });
    text.out.str("  ");
    text.styled(TextRole::Label, |out| out.str(item.name()));
    if let Some(index) = item.index {
        text.out.decimal_between("[", index, "]");
    }
    if let Some(stage) = item.stage {
        text.out.str("  ");
        text.out.str(stage.name());
    }
    if let Some(simd) = item.simd {
        text.out.decimal_between(" SIMD", simd, "");
    }
    if let Some(size) = item.size {
        text.styled(TextRole::Aside, |out| out.decimal_between("  (", size, " bytes)"));
    }
    let uncounted = (!item.is_counted).then_some("count not known");
    for mark in [uncounted, doubt(item), item.is_repeat.then_some("as above")].into_iter().flatten() {
        text.styled(TextRole::Aside, |out| ["  (", mark, ")"].into_iter().for_each(|part| out.str(part)));
    }
}

fn doubt(item: &StateItem) -> Option<&'static str> {
    match item.certainty {
        Certainty::Known => None,
        Certainty::Likely => Some("likely"),
        Certainty::Possible => Some("possible"),
    }
}
