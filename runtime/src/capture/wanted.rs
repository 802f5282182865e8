//! Which records to show, and how much of them.

use std::ops::RangeInclusive;

use glob::{MatchOptions, Pattern};

use super::condition::{FieldTest, FormatTest};
use super::dialect::Dialect;
use super::error::Error;
use super::pointing::Target;
use crate::dump::{TextRole, TextWriter};
use crate::text::{did_you_mean, printable};
use crate::{Format, Frame, Record};

/// The records that the user wants to see: those that pass every test. The default is all.
#[derive(Clone, Debug, Default)]
pub struct Wanted {
    /// Globs for their names in dumps, in any case. None means all.
    pub only: Vec<Pattern>,
    /// Globs for the names that they must not have.
    pub except: Vec<Pattern>,
    /// What must hold of their fields.
    pub tests: Vec<FieldTest>,
    /// The addresses that they must point into.
    pub address: Option<RangeInclusive<u64>>,
    /// The offsets that they must have a byte within. For a trace's commands these are GPU addresses.
    pub offsets: Option<RangeInclusive<u64>>,
    /// The draws and dispatches, counted from 0, that they must be or lead up to.
    pub draws: Option<RangeInclusive<u64>>,
    /// Whether to leave out their fields.
    pub headers: bool,
}

/// Picks the [`Wanted`] records of one file, which it must be shown all of.
#[derive(Debug)]
pub struct Filter<'w> {
    wanted: &'w Wanted,
    is_partial: bool,
    /// The current one first.
    formats: Vec<FormatFilter<'w>>,
    /// How many draws and dispatches there have been.
    draws: u64,
}

#[derive(Debug)]
struct FormatFilter<'w> {
    name: &'static str,
    /// By record id.
    kinds: Vec<RecordKind>,
    tests: Vec<FormatTest<'w>>,
}

/// What follows from a record's descriptor alone.
#[derive(Clone, Copy, Debug)]
struct RecordKind {
    may_be_shown: bool,
    is_draw: bool,
    is_padding: bool,
}

/// A record that is to be shown.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pick {
    /// Its number among the draws and dispatches, if it is one and a range of those is wanted.
    pub draw: Option<u64>,
    /// Whether the spec says that it only fills room.
    pub is_padding: bool,
}

impl Pick {
    /// Adds the number of a draw to its heading.
    #[inline]
    pub fn mark(self, text: &mut TextWriter<'_>) {
        if let Some(number) = self.draw {
            text.styled(TextRole::Label, |out| write!(out, "  draw {number}"));
        }
    }
}

impl Wanted {
    /// Whether it may leave out any record.
    pub fn is_partial(&self) -> bool {
        let ranges = [&self.address, &self.offsets, &self.draws];
        self.only.len() + self.except.len() + self.tests.len() > 0 || ranges.iter().any(|range| range.is_some())
    }

    /// The filter for records of these formats. Refuses a name that none of them has, as a slip would find nothing.
    pub fn filter(&self, specs: &[&'static Format]) -> Result<Filter<'_>, Error> {
        let records = || specs.iter().flat_map(|spec| spec.records);
        if let Some(glob) =
            self.only.iter().chain(&self.except).find(|glob| !records().any(|record| is_named(record, glob)))
        {
            let hint = did_you_mean(glob.as_str(), records().map(|record| record.label));
            return Err(Error::Usage(format!("no record is called `{}`{hint}", printable(glob.as_str()))));
        }
        self.tests.iter().try_for_each(|test| test.check(specs))?;
        let formats = Vec::from_iter(specs.iter().map(|spec| self.for_format(spec)));
        if self.draws.is_some() && !formats.iter().flat_map(|format| &format.kinds).any(|kind| kind.is_draw) {
            return Err(Error::Usage("--draws does not apply: these records have no draws or dispatches".into()));
        }
        Ok(Filter { wanted: self, is_partial: self.is_partial(), formats, draws: 0 })
    }

    fn for_format(&self, spec: &Format) -> FormatFilter<'_> {
        let tests = Vec::from_iter(self.tests.iter().map(|test| test.for_format(spec)));
        let kinds = spec.records.iter().map(|record| self.kind(record, &tests)).collect();
        FormatFilter { name: spec.name, kinds, tests }
    }

    fn kind(&self, record: &Record, tests: &[FormatTest<'_>]) -> RecordKind {
        let is_among = |globs: &[Pattern]| globs.iter().any(|glob| is_named(record, glob));
        let is_named = (self.only.is_empty() || is_among(&self.only)) && !is_among(&self.except);
        RecordKind {
            may_be_shown: is_named && tests.iter().all(|test| test.concerns(record)),
            is_draw: record.has_tag("draw") || record.has_tag("dispatch"),
            is_padding: record.has_tag("padding"),
        }
    }
}

fn is_named(record: &Record, glob: &Pattern) -> bool {
    glob.matches_with(record.label, MatchOptions { case_sensitive: false, ..MatchOptions::new() })
}

impl Filter<'_> {
    /// Says that the records from here on are of this format.
    pub fn turn_to(&mut self, spec: &Format) {
        let index = self.formats.iter().position(|format| format.name == spec.name);
        self.formats.swap(0, index.expect("the filter is for this format"));
    }

    /// Takes the next record, and gives how to show it if it is wanted.
    #[inline]
    pub fn pick(&mut self, dialect: &Dialect, frame: &Frame<'_>) -> Option<Pick> {
        let (kind, draw) = (self.formats[0].kinds[frame.view.record().id as usize], self.draws);
        self.draws += u64::from(kind.is_draw);
        if self.is_partial {
            self.test(kind, draw, dialect, frame)
        } else {
            Some(Pick { draw: None, is_padding: kind.is_padding })
        }
    }

    fn test(&self, kind: RecordKind, draw: u64, dialect: &Dialect, frame: &Frame<'_>) -> Option<Pick> {
        let Wanted { address, offsets, draws, .. } = self.wanted;
        let end = frame.offset.saturating_add(frame.view.bytes().len() as u64);
        let is_wanted = kind.may_be_shown
            && draws.as_ref().is_none_or(|draws| draws.contains(&draw))
            && offsets.as_ref().is_none_or(|offsets| frame.offset <= *offsets.end() && end > *offsets.start())
            && self.formats[0].tests.iter().all(|test| test.holds(dialect, frame))
            && address.as_ref().is_none_or(|range| Target(range).is_hit_by(dialect, frame));
        is_wanted.then(|| Pick { draw: (kind.is_draw && draws.is_some()).then_some(draw), is_padding: kind.is_padding })
    }
}
