//! Finds where an array starts, and works out the type of its values.

use super::literal::{Literal, Token, Tokens};
use crate::input::paste::dump::has_characters;
use crate::input::paste::words::{ByteOrder, WordForm, fits};
use crate::input::{Line, LineFlaw};

/// How many values decide the type.
const SAMPLE: usize = 4096;
/// How far into a line an array can open.
const MAX_DECLARATION: usize = 256;

/// Names of types, with their sizes. Of two in one declaration, the earlier in this table counts.
const TYPES: [(&[&str], usize); 6] = [
    (&["u8", "uint8_t", "uint8", "__u8", "guint8", "uchar", "char", "BYTE", "byte"], 1),
    (&["u16", "uint16_t", "uint16", "__u16", "__le16", "ushort", "short", "WORD"], 2),
    (&["u32", "i32", "uint32_t", "int32_t", "uint32", "__u32", "__le32", "guint32", "UINT32", "DWORD"], 4),
    (&["u64", "uint64_t", "uint64", "__u64", "__le64", "UINT64", "QWORD"], 8),
    (&["long"], 0),
    (&["unsigned", "int", "uint", "UINT"], 4),
];

pub(in crate::input::paste) struct ArrayForm {
    pub first_line: u64,
    /// Where the opening bracket is in the first line. A fragment of an array has none.
    pub(super) opening: Option<usize>,
    pub(super) size: usize,
    pub(super) order: ByteOrder,
    /// The radix of a value with no prefix.
    pub(super) bare_radix: u32,
    /// How many values the declaration promises.
    pub(super) length: Option<u64>,
}

impl ArrayForm {
    /// The form of the lines, if they are an array. `first_row` is where they would start as a dump.
    pub fn of(lines: &[Line<'_>], first_row: Option<Line<'_>>, words: &WordForm<'_>) -> Result<Option<Self>, LineFlaw> {
        let Some((index, opening)) = start(lines, first_row) else { return Ok(None) };
        let first = lines[index];
        let (head, body) = first.text.split_at(opening.unwrap_or(0));
        let declaration = if head.is_empty() && opening.is_some() { line_above(lines, index) } else { head };
        let texts = std::iter::once(body).chain(lines[index + 1..].iter().map(|line| line.text));
        let items = texts.flat_map(|rest| Tokens { rest }).take_while(|&token| token != Token::Close);
        let literals = items.filter_map(|token| if let Token::Item(item) = token { Some(item) } else { None });
        let literals = Vec::from_iter(literals.map_while(Literal::parse).take(SAMPLE));

        let declared = declared_size(declaration).or_else(|| literals.iter().find_map(|literal| literal.size));
        let doubt = |cause| first.flaw(cause);
        let bare_radix = bare_radix(&literals, declared.is_some(), opening.is_some(), words)
            .ok_or_else(|| doubt("these values could be decimal or hex; write them with `0x`"))?;
        let size = declared
            .or_else(|| size_by_values(&literals, bare_radix, words))
            .ok_or_else(|| doubt("these could be bytes or words; declare the array with its type"))?;
        let length = declared_length(declaration);
        Ok(Some(Self { first_line: first.number, opening, size, order: words.order, bare_radix, length }))
    }
}

/// The index of the array's first line, and the place of its opening bracket.
fn start(lines: &[Line<'_>], first_row: Option<Line<'_>>) -> Option<(usize, Option<usize>)> {
    let row_index = first_row.map(|row| lines.partition_point(|line| line.number < row.number));
    let mut open = None;
    for (index, line) in lines.iter().enumerate().take(row_index.map_or(usize::MAX, |index| index + 1)) {
        if open.is_none() && !has_characters(line.text) {
            open = opening(line.text, line_above(lines, index).ends_with('=')).map(|at| (index, Some(at)));
        }
        // One that closes before the rows start is a part of the preface.
        if row_index.is_some_and(|row_index| index < row_index)
            && line.text.trim_end_matches([';', '.']).ends_with(['}', ']', ')'])
        {
            open = None;
        }
    }
    let is_fragment = |&index: &usize| starts_with_value(lines[index].text, false);
    open.or(row_index.filter(is_fragment).map(|index| (index, None)))
}

fn line_above<'a>(lines: &[Line<'a>], index: usize) -> &'a str {
    lines[..index].last().map_or("", |line| line.text)
}

/// Where a line has the bracket that opens an array.
pub(super) fn opening(text: &str, follows_equals: bool) -> Option<usize> {
    let brackets = text.bytes().take(MAX_DECLARATION).enumerate().filter(|(_, byte)| b"{[(".contains(byte));
    brackets.map(|(at, _)| at).find(|&at| {
        let (head, bracket, rest) = (text[..at].trim_end(), &text[at..=at], text[at + 1..].trim_start());
        let is_assigned = head.trim_end_matches(['&', ' ']).ends_with('=') || (head.is_empty() && follows_equals);
        match bracket {
            "(" => (is_assigned || head.is_empty()) && starts_with_value(rest, false),
            "{" => {
                is_assigned
                    || starts_with_value(rest, true)
                    || (rest.is_empty() && declared_size(head).is_some() && !head.ends_with(')'))
            }
            _ => is_assigned || head.ends_with('!') || rest.is_empty() || starts_with_value(rest, false),
        }
    })
}

/// Whether a text starts with a number and a comma, or with `may_close` a number and a closing bracket.
pub(super) fn starts_with_value(text: &str, may_close: bool) -> bool {
    let mut tokens = Tokens { rest: text };
    matches!(tokens.next(), Some(Token::Item(item)) if Literal::parse(item).is_some())
        && tokens.next().is_some_and(|token| token == Token::Comma || (may_close && token == Token::Close))
}

fn declared_size(declaration: &str) -> Option<usize> {
    if ["bytes(", "bytearray("].iter().any(|call| declaration.ends_with(call)) {
        return Some(1);
    }
    let names = Vec::from_iter(declaration.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'));
    let (_, size) = TYPES.iter().find(|(types, _)| types.iter().any(|name| names.contains(name)))?;
    // The size of `long` depends on the machine.
    if declaration.contains("long long") { Some(8) } else { Some(*size).filter(|&size| size > 0) }
}

/// The 52 of `ib[52] =` or `[u32; 52] =`.
fn declared_length(declaration: &str) -> Option<u64> {
    let (before, _) = declaration.rsplit_once(']').filter(|_| declared_size(declaration).is_some())?;
    let (name, length) = before.rsplit_once(['[', ';'])?;
    length.trim().parse().ok().filter(|_| !name.contains(']'))
}

fn bare_radix(literals: &[Literal<'_>], has_type: bool, has_brackets: bool, words: &WordForm<'_>) -> Option<u32> {
    let any = |test: fn(Literal<'_>) -> bool| literals.iter().copied().any(test);
    if literals.is_empty() || has_type || any(|literal| literal.radix.is_some()) {
        return Some(10);
    }
    if any(|literal| literal.has_letter() || literal.has_leading_zero()) {
        return Some(16);
    }
    let fit_in = |radix| {
        let numbers = Vec::from_iter(literals.iter().filter_map(|literal| literal.value(radix)));
        words.fit_of(&numbers, words.size)
    };
    if literals.iter().any(|literal| literal.count() > 2 * words.size) {
        Some(10)
    } else if fit_in(16).refutes(fit_in(10)) {
        Some(16)
    } else {
        has_brackets.then_some(10)
    }
}

fn size_by_values(literals: &[Literal<'_>], bare_radix: u32, words: &WordForm<'_>) -> Option<usize> {
    let is_in_hex = |literal: &Literal<'_>| literal.radix.unwrap_or(bare_radix) == 16;
    let all_have = |size: usize| {
        literals.iter().all(|literal| is_in_hex(literal) && literal.count() == 2 * size)
            && literals.iter().any(|literal| literal.has_leading_zero())
    };
    if let Some(size) = [1, 2, 4, 8].into_iter().find(|&size| all_have(size)) {
        return Some(size);
    }
    let as_byte =
        |literal: &Literal<'_>| literal.value(bare_radix).filter(|&value| fits(value, 1) && literal.count() <= 3);
    match literals.iter().map(as_byte).collect::<Option<Vec<_>>>() {
        Some(bytes) if !bytes.is_empty() && words.size > 1 => words.are_bytes(&bytes).then_some(1),
        _ => Some(words.size),
    }
}
