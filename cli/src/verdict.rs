//! The first screen of a hang report: findings under labels, each marked with how sure it is.
//!
//! ```text
//! Process   game (pid 1000)
//! Work      likely: DISPATCH_DIRECT dim_x=33
//!           possible: any of the 2 before it
//! Evidence  CP_IB1_BUFSZ leaves 2 of 30 words to fetch
//! ```

use std::fmt::Display;

use gpuspec::Certainty;
use gpuspec::dump::{TextRole, TextWriter};
use gpuspec::text::printable;

/// A screen's lines, less one for the blank line before the detail.
const LINES: usize = 24;
const COLUMNS: usize = 120;
const LABEL_WIDTH: usize = 10;
const WRAPPED_INDENT: &str = "  ";
const CUT_MARK: &str = " ...";

/// Findings, grouped by label in the order in which the labels first came.
#[derive(Default)]
pub struct Verdict {
    groups: Vec<Group>,
}

struct Group {
    label: &'static str,
    lines: Vec<String>,
    is_cut: bool,
}

impl Verdict {
    /// Adds what the file states. Within a label, put what matters most first: the last lines go if room runs out.
    pub fn known(&mut self, label: &'static str, finding: impl Display) {
        self.add(label, Certainty::Known, finding);
    }

    /// Adds a finding, which may hold text from the file.
    pub fn add(&mut self, label: &'static str, certainty: Certainty, finding: impl Display) {
        let mark = match certainty {
            Certainty::Known => "",
            Certainty::Likely => "likely: ",
            Certainty::Possible => "possible: ",
        };
        let finding = format!("{mark}{}", printable(&finding.to_string()));
        let options = textwrap::Options::new(COLUMNS - LABEL_WIDTH - CUT_MARK.len())
            .subsequent_indent(WRAPPED_INDENT)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        let lines = textwrap::wrap(&finding, options).into_iter().map(String::from);
        match self.groups.iter_mut().find(|group| group.label == label) {
            Some(group) => group.lines.extend(lines),
            None => self.groups.push(Group { label, lines: lines.collect(), is_cut: false }),
        }
    }

    /// Writes the findings, shortening the longest groups until all fit the screen.
    pub fn write(mut self, text: &mut TextWriter<'_>) {
        self.fit();
        for Group { label, lines, is_cut } in &self.groups {
            for (index, line) in lines.iter().enumerate() {
                let label = if index == 0 { label } else { "" };
                text.styled(TextRole::Heading, |out| out.str(label));
                text.out.spaces(LABEL_WIDTH.saturating_sub(label.len()));
                text.out.str(line);
                if *is_cut && index + 1 == lines.len() {
                    text.out.str(CUT_MARK);
                }
                text.out.str("\n");
            }
        }
    }

    fn fit(&mut self) {
        let total: usize = self.groups.iter().map(|group| group.lines.len()).sum();
        for _ in LINES..total {
            // Of equally long groups, this is the last.
            if let Some(longest) = self.groups.iter_mut().max_by_key(|group| group.lines.len()) {
                longest.lines.pop();
                longest.is_cut = true;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn findings_are_grouped_marked_and_escaped() {
        let mut verdict = Verdict::default();
        verdict.add("Work", Certainty::Likely, "a draw");
        verdict.known("Process", "a\x1bb");
        verdict.add("Work", Certainty::Possible, "a wait");
        let expected = "Work      likely: a draw\n          possible: a wait\nProcess   a\\u{1b}b\n";
        assert_eq!(TextWriter::to_string(|text| verdict.write(text)), expected);
    }

    #[test]
    fn too_much_still_fits_the_screen_and_keeps_every_label() {
        let mut verdict = Verdict::default();
        verdict.known("Busy", "unit ".repeat(2000));
        verdict.known("Process", "x".repeat(500));
        verdict.known("Evidence", "the last");
        let text = TextWriter::to_string(|text| verdict.write(text));
        assert_eq!(text.lines().count(), 24);
        assert!(text.lines().all(|line| line.len() <= 120));
        assert!(text.contains("unit ...\nProcess ") && text.ends_with("Evidence  the last\n"), "{text}");
    }
}
