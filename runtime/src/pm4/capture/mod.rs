//! PM4 in any form, for the commands that every format shares.

mod annotator;
mod confirm;
mod source;

use std::rc::Rc;

pub(crate) use confirm::confirm;

use super::FORMAT;
use super::forms::{Contents, Form, Opened, Section as Held, Skipped};
use crate::Framer;
use crate::capture::{Capture, Error, Input, Options, Section};
use annotator::{Annotator, Follower};
use source::{Failure, Packets};

pub(crate) fn recognises(head: &[u8]) -> bool {
    super::forms::starts_as_listing(head)
}

pub(crate) fn open(input: Input, options: &Options) -> Result<Capture, Error> {
    of(Opened::new(input, false)?, options)
}

pub(crate) fn open_ring(input: Input, options: &Options) -> Result<Capture, Error> {
    of(Opened::new(input, true)?, options)
}

fn of(opened: Opened, options: &Options) -> Result<Capture, Error> {
    let spec = options.specs.get(&FORMAT)?;
    let (mut capture, follower) = match opened {
        Opened::Raw(input) => (Capture::streamed(spec, options.required_generation(spec)?, input)?, None),
        Opened::Read(contents) => {
            let (framer, contents) = (Rc::new(contents.framer(options)?), Rc::new(contents));
            let mut capture = Capture::new(spec, framer.generation(), sections(&contents, &framer, options.history));
            capture.notes.extend(notes(&contents, options.history));
            (capture, Some(Follower::new(contents, framer, options)))
        }
    };
    capture.annotator = Some(Box::new(Annotator::new(spec, capture.generation, follower, options.state)));
    Ok(capture)
}

fn sections(contents: &Rc<Contents>, framer: &Rc<Framer>, history: bool) -> Vec<Section> {
    let named = contents.sections.len() > 1 || matches!(contents.form, Form::Devcoredump | Form::Umr);
    let section = |(index, held): (usize, &Held)| {
        let mut section = Section::of(Packets::new(contents.clone(), index, framer.clone(), history));
        section.name = named.then(|| held.name.clone());
        section.notes.extend((contents.has_timed_out(index)).then(|| "timed out".to_owned()));
        section.notes.extend(held.remark());
        section
    };
    let failure = contents.flaw.clone().map(|flaw| Section::of(Failure(Some(flaw))));
    contents.sections.iter().enumerate().map(section).chain(failure).collect()
}

/// What a dump of no packets, or one in JSON, would not show.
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
