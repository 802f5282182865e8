//! One packet of a section.

use crate::capture::{Extras, Seen};
use crate::{Frame, Generation, Record, View};

/// A packet of a section.
#[derive(Clone, Debug)]
pub enum HeldPacket<'a> {
    /// One whose words are all in the section.
    InPlace(Seen<'a>),
    /// One that is put together from the rows of a listing, or has a torn row.
    Patched(Box<PatchedPacket>),
}

/// A packet with zeros for the words that its file lacks.
#[derive(Clone, Debug)]
pub struct PatchedPacket {
    offset: u64,
    record: &'static Record,
    generation: Generation,
    bytes: Vec<u8>,
    pub(super) missing: Vec<bool>,
    pub(super) extras: Extras,
}

impl HeldPacket<'_> {
    /// The packet, with what its file says of it.
    #[inline]
    pub fn seen(&self) -> Seen<'_> {
        match self {
            Self::InPlace(seen) => *seen,
            Self::Patched(packet) => packet.seen(),
        }
    }

    /// Its offset from the start of the ring or buffer.
    pub fn offset(&self) -> u64 {
        self.seen().frame.offset
    }

    /// The offset just past it, before any wrap.
    pub fn end(&self) -> u64 {
        let frame = self.seen().frame;
        frame.offset + frame.view.bytes().len() as u64
    }

    /// Its first word.
    pub fn header(&self) -> Option<u32> {
        self.seen().frame.view.bytes().first_chunk().map(|&word| u32::from_le_bytes(word))
    }
}

impl PatchedPacket {
    pub(super) fn new(offset: u64, view: View<'_>) -> Self {
        Self {
            offset,
            extras: Extras::default(),
            record: view.record(),
            generation: view.generation(),
            bytes: view.bytes().to_vec(),
            missing: Vec::new(),
        }
    }

    /// The packet, with what its listing says of it.
    pub fn seen(&self) -> Seen<'_> {
        let view = if self.record.is_damage() {
            Ok(View::run(self.record, &self.bytes, self.generation))
        } else if self.layout_is_unknown() {
            View::undecoded(self.record, &self.bytes, self.generation)
        } else {
            View::packet(self.record, &self.bytes, self.generation, true)
        };
        let view = view.expect("the packet has been framed");
        Seen { frame: Frame { offset: self.offset, view, missing: &self.missing }, extras: &self.extras }
    }

    /// Whether a word that the listing omits picks the layout of the others.
    fn layout_is_unknown(&self) -> bool {
        let is_missing = |byte: u32| self.missing.get(byte as usize / 4) == Some(&true);
        let choices =
            self.record.choices.iter().filter(|choice| self.record.shape(choice.shape).gens.has(self.generation));
        !self.missing.is_empty() && choices.flat_map(|choice| choice.tests).any(|test| is_missing(test.bits.byte))
    }
}
