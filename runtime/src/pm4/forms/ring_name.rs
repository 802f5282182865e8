//! What the name of a ring says of it.

use super::readings::HardwareQueue;
use crate::pm4::Engine;

/// The command format of a ring or a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// That of the graphics and compute queues.
    Pm4,
    /// That of the copy engines.
    Sdma,
    /// One that is not read, such as the scheduler's or a video engine's.
    Other,
}

impl Language {
    /// That of the ring which the kernel calls `name`, or of the engine which Mesa calls so.
    pub fn of_ring(name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        if engine_of_ring(&name).is_some() {
            Self::Pm4
        } else if name.starts_with("sdma") || name.starts_with("page") {
            Self::Sdma
        } else {
            Self::Other
        }
    }
}

/// The command processor that runs a ring of PM4.
pub(super) fn engine_of_ring(name: &str) -> Option<Engine> {
    let name = name.to_ascii_lowercase();
    let is_compute = ["comp", "kiq", "mes_kiq"].iter().any(|start| name.starts_with(start));
    if name.starts_with("gfx") { Some(Engine::Graphics) } else { is_compute.then_some(Engine::Compute) }
}

/// The hardware queue that runs a ring, as the register dump numbers it.
pub(in crate::pm4) fn queue_of_ring(name: &str) -> Option<HardwareQueue> {
    let name = name.to_ascii_lowercase();
    let (kind, numbers) = name.split_at(name.find(|c: char| c.is_ascii_digit()).unwrap_or(name.len()));
    let numbers = Vec::from_iter(numbers.split('.').map_while(|number| number.parse::<u8>().ok()));
    // Rings count the graphics engine as 0, so their first compute engine is 1.
    let compute = |die, engine: u8, pipe, queue| {
        Some(HardwareQueue::Compute { die, engine: engine.checked_sub(1)?, pipe, queue })
    };
    match (kind, &numbers[..]) {
        ("gfx_", &[engine, pipe, queue]) => Some(HardwareQueue::Graphics { engine, pipe, queue }),
        ("gfx" | "gfx_low" | "gfx_high", []) => Some(HardwareQueue::FIRST_GRAPHICS),
        ("comp_", &[engine, pipe, queue]) => compute(0, engine, pipe, queue),
        ("comp_", &[die, engine, pipe, queue]) => compute(die, engine, pipe, queue),
        ("sdma", &[instance]) => Some(HardwareQueue::Copy { instance }),
        _ => None,
    }
}
