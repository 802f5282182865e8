//! The sections of a ring or a text, as streams of records.

use std::rc::Rc;

use crate::capture::{RecordSource, Seen};
use crate::pm4::forms::{Contents, HeldPacket, Place};
use crate::{Framer, ReadError};

/// The packets of one section.
pub(super) struct Packets {
    contents: Rc<Contents>,
    section: usize,
    framer: Rc<Framer>,
    place: Place,
    current: Option<HeldPacket>,
}

impl Packets {
    pub fn new(contents: Rc<Contents>, section: usize, framer: Rc<Framer>, history: bool) -> Self {
        let place = contents.sections[section].start(&framer, history);
        Self { contents, section, framer, place, current: None }
    }
}

impl RecordSource for Packets {
    fn next_seen(&mut self) -> Result<Option<Seen<'_>>, ReadError> {
        self.current = self.contents.sections[self.section].next_packet(&mut self.place, &self.framer).transpose()?;
        Ok(self.current.as_ref().map(HeldPacket::seen))
    }
}
