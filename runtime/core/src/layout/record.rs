//! A record, and how to tell which of its shapes some bytes have.

use core::fmt;

use super::{
    Bits, Computed, Engines, Field, Generation, Gens, Member, MentionRule, Role, ShapeId, Shapes, Sum, WriteRule,
};
use crate::{Cause, Error};

/// A fixed part followed by a sequence. Each generation and variant that differs is a [`Shape`].
#[derive(Clone, Copy)]
pub struct Record {
    /// The index in [`Format::records`](super::Format::records).
    pub id: u32,
    /// The name in the spec, which is unique in a built-in format.
    pub name: &'static str,
    /// The name in dumps.
    pub label: &'static str,
    /// What the record is for.
    pub doc: &'static str,
    /// The generations that have it.
    pub gens: Gens,
    /// The engines that have it.
    pub engines: Engines,
    /// How the layout is known.
    pub evidence: Option<Evidence>,
    /// Whether the spec gives a layout, and not just a name.
    pub has_layout: bool,
    /// The rules for its length, by generation. With none, it ends where its layout does.
    pub lengths: &'static [LengthRule],
    /// The fixed part.
    pub fields: &'static [Field],
    /// The sequence.
    pub members: &'static [Member],
    /// The shapes, those with the fewest fields first, which is how encoding tries them.
    pub shapes: &'static [Shape],
    /// How decoding picks a shape: the first choice that holds.
    pub choices: &'static [Choice],
    /// Whether values can decide the choice, so that encoding has to check its result.
    pub has_variants: bool,
    /// Whether it or a record within it has a field that can be invalid.
    pub has_checks: bool,
    /// The tests of headers that would claim some of this packet's encodings.
    pub rivals: &'static [&'static [Test]],
    /// Whether dumps show content with no layout as words, rather than bytes.
    pub words: bool,
    /// Names that say what the record does, such as `draw`.
    pub tags: &'static [&'static str],
    /// The register writes that it makes, in order.
    pub writes: &'static [WriteRule],
    /// Its fields that name a register.
    pub mentions: &'static [MentionRule],
}

/// How a layout is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// A capture confirms it.
    Capture,
    /// It comes from a vendor's or driver's source.
    Source,
    /// Only a table lists it.
    Table,
    /// Only the size is known.
    Size,
}

/// One concrete layout of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The generations that have it.
    pub gens: Gens,
    /// The size of the fixed part.
    pub size: u32,
    /// The bits that no field covers: byte offsets, with masks of the little-endian words there.
    pub reserved: &'static [(u32, u32)],
}

/// The conditions on which bytes have a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The shape.
    pub shape: ShapeId,
    /// The bytes that must be there.
    pub needs: u32,
    /// All must hold.
    pub tests: &'static [Test],
}

/// A range that a field must be in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Test {
    /// The field's name.
    pub name: &'static str,
    /// Where it lies.
    pub bits: Bits,
    /// The least that its bits may be.
    pub low: u64,
    /// The most that its bits may be.
    pub high: u64,
}

/// A record's size in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LengthRule {
    /// The generations in which the rule applies.
    pub gens: Gens,
    /// The size.
    pub sum: Sum,
    /// The bytes that hold the header and the sum's fields. No record is shorter.
    pub least: u32,
}

impl Shape {
    /// The little-endian word at `byte`, or as much of it as the fixed part has.
    #[inline(always)]
    pub fn word(&self, byte: u32) -> Bits {
        Bits::new(byte, (self.size - byte).min(4), 0, 32)
    }
}

impl Test {
    /// Whether the field is in range. Panics if `bytes` does not hold it.
    #[inline(always)]
    pub fn holds(&self, bytes: &[u8]) -> bool {
        self.bits.is_within(bytes, self.low, self.high)
    }

    /// Whether `bytes` holds the field, and it is out of range.
    pub fn fails(&self, bytes: &[u8]) -> bool {
        self.bits.range().end <= bytes.len() && !self.holds(bytes)
    }

    /// Whether every test holds.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn all_hold(tests: &[Self], bytes: &[u8]) -> bool {
        let mut hold = true;
        for test in tests {
            hold &= test.holds(bytes);
        }
        hold
    }
}

impl Record {
    /// An empty record of every generation, for struct update syntax.
    pub const PLAIN: Self = Self {
        id: 0,
        name: "",
        label: "",
        doc: "",
        gens: Gens::ALL,
        engines: Engines::ALL,
        evidence: None,
        has_layout: true,
        lengths: &[],
        fields: &[],
        members: &[],
        shapes: &[],
        choices: &[],
        has_variants: false,
        has_checks: false,
        rivals: &[],
        words: false,
        tags: &[],
        writes: &[],
        mentions: &[],
    };

    /// Whether the spec gives the record this tag.
    #[inline]
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.contains(&tag)
    }

    /// Whether the spec says that no producer writes the record, so that meeting one means damage.
    pub fn is_damage(&self) -> bool {
        self.has_tag("damage")
    }

    /// An error in this record.
    #[inline(always)]
    pub const fn error(&self, field: &'static str, cause: Cause) -> Error {
        Error::new(self.label, field, cause)
    }

    /// The shape called `id`.
    #[inline(always)]
    pub const fn shape(&self, id: ShapeId) -> &'static Shape {
        &self.shapes[id.0 as usize]
    }

    /// The shapes that a generation has.
    #[inline(always)]
    pub fn shapes_in(&self, generation: Generation) -> Shapes {
        let mut shapes = 0;
        for (index, shape) in self.shapes.iter().enumerate() {
            shapes |= u64::from(shape.gens.has(generation)) << index;
        }
        Shapes(shapes)
    }

    /// The fields that a shape has.
    pub fn fields_of(&self, shape: ShapeId) -> impl Iterator<Item = &'static Field> + Clone + use<> {
        self.fields.iter().filter(move |field| field.shapes.has(shape))
    }

    /// The sequence members that a shape has.
    pub fn members_of(&self, shape: ShapeId) -> impl Iterator<Item = &'static Member> + Clone + use<> {
        self.members.iter().filter(move |member| member.shapes.has(shape))
    }

    /// The computed fields with their indices in [`Self::fields`], in the order in which encoding works them out.
    pub fn computed_fields(&self) -> impl Iterator<Item = (usize, &'static Field, &'static Computed)> + use<> {
        let fields = self.fields;
        let stages = if self.has_checks { Computed::STAGES } else { 1 };
        (0..stages).flat_map(move |stage| {
            fields.iter().enumerate().filter_map(move |(index, field)| match field.role {
                Role::Computed(computed) if computed.stage() == stage => Some((index, field, computed)),
                _ => None,
            })
        })
    }

    /// Whether some field of its own is a checksum or a parity.
    pub fn has_checksum(&self) -> bool {
        self.has_checks && self.fields.iter().any(|field| field.checksum().is_some())
    }

    /// The fields that are not valid in `bytes`, which are one whole record of this shape.
    pub fn invalid_fields(&self, shape: ShapeId, bytes: &[u8]) -> impl Iterator<Item = &'static Field> {
        self.fields_of(shape).filter(|field| !field.is_valid(bytes))
    }

    /// The rule for the record's length.
    #[inline(always)]
    pub fn length_rule(&self, generation: Generation) -> Option<&'static LengthRule> {
        match self.lengths {
            [only] => Some(only),
            [] => None,
            rules => rules.iter().find(|rule| rule.gens.has(generation)),
        }
    }

    /// The record's own bytes at the start of `bytes`, or all of them if it has no length rule.
    #[inline(always)]
    pub fn frame<'a>(&self, bytes: &'a [u8], generation: Generation) -> Result<&'a [u8], Error> {
        let Some(rule) = self.length_rule(generation) else { return Ok(bytes) };
        let cut = |need| self.error("", Cause::cut(need, bytes.len()));
        if bytes.len() < rule.least as usize {
            return Err(cut(rule.least.into()));
        }
        match rule.sum.value(bytes) {
            Some(size) if size > bytes.len() as u64 => Err(cut(size)),
            Some(size) if size >= rule.least.into() => Ok(&bytes[..size as usize]),
            _ => {
                let (field, cause) = rule.sum.blame(bytes);
                Err(self.error(field, cause))
            }
        }
    }

    /// The shape of choice number `index`, if the choice holds.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn try_choice(&self, index: usize, bytes: &[u8], generation: Generation) -> Option<ShapeId> {
        let choice = &self.choices[index];
        let holds = self.shape(choice.shape).gens.has(generation)
            && bytes.len() >= choice.needs as usize
            && Test::all_hold(choice.tests, bytes);
        if holds { Some(choice.shape) } else { None }
    }

    /// The shape that framed bytes have.
    pub fn choose(&self, bytes: &[u8], generation: Generation) -> Option<ShapeId> {
        (0..self.choices.len()).find_map(|index| self.try_choice(index, bytes, generation))
    }

    /// Whether the header of other packets would claim these bytes.
    #[inline(always)]
    pub fn is_claimed(&self, bytes: &[u8]) -> bool {
        let mut is_claimed = false;
        for tests in self.rivals {
            let mut all_hold = true;
            for test in *tests {
                all_hold &= test.bits.range().end <= bytes.len() && test.holds(bytes);
            }
            is_claimed |= all_hold;
        }
        is_claimed
    }

    /// Why no choice holds. Of an error that came from a call, the optimiser could not tell that it is no `Ok`.
    #[inline(always)]
    pub fn misfit(&self, bytes: &[u8], generation: Generation) -> Error {
        match self.nearest_miss(bytes, generation) {
            Misfit::NoShape => self.error("", Cause::NotInGeneration),
            Misfit::Short(need) if self.lengths.is_empty() => self.error("", Cause::cut(need, bytes.len())),
            Misfit::Short(need) => self.error("", Cause::TooShort { need, size: bytes.len() as u64 }),
            Misfit::Failed(test, raw) => self.error(test.name, Cause::Unexpected(raw)).after(test.bits.byte.into()),
        }
    }

    #[cold]
    fn nearest_miss(&self, bytes: &[u8], generation: Generation) -> Misfit {
        let mut misfit = Misfit::NoShape;
        for choice in self.choices.iter().filter(|choice| self.shape(choice.shape).gens.has(generation)) {
            let need = self.shape(choice.shape).size.into();
            match choice.tests.iter().find(|test| test.fails(bytes)) {
                None if self.lengths.is_empty() => return Misfit::Short(need),
                None => misfit = Misfit::Short(need),
                Some(_) if matches!(misfit, Misfit::Short(_)) => {}
                Some(test) => misfit = Misfit::Failed(test, test.bits.get(bytes)),
            }
        }
        misfit
    }
}

enum Misfit {
    NoShape,
    /// The bytes pass a shape's tests, but are fewer than this.
    Short(u64),
    /// A test fails, on these bits.
    Failed(&'static Test, u64),
}

/// Names are unique within a format.
impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
