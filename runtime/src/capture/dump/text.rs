//! A dump for people.

use std::io;

use super::form::{DumpForm, Shown};
use crate::Frame;
use crate::capture::dialect::Dialect;
use crate::capture::error::Error;
use crate::capture::file::Capture;
use crate::capture::padding::PaddingRun;
use crate::capture::section::Section;
use crate::capture::wanted::Wanted;
use crate::dump::{INDENT, TextRole, TextWriter};
use crate::report::Fields;

pub(super) struct TextDump<'t, 'w> {
    text: &'t mut TextWriter<'w>,
    /// Whether the record before this one lay before a ring's read pointer.
    was_consumed: bool,
    /// Whether to leave out the records' fields.
    headers: bool,
    padding: PaddingRun,
}

impl<'t, 'w> TextDump<'t, 'w> {
    pub fn new(text: &'t mut TextWriter<'w>, headers: bool) -> Self {
        Self { text, was_consumed: false, headers, padding: PaddingRun::default() }
    }

    #[inline]
    fn write(&mut self, &Shown { seen, pick, writer, annotator, .. }: &Shown<'_>) {
        self.text.heading(&seen.frame);
        pick.mark(self.text);
        if self.headers {
            return self.text.out.str("\n");
        }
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
    }

    #[inline]
    fn omission(&mut self, size: u64) {
        if size > 0 {
            self.padding.close(self.text);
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
        self.padding.close(self.text);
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
    fn record(&mut self, shown @ &Shown { seen, pick, .. }: &Shown<'_>) -> io::Result<()> {
        if std::mem::replace(&mut self.was_consumed, seen.extras.consumed) && !seen.extras.consumed {
            self.padding.close(self.text);
            self.text.note(TextRole::Alert, "# read pointer: the packets from here on are pending");
        }
        self.omission(seen.extras.omitted_before);
        if !self.padding.folds(self.text, &seen.frame, pick) {
            self.write(shown);
        }
        self.omission(seen.extras.omitted_after);
        self.text.out.check()
    }

    fn damaged(&mut self, frame: &Frame<'_>, _: Option<&str>) -> io::Result<()> {
        self.padding.close(self.text);
        self.text.record(frame);
        self.text.note(TextRole::Alert, "    (damaged from here on)");
        self.text.out.check()
    }

    fn end(&mut self, _: Option<&Error>) -> io::Result<()> {
        self.padding.close(self.text);
        self.text.out.flush()
    }
}
