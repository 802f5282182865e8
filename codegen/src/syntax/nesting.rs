//! Finds brackets that nest too deep, before the YAML library meets them.
//!
//! The library reads a whole file before it hands on any of it, in a time that grows with the square of that depth.

/// How deep lists and maps can nest.
pub(super) const MOST_LEVELS: usize = 64;

pub(super) fn too_deep() -> String {
    format!("lists and maps can nest at most {MOST_LEVELS} deep")
}

/// The offset of the first bracket that is too deep. Those in comments and text do not count.
pub(super) fn excess(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let is_blank = |at: usize| bytes.get(at).is_none_or(u8::is_ascii_whitespace);
    let (mut at, mut depth, mut starts_value) = (0, 0, true);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b' ' | b'\t' => {}
            b'\n' | b'\r' => starts_value |= depth == 0,
            b'#' if at == 0 || is_blank(at - 1) => at = last_before(bytes, at, b"\r\n"),
            b'"' | b'\'' if starts_value => at = closing_quote(bytes, at),
            b'&' | b'!' if starts_value => at = last_before(bytes, at, b" \t\r\n,[]{}"),
            b'|' | b'>' if starts_value && depth == 0 => at = end_of_block(text, at),
            b'-' | b'?' if starts_value && is_blank(at + 1) => {}
            b':' if starts_value || is_blank(at + 1) => starts_value = true,
            b'[' | b'{' if depth == MOST_LEVELS => return Some(at),
            b'[' | b'{' if depth > 0 || starts_value => (depth, starts_value) = (depth + 1, true),
            b']' | b'}' if depth > 0 => depth -= 1,
            b',' if depth > 0 => starts_value = true,
            _ => starts_value = false,
        }
        at += 1;
    }
    None
}

/// The offset before the first of `ends` after `at`.
fn last_before(bytes: &[u8], at: usize, ends: &[u8]) -> usize {
    at + bytes[at + 1..].iter().take_while(|byte| !ends.contains(byte)).count()
}

/// A doubled `'` reads as two texts in a row, which comes to the same.
fn closing_quote(bytes: &[u8], open: usize) -> usize {
    let mut at = open + 1;
    while bytes.get(at).is_some_and(|&byte| byte != bytes[open]) {
        at += if bytes[at] == b'\\' && bytes[open] == b'"' { 2 } else { 1 };
    }
    at
}

/// The last offset of the text that `|` or `>` starts: the lines that are indented more than its own.
fn end_of_block(text: &str, at: usize) -> usize {
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let own = indent(text[..at].rsplit(['\r', '\n']).next().unwrap_or_default());
    let lines = text[at..].split_inclusive(['\r', '\n']).enumerate();
    let held = lines.take_while(|&(index, line)| index == 0 || line.trim().is_empty() || indent(line) > own);
    at + held.map(|(_, line)| line.len()).sum::<usize>() - 1
}

#[cfg(test)]
mod tests {
    use super::excess;

    #[test]
    fn brackets_in_text_do_not_count() {
        for line in ["# [{\n", "a: in [0, 1)\n", "a: '[''['\n", "a: { b: \"\\\"[\" }\n", "a: |\n  [\n\n  {\n"] {
            assert_eq!(excess(&line.repeat(100)), None, "{line}");
        }
    }

    #[test]
    fn text_cannot_hide_depth() {
        for level in ["[", "{a: ", "[ \"]\", ", "[ # ]\n", "[it's, ", "&a [", "{\"a\":"] {
            assert!(excess(&format!("doc: |\n  x\nkey: {}", level.repeat(65))).is_some(), "{level}");
            assert_eq!(excess(&format!("key: {}", level.repeat(64))), None, "{level}");
        }
    }
}
