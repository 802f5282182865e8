//! The kernel's ascii85: five digits make a little-endian word, and `z` is a zero word.

const FIRST_DIGIT: u8 = b'!';
const LAST_DIGIT: u8 = b'u';
const ZERO_WORD: u8 = b'z';
const DIGITS_IN_A_WORD: u32 = 5;

/// Why decoding stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Whole,
    WithinWord,
    /// The character at this index cannot stand there.
    Invalid(usize),
    Limit,
}

pub(super) fn is_character(byte: u8) -> bool {
    matches!(byte, FIRST_DIGIT..=LAST_DIGIT | ZERO_WORD)
}

/// Gives the words that could be decoded, up to `limit` bytes. Spaces do not count.
pub(super) fn decode(text: &[u8], limit: usize) -> (Vec<u8>, Ending) {
    let mut bytes = Vec::new();
    let (mut word, mut digits) = (0_u64, 0);
    for (index, &character) in text.iter().enumerate() {
        match character {
            FIRST_DIGIT..=LAST_DIGIT => (word, digits) = (word * 85 + u64::from(character - FIRST_DIGIT), digits + 1),
            ZERO_WORD if digits == 0 => digits = DIGITS_IN_A_WORD,
            b' ' | b'\t' => {}
            _ => return (bytes, Ending::Invalid(index)),
        }
        if digits == DIGITS_IN_A_WORD {
            let Ok(whole) = u32::try_from(word) else { return (bytes, Ending::Invalid(index)) };
            if bytes.len() >= limit {
                return (bytes, Ending::Limit);
            }
            bytes.extend_from_slice(&whole.to_le_bytes());
            (word, digits) = (0, 0);
        }
    }
    (bytes, if digits == 0 { Ending::Whole } else { Ending::WithinWord })
}
