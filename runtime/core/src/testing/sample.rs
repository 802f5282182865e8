//! Makes up valid bytes for any shape of a record.

use std::vec::Vec;

use fastrand::Rng;

use crate::Writer;
use crate::{
    Bits, Failure, Field, Fixed, Generation, Item, Kind, Leftovers, Length, Member, Record, Role, ShapeId, View,
};

/// Bytes that decode as `shape`, or `None` if none were found. Each value depends only on `seed` and
/// the names of its record and field, so an edit to one field leaves the others as they were.
pub fn sample(record: &'static Record, shape: ShapeId, generation: Generation, seed: u64) -> Option<Vec<u8>> {
    const ATTEMPTS: u64 = 200;
    const MOST_SURPLUS: u64 = 512;
    // Some layouts fill no length that the record's rule can give.
    let padded = (1..=MOST_SURPLUS).flat_map(|surplus| [(0, surplus), (surplus, surplus)]);
    let padded = padded.take_while(|_| !record.lengths.is_empty());
    (0..ATTEMPTS).map(|attempt| (attempt, 0)).chain(padded).find_map(|(attempt, surplus)| {
        let mut bytes = Vec::new();
        Sampler { record, shape, generation, seed, attempt }.write(surplus as usize, &mut bytes).ok()?;
        let view = View::parse(record, &bytes, generation).ok()?;
        (view.shape() == Some(shape) && view.bytes().len() == bytes.len() && !record.is_claimed(&bytes))
            .then_some(bytes)
    })
}

struct Sampler {
    record: &'static Record,
    shape: ShapeId,
    generation: Generation,
    seed: u64,
    /// Varies only what can decide the shape.
    attempt: u64,
}

impl Sampler {
    fn write(&self, surplus: usize, out: &mut Vec<u8>) -> Result<(), Failure> {
        let Self { record, shape, generation, .. } = *self;
        let (mut zeros, mut leftovers) = (vec![0; record.shape(shape).size as usize], Leftovers::NONE);
        leftovers.set_surplus(&vec![0; surplus]);
        let mut fixed = Fixed::new(record, shape, generation, &leftovers, &mut zeros);
        // Fields that select the shape go last, so that none that overlaps them undoes the choice.
        let tests = || record.choices.iter().filter(|choice| choice.shape == shape).flat_map(|choice| choice.tests);
        let selecting = record.fields_of(shape).filter(|field| tests().any(|test| test.name == field.name));
        for field in record.fields_of(shape).chain(selecting) {
            match field.role {
                Role::Plain => (0..field.count.unwrap_or(1)).for_each(|index| self.field(field, index, &mut fixed)),
                _ => fixed.preset(field),
            }
        }
        let mut writer = fixed.append(out, None)?;
        record.members_of(shape).try_for_each(|member| self.member(member, &mut writer))?;
        writer.close()?;
        record.fields_of(shape).try_for_each(|field| {
            let Role::Computed(computed) = field.role else { return Ok(()) };
            let named =
                record.members_of(shape).find(|member| computed.member.is_some_and(|(name, _)| name == member.name));
            writer.computed(field, false, named.map_or(0, |member| self.count(member)), 0)
        })
    }

    fn field(&self, field: &Field, index: u32, fixed: &mut Fixed<'_>) {
        let tests =
            || self.record.choices.iter().flat_map(|choice| choice.tests.iter().map(|test| (choice.shape, test)));
        let contested =
            tests().any(|(_, test)| test.name == field.name) || (field.in_header && !self.record.rivals.is_empty());
        let mut rng = self.rng(field.name, u64::from(index) + if contested { self.attempt << 32 } else { 0 });
        let size = field.bits.size as usize;
        match (field.kind, tests().find(|(shape, test)| *shape == self.shape && test.name == field.name)) {
            (_, Some((_, test))) => fixed.raw(field, index, Ok(rng.u64(test.low..=test.high))),
            (Kind::Bytes, _) => fixed.bytes(field, index, &bytes(&mut rng, size)),
            (Kind::Text, _) => fixed.text(field, &letters(&mut rng, size.min(6))),
            (Kind::Record(record), _) => fixed.bytes(field, index, &self.nested(record, rng.u64(..), 0)),
            _ => fixed.raw(field, index, Ok(number(field, &mut rng, contested && self.attempt > 0))),
        }
    }

    fn member(&self, member: &Member, writer: &mut Writer<'_>) -> Result<(), Failure> {
        let (mut rng, count) = (self.rng(member.name, 0), self.count(member));
        match member.item {
            Item::Bytes => writer.bytes(member, &bytes(&mut rng, count)),
            Item::Text | Item::NulText => writer.bytes(member, &letters(&mut rng, count)),
            Item::Number(field) => writer.elements(member, 0..count, |_, out| {
                let mut held = [0; 8];
                field.set_raw(&mut held, 0, number(field, &mut rng, false));
                out.extend(&held[field.bits.range()]);
                Ok(())
            }),
            Item::Record(record) => writer.elements(member, 0..count, |index, out| {
                out.extend(self.nested(record, rng.u64(..), index));
                Ok(())
            }),
        }
    }

    fn count(&self, member: &Member) -> usize {
        let usual = if member.is_list() { 2 } else { 8 };
        match member.length {
            Length::Single => 1,
            Length::Sum(sum) if sum.terms.is_empty() => sum.constant as usize,
            _ if self.attempt == 0 => usual,
            Length::Sum(sum) if self.attempt % 2 == 1 => {
                (sum.constant.max(0) + i64::from(sum.terms[0].factor) * (self.attempt as i64 / 2 % 4)) as usize
            }
            _ => self.rng(member.name, self.attempt).usize(..=2 * usual),
        }
    }

    /// The elements of a list take the record's shapes in turn.
    fn nested(&self, record: &'static Record, seed: u64, index: usize) -> Vec<u8> {
        let shapes = record.shapes_in(self.generation).iter();
        let mut in_turn = shapes.clone().cycle().skip(index).take(shapes.count());
        in_turn.find_map(|shape| sample(record, shape, self.generation, seed)).unwrap_or_default()
    }

    fn rng(&self, name: &str, salt: u64) -> Rng {
        let mix = |state: u64, byte: u8| Rng::with_seed(state ^ u64::from(byte)).u64(..);
        Rng::with_seed(self.record.name.bytes().chain(name.bytes()).chain(salt.to_le_bytes()).fold(self.seed, mix))
    }
}

fn number(field: &Field, rng: &mut Rng, any_label: bool) -> u64 {
    let (random, width) = (rng.u64(..), field.width());
    match field.kind {
        Kind::Float if width == 32 => (f32::from(random as i16) / 8.0).to_bits().into(),
        Kind::Float => (f64::from(random as i16) / 8.0).to_bits(),
        // Low values usually have labels, and taking them whatever the labels are keeps snapshots still.
        Kind::Enum(_) if !any_label => random & Bits::max_of(width.min(2)),
        _ => random & Bits::max_of(width),
    }
}

fn bytes(rng: &mut Rng, count: usize) -> Vec<u8> {
    (0..count).map(|_| rng.u64(..) as u8).collect()
}

fn letters(rng: &mut Rng, count: usize) -> Vec<u8> {
    bytes(rng, count).iter().map(|byte| b'a' + byte % 26).collect()
}
