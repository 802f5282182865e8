//! An open file.

use super::dialect::Dialect;
use super::error::Error;
use super::hooks::Summarise;
use super::section::Section;
use super::survey::Survey;
use crate::input::{Input, Whole};
use crate::report::Fields;
use crate::{Format, Reader};

/// An open file, whose records have not been read yet.
pub struct Capture {
    /// How it is read. A section may have its own dialect.
    pub dialect: Dialect,
    /// What it says outside its sections, such as a fault.
    pub facts: Fields,
    /// Its streams of records. Most files have one.
    pub sections: Vec<Section>,
    /// What it is, such as "a ring", if it holds more than its records.
    pub container: Option<&'static str>,
    /// What the user should know of how it was read, such as a choice that was made for them.
    pub notes: Vec<String>,
    /// What is wrong with what surrounds the records. The sections hold what could be read.
    pub flaw: Option<Error>,
    /// The odd records that have been read.
    pub survey: Survey,
    /// Adds what the records mean to `stats`.
    pub summariser: Option<Box<dyn Summarise>>,
}

impl Capture {
    /// A capture with these sections, and nothing more to say of them. Their names must differ.
    pub fn new(dialect: Dialect, sections: Vec<Section>) -> Self {
        let (facts, notes, survey) = Default::default();
        Self { dialect, facts, sections, container: None, notes, flaw: None, survey, summariser: None }
    }

    /// A file that is one stream, read in chunks.
    pub fn streamed(dialect: Dialect, input: Input) -> Result<Self, Error> {
        Ok(Self::new(dialect, vec![Section::new(dialect, Reader::new(dialect.framer()?, input))]))
    }

    /// A file that is one stream, and is in memory.
    pub fn whole(dialect: Dialect, file: Whole) -> Result<Self, Error> {
        let reader = Reader::whole(dialect.framer()?, file.bytes).ended_by(file.failure);
        Ok(Self::new(dialect, vec![Section::new(dialect, reader)]))
    }

    /// The formats of its sections, each once.
    pub fn specs(&self) -> Vec<&'static Format> {
        let mut specs = vec![self.dialect.spec];
        for section in &self.sections {
            if !specs.iter().any(|spec| spec.name == section.dialect.spec.name) {
                specs.push(section.dialect.spec);
            }
        }
        specs
    }

    /// Ends the reading, and gives the first error. The others, and the survey's findings, become notes.
    ///
    /// Sections are independent, so damage in one need not have stopped the next: `errors` has what ended each.
    pub fn finish(&mut self, errors: impl IntoIterator<Item = Error>) -> Result<(), Error> {
        self.sections.iter_mut().for_each(Section::close);
        let mut errors = self.survey.damage().into_iter().chain(errors).chain(self.flaw.take());
        let first = errors.next();
        self.notes.extend(errors.map(|error| error.to_string()).chain(self.survey.notes()));
        first.map_or(Ok(()), Err)
    }
}
