//! Named addresses.

use super::{Engine, Engines, Gens, Record};

/// A named address.
#[derive(Clone, Copy, Debug)]
pub struct Register {
    /// The name in the spec.
    pub name: &'static str,
    /// Its byte address.
    pub address: u32,
    /// Its size in 32-bit words: 1 or 2.
    pub words: u8,
    /// The generations that have it at this address.
    pub gens: Gens,
    /// The engines that have it at this address.
    pub engines: Engines,
    /// The index that a packet which writes it must carry.
    pub write_index: u8,
    /// Its fields.
    pub layout: Option<&'static Record>,
    /// What it is for.
    pub doc: &'static str,
}

/// The address from which an engine's own registers count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EngineBase {
    /// The engine.
    pub engine: Engine,
    /// The generations in which it has this base.
    pub gens: Gens,
    /// The byte address.
    pub address: u32,
}

impl Register {
    /// A word of every generation and engine, for struct update syntax.
    pub const PLAIN: Self = Self {
        name: "",
        address: 0,
        words: 1,
        gens: Gens::ALL,
        engines: Engines::ALL,
        write_index: 0,
        layout: None,
        doc: "",
    };
}
