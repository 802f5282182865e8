//! The registers in force at each record that uses them, such as a draw.

use std::rc::Rc;

use gpuspec_core::KeptFrame;

use super::dialect::Dialect;
use super::error::Error;
use crate::{Key, Nest, Visitor};

/// The records of a file that use registers, in the order in which they run.
#[derive(Debug)]
pub struct StateTrace {
    /// Names the registers.
    pub dialect: Dialect,
    /// The records.
    pub checkpoints: Vec<Checkpoint>,
    /// What the user should know of how the file was read.
    pub notes: Vec<String>,
    /// The first thing that is wrong with the file.
    pub damage: Option<Error>,
}

/// A record that uses registers.
#[derive(Debug)]
pub struct Checkpoint {
    /// What it does, such as "draw". No register serves two kinds.
    pub kind: &'static str,
    /// The name of its section.
    pub section: Rc<str>,
    /// The record itself.
    pub record: KeptFrame,
    /// The records in force that set state outside the registers.
    pub settings: Box<[Rc<KeptFrame>]>,
    /// By address, the registers of its kind that have changed since the last record of that kind.
    pub changes: Vec<(u32, RegisterValue)>,
}

impl Checkpoint {
    /// The record's name in dumps.
    pub fn label(&self) -> &'static str {
        self.record.frame().view.record().label
    }

    /// Its offset in its section.
    pub fn offset(&self) -> u64 {
        self.record.frame().offset
    }

    /// Shows `visitor` its fields, and then each setting under its name.
    pub fn walk(&self, visitor: &mut impl Visitor) {
        self.record.frame().walk(visitor);
        for setting in self.settings.iter().map(|setting| setting.frame()) {
            visitor.begin(Key::Name(setting.view.record().label), Nest::Record(setting.view.record()));
            setting.walk(visitor);
            visitor.end();
        }
    }
}

/// What a file shows of a register.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RegisterValue {
    /// No record has written it.
    #[default]
    Unset,
    /// It was loaded from memory, or a listing omits the value.
    Unknown,
    /// It has this value.
    Known(u32),
}

impl StateTrace {
    /// The most records that are held for a comparison.
    const MAX_CHECKPOINTS: usize = 500_000;

    /// A trace with no records.
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, checkpoints: Vec::new(), notes: Vec::new(), damage: None }
    }

    /// Adds the next record.
    pub fn push(&mut self, checkpoint: Checkpoint) -> Result<(), Error> {
        if self.checkpoints.len() == Self::MAX_CHECKPOINTS {
            let limit = Self::MAX_CHECKPOINTS;
            return Err(Error::Usage(format!("--state compares up to {limit} draws and dispatches, and it has more")));
        }
        self.checkpoints.push(checkpoint);
        Ok(())
    }
}
