//! A dump for people.

use std::io;

use super::form::{DumpForm, Shown};
use crate::Frame;
use crate::capture::dialect::Dialect;
use crate::capture::error::Error;
use crate::capture::file::Capture;
use crate::capture::section::Section;
use crate::capture::wanted::Wanted;
use crate::dump::{INDENT, TextRole, TextWriter};
use crate::report::Fields;

pub(super) struct TextDump<'t, 'w> {
    text: &'t mut TextWriter<'w>,
    /// Whether the record before this one lay before a ring's read pointer.
    was_consumed: bool,
}

impl<'t, 'w> TextDump<'t, 'w> {
    pub fn new(text: &'t mut TextWriter<'w>) -> Self {
        Self { text, was_consumed: false }
    }

    #[inline]
    fn omission(&mut self, size: u64) {
        if size > 0 {
            self.text.note(TextRole::Alert, &format!("# the listing omits {size} bytes here"));
        }
    }
}

/// Writes each fact as a comment.
fn write_facts(text: &mut TextWriter<'_>, facts: &Fields) {
    for line in TextWriter::to_string(|text| text.block(0, 16, |text| facts.walk(text))).lines() {
        text.note(TextRole::Aside, &format!("# {line}"));
    }
}

impl DumpForm for TextDump<'_, '_> {
    fn start(&mut self, capture: &Capture, _: &Wanted) -> io::Result<()> {
        self.text.note(TextRole::Aside, &format!("# {}", capture.dialect));
        write_facts(self.text, &capture.facts);
        Ok(())
    }

    fn section(&mut self, section: &Section, usual: Dialect) {
        if let Some(name) = &section.name {
            self.text.out.str("\n");
            self.text.note(TextRole::Heading, &format!("== {name}"));
        }
        if section.dialect != usual {
            self.text.note(TextRole::Aside, &format!("# {}", section.dialect));
        }
        if !section.facts.is_empty() {
            write_facts(self.text, &section.facts);
        }
        self.was_consumed = false;
    }

    #[inline]
    fn record(&mut self, &Shown { seen, writer, annotator, .. }: &Shown<'_>) -> io::Result<()> {
        if std::mem::replace(&mut self.was_consumed, seen.extras.consumed) && !seen.extras.consumed {
            self.text.note(TextRole::Alert, "# read pointer: the packets from here on are pending");
        }
        self.omission(seen.extras.omitted_before);
        self.text.heading(&seen.frame);
        if let Some((_, inner)) = annotator.and_then(|annotator| annotator.inner(&seen.frame)) {
            self.text.out.str("  ");
            self.text.styled(TextRole::Label, |out| out.str(inner.view.record().label));
            self.text.out.str("\n");
            self.text.fields(&inner, INDENT);
        } else {
            writer.text(self.text, seen);
        }
        if let Some(annotator) = annotator {
            annotator.text(writer.registers(), self.text);
        }
        self.omission(seen.extras.omitted_after);
        self.text.out.check()
    }

    fn damaged(&mut self, frame: &Frame<'_>, _: Option<&str>) -> io::Result<()> {
        self.text.record(frame);
        self.text.note(TextRole::Alert, "    (damaged from here on)");
        self.text.out.check()
    }

    fn end(&mut self, _: Option<&Error>) -> io::Result<()> {
        self.text.out.flush()
    }
}
