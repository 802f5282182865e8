//! PM4 in any form, for the commands that every format shares.

mod annotator;
mod checkpoints;
mod facts;
mod markers;
mod source;
mod state_output;

use std::rc::Rc;

use annotator::{Annotator, Arrivals};
use source::SectionPackets;

use super::FORMAT;
use super::execution::FramedFile;
use super::forms::{self, Contents, FileForm, HeldSection, Language, Opened};
use crate::capture::{Capture, Error, FileKind, Input, Options, Section, Setting};
use crate::sdma;

/// PM4 as raw words, or in a text form.
pub const STREAM: FileKind = FileKind {
    recognises: |_, head| forms::is_listing(head),
    takes: &[Setting::History, Setting::State],
    reads_text: true,
    open,
    states: Some(checkpoints::read),
    ..FileKind::plain(&FORMAT)
};

/// An amdgpu ring from debugfs.
pub const RING: FileKind =
    FileKind { name: "ring", is_called: |_, name| forms::is_ring_name(name), recognises: |_, _| false, ..STREAM };

/// SDMA as raw words, or in the forms that it shares with PM4.
pub const COPY_STREAM: FileKind =
    FileKind { takes: &[Setting::History], reads_text: true, open: open_copies, ..FileKind::plain(&sdma::FORMAT) };

fn open_copies(kind: &FileKind, input: Input, options: &Options) -> Result<Capture, Error> {
    match Opened::in_language(input, false, Language::Sdma)? {
        Opened::Raw(input) => Capture::streamed(options.dialect(kind.spec)?, input),
        Opened::Read(contents) => of_contents(*contents, options),
    }
}

fn open(kind: &FileKind, mut input: Input, options: &Options) -> Result<Capture, Error> {
    let ring_note = (*kind != RING).then(|| forms::may_be_ring(&mut input)).flatten();
    match Opened::new(input, *kind == RING)? {
        Opened::Raw(input) => {
            let mut capture = Capture::streamed(options.dialect(&FORMAT)?, input)?;
            capture.sections[0].annotator = Some(Box::new(Annotator::new(options.state.then(Arrivals::default))));
            capture.notes.extend(ring_note);
            Ok(capture)
        }
        Opened::Read(contents) => of_contents(*contents, options),
    }
}

fn of_contents(mut contents: Contents, options: &Options) -> Result<Capture, Error> {
    let (framers, contents) = (Rc::new(contents.framers(options)?), Rc::new(contents));
    let program = FramedFile { contents: &contents, framers: &framers };
    let mut arrivals = options.state.then(|| annotator::arrivals(program, options.history).into_iter());
    let named = contents.sections.len() > 1 || matches!(contents.form, FileForm::Devcoredump | FileForm::Umr);
    let section = |(index, held): (usize, &HeldSection)| {
        let start = held.start(framers.of(held), options.history);
        let packets = SectionPackets::new(contents.clone(), framers.clone(), index, start);
        let mut section = Section::of(framers.dialect(held), packets);
        section.name = named.then(|| held.name.clone());
        section.facts = facts::of_section(held);
        section.unread = held.unread(start).to_vec();
        let arrivals = arrivals.as_mut().and_then(Iterator::next);
        if held.language == Language::Pm4 {
            section.annotator = Some(Box::new(Annotator::new(arrivals)));
        }
        section
    };
    // A coredump is PM4's whichever ring it has first, so that any two can be compared.
    let first =
        contents.sections.iter().find(|held| held.skipped().is_none()).filter(|_| !contents.incident.is_coredump);
    let dialect = first.map_or(framers.pm4(), |held| framers.dialect(held));
    Ok(Capture {
        facts: facts::of_file(&contents, framers.pm4()),
        container: match contents.form {
            FileForm::Raw | FileForm::Hex => None,
            FileForm::Ring => Some("a ring"),
            FileForm::Devcoredump => Some("a coredump"),
            FileForm::Log => Some("a log"),
            FileForm::Umr | FileForm::UmrOld | FileForm::Mesa => Some("a listing"),
        },
        notes: notes(&contents, options.history),
        flaw: contents.flaw.clone().map(Error::from),
        ..Capture::new(dialect, contents.sections.iter().enumerate().map(section).collect())
    })
}

/// What a dump of no packets would not show.
fn notes(contents: &Contents, history: bool) -> Vec<String> {
    let mut notes = contents.all_notes();
    let mut read = contents.sections.iter().filter(|held| held.skipped().is_none()).peekable();
    if !history && read.peek().is_some() && read.all(HeldSection::is_idle) {
        notes.push("the GPU has fetched all there is; `dump --history` shows the consumed packets".to_owned());
    }
    if contents.has_late_rings() {
        notes.push("this kernel reads the rings after the reset; `pm4 hang` goes by the registers".to_owned());
    }
    notes
}
