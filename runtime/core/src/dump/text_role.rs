//! The colours of text.

use anstyle::{AnsiColor, Style};

/// What a piece of text is, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextRole {
    /// The name of a record or a section.
    Heading,
    /// The name of a value or a register.
    Label,
    /// An offset or a size.
    Aside,
    /// Something that the reader should not miss.
    Alert,
    /// What only the second of two inputs has.
    Added,
    /// What only the first of two inputs has.
    Removed,
}

impl TextRole {
    pub(super) fn style(self) -> Style {
        match self {
            Self::Heading => AnsiColor::Cyan.on_default().bold(),
            Self::Label => AnsiColor::Yellow.on_default(),
            Self::Aside => Style::new().dimmed(),
            Self::Alert => AnsiColor::Red.on_default().bold(),
            Self::Added => AnsiColor::Green.on_default(),
            Self::Removed => AnsiColor::Red.on_default(),
        }
    }
}
