//! What a dump holds.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeMap;

use super::buffer::{Buffer, BufferBytes, BufferKind};
use super::ecode::Ecode;
use super::engine_name;
use super::part::Part;
use crate::input::LineFlaw;
use crate::intel::memory::ADDRESS_MASK;

/// The kernel driver that wrote a dump.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Driver {
    /// i915, whose dump is an error state.
    I915,
    /// xe, whose dump is a devcoredump.
    Xe,
}

/// An i915 error state or an xe devcoredump, or as much of one as a text has.
#[derive(Debug, Default)]
pub struct HangDump {
    /// Which of the two it is, unless it is too short to tell.
    pub driver: Option<Driver>,
    /// Its `ecode` line.
    pub ecode: Option<Ecode>,
    /// Its header, then its engines and other sections.
    pub parts: Vec<Part>,
    /// Its buffers, in the file's order.
    pub buffers: Vec<Buffer>,
    /// What the user should know of how it was read.
    pub notes: Vec<String>,
    /// A note on the lines that nothing was taken from. A whole dump has some.
    pub passed_over: Option<String>,
    pub(super) line_flaws: Vec<LineFlaw>,
    /// Whether nothing follows the last buffer's data, which may then be cut.
    pub(super) ends_in_buffer: bool,
    /// The buffers that have an address and data.
    pub(super) by_address: BTreeMap<(Realm, u64), usize>,
    pub(super) decoded_so_far: Cell<usize>,
}

/// Buffers among which an address means one thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Realm {
    /// The index of the engine's part, or `None` for buffers that any engine may use.
    pub engine: Option<usize>,
    pub is_process: bool,
}

impl HangDump {
    /// The value of the first line with this key outside the engines, such as `PCI ID`.
    pub fn line(&self, key: &str) -> Option<&str> {
        self.shared_parts().find_map(|part| part.line(key))
    }

    pub(super) fn shared_parts(&self) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(|part| !part.is_engine)
    }

    /// Decodes one of its buffers, without keeping the bytes.
    pub fn decode<'b>(&self, buffer: &'b Buffer) -> Cow<'b, BufferBytes> {
        buffer.passing(&self.decoded_so_far)
    }

    /// What is wrong with its lines, with the buffers that have been decoded, and with one that it ends in.
    pub fn flaws(&self) -> Vec<LineFlaw> {
        if let Some(last) = self.buffers.last().filter(|last| self.ends_in_buffer && last.flaw.get().is_none()) {
            self.decode(last);
        }
        let in_buffers = self.buffers.iter().filter_map(|buffer| buffer.flaw.get()?.clone());
        let mut flaws: Vec<_> = in_buffers.chain(self.line_flaws.iter().cloned()).collect();
        flaws.sort_by_key(|flaw| flaw.line);
        flaws
    }

    /// Gives each buffer to its engine.
    pub(super) fn index_buffers(&mut self) {
        let engines = self.parts.iter().enumerate().filter(|(_, part)| part.is_engine);
        let names: Vec<_> =
            engines.filter_map(|(index, part)| Some((index, engine_name::modern(part.title.as_ref()?)))).collect();
        for (index, buffer) in self.buffers.iter().enumerate().filter(|(_, buffer)| buffer.has_data()) {
            let Some(address) = buffer.address else { continue };
            let owner = buffer.engine.as_deref().filter(|_| self.driver != Some(Driver::Xe)).map(engine_name::modern);
            let engine = names.iter().find(|(_, name)| Some(name) == owner.as_ref()).map(|&(index, _)| index);
            let is_process = matches!(buffer.kind, BufferKind::Batch | BufferKind::Process);
            self.by_address.entry((Realm { engine, is_process }, address & ADDRESS_MASK)).or_insert(index);
        }
    }
}

impl Driver {
    /// Its name.
    pub fn name(self) -> &'static str {
        match self {
            Self::I915 => "i915",
            Self::Xe => "xe",
        }
    }

    /// What its dump is, such as "an xe devcoredump".
    pub fn dump_name(self) -> &'static str {
        match self {
            Self::I915 => "an i915 error state",
            Self::Xe => "an xe devcoredump",
        }
    }
}
