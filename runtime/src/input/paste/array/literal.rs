//! The tokens of an array in C, Rust, Python or JSON.

use crate::input::tokens::without_0x;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token<'a> {
    Open,
    Close,
    Comma,
    /// A number, or anything else.
    Item(&'a str),
}

/// The tokens at the start of a text.
pub(super) struct Tokens<'a> {
    pub rest: &'a str,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let punctuation = |byte| match byte {
            b'{' | b'[' | b'(' => Some(Token::Open),
            b'}' | b']' | b')' => Some(Token::Close),
            b',' => Some(Token::Comma),
            _ => None,
        };
        // A macro's lines end with a backslash.
        let text = Some(self.rest.trim_ascii_start()).filter(|&text| text != "\\")?;
        if let Some(token) = punctuation(text.bytes().next()?) {
            self.rest = &text[1..];
            return Some(token);
        }
        let end = text.bytes().position(|byte| byte.is_ascii_whitespace() || punctuation(byte).is_some());
        let (item, rest) = text.split_at(end.unwrap_or(text.len()));
        self.rest = rest;
        Some(Token::Item(item))
    }
}

/// A whole number as it is written.
#[derive(Clone, Copy)]
pub(super) struct Literal<'a> {
    /// With any `_` or `'` between them.
    digits: &'a str,
    /// What its prefix says.
    pub radix: Option<u32>,
    /// The size in bytes that a suffix such as `u32` gives.
    pub size: Option<usize>,
}

impl<'a> Literal<'a> {
    pub fn parse(item: &'a str) -> Option<Self> {
        let item = item.trim_matches(['"', '\'']);
        let (radix, text) = match without_0x(item) {
            Some(text) => (Some(16), text),
            None => item.strip_prefix("0o").map_or((None, item), |text| (Some(8), text)),
        };
        let end = text.bytes().position(|byte| !byte.is_ascii_hexdigit() && !matches!(byte, b'_' | b'\''));
        let (digits, suffix) = text.split_at(end.unwrap_or(text.len()));
        let size = match suffix {
            "u8" => Some(1),
            "u16" => Some(2),
            "u32" | "i32" => Some(4),
            "u64" => Some(8),
            _ if suffix.len() <= 3 && suffix.bytes().all(|byte| b"uUlL".contains(&byte)) => None,
            _ => return None,
        };
        digits.starts_with(|c: char| c.is_ascii_hexdigit()).then_some(Self { digits, radix, size })
    }

    pub fn count(self) -> usize {
        self.digits.bytes().filter(u8::is_ascii_hexdigit).count()
    }

    pub fn has_letter(self) -> bool {
        self.digits.bytes().any(|byte| byte.is_ascii_alphabetic())
    }

    pub fn has_leading_zero(self) -> bool {
        self.digits.starts_with('0') && self.count() > 1
    }

    /// Its value. Without a prefix, it is in `bare_radix`.
    pub fn value(self, bare_radix: u32) -> Option<u64> {
        let radix = self.radix.unwrap_or(bare_radix);
        self.digits.bytes().filter(u8::is_ascii_hexdigit).try_fold(0_u64, |value, digit| {
            value.checked_mul(radix.into())?.checked_add(char::from(digit).to_digit(radix)?.into())
        })
    }
}
