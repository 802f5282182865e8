//! Numbers in lines of text.

pub(crate) fn without_0x(token: &str) -> Option<&str> {
    token.strip_prefix("0x").or_else(|| token.strip_prefix("0X"))
}

/// A number in hex, with or without `0x`.
#[cfg(any(feature = "pm4", feature = "intel"))]
pub(crate) fn hex<T: TryFrom<u64>>(token: &str) -> Option<T> {
    let digits = without_0x(token).unwrap_or(token);
    u64::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?.try_into().ok()
}

/// A word written with all its eight digits.
pub(crate) fn full_word(token: &str) -> Option<u32> {
    let digits = without_0x(token).unwrap_or(token);
    const_hex::const_decode_to_array(digits.as_bytes()).ok().filter(|_| digits.len() == 8).map(u32::from_be_bytes)
}

/// The start of some text, to quote in a message.
pub(crate) fn excerpt(text: &str) -> &str {
    &text[..text.floor_char_boundary(40)]
}
