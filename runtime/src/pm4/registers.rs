//! The register writes that a packet makes, whatever its form.

use super::{RegisterSpace, RegisterSpaceEnd};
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
    #[inline]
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
    packet.for_each_write(|write| visit(RegisterWrite { address: write.address, value: write.value }));
}
