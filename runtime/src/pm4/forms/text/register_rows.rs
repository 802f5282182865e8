//! Registers by name, as a coredump, the kernel's log and umr write them.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::scan::{scan, starts, tokens};
use crate::input::tokens::{full_word, hex, without_0x};
use crate::pm4::forms::incident::Incident;
use crate::pm4::forms::readings::{HardwareQueue, RegisterBlock, RegisterReading};
use crate::pm4::{FORMAT, RegisterSpace};

/// The names that are a register's even with no prefix. Those of pipeline state stand in notes on packets too.
static BARE_NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    let is_state = |address| matches!(RegisterSpace::of(address), Some(RegisterSpace::SH | RegisterSpace::CONTEXT));
    FORMAT.registers.iter().filter(|register| !is_state(register.address)).map(|register| register.name).collect()
});

#[derive(Default)]
pub(super) struct RegisterRows {
    /// The name of the hardware block, such as `gfx_v11_0`.
    unit: String,
    /// A block that has its heading and no row yet.
    fresh: Option<RegisterBlock>,
}

impl RegisterRows {
    /// Gives whether the line has registers or heads some.
    pub fn takes(&mut self, line: &str, incident: &mut Incident) -> bool {
        if let Some([unit]) = scan(line, "IP *").filter(|_| line.starts_with("IP:") && tokens(line).count() == 2) {
            self.unit = unit.to_owned();
            self.fresh = Some(RegisterBlock { name: self.unit.clone(), ..RegisterBlock::default() });
        } else if let Some(queue) = Self::heading(line) {
            let name = if self.unit.is_empty() { line.to_owned() } else { format!("{}, {line}", self.unit) };
            self.fresh = Some(RegisterBlock { name, queue, readings: Vec::new() });
        } else {
            let readings = readings(line);
            if readings.is_empty() {
                return false;
            }
            incident.registers.extend(self.fresh.take().or(incident.registers.is_empty().then(RegisterBlock::default)));
            incident.registers.last_mut().expect("there is one now").readings.extend(readings);
        }
        true
    }

    /// If the line heads a block: the queue that it names, if it names one.
    fn heading(line: &str) -> Option<Option<HardwareQueue>> {
        fn numbers<const N: usize>(line: &str, pattern: &str) -> Option<[u8; N]> {
            Vec::from_iter(scan::<N>(line, pattern)?.iter().filter_map(|number| number.parse().ok())).try_into().ok()
        }
        if let Some([engine, pipe, queue]) = numbers(line, "me * pipe * queue *") {
            Some(Some(HardwareQueue::Graphics { engine, pipe, queue }))
        } else if let Some([engine, pipe, queue]) = numbers(line, "mec * pipe * queue *") {
            Some(Some(HardwareQueue::Compute { die: 0, engine, pipe, queue }))
        } else if let Some([die, engine, pipe, queue]) = numbers(line, "xcc * mec * pipe * queue *") {
            Some(Some(HardwareQueue::Compute { die, engine, pipe, queue }))
        } else if let Some([instance]) = numbers(line, "Instance *") {
            Some(Some(HardwareQueue::Copy { instance }))
        } else {
            ["Instance id", "Active Instance"].iter().any(|pattern| starts(line, pattern)).then_some(None)
        }
    }
}

/// Each `NAME VALUE` in a line, with any punctuation between the two.
fn readings(line: &str) -> Vec<RegisterReading> {
    let is_note_on_words =
        line.contains("/*") || line.contains("//") || tokens(line).next().and_then(full_word).is_some();
    if is_note_on_words || line.starts_with('#') {
        return Vec::new();
    }
    let reading = |(name, value): (&str, &str)| {
        let value = if without_0x(value).is_some() { hex(value) } else { full_word(value) }?;
        Some(RegisterReading { name: register_name(name)?.to_owned(), value })
    };
    tokens(line).zip(tokens(line).skip(1)).filter_map(reading).collect()
}

fn register_name(word: &str) -> Option<&str> {
    let is_name = |name: &str| name.contains('_') && name.starts_with(char::is_uppercase);
    if let Some(name) = word.strip_prefix("mm").or(word.strip_prefix("reg")).filter(|name| is_name(name)) {
        return Some(name);
    }
    // The radeon driver and Mesa put `R_` and the address first.
    let name = word.strip_prefix("R_").and_then(|rest| rest.split_once('_')).map_or(word, |(_, name)| name);
    BARE_NAMES.contains(name).then_some(name)
}
