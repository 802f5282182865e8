//! A file for the pages of a trace that writes more than should stay in memory.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::space::PAGE_SIZE;

/// A page's place in the file.
#[derive(Clone, Copy, Debug)]
pub(super) struct PageSlot(u32);

#[derive(Debug, Default)]
pub(super) struct Overflow {
    /// Makes the file when it is first needed. With none, all pages stay in memory.
    pub create: Option<fn() -> io::Result<File>>,
    /// Why a page could not be read back.
    pub failure: OnceLock<io::Error>,
    file: Mutex<Option<File>>,
    slots: u32,
}

impl Overflow {
    /// Saves a page in its old slot, or in a new one.
    pub fn save(&mut self, slot: Option<PageSlot>, bytes: &[u8]) -> io::Result<PageSlot> {
        let file = match self.file.get_mut().unwrap_or_else(PoisonError::into_inner) {
            Some(file) => file,
            none => none.insert(self.create.ok_or(io::ErrorKind::Unsupported)?()?),
        };
        let slot = slot.unwrap_or(PageSlot(self.slots));
        self.slots = self.slots.max(slot.0.checked_add(1).ok_or(io::ErrorKind::FileTooLarge)?);
        file.seek(slot.start())?;
        file.write_all(bytes).map(|()| slot)
    }

    pub fn load(&self, slot: PageSlot, size: usize) -> Option<Vec<u8>> {
        let (mut file, mut bytes) = (self.file.lock().unwrap_or_else(PoisonError::into_inner), vec![0; size]);
        let file = file.as_mut()?;
        let outcome = file.seek(slot.start()).and_then(|_| file.read_exact(&mut bytes));
        outcome.map(|()| bytes).map_err(|error| self.failure.set(error)).ok()
    }
}

impl PageSlot {
    fn start(self) -> SeekFrom {
        SeekFrom::Start(u64::from(self.0) * PAGE_SIZE)
    }
}
