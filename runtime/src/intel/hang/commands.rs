//! An engine's commands as a section of a capture.

use std::rc::Rc;

use super::remarks::Remarks;
use super::route::Route;
use crate::capture::{Error, Extras, RecordSource, Section, Seen};
use crate::intel::hang_dump::{EngineDump, HangDump, Start};
use crate::intel::walk::{Step, Walk};
use crate::{Frame, Framer, ReadError};

/// The commands of the engine that is the part `index` of `dump`, with their addresses as their offsets.
pub(super) fn section(dump: Rc<HangDump>, index: usize, route: Route, state: bool) -> Result<Section, Error> {
    let remarks = Remarks::new(dump.clone(), index, &route, state);
    let commands = EngineCommands {
        dump,
        index,
        framer: route.dialect.framer()?,
        starts: route.starts.into_iter(),
        walk: Walk::default(),
        missing: Vec::new(),
        extras: Extras::default(),
    };
    let mut section = Section::of(route.dialect, commands);
    section.annotator = Some(Box::new(remarks));
    Ok(section)
}

struct EngineCommands {
    dump: Rc<HangDump>,
    index: usize,
    framer: Framer,
    starts: std::vec::IntoIter<Start>,
    walk: Walk,
    missing: Vec<bool>,
    extras: Extras,
}

impl RecordSource for EngineCommands {
    fn next_seen(&mut self) -> Result<Option<Seen<'_>>, ReadError> {
        let engine = EngineDump { dump: &self.dump, index: self.index };
        let found = loop {
            match self.walk.step(&engine, &self.framer) {
                Some(Step::Command(found)) => break found,
                Some(Step::Note(_)) => {}
                None => match self.starts.next() {
                    Some(start) => self.walk = start.walk(),
                    None => return Ok(None),
                },
            }
        };
        self.missing = engine.missing(found.space, found.address, found.size);
        let view = self.framer.frame(self.walk.bytes(&found)).expect("the walk has framed these bytes");
        Ok(Some(Seen { frame: Frame { offset: found.address, view, missing: &self.missing }, extras: &self.extras }))
    }
}
