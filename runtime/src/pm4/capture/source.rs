//! The sections of a ring or a text, as streams of records.

use std::rc::Rc;

use crate::ReadError;
use crate::capture::{RecordSource, Seen};
use crate::pm4::forms::{Contents, Framers, HeldPacket, PacketCursor};

/// The packets of one section.
pub(super) struct Packets {
    contents: Rc<Contents>,
    section: usize,
    framers: Rc<Framers>,
    cursor: PacketCursor,
    current: Option<HeldPacket>,
}

impl Packets {
    pub fn new(contents: Rc<Contents>, framers: Rc<Framers>, section: usize, cursor: PacketCursor) -> Self {
        Self { contents, section, framers, cursor, current: None }
    }
}

impl RecordSource for Packets {
    fn next_seen(&mut self) -> Result<Option<Seen<'_>>, ReadError> {
        let section = &self.contents.sections[self.section];
        self.current = section.next_packet(&mut self.cursor, self.framers.of(section)).transpose()?;
        Ok(self.current.as_ref().map(HeldPacket::seen))
    }
}
