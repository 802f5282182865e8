//! An explanation as text and JSON.

use super::{Explanation, Subject, Words};
use crate::dump::{JsonWriter, TextRole, TextWriter};
use crate::{Frame, Gens, Key, Nest, Value, View, Visitor, describe};

impl Explanation {
    /// Writes what it is, its layout, and any value.
    pub fn text(&self, text: &mut TextWriter<'_>) {
        text.styled(TextRole::Heading, |out| out.str(self.subject.name()));
        let address = if let Subject::Register(register) = self.subject {
            format!("register {:#x}", register.address)
        } else {
            String::new()
        };
        let facts = [self.spec.name.into(), address, describe::generations(self.spec, self.subject.gens())];
        text.note(
            TextRole::Aside,
            &format!("  ({})", Vec::from_iter(facts.into_iter().filter(|fact| !fact.is_empty())).join(", ")),
        );
        self.subject.doc().lines().for_each(|line| text.note(TextRole::Label, line));
        text.out.str(&self.layout());
        match (self.frame(), &self.words) {
            (Some(frame), _) => {
                text.note(TextRole::Heading, &format!("decoded ({} bytes)", frame.view.bytes().len()));
                text.fields(&frame, 4);
            }
            (None, Some(words)) if self.subject.layout().is_none() => {
                writeln!(text.out, "value {0} ({0:#x})", words.first())
            }
            (None, Some(_)) => text.note(TextRole::Alert, "no layout fits these words"),
            (None, None) => {}
        }
    }

    /// Writes one line with the same.
    pub fn json(&self, json: &mut JsonWriter<'_>) -> std::io::Result<()> {
        json.line(|json| {
            let (gens, layout) = (describe::generations(self.spec, self.subject.gens()), self.layout());
            let texts = [
                ("format", self.spec.name),
                ("name", self.subject.name()),
                ("gens", &gens),
                ("doc", self.subject.doc()),
                ("layout", &layout),
            ];
            texts.into_iter().for_each(|(key, text)| json.plain(key, Value::Text(text.as_bytes())));
            if let Subject::Register(register) = self.subject {
                json.plain("address", Value::Hex(register.address.into(), 1));
            }
            if let Some(frame) = self.frame() {
                json.plain("size", Value::Unsigned(frame.view.bytes().len() as u64));
                json.begin(Key::Name("fields"), Nest::Map);
                frame.walk(json);
                json.end();
            }
        })
    }

    fn layout(&self) -> String {
        let gens = self.generation.map_or(self.subject.gens(), |generation| Gens::from_iter([generation]));
        match (self.subject, self.subject.layout()) {
            (Subject::Enum(labels), _) => {
                let wanted = |label: &&crate::Label| {
                    label.gens.meets(gens)
                        && self.words.as_ref().is_none_or(|words| words.first() == u64::from(label.value))
                };
                describe::labels(self.spec, labels.labels.iter().filter(wanted))
            }
            (_, Some(record)) => describe::layouts(self.spec, record, gens),
            (_, None) => "Its fields are in no spec that is loaded.\n".into(),
        }
    }

    fn frame(&self) -> Option<Frame<'_>> {
        let Words { bytes, missing } = self.words.as_ref()?;
        let view = View::packet(self.subject.layout()?, bytes, self.generation.unwrap_or_default(), true).ok()?;
        Some(Frame { offset: 0, view, missing })
    }
}
