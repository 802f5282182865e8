//! Why some JSON cannot be encoded.

use std::fmt;
use std::string::{String, ToString};

use crate::{Error, Key};

/// A value that cannot be encoded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JsonError {
    /// The way to the value, such as `slots[2].address`. Empty for the record as a whole.
    pub path: String,
    /// What is wrong with it.
    pub problem: String,
}

impl JsonError {
    /// An error in the value at hand.
    pub fn new(problem: impl fmt::Display) -> Self {
        Self { path: String::new(), problem: problem.to_string() }
    }

    /// The same error, seen from the list or record that holds the value under `key`.
    #[must_use]
    pub fn within(mut self, key: Key<'_>) -> Self {
        let dot = if self.path.is_empty() || self.path.starts_with('[') { "" } else { "." };
        self.path = format!("{key}{dot}{}", self.path);
        self
    }
}

impl From<Error> for JsonError {
    fn from(error: Error) -> Self {
        match error.field {
            "" => Self::new(error.what()),
            field => Self::new(error.cause).within(Key::Name(field)),
        }
    }
}

impl fmt::Display for JsonError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.path.is_empty() { "" } else { ": " };
        crate::text::printable(&format!("{}{separator}{}", self.path, self.problem)).fmt(f)
    }
}

impl std::error::Error for JsonError {}
