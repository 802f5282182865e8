//! A format's generations and engines.

use gpuspec_core::Gens;

pub struct Lineup {
    pub generations: &'static [&'static str],
    pub engines: &'static [&'static str],
    /// Every generation. A format that lists none has one.
    pub all: Gens,
}

impl Lineup {
    /// A set for a descriptor, in which "every generation" has one spelling.
    pub fn tidy(&self, gens: Gens) -> Gens {
        if gens == self.all { Gens::ALL } else { gens }
    }

    /// "gfx9, gfx10".
    pub fn text(&self, gens: Gens) -> String {
        let names = gens.iter().filter_map(|generation| self.generations.get(usize::from(generation.0)).copied());
        Vec::from_iter(names).join(", ")
    }

    /// " for gfx9, gfx10", or nothing if that is all of them.
    pub fn for_gens(&self, gens: Gens) -> String {
        if (self.all - gens).is_empty() { String::new() } else { format!(" for {}", self.text(gens)) }
    }
}
