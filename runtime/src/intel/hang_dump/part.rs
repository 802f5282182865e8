//! The lines under one heading.

use super::register::{Half, HangRegister, Reading};

/// A dump's header, an engine, or another of its sections.
#[derive(Debug, Default)]
pub struct Part {
    /// The engine's name or the section's title, if the file gives one.
    pub title: Option<String>,
    /// Whether it is an engine.
    pub is_engine: bool,
    /// Each line's key and value.
    pub lines: Vec<(String, String)>,
    /// The registers among those that a verdict rests on.
    pub readings: Vec<Reading>,
}

impl Part {
    /// The value of the first line with this key, in any case.
    pub fn line(&self, key: &str) -> Option<&str> {
        self.lines.iter().find(|(known, _)| known.eq_ignore_ascii_case(key)).map(|(_, value)| value.as_str())
    }

    /// Each engine that a line gives a process for, and that process.
    pub(in crate::intel) fn active_processes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.lines.iter().filter_map(|(key, process)| {
            Some((key.strip_prefix("Active process (on ring ")?.strip_suffix(')')?, process.as_str()))
        })
    }

    /// The value of a register, of which the file may give each half on a line.
    pub fn register(&self, register: HangRegister) -> Option<u64> {
        let value = |half| {
            let found = self.readings.iter().find(|reading| reading.register == register && reading.half == half);
            found.map(|reading| reading.value)
        };
        value(None).or_else(|| Some(value(Some(Half::High))? << 32 | value(Some(Half::Low))?))
    }

    /// Each value of a register that there are several of, such as one for each subslice.
    pub fn registers(&self, register: HangRegister) -> impl Iterator<Item = u64> {
        self.readings.iter().filter(move |reading| reading.register == register).map(|reading| reading.value)
    }
}
