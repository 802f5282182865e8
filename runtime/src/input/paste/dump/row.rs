//! A line as a label and the values after it.

use std::borrow::Cow;

use super::cell::{Cell, Cells, first_token};
use super::characters;
use crate::input::tokens::{excerpt, full_word, without_0x};
use crate::input::{Line, LineFlaw};

const MAX_LABEL: usize = 200;

#[derive(Clone)]
pub(super) struct Row<'a> {
    pub series: Series<'a>,
    /// The number in a [`Series::Numbered`] label.
    pub number: &'a str,
    /// The rest of the line, from the first value on.
    pub body: &'a str,
}

/// What the rows that belong together have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Series<'a> {
    Unlabelled,
    /// `name:`
    Named(Cow<'a, str>),
    /// `name[12]=`, or `0x7f00:` with no name.
    Numbered(Cow<'a, str>),
}

impl Series<'_> {
    pub fn into_owned(self) -> Series<'static> {
        match self {
            Self::Unlabelled => Series::Unlabelled,
            Self::Named(name) => Series::Named(name.into_owned().into()),
            Self::Numbered(name) => Series::Numbered(name.into_owned().into()),
        }
    }
}

impl<'a> Row<'a> {
    /// The values start at the line's start, or after the first `:`, `=` or `]` at which they can.
    pub fn parse(text: &'a str) -> Option<Self> {
        let ends = text.bytes().take(MAX_LABEL).enumerate().filter(|(_, byte)| ends_label(*byte));
        let mut doubtful = None;
        for start in std::iter::once(0).chain(ends.map(|(at, _)| at + 1)) {
            let (label, body) = text.split_at(start);
            if let Some(word) = described_word(body).filter(|_| start > 0)
                && let row @ Self { series: Series::Numbered(_), .. } = Self::new(label, word)
            {
                return Some(row);
            }
            let mut cells = Cells::of(body);
            let Some(first) = cells.next() else { continue };
            let may_be_in_label = (start == 0 || !first.is_plainly_hex() || cells.remark().starts_with(['<', ':']))
                && cells.next().is_none()
                && cells.remark().bytes().take(MAX_LABEL).any(ends_label)
                && characters::split(body).is_none();
            if !may_be_in_label {
                return Some(Self::new(label, body));
            }
            doubtful = doubtful.or_else(|| Some(Self::new(label, body)));
        }
        doubtful.or_else(|| Self::after_words(text))
    }

    /// The row of a known series whose label has no punctuation, however few its values.
    pub fn of_series(text: &'a str, series: &Series<'_>) -> Option<Self> {
        let Series::Named(name) = series else { return None };
        let body = text.strip_prefix(name.as_ref()).filter(|body| Cells::of(body).next().is_some())?;
        body.starts_with([' ', '\t']).then(|| Self {
            series: Series::Named(text[..name.len()].into()),
            number: "",
            body,
        })
    }

    /// A label with no punctuation counts only before several values that end the line.
    fn after_words(text: &'a str) -> Option<Self> {
        let spaces = text.bytes().take(MAX_LABEL).enumerate().filter(|(_, byte)| byte.is_ascii_whitespace());
        let (name, body) =
            spaces.map(|(at, _)| text.split_at(at)).find(|(_, body)| Cells::of(body).next().is_some())?;
        let mut cells = Cells::of(body);
        let is_row = cells.by_ref().filter(|cell| cell.digits == 8).count() >= 2 && cells.remark().is_empty();
        is_row.then(|| Self { series: Series::Named(name.into()), number: "", body })
    }

    fn new(label: &'a str, body: &'a str) -> Self {
        if label.is_empty() {
            return Self { series: Series::Unlabelled, number: "", body };
        }
        let label = label.trim_end_matches([':', '=', ']', ' ', '\t']);
        // gdb puts a symbol after the address.
        let label =
            label.split_once('<').filter(|_| label.ends_with('>')).map_or(label, |(address, _)| address.trim_end());
        let label = label.rsplit([':', '=']).next().unwrap_or(label).trim_start();
        let (name, number) = label.split_at(label.len() - trailing_number(label).len());
        if number.is_empty() {
            return Self { series: Series::Named(name.into()), number, body };
        }
        let name = name.trim_end_matches([' ', '\t', '[', '+']).rsplit([' ', '\t']).next().unwrap_or(name);
        // A number there is the line's.
        let name = if name.bytes().all(|byte| byte.is_ascii_digit()) { "" } else { name };
        Self { series: Series::Numbered(name.into()), number, body }
    }
}

/// Whether a line stands for repeats of the row above it.
pub(super) fn is_star(text: &str) -> bool {
    text == "*" || (text.ends_with(": *") && Row::parse(text).is_none())
}

fn ends_label(byte: u8) -> bool {
    matches!(byte, b':' | b'=' | b']')
}

/// The word in a decoder's `0x7b000005: NAME`, which can follow a mark such as `HEAD`.
fn described_word(body: &str) -> Option<&str> {
    let body = body.trim_start().trim_start_matches(|c: char| c.is_ascii_uppercase()).trim_start();
    let (word, rest) = body.split_at_checked(10)?;
    let description = rest.strip_prefix(':')?;
    let is_second_address = Cells::of(description).next().is_some_and(|cell| cell.digits >= 8);
    (full_word(word).is_some() && !is_second_address).then_some(word)
}

/// The `0x7f00` of `ib+0x7f00`, the `12` of `DW12`, or the eight digits that the kernel joins to a name.
fn trailing_number(label: &str) -> &str {
    let suffix = |within: fn(char) -> bool| &label[label.trim_end_matches(within).len()..];
    let token = suffix(|c| c.is_ascii_alphanumeric() || c == '`');
    let hex_digits = suffix(|c| c.is_ascii_hexdigit());
    if Cells::of(token).next().is_some() {
        token
    } else if hex_digits.len() >= 8 {
        &hex_digits[hex_digits.len() - 8..]
    } else {
        suffix(|c| c.is_ascii_digit())
    }
}

/// Whether a line is a row with a column of characters, in which `#` and `/*` open no comment.
pub(in crate::input::paste) fn has_characters(text: &str) -> bool {
    Row::parse(text).is_some_and(|row| {
        let mut past_address = Cells::of(row.body);
        past_address.next();
        characters::split(row.body).or_else(|| characters::split(past_address.rest)).is_some()
    })
}

/// Refuses a line that is no row, but may hold values. Titles, prompts and log messages pass.
pub(in crate::input::paste) fn refuse_stray_values(line: Line<'_>) -> Result<(), LineFlaw> {
    if let Some(token) = line.text.split(|c: char| !c.is_ascii_alphanumeric()).find(|token| is_mangled(token)) {
        return Err(line.flaw(format!("`{}` is not a number in hex", excerpt(token))));
    }
    let has_values = Row::parse(line.text).is_some_and(|row| {
        let cells = Vec::from_iter(Cells::of(row.body).take(4));
        let plain = cells.iter().copied().filter(|&cell| Cell::is_plainly_hex(cell)).count();
        cells.len() == 4 || plain >= 2 || (plain == 1 && row.series == Series::Unlabelled)
    });
    let words = Vec::from_iter(line.text.split([' ', '\t', ',']).filter(|token| !token.is_empty()).take(MAX_LABEL));
    let is_run =
        |run: &[&str], width| run.iter().all(|token| Cells::of(token).next().is_some_and(|cell| cell.digits == width));
    let has_run =
        [(3, 8), (4, 4), (6, 2)].iter().any(|&(count, width)| words.windows(count).any(|run| is_run(run, width)));
    let is_address = |token: &str| Cells::of(token).next().is_some_and(Cell::is_plainly_hex);
    if has_values || has_run || first_token(line.text).strip_suffix(':').is_some_and(is_address) {
        return Err(line.flaw(format!("`{}` has values, but not in the form of the other rows", excerpt(line.text))));
    }
    Ok(())
}

/// Whether a token is a number but for a slip.
pub(super) fn is_mangled(token: &str) -> bool {
    let digits = token.replace("0x", "");
    let slips = digits.bytes().filter(|byte| !byte.is_ascii_hexdigit()).count();
    match without_0x(token) {
        _ if Cells::of(token).next().is_some() => false,
        Some(digits) => digits.len() > 1 && !digits.contains(['u', 'U']),
        None => slips == 1 && matches!(digits.len(), 8 | 9) && digits.contains(|c: char| c.is_ascii_digit()),
    }
}
