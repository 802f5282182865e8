//! PM4 in any form, for the commands that every format shares.

mod annotator;
mod source;

use std::rc::Rc;

use annotator::{Annotator, Arrivals};
use source::Packets;

use super::FORMAT;
use super::forms::{self, Contents, Form, Opened, PageFault, Pointers, Section as Held, Skipped};
use crate::capture::{Capture, Dialect, Error, FileKind, Input, Options, Section, Setting};
use crate::report::Fields;
use crate::{Key, Nest, Value, Visitor};

/// PM4 as raw words, or in a text form.
pub const STREAM: FileKind = FileKind {
    recognises: |_, head| forms::starts_as_listing(head),
    takes: &[Setting::History, Setting::State],
    reads_text: true,
    open,
    ..FileKind::plain(&FORMAT)
};

/// An amdgpu ring from debugfs.
pub const RING: FileKind =
    FileKind { name: "ring", is_called: |_, name| forms::is_ring_name(name), recognises: |_, _| false, ..STREAM };

fn open(kind: &FileKind, mut input: Input, options: &Options) -> Result<Capture, Error> {
    let spec = options.specs.get(&FORMAT)?;
    let ring_note = (*kind != RING).then(|| forms::may_be_ring(&mut input)).flatten();
    match Opened::new(input, *kind == RING)? {
        Opened::Raw(input) => {
            let mut capture = Capture::streamed(Dialect::new(spec, options.required_generation(spec)?), input)?;
            capture.sections[0].annotator = Some(Box::new(Annotator::new(options.state.then(Arrivals::default))));
            capture.notes.extend(ring_note);
            Ok(capture)
        }
        Opened::Read(contents) => of_contents(contents, options),
    }
}

fn of_contents(contents: Contents, options: &Options) -> Result<Capture, Error> {
    let (framer, contents) = (Rc::new(contents.framer(options)?), Rc::new(contents));
    let dialect = Dialect::new(options.specs.get(&FORMAT)?, framer.generation());
    let mut arrivals = options.state.then(|| annotator::arrivals(&contents, &framer, options.history).into_iter());
    let named = contents.sections.len() > 1 || matches!(contents.form, Form::Devcoredump | Form::Umr);
    let section = |(index, held): (usize, &Held)| {
        let mut section = Section::of(dialect, Packets::new(contents.clone(), index, framer.clone(), options.history));
        section.name = named.then(|| held.name.clone());
        section.facts = section_facts(held);
        section.unread = held.unread(&framer, options.history).to_vec();
        section.annotator = Some(Box::new(Annotator::new(arrivals.as_mut().and_then(Iterator::next))));
        section
    };
    Ok(Capture {
        facts: facts(&contents),
        container: match contents.form {
            Form::Raw | Form::Hex => None,
            Form::Ring => Some("a ring"),
            Form::Devcoredump => Some("a coredump"),
            Form::Umr | Form::UmrOld | Form::Mesa => Some("a listing"),
        },
        notes: notes(&contents, options.history).collect(),
        flaw: contents.flaw.clone().map(Error::from),
        ..Capture::new(dialect, contents.sections.iter().enumerate().map(section).collect())
    })
}

fn facts(contents: &Contents) -> Fields {
    Fields::collect(|facts| {
        if let Some(name) = &contents.timed_out {
            facts.value(Key::Name("timed_out"), Value::Text(name.as_bytes()));
        }
        if let Some(PageFault { address, status }) = contents.page_fault {
            facts.begin(Key::Name("page_fault"), Nest::Map);
            facts.value(Key::Name("address"), Value::Hex(address, 1));
            facts.value(Key::Name("status"), Value::Hex(status.into(), 8));
            facts.end();
        }
        if let Some(id) = contents.trace_id {
            facts.value(Key::Name("trace_id"), Value::Unsigned(id.into()));
        }
    })
}

fn section_facts(held: &Held) -> Fields {
    Fields::collect(|facts| {
        if let Some(why) = held.skipped() {
            facts.value(Key::Name("skipped"), Value::name(&why.to_string()));
        }
        if let Some(Pointers { read, write }) = held.pointers {
            facts.value(Key::Name("read_pointer"), Value::Hex(read, 1));
            facts.value(Key::Name("write_pointer"), Value::Hex(write, 1));
        }
        if let Some(offset) = held.last_trace_point {
            facts.value(Key::Name("last_trace_point"), Value::Hex(offset, 1));
        }
    })
}

/// What a dump of no packets would not show.
fn notes(contents: &Contents, history: bool) -> impl Iterator<Item = String> {
    let skipped = [Skipped::NotPm4, Skipped::Unavailable].into_iter().filter_map(|why| {
        let names =
            Vec::from_iter(contents.sections.iter().filter(|held| held.skipped() == Some(why)).map(|held| &*held.name));
        (!names.is_empty()).then(|| format!("skipped ({why}): {}", names.join(", ")))
    });
    let mut read = contents.sections.iter().filter(|held| held.skipped().is_none()).peekable();
    let idle = !history && read.peek().is_some() && read.all(Held::is_idle);
    contents
        .notes
        .iter()
        .cloned()
        .chain(skipped)
        .chain(idle.then(|| "nothing is pending; `dump --history` shows the consumed packets".to_owned()))
}
