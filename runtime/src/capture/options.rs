//! What the user says of a file.

use std::fmt;

use super::dialect::Dialect;
use super::error::Error;
use super::specs::Specs;
use crate::text::{did_you_mean, printable};
use crate::{Engine, Format, Generation, Record};

/// What a file may not say itself, and how to read it.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The name of the kind of file.
    pub format: Option<String>,
    /// The name of a generation or revision.
    pub generation: Option<String>,
    /// The name of an OA report's layout.
    pub layout: Option<String>,
    /// The name of the engine that runs a bare batch buffer.
    pub engine: Option<String>,
    /// Whether to read the part of a ring that the GPU has consumed too.
    pub history: bool,
    /// Whether dumps show the registers in force at each draw and dispatch.
    pub state: bool,
    /// The formats to decode with.
    pub specs: Specs,
}

/// An option that only some kinds of file have a use for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// [`Options::generation`].
    Generation,
    /// [`Options::layout`].
    Layout,
    /// [`Options::engine`].
    Engine,
    /// [`Options::history`].
    History,
    /// [`Options::state`].
    State,
}

impl Options {
    /// The settings that the user gave.
    pub fn settings(&self) -> impl Iterator<Item = Setting> {
        let all = [
            (Setting::Generation, self.generation.is_some()),
            (Setting::Layout, self.layout.is_some()),
            (Setting::Engine, self.engine.is_some()),
            (Setting::History, self.history),
            (Setting::State, self.state),
        ];
        all.into_iter().filter_map(|(setting, is_given)| is_given.then_some(setting))
    }

    /// The generation of `spec` that the user named, if any.
    pub fn generation(&self, spec: &Format) -> Result<Option<Generation>, Error> {
        let name = self.generation.as_deref().filter(|_| !spec.generations.is_empty());
        name.map(|name| spec.generation(name).ok_or_else(|| unknown("generation", name, spec.generations))).transpose()
    }

    /// The generation, for a file that does not say it.
    pub fn required_generation(&self, spec: &Format) -> Result<Generation, Error> {
        match self.generation(spec)? {
            None if !spec.generations.is_empty() => Err(missing("generation", "--gen", spec.generations)),
            generation => Ok(generation.unwrap_or_default()),
        }
    }

    /// The dialect of a stream that says nothing of itself, with any specs laid over `built_in`.
    pub fn dialect(&self, built_in: &'static Format) -> Result<Dialect, Error> {
        let spec = self.specs.get(built_in)?;
        Ok(Dialect { engine: self.engine(spec)?, ..Dialect::new(spec, self.required_generation(spec)?) })
    }

    /// The record of `spec` that repeats in a file that does not say which.
    pub fn required_layout(&self, spec: &Format) -> Result<&'static Record, Error> {
        let names: Vec<_> = spec.records.iter().map(|record| record.name).collect();
        let name = self.layout.as_deref().ok_or_else(|| missing("layout", "--layout", &names))?;
        spec.record(name).ok_or_else(|| unknown("layout", name, &names))
    }

    /// The engine of `spec` that the user named, if any.
    pub fn engine(&self, spec: &Format) -> Result<Option<Engine>, Error> {
        self.engine
            .as_deref()
            .map(|name| spec.engine(name).ok_or_else(|| unknown("engine", name, spec.engines)))
            .transpose()
    }
}

/// The option as the command line spells it.
impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Generation => "--gen",
            Self::Layout => "--layout",
            Self::Engine => "--engine",
            Self::History => "--history",
            Self::State => "--state",
        })
    }
}

fn missing(what: &str, option: &str, choices: &[&str]) -> Error {
    Error::Usage(format!("the file does not say its {what}; give {option} with one of {}", choices.join(", ")))
}

pub(crate) fn unknown(what: &str, name: &str, choices: &[&str]) -> Error {
    let hint = did_you_mean(name, choices.iter().copied());
    Error::Usage(format!("unknown {what} `{}` (the choices are {}){hint}", printable(name), choices.join(", ")))
}
