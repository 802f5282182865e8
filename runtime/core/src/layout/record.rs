//! A record, and how to tell which of its shapes some bytes have.

use core::fmt;

use super::{
    Computed, Engines, Enum, Field, Generation, Gens, Item, Kind, LengthRule, Member, Record, Role, Shape, ShapeId,
    Shapes, Test,
};
use crate::{Cause, Error};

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

    /// Whether any bytes of the right size are valid, so that a list of these needs no checking.
    pub fn accepts_anything(&self) -> bool {
        self.lengths.is_empty() && self.members.is_empty() && self.choices.iter().all(|choice| choice.tests.is_empty())
    }

    /// Whether the record holds no list or bytes, however deep, and so fits on a line.
    pub fn is_flat(&self) -> bool {
        let flat_field = |field: &Field| match field.kind {
            _ if field.count.is_some() => false,
            Kind::Record(record) => record.is_flat(),
            kind => !matches!(kind, Kind::Bytes),
        };
        self.fields.iter().all(flat_field)
            && self.members.iter().all(|member| match member.item {
                _ if member.is_list() => false,
                Item::Record(record) => record.is_flat(),
                item => !matches!(item, Item::Bytes),
            })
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

    /// Whether any shape has a field or a member called `name`.
    pub fn has_name(&self, name: &str) -> bool {
        self.fields.iter().any(|field| field.name == name) || self.members.iter().any(|member| member.name == name)
    }

    /// The enums that its own fields and members have as their types.
    pub fn enums(&self) -> impl Iterator<Item = &'static Enum> + use<> {
        let listed = self.members.iter().filter_map(|member| match member.item {
            Item::Number(field) => Some(field),
            _ => None,
        });
        self.fields.iter().chain(listed).filter_map(|field| match field.kind {
            Kind::Enum(labels) => Some(labels),
            _ => None,
        })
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
