//! The packets of a section, one after another.

use super::held_packet::{HeldPacket, PatchedPacket};
use super::section::{HeldSection, ListedPacket, SectionContent, WordRun};
use crate::capture::{Extras, Seen};
use crate::{Cause, Damage, Error, Frame, Framer};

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
            SectionContent::Words(words) if self.skipped().is_none() => {
                let pending = words.pending_start(framer);
                PacketCursor::new(if history { words.history_start(pending, framer) } else { pending }, pending)
            }
            SectionContent::Words(words) => PacketCursor::new(words.bytes.len(), 0),
            SectionContent::Listed(packets, _) if self.skipped().is_some() => PacketCursor::new(packets.len(), 0),
            SectionContent::Listed(..) | SectionContent::Unavailable => PacketCursor::new(0, 0),
        }
    }

    /// The place of each packet of a ring, oldest first, passing over words that fit none.
    pub(in crate::pm4) fn likely_packets(&self, framer: &Framer) -> Vec<PacketCursor> {
        let SectionContent::Words(words) = &self.content else { return Vec::new() };
        words.likely_starts(framer).into_iter().map(|at| PacketCursor::new(at, 0)).collect()
    }

    /// How many bytes precede an offset of a ring. The write pointer's is its end.
    pub(in crate::pm4) fn position(&self, offset: u64) -> Option<usize> {
        let SectionContent::Words(words) = &self.content else { return None };
        let is_whole = words.wrap == Some(words.bytes.len() as u64);
        words.position(offset).map(|position| if position == 0 && is_whole { words.bytes.len() } else { position })
    }

    /// The bytes before `start`, which no packet shows.
    pub fn unread(&self, start: PacketCursor) -> &[u8] {
        self.bytes().map_or(&[], |bytes| &bytes[..start.at])
    }

    /// The packet at `cursor`, which moves on. Nothing follows damage.
    #[inline(always)]
    pub fn next_packet(&self, cursor: &mut PacketCursor, framer: &Framer) -> Option<Result<HeldPacket<'_>, Damage>> {
        let place = *cursor;
        let packet = match &self.content {
            SectionContent::Words(words) if place.at < words.bytes.len().min(place.end) => {
                let offset = words.offset_of(place);
                match framer.frame(&words.bytes[place.at..]) {
                    Ok(view) => {
                        cursor.at += view.bytes().len();
                        // Passing through a `Result` here would double the cost of a packet.
                        return Some(Ok(words.packet(place, view.at(offset))));
                    }
                    Err(error) => Err(damage(offset, error)),
                }
            }
            SectionContent::Listed(packets, size) => next_listed(packets, *size, cursor, framer)?,
            SectionContent::Words(_) | SectionContent::Unavailable => return None,
        };
        Some(packet.map(HeldPacket::Patched).inspect_err(|_| cursor.at = usize::MAX))
    }

    /// The packets from [`HeldSection::start`] on.
    pub fn packets(&self, framer: &Framer, history: bool) -> impl Iterator<Item = Result<HeldPacket<'_>, Damage>> {
        let mut cursor = self.start(framer, history);
        std::iter::from_fn(move || self.next_packet(&mut cursor, framer))
    }
}

impl WordRun {
    #[inline]
    fn offset_of(&self, cursor: PacketCursor) -> u64 {
        let offset = self.base + cursor.at as u64;
        self.wrap.map_or(offset, |size| offset % size)
    }

    #[inline(always)]
    fn packet<'a>(&self, cursor: PacketCursor, frame: Frame<'a>) -> HeldPacket<'a> {
        static CONSUMED: Extras =
            Extras { consumed: true, omitted_before: 0, omitted_after: 0, register_names: Vec::new() };
        let is_consumed = cursor.at < cursor.pending;
        let missing = self.missing.get(cursor.at / 4..(cursor.at + frame.view.bytes().len()) / 4);
        if let Some(missing) = missing.filter(|missing| missing.contains(&true)) {
            let mut packet = PatchedPacket::new(frame.offset, frame.view);
            (packet.missing, packet.extras.consumed) = (missing.to_vec(), is_consumed);
            return HeldPacket::Patched(Box::new(packet));
        }
        let seen = Seen::from(frame);
        HeldPacket::InPlace(if is_consumed { Seen { extras: &CONSUMED, ..seen } } else { seen })
    }
}

/// The packet at `cursor` in a listing of `size` bytes.
fn next_listed(
    packets: &[ListedPacket],
    size: Option<u64>,
    cursor: &mut PacketCursor,
    framer: &Framer,
) -> Option<Result<Box<PatchedPacket>, Damage>> {
    Some(packets.get(cursor.at)?.fill(framer).map(|mut packet| {
        let Frame { offset, view, .. } = packet.seen().frame;
        let end = offset + view.bytes().len() as u64;
        packet.extras.omitted_before = if cursor.at == 0 { offset } else { 0 };
        cursor.at += 1;
        let next = packets.get(cursor.at).map(|next| next.offset).or(size);
        packet.extras.omitted_after = next.map_or(0, |next| next.saturating_sub(end));
        Box::new(packet)
    }))
}

impl ListedPacket {
    fn fill(&self, framer: &Framer) -> Result<PatchedPacket, Damage> {
        let mut bytes = self.header.to_le_bytes().to_vec();
        // A word of the body can say that there are more.
        while let Err(Error { cause: Cause::Cut { need, have }, .. }) = framer.frame(&bytes)
            && let size = bytes.len().saturating_add(need.saturating_sub(have) as usize)
            && (bytes.len() + 1..=4 * (self.body.len() + MAX_OMITTED)).contains(&size)
        {
            bytes.resize(size.next_multiple_of(4), 0);
            for &(index, word) in &self.body {
                if let Some(place) = bytes.as_chunks_mut().0.get_mut(index) {
                    *place = word.to_le_bytes();
                }
            }
        }
        let view = framer.frame(&bytes).map_err(|error| damage(self.offset, error))?;
        let mut packet = PatchedPacket::new(self.offset, view);
        packet.missing.extend((0..view.bytes().len() / 4).map(|index| index > 0));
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
