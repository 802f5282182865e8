//! Makes up valid bytes for any shape of a record.

use std::ops::RangeInclusive;
use std::vec::Vec;

use fastrand::Rng;

use crate::{Bits, Error, Field, Fixed, Generation, Item, Kind, Leftovers, Length, Member, Record, Role, ShapeId};
use crate::{Test, View, Writer};

/// The seed of the samples in snapshots, whose headers have their flags clear, as real ones mostly do.
pub(super) const PLAIN_SEED: u64 = 0;

/// The first attempts keep to the usual lengths and to low labels, so that variants differ only where they must.
const MILD_ATTEMPTS: u64 = 8;

/// Bytes that decode as `shape`, or `None` if none were found. Each value depends only on `seed` and its
/// position, so no rename changes a byte, and an edit to one field leaves the others as they were.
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

/// What a run of random numbers is for.
#[derive(Clone, Copy)]
enum Purpose {
    Fixed,
    Nested,
    Member(usize),
}

impl Sampler {
    fn write(&self, surplus: usize, out: &mut Vec<u8>) -> Result<(), Error> {
        let Self { record, shape, generation, .. } = *self;
        let (mut zeros, mut leftovers) = (vec![0; record.shape(shape).size as usize], Leftovers::NONE);
        leftovers.set_surplus(&vec![0; surplus]);
        let mut fixed = Fixed::new(record, shape, generation, &leftovers, &mut zeros);
        let noise = |salt| bytes(&mut self.rng(Purpose::Fixed, salt), record.shape(shape).size as usize);
        let (steady, varied) = (noise(0), noise(self.attempt));
        // Fields that select the shape go last, so that none that overlaps them undoes the choice.
        let selecting = record.fields_of(shape).filter(|field| self.test_of(field).is_some());
        for field in record.fields_of(shape).chain(selecting) {
            let noise = if self.is_contested(field) { &varied } else { &steady };
            match field.role {
                Role::Plain => {
                    (0..field.count.unwrap_or(1)).for_each(|index| self.field(field, index, noise, &mut fixed));
                }
                _ => fixed.preset(field),
            }
        }
        let mut writer = fixed.append(out)?;
        record.members_of(shape).try_for_each(|member| self.member(member, &mut writer))?;
        writer.close()?;
        record.computed_fields().filter(|(_, field, _)| field.shapes.has(shape)).try_for_each(|(_, field, computed)| {
            let named = record.members_of(shape).find(|member| computed.counts(member));
            writer.computed(field, false, named.map_or(0, |member| self.count(member)), 0)
        })
    }

    /// Writes a value made from the bits that `noise` has in the field's place.
    fn field(&self, field: &Field, index: u32, noise: &[u8], fixed: &mut Fixed<'_>) {
        let place = field.bits.nth(index);
        let is_retry = self.attempt > 0 && self.is_contested(field);
        let any_label = is_retry && self.attempt >= MILD_ATTEMPTS;
        let raw = match (field.kind, self.test_of(field)) {
            (Kind::Bytes, _) => return fixed.bytes(field, index, &noise[place.range()]),
            (Kind::Text, _) => return fixed.text(field, &letters(&noise[place.range()][..place.size.min(6) as usize])),
            (Kind::Record(record), _) => {
                let seed = self.rng(Purpose::Nested, place.byte.into()).u64(..);
                return fixed.bytes(field, index, &self.nested(record, seed, 0));
            }
            (_, Some(test)) => within(&valid_part(field, test), field.raw(noise, index)),
            (Kind::Bool, _) if field.in_header && self.seed == PLAIN_SEED && !is_retry && field.allows(0) => 0,
            _ => number(field, field.raw(noise, index), any_label),
        };
        fixed.raw(field, index, Ok(raw));
    }

    /// The range that the shape asks of a field.
    fn test_of(&self, field: &Field) -> Option<&'static Test> {
        let choices = self.record.choices.iter().filter(|choice| choice.shape == self.shape);
        choices.flat_map(|choice| choice.tests).find(|test| test.name == field.name)
    }

    /// Whether the field's value can make the bytes another shape's, or another packet's.
    fn is_contested(&self, field: &Field) -> bool {
        let mut tests = self.record.choices.iter().flat_map(|choice| choice.tests);
        let is_claimable = |test: &Test| field.parts().any(|part| (part.byte as usize) < test.bits.range().end);
        tests.any(|test| test.name == field.name) || self.record.rivals.iter().copied().flatten().any(is_claimable)
    }

    fn member(&self, member: &Member, writer: &mut Writer<'_, Vec<u8>>) -> Result<(), Error> {
        let (mut rng, count) = (self.rng(self.purpose_of(member), 0), self.count(member));
        match member.item {
            Item::Bytes => writer.bytes(member, &bytes(&mut rng, count)),
            Item::Text | Item::NulText => writer.bytes(member, &letters(&bytes(&mut rng, count))),
            Item::Number(field) => writer.elements(member, 0..count, |_, out| {
                let mut held = [0; 8];
                field.set_raw(&mut held, 0, number(field, rng.u64(..), false));
                out.extend(&held[field.bits.range()]);
                Ok(())
            }),
            Item::Leb128(_) => writer.scalars(member, &[rng.u32(..)]),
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
            _ if self.attempt < MILD_ATTEMPTS => usual,
            Length::Sum(sum) if self.attempt % 2 == 1 => {
                (sum.constant.max(0) + i64::from(sum.terms[0].factor) * (self.attempt as i64 / 2 % 4)) as usize
            }
            _ => self.rng(self.purpose_of(member), self.attempt).usize(..=2 * usual),
        }
    }

    /// The elements of a list take the record's shapes in turn.
    fn nested(&self, record: &'static Record, seed: u64, index: usize) -> Vec<u8> {
        let shapes = record.shapes_in(self.generation).iter();
        let mut in_turn = shapes.clone().cycle().skip(index).take(shapes.count());
        in_turn.find_map(|shape| sample(record, shape, self.generation, seed)).unwrap_or_default()
    }

    /// A member's place among all that the record can have, which is the same in every generation.
    fn purpose_of(&self, member: &Member) -> Purpose {
        let mut by_name = self.record.members.chunk_by(|a, b| a.name == b.name);
        Purpose::Member(by_name.position(|all| all[0].name == member.name).unwrap_or(0))
    }

    fn rng(&self, purpose: Purpose, salt: u64) -> Rng {
        let purpose = match purpose {
            Purpose::Fixed => 0,
            Purpose::Nested => 1,
            Purpose::Member(index) => 2 + index as u64,
        };
        let mix = |state: u64, next: u64| Rng::with_seed(state ^ next).u64(..);
        Rng::with_seed([0, purpose, salt].into_iter().fold(self.seed, mix))
    }
}

/// The first run of valid values that passes the test, or else all that pass.
fn valid_part(field: &Field, test: &Test) -> RangeInclusive<u64> {
    let mut common = field.valid.iter().map(|&(low, high)| low.max(test.low)..=high.min(test.high));
    common.find(|range| !range.is_empty()).unwrap_or(test.low..=test.high)
}

/// A number in range, which is `random` itself if that is.
fn within(range: &RangeInclusive<u64>, random: u64) -> u64 {
    if range.contains(&random) { random } else { range.start() + random % (range.end() - range.start() + 1) }
}

fn number(field: &Field, random: u64, any_label: bool) -> u64 {
    let width = field.width();
    let raw = match field.kind {
        Kind::Float if width == 16 => 0x3c00 | random & 0x83ff,
        Kind::Float if width == 32 => (f32::from(random as i16) / 8.0).to_bits().into(),
        Kind::Float => (f64::from(random as i16) / 8.0).to_bits(),
        // Low values usually have labels, and taking them whatever the labels are keeps snapshots still.
        Kind::Enum(_) if !any_label => random & Bits::max_of(width.min(2)),
        _ => random & Bits::max_of(width),
    };
    match field.valid {
        [_, ..] if !field.allows(raw) => {
            let (low, high) = field.valid[(random % field.valid.len() as u64) as usize];
            within(&(low..=high), raw)
        }
        _ => raw,
    }
}

fn bytes(rng: &mut Rng, count: usize) -> Vec<u8> {
    (0..count).map(|_| rng.u64(..) as u8).collect()
}

fn letters(noise: &[u8]) -> Vec<u8> {
    noise.iter().map(|byte| b'a' + byte % 26).collect()
}
