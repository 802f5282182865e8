//! The value of each register, and when it was written.

use std::ops::Range;

use rpds::RedBlackTreeMap;

use crate::pm4::action::Activity;
use crate::pm4::{ComputeRegisters, RegisterSpace, RegisterSpaceEnd};

const CONTEXT: Range<u32> = RegisterSpace::CONTEXT.0..RegisterSpaceEnd::CONTEXT.0;
const COMPUTE: Range<u32> = ComputeRegisters::START.0..ComputeRegisters::END.0;

/// Copies share what they have in common, so a copy at every call or draw costs only what then changes.
type SharedRegisters = RedBlackTreeMap<u32, WrittenValue>;

/// The registers that packets have written.
#[derive(Clone, Debug, Default)]
pub(in crate::pm4) struct Registers {
    compute: SharedRegisters,
    context: SharedRegisters,
    others: SharedRegisters,
    /// The context registers that CLEAR_STATE has pushed.
    pushed: SharedRegisters,
    /// Counts packets.
    now: u64,
    /// When unseen packets last had the chance to change any register.
    last_gap: u64,
    last_pop: u64,
    last_draw: u64,
    last_dispatch: u64,
    /// Whether the GPU may have skipped the current packet.
    is_conditional: bool,
    /// If it is asked for, the addresses whose values have changed since it was last taken.
    journal: Option<Vec<u32>>,
}

#[derive(Clone, Copy, Debug)]
struct WrittenValue {
    value: Option<u32>,
    written: u64,
    changed: u64,
    is_conditional: bool,
}

/// One register at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::pm4) struct RegisterState {
    pub address: u32,
    /// Absent if it came from memory or a listing omits it.
    pub value: Option<u32>,
    /// Whether it has changed since the previous draw, or for compute registers the previous dispatch.
    pub changed: bool,
    /// False if the GPU may have skipped the write, or packets that the file lacks have run since.
    pub certain: bool,
}

impl RegisterState {
    /// What depends on the register at `address`.
    pub fn user_of(address: u32) -> Activity {
        if COMPUTE.contains(&address) { Activity::Dispatch } else { Activity::Draw }
    }
}

impl Registers {
    pub fn get(&self, address: u32) -> Option<RegisterState> {
        let bank = match address {
            _ if COMPUTE.contains(&address) => &self.compute,
            _ if CONTEXT.contains(&address) => &self.context,
            _ => &self.others,
        };
        bank.get(&address).map(|slot| self.describe(address, slot))
    }

    /// By rising address, the compute registers for a dispatch, and all others for anything else.
    pub fn in_force(&self, activity: Activity) -> Vec<RegisterState> {
        let describe = |(&address, slot)| self.describe(address, slot);
        if activity == Activity::Dispatch {
            return self.compute.iter().map(describe).collect();
        }
        let (below, above) = (self.others.range(..CONTEXT.start), self.others.range(CONTEXT.end..));
        below.map(describe).chain(self.context.iter().map(describe)).chain(above.map(describe)).collect()
    }

    /// The addresses whose values have changed since the last call. The first call starts the count.
    pub fn take_changes(&mut self) -> Vec<u32> {
        self.journal.replace(Vec::new()).unwrap_or_default()
    }

    pub fn next_packet(&mut self, is_conditional: bool) {
        self.now += 1;
        self.is_conditional = is_conditional;
    }

    /// Notes that packets which the file lacks run at this point.
    pub fn pass_unseen(&mut self) {
        self.now += 1;
        self.last_gap = self.now;
    }

    /// Notes a draw or a dispatch, from which later changes count.
    pub(super) fn mark_use(&mut self, activity: Activity) {
        match activity {
            Activity::Draw => self.last_draw = self.now,
            _ => self.last_dispatch = self.now,
        }
        self.now += 1;
    }

    pub(super) fn set(&mut self, address: u32, value: Option<u32>) {
        let fresh = WrittenValue { value, written: self.now, changed: self.now, is_conditional: self.is_conditional };
        let (last_gap, bank) = (self.last_gap, self.bank_mut(address));
        // Drivers often write a value again, which then need not be copied for this state alone.
        let is_repeat = |slot: &WrittenValue| {
            slot.value == value && slot.written >= last_gap && slot.is_conditional == fresh.is_conditional
        };
        if value.is_some() && bank.get(&address).is_some_and(is_repeat) {
            return;
        }
        match bank.get_mut(&address) {
            Some(slot) if value.is_some() && value == slot.value => {
                *slot = WrittenValue { changed: slot.changed, ..fresh };
                return;
            }
            Some(slot) => *slot = fresh,
            None => bank.insert_mut(address, fresh),
        }
        if let Some(journal) = &mut self.journal {
            journal.push(address);
        }
    }

    pub(super) fn modify(&mut self, address: u32, keep: u32, add: u32) {
        let known = self.get(address).filter(|old| old.certain).and_then(|old| old.value);
        let old = if keep == 0 { Some(0) } else { known };
        self.set(address, old.map(|old| old & keep | add));
    }

    /// Marks a run of registers as loaded from memory.
    pub(super) fn forget(&mut self, first: u32, count: u16) {
        for index in 0..u32::from(count) {
            self.set(first + 4 * index, None);
        }
    }

    /// The same for those of the run that have been written. A shadow covers whole spaces, mostly unused.
    pub(super) fn forget_written(&mut self, first: u32, count: u16) {
        let run = first..first + 4 * u32::from(count);
        let banks = [&self.compute, &self.context, &self.others];
        let written = banks.into_iter().flat_map(|bank| bank.range(run.clone())).map(|(&address, _)| address);
        for address in Vec::from_iter(written) {
            self.set(address, None);
        }
    }

    pub(super) fn push_context(&mut self) {
        self.pushed = self.context.clone();
    }

    pub(super) fn pop_context(&mut self) {
        let pushed = std::mem::take(&mut self.pushed);
        self.replace_context(pushed);
        self.last_pop = self.now;
    }

    pub(super) fn clear_context(&mut self) {
        self.replace_context(SharedRegisters::new());
    }

    fn replace_context(&mut self, context: SharedRegisters) {
        if let Some(journal) = &mut self.journal {
            journal.extend(self.context.keys().chain(context.keys()));
        }
        self.context = context;
    }

    fn bank_mut(&mut self, address: u32) -> &mut SharedRegisters {
        match address {
            _ if COMPUTE.contains(&address) => &mut self.compute,
            _ if CONTEXT.contains(&address) => &mut self.context,
            _ => &mut self.others,
        }
    }

    fn describe(&self, address: u32, slot: &WrittenValue) -> RegisterState {
        let previous = if COMPUTE.contains(&address) { self.last_dispatch } else { self.last_draw };
        let changed = if CONTEXT.contains(&address) { slot.changed.max(self.last_pop) } else { slot.changed };
        let certain = !slot.is_conditional && slot.written >= self.last_gap;
        RegisterState { address, value: slot.value, changed: changed > previous, certain }
    }
}
