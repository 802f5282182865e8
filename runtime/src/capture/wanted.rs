//! Which records to show.

use super::error::Error;
use crate::text::{did_you_mean, printable};
use crate::{Format, Record};

/// The records that the user wants to see. The default is all.
#[derive(Clone, Debug, Default)]
pub struct Wanted {
    /// Their names in dumps, in any case. No names means all.
    pub only: Vec<String>,
}

/// A [`Wanted`] for one format.
#[derive(Clone, Debug)]
pub struct Filter(Option<Vec<bool>>);

impl Wanted {
    /// Whether it leaves out anything.
    pub fn is_partial(&self) -> bool {
        !self.only.is_empty()
    }

    /// Refuses a name that none of the formats has, as a slip would select nothing.
    pub fn check(&self, specs: &[&'static Format]) -> Result<(), Error> {
        let records = || specs.iter().flat_map(|spec| spec.records);
        match self.only.iter().find(|name| !records().any(|record| is_named(record, name))) {
            Some(name) => {
                let hint = did_you_mean(name, records().map(|record| record.label));
                Err(Error::Usage(format!("no record is called `{}`{hint}", printable(name))))
            }
            None => Ok(()),
        }
    }

    /// The test for the records of `spec`.
    pub fn filter(&self, spec: &Format) -> Filter {
        let by_id = spec.records.iter().map(|record| self.only.iter().any(|name| is_named(record, name)));
        Filter(self.is_partial().then(|| by_id.collect()))
    }
}

fn is_named(record: &Record, name: &str) -> bool {
    record.label.eq_ignore_ascii_case(name.trim())
}

impl Filter {
    /// Whether a record is to be shown.
    #[inline]
    pub fn shows(&self, record: &Record) -> bool {
        self.0.as_ref().is_none_or(|by_id| by_id[record.id as usize])
    }
}
