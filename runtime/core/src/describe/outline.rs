//! A record over all its generations and variants, with each field in bit order.

use std::collections::BTreeSet;
use std::fmt;
use std::string::String;
use std::vec::Vec;

use super::facts::{self, Fact};
use super::generations::span;
use super::lines::{columns, listed};
use super::types::{bit_order, field_type, member_type, position};
use super::variants::{Variant, with_common_condition};
use crate::{Field, Format, Gens, Member, Record, Shapes};

/// A record's layouts, as people read them.
#[derive(Clone, Debug)]
pub struct Outline {
    /// What holds of the record as a whole.
    pub facts: Vec<Fact>,
    /// Its fields and members.
    pub blocks: Vec<Block>,
}

/// Rows that stand together. Blocks of variants lie side by side in the record, as in a union.
#[derive(Clone, Debug)]
pub struct Block {
    /// What selects the block's variant, and its generations. Empty for what all variants share.
    pub heading: String,
    /// The rows.
    pub rows: Vec<Row>,
}

/// One definition of a field or member.
#[derive(Clone, Debug)]
pub struct Row {
    /// The definition.
    pub part: Part,
    /// What it holds.
    pub type_text: String,
    /// The generations that have it.
    pub gens: Gens,
    /// Where it is present, beyond what its block says: "since gfx10", "optional". Empty if always.
    pub presence: String,
}

/// A field or a member.
#[derive(Clone, Copy, Debug)]
pub enum Part {
    /// In the fixed part.
    Field(&'static Field),
    /// In the sequence.
    Member(&'static Member),
}

/// A part, and the generations in which each variant has it.
struct Placed {
    part: Part,
    by_variant: Vec<Gens>,
    is_shared: bool,
}

impl Outline {
    /// The layouts that a record has in any of `gens`.
    pub fn of(format: &Format, record: &Record, gens: Gens) -> Self {
        let gens = gens & record.gens & format.gens();
        let (variants, condition) = with_common_condition(format, record, gens);
        let row = |placed: &Placed, own: Gens, within: Gens, having: &[Variant]| {
            let optional =
                if having.iter().any(|variant| variant.is_optional(placed.part.shapes())) { "optional" } else { "" };
            let presence = listed(&[&span(format, own, within), optional]);
            Row { part: placed.part, type_text: placed.part.type_text(record), gens: own, presence }
        };
        let mut blocks = Vec::new();
        for run in placed(record, gens, &variants).chunk_by(|a, b| a.is_shared == b.is_shared) {
            if run[0].is_shared {
                let rows = run.iter().map(|placed| row(placed, placed.gens(), gens, &variants));
                blocks.push(Block { heading: String::new(), rows: rows.collect() });
                continue;
            }
            for (index, variant) in variants.iter().enumerate() {
                let own = run.iter().filter(|placed| !placed.by_variant[index].is_empty());
                let rows =
                    own.map(|placed| row(placed, placed.by_variant[index], variant.gens, &variants[index..=index]));
                let heading = listed(&[&variant.heading, &span(format, variant.gens, gens)]);
                blocks.push(Block { heading, rows: rows.collect() });
            }
        }
        blocks.retain(|block| !block.rows.is_empty());
        Self { facts: facts::of(format, record, gens, &variants, condition), blocks }
    }
}

/// The fields in bit order, then the members.
fn placed(record: &Record, gens: Gens, variants: &[Variant]) -> Vec<Placed> {
    let parts = record.fields.iter().map(Part::Field).chain(record.members.iter().map(Part::Member));
    let place = |part: Part| {
        let by_variant: Vec<_> = variants.iter().map(|variant| variant.gens_of(part.shapes())).collect();
        let mut placed = Placed { part, by_variant, is_shared: false };
        let all = placed.gens();
        placed.is_shared = variants.iter().zip(&placed.by_variant).all(|(variant, &own)| own == variant.gens & all);
        (!all.is_empty()).then_some(placed)
    };
    let mut placed: Vec<_> = parts.filter_map(place).collect();
    placed.sort_by_cached_key(|placed| match placed.part {
        Part::Field(field) => (bit_order(field), placed.gens().lowest(), field.width()),
        Part::Member(_) => (u32::MAX, None, 0),
    });
    join_blocks(&mut placed, gens);
    placed
}

/// Lists some shared parts under each variant that has them, where that keeps the variants' blocks whole.
fn join_blocks(placed: &mut [Placed], gens: Gens) {
    // In generations with one variant, a field is both shared and the variant's. It goes with its neighbours.
    let divided: BTreeSet<_> = placed.iter().filter(|own| !own.is_shared).map(|own| own.part.word()).collect();
    for own in placed.iter_mut() {
        let is_in_one = own.by_variant.iter().filter(|gens| !gens.is_empty()).count() == 1;
        own.is_shared &= !(is_in_one && divided.contains(&own.part.word()));
    }
    // Only a part that every generation has is worth a break between two blocks.
    let mut runs: Vec<_> = placed.chunk_by_mut(|a, b| a.is_shared == b.is_shared).collect();
    let [_, inner @ .., _] = &mut runs[..] else { return };
    for run in inner.iter_mut().filter(|run| run.iter().all(|own| own.gens() != gens)) {
        run.iter_mut().for_each(|own| own.is_shared = false);
    }
}

impl Placed {
    fn gens(&self) -> Gens {
        self.by_variant.iter().fold(Gens::NONE, |all, &own| all | own)
    }
}

impl Part {
    /// The name in the spec.
    pub fn name(self) -> &'static str {
        match self {
            Self::Field(field) => field.name,
            Self::Member(member) => member.name,
        }
    }

    /// What it means.
    pub fn doc(self) -> &'static str {
        match self {
            Self::Field(field) => field.doc,
            Self::Member(member) => member.doc,
        }
    }

    /// Where it lies.
    pub fn position(self) -> String {
        match self {
            Self::Field(field) => position(field),
            Self::Member(_) => "then".into(),
        }
    }

    fn type_text(self, record: &Record) -> String {
        match self {
            Self::Field(field) if field.overlaps => field_type(field) + ", shares bits",
            Self::Field(field) => field_type(field),
            Self::Member(member) => member_type(record, member),
        }
    }

    /// The shapes that have it.
    pub fn shapes(self) -> Shapes {
        match self {
            Self::Field(field) => field.shapes,
            Self::Member(member) => member.shapes,
        }
    }

    /// The word in which a field starts.
    fn word(self) -> Option<u32> {
        match self {
            Self::Field(field) => Some(bit_order(field) / 32),
            Self::Member(_) => None,
        }
    }
}

impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Fact { topic, text, presence, .. } in &self.facts {
            writeln!(f, "{topic}: {}", listed(&[text, presence]))?;
        }
        for Block { heading, rows } in &self.blocks {
            if !heading.is_empty() {
                writeln!(f, "    {heading}:")?;
            }
            let margin = if heading.is_empty() { "" } else { "  | " };
            for Row { part, type_text, presence, .. } in rows {
                let position = format!("{margin}{}", part.position());
                write!(f, "    {}", columns(&[(&position, 24), (part.name(), 30), (type_text, 20), (presence, 0)]))?;
            }
        }
        Ok(())
    }
}
