//! Follows the pointers in force through memory.

use std::collections::HashSet;

use super::item::StateItem;
use super::kernel::copy_kernel;
use super::settings::{Destination, PointerUse, Quantity, structure_size};
use super::tracker::StateTracker;
use crate::intel::memory::GpuMemory;
use crate::intel::{BatchSpace, Gen};
use crate::{Certainty, Frame, Generation, Record, View};

/// No state starts between two multiples of this.
const STATE_ALIGNMENT: u64 = 32;
/// How much of a vertex or index buffer a listing shows.
const PREVIEW_BYTES: u64 = 128;
/// Each draw can bind another part of one huge buffer, which would then be read again and again.
const MAX_DATA_MIB: u64 = 1;
/// Both bound what specs whose pointers lead in a circle can cost.
const MAX_ITEMS: usize = 8192;
const MAX_DEPTH: usize = 8;

/// How much of each buffer to read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// The start of a vertex or index buffer, and all of any other.
    #[default]
    Preview,
    /// All of every buffer.
    Whole,
}

/// Gives the state that has changed from one draw or dispatch to the next, while memory stands still.
#[derive(Debug, Default)]
pub struct StateReader {
    detail: Detail,
    generation: Generation,
    /// Where the pointers of the last draw led, and those of the last dispatch.
    given: [Vec<Destination>; 2],
    /// The revision of the bases under which they did.
    revision: u64,
    /// The record id, address and size of all that has been read.
    seen: HashSet<(Option<u32>, u64, Option<u64>)>,
    items: Vec<StateItem>,
    bytes: Vec<u8>,
}

/// The reading of one launch's state.
struct Follower<'a, M> {
    reader: &'a mut StateReader,
    tracker: &'a StateTracker,
    memory: &'a M,
}

impl StateReader {
    /// A reader that has given nothing.
    pub fn new(detail: Detail) -> Self {
        Self { detail, ..Self::default() }
    }

    /// Forgets what it has given, as memory or the context has changed.
    pub fn restart(&mut self) {
        self.given.iter_mut().for_each(Vec::clear);
        self.seen.clear();
    }

    /// Reads the state of the draw or dispatch that `tracker` observed last, less what the last one read had too.
    pub fn read(&mut self, tracker: &StateTracker, memory: &impl GpuMemory) {
        self.items.clear();
        self.bytes.clear();
        self.generation = tracker.generation;
        if self.revision != tracker.settings.revision {
            self.revision = tracker.settings.revision;
            self.given.iter_mut().for_each(Vec::clear);
        }
        let given = &mut self.given[usize::from(tracker.is_compute)];
        let earlier = std::mem::replace(given, tracker.destinations().collect());
        let is_new = |now: &&Destination| !earlier.iter().any(|then| now.adds_nothing_to(then));
        let mut changed = Vec::from_iter(given.iter().filter(is_new).copied());
        changed.sort_by_key(|destination| destination.stage);
        let mut follower = Follower { reader: self, tracker, memory };
        for destination in &changed {
            follower.follow(destination, None);
        }
    }

    /// What it read last. Each structure comes before what it points to.
    #[inline]
    pub fn items(&self) -> &[StateItem] {
        &self.items
    }

    /// As much of one of them as was read.
    pub fn bytes(&self, item: &StateItem) -> &[u8] {
        &self.bytes[item.content.clone()]
    }

    /// The same decoded, with its address as the offset.
    pub fn frame(&self, item: &StateItem) -> Option<Frame<'_>> {
        let bytes = Some(self.bytes(item)).filter(|bytes| !bytes.is_empty())?;
        Some(View::parse(item.record?, bytes, self.generation).ok()?.at(item.address?))
    }
}

impl<M: GpuMemory> Follower<'_, M> {
    /// `holder` is the structure that points there, unless a command does.
    fn follow(&mut self, destination: &Destination, holder: Option<&StateItem>) {
        let &Destination { record, purpose, amount, .. } = destination;
        let mut item = StateItem::at(destination, holder);
        let address = match destination.address {
            Ok(address) => self.memory.significant(BatchSpace::PPGTT, address),
            Err(base) => return self.fail(item, format!("no command has set the base `{base}`")),
        };
        item.address = Some(address);
        match (amount, record) {
            (Quantity::Records { first, count }, Some(record)) => {
                let is_list = count > 1 || first > 0 || purpose == PointerUse::BindingTable;
                for index in (first..).take(count.try_into().unwrap_or(usize::MAX)) {
                    let item = StateItem { index: is_list.then_some(index).or(item.index), ..item.clone() };
                    if !self.structure(record, index, item, purpose) {
                        break;
                    }
                }
            }
            (Quantity::AtLeast(count), Some(record)) => self.uncounted(record, count, item, purpose),
            (Quantity::Bytes(size), _) => self.data(StateItem { size, ..item }, address, purpose),
            (_, None) => self.data(item, address, purpose),
        }
    }

    /// Past the `sure` structures, it goes on while they are not blank and nothing else can have started.
    fn uncounted(&mut self, record: &'static Record, sure: u64, table: StateItem, purpose: PointerUse) {
        let size = structure_size(record, self.reader.generation).unwrap_or(STATE_ALIGNMENT);
        let start = table.address.unwrap_or_default();
        let room = (start % STATE_ALIGNMENT).saturating_add(sure.max(1).saturating_mul(size));
        let room = room.checked_next_multiple_of(STATE_ALIGNMENT).unwrap_or(room) - start % STATE_ALIGNMENT;
        for index in 0..room / size {
            let certainty = if index < sure { table.certainty } else { Certainty::Possible };
            let item = StateItem { index: Some(index), is_counted: false, certainty, ..table.clone() };
            let is_past_end = index >= sure.max(1) && self.is_blank(start.wrapping_add(index * size), size);
            if is_past_end || !self.structure(record, index, item, purpose) {
                break;
            }
        }
    }

    fn is_blank(&self, address: u64, size: u64) -> bool {
        let mut bytes = Vec::new();
        self.memory.copy(BatchSpace::PPGTT, address, size, &mut bytes).is_err() || bytes.iter().all(|&byte| byte == 0)
    }

    /// Adds the structure `index` of the table at the item's address, and what it points to. Gives whether to go on.
    fn structure(&mut self, record: &'static Record, index: u64, mut item: StateItem, purpose: PointerUse) -> bool {
        let size = structure_size(record, self.reader.generation).unwrap_or_default();
        let address = item.address.unwrap_or_default().wrapping_add(index.wrapping_mul(size));
        item.address = Some(address);
        if self.reader.items.len() >= MAX_ITEMS || item.depth > MAX_DEPTH {
            self.fail(item, format!("the state passes the limit of {MAX_ITEMS} structures or {MAX_DEPTH} levels"));
            return false;
        }
        let start = self.reader.bytes.len();
        if let Err(fault) = self.memory.copy(BatchSpace::PPGTT, address, size, &mut self.reader.bytes) {
            self.fail(item, fault.to_string());
            return false;
        }
        let bytes = &self.reader.bytes[start..];
        // Drivers leave the entries that a kernel does not use at 0.
        let is_unused = purpose == PointerUse::BindingTable && index > 0 && bytes.iter().all(|&byte| byte == 0);
        let view = View::parse(record, bytes, self.reader.generation).ok().filter(|_| !is_unused);
        let onward = view.map(|view| self.tracker.destinations_of(&view, item.stage)).unwrap_or_default();

        item.is_repeat = !self.reader.seen.insert((Some(record.id), address, None));
        item.content = if item.is_repeat { 0..0 } else { start..self.reader.bytes.len() };
        self.reader.items.push(item.clone());
        // A surface is known by the index of its entry.
        item.index = item.index.filter(|_| purpose == PointerUse::BindingTable);
        for destination in &onward {
            self.follow(destination, Some(&item));
        }
        true
    }

    fn data(&mut self, mut item: StateItem, address: u64, purpose: PointerUse) {
        let StateReader { detail, generation, seen, bytes, items, .. } = &mut *self.reader;
        let start = bytes.len();
        if !seen.insert((item.record.map(|record| record.id), address, item.size)) {
            item.is_repeat = true;
        } else if let Some(size) = item.size {
            let wanted = match (purpose, detail) {
                (PointerUse::Buffer, Detail::Preview) => size.min(PREVIEW_BYTES),
                (PointerUse::Constants, _) => size / 4 * 4,
                _ => size,
            };
            let copied = self.memory.copy(BatchSpace::PPGTT, address, wanted.min(MAX_DATA_MIB << 20), bytes);
            let too_long =
                || (wanted > MAX_DATA_MIB << 20).then(|| format!("it is read up to the limit of {MAX_DATA_MIB} MiB"));
            item.note = copied.err().map(|fault| fault.to_string()).or_else(too_long);
        } else if let Some(generation) = Gen::from_index(*generation).filter(|_| item.is_kernel) {
            match copy_kernel(self.memory, address, generation, bytes) {
                Ok(()) => item.size = Some((bytes.len() - start) as u64),
                Err(reason) => item.note = Some(reason.to_string()),
            }
        }
        items.push(StateItem { content: start..bytes.len(), ..item });
    }

    fn fail(&mut self, item: StateItem, note: String) {
        self.reader.items.push(StateItem { note: Some(note), ..item });
    }
}
