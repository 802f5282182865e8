//! The formats to decode with: the built-in ones, or ones that are loaded at run time.

use std::fmt;
use std::rc::Rc;

use super::Error;
use crate::Format;

/// Gives the descriptors to use for each format. The default gives the built-in ones.
#[derive(Clone, Default)]
pub struct Specs(Option<Rc<dyn LoadSpecs>>);

/// Loads descriptors when a format is first needed.
pub trait LoadSpecs {
    /// The descriptors to use in place of `built_in`, with the same generations and engines first.
    fn load(&self, built_in: &'static Format) -> Result<&'static Format, Error>;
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
}

impl fmt::Debug for Specs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.is_some() { "Specs(loaded)" } else { "Specs(built in)" })
    }
}
