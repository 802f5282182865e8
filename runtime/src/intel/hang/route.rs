//! The walks that list all the commands that a dump holds of an engine.

use std::collections::HashSet;

use super::stop::Stop;
use crate::Framer;
use crate::capture::Dialect;
use crate::intel::BatchSpace;
use crate::intel::hang_dump::{BufferKind, EngineDump, NotHeld, Start};
use crate::intel::walk::{Found, Note, Step, Walk};

/// How to list an engine's commands.
#[derive(Clone, Debug)]
pub(super) struct Route {
    /// How they are read.
    pub dialect: Dialect,
    /// Where the walks start, in order. No later one starts in a buffer that an earlier one has reached, unless
    /// only it leads to the stop.
    pub starts: Vec<Start>,
    /// The address of the stopped command.
    pub stop: Option<u64>,
    /// Where the walks end early, or do not follow a jump.
    pub note: Option<String>,
}

/// What the walks so far have come upon.
#[derive(Default)]
struct Reached {
    /// One for all, so that they share its limit on commands.
    walk: Walk,
    /// Buffers, by the lines of their headings.
    buffers: HashSet<u64>,
    has_stop: bool,
    first_note: Option<Note<NotHeld>>,
    notes: usize,
}

impl Route {
    pub(super) fn new(
        engine: EngineDump<'_>,
        dialect: Dialect,
        framer: &Framer,
        stop: Option<Stop>,
        history: bool,
    ) -> Self {
        let mut route = Self { dialect, starts: Vec::new(), stop: stop.as_ref().map(|stop| stop.address), note: None };
        let mut reached = Reached::default();
        for start in candidates(engine, history) {
            let buffer = match start {
                Start::Batch(address) => engine.locate(BatchSpace::PPGTT, address),
                Start::Ring(_) => None,
            };
            if buffer.is_none_or(|(buffer, _)| !reached.buffers.contains(&buffer.line)) {
                route.add(start, engine, framer, &mut reached);
            }
        }
        if let Some(stop) = stop.filter(|_| !reached.has_stop) {
            route.add(stop.start, engine, framer, &mut reached);
        }
        let more =
            if reached.notes > 1 { format!(" (the first of {} such turns)", reached.notes) } else { String::new() };
        Self { note: reached.first_note.map(|note| format!("{note}{more}")), ..route }
    }

    fn add(&mut self, start: Start, engine: EngineDump<'_>, framer: &Framer, reached: &mut Reached) {
        if reached.walk.is_spent() {
            return;
        }
        start.enter(&mut reached.walk);
        let mut next = None;
        while let Some(step) = reached.walk.step(&engine, framer) {
            if let Step::Command(Found { space, address, size, .. }) = step {
                reached.has_stop |= self.stop == Some(address);
                let has_jumped = next.replace(address + size as u64) != Some(address);
                if has_jumped {
                    reached.buffers.extend(engine.locate(space, address).map(|(buffer, _)| buffer.line));
                }
            }
            if let Step::Note(note) | Step::Command(Found { note: Some(note), .. }) = step {
                reached.first_note.get_or_insert(note);
                reached.notes += 1;
            }
        }
        self.starts.push(start);
    }
}

fn candidates(engine: EngineDump<'_>, history: bool) -> Vec<Start> {
    let mut starts = engine.starts();
    if let Some(ring) = engine.ring() {
        // No command crosses the ring's end, so one starts at offset 0.
        if let Some(Start::Ring([first, wrapped])) = starts.first_mut()
            && history
            && wrapped.is_empty()
        {
            first.start = ring.start;
        }
    } else if let Some(ring) = engine.buffers(BufferKind::Ring).next() {
        // With no head to go by, all of it is listed.
        let start = ring.address.unwrap_or(0);
        starts.insert(0, Start::Ring([start..start.saturating_add(engine.bytes(ring).bytes.len() as u64), 0..0]));
    }
    starts
}
