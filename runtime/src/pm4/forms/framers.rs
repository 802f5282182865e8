//! What it takes to read each section of a file.

use super::contents::Contents;
use super::ring_name::Language;
use super::section::HeldSection;
use crate::Framer;
use crate::capture::{Dialect, Error, Options};
use crate::pm4::FORMAT;

/// A framer for each language of a file, on its generation.
#[derive(Debug)]
pub struct Framers {
    pm4: (Dialect, Framer),
}

impl Contents {
    /// The framers for the generation that the file states or `options` give.
    pub fn framers(&mut self, options: &Options) -> Result<Framers, Error> {
        let spec = options.specs.get(&FORMAT)?;
        let generation = match (self.generation(options)?, &self.flaw) {
            (Some(generation), _) => generation.into(),
            (None, Some(flaw)) if self.sections.is_empty() && options.generation.is_none() => {
                return Err(flaw.clone().into());
            }
            (None, _) => options.required_generation(spec)?,
        };
        for section in self.sections.iter_mut().filter(|section| section.language == Language::Sdma) {
            section.language = Language::Other;
        }
        let pm4 = Dialect::new(spec, generation);
        Ok(Framers { pm4: (pm4, pm4.framer()?) })
    }
}

impl Framers {
    /// The dialect of PM4.
    pub fn pm4(&self) -> Dialect {
        self.pm4.0
    }

    /// The dialect of a section.
    pub fn dialect(&self, section: &HeldSection) -> Dialect {
        self.pair(section).0
    }

    /// The framer of a section.
    pub fn of(&self, section: &HeldSection) -> &Framer {
        &self.pair(section).1
    }

    fn pair(&self, _section: &HeldSection) -> &(Dialect, Framer) {
        &self.pm4
    }
}
