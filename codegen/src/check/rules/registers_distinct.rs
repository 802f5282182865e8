//! A name has one address at a time, and an address one register, unless one is for fewer engines.

use gpuspec_core::Register;

use crate::Diagnostics;
use crate::check::parts::lineup::Lineup;
use crate::syntax::Text;

/// The definitions of one name, each with its place.
pub fn definitions(name: Text, all: &[(Text, Register)], lineup: &Lineup, errors: &mut Diagnostics) -> Option<()> {
    for (index, (at, register)) in all.iter().enumerate() {
        if let Some((first, other)) = all[..index].iter().find(|(_, other)| coexist(register, other)) {
            let message = format!("`{name}` is defined twice{}", lineup.for_gens(other.gens & register.gens));
            errors.clash(*at, message, *first, "first defined here");
            return None;
        }
    }
    Some(())
}

/// `registers` are in the order in which they are looked up.
pub fn addresses(registers: &[(Text, Register)], lineup: &Lineup, errors: &mut Diagnostics) {
    let rank = |register: &Register| (register.address, register.engines.0.count_ones());
    for equals in registers.chunk_by(|(_, a), (_, b)| rank(a) == rank(b)) {
        for (index, (name, register)) in equals.iter().enumerate() {
            if let Some((first, other)) = equals[..index].iter().find(|(_, other)| coexist(register, other)) {
                let (address, place) = (register.address, lineup.for_gens(other.gens & register.gens));
                let message = format!("`{name}` and `{first}` are both at {address:#x}{place}");
                errors.clash(*name, message, *first, "the other is here");
            }
        }
    }
}

fn coexist(register: &Register, other: &Register) -> bool {
    register.gens.meets(other.gens) && register.engines.meets(other.engines)
}
