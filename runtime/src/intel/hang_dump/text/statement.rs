//! What one line says.

use crate::input::tokens::{full_word, hex, without_0x};
use crate::intel::hang_dump::buffer::BufferKind;
use crate::intel::hang_dump::contents::Driver;
use crate::intel::hang_dump::ecode::Ecode;
use crate::intel::hang_dump::engine_name;
use crate::intel::hang_dump::register::HangRegister;

/// A longer line is data, or no line of a dump.
const LONGEST: usize = 1024;
const LONGEST_KEY: usize = 48;

#[derive(Debug)]
pub(super) enum Statement<'a> {
    NothingCollected,
    Ecode(Ecode),
    /// A line of the kernel's log on a reset.
    Reset {
        engine: Option<&'a str>,
        reason: &'a str,
        process: Option<&'a str>,
    },
    XeStart,
    /// The title of one of xe's sections.
    Title(&'a str),
    Engine {
        name: &'a str,
        is_xe: bool,
    },
    /// The start of a list of requests or objects, which ends an engine's registers.
    List,
    Buffer {
        engine: Option<&'a str>,
        name: &'a str,
        address: u64,
        is_listing: bool,
    },
    /// One of xe's `[KEY].ATTRIBUTE: VALUE`.
    Blob {
        key: &'a str,
        attribute: &'a str,
        value: &'a str,
    },
    /// i915's data.
    Ascii85 {
        is_compressed: bool,
        text: &'a str,
    },
    /// Words from an offset in a buffer on.
    Row {
        offset: u32,
        words: Vec<u32>,
        is_of_page: bool,
    },
    /// A word of a listing.
    Listed {
        address: u64,
        word: u32,
        is_operand: bool,
    },
    Pair {
        key: &'a str,
        value: &'a str,
    },
}

impl<'a> Statement<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        if let Some(data) = text.strip_prefix([':', '~']) {
            return Some(Self::Ascii85 { is_compressed: text.starts_with(':'), text: data });
        }
        if let Some(blob) = blob(text) {
            return Some(blob);
        }
        if text.len() > LONGEST {
            return None;
        }
        let forms = [row, listed, ecode, title, engine, kernel_buffer, listed_buffer, reset, pair];
        forms.iter().find_map(|form| form(text))
    }

    /// The driver that alone writes such a line.
    pub fn driver(&self) -> Option<Driver> {
        match self {
            Self::XeStart | Self::Blob { .. } | Self::Engine { is_xe: true, .. } => Some(Driver::Xe),
            Self::Ecode(_) | Self::Buffer { .. } | Self::Engine { is_xe: false, .. } => Some(Driver::I915),
            _ => None,
        }
    }
}

/// Splits a line in which an engine's register follows something else, as in a sentence, in the output of `grep -n`,
/// or where a forum has run a paste's lines together.
pub(super) fn run_together(text: &str) -> Option<Vec<&str>> {
    let is_in_key = |letter: char| letter.is_ascii_uppercase() || letter.is_ascii_digit() || "_[]".contains(letter);
    let (mut starts, mut has_later_register) = (vec![0], false);
    for (colon, _) in text.match_indices(':').filter(|&(colon, _)| text[colon + 1..].trim_start().starts_with("0x")) {
        let before = text[..colon].trim_end_matches(is_in_key);
        let start = before.strip_suffix("PCI ").unwrap_or(before).len();
        if 0 < start && start < colon && !text[..start].ends_with(char::is_alphanumeric) {
            has_later_register |=
                HangRegister::named(&text[start..colon]).is_some_and(|(register, _)| register.is_of_engine());
            starts.push(start);
        }
    }
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    let piece =
        |(&start, end): (&usize, usize)| text[start..end].trim_end_matches([' ', '\t', ',', '.', ';', '`', '*', '"']);
    has_later_register.then(|| starts.iter().zip(ends).map(piece).filter(|piece| !piece.is_empty()).collect())
}

fn blob(text: &str) -> Option<Statement<'_>> {
    let (key, rest) = text.strip_prefix('[')?.split_once(']')?;
    let (attribute, value) = rest.strip_prefix('.')?.split_once(':')?;
    let is_name =
        |name: &str| name.len() <= LONGEST_KEY && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    (is_name(key) && is_name(attribute)).then(|| Statement::Blob { key, attribute, value: value.trim_start() })
}

/// `00000010 :  7a000004`, or `[0010]` and four words.
fn row(text: &str) -> Option<Statement<'_>> {
    let (offset, words) = match text.strip_prefix('[') {
        Some(rest) => rest.split_once(']')?,
        None => text.split_once(':').filter(|(offset, _)| offset.trim_end().len() == 8)?,
    };
    let offset = hex(offset.trim_end())?;
    let words: Vec<_> = words.split_whitespace().map(full_word).collect::<Option<_>>()?;
    (!words.is_empty()).then_some(Statement::Row { offset, words, is_of_page: text.starts_with('[') })
}

/// `0x00200008: HEAD 0x7b000005: 3DPRIMITIVE`. The text after an operand is indented.
fn listed(text: &str) -> Option<Statement<'_>> {
    let (address, rest) = without_0x(text)?.split_once(':')?;
    let (word, remark) = rest.split_once(':').unwrap_or((rest, ""));
    let word = word.split_whitespace().next_back().filter(|word| without_0x(word).is_some())?;
    Some(Statement::Listed { address: hex(address)?, word: full_word(word)?, is_operand: remark.starts_with("   ") })
}

fn ecode(text: &str) -> Option<Statement<'_>> {
    if text.eq_ignore_ascii_case("No error state collected") {
        return Some(Statement::NothingCollected);
    }
    Ecode::parse(text.split_once("ecode ")?.1.trim_start()).map(Statement::Ecode)
}

fn title(text: &str) -> Option<Statement<'_>> {
    let title = text.strip_prefix("****")?.strip_suffix("****")?.trim();
    Some(if title.eq_ignore_ascii_case("Xe Device Coredump") { Statement::XeStart } else { Statement::Title(title) })
}

fn engine(text: &str) -> Option<Statement<'_>> {
    if let Some((name, _)) = text.split_once(" (physical)") {
        return Some(Statement::Engine { name, is_xe: true });
    }
    let before = text.strip_suffix(" command stream:")?;
    Some(Statement::Engine { name: before.split_whitespace().next_back()?, is_xe: false })
}

/// `render ring (submitted by app [12]) --- gtt_offset = 0x00000000 00010000`, or the start of a list.
fn kernel_buffer(text: &str) -> Option<Statement<'_>> {
    if ["Active (", "Active [", "Pinned (", "Pinned ["].iter().any(|start| text.starts_with(start)) {
        return Some(Statement::List);
    }
    let (engine, rest) = text.rsplit_once(" --- ")?;
    if rest.ends_with(" requests") || rest.contains(" waiters") {
        return Some(Statement::List);
    }
    let (name, address) = rest.split_once('=')?;
    let (engine, address) = (without_submitter(engine), whole_number(address)?);
    Some(Statement::Buffer { engine: Some(engine), name: name.trim(), address, is_listing: false })
}

/// IGT's `ring (rcs0) at 0x00000000_fffd4000; HEAD points to: ...`.
fn listed_buffer(text: &str) -> Option<Statement<'_>> {
    let (what, rest) = text.split_once(" at 0x")?;
    let (name, engine) = match what.split_once(" (") {
        Some((name, engine)) => (name, Some(without_submitter(engine.strip_suffix(')')?))),
        None => (what, None),
    };
    let kind = BufferKind::named(name).filter(|_| !name.contains(':'))?;
    let address =
        whole_number(rest.split([';', ':']).next()?).filter(|_| engine.is_some() || kind != BufferKind::Kernel)?;
    Some(Statement::Buffer { engine, name, address, is_listing: true })
}

fn without_submitter(engine: &str) -> &str {
    engine.split('(').next().unwrap_or_default().trim()
}

/// i915's `Resetting rcs0 for stopped heartbeat`, and xe's `Timedout job: ...` and `Engine reset: ...`.
fn reset(text: &str) -> Option<Statement<'_>> {
    if let Some((what, reason)) = text.strip_prefix("Resetting ").and_then(|rest| rest.split_once(" for ")) {
        let named = reason.rsplit_once(" on ").map_or(what, |(_, engine)| engine);
        return Some(Statement::Reset { engine: engine_name::class(named).map(|_| named), reason, process: None });
    }
    let (reason, rest) = text.split_once(": ").filter(|(key, _)| matches!(*key, "Timedout job" | "Engine reset"))?;
    let engine = rest.strip_prefix("engine_class=").and_then(|rest| rest.split(',').next());
    Some(Statement::Reset { engine, reason, process: rest.split_once(" in ").map(|(_, process)| process) })
}

/// `KEY: VALUE` or `KEY = VALUE`.
fn pair(text: &str) -> Option<Statement<'_>> {
    let (key, value) = text.split_once([':', '='])?;
    let is_key =
        key.len() <= LONGEST_KEY && key.starts_with(|first: char| first.is_ascii_alphabetic()) && !key.contains(',');
    is_key.then(|| Statement::Pair { key: key.trim_end(), value: value.trim() })
}

/// A number with all its 8 or 16 digits, whose two words may stand apart.
pub(super) fn whole_number(text: &str) -> Option<u64> {
    let mut words = text.split([' ', '\t', '_', '\u{a0}', '`', ')']).filter(|word| !word.is_empty());
    let first = words.next()?;
    match (full_word(first), words.next()) {
        (Some(high), Some(low)) if hex::<u64>(low).is_some() => {
            Some(u64::from(high) << 32 | u64::from(full_word(low)?))
        }
        (Some(word), _) => Some(word.into()),
        (None, _) => hex(first).filter(|_| without_0x(first).unwrap_or(first).len() == 16),
    }
}
