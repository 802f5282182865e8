//! Picks words and numbers out of a line.

/// The words and numbers of a line, without the spaces and punctuation between them.
pub(super) fn tokens(line: &str) -> impl Iterator<Item = &str> {
    line.split(|character: char| !character.is_ascii_alphanumeric() && character != '_')
        .filter(|token| !token.is_empty())
}

/// Matches the first tokens of a line against `pattern` in any case, and gives those that stand at its `*`s.
pub(super) fn scan<'a, const N: usize>(line: &'a str, pattern: &str) -> Option<[&'a str; N]> {
    let (mut found, mut count) = ([""; N], 0);
    let mut tokens = tokens(line);
    for wanted in pattern.split(' ') {
        let token = tokens.next()?;
        if wanted == "*" {
            found[count] = token;
            count += 1;
        } else if !token.eq_ignore_ascii_case(wanted) {
            return None;
        }
    }
    Some(found)
}

/// A count of words in decimal, as bytes.
pub(super) fn words_as_bytes(count: &str) -> Option<u64> {
    count.trim().parse::<u32>().ok().map(|words| 4 * u64::from(words))
}

pub(super) fn starts(line: &str, pattern: &str) -> bool {
    scan::<0>(line, pattern).is_some()
}
