//! The `GPU HANG: ecode` line, with which i915 sums a hang up in its log and in the error state.

use std::fmt;

use super::engine_name;
use crate::input::tokens::{full_word, hex};
use crate::intel::Engine;

/// What an `ecode` line says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ecode {
    /// Its numbers, as the line has them.
    pub numbers: String,
    /// The graphics version without its fraction. Linux 3 leaves it out.
    pub version: Option<u8>,
    /// The hung engine's IPEHR xor its INSTDONE, or 0 if the kernel found no hung engine.
    pub code: u32,
    /// The process, with its id.
    pub process: Option<String>,
    /// The reason.
    pub reason: Option<String>,
    /// The engine that the reason names.
    pub engine: Option<String>,
    /// The kind of the hung engine.
    pub class: Option<Engine>,
}

impl Ecode {
    /// Reads what follows `ecode`, such as `9:0:0x85dffffb, in game [700], reason: Hang on rcs0, action: reset`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (numbers, rest) = text.split_once([',', ' ']).unwrap_or((text, ""));
        let numbers = numbers.trim_end_matches(|last: char| !last.is_ascii_hexdigit());
        let mut fields = numbers.rsplit(':');
        let (code, engines) = (full_word(fields.next()?)?, fields.next()?);
        let version = fields.next().map(str::parse).transpose().ok()?;

        let rest = rest.trim();
        let named = rest.strip_prefix("in ").and_then(|rest| Some(rest.split_at(process_end(rest)?)));
        let (process, rest) = named.map_or((None, rest), |(process, rest)| (Some(process.into()), rest));
        let rest = rest.trim_start_matches([',', ' ']);
        let has_action = rest.starts_with("reason:");
        let reason = rest.trim_start_matches("reason:").split(", action:").next().unwrap_or_default().trim();
        let engine = reason.rsplit_once(" on ").and_then(|(_, engines)| engines.split(',').next());

        let by_number = (engines == "0" && code != 0).then_some(Engine::Render);
        let by_field = if has_action || version.is_none() { by_number } else { class_in_mask(engines, version) };
        Some(Self {
            numbers: numbers.into(),
            version,
            code,
            process,
            reason: (!reason.is_empty()).then(|| reason.into()),
            engine: engine.filter(|name| engine_name::class(name).is_some()).map(String::from),
            class: engine.and_then(engine_name::class).or(by_field),
        })
    }
}

/// A process's name may hold anything, so it ends with the first number in brackets after a space.
fn process_end(text: &str) -> Option<usize> {
    text.match_indices(" [").find_map(|(start, _)| {
        let digits = text[start + 2..].bytes().take_while(u8::is_ascii_digit).count();
        let end = start + 2 + digits;
        text[end..].starts_with(']').then_some(end + 1)
    })
}

/// The mask is of engines from Linux 5.1, and of their classes from 5.11. Its low bits mean the same in both.
fn class_in_mask(mask: &str, version: Option<u8>) -> Option<Engine> {
    match hex::<u32>(mask)?.trailing_zeros() {
        0 => Some(Engine::Render),
        1 => Some(Engine::Copy),
        4 if version >= Some(12) => Some(Engine::Compute),
        2..=7 => Some(Engine::Video),
        _ => None,
    }
}

impl fmt::Display for Ecode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ecode {}", self.numbers)
    }
}
