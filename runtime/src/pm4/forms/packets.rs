//! The packets of a section, one after another.

use super::section::{Content, HeldSection, ListedPacket, Words};
use crate::capture::{Extras, Seen};
use crate::{Cause, Damage, Error, Frame, Framer, Generation, Record, View};

/// A packet of a section.
#[derive(Clone, Debug)]
pub struct HeldPacket {
    /// Its offset from the start of the ring or buffer.
    pub offset: u64,
    /// What the file says of it.
    pub extras: Extras,
    record: &'static Record,
    generation: Generation,
    bytes: Vec<u8>,
    missing: Vec<bool>,
}

/// A place among the packets of one section.
#[derive(Clone, Copy, Debug)]
pub struct PacketCursor {
    /// A count of bytes, or of listed packets.
    pub(in crate::pm4) at: usize,
    /// Where the pending packets start.
    pending: usize,
    /// Where to stop, if before the end.
    pub(in crate::pm4) end: usize,
}

/// The most words that a listed packet may have beyond those that it lists.
const MAX_OMITTED: usize = 1 << 15;

impl PacketCursor {
    fn new(at: usize, pending: usize) -> Self {
        Self { at, pending, end: usize::MAX }
    }
}

impl HeldSection {
    /// The place of the first pending packet, or with `history` of a ring's oldest whole packet.
    pub fn start(&self, framer: &Framer, history: bool) -> PacketCursor {
        match &self.content {
            Content::Words(words) if self.skipped().is_none() => {
                let pending = words.pending_start(framer);
                PacketCursor::new(if history { words.history_start(pending, framer) } else { pending }, pending)
            }
            Content::Words(words) => PacketCursor::new(words.bytes.len(), 0),
            Content::Listed(packets, _) if self.skipped().is_some() => PacketCursor::new(packets.len(), 0),
            Content::Listed(..) | Content::Unavailable => PacketCursor::new(0, 0),
        }
    }

    /// The place of each packet of a ring, oldest first, passing over words that fit none.
    pub(in crate::pm4) fn likely_packets(&self, framer: &Framer) -> Vec<PacketCursor> {
        let Content::Words(words) = &self.content else { return Vec::new() };
        words.likely_starts(framer).into_iter().map(|at| PacketCursor::new(at, 0)).collect()
    }

    /// How many bytes precede an offset of a ring. The write pointer's is its end.
    pub(in crate::pm4) fn position(&self, offset: u64) -> Option<usize> {
        let Content::Words(words) = &self.content else { return None };
        let is_whole = words.wrap == Some(words.bytes.len() as u64);
        words.position(offset).map(|position| if position == 0 && is_whole { words.bytes.len() } else { position })
    }

    /// The bytes before `start`, which no packet shows.
    pub fn unread(&self, start: PacketCursor) -> &[u8] {
        self.bytes().map_or(&[], |bytes| &bytes[..start.at])
    }

    /// The packet at `cursor`, which moves on. Nothing follows damage.
    pub fn next_packet(&self, cursor: &mut PacketCursor, framer: &Framer) -> Option<Result<HeldPacket, Damage>> {
        let packet = match &self.content {
            Content::Words(words) if cursor.at < words.bytes.len().min(cursor.end) => {
                words.packet(*cursor, framer).inspect(|packet| cursor.at += packet.bytes.len())
            }
            Content::Listed(packets, size) => packets.get(cursor.at)?.fill(framer).map(|mut packet| {
                packet.extras.omitted_before = if cursor.at == 0 { packet.offset } else { 0 };
                cursor.at += 1;
                let next = packets.get(cursor.at).map(|next| next.offset).or(*size);
                packet.extras.omitted_after = next.map_or(0, |next| next.saturating_sub(packet.end()));
                packet
            }),
            Content::Words(_) | Content::Unavailable => return None,
        };
        Some(packet.inspect_err(|_| cursor.at = usize::MAX))
    }

    /// The packets from [`HeldSection::start`] on.
    pub fn packets(&self, framer: &Framer, history: bool) -> impl Iterator<Item = Result<HeldPacket, Damage>> {
        let mut cursor = self.start(framer, history);
        std::iter::from_fn(move || self.next_packet(&mut cursor, framer))
    }
}

impl Words {
    fn packet(&self, PacketCursor { at, pending, .. }: PacketCursor, framer: &Framer) -> Result<HeldPacket, Damage> {
        let offset = self.base + at as u64;
        let offset = self.wrap.map_or(offset, |size| offset % size);
        let view = framer.frame(&self.bytes[at..]).map_err(|error| damage(offset, error))?;
        let mut packet = HeldPacket::new(offset, view);
        packet.extras.consumed = at < pending;
        let missing = self.missing.get(at / 4..(at + packet.bytes.len()) / 4);
        if let Some(missing) = missing.filter(|missing| missing.contains(&true)) {
            packet.missing = missing.to_vec();
        }
        Ok(packet)
    }
}

impl ListedPacket {
    fn fill(&self, framer: &Framer) -> Result<HeldPacket, Damage> {
        let mut bytes = self.header.to_le_bytes().to_vec();
        // A word of the body can say that there are more.
        while let Err(Error { cause: Cause::Cut { need, .. }, .. }) = framer.frame(&bytes)
            && (bytes.len() + 1..=4 * (self.body.len() + MAX_OMITTED)).contains(&(need as usize))
        {
            bytes.resize((need as usize).next_multiple_of(4), 0);
            for &(index, word) in &self.body {
                if let Some(place) = bytes.as_chunks_mut().0.get_mut(index) {
                    *place = word.to_le_bytes();
                }
            }
        }
        let view = framer.frame(&bytes).map_err(|error| damage(self.offset, error))?;
        let mut packet = HeldPacket::new(self.offset, view);
        packet.missing.extend((0..packet.bytes.len() / 4).map(|index| index > 0));
        for &(index, _) in &self.body {
            if let Some(is_missing) = packet.missing.get_mut(index) {
                *is_missing = false;
            }
        }
        if !packet.missing.contains(&true) {
            packet.missing.clear();
        }
        packet.extras.register_names = self.names.clone();
        Ok(packet)
    }
}

fn damage(offset: u64, error: Error) -> Damage {
    Damage { offset, error: error.after(offset) }
}

impl HeldPacket {
    fn new(offset: u64, view: View<'_>) -> Self {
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

    /// Its first word.
    pub fn header(&self) -> Option<u32> {
        self.bytes.first_chunk().map(|&word| u32::from_le_bytes(word))
    }

    /// The offset just past the packet, before any wrap.
    pub fn end(&self) -> u64 {
        self.offset + self.bytes.len() as u64
    }
}
