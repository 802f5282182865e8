//! The packets of a section, one after another.

use super::section::{Content, ListedPacket, Section, Words};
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
pub struct Place {
    /// A count of bytes, or of listed packets.
    at: usize,
    /// Where the pending packets start.
    pending: usize,
}

impl Section {
    /// The place of the first pending packet, or with `history` of a ring's oldest whole packet.
    pub fn start(&self, framer: &Framer, history: bool) -> Place {
        let Content::Words(words) = &self.content else { return Place { at: 0, pending: 0 } };
        let pending = words.pending_start(framer);
        Place { at: if history { words.history_start(pending, framer) } else { pending }, pending }
    }

    /// The bytes before [`Section::start`], which no packet shows.
    pub fn unread(&self, framer: &Framer, history: bool) -> &[u8] {
        match &self.content {
            Content::Words(words) => &words.bytes[..self.start(framer, history).at],
            Content::Foreign(bytes) => bytes,
            Content::Listed(..) | Content::Skipped(_) => &[],
        }
    }

    /// The packet at `place`, which moves on. Nothing follows damage.
    pub fn next_packet(&self, place: &mut Place, framer: &Framer) -> Option<Result<HeldPacket, Damage>> {
        let packet = match &self.content {
            Content::Words(words) if place.at < words.bytes.len() => {
                words.packet(*place, framer).inspect(|packet| place.at += packet.bytes.len())
            }
            Content::Listed(packets, size) => packets.get(place.at)?.fill(framer).map(|mut packet| {
                packet.extras.omitted_before = if place.at == 0 { packet.offset } else { 0 };
                place.at += 1;
                let next = packets.get(place.at).map(|next| next.offset).or(*size);
                packet.extras.omitted_after = next.map_or(0, |next| next.saturating_sub(packet.end()));
                packet
            }),
            Content::Words(_) | Content::Foreign(_) | Content::Skipped(_) => return None,
        };
        Some(packet.inspect_err(|_| place.at = usize::MAX))
    }

    /// The packets from [`Section::start`] on.
    pub fn packets(&self, framer: &Framer, history: bool) -> impl Iterator<Item = Result<HeldPacket, Damage>> {
        let mut place = self.start(framer, history);
        std::iter::from_fn(move || self.next_packet(&mut place, framer))
    }
}

impl Words {
    fn packet(&self, Place { at, pending }: Place, framer: &Framer) -> Result<HeldPacket, Damage> {
        let offset = self.base + at as u64;
        let offset = self.wrap.map_or(offset, |size| offset % size);
        let view = framer.frame(&self.bytes[at..]).map_err(|error| damage(offset, error))?;
        Ok(HeldPacket {
            extras: Extras { consumed: at < pending, ..Extras::default() },
            ..HeldPacket::new(offset, view)
        })
    }
}

impl ListedPacket {
    fn fill(&self, framer: &Framer) -> Result<HeldPacket, Damage> {
        let mut bytes = self.header.to_le_bytes().to_vec();
        if let Err(Error { cause: Cause::Cut { need, .. }, .. }) = framer.frame(&bytes) {
            bytes.resize(need as usize, 0);
        }
        let mut packet =
            HeldPacket::new(self.offset, framer.frame(&bytes).map_err(|error| damage(self.offset, error))?);
        packet.missing.extend((0..bytes.len() / 4).map(|index| index > 0));
        for &(index, word) in self.body.iter().filter(|(index, _)| *index < bytes.len() / 4) {
            packet.bytes.as_chunks_mut().0[index] = word.to_le_bytes();
            packet.missing[index] = false;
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

    /// The offset just past the packet, before any wrap.
    pub fn end(&self) -> u64 {
        self.offset + self.bytes.len() as u64
    }
}
