//! The registers as the packets so far have left them.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{
    Activity, ClearStateCommand, ComputeRegisters, CopyDestination, CopySource, CopyWidth, LoadFormat, MaskSource,
};
use super::{FORMAT, RegisterRangeView, RegisterSpace, RegisterSpaceEnd, typed};
use crate::capture::{Seen, SeenWrite};
use crate::{Frame, Generation, Record, View};

/// Register state, built up by [`State::apply`]. Registers that no packet has written are not in it.
#[derive(Clone, Debug, Default)]
pub struct State {
    registers: BTreeMap<u32, Slot>,
    /// The context registers that CLEAR_STATE has pushed.
    pushed: Option<Vec<(u32, Slot)>>,
    /// The last packet of each kind that sets state outside the registers.
    settings: BTreeMap<(&'static str, u64), Setting>,
    /// How many packets have been applied.
    clock: u64,
    /// When unseen packets last had the chance to change any register.
    last_gap: u64,
    last_draw: u64,
    last_dispatch: u64,
    /// How many more bytes a COND_EXEC may skip.
    conditional_bytes: u64,
    /// Whether the GPU may have skipped the packet being applied.
    conditional: bool,
    writes: Vec<SeenWrite>,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    value: Option<u32>,
    written: u64,
    changed: u64,
    conditional: bool,
}

#[derive(Clone, Debug)]
struct Setting {
    record: &'static Record,
    generation: Generation,
    offset: u64,
    bytes: Vec<u8>,
    missing: Vec<bool>,
}

/// One register of a [`State`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegisterState {
    /// Its byte address.
    pub address: u32,
    /// Its value, unless that came from memory or a listing omits it.
    pub value: Option<u32>,
    /// Whether it has changed since the previous draw, or for compute registers the previous dispatch.
    pub changed: bool,
    /// False if the GPU may have skipped the write, or packets that the file lacks have run since.
    pub certain: bool,
}

const CONTEXT: Range<u32> = RegisterSpace::CONTEXT.0..RegisterSpaceEnd::CONTEXT.0;
const COMPUTE: Range<u32> = ComputeRegisters::START.0..ComputeRegisters::END.0;

impl State {
    /// The register at a byte address.
    pub fn register(&self, address: u32) -> Option<RegisterState> {
        self.registers.get(&address).map(|slot| self.describe(address, slot))
    }

    /// By rising address, the compute registers for a dispatch, and all others for anything else.
    pub fn registers_for(&self, activity: Activity) -> impl Iterator<Item = RegisterState> {
        let wanted = move |address: &u32| COMPUTE.contains(address) == (activity == Activity::Dispatch);
        self.registers
            .iter()
            .filter(move |(address, _)| wanted(address))
            .map(|(&address, slot)| self.describe(address, slot))
    }

    /// The packets in force that set state outside the registers, such as NUM_INSTANCES and SET_BASE.
    pub fn settings_for(&self, activity: Activity) -> impl Iterator<Item = Frame<'_>> {
        let applies = move |name| activity != Activity::Dispatch || matches!(name, "SET_BASE" | "SET_PREDICATION");
        self.settings.values().filter(move |setting| applies(setting.record.label)).filter_map(|setting| {
            let view = View::parse(setting.record, &setting.bytes, setting.generation).ok()?;
            Some(Frame { offset: setting.offset, view, missing: &setting.missing })
        })
    }

    /// Notes that packets which the file lacks run at this point.
    pub fn pass_unseen(&mut self) {
        self.clock += 1;
        self.last_gap = self.clock;
    }

    /// Takes in the next packet. To see the state of a draw, look before applying it.
    pub fn apply(&mut self, seen: &Seen<'_>) {
        self.clock += 1;
        self.conditional = self.conditional_bytes > 0 || seen.number("predicate") == Some(1);
        self.conditional_bytes = self.conditional_bytes.saturating_sub(seen.frame.view.bytes().len() as u64);
        let mut writes = std::mem::take(&mut self.writes);
        seen.writes(&FORMAT, &mut writes);
        for write in &writes {
            match write.address {
                Some(address) => self.set(address, write.value),
                None => self.last_gap = self.clock,
            }
        }
        self.writes = writes;
        match seen.whole() {
            Some(packet) => _ = self.apply_load(&packet).or_else(|| self.apply_change(&packet)),
            None if ["LOAD_", "_RMW", "CLEAR_STATE"].iter().any(|part| seen.label().contains(part)) => {
                self.pass_unseen()
            }
            None => {}
        }
        self.apply_named(seen);
        // The kernel wraps each submission in a COND_EXEC. Within the buffer that it calls, the condition has held.
        if seen.call().is_some() {
            self.conditional_bytes = 0;
        }
    }

    fn apply_load(&mut self, packet: &View<'_>) -> Option<()> {
        macro_rules! indexed {
            ($view:ident, $space:ident) => {{
                let load = typed!($view, packet);
                self.load(RegisterSpace::$space.address(load.reg_offset()), load.num_dwords(), load.data_format())
            }};
        }
        match packet.record().name {
            "LOAD_CONFIG_REG" => self.load_ranges(RegisterSpace::CONFIG, typed!(LoadConfigRegView, packet).ranges()),
            "LOAD_CONTEXT_REG" => self.load_ranges(RegisterSpace::CONTEXT, typed!(LoadContextRegView, packet).ranges()),
            "LOAD_SH_REG" => self.load_ranges(RegisterSpace::SH, typed!(LoadShRegView, packet).ranges()),
            "LOAD_UCONFIG_REG" => self.load_ranges(RegisterSpace::UCONFIG, typed!(LoadUconfigRegView, packet).ranges()),
            "LOAD_CONTEXT_REG_INDEX" => indexed!(LoadContextRegIndexView, CONTEXT),
            "LOAD_SH_REG_INDEX" => indexed!(LoadShRegIndexView, SH),
            "LOAD_UCONFIG_REG_INDEX" => indexed!(LoadUconfigRegIndexView, UCONFIG),
            "SET_SH_REG_OFFSET" => {
                self.forget(RegisterSpace::SH.address(typed!(SetShRegOffsetView, packet).reg_offset()), 2)
            }
            _ => return None,
        }
        Some(())
    }

    fn apply_change(&mut self, packet: &View<'_>) -> Option<()> {
        match packet.record().name {
            "CONTEXT_REG_RMW" => {
                let rmw = typed!(ContextRegRmwView, packet);
                self.modify(
                    RegisterSpace::CONTEXT.address(rmw.reg_offset()),
                    !rmw.reg_mask(),
                    rmw.reg_data() & rmw.reg_mask(),
                );
            }
            "REG_RMW" => match typed!(RegRmwView, packet) {
                rmw if [rmw.and_mask_src(), rmw.or_mask_src()] == [MaskSource::IMMEDIATE; 2] => {
                    self.modify(rmw.mod_addr(), rmw.and_mask(), rmw.or_mask());
                }
                rmw => self.set(rmw.mod_addr(), None),
            },
            "COPY_DATA" => {
                let copy =
                    Some(typed!(CopyDataView, packet)).filter(|copy| copy.dst_sel() == CopyDestination::REGISTER)?;
                let value = (copy.src_sel() == CopySource::IMMEDIATE).then_some(copy.src_addr());
                for word in 0..if copy.count_sel() == CopyWidth::BITS_64 { 2 } else { 1 } {
                    self.set(
                        register_at(copy.dst_addr().wrapping_add(word))?,
                        value.map(|value| (value >> (32 * word)) as u32),
                    );
                }
            }
            "CLEAR_STATE" => self.clear(typed!(ClearStateView, packet).cmd()),
            "COND_EXEC" => {
                self.conditional_bytes =
                    self.conditional_bytes.max(4 * u64::from(typed!(CondExecView, packet).exec_count()));
            }
            _ => return None,
        }
        Some(())
    }

    fn apply_named(&mut self, seen: &Seen<'_>) {
        match (seen.label(), seen.activity()) {
            ("NUM_INSTANCES" | "INDEX_TYPE" | "INDEX_BASE" | "INDEX_BUFFER_SIZE" | "SET_PREDICATION", _) => {
                self.keep(seen, 0)
            }
            ("SET_BASE", _) => {
                let [index, compute] = ["base_index", "shader_type"].map(|name| seen.number(name).unwrap_or(0));
                self.keep(seen, 2 * index + compute);
            }
            (_, Some(activity @ (Activity::Draw | Activity::Dispatch))) => {
                *if activity == Activity::Draw { &mut self.last_draw } else { &mut self.last_dispatch } = self.clock;
                self.clock += 1;
                self.forget_arguments(seen);
            }
            _ => {}
        }
    }

    /// An indirect draw copies its arguments from memory to the registers that its `_loc` fields give.
    fn forget_arguments(&mut self, seen: &Seen<'_>) {
        for field in seen.frame.view.record().fields.iter().filter(|field| field.name.ends_with("_loc")) {
            if let Some(offset @ 1..) = seen.number(field.name) {
                self.forget(RegisterSpace::SH.address(offset as u16), if field.name.contains("xyz") { 3 } else { 1 });
            }
        }
    }

    fn keep(&mut self, seen: &Seen<'_>, which: u64) {
        let Frame { offset, view, missing } = seen.frame;
        let (record, generation) = (view.record(), view.generation());
        let setting = Setting { record, generation, offset, bytes: view.bytes().to_vec(), missing: missing.to_vec() };
        self.settings.insert((record.label, which), setting);
    }

    fn set(&mut self, address: u32, value: Option<u32>) {
        let fresh = Slot { value, written: self.clock, changed: self.clock, conditional: self.conditional };
        let slot = self.registers.entry(address).or_insert(fresh);
        *slot = if value.is_some() && value == slot.value { Slot { changed: slot.changed, ..fresh } } else { fresh };
    }

    fn modify(&mut self, address: u32, keep: u32, add: u32) {
        let old = if keep == 0 {
            Some(0)
        } else {
            self.register(address).filter(|old| old.certain).and_then(|old| old.value)
        };
        self.set(address, old.map(|old| old & keep | add));
    }

    fn forget(&mut self, first: u32, count: u16) {
        (0..u32::from(count)).for_each(|index| self.set(first + 4 * index, None));
    }

    fn load(&mut self, first: u32, count: u16, format: LoadFormat) {
        if format == LoadFormat::OFFSET_AND_SIZE { self.forget(first, count) } else { self.pass_unseen() }
    }

    /// A shadow covers whole spaces, mostly unused, so only registers that are in the state are marked as loaded.
    fn load_ranges<'a>(&mut self, space: RegisterSpace, ranges: impl Iterator<Item = RegisterRangeView<'a>>) {
        for range in ranges {
            let first = space.address(range.reg_offset());
            for (_, slot) in self.registers.range_mut(first..first + 4 * u32::from(range.num_dwords())) {
                *slot = Slot { value: None, written: self.clock, changed: self.clock, conditional: self.conditional };
            }
        }
    }

    fn clear(&mut self, command: ClearStateCommand) {
        if matches!(command, ClearStateCommand::PUSH | ClearStateCommand::PUSH_CLEAR) {
            self.pushed = Some(self.registers.range(CONTEXT).map(|(&address, &slot)| (address, slot)).collect());
        }
        if command != ClearStateCommand::PUSH {
            self.registers.retain(|address, _| !CONTEXT.contains(address));
        }
        if command == ClearStateCommand::POP {
            let pushed = self.pushed.take().into_iter().flatten();
            self.registers.extend(pushed.map(|(address, slot)| (address, Slot { changed: self.clock, ..slot })));
        }
    }

    fn describe(&self, address: u32, slot: &Slot) -> RegisterState {
        let previous = if COMPUTE.contains(&address) { self.last_dispatch } else { self.last_draw };
        let certain = !slot.conditional && slot.written >= self.last_gap;
        RegisterState { address, value: slot.value, changed: slot.changed > previous, certain }
    }
}

/// The byte address of the register that an address field counts words to. Its high word is unused.
fn register_at(word_address: u64) -> Option<u32> {
    (word_address as u32).checked_mul(4)
}
