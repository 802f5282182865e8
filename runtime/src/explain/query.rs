//! Names and numbers as logs and other tools print them.

use crate::capture::Error;
use crate::text::{self, printable};

pub(super) enum Query<'a> {
    Name(&'a str),
    Number(u32),
}

impl<'a> Query<'a> {
    /// The query, and the value that follows a `:` or `=` in it.
    pub(super) fn parse(text: &'a str) -> Result<(Self, Option<u32>), Error> {
        let (subject, value) = text.split_once([':', '=']).unwrap_or((text, ""));
        let query = word(subject).map_or_else(|| Self::Name(bare_name(subject)), Self::Number);
        if value.trim().is_empty() {
            return Ok((query, None));
        }
        let not_a_word = || Error::Usage(format!("`{}` is not a 32-bit number", printable(value)));
        Ok((query, Some(word(value).ok_or_else(not_a_word)?)))
    }
}

/// A 32-bit number as logs print it: hex with `0x`, or eight hex digits, or else decimal.
pub fn word(text: &str) -> Option<u32> {
    let text = text.trim().trim_end_matches(',');
    let bare_hex = u32::from_str_radix(text, 16).ok().filter(|_| text.len() == 8);
    bare_hex.or_else(|| text::integer(text)?.try_into().ok())
}

/// A name without what other tools put before it: `gfx1033.mm`, `reg`, `PKT3_` or `R_028C70_`.
fn bare_name(query: &str) -> &str {
    const PREFIXES: [&str; 5] = ["PKT3_", "PACKET3_", "IT_", "mm", "reg"];
    let name = query.trim().rsplit('.').next().unwrap_or_default();
    if let Some((address, rest)) = name.strip_prefix("R_").and_then(|rest| rest.split_once('_'))
        && u32::from_str_radix(address, 16).is_ok()
    {
        return rest;
    }
    let is_upper = |rest: &&str| rest.starts_with(|first: char| first.is_ascii_uppercase());
    PREFIXES.iter().find_map(|prefix| name.strip_prefix(prefix).filter(is_upper)).unwrap_or(name)
}
