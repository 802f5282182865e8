//! The names that kernels have given to engines.

use crate::intel::Engine;

/// Names before Linux 4.16, with today's.
const OLD_NAMES: [(&str, &str); 7] = [
    ("render", "rcs0"),
    ("blt", "bcs0"),
    ("blitter", "bcs0"),
    ("bsd", "vcs0"),
    ("bsd2", "vcs1"),
    ("vebox", "vecs0"),
    ("video enhancement", "vecs0"),
];

/// The name that today's kernels use. An old one calls the same engine `blt` and `blitter ring`.
pub(super) fn modern(name: &str) -> String {
    let name = name.to_ascii_lowercase();
    let name = name.strip_suffix(" ring").unwrap_or(&name);
    match OLD_NAMES.iter().find(|(old, _)| *old == name) {
        Some(&(_, modern)) => modern.into(),
        None if name.ends_with("cs") => format!("{name}0"),
        None => name.into(),
    }
}

/// The kind of commands that an engine takes.
pub(super) fn class(name: &str) -> Option<Engine> {
    match modern(name).trim_end_matches(|last: char| last.is_ascii_digit()) {
        "rcs" => Some(Engine::Render),
        "bcs" => Some(Engine::Copy),
        "vcs" | "vecs" => Some(Engine::Video),
        "ccs" => Some(Engine::Compute),
        _ => None,
    }
}
