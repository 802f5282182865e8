//! The sections of a ring or a text, as streams of records.

use std::rc::Rc;

use crate::capture::{Error, Source};
use crate::pm4::forms::{Contents, Flaw, HeldPacket, Place};
use crate::{Frame, Framer};

/// The packets of one section.
#[derive(Debug)]
pub(super) struct Packets {
    contents: Rc<Contents>,
    pub section: usize,
    framer: Rc<Framer>,
    place: Place,
    pub current: Option<HeldPacket>,
}

/// Reports what is wrong with a file, after all that it holds.
#[derive(Debug)]
pub(super) struct Failure(pub Option<Flaw>);

impl Packets {
    pub fn new(contents: Rc<Contents>, section: usize, framer: Rc<Framer>, history: bool) -> Self {
        let place = contents.sections[section].start(&framer, history);
        Self { contents, section, framer, place, current: None }
    }
}

impl Source for Packets {
    fn next_frame(&mut self) -> Result<Option<Frame<'_>>, Error> {
        self.current = self.contents.sections[self.section].next_packet(&mut self.place, &self.framer).transpose()?;
        Ok(self.current.as_ref().map(|packet| packet.seen().frame))
    }
}

impl Source for Failure {
    fn next_frame(&mut self) -> Result<Option<Frame<'_>>, Error> {
        self.0.take().map_or(Ok(None), |flaw| Err(flaw.into()))
    }
}
