//! An address has one register at a time.

use gpuspec_core::Register;

use crate::Diagnostics;
use crate::check::parts::lineup::Lineup;
use crate::syntax::Text;

/// `registers` are in the order of their addresses.
pub fn check(registers: &[(Text, Register)], lineup: &Lineup, errors: &mut Diagnostics) {
    for neighbours in registers.chunk_by(|(_, a), (_, b)| a.address == b.address) {
        for (index, (name, register)) in neighbours.iter().enumerate() {
            if let Some((first, other)) = neighbours[..index].iter().find(|(_, other)| other.gens.meets(register.gens))
            {
                let (address, place) = (register.address, lineup.for_gens(other.gens & register.gens));
                let message = format!("`{name}` and `{first}` are both at {address:#x}{place}");
                errors.clash(*name, message, *first, "the other is here");
            }
        }
    }
}
