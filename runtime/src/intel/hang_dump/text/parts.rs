//! Sorts `KEY: VALUE` lines into the header, the engines and the other sections.

use super::statement::whole_number;
use crate::input::tokens::{hex, without_0x};
use crate::intel::hang_dump::engine_name;
use crate::intel::hang_dump::part::Part;
use crate::intel::hang_dump::register::{HangRegister, Reading};

pub(super) const REASON: &str = "Reason";
/// How the keys start that count even in a paste with no heading. Other lines there are somebody's prose.
const KNOWN_KEYS: [&str; 9] =
    ["PCI ID", "Platform", "Process", REASON, "IP ver", "Active process", "Active context", "hung", "hangcheck"];

pub(super) struct PartList {
    /// The header comes first.
    parts: Vec<Part>,
    /// Whether the last part takes more lines.
    is_open: bool,
    /// Whether a line has shown that the dump has begun.
    has_begun: bool,
    /// The first engine that the kernel's log says was reset.
    reset_engine: Option<String>,
}

impl Default for PartList {
    fn default() -> Self {
        Self { parts: vec![Part::default()], is_open: true, has_begun: false, reset_engine: None }
    }
}

impl PartList {
    pub fn count(&self) -> usize {
        self.parts.len()
    }

    pub fn line_count(&self) -> usize {
        self.parts.iter().map(|part| part.lines.len()).sum()
    }

    /// Whether no line has told of a hang.
    pub fn is_empty(&self) -> bool {
        let has_hang = |part: &Part| part.is_engine || !part.readings.is_empty();
        let header = &self.parts[0];
        !self.parts.iter().any(has_hang) && header.line("PCI ID").or(header.line(REASON)).is_none()
    }

    /// Whether `key` is one that a header starts with, and stands where a header can.
    pub fn starts_header(&mut self, key: &str) -> bool {
        let starts = self.parts.len() == 1 && ["Kernel", "Time"].iter().any(|first| first.eq_ignore_ascii_case(key));
        self.has_begun |= starts;
        starts
    }

    /// Drops the lines of a bug report's form, which may look like a header, once the real one starts.
    pub fn forget_prose(&mut self) {
        if let [header] = &mut self.parts[..]
            && self.has_begun
            && header.readings.is_empty()
            && header.line("PCI ID").is_none()
        {
            header.lines.retain(|(key, _)| key == REASON);
            self.has_begun = false;
        }
    }

    pub fn start_section(&mut self, title: &str) {
        self.has_begun = true;
        self.push(Part { title: Some(title.into()), ..Part::default() });
    }

    /// Gives `false` if there is such an engine already.
    pub fn start_engine(&mut self, name: Option<&str>) -> bool {
        if name.is_some_and(|name| self.has_engine(name)) {
            return false;
        }
        self.has_begun |= name.is_some();
        self.push(Part { title: name.map(String::from), is_engine: true, ..Part::default() });
        true
    }

    /// Ends an engine's registers at a list, or at a buffer. That shows that its `owner` is an engine.
    pub fn end_engine(&mut self, owner: Option<&str>) {
        if let Some(name) = owner.filter(|name| engine_name::class(name).is_some() && !self.has_engine(name)) {
            match self.parts.iter_mut().rfind(|part| part.is_engine && part.title.is_none()) {
                Some(nameless) => nameless.title = Some(name.into()),
                None => _ = self.start_engine(Some(name)),
            }
        }
        self.is_open &= !self.last().is_engine;
    }

    pub fn add_reset(&mut self, engine: Option<&str>, reason: &str, process: Option<&str>) {
        self.reset_engine = self.reset_engine.take().or(engine.map(String::from));
        for (key, value) in [(REASON, Some(reason)), ("Process", process)] {
            if let Some(value) = value.filter(|_| self.parts[0].line(key).is_none()) {
                self.parts[0].lines.push((key.into(), value.into()));
            }
        }
    }

    /// Gives whether the line counts, or what is wrong with it.
    pub fn add(&mut self, key: &str, value: &str) -> Result<bool, String> {
        let readings = readings(key, value)?;
        let is_known = KNOWN_KEYS
            .iter()
            .any(|known| key.get(..known.len()).is_some_and(|start| start.eq_ignore_ascii_case(known)));
        if !self.has_begun && !is_known && without_0x(value).is_none() && readings.is_empty() {
            return Ok(false);
        }
        // IGT drops the heading of a capture by the GuC, but that has this line too.
        let guc_name = value.split_whitespace().next().filter(|name| key == "i915-Eng-Name" && !self.has_engine(name));
        let needs_engine = guc_name.is_some() || readings.iter().any(|reading| reading.register.is_of_engine());
        if needs_engine && !(self.is_open && self.last().is_engine) {
            self.start_engine(guc_name);
        }
        self.add_line(key, value);
        self.last().readings.extend(readings);
        Ok(true)
    }

    pub fn add_line(&mut self, key: &str, value: &str) {
        if !self.is_open {
            self.push(Part::default());
        }
        let value = Vec::from_iter(value.split_whitespace()).join(" ");
        self.last().lines.push((key.into(), value));
    }

    /// Gives the last line the value that it has in `whole`, of which it was the first half.
    pub fn complete_last_line(&mut self, whole: &str) -> bool {
        let Some(((_, value), (_, whole))) = self.last().lines.last_mut().zip(whole.split_once(':')) else {
            return false;
        };
        *value = whole.trim().into();
        true
    }

    /// The parts, with at least one engine. A lone engine with no name is the one that the kernel blames.
    pub fn finish(mut self, blamed: Option<&str>) -> Vec<Part> {
        if !self.parts.iter().any(|part| part.is_engine) {
            self.parts.push(Part { is_engine: true, ..Part::default() });
        }
        let only_active = match Vec::from_iter(self.parts[0].active_processes())[..] {
            [(engine, _)] => Some(engine.to_owned()),
            _ => None,
        };
        if let [engine] = &mut Vec::from_iter(self.parts.iter_mut().filter(|part| part.is_engine))[..] {
            engine.title = engine.title.take().or(blamed.map(String::from)).or(self.reset_engine).or(only_active);
        }
        self.parts
    }

    fn has_engine(&self, name: &str) -> bool {
        let name = engine_name::modern(name);
        let mut titles = self.parts.iter().filter(|part| part.is_engine).filter_map(|part| part.title.as_deref());
        titles.any(|title| engine_name::modern(title) == name)
    }

    fn push(&mut self, part: Part) {
        self.is_open = true;
        self.parts.push(part);
    }

    fn last(&mut self) -> &mut Part {
        self.parts.last_mut().expect("there is a header")
    }
}

/// The registers on a line, such as `HEAD:  0x00000268 [0x00000240]` or `batch: [0x0000fffe_ffff6000, ...]`.
fn readings(key: &str, value: &str) -> Result<Vec<Reading>, String> {
    let Some((register, half)) = HangRegister::named(key) else { return Ok(Vec::new()) };
    let mut numbers = value.split(['[', ',', ']']).map(str::trim).filter(|number| !number.is_empty());
    let first = numbers.next().unwrap_or_default();
    let Some(number) = whole_number(first) else {
        let is_cut = register.is_of_engine()
            && !key.contains(char::is_lowercase)
            && hex::<u64>(&first.replace([' ', '_'], "")).is_some();
        return if is_cut { Err(format!("the value of {key} lacks some digits")) } else { Ok(Vec::new()) };
    };
    let mut readings = vec![Reading { register, value: number, half }];
    if let (HangRegister::RingHead, Some(value)) = (register, numbers.next().and_then(whole_number)) {
        readings.push(Reading { register: HangRegister::RequestHead, value, half: None });
    }
    Ok(readings)
}
