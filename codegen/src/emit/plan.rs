//! How a record is encoded, as far as that is known before any value is. It names no target language.
//!
//! A field's range, shift and number form stay in its descriptor, and `Scalar::fitted` turns a value into its bits.

use gpuspec_core::{Bits, Field, Gens, Item, Kind, Length, Member, Record, Role, Shape, ShapeId, Shapes, Test};

/// One layout of a record: one variant, in some generations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ShapePlan {
    pub(crate) shape: ShapeId,
    pub(crate) gens: Gens,
    /// The fixed part in bytes.
    pub(crate) size: usize,
    /// The little-endian words of the fixed part before any value is put in: its constants, the defaults of fields
    /// that overlap, and its length unless it `is_measured`. All other bits are 0, so values can be or-ed in.
    pub(crate) words: Vec<u32>,
    /// Whether the sequence has to be measured before the fixed part is complete, or known to read back as this shape.
    pub(crate) is_measured: bool,
    /// How many bytes decoding looks at to choose among the shapes. At least `size`.
    pub(crate) span: usize,
    /// How many bytes after the fixed part it tests.
    pub(crate) tested_after: usize,
}

/// A run of a number's bits that lies within one little-endian word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub(crate) word: usize,
    /// Its lowest bit in the word.
    pub(crate) low: u32,
    pub(crate) width: u32,
    /// Its lowest bit in the number.
    pub(crate) from: u32,
}

/// The shapes that exist in any of `gens`.
pub(crate) fn shapes_in(record: &Record, gens: Gens) -> Shapes {
    Shapes::first(record.shapes.len()).iter().filter(|&shape| record.shape(shape).gens.meets(gens)).collect()
}

/// The shapes of `gens`, in the order in which encoding tries them. It takes the first that has every field given,
/// holds every value, and reads back as itself.
pub(crate) fn shapes(record: &Record, gens: Gens) -> Vec<ShapePlan> {
    shapes_in(record, gens).iter().map(|shape| ShapePlan::new(record, shape)).collect()
}

impl ShapePlan {
    fn new(record: &Record, shape: ShapeId) -> Self {
        let (gens, size) = (record.shape(shape).gens, record.shape(shape).size as usize);
        let mut words = vec![0; size.div_ceil(4)];
        for field in record.fields_of(shape).filter(|field| field.role == Role::Constant || field.overlaps) {
            for index in (0..field.count.unwrap_or(1)).filter(|_| field.preset != 0) {
                pieces(field.parts().map(|part| part.nth(index)))
                    .iter()
                    .for_each(|at| at.set(&mut words, field.preset));
            }
        }
        let has_length = store_length(record, shape, &mut words);
        let feeds_fixed_part =
            record.members_of(shape).any(|member| matches!(member.length, Length::Sum(_) | Length::UpTo(_)))
                || record.fields_of(shape).any(|field| matches!(field.role, Role::Computed(_)));
        let tested = deciding_tests(record, gens).map(|test| test.bits.range().end).fold(size, usize::max);
        let contenders = record.choices.iter().filter(|choice| record.shape(choice.shape).gens.meets(gens));
        let span = contenders.map(|choice| choice.needs as usize).fold(tested, usize::max);
        let is_measured = !has_length || feeds_fixed_part || tested > size;
        Self { shape, gens, size, words, is_measured, span, tested_after: tested - size }
    }

    /// [`Self::words`] as bytes, up to the last word that is not 0.
    pub(crate) fn constants(&self) -> Vec<u8> {
        let used = self.words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
        self.words[..used].iter().flat_map(|word| word.to_le_bytes()).take(self.size).collect()
    }
}

/// Puts the record's length into `words` if no value can change it, and says whether that leaves nothing to work out.
fn store_length(record: &Record, shape: ShapeId, words: &mut [u32]) -> bool {
    let (gens, size) = (record.shape(shape).gens, record.shape(shape).size);
    let Some(rule) = record.length_rule(gens.lowest().unwrap_or_default()) else { return true };
    let mut bytes = vec![0; size as usize];
    if record.members_of(shape).next().is_some() || rule.sum.solve(&mut bytes, size.into()).is_err() {
        return false;
    }
    for term in rule.sum.terms {
        pieces([term.bits]).iter().for_each(|piece| piece.set(words, term.bits.get(&bytes)));
    }
    true
}

/// The tests by which decoding in `gens` tells the record's shapes from each other, and from other packets.
fn deciding_tests(record: &Record, gens: Gens) -> impl Iterator<Item = &'static Test> {
    let choices = record.choices.iter().filter(move |choice| record.shape(choice.shape).gens.meets(gens));
    choices.flat_map(|choice| choice.tests).chain(record.rivals.iter().copied().flatten())
}

/// Whether a new value of a numeric field could make the record read back as something else.
pub(crate) fn is_tested(record: &Record, field: &Field) -> bool {
    if !record.has_variants && record.rivals.is_empty() {
        return false;
    }
    let own = pieces((0..field.count.unwrap_or(1)).flat_map(|index| field.parts().map(move |part| part.nth(index))));
    let tested = pieces(deciding_tests(record, Gens::ALL).map(|test| test.bits));
    own.iter().any(|own| tested.iter().any(|other| own.word == other.word && own.mask() & other.mask() != 0))
}

/// A number that is one run of bits in a little-endian integer of one or two whole words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) byte: usize,
    /// The integer's size: 4 or 8, or that of a shorter record.
    pub(crate) size: usize,
    pub(crate) mask: u64,
}

/// Where a field lies, if it is a [`Run`].
pub(crate) fn run(record: &Record, field: &Field) -> Option<Run> {
    let own = Run::of(field)?;
    let shapes = || (field.shapes & Shapes::first(record.shapes.len())).iter();
    if !shapes().all(|shape| record.shape(shape).size as usize >= own.byte + own.size) {
        return None;
    }
    // Flags that share a word with an address join its integer, which then need not be taken apart.
    let is_pair = |shape: ShapeId, byte: usize| {
        let mut wide = record.fields_of(shape).filter(|other| other.bits.size == 8 && other.bits.byte as usize == byte);
        wide.any(|other| Run::of(other).is_some_and(|run| run.size == 8))
    };
    let mut starts = [Some(own.byte), own.byte.checked_sub(4)].into_iter().flatten();
    Some(match starts.find(|&byte| own.size == 4 && shapes().all(|shape| is_pair(shape, byte))) {
        Some(byte) => Run { byte, size: 8, mask: own.mask << (8 * (own.byte - byte)) },
        None => own,
    })
}

/// The reserved bits of a shape that has them only in its first two words, in the integer that holds them all.
pub(crate) fn reserved_run(shape: &Shape) -> Run {
    let mask = shape.reserved.iter().fold(0, |all, &(byte, mask)| all | u64::from(mask) << (8 * byte));
    Run { byte: 0, size: (shape.size as usize).min(if mask >> 32 == 0 { 4 } else { 8 }), mask }
}

impl Run {
    fn of(field: &Field) -> Option<Self> {
        if !field.is_number() || field.count.is_some() {
            return None;
        }
        match pieces(field.parts())[..] {
            [only] => Some(Self { byte: 4 * only.word, size: 4, mask: only.mask().into() }),
            [low, high] if (low.word + 1, low.low + low.width, 0) == (high.word, 32, high.low) => {
                Some(Self { byte: 4 * low.word, size: 8, mask: u64::from(high.mask()) << 32 | u64::from(low.mask()) })
            }
            _ => None,
        }
    }
}

/// Where the bits of a number lie, given its parts from the lowest up.
pub(crate) fn pieces(parts: impl IntoIterator<Item = Bits>) -> Vec<Piece> {
    let places = parts.into_iter().flat_map(|part| {
        (u32::from(part.low)..u32::from(part.low) + u32::from(part.width)).map(move |bit| {
            let byte = part.byte + if part.big_endian { part.size - 1 - bit / 8 } else { bit / 8 };
            (byte as usize / 4, byte % 4 * 8 + bit % 8)
        })
    });
    let mut pieces: Vec<Piece> = Vec::new();
    for (from, (word, low)) in (0..).zip(places) {
        match pieces.last_mut() {
            Some(last) if (last.word, last.low + last.width) == (word, low) => last.width += 1,
            _ => pieces.push(Piece { word, low, width: 1, from }),
        }
    }
    pieces
}

impl Piece {
    /// Its bits in the word.
    pub(crate) fn mask(self) -> u32 {
        u32::MAX >> (32 - self.width) << self.low
    }

    fn set(self, words: &mut [u32], raw: u64) {
        words[self.word] = words[self.word] & !self.mask() | ((raw >> self.from) as u32) << self.low & self.mask();
    }
}

/// What decoding asks of some bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Check {
    /// The bits of `mask` in the little-endian word at `byte` are `value`.
    Word {
        byte: usize,
        mask: u32,
        value: u32,
    },
    Range(Test),
}

/// The tests, with those that ask for one value joined for each word.
pub(crate) fn checks(tests: &[Test]) -> Vec<Check> {
    let mut checks = Vec::new();
    for test in tests {
        let Bits { byte, size, low, big_endian, .. } = test.bits;
        if test.low != test.high || size != 4 || big_endian {
            checks.push(Check::Range(*test));
            continue;
        }
        let (own_byte, own_mask, own_value) =
            (byte as usize, (test.bits.max() << low) as u32, (test.low << low) as u32);
        let same_word = checks.iter_mut().find_map(|check| match check {
            Check::Word { byte, mask, value } if *byte == own_byte && *mask & own_mask == 0 => Some((mask, value)),
            _ => None,
        });
        match same_word {
            Some((mask, value)) => (*mask, *value) = (*mask | own_mask, *value | own_value),
            None => checks.push(Check::Word { byte: own_byte, mask: own_mask, value: own_value }),
        }
    }
    checks
}

/// The record's size in bytes, if no value or generation can change it.
pub(crate) fn constant_size(record: &Record) -> Option<usize> {
    let member_size = |member: &Member| match member.item {
        _ if member.length != Length::Single || member.is_padded() => None,
        Item::Record(held) => constant_size(held),
        _ => member.stride.map(|stride| stride as usize),
    };
    let shape_size = |shape| {
        Some(record.shape(shape).size as usize + record.members_of(shape).map(member_size).sum::<Option<usize>>()?)
    };
    let mut sizes = Shapes::first(record.shapes.len()).iter().map(shape_size);
    let first = sizes.next()??;
    (record.lengths.is_empty() && sizes.all(|size| size == Some(first))).then_some(first)
}

/// How many numbers the fixed parts of all its shapes hold, however deep.
pub(crate) fn fixed_numbers(record: &Record) -> usize {
    let numbers = |field: &Field| {
        let each = if let Kind::Record(held) = field.kind { fixed_numbers(held) } else { 1 };
        each * field.count.unwrap_or(1) as usize
    };
    record.fields.iter().map(numbers).sum()
}

/// Whether the record holds its own place in the file.
pub(crate) fn uses_offset(record: &Record) -> bool {
    record.fields.iter().any(|field| matches!(field.role, Role::Computed(computed) if computed.offset > 0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Source, compile};

    #[test]
    fn a_number_is_cut_at_words_and_at_the_bytes_of_a_big_endian_integer() {
        let address = [Piece { word: 2, low: 2, width: 30, from: 0 }, Piece { word: 3, low: 0, width: 16, from: 30 }];
        assert_eq!(pieces([Bits::new(8, 8, 2, 46)]), address);
        let port = [Piece { word: 0, low: 24, width: 8, from: 0 }, Piece { word: 0, low: 16, width: 8, from: 8 }];
        assert_eq!(pieces([Bits::new(2, 2, 0, 16).big_endian()]), port);
    }

    #[test]
    fn constants_and_a_constant_length_are_settled() {
        let text = "
            format: toy
            records:
              Flush:
                length: 4 * (count + 2)
                fields:
                  count: { word: 0, bits: 7:0 }
                  kind:  { word: 0, bits: 31:24, const: 0x7a }
                  data:  { word: 5 }";
        let specs = compile(&[Source::new("toy.yaml", text)]).unwrap();
        let [plan] = &shapes(specs[0].format.records[0], Gens::ALL)[..] else { panic!("there is one shape") };
        assert_eq!((&plan.words[..], plan.is_measured), (&[0x7a00_0004, 0, 0, 0, 0, 0][..], false));
    }
}
