//! A record of which the user gave some words.

use crate::json::{Json, encode_record};
use crate::{Engine, Frame, Generation, Record, Stream, View};

pub(super) struct Words {
    bytes: Vec<u8>,
    missing: Vec<bool>,
}

impl Words {
    /// `given`, and as many unknown words as make `size` bytes.
    pub(super) fn new(given: &[u32], size: usize) -> Self {
        let mut bytes: Vec<u8> = given.iter().flat_map(|word| word.to_le_bytes()).collect();
        bytes.resize(size.max(bytes.len()), 0);
        Self { missing: (0..bytes.len().div_ceil(4)).map(|index| index >= given.len()).collect(), bytes }
    }

    /// The packet that `given` start, padded to the length that its header gives.
    pub(super) fn framed(
        stream: Stream,
        given: &[u32],
        generation: Generation,
        engine: Option<Engine>,
    ) -> Option<(&'static Record, Self)> {
        // Room for a count of 16 bits.
        const LONGEST: usize = (1 << 18) + 8;
        let padded = Self::new(given, LONGEST);
        let view = stream.frame(&padded.bytes, generation, engine).ok()?;
        Some((view.record(), Self::new(given, view.bytes().len())))
    }

    /// `given` after a header that is unknown, but for its opcode and a length that takes them in.
    pub(super) fn after_header(packet: &'static Record, given: &[u32], generation: Generation) -> Self {
        let mut usual = Vec::new();
        // A packet that has no valid default still has its header written.
        let _ = encode_record(packet, &Json::Object(Default::default()), generation, 0, &mut usual);
        let header = usual.first_chunk().copied().map_or(0, u32::from_le_bytes);
        let mut words = Self::new(&[&[header], given].concat(), usual.len());
        if let Some(rule) = packet.length_rule(generation).filter(|rule| rule.least as usize <= words.bytes.len()) {
            let size = words.bytes.len() as u64;
            let _ = rule.sum.solve(&mut words.bytes, size);
        }
        words.missing[0] = true;
        words
    }

    pub(super) fn first(&self) -> u32 {
        self.bytes.first_chunk().copied().map_or(0, u32::from_le_bytes)
    }

    /// How many words there are after the first `size` bytes.
    pub(super) fn count_after(&self, size: usize) -> usize {
        self.bytes.len().saturating_sub(size) / 4
    }

    pub(super) fn frame(&self, record: &'static Record, generation: Generation) -> Option<Frame<'_>> {
        let view = View::packet(record, &self.bytes, generation, true).ok()?;
        Some(Frame { offset: 0, view, missing: &self.missing })
    }
}
