//! Puts a dump together, a line at a time.

use super::super::buffer::{Buffer, Encoded, MAX_BUFFER, WORD};
use super::super::contents::{Driver, HangDump};
use super::super::ecode::Ecode;
use super::super::engine_name;
use super::super::register::HangRegister;
use super::parts::{PartList, REASON};
use super::statement::Statement;
use super::wrapping::{self, Margin};
use crate::capture::Error;
use crate::input::tokens::hex;
use crate::input::{Line, LineFlaw, PassedOver};

/// Mail wraps no line that is shorter than this.
const SHORTEST_WRAPPED: usize = 40;
/// A listing's addresses have only these bits, unless they have more than eight digits.
const LOW_WORD: u64 = u32::MAX as u64;

#[derive(Default)]
pub(super) struct DumpReader {
    dump: HangDump,
    parts: PartList,
    margin: Margin,
    /// Whether the last buffer takes more data, and whether that would be a listing's.
    open: Option<OpenBuffer>,
    /// The line before this one, if mail may have wrapped it.
    unfinished: Option<String>,
    /// Each `ecode` line, with its number.
    ecodes: Vec<(u64, Ecode)>,
    /// Which of them the dump's header starts with.
    own_ecode: Option<usize>,
    is_empty_state: bool,
    second_dump: Option<u64>,
    passed_over: PassedOver,
}

#[derive(Clone, Copy)]
struct OpenBuffer {
    is_listing: bool,
}

impl DumpReader {
    pub fn take(&mut self, raw: Line<'_>) {
        let line = Line { text: wrapping::cleaned(raw), ..raw };
        if self.second_dump.is_some() || self.continues_data(raw.text, line.text) || line.text.is_empty() {
            return;
        }
        let statement = Statement::parse(line.text);
        let before = self.unfinished.take();
        if matches!(statement, None | Some(Statement::Pair { .. }))
            && before.is_some_and(|before| self.completes(&before, line))
        {
            return;
        }
        if raw.text.len() >= SHORTEST_WRAPPED && may_be_unfinished(line.text, statement.as_ref()) {
            self.unfinished = Some(line.text.into());
        }
        if statement.is_some() {
            self.margin.learn(raw.text, line.text);
        }
        if !statement.is_some_and(|statement| self.apply(statement, line)) {
            self.close_data();
            self.passed_over.add(line);
        }
    }

    fn continues_data(&mut self, raw: &str, text: &str) -> bool {
        let open = self.dump.buffers.last_mut().filter(|_| self.open.is_some());
        let Some(Buffer { data: Encoded::Ascii85(data) | Encoded::Zlib(data), .. }) = open else { return false };
        self.margin.continued(raw, text).inspect(|more| data.extend_from_slice(more.as_bytes())).is_some()
    }

    /// Ends ascii85 at a line that is none. Rows have their offsets, so they can go on after one.
    fn close_data(&mut self) {
        if let Some(Buffer { data: Encoded::Ascii85(_) | Encoded::Zlib(_), .. }) = self.dump.buffers.last() {
            self.open = None;
        }
    }

    /// Reads a heading that was wrapped, between two words or within one, in place of its first half.
    fn completes(&mut self, before: &str, line: Line<'_>) -> bool {
        let mut joins = [format!("{before} {}", line.text), format!("{before}{}", line.text)];
        if let Some(Statement::Pair { key: REASON, .. }) = Statement::parse(before) {
            let joined = &joins[usize::from(!before.ends_with([',', '-']))];
            return !line.text.contains(": ") && self.parts.complete_last_line(joined);
        }
        joins.sort_by_key(|joined| may_be_unfinished(joined, Statement::parse(joined).as_ref()));
        for joined in joins {
            let Some(whole @ (Statement::Buffer { .. } | Statement::Ecode(_))) = Statement::parse(&joined) else {
                continue;
            };
            match Statement::parse(before) {
                Some(Statement::Buffer { .. }) => drop(self.dump.buffers.pop()),
                Some(Statement::Ecode(_)) => drop(self.ecodes.pop()),
                _ => {}
            }
            return self.apply(whole, line);
        }
        false
    }

    /// Gives whether the line had anything to take.
    fn apply(&mut self, statement: Statement<'_>, line: Line<'_>) -> bool {
        match statement {
            Statement::Ascii85 { is_compressed, text } => return self.start_ascii85(is_compressed, text),
            Statement::Row { offset, words } => return self.add_row(offset, &words, line),
            Statement::Listed { address, word, is_operand } => return self.add_listed(address, word, is_operand, line),
            Statement::Blob { key, attribute, value } => {
                self.add_to_blob(key, attribute, value, line);
                return true;
            }
            Statement::Buffer { engine, name, address, is_listing } => {
                self.dump.driver.get_or_insert(Driver::I915);
                self.parts.end_engine(engine);
                self.dump.buffers.push(Buffer::new(engine, name, Some(address), line.number));
                self.open = Some(OpenBuffer { is_listing });
                return true;
            }
            // It stands between a heading and its data.
            Statement::Pair { key: "gtt_page_sizes", .. } => return true,
            Statement::Pair { key, value } => {
                if self.parts.starts_header(key) {
                    self.own_ecode = self.own_ecode.or(self.ecodes.len().checked_sub(1));
                }
                match self.parts.add(key, value) {
                    Ok(false) => return false,
                    Ok(true) => {}
                    Err(cause) => self.flaw(line.flaw(cause)),
                }
            }
            Statement::NothingCollected => self.is_empty_state = true,
            Statement::Ecode(ecode) => {
                self.dump.driver.get_or_insert(Driver::I915);
                self.parts.forget_prose();
                self.ecodes.push((line.number, ecode));
            }
            Statement::Reset { engine, reason, process } => self.parts.add_reset(engine, reason, process),
            Statement::XeStart if self.dump.driver == Some(Driver::Xe) => self.second_dump = Some(line.number),
            Statement::XeStart => {
                self.dump.driver = Some(Driver::Xe);
                self.parts.forget_prose();
            }
            Statement::Title(title) => self.parts.start_section(title),
            Statement::Engine { name, is_xe } => {
                self.dump.driver.get_or_insert(if is_xe { Driver::Xe } else { Driver::I915 });
                if !self.parts.start_engine(Some(name)) {
                    self.second_dump = Some(line.number);
                }
            }
            Statement::List => self.parts.end_engine(None),
        }
        self.open = None;
        true
    }

    /// Keeps the first, as one cause can spoil every line.
    fn flaw(&mut self, flaw: LineFlaw) {
        if self.dump.line_flaws.is_empty() {
            self.dump.line_flaws.push(flaw);
        }
    }

    fn open_buffer(&mut self) -> Option<&mut Buffer> {
        self.dump.buffers.last_mut().filter(|_| self.open.is_some())
    }

    fn start_ascii85(&mut self, is_compressed: bool, text: &str) -> bool {
        let Some(buffer) = self.open_buffer().filter(|buffer| !buffer.has_data()) else { return false };
        buffer.data = if is_compressed { Encoded::Zlib(text.into()) } else { Encoded::Ascii85(text.into()) };
        true
    }

    fn add_row(&mut self, offset: u32, row: &[u32], line: Line<'_>) -> bool {
        // The kernel gives only a quarter of a status page in this form.
        let is_listing = self.open.is_some_and(|open| open.is_listing) || line.text.starts_with('[');
        let Some(words) = self.open_words(is_listing) else { return false };
        let next = words.last().map_or(0, |&(last, _)| u64::from(last) + WORD as u64);
        words.extend((offset..=u32::MAX).step_by(WORD).zip(row.iter().copied()));
        if u64::from(offset) != next && !is_listing {
            self.flaw(line.flaw(format!("the words go on at offset {offset:#x}, and not at {next:#x}")));
        }
        true
    }

    fn add_listed(&mut self, address: u64, word: u32, is_operand: bool, line: Line<'_>) -> bool {
        let start = self.open_buffer().and_then(|buffer| buffer.address);
        let offset =
            start.map(|start| address.wrapping_sub(start) & LOW_WORD).filter(|&offset| offset < MAX_BUFFER as u64);
        if offset.is_none() {
            // With no heading, nothing shows what the rest of a command that was cut off belongs to.
            if is_operand {
                return false;
            }
            self.parts.end_engine(None);
            self.dump.buffers.push(Buffer::new(None, "batch", Some(address), line.number));
            self.open = Some(OpenBuffer { is_listing: true });
        }
        self.open_words(true).map(|words| words.push((offset.unwrap_or(0) as u32, word))).is_some()
    }

    fn open_words(&mut self, is_listing: bool) -> Option<&mut Vec<(u32, u32)>> {
        let buffer = self.open_buffer()?;
        if !buffer.has_data() {
            buffer.data = Encoded::Words { words: Vec::new(), is_listing };
        }
        if let Encoded::Words { words, .. } = &mut buffer.data { Some(words) } else { None }
    }

    fn add_to_blob(&mut self, key: &str, attribute: &str, value: &str, line: Line<'_>) {
        self.dump.driver.get_or_insert(Driver::Xe);
        let address = hex::<u64>(key);
        let name = if address.is_some() { "vm" } else { key };
        let is_open =
            self.open_buffer().is_some_and(|open| open.name == name && open.address == address && !open.has_data());
        if !is_open {
            if !matches!(attribute, "length" | "data") {
                return self.parts.add_line(&format!("[{key}].{attribute}"), value);
            }
            let engine = matches!(key, "LOG" | "CTB").then_some("global");
            self.dump.buffers.push(Buffer::new(engine, name, address, line.number));
            self.open = Some(OpenBuffer { is_listing: false });
        }
        let Some(buffer) = self.dump.buffers.last_mut() else { return };
        match attribute {
            "length" => buffer.stated_size = hex(value),
            "data" => buffer.data = Encoded::Ascii85(value.into()),
            "error" => (buffer.data, self.open) = (Encoded::Failed(value.into()), None),
            "properties" if value.contains("null_sparse") => self.open = None,
            _ => {}
        }
    }

    pub fn finish(mut self, unreadable: Option<LineFlaw>) -> Result<HangDump, Error> {
        if self.parts.is_empty() && self.dump.buffers.is_empty() && self.ecodes.is_empty() {
            return Err(Error::Invalid(match unreadable.or(self.dump.line_flaws.pop()) {
                Some(flaw) => flaw.to_string(),
                None if self.is_empty_state => "it says that the kernel has collected no error state".into(),
                None => "it has no line of an i915 error state or an xe devcoredump".into(),
            }));
        }
        if let Some(last) = self.dump.buffers.last().filter(|_| self.open.is_some_and(|open| !open.is_listing)) {
            self.dump.ends_in_buffer = true;
            if !last.has_data() {
                self.flaw(LineFlaw { line: last.line, cause: format!("the text ends before the data of {last}") });
            }
        }
        self.choose_ecode();
        let Self { mut dump, parts, second_dump, passed_over, .. } = self;
        dump.line_flaws.extend(unreadable);
        dump.notes
            .extend(second_dump.map(|line| format!("another dump starts at line {line}; only the first is read")));
        dump.passed_over = passed_over.note();
        dump.parts = parts.finish(dump.ecode.as_ref().and_then(|ecode| ecode.engine.as_deref()));
        complete_buffers(&mut dump);
        dump.index_buffers();
        Ok(dump)
    }

    /// A log can have many `ecode` lines. The one above the header is the dump's, and otherwise the first counts.
    fn choose_ecode(&mut self) {
        let Some((line, own)) = self.ecodes.get(self.own_ecode.unwrap_or(0)) else { return };
        let mut others = self.ecodes.iter().filter(|(_, other)| other.numbers != own.numbers);
        if let Some((first_line, first)) = others.next() {
            let more = Some(others.count()).filter(|&count| count > 0).map(|count| format!(", and {count} more do"));
            let more = more.unwrap_or_default();
            let note = format!("read the hang of line {line}; line {first_line} tells of another ({first}){more}");
            self.dump.notes.push(note);
        }
        self.dump.ecode = Some(own.clone());
    }
}

fn may_be_unfinished(text: &str, statement: Option<&Statement<'_>>) -> bool {
    match statement {
        Some(Statement::Ecode(_)) => {
            (text.contains(", in") && !text.contains(']')) || (text.contains("reason") && !text.contains("action"))
        }
        Some(Statement::Buffer { is_listing: false, .. }) => {
            !text.rsplit("0x").next().is_some_and(|digits| digits.contains(' '))
        }
        Some(Statement::Pair { key: REASON, .. }) => true,
        None | Some(Statement::Pair { .. }) => {
            ["(submitted by", " --- ", "GPU HANG"].iter().any(|part| text.contains(part))
        }
        Some(_) => false,
    }
}

/// Fills in what a buffer's own lines do not say: xe's engine, and the top of a listing's address.
fn complete_buffers(dump: &mut HangDump) {
    let mut engines = dump.parts.iter().filter(|part| part.is_engine);
    let Some(engine) = engines.next() else { return };
    let active_head = engine.register(HangRegister::ActiveHead).filter(|_| engines.next().is_none());
    for buffer in dump.buffers.iter_mut().filter(|buffer| buffer.engine.is_none()) {
        if dump.driver == Some(Driver::Xe) && !buffer.is_listing() {
            buffer.engine = engine.title.clone().filter(|name| engine_name::class(name).is_some());
        } else if let (Some(address @ ..=LOW_WORD), Some(head)) = (buffer.address, active_head)
            && (head & LOW_WORD).wrapping_sub(address) < MAX_BUFFER as u64
        {
            buffer.address = Some(head & !LOW_WORD | address);
        }
    }
}
