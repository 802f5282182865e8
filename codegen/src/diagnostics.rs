//! Errors in specs, with their places.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use gpuspec_core::text::did_you_mean;

use crate::Source;
use crate::source::shown;
use crate::syntax::Text;

/// How many errors are shown.
const MOST_SHOWN: usize = 200;
/// How many names are looked at for hints in all, so that many errors among many names stay quick.
const MOST_COMPARED: usize = 200_000;

/// Every error that was found in a set of specs.
#[derive(Clone)]
pub struct Diagnostics {
    sources: Vec<Source>,
    errors: Vec<Diagnostic>,
    compared: usize,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Diagnostic {
    place: SourceRange,
    message: String,
    /// The other party to a clash, and what it is.
    other: Option<(SourceRange, String)>,
    /// Whether the loader left something out here, so that other errors on the line would be echoes.
    left_out: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SourceRange {
    source: usize,
    start: usize,
    end: usize,
}

impl Diagnostics {
    pub(crate) fn new(sources: &[Source]) -> Self {
        Self { sources: sources.to_vec(), errors: Vec::new(), compared: 0 }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.errors.is_empty()
    }

    /// How many errors have been reported, repeats included.
    pub(crate) fn count(&self) -> usize {
        self.errors.len()
    }

    /// "; did you mean `x`?", or nothing if no known name is close.
    pub(crate) fn hint<'a>(&mut self, word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
        if self.compared > MOST_COMPARED {
            return String::new();
        }
        did_you_mean(word, known.into_iter().inspect(|_| self.compared += 1))
    }

    /// Reports an error. Gives `None`, so that a check can end with it.
    pub(crate) fn error<T>(&mut self, at: Text, message: impl fmt::Display) -> Option<T> {
        self.errors.push(self.plain(at, message));
        None
    }

    /// Reports an error with no value to give up on.
    pub(crate) fn report(&mut self, at: Text, message: impl fmt::Display) {
        self.error::<()>(at, message);
    }

    /// Reports something that the loader had to leave out.
    pub(crate) fn left_out(&mut self, at: Text, message: impl fmt::Display) {
        self.errors.push(Diagnostic { left_out: true, ..self.plain(at, message) });
    }

    /// Reports that `at` cannot stand with `other`.
    pub(crate) fn clash(&mut self, at: Text, message: impl fmt::Display, other: Text, what: impl fmt::Display) {
        let other = Some((self.place(other), what.to_string()));
        self.errors.push(Diagnostic { other, ..self.plain(at, message) });
    }

    fn plain(&self, at: Text, message: impl fmt::Display) -> Diagnostic {
        Diagnostic { place: self.place(at), message: message.to_string(), other: None, left_out: false }
    }

    /// A text's place is a slice of its source, so the addresses say which source and where.
    fn place(&self, text: Text) -> SourceRange {
        let address = text.place().as_ptr().addr();
        let within = |(index, source): (usize, &Source)| {
            let start = address.checked_sub(source.text.as_ptr().addr())?;
            let end = start + text.place().len();
            (end <= source.text.len()).then_some(SourceRange { source: index, start, end })
        };
        self.sources.iter().enumerate().find_map(within).unwrap_or(SourceRange { source: 0, start: 0, end: 0 })
    }

    fn line(&self, place: SourceRange) -> (usize, usize) {
        (place.source, self.sources[place.source].text[..place.start].rfind('\n').map_or(0, |end| end + 1))
    }

    /// The errors as rustc would show them, in the order of the files.
    pub fn render(&self, colour: bool) -> String {
        let errors: BTreeSet<_> = self.errors.iter().collect();
        let left_out = errors.iter().filter(|error| error.left_out).take(MOST_SHOWN);
        let incomplete: BTreeSet<_> = left_out.map(|error| self.line(error.place)).collect();
        let is_echo = |error: &Diagnostic| !error.left_out && incomplete.contains(&self.line(error.place));
        let mut errors = errors.into_iter();
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        let first = errors.by_ref().filter(|error| !is_echo(error)).take(MOST_SHOWN);
        let mut shown: Vec<_> = first.map(|error| renderer.render(&[self.group(error)])).collect();
        if errors.len() > 0 {
            shown.push(format!("{} more errors are not shown", errors.len()));
        }
        shown.join("\n\n")
    }

    fn group<'a>(&'a self, error: &'a Diagnostic) -> annotate_snippets::Group<'a> {
        let snippet = |place: SourceRange| {
            let source = &self.sources[place.source];
            Snippet::source(source.text).path(shown(&source.path))
        };
        let title = Level::ERROR.primary_title(&error.message);
        let primary = snippet(error.place).annotation(AnnotationKind::Primary.span(error.place.range()));
        let Some((place, what)) = &error.other else { return title.element(primary) };
        let context = AnnotationKind::Context.span(place.range()).label(what);
        if place.source == error.place.source {
            title.element(primary.annotation(context))
        } else {
            title.element(primary).element(snippet(*place).annotation(context))
        }
    }
}

impl SourceRange {
    fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Diagnostics {}
