//! Small things that messages share.

use std::fmt;
use std::string::String;

/// Text from a file or a user, with the characters that could steer a terminal escaped.
pub fn printable(text: &str) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        text.chars().try_for_each(|character| match character {
            '\\' | '"' | '\'' => write!(f, "{character}"),
            _ => write!(f, "{}", character.escape_debug()),
        })
    })
}

/// The known name that `word` is, but for its case and the spaces around it, unless there are several.
#[cold]
pub fn respelt<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let mut alike = known.into_iter().filter(|name| name.eq_ignore_ascii_case(word.trim()));
    alike.next().filter(|&first| alike.all(|other| other == first))
}

/// The known name that `word` is most likely a slip for.
pub fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_NAME: usize = 200;
    let word = word.to_ascii_lowercase();
    let most = if word.len() > LONGEST_NAME { return None } else { word.len().div_ceil(3) };
    let distance = |name: &str| strsim::osa_distance(&word, &name.to_ascii_lowercase());
    let near = known.into_iter().filter(|name| name.len().abs_diff(word.len()) <= most);
    near.map(|name| (distance(name), name))
        .filter(|&(distance, _)| distance <= most)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// "; did you mean `x`?", or nothing if no known name is close.
pub fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    closest(word, known).map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}

/// Reads an integer as specs, dumps and command lines write it: decimal, `0x` or `0b`, with optional `_` and `-`.
pub fn integer(text: &str) -> Option<i128> {
    let (sign, text) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let (radix, digits) = match text.as_bytes() {
        [b'0', b'x' | b'X', digits @ ..] => (16, digits),
        [b'0', b'b' | b'B', digits @ ..] => (2, digits),
        digits => (10, digits),
    };
    let mut number = u64::from(char::from(*digits.first()?).to_digit(radix)?);
    for &digit in digits[1..].iter().filter(|&&digit| digit != b'_') {
        number = number.checked_mul(radix.into())?.checked_add(char::from(digit).to_digit(radix)?.into())?;
    }
    Some(sign * i128::from(number))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_take_every_spelling() {
        let read =
            ["0xFFFF_FFFF", "-0x10", "0b101", "1_000", "0x", "_1", "1e3", "0x1_0000_0000_0000_0000"].map(integer);
        assert_eq!(read, [Some(0xffff_ffff), Some(-16), Some(5), Some(1000), None, None, None, None]);
    }

    #[test]
    fn another_spelling_counts_only_if_it_is_clear() {
        assert_eq!(respelt(" nop ", ["NOP", "NOP_PAD", "NOP"]), Some("NOP"));
        assert_eq!(respelt("nop", ["NOP", "Nop"]), None);
    }

    #[test]
    fn only_near_names_are_offered() {
        assert_eq!(closest("evnet_type", ["event_index", "event_type"]), Some("event_type"));
        assert_eq!(closest("address", ["event_index", "event_type"]), None);
    }
}
