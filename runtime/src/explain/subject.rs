//! The things in a format that have names.

use crate::{Engines, Enum, Gens, Label, Record, Register};

#[derive(Clone, Copy, Debug)]
pub(super) enum Subject {
    Record(&'static Record),
    Register(&'static Register),
    Enum(&'static Enum),
    Label(&'static Enum, &'static Label),
}

impl Subject {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Record(record) => record.label,
            Self::Register(register) => register.name,
            Self::Enum(labels) => labels.name,
            Self::Label(_, label) => label.name,
        }
    }

    pub(super) fn gens(self) -> Gens {
        match self {
            Self::Record(record) => record.gens,
            Self::Register(register) => register.gens,
            Self::Enum(_) => Gens::ALL,
            Self::Label(_, label) => label.gens,
        }
    }

    pub(super) fn engines(self) -> Engines {
        match self {
            Self::Record(record) => record.engines,
            Self::Register(register) => register.engines,
            Self::Enum(_) | Self::Label(..) => Engines::ALL,
        }
    }

    pub(super) fn record(self) -> Option<&'static Record> {
        match self {
            Self::Record(record) => Some(record),
            Self::Register(register) => register.layout,
            Self::Enum(_) | Self::Label(..) => None,
        }
    }

    pub(super) fn doc(self) -> &'static str {
        match self {
            Self::Register(register) if !register.doc.is_empty() => register.doc,
            Self::Label(_, label) => label.doc,
            _ => self.record().map_or("", |record| record.doc),
        }
    }
}
