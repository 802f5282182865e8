//! What each packet does to the state.

use std::rc::Rc;

use gpuspec_core::KeptFrame;
use rpds::RedBlackTreeMap;

use super::registers::Registers;
use crate::Frame;
use crate::capture::{Seen, SeenWrite};
use crate::pm4::action::{Action, Activity};
use crate::pm4::names::{self, field};
use crate::pm4::{ClearStateCommand, CopyDataView, CopyDestination, CopySource, CopyWidth, LoadFormat, MaskSource};
use crate::pm4::{FORMAT, Gen, Packet, RegisterRangeView, RegisterSpace, layout};

const PREDICATE: &str = field(&layout::SET_SH_REG, "predicate");
const SHADER_TYPE: &str = field(&layout::SET_BASE, "shader_type");
const BASE_INDEX: &str = field(&layout::SET_BASE, "base_index");

/// The fields that say which user registers an indirect draw loads its arguments into, and how many.
const ARGUMENT_REGISTERS: [(&str, u16); 9] = [
    (field(&layout::DRAW_INDIRECT, "start_vtx_loc"), 1),
    (field(&layout::DRAW_INDIRECT, "start_inst_loc"), 1),
    (field(&layout::DRAW_INDEX_INDIRECT, "base_vtx_loc"), 1),
    (field(&layout::DRAW_INDEX_INDIRECT, "start_indx_loc"), 1),
    (field(&layout::DRAW_INDIRECT_MULTI, "draw_index_loc"), 1),
    (field(&layout::DISPATCH_TASKMESH_GFX, "xyz_dim_loc"), 3),
    (field(&layout::DISPATCH_TASKMESH_GFX, "ring_entry_loc"), 1),
    (field(&layout::DISPATCH_TASKMESH_INDIRECT_MULTI_ACE, "dispatch_index_loc"), 1),
    (field(&layout::DISPATCH_TASKMESH_INDIRECT_MULTI_ACE, "compute_xyz_dim_loc"), 3),
];

/// What draws and dispatches run with. It is cheap to copy.
#[derive(Clone, Debug, Default)]
pub(in crate::pm4) struct PipelineState {
    pub registers: Registers,
    /// The last packet of each kind that sets state outside the registers.
    settings: RedBlackTreeMap<(&'static str, u64), Rc<KeptFrame>>,
    /// How many more bytes a COND_EXEC may skip.
    conditional_bytes: u64,
}

impl PipelineState {
    /// The packets in force that set state outside the registers, such as NUM_INSTANCES and SET_BASE.
    pub fn settings_for(&self, activity: Activity) -> impl Iterator<Item = Frame<'_>> {
        self.kept_settings_for(activity).map(|setting| setting.frame())
    }

    /// The same packets, to share.
    pub fn kept_settings_for(&self, activity: Activity) -> impl Iterator<Item = &Rc<KeptFrame>> {
        self.settings.values().filter(move |setting| {
            let view = setting.frame().view;
            view.shape().is_some() && (activity != Activity::Dispatch || view.record().has_tag(names::SETTING))
        })
    }

    /// Takes in the next packet. To see the state of a draw, look before applying it.
    pub fn apply(&mut self, seen: &Seen<'_>, action: Option<Action>) {
        let view = seen.frame.view;
        self.registers.next_packet(self.conditional_bytes > 0 || seen.number(PREDICATE) == Some(1));
        self.conditional_bytes = self.conditional_bytes.saturating_sub(view.bytes().len() as u64);
        self.apply_writes(seen);
        match action {
            Some(Action::Draw) => self.run_shaders(seen, Activity::Draw),
            Some(Action::Dispatch) => self.run_shaders(seen, Activity::Dispatch),
            // The kernel wraps each submission in a COND_EXEC. Within the buffer that it calls, the condition has held.
            Some(Action::Call(_)) => self.conditional_bytes = 0,
            _ if view.record().has_tag(names::SETTING) || view.record().has_tag(names::DRAW_SETTING) => self.keep(seen),
            _ if view.record().writes.is_empty() => self.apply_indirect_writes(seen),
            _ => {}
        }
        if seen.extras.omitted_after > 0 || view.record().is_damage() {
            self.registers.pass_unseen();
        }
    }

    fn apply_writes(&mut self, seen: &Seen<'_>) {
        if let Some(view) = seen.whole() {
            return view.for_each_write(|write| self.registers.set(write.address, Some(write.value)));
        }
        let mut writes = Vec::new();
        seen.writes(&FORMAT, &mut writes);
        for SeenWrite { address, value } in writes {
            match address {
                Some(address) => self.registers.set(address, value),
                None => self.registers.pass_unseen(),
            }
        }
    }

    fn apply_indirect_writes(&mut self, seen: &Seen<'_>) {
        let view = seen.frame.view;
        let Some(Ok(packet)) = Gen::from_index(view.generation()).map(|known| Packet::parse(view.bytes(), known))
        else {
            return;
        };
        if seen.whole().is_some() {
            self.change_registers(&packet);
        } else if Self::default().change_registers(&packet) {
            // A listing has left out the words that say which registers change.
            self.registers.pass_unseen();
        }
    }

    /// Gives whether the packet is one that changes registers.
    fn change_registers(&mut self, packet: &Packet<'_>) -> bool {
        use RegisterSpace as Space;
        match packet {
            Packet::LoadConfigReg(load) => self.load_ranges(Space::CONFIG, load.ranges()),
            Packet::LoadContextReg(load) => self.load_ranges(Space::CONTEXT, load.ranges()),
            Packet::LoadShReg(load) => self.load_ranges(Space::SH, load.ranges()),
            Packet::LoadUconfigReg(load) => self.load_ranges(Space::UCONFIG, load.ranges()),
            Packet::LoadContextRegIndex(load) => {
                self.load(Space::CONTEXT.address(load.reg_offset()), load.num_dwords(), load.data_format());
            }
            Packet::LoadShRegIndex(load) => {
                self.load(Space::SH.address(load.reg_offset()), load.num_dwords(), load.data_format());
            }
            Packet::LoadUconfigRegIndex(load) => {
                self.load(Space::UCONFIG.address(load.reg_offset()), load.num_dwords(), load.data_format());
            }
            Packet::SetShRegOffset(set) => self.registers.forget(Space::SH.address(set.reg_offset()), 2),
            Packet::ContextRegRmw(rmw) => {
                let mask = rmw.reg_mask();
                self.registers.modify(Space::CONTEXT.address(rmw.reg_offset()), !mask, rmw.reg_data() & mask);
            }
            Packet::RegRmw(rmw) if [rmw.and_mask_src(), rmw.or_mask_src()] == [MaskSource::IMMEDIATE; 2] => {
                self.registers.modify(rmw.mod_addr(), rmw.and_mask(), rmw.or_mask());
            }
            Packet::RegRmw(rmw) => self.registers.set(rmw.mod_addr(), None),
            Packet::CopyData(copy) if copy.dst_sel() == CopyDestination::REGISTER => self.copy(copy),
            Packet::ClearState(clear) => self.clear(clear.cmd()),
            Packet::CondExec(guard) => {
                self.conditional_bytes = self.conditional_bytes.max(4 * u64::from(guard.exec_count()));
                return false;
            }
            _ => return false,
        }
        true
    }

    fn run_shaders(&mut self, seen: &Seen<'_>, activity: Activity) {
        self.registers.mark_use(activity);
        for (name, count) in ARGUMENT_REGISTERS {
            if let Some(offset @ 1..) = seen.number(name) {
                self.registers.forget(RegisterSpace::SH.address(offset as u16), count);
            }
        }
    }

    fn keep(&mut self, seen: &Seen<'_>) {
        // There is a base of each index for draws, and another for dispatches.
        let which = seen.number(BASE_INDEX).map_or(0, |index| 2 * index + seen.number(SHADER_TYPE).unwrap_or(0));
        self.settings.insert_mut((seen.label(), which), Rc::new(KeptFrame::new(&seen.frame)));
    }

    fn load(&mut self, first: u32, count: u16, format: LoadFormat) {
        if format == LoadFormat::OFFSET_AND_SIZE {
            self.registers.forget(first, count);
        } else {
            self.registers.pass_unseen();
        }
    }

    fn load_ranges<'a>(&mut self, space: RegisterSpace, ranges: impl Iterator<Item = RegisterRangeView<'a>>) {
        for range in ranges {
            self.registers.forget_written(space.address(range.reg_offset()), range.num_dwords());
        }
    }

    fn copy(&mut self, copy: &CopyDataView<'_>) {
        let value = (copy.src_sel() == CopySource::IMMEDIATE).then_some(copy.src_addr());
        for word in 0..if copy.count_sel() == CopyWidth::BITS_64 { 2 } else { 1 } {
            // The address counts words, and its high half is unused.
            if let Some(address) = (copy.dst_addr().wrapping_add(word) as u32).checked_mul(4) {
                self.registers.set(address, value.map(|value| (value >> (32 * word)) as u32));
            }
        }
    }

    fn clear(&mut self, command: ClearStateCommand) {
        match command {
            ClearStateCommand::PUSH => self.registers.push_context(),
            ClearStateCommand::POP => self.registers.pop_context(),
            ClearStateCommand::PUSH_CLEAR => {
                self.registers.push_context();
                self.registers.clear_context();
            }
            _ => self.registers.clear_context(),
        }
    }
}
