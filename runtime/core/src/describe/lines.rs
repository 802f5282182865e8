//! Joins texts into lines.

use std::string::String;
use std::vec::Vec;

/// One line of texts in columns of these widths. A longer text moves only the rest of its own line.
pub(crate) fn columns(cells: &[(&str, usize)]) -> String {
    const GAP: usize = 2;
    let (mut line, mut stop) = (String::new(), 0);
    for (text, width) in cells {
        stop += width + GAP;
        line = format!("{:<stop$}", format!("{line}{text}{:GAP$}", ""));
    }
    format!("{}\n", line.trim_end())
}

/// The parts that are not empty, with commas between them.
pub fn listed(parts: &[&str]) -> String {
    let parts: Vec<_> = parts.iter().copied().filter(|part| !part.is_empty()).collect();
    parts.join(", ")
}
