//! What a trace holds, found without rebuilding its memory.

use std::collections::BTreeMap;

use super::execlist::Ports;
use super::replay::{block_comment, legacy_engine};
use crate::aub::{Packet, TraceOrigin};
use crate::intel::Engine;
use crate::{BString, View};

/// Counts a trace's comments and submissions, record by record.
#[derive(Debug, Default)]
pub struct TraceSummary {
    /// What the trace says about itself.
    pub origin: TraceOrigin,
    /// The number of comments.
    pub comments: u64,
    /// The first few different ones.
    pub first_comments: Vec<BString>,
    /// The number of submissions to each kind of engine that has any.
    pub submissions: BTreeMap<Engine, u64>,
    ports: Ports,
}

impl TraceSummary {
    const FIRST_COMMENTS: usize = 8;

    /// Takes in the next AUB record.
    pub fn add(&mut self, record: View<'_>) {
        let Ok(packet) = Packet::parse(record.bytes()) else { return };
        let mut started = None;
        match packet {
            Packet::VersionExt(version) => self.origin = TraceOrigin::of_version(version),
            Packet::Header(header) => self.origin = TraceOrigin::of_header(header),
            Packet::Comment(comment) => self.add_comment(comment.text()),
            Packet::Block(block) if let Some(text) = block_comment(block) => self.add_comment(text),
            Packet::Block(block) => started = block.ring().and_then(legacy_engine),
            Packet::RegWrite(write) => {
                started = self.ports.write(write, self.origin.generation()).map(|list| list.engine)
            }
            _ => {}
        }
        if let Some(engine) = started {
            *self.submissions.entry(engine).or_default() += 1;
        }
    }

    fn add_comment(&mut self, text: &[u8]) {
        self.comments += 1;
        if self.first_comments.len() < Self::FIRST_COMMENTS && self.first_comments.iter().all(|seen| seen != text) {
            self.first_comments.push(text.into());
        }
    }
}
