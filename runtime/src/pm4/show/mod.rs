//! Text and JSON for what generic dumps do not show: register writes, state and hangs.

mod hang_json;
mod hang_text;
mod json;
mod markers;
mod memo;
mod text;

pub(super) use json::{DIGEST, REGISTERS, digest};

use super::{RegisterSpaceEnd, Seen, SeenWrite};
use crate::{Format, Frame, Generation, Register, View};
use markers::Markers;
use memo::Memo;

/// Shows packets with their register writes, through a text or a JSON writer.
#[derive(Clone, Debug)]
pub struct Printer {
    format: &'static Format,
    generation: Generation,
    /// The registers that SET packets can reach, by word address.
    registers: Vec<Option<&'static Register>>,
    /// The writes of the packet that was observed last.
    writes: Vec<SeenWrite>,
    markers: Markers,
    /// The text that follows a packet's heading.
    bodies: Memo,
    /// The line of a register write.
    lines: Memo,
}

impl Printer {
    /// Takes register names and fields from `format`, which may have been loaded at run time.
    pub fn new(format: &'static Format, generation: Generation) -> Self {
        let mut registers = vec![None; RegisterSpaceEnd::UCONFIG.0 as usize / 4];
        let wanted = |register: &&Register| register.gens.has(generation) && register.address.is_multiple_of(4);
        for register in format.registers.iter().filter(wanted) {
            if let Some(slot @ None) = registers.get_mut(register.address as usize / 4) {
                *slot = Some(register);
            }
        }
        Self {
            format,
            generation,
            registers,
            writes: Vec::new(),
            markers: Markers::default(),
            bodies: Memo::new(),
            lines: Memo::new(),
        }
    }

    /// Takes in the next packet of a stream, before it is shown and even if it is not.
    #[inline]
    pub(super) fn observe(&mut self, seen: &Seen<'_>) {
        seen.writes(&mut self.writes);
        self.markers.observe(&self.writes);
    }

    /// Starts on another stream.
    pub(super) fn restart(&mut self) {
        self.markers = Markers::default();
    }

    #[inline]
    fn register(&self, address: Option<u32>) -> Option<&'static Register> {
        let address = address?;
        self.registers
            .get(address as usize / 4)
            .copied()
            .unwrap_or_else(|| self.format.register(address, self.generation))
    }

    /// Calls `show` with a register's value as a record, if it has fields and the value is known.
    #[inline]
    fn with_fields(&self, register: Option<&Register>, value: Option<u32>, show: impl FnOnce(&Frame<'_>)) {
        if let (Some(layout), Some(value)) = (register.and_then(|register| register.layout), value)
            && let Ok(view) = View::parse(layout, &value.to_le_bytes(), self.generation)
        {
            show(&view.at(0));
        }
    }
}
