//! Undoes what logs and mail do to lines, where a line of ascii85 could pass for a prefix.

use crate::input::Line;
use crate::intel::hang_dump::ascii85;

/// From this length on, a line with no space is data even if it has a character that ascii85 lacks.
const SURELY_DATA: usize = 40;
/// Valid ascii85 that people put after a paste, or in place of what they leave out.
const NOT_DATA: [&str; 6] = ["```", "...", "[...]", "(...)", "<snip>", "[snip]"];

/// What stands before the text of each line.
#[derive(Debug, Default)]
pub(super) struct Margin {
    /// How many words it has.
    words: usize,
    /// The last character of a margin that touches the text, such as `>>` or `<3>`, and how often its last word has that.
    touching: Option<(char, usize)>,
}

impl Margin {
    /// Learns from a line that is surely no data, and what cleaning left of it.
    pub fn learn(&mut self, raw: &str, text: &str) {
        let margin = raw.trim_end().strip_suffix(text).unwrap_or_default().trim_start_matches('\u{feff}');
        self.words = margin.split_whitespace().count();
        match margin.chars().next_back() {
            None => self.touching = None,
            // The space may be the line's own indent.
            Some(last) if last.is_whitespace() => {}
            Some(last) => {
                let word = margin.rsplit(char::is_whitespace).next().unwrap_or_default();
                self.touching = Some((last, word.matches(last).count()));
            }
        }
    }

    /// The data on a line, if it goes on with that of the line before. It is empty for a blank line.
    pub fn continued<'a>(&self, raw: &'a str, text: &'a str) -> Option<&'a str> {
        if text.contains([' ', '\t']) {
            return None;
        }
        if text.is_empty() && self.touching.is_none() && raw.split_whitespace().count() <= self.words {
            return Some("");
        }
        // Cleaning may have taken the start of the data for a prefix.
        let word =
            if raw.trim_end().ends_with(text) { raw.trim_end().rsplit(char::is_whitespace).next()? } else { text };
        let past_margin = self.touching.and_then(|(last, count)| word.splitn(count + 1, last).nth(count));
        let data = past_margin.unwrap_or(word);
        let is_data =
            data.len() >= SURELY_DATA || (data.bytes().all(ascii85::is_character) && !NOT_DATA.contains(&data));
        is_data.then_some(data)
    }
}

/// A line without any prefix, those of Intel's drivers included.
pub(super) fn cleaned(line: Line<'_>) -> &str {
    without_capture_prefix(line.cleaned().text)
}

/// Drops what the drivers add to a dump that they write to the kernel's log.
pub(super) fn without_capture_prefix(mut text: &str) -> &str {
    // i915 writes `[Capture/1.23] >text<`, with braces on the side where it splits a line.
    if let Some((_, rest)) = text.strip_prefix("[Capture/").and_then(|rest| rest.split_once("] ")) {
        let inner = rest.strip_prefix(['>', '}']).and_then(|rest| rest.strip_suffix(['<', '{']));
        return inner.unwrap_or(rest).trim();
    }
    // xe writes `Tile0: GT0: Capture 1.23: text`.
    for word in ["Tile", "GT", "Capture "] {
        let number = text.strip_prefix(word).filter(|rest| rest.starts_with(|first: char| first.is_ascii_digit()));
        let after = number.map(|rest| rest.trim_start_matches(|digit: char| digit.is_ascii_digit() || digit == '.'));
        let rest =
            after.and_then(|rest| rest.strip_prefix(':')).filter(|rest| rest.is_empty() || rest.starts_with(' '));
        text = rest.map_or(text, str::trim_start);
    }
    text
}
