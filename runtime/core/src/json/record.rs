//! Encodes one record from its `fields`, through the steps that generated encoders take.

use std::vec::Vec;

use smallvec::SmallVec;

use super::{Json, JsonError, values};
use crate::leb128::Leb128;
use crate::text::{self, did_you_mean};
use crate::{Candidates, Cause, Field, Fixed, Generation, Item, Key, Kind, Leftovers, Member, Record, Role};
use crate::{ShapeId, Shapes, Writer};

/// Appends the record whose `fields` are given as a dump gives them. Fields left out take their
/// defaults. `out` starts `base` bytes into the file, and may hold part of the record after an error.
pub fn encode_record(
    record: &'static Record,
    fields: &Json<'_>,
    generation: Generation,
    base: u64,
    out: &mut Vec<u8>,
) -> Result<(), JsonError> {
    let mut candidates = Candidates::new(record, generation);
    let given = Given::sort(record, fields, generation, &mut candidates)?;
    let choose = |bytes: &[u8], generation| record.choose(bytes, generation);
    candidates.encode(out, choose, |shape, out| given.write(shape, base, out))
}

/// A record's JSON, sorted by what it stands for.
struct Given<'j> {
    record: &'static Record,
    generation: Generation,
    /// The value for each of the record's fields, then for each of its members.
    values: Vec<Option<&'j Json<'j>>>,
    leftovers: Leftovers,
    /// The names of the fields that may have values which are not valid.
    invalid: &'j [Json<'j>],
}

impl<'j> Given<'j> {
    fn sort(
        record: &'static Record,
        fields: &'j Json<'j>,
        generation: Generation,
        candidates: &mut Candidates,
    ) -> Result<Self, JsonError> {
        let fields = fields.as_object().ok_or_else(|| values::expected("an object", fields))?;
        let count = record.fields.len() + record.members.len();
        let mut given =
            Self { record, generation, values: vec![None; count], leftovers: Leftovers::NONE, invalid: &[] };
        // Keys nearly always come in the record's order, so each search starts where the last one ended.
        let mut next = 0;
        for (key, value) in fields.iter() {
            let within = |error: JsonError| error.within(Key::Name(key));
            let find = |key| (next..count).chain(0..next).find(|&index| given.slot(index).0 == key);
            let respelt = || find(text::respelt(key, given.names())?);
            let Some(first) = find(key).or_else(respelt) else {
                if fields.keys().filter(|other| *other == key).nth(1).is_some() {
                    return Err(within(JsonError::new("is given twice")));
                }
                given.leftover(key, value).map_err(within)?;
                continue;
            };
            let mut shapes = Shapes::NONE;
            next = first;
            while next < count && (next == first || given.slot(next).0 == given.slot(first).0) {
                if given.values[next].replace(value).is_some() {
                    return Err(within(JsonError::new("is given twice")));
                }
                shapes |= given.slot(next).1;
                next += 1;
            }
            candidates.narrow(true, given.slot(first).0, shapes)?;
        }
        Ok(given)
    }

    #[inline]
    fn slot(&self, index: usize) -> (&'static str, Shapes) {
        match self.record.fields.get(index) {
            Some(field) => (field.name, field.shapes),
            None => {
                let member = &self.record.members[index - self.record.fields.len()];
                (member.name, member.shapes)
            }
        }
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        (0..self.values.len()).map(|index| self.slot(index).0)
    }

    fn leftover(&mut self, key: &str, value: &'j Json<'j>) -> Result<(), JsonError> {
        if key == Key::SURPLUS {
            self.leftovers.set_surplus(&values::blob(value)?);
        } else if let Some(Ok(byte)) = key.strip_prefix(Key::RESERVED).and_then(text::integer).map(u32::try_from) {
            self.leftovers.add_reserved(byte, values::raw(&Field::WORD, value, self.generation)? as u32);
        } else if let Some(name) =
            key.strip_prefix(Key::PADDING).filter(|name| self.names().any(|known| known == *name))
        {
            self.leftovers.add_padding(name, &values::bytes(value)?);
        } else if key == Key::INVALID {
            self.invalid = values::array(value)?;
            let is_field = |name: &Json<'_>| self.record.fields.iter().any(|field| name.as_str() == Some(field.name));
            if let Some(stray) = self.invalid.iter().find(|name| !is_field(name)) {
                return Err(values::expected("the name of a field", stray));
            }
        } else if key != Key::FORM || !value.as_str().is_some_and(|form| self.is_form(form)) {
            let hint = did_you_mean(key, self.names());
            return Err(JsonError::new(format_args!("{} has no such field{hint}", self.record.label)));
        }
        Ok(())
    }

    /// A packet that had no layout when it was dumped is written through the record for unknown ones.
    fn is_form(&self, name: &str) -> bool {
        !self.record.has_layout || self.record.name.eq_ignore_ascii_case(name.trim_ascii())
    }

    fn fields(&self, shape: ShapeId) -> impl Iterator<Item = (&'static Field, Option<&'j Json<'j>>)> {
        self.record.fields.iter().zip(self.values.iter().copied()).filter(move |(field, _)| field.shapes.has(shape))
    }

    fn members(&self, shape: ShapeId) -> impl Iterator<Item = (&'static Member, Option<&'j Json<'j>>)> {
        let values = self.values[self.record.fields.len()..].iter().copied();
        self.record.members.iter().zip(values).filter(move |(member, _)| member.shapes.has(shape))
    }

    fn write(&self, shape: ShapeId, base: u64, out: &mut Vec<u8>) -> Result<(), JsonError> {
        let (start, size) = (out.len(), self.record.shape(shape).size as usize);
        let mut zeros = SmallVec::<[u8; 64]>::from_elem(0, size);
        let mut fixed = Fixed::new(self.record, shape, self.generation, &self.leftovers, &mut zeros);
        self.fill(shape, &mut fixed)?;
        let mut writer = fixed.append(out)?;
        for (member, value) in self.members(shape) {
            self.member(member, value, &mut writer)?;
        }
        writer.close()?;
        for (index, field, computed) in self.record.computed_fields().filter(|(_, field, _)| field.shapes.has(shape)) {
            let member = self.members(shape).find(|(member, _)| computed.counts(member));
            let count = member.and_then(|(_, value)| value?.as_array()).map_or(0, <[_]>::len);
            writer.computed(field, self.values[index].is_some(), count, base)?;
        }
        if self.record.has_checks {
            self.confirm_checksums(shape, &out[start..])?;
        }
        self.confirm_derived(shape, &out[start..])
    }

    fn fill(&self, shape: ShapeId, fixed: &mut Fixed<'_>) -> Result<(), JsonError> {
        for field in self.record.fields_of(shape).filter(|field| field.preset != 0) {
            fixed.preset(field);
        }
        // A record that is left out has the defaults of its own fields.
        let is_left_out = |(field, value): &(&Field, Option<_>)| {
            value.is_none() && matches!(field.kind, Kind::Record(_)) && !field.overlaps
        };
        for (field, _) in self.fields(shape).filter(is_left_out) {
            let empty = Json::Object(Default::default());
            (0..field.count.unwrap_or(1)).try_for_each(|index| self.element(field, index, &empty, fixed))?;
        }
        let given = || {
            self.fields(shape)
                .filter(|(field, _)| !is_derived(field))
                .filter_map(|(field, value)| Some((field, value?)))
        };
        for (field, value) in given() {
            self.field(field, value, fixed).map_err(|error| error.within(Key::Name(field.name)))?;
        }
        for (field, value) in given().filter(|(field, _)| field.overlaps) {
            fixed.confirm_with(field, |fixed| _ = self.field(field, value, fixed));
        }
        Ok(())
    }

    /// A checksum that is given must be right, unless the dump says that it is not.
    fn confirm_checksums(&self, shape: ShapeId, bytes: &[u8]) -> Result<(), JsonError> {
        for (field, _) in self.fields(shape).filter(|(field, value)| value.is_some() && !self.is_listed_invalid(field))
        {
            if let Some(checksum) = field.checksum().filter(|_| !field.is_valid(bytes)) {
                return Err(unlisted(Cause::Checksum(checksum.value(field.bits, bytes))).within(Key::Name(field.name)));
            }
        }
        Ok(())
    }

    fn is_listed_invalid(&self, field: &Field) -> bool {
        self.invalid.iter().any(|name| name.as_str() == Some(field.name))
    }

    /// Encoding ignores no value: one that it works out by itself has to agree.
    fn confirm_derived(&self, shape: ShapeId, bytes: &[u8]) -> Result<(), JsonError> {
        for (field, value) in self.fields(shape).filter(|(field, _)| is_derived(field)) {
            let Some(value) = value else { continue };
            let (within, actual) = (|error: JsonError| error.within(Key::Name(field.name)), field.raw(bytes, 0));
            if field.role == Role::Placement {
                return Err(within(JsonError::new("is worked out for the whole file; leave it out")));
            }
            if values::raw(field, value, self.generation).map_err(within)? != actual {
                return Err(within(JsonError::new(format_args!("comes to {actual}; leave it out"))));
            }
        }
        Ok(())
    }

    fn field(&self, field: &'static Field, value: &Json<'_>, fixed: &mut Fixed<'_>) -> Result<(), JsonError> {
        let Some(count) = field.count else { return self.element(field, 0, value, fixed) };
        let elements = values::array(value)?;
        if elements.len() != count as usize {
            return Err(JsonError::new(format_args!("has {} elements, and must have {count}", elements.len())));
        }
        (0..count).zip(elements).try_for_each(|(index, element)| {
            self.element(field, index, element, fixed).map_err(|error| error.within(Key::Index(index as usize)))
        })
    }

    #[inline(always)]
    fn element(&self, field: &Field, index: u32, value: &Json<'_>, fixed: &mut Fixed<'_>) -> Result<(), JsonError> {
        match field.kind {
            Kind::Bytes => fixed.bytes(field, index, &values::bytes(value)?),
            Kind::Text => fixed.text(field, &values::string(value)?),
            Kind::Record(record) => {
                let mut bytes = Vec::new();
                encode_record(record, value, self.generation, 0, &mut bytes)?;
                fixed.bytes(field, index, &bytes);
            }
            _ if field.valid.is_empty() => fixed.raw(field, index, Ok(values::raw(field, value, self.generation)?)),
            _ => fixed.raw(field, index, Ok(self.checked(field, value)?)),
        }
        Ok(())
    }

    /// The bits of a field that has valid values. A dump that holds another says so, and then it is kept.
    fn checked(&self, field: &Field, value: &Json<'_>) -> Result<u64, JsonError> {
        let raw = values::raw(&Field { valid: &[], ..*field }, value, self.generation)?;
        if field.allows(raw) || self.is_listed_invalid(field) { Ok(raw) } else { Err(unlisted(Cause::Invalid)) }
    }

    fn member(
        &self,
        member: &Member,
        value: Option<&Json<'_>>,
        writer: &mut Writer<'_, Vec<u8>>,
    ) -> Result<(), JsonError> {
        let within = |error: JsonError| error.within(Key::Name(member.name));
        let default = match member.item {
            _ if member.is_list() => Json::Array(Vec::new()),
            Item::Number(_) | Item::Leb128(_) => Json::Bool(false),
            Item::Record(_) => Json::Object(Default::default()),
            Item::Bytes | Item::Text | Item::NulText => Json::Str("".into()),
        };
        let value = value.unwrap_or(&default);
        match member.item {
            Item::Bytes => Ok(writer.bytes(member, &values::bytes(value).map_err(within)?)?),
            Item::Text | Item::NulText => Ok(writer.bytes(member, &values::string(value).map_err(within)?)?),
            _ if member.is_list() => {
                let items = values::array(value).map_err(within)?.iter().enumerate();
                writer.elements(member, items, |(index, item), out| {
                    self.item(member.item, item, out).map_err(|error| within(error.within(Key::Index(index))))
                })
            }
            item => {
                writer.elements(member, [value].into_iter(), |value, out| self.item(item, value, out).map_err(within))
            }
        }
    }

    fn item(&self, item: Item, value: &Json<'_>, out: &mut Vec<u8>) -> Result<(), JsonError> {
        match item {
            Item::Record(record) => encode_record(record, value, self.generation, 0, out),
            Item::Number(field) => {
                let mut number = [0; 8];
                field.set_raw(&mut number, 0, values::raw(field, value, self.generation)?);
                out.extend_from_slice(&number[field.bits.range()]);
                Ok(())
            }
            Item::Leb128(field) => {
                out.extend_from_slice(Leb128::of_field(values::raw(field, value, self.generation)?, field).bytes());
                Ok(())
            }
            Item::Bytes | Item::Text | Item::NulText => Err(JsonError::new(Cause::NotInLayout)),
        }
    }
}

fn is_derived(field: &Field) -> bool {
    matches!(field.role, Role::Constant | Role::RecordLength | Role::MemberLength | Role::Placement)
}

fn unlisted(cause: Cause) -> JsonError {
    JsonError::new(format_args!("{cause}; to write it anyway, list the field in `{}`", Key::INVALID))
}
