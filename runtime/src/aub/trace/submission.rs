//! Work that a trace hands to an engine.

use std::ops::Range;

use crate::aub::{EngineBase, Fault, Memory, Space};
use crate::intel::memory::GpuMemory;
use crate::intel::{BatchSpace, Engine};

/// One start of an engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Submission {
    /// Its number in the trace, from 0.
    pub index: u64,
    /// The offset of the record that started it.
    pub offset: u64,
    /// The kind of engine.
    pub engine: Engine,
    /// Which engine of that kind. A legacy ring does not say.
    pub base: Option<EngineBase>,
    /// The tile that the engine is on.
    pub tile: u8,
    /// The ring of each context, in the order in which they run, or why its image cannot be read.
    pub rings: Vec<Result<Ring, Fault>>,
}

/// The commands that one context has to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ring {
    /// The space of the ring itself, and of batches in the GGTT.
    pub ggtt: Space,
    /// The space of batches in the PPGTT. In a legacy trace, both are the flat GTT.
    pub ppgtt: Space,
    /// The ring's address.
    pub start: u64,
    /// The ring's size in bytes.
    pub size: u32,
    /// The offset of the first command to run.
    pub head: u32,
    /// The offset after the last.
    pub tail: u32,
}

/// A trace's memory as the context that runs a ring sees it.
#[derive(Clone, Copy, Debug)]
pub struct ContextMemory<'a> {
    /// The trace's memory.
    pub memory: &'a Memory,
    /// The ring, which has the context's spaces.
    pub ring: &'a Ring,
}

impl Submission {
    /// The first ring that has commands to run or, if none has, the first.
    pub fn main_ring(&self) -> Option<Result<Ring, Fault>> {
        let busy = self.rings.iter().find(|ring| ring.is_ok_and(|ring| ring.head != ring.tail));
        busy.or(self.rings.first()).copied()
    }

    /// Its engine, and which one of that kind, such as "video (Vcs1) on tile 1".
    pub fn engine_name(&self) -> String {
        let base = self.base.map(|base| format!(" ({base:?})")).unwrap_or_default();
        let tile = if self.tile == 0 { String::new() } else { format!(" on tile {}", self.tile) };
        format!("{}{base}{tile}", self.engine.name())
    }
}

impl Ring {
    fn space(&self, space: BatchSpace) -> Space {
        if space == BatchSpace::PPGTT { self.ppgtt } else { self.ggtt }
    }

    /// The addresses to run. The second range is empty unless the ring has wrapped.
    pub fn ranges(&self) -> [Range<u64>; 2] {
        let at = |offset: u32| self.start.saturating_add(offset.into());
        if self.tail < self.head {
            [at(self.head)..at(self.size), at(0)..at(self.tail)]
        } else {
            [at(self.head)..at(self.tail), 0..0]
        }
    }
}

impl GpuMemory for ContextMemory<'_> {
    type Fault = Fault;

    fn span(&self, space: BatchSpace, address: u64) -> Result<&[u8], Fault> {
        self.memory.span(self.ring.space(space), address)
    }

    fn significant(&self, space: BatchSpace, address: u64) -> u64 {
        self.ring.space(space).significant(address)
    }
}
