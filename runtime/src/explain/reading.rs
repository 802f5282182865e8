//! One thing that a query may stand for.

use serde::Serialize;

use crate::report::{Fields, Hex};

/// One reading of a query.
#[derive(Clone, Debug, Serialize)]
pub struct Reading {
    /// The format that has it.
    pub format: &'static str,
    /// Its name in dumps.
    pub name: &'static str,
    /// What the query is of it.
    pub matched: Match,
    /// The generations that have it, such as "gfx6 to gfx8".
    pub gens: String,
    /// The engines on which the query means this, unless it does on all.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub engines: Vec<&'static str>,
    /// What it is for.
    pub doc: &'static str,
    /// A register's byte address.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub address: Option<Hex>,
    /// The addresses of the same register on further engines.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub other_addresses: Vec<Hex>,
    /// A packet's opcode, if it has one in all the generations that were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opcode: Option<Hex>,
    /// The enum that has this label.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label_of: Option<&'static str>,
    /// The value of a label, or the one that was given for a register or an enum.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Hex>,
    /// The size in bytes of the record that was decoded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<usize>,
    /// Its fields. Those in words that were not given are unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fields: Option<Fields>,
    /// Why some of what was asked for is missing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Where its fields lie, or an enum's labels, a line each.
    pub layout: String,
    /// What its fields mean.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub field_docs: Vec<FieldDoc>,
}

/// What a query is of the thing that it was read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Match {
    /// Its name.
    Name,
    /// A register's address in bytes, as Mesa and Intel give it.
    ByteAddress,
    /// A register's address in words, as amdgpu and umr give it.
    WordAddress,
    /// A packet's opcode.
    Opcode,
    /// The top 16 bits of a packet's first word.
    HeaderTop,
    /// A packet's first word.
    Header,
}

/// What a field means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct FieldDoc {
    /// The field.
    pub name: &'static str,
    /// Its `doc` in the spec.
    pub doc: &'static str,
}

impl Reading {
    /// Appends a reading, unless it is the same register as an earlier one on another engine.
    pub(super) fn add(readings: &mut Vec<Self>, new: Self) {
        let is_same = |old: &&mut Self| {
            (old.format, old.name, &old.gens, &old.layout) == (new.format, new.name, &new.gens, &new.layout)
        };
        match (readings.iter_mut().find(is_same), new.address) {
            (Some(old), Some(address)) => {
                old.other_addresses.push(address);
                old.engines.extend(new.engines);
            }
            _ => readings.push(new),
        }
    }
}
