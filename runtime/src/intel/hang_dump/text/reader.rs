//! Puts a dump together, a line at a time.

use super::buffers::{Author, BufferList, LOW_WORD, check_aligned};
use super::parts::{PartList, REASON};
use super::statement::{self, Statement};
use super::wrapping::{self, Margin};
use crate::capture::Error;
use crate::input::{Line, LineFlaw, PassedOver};
use crate::intel::hang_dump::buffer::{Buffer, MAX_BUFFER};
use crate::intel::hang_dump::contents::{Driver, HangDump};
use crate::intel::hang_dump::ecode::Ecode;
use crate::intel::hang_dump::engine_name;
use crate::intel::hang_dump::register::HangRegister;

/// Mail wraps no line that is shorter than this.
const SHORTEST_WRAPPED: usize = 40;
/// The most buffers and `ecode` lines, and the most other lines that are kept.
const MAX_ITEMS: usize = 100_000;
/// The most engines and sections. Each may cost a walk.
const MAX_PARTS: usize = 128;

#[derive(Default)]
pub(super) struct DumpReader {
    dump: HangDump,
    parts: PartList,
    buffers: BufferList,
    margin: Margin,
    /// The line before this one, if mail may have wrapped it.
    unfinished: Option<String>,
    /// Each `ecode` line, with its number.
    ecodes: Vec<(u64, Ecode)>,
    /// Which of them the dump's header starts with.
    own_ecode: Option<usize>,
    is_empty_state: bool,
    /// Whether a second dump or a limit has ended the reading.
    has_ended: bool,
    passed_over: PassedOver,
}

impl DumpReader {
    pub fn take(&mut self, raw: Line<'_>) {
        let line = Line { text: wrapping::cleaned(raw), ..raw };
        if self.has_ended || self.buffers.continue_ascii85(&self.margin, raw.text, line.text) || line.text.is_empty() {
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
        let is_words =
            matches!(statement, None | Some(Statement::Pair { .. } | Statement::Ecode(_) | Statement::Engine { .. }));
        match is_words.then(|| statement::run_together(line.text)).flatten() {
            Some(pieces) => {
                for text in pieces {
                    self.take_statement(Statement::parse(text), Line { text, ..line });
                }
            }
            None => self.take_statement(statement, line),
        }
    }

    fn take_statement(&mut self, statement: Option<Statement<'_>>, line: Line<'_>) {
        match statement.map_or(Ok(false), |statement| self.apply(statement, line.number)) {
            Ok(true) => {}
            Ok(false) => {
                self.buffers.interrupt();
                self.passed_over.add(line);
            }
            // One cause can spoil every line, so only the first is kept.
            Err(cause) if self.dump.line_flaws.is_empty() => self.dump.line_flaws.push(line.flaw(cause)),
            Err(_) => {}
        }
        let items = (self.buffers.buffers.len() + self.ecodes.len()).max(self.parts.line_count());
        if (items > MAX_ITEMS || self.parts.count() > MAX_PARTS) && !self.has_ended {
            let limits = format!("{MAX_ITEMS} buffers, as many other lines, and {MAX_PARTS} engines and sections");
            self.dump.line_flaws.push(line.flaw(format!("reading ends here: a dump can have at most {limits}")));
            self.has_ended = true;
        }
    }

    /// Reads a heading that was wrapped, between two words or within one, in place of its first half.
    fn completes(&mut self, before: &str, line: Line<'_>) -> bool {
        let mut joins = [format!("{before} {}", line.text), format!("{before}{}", line.text)];
        if let Some(Statement::Pair { key: REASON, .. }) = Statement::parse(before) {
            let [between_words, within_word] = &joins;
            let joined = if before.ends_with([',', '-']) { between_words } else { within_word };
            return !line.text.contains(": ") && self.parts.complete_last_line(joined);
        }
        joins.sort_by_key(|joined| may_be_unfinished(joined, Statement::parse(joined).as_ref()));
        for joined in joins {
            let Some(whole @ (Statement::Buffer { .. } | Statement::Ecode(_))) = Statement::parse(&joined) else {
                continue;
            };
            match Statement::parse(before) {
                Some(Statement::Buffer { .. }) => drop(self.buffers.buffers.pop()),
                Some(Statement::Ecode(_)) => drop(self.ecodes.pop()),
                _ => {}
            }
            return self.apply(whole, line.number).is_ok();
        }
        false
    }

    /// Gives whether the line had anything to take, or what is wrong with it.
    fn apply(&mut self, statement: Statement<'_>, line: u64) -> Result<bool, String> {
        if let Some(driver) = statement.driver() {
            self.dump.driver.get_or_insert(driver);
        }
        match statement {
            Statement::Ascii85 { is_compressed, text } => return Ok(self.buffers.start_ascii85(is_compressed, text)),
            Statement::Row { offset, words, is_of_page } => return self.buffers.add_row(offset, &words, is_of_page),
            Statement::Listed { address, word, is_operand } => {
                return self.buffers.add_listed(address, word, is_operand, line);
            }
            Statement::Blob { key, attribute, value } => {
                if self.buffers.add_to_blob(key, attribute, value, line) {
                    return Ok(true);
                }
                self.parts.add_line(&format!("[{key}].{attribute}"), value);
            }
            Statement::Buffer { engine, name, address, is_listing } => {
                self.parts.end_engine(engine);
                let author = if is_listing { Author::Decoder } else { Author::Kernel };
                self.buffers.start(Buffer::new(engine, name, Some(address), line), author);
                return check_aligned(address).map(|()| true);
            }
            // It stands between a heading and its data.
            Statement::Pair { key: "gtt_page_sizes", .. } => return Ok(true),
            Statement::Pair { key, value } => {
                if self.parts.starts_header(key) {
                    self.own_ecode = self.own_ecode.or(self.ecodes.len().checked_sub(1));
                }
                if !self.parts.add(key, value)? {
                    return Ok(false);
                }
            }
            Statement::NothingCollected => self.is_empty_state = true,
            Statement::Ecode(ecode) => {
                self.parts.forget_prose();
                self.ecodes.push((line, ecode));
            }
            Statement::Reset { engine, reason, process } => self.parts.add_reset(engine, reason, process),
            Statement::XeStart if self.parts.count() > 1 => self.end_at_second_dump(line),
            Statement::XeStart => {
                self.dump.driver = Some(Driver::Xe);
                self.parts.forget_prose();
            }
            Statement::Title(title) => self.parts.start_section(title),
            Statement::Engine { name, .. } => {
                if !self.parts.start_engine(Some(name)) {
                    self.end_at_second_dump(line);
                }
            }
            Statement::List => self.parts.end_engine(None),
        }
        self.buffers.close();
        Ok(true)
    }

    fn end_at_second_dump(&mut self, line: u64) {
        self.dump.notes.push(format!("line {line} is of another dump; only the first is read"));
        self.has_ended = true;
    }

    pub fn finish(mut self, unreadable: Option<LineFlaw>) -> Result<HangDump, Error> {
        if self.parts.is_empty() && self.buffers.buffers.is_empty() && self.ecodes.is_empty() {
            return Err(Error::Invalid(match unreadable.or(self.dump.line_flaws.pop()) {
                Some(flaw) => flaw.to_string(),
                None if self.is_empty_state => "it says that the kernel has collected no error state".into(),
                None => "it has no line of an i915 error state or an xe devcoredump".into(),
            }));
        }
        if let Some(last) = self.buffers.unended() {
            self.dump.ends_in_buffer = true;
            if !last.has_data() {
                let cause = format!("the text ends before the data of {last}");
                self.dump.line_flaws.push(LineFlaw { line: last.line, cause });
            }
        }
        self.choose_ecode();
        let Self { mut dump, parts, buffers, passed_over, .. } = self;
        dump.buffers = buffers.buffers;
        dump.line_flaws.extend(unreadable);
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
            let more = match others.count() {
                0 => String::new(),
                count => format!(", and {count} more do"),
            };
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
