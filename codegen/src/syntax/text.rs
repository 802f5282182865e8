//! A scalar and its place.

use std::fmt;
use std::ops::Deref;

/// A scalar from a spec. Its place is a slice of the source text.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Text {
    value: &'static str,
    place: &'static str,
}

impl Text {
    /// Text that stands in a source just as it reads.
    pub(crate) fn at(place: &'static str) -> Self {
        Self { value: place, place }
    }

    /// Other text, whose errors are shown at this one.
    pub(crate) fn with(self, value: impl Into<String>) -> Self {
        Self { value: value.into().leak(), place: self.place }
    }

    /// A piece of this text, with its own place if that is known.
    pub(crate) fn piece(self, piece: &'static str) -> Self {
        if std::ptr::eq(self.value, self.place) { Self::at(piece) } else { Self { value: piece, ..self } }
    }

    /// The pieces between each `separator`, without the spaces around them.
    pub(crate) fn pieces(self, separator: char) -> impl Iterator<Item = Self> {
        self.value.split(separator).map(move |piece| self.piece(piece.trim()))
    }

    pub(crate) fn as_str(self) -> &'static str {
        self.value
    }

    pub(crate) fn place(self) -> &'static str {
        self.place
    }
}

/// Whether a flag is set. The checks report one that is neither `true` nor `false`.
pub(crate) fn is_true(flag: Option<Text>) -> bool {
    flag.is_some_and(|flag| flag.eq_ignore_ascii_case("true"))
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        self.value
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        gpuspec_core::text::printable(self.value).fmt(f)
    }
}
