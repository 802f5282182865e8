//! A hang dump as a capture: a section for each engine, with its commands in the order in which they run.

use std::collections::HashMap;
use std::rc::Rc;

use super::commands;
use super::inquiry::Inquiry;
use crate::capture::{Capture, Dialect, Error, FileKind, Input, Options, Section, Setting};
use crate::input::{LineFlaw, tokens};
use crate::intel::FORMAT;
use crate::intel::hang_dump::{self, EngineDump, HangDump, Part};
use crate::report::Fields;
use crate::{Certainty, Key, Nest, Value, Visitor};

/// An i915 error state or an xe devcoredump.
pub const HANG_DUMP: FileKind = FileKind {
    name: "intel-hang",
    is_called: |_, name| name.contains("i915_error_state") || name.ends_with(".error"),
    recognises: |_, head| hang_dump::recognises(head),
    takes: &[Setting::History, Setting::State],
    reads_text: true,
    open,
    ..FileKind::plain(&FORMAT)
};

fn open(_: &FileKind, input: Input, options: &Options) -> Result<Capture, Error> {
    let dump = Rc::new(HangDump::read(input)?);
    let inquiry = Inquiry::new(&dump, options)?;
    let spec = options.specs.get(&FORMAT)?;
    let generation = match inquiry.gpu.generation {
        Some(_) if inquiry.gpu.certainty == Certainty::Possible => options.required_generation(spec)?,
        Some(generation) => generation,
        None => return Err(Error::Usage(inquiry.gpu.advice().unwrap_or_default())),
    };
    let usual = Dialect::new(spec, generation);

    let (mut sections, mut notes) = (Vec::new(), dump.notes.clone());
    for (index, part) in dump.parts.iter().enumerate().skip(1) {
        if !part.is_engine && part.lines.is_empty() {
            continue;
        }
        let name = part.title.clone().unwrap_or_else(|| if part.is_engine { "engine" } else { "device" }.into());
        let mut section = Section::empty(usual);
        if part.is_engine {
            let engine = EngineDump { dump: &dump, index };
            let route = inquiry.route(engine, options.history)?;
            notes.extend(route.note.iter().map(|note| format!("in {name}: {note}")));
            section = commands::section(dump.clone(), index, route, options.state)?;
        }
        (section.name, section.facts) = (Some(name), facts(part));
        sections.push(section);
    }
    sections.extend(buffer_section(&dump, usual));
    let flaws = dump.flaws();
    notes.extend(flaws.iter().skip(1).map(LineFlaw::to_string).chain(dump.passed_over.clone()));

    let mut capture = Capture::new(usual, sections);
    capture.facts = Fields::collect(|all| {
        if let Some(ecode) = &dump.ecode {
            all.value(Key::Name("ecode"), Value::Text(ecode.numbers.as_bytes()));
        }
        facts(&dump.parts[0]).walk(all);
    });
    capture.container = Some(dump.driver.map_or("a hang dump", |driver| driver.dump_name()));
    (capture.notes, capture.flaw) = (notes, flaws.first().map(|flaw| Error::Invalid(flaw.to_string())));
    Ok(capture)
}

/// Each line under its key. A key that comes again is numbered.
fn facts(part: &Part) -> Fields {
    let mut counts = HashMap::new();
    Fields::collect(|all| {
        for (key, text) in &part.lines {
            let count = *counts.entry(key).and_modify(|count| *count += 1).or_insert(1);
            let key = crate::text::printable(key);
            let key = if count == 1 { key.to_string() } else { format!("{key} ({count})") };
            all.value(Key::Name(&key), value_of(text));
        }
    })
}

fn value_of(text: &str) -> Value<'_> {
    let in_hex = || {
        let digits = tokens::without_0x(text)?.replace([' ', '_'], "");
        Some(Value::Hex(tokens::hex(&digits).filter(|_| digits.len() <= 16)?, digits.len() as u8))
    };
    let in_decimal = || text.parse().ok().filter(|number: &u32| number.to_string() == text);
    in_hex().or_else(|| Some(Value::Unsigned(in_decimal()?.into()))).unwrap_or(Value::Text(text.as_bytes()))
}

/// Every buffer's place, size and checksum, by which a comparison sees a change in data.
fn buffer_section(dump: &HangDump, dialect: Dialect) -> Option<Section> {
    let mut section = Section::empty(dialect);
    section.name = Some("buffers".into());
    section.facts = Fields::collect(|all| {
        all.begin(Key::Name("buffers"), Nest::List);
        for (index, buffer) in dump.buffers.iter().enumerate() {
            let (decoded, mut checksum) = (dump.decode(buffer), flate2::Crc::new());
            checksum.update(&decoded.bytes);
            all.begin(Key::Index(index), Nest::Map);
            all.value(Key::Name("buffer"), Value::Text(buffer.to_string().as_bytes()));
            all.value(Key::Name("size"), Value::Unsigned(decoded.bytes.len() as u64));
            all.value(Key::Name("crc32"), Value::Hex(checksum.sum().into(), 8));
            all.end();
        }
        all.end();
    });
    (!dump.buffers.is_empty()).then_some(section)
}
