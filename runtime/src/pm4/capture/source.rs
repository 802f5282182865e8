//! The sections of a ring or a text, as streams of records.

use std::rc::Rc;

use crate::ReadError;
use crate::capture::{RecordSource, Seen};
use crate::pm4::forms::{Contents, Framers, HeldPacket, PacketCursor, PatchedPacket};

/// The packets of one section.
pub(super) struct SectionPackets {
    contents: Rc<Contents>,
    section: usize,
    framers: Rc<Framers>,
    cursor: PacketCursor,
    patched: Option<Box<PatchedPacket>>,
}

impl SectionPackets {
    pub fn new(contents: Rc<Contents>, framers: Rc<Framers>, section: usize, cursor: PacketCursor) -> Self {
        Self { contents, section, framers, cursor, patched: None }
    }
}

impl RecordSource for SectionPackets {
    fn next_seen(&mut self) -> Result<Option<Seen<'_>>, ReadError> {
        let section = &self.contents.sections[self.section];
        Ok(match section.next_packet(&mut self.cursor, self.framers.of(section)).transpose()? {
            Some(HeldPacket::InPlace(seen)) => Some(seen),
            Some(HeldPacket::Patched(packet)) => Some(self.patched.insert(packet).seen()),
            None => None,
        })
    }
}
