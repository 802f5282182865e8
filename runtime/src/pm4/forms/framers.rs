//! What it takes to read each section of a file.

use super::contents::Contents;
use super::ring_name::Language;
use super::section::{HeldSection, SectionContent};
use crate::capture::{Dialect, Error, Options};
use crate::pm4::{Engine, FORMAT};
use crate::{Framer, sdma};

/// A framer for each language and engine of a file, on its generation.
#[derive(Debug)]
pub struct Framers {
    /// The first is for PM4 on the engine that the user gave, if any.
    readers: Vec<SectionReader>,
}

#[derive(Debug)]
struct SectionReader {
    serves: (Language, Option<Engine>),
    dialect: Dialect,
    framer: Framer,
}

impl Contents {
    /// The framers for the generation that the file states or `options` give.
    ///
    /// The copy engine of a generation that has no SDMA becomes one of the other engines.
    pub fn framers(&mut self, options: &Options) -> Result<Framers, Error> {
        let spec = options.specs.get(&FORMAT)?;
        let generation = match (self.generation(options)?, &self.flaw) {
            (Some(generation), _) => generation.into(),
            (None, Some(flaw)) if self.sections.is_empty() && options.generation.is_none() => {
                return Err(flaw.clone().into());
            }
            (None, _) => options.required_generation(spec)?,
        };
        let pm4 = Dialect { engine: options.engine(spec)?, ..Dialect::new(spec, generation) };
        let mut readers = vec![SectionReader::new((Language::Pm4, None), pm4)?];
        for section in self.sections.iter_mut().filter(|section| section.skipped().is_none()) {
            let serves = (section.language, section.engine);
            if readers.iter().any(|reader| reader.serves == serves) {
                continue;
            }
            let dialect = match section.language {
                Language::Sdma => copy_dialect(pm4, options)?,
                _ => Some(Dialect { engine: pm4.engine.or(section.engine.map(Into::into)), ..pm4 }),
            };
            match dialect {
                Some(dialect) => readers.push(SectionReader::new(serves, dialect)?),
                None => section.language = Language::Other,
            }
        }
        let framers = Framers { readers };
        for section in
            self.sections.iter_mut().filter(|section| section.pointers.is_some() && section.skipped().is_none())
        {
            let framer = framers.of(section);
            if let SectionContent::Words(words) = &mut section.content
                && words.complete_last_packet(framer)
            {
                self.notes
                    .push(format!("the write pointer of {} lies within a packet, which is read whole", section.name));
            }
        }
        Ok(framers)
    }
}

/// The two formats name their generations alike.
fn copy_dialect(pm4: Dialect, options: &Options) -> Result<Option<Dialect>, Error> {
    let spec = options.specs.get(&sdma::FORMAT)?;
    let generation = pm4.spec.generation_name(pm4.generation).and_then(|name| spec.generation(name));
    Ok(generation.map(|generation| Dialect::new(spec, generation)))
}

impl SectionReader {
    fn new(serves: (Language, Option<Engine>), dialect: Dialect) -> Result<Self, Error> {
        Ok(Self { serves, dialect, framer: dialect.framer()? })
    }
}

impl Framers {
    /// The dialect of PM4 where the file does not show the engine.
    pub fn pm4(&self) -> Dialect {
        self.readers[0].dialect
    }

    /// The dialect of a section.
    pub fn dialect(&self, section: &HeldSection) -> Dialect {
        self.reader(section).dialect
    }

    /// The framer of a section.
    pub fn of(&self, section: &HeldSection) -> &Framer {
        &self.reader(section).framer
    }

    fn reader(&self, section: &HeldSection) -> &SectionReader {
        let own = self.readers.iter().find(|reader| reader.serves == (section.language, section.engine));
        own.unwrap_or(&self.readers[0])
    }
}
