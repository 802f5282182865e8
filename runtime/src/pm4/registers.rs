//! The register writes that a packet makes, whatever its form.

use super::{PackedRegisterPairView, RegisterPairView, RegisterSpace, RegisterSpaceEnd, WriteDestination, typed};
use crate::View;

/// A value written to a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegisterWrite {
    /// The register's byte address.
    pub address: u32,
    /// The value.
    pub value: u32,
}

impl RegisterSpace {
    const ENDS: [(Self, RegisterSpaceEnd); 4] = [
        (Self::CONFIG, RegisterSpaceEnd::CONFIG),
        (Self::SH, RegisterSpaceEnd::SH),
        (Self::CONTEXT, RegisterSpaceEnd::CONTEXT),
        (Self::UCONFIG, RegisterSpaceEnd::UCONFIG),
    ];

    /// The space that holds a byte address, if SET packets can reach it.
    pub fn of(address: u32) -> Option<Self> {
        Self::ENDS.iter().find(|(start, end)| (start.0..end.0).contains(&address)).map(|&(space, _)| space)
    }

    /// The byte address of the register that packets call `reg_offset`.
    pub fn address(self, reg_offset: u16) -> u32 {
        self.0.wrapping_add(4 * u32::from(reg_offset))
    }
}

/// Calls `visit` with each register write whose value is in the packet, in order.
#[inline]
pub fn for_each_write(packet: &View<'_>, mut visit: impl FnMut(RegisterWrite)) {
    visit_writes(packet, &mut visit);
}

#[inline]
fn visit_writes(packet: &View<'_>, visit: &mut impl FnMut(RegisterWrite)) -> Option<()> {
    macro_rules! consecutive {
        ($view:ident, $space:ident) => {{
            let set = typed!($view, packet);
            run(RegisterSpace::$space.address(set.reg_offset()), 4, set.values(), visit)
        }};
    }
    match packet.record().name {
        "SET_CONFIG_REG" => consecutive!(SetConfigRegView, CONFIG),
        "SET_CONTEXT_REG" => consecutive!(SetContextRegView, CONTEXT),
        "SET_CONTEXT_REG_INDEX" => consecutive!(SetContextRegIndexView, CONTEXT),
        "SET_SH_REG" => consecutive!(SetShRegView, SH),
        "SET_SH_REG_INDEX" => consecutive!(SetShRegIndexView, SH),
        "SET_UCONFIG_REG" => consecutive!(SetUconfigRegView, UCONFIG),
        "SET_UCONFIG_REG_INDEX" => consecutive!(SetUconfigRegIndexView, UCONFIG),
        "SET_CONTEXT_REG_PAIRS" => pairs(RegisterSpace::CONTEXT, typed!(SetContextRegPairsView, packet).pairs(), visit),
        "SET_SH_REG_PAIRS" => pairs(RegisterSpace::SH, typed!(SetShRegPairsView, packet).pairs(), visit),
        "SET_UCONFIG_REG_PAIRS" => pairs(RegisterSpace::UCONFIG, typed!(SetUconfigRegPairsView, packet).pairs(), visit),
        "SET_CONTEXT_REG_PAIRS_PACKED" => {
            packed(RegisterSpace::CONTEXT, typed!(SetContextRegPairsPackedView, packet).pairs(), visit)
        }
        "SET_SH_REG_PAIRS_PACKED" => packed(RegisterSpace::SH, typed!(SetShRegPairsPackedView, packet).pairs(), visit),
        "SET_SH_REG_PAIRS_PACKED_N" => {
            packed(RegisterSpace::SH, typed!(SetShRegPairsPackedNView, packet).pairs(), visit)
        }
        "TYPE0" => {
            let set = typed!(Type0View, packet);
            run(4 * u32::from(set.base_index()), 4, set.values(), visit);
        }
        "WRITE_DATA" => {
            let write =
                Some(typed!(WriteDataView, packet)).filter(|write| write.dst_sel() == WriteDestination::REGISTER)?;
            run(register_at(write.dst_addr())?, if write.wr_one_addr() { 0 } else { 4 }, write.data(), visit);
        }
        _ => return None,
    }
    Some(())
}

/// The byte address of the register that an address field counts words to. Its high word is unused.
pub(super) fn register_at(word_address: u64) -> Option<u32> {
    (word_address as u32).checked_mul(4)
}

#[inline]
fn run(first: u32, step: u32, values: impl Iterator<Item = u32>, mut visit: impl FnMut(RegisterWrite)) {
    values
        .zip(0..)
        .for_each(|(value, index)| visit(RegisterWrite { address: first.wrapping_add(step * index), value }));
}

fn pairs<'a>(
    space: RegisterSpace,
    pairs: impl Iterator<Item = RegisterPairView<'a>>,
    visit: impl FnMut(RegisterWrite),
) {
    pairs
        .map(|pair| RegisterWrite { address: space.address(pair.reg_offset()), value: pair.reg_data() })
        .for_each(visit);
}

fn packed<'a>(
    space: RegisterSpace,
    pairs: impl Iterator<Item = PackedRegisterPairView<'a>>,
    mut visit: impl FnMut(RegisterWrite),
) {
    for pair in pairs {
        visit(RegisterWrite { address: space.address(pair.reg_offset0()), value: pair.reg_data0() });
        visit(RegisterWrite { address: space.address(pair.reg_offset1()), value: pair.reg_data1() });
    }
}
