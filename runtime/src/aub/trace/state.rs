//! The state of each context in a trace.

use std::collections::HashMap;

use super::commands::Command;
use super::memory::Space;
use crate::intel::Engine;
use crate::intel::state::{Detail, StateReader, StateTracker};
use crate::{Format, View};

/// Follows the pointers of a trace's draws and dispatches. A context keeps its state from one submission to the next.
#[derive(Debug)]
pub struct TraceState {
    unused: StateTracker,
    trackers: Vec<StateTracker>,
    indices: HashMap<ContextKey, usize>,
    /// The submission and context of the last command, and the index of its tracker.
    current: Option<(u64, ContextKey, usize)>,
    reader: StateReader,
}

/// A context is known by its ring. In a legacy trace, each engine has one context, whose ring moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct ContextKey {
    engine: Engine,
    /// The tile and the address.
    ring: Option<(u8, u64)>,
}

impl TraceState {
    /// `spec` describes the commands.
    pub fn new(spec: &'static Format, detail: Detail) -> Self {
        let (trackers, indices) = Default::default();
        Self { unused: StateTracker::new(spec), trackers, indices, current: None, reader: StateReader::new(detail) }
    }

    /// Takes in each command of the trace in turn. Gives whether it is a draw or a dispatch.
    #[inline]
    pub fn observe(&mut self, command: &Command<'_>, view: &View<'_>) -> bool {
        let Some(memory) = command.memory else { return false };
        let ring = if let Space::Ggtt { tile } = memory.ring.ggtt { Some((tile, memory.ring.start)) } else { None };
        let key = ContextKey { engine: command.engine, ring };
        let index = match self.current {
            Some((submission, known, index)) if (submission, known) == (command.submission, key) => index,
            _ => self.switch(command.submission, key),
        };
        self.trackers[index].observe(view)
    }

    /// Reads the state of the launch that was observed last, less what has not changed within its submission.
    pub fn read(&mut self, launch: &Command<'_>) -> &StateReader {
        if let (Some((_, _, index)), Some(memory)) = (self.current, &launch.memory) {
            self.reader.read(&self.trackers[index], memory);
        }
        &self.reader
    }

    /// What was read last.
    pub fn reader(&self) -> &StateReader {
        &self.reader
    }

    fn switch(&mut self, submission: u64, key: ContextKey) -> usize {
        let index = *self.indices.entry(key).or_insert_with(|| {
            self.trackers.push(self.unused.clone());
            self.trackers.len() - 1
        });
        self.current = Some((submission, key, index));
        self.reader.restart();
        index
    }
}
