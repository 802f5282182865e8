//! Hex words as people paste them.

use crate::input::tokens::{excerpt, full_word, hex, without_0x};

pub(crate) struct Break {
    pub(crate) cause: String,
    pub(crate) lines_ago: u64,
}

impl Break {
    fn here(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), lines_ago: 0 }
    }
}

pub(crate) struct HexWords<'a> {
    /// The words so far, little-endian.
    pub(crate) bytes: Vec<u8>,
    /// Whether a driver's stream could start with a word.
    is_header: &'a dyn Fn(u64) -> bool,
    /// Whether a line of words has come with no address or name before it.
    has_bare_lines: bool,
    /// What the second line starts with, if the 0 that starts the first is an offset.
    next_offset: Option<u32>,
    /// The first line of other text after the words. It is damage only if more words follow.
    interruption: Option<Break>,
    broken: bool,
}

impl<'a> HexWords<'a> {
    pub(crate) fn new(is_header: &'a dyn Fn(u64) -> bool) -> Self {
        Self {
            bytes: Vec::new(),
            is_header,
            has_bare_lines: false,
            next_offset: None,
            interruption: None,
            broken: false,
        }
    }

    pub(crate) fn line(&mut self, line: &str) -> Result<(), Break> {
        if let Some(interruption) = &mut self.interruption {
            interruption.lines_ago += 1;
        }
        let line = uncommented(line);
        if self.broken || cells(&line).next().is_none() {
            return Ok(());
        }
        let read = self.data(&line);
        self.broken = read.is_err();
        read
    }

    fn data(&mut self, line: &str) -> Result<(), Break> {
        let label_end = line.rfind([':', '=']).filter(|_| !self.has_bare_lines);
        let data = label_end.map_or(line, |at| &line[at + 1..]);
        let Some(first) = cells(data).next() else { return Ok(()) };
        let is_word = |cell: &str| word(cell).is_some() && (label_end.is_none() || is_plainly_hex(cell));
        if let Some(stray) = cells(data).find(|cell| !is_word(cell)) {
            return self.other_text(line, stray);
        }
        let offsets = || Break::here("the first column looks like offsets; end each with `:` or remove it");
        if self.next_offset.take().is_some_and(|offset| word(first) == Some(offset)) {
            self.bytes.clear();
            return Err(offsets());
        }
        if self.bytes.is_empty() {
            if !is_plainly_hex(first) || (label_end.is_some() && !self.is_command(first)) {
                return self.other_text(line, first);
            }
            if word(first) == Some(0) && cells(data).nth(1).is_some_and(|cell| self.is_command(cell)) {
                if !self.is_command(first) {
                    return Err(offsets());
                }
                self.next_offset = label_end.is_none().then(|| 4 * (cells(data).count() as u32 - 1));
            }
        }
        if let Some(interruption) = self.interruption.take() {
            return Err(interruption);
        }
        self.has_bare_lines |= label_end.is_none();
        self.bytes.extend(cells(data).filter_map(word).flat_map(u32::to_le_bytes));
        Ok(())
    }

    fn is_command(&self, cell: &str) -> bool {
        is_plainly_hex(cell) && word(cell).map(u64::from).is_some_and(self.is_header)
    }

    /// Passes over a title or a signature, but never over something that may be data.
    fn other_text(&mut self, line: &str, stray: &str) -> Result<(), Break> {
        let problem = Break::here(format!("`{}` is not a 32-bit word in hex", excerpt(stray)));
        if self.bytes.is_empty() {
            let mangled = |cell: &str| without_0x(cell).is_some() && hex::<u64>(cell).is_none();
            let may_be_data = cells(line).any(|cell| self.is_command(cell)) || cells(line).next().is_some_and(mangled);
            return if may_be_data { Err(problem) } else { Ok(()) };
        }
        let mostly_digits =
            |cell: &str| cell.len() >= 7 && cell.chars().filter(|c| !c.is_ascii_hexdigit()).count() <= 1;
        let may_be_data = cells(line).any(|cell| without_0x(cell).is_some() || mostly_digits(cell));
        self.interruption.get_or_insert(problem);
        self.interruption.take_if(|_| may_be_data).map_or(Ok(()), Err)
    }
}

/// The line without its C or shell comments.
fn uncommented(mut line: &str) -> std::borrow::Cow<'_, str> {
    if !line.contains(['/', '#']) {
        return line.into();
    }
    let mut kept = String::new();
    while let Some((before, rest)) = line.split_once("/*")
        && let Some((_, after)) = rest.split_once("*/")
    {
        kept.extend([before, " "]);
        line = after;
    }
    kept.push_str(line);
    kept.truncate([kept.find("//"), kept.find('#')].into_iter().flatten().min().unwrap_or(kept.len()));
    kept.into()
}

fn cells(line: &str) -> impl Iterator<Item = &str> {
    let separates =
        |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|' | '{' | '}' | '[' | ']' | '"' | '\'' | '`');
    line.split(separates).filter(|cell| !cell.is_empty())
}

fn word(cell: &str) -> Option<u32> {
    let digits = without_0x(cell).map_or(cell, |digits| digits.trim_end_matches(['u', 'U']));
    hex(digits).filter(|_| digits.len() <= 8 && without_0x(digits).is_none())
}

/// Whether a cell is a word that could not as well be a decimal number or English.
fn is_plainly_hex(cell: &str) -> bool {
    word(cell).is_some() && (without_0x(cell).is_some() || full_word(cell).is_some())
}
