//! The formats to decode with: the built-in ones, or ones that are loaded at run time.

use std::fmt;
use std::rc::Rc;

use super::error::Error;
use crate::Format;

/// Gives the descriptors to use for each format. The default gives the built-in ones.
#[derive(Clone, Default)]
pub struct Specs(Option<Rc<dyn LoadSpecs>>);

/// Loads descriptors when a format is first needed.
pub trait LoadSpecs {
    /// The descriptors to use in place of `built_in`, with the same generations and engines first.
    fn load(&self, built_in: &'static Format) -> Result<&'static Format, Error>;

    /// The same for encoding a JSON dump of version 1, whose records had the layouts of that release.
    fn load_version_1(&self, built_in: &'static Format) -> Result<&'static Format, Error>;

    /// The formats that are not built in.
    fn added(&self) -> &[&'static Format];
}

impl Specs {
    /// Takes descriptors from `loader`.
    pub fn new(loader: impl LoadSpecs + 'static) -> Self {
        Self(Some(Rc::new(loader)))
    }

    /// The descriptors to use for a format.
    pub fn get(&self, built_in: &'static Format) -> Result<&'static Format, Error> {
        self.0.as_ref().map_or(Ok(built_in), |loader| loader.load(built_in))
    }

    /// The descriptors with which to encode a JSON dump of `version`.
    pub fn of_version(&self, built_in: &'static Format, version: u64) -> Result<&'static Format, Error> {
        match (version, &self.0) {
            (1, Some(loader)) => loader.load_version_1(built_in),
            (1, None) => Err(Error::Usage("a dump of version 1 needs `Specs::load`, if only of no folders".into())),
            _ => self.get(built_in),
        }
    }

    /// The formats that are not built in.
    pub fn added(&self) -> &[&'static Format] {
        self.0.as_ref().map_or(&[], |loader| loader.added())
    }
}

impl fmt::Debug for Specs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.is_some() { "Specs(loaded)" } else { "Specs(built in)" })
    }
}
