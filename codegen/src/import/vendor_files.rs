//! What the reader of each kind of vendor table gives.

use super::error::Error;
use super::notes::Notes;
use super::table::Table;

/// The files of one vendor, read as far as is needed to list their generations.
pub(super) trait VendorFiles {
    fn generations(&self) -> Vec<String>;

    fn table(&self, generation: &str, notes: &mut Notes) -> Result<Table, Error>;
}
