//! Whatever decodes encodes back to the same bytes, through the types and through JSON alike.

use std::vec::Vec;

use fastrand::Rng;

use super::sample;
use crate::dump::{JsonWriter, WithDerived};
use crate::json::{Json, encode_record, first_difference};
use crate::{Decode, Dispatch, Encode, Error, Format, Framer, Generation, Own, Record, Role, ShapeId, Shapes, View};

/// Decodes bytes into a generated value and encodes that.
pub type Typed = fn(&[u8], Generation) -> Result<Vec<u8>, Error>;

/// The body of a [`Typed`] for the view `V`.
pub fn typed<'a, V>(bytes: &'a [u8], generation: Generation) -> Result<Vec<u8>, Error>
where
    V: Decode<'a> + Own<Owned: Encode>,
{
    let (value, mut out) = (V::read::<true>(bytes, 0, generation)?.own(), Vec::new());
    value.append(generation, &mut out).unwrap_or_else(|error| panic!("what decoded does not encode: {error}"));
    Ok(out)
}

/// Tries seeded samples of every shape: whole, with a flipped bit, and cut short.
pub fn round_trip(record: &'static Record, typed: Option<Typed>) {
    const SEEDS: u64 = 6;
    const FLIPS: usize = 4;
    for (shape, generation, seed) in
        shapes(record).flat_map(|(shape, at)| (1..=SEEDS).map(move |seed| (shape, at, seed)))
    {
        let whole = sample(record, shape, generation, seed).unwrap_or_else(|| panic!("no bytes decode as {shape:?}"));
        assert!(survives(record, &whole, generation, typed), "{whole:02x?} does not decode");
        let mut rng = Rng::with_seed(seed);
        for _ in 0..FLIPS.min(whole.len()) {
            // Spare bytes let a flipped length grow.
            let mut flipped = [&whole[..], &[0x5a; 64]].concat();
            flipped[rng.usize(..whole.len())] ^= 1 << rng.u8(..8);
            survives(record, &flipped, generation, typed);
        }
        survives(record, &whole[..rng.usize(..=whole.len())], generation, typed);
    }
}

/// Each shape, in the oldest generation that has it.
fn shapes(record: &'static Record) -> impl Iterator<Item = (ShapeId, Generation)> {
    Shapes::first(record.shapes.len()).iter().filter_map(|shape| Some((shape, record.shape(shape).gens.lowest()?)))
}

/// Whether the bytes decode. Panics if they do and come back changed, or if the two decoders disagree.
fn survives(record: &'static Record, bytes: &[u8], generation: Generation, typed: Option<Typed>) -> bool {
    if record.is_claimed(bytes) {
        return false;
    }
    let view = View::parse(record, bytes, generation);
    // Typed values refuse to encode what is not valid.
    if let Some(typed) = typed.filter(|_| !view.is_ok_and(|view| view.first_invalid().is_some())) {
        assert_eq!(typed(bytes, generation), view.map(|view| view.bytes().to_vec()), "typed, from {bytes:02x?}");
    }
    let Ok(view) = view else { return false };
    // A count of the records that follow cannot be worked out from this one alone.
    let counts = record.fields.iter().any(|field| field.role == Role::Tally);
    let line =
        JsonWriter::to_string(
            |json| if counts { view.at(0).walk(&mut WithDerived(json)) } else { view.at(0).walk(json) },
        );
    let mut out = Vec::new();
    let fields: Json = serde_json::from_str(&line).expect("a dump is JSON");
    encode_record(record, &fields, generation, 0, &mut out).unwrap_or_else(|error| panic!("{error}, in {line}"));
    assert_eq!(out, view.bytes(), "JSON, from {line}");
    true
}

/// Checks a spec's example: `bytes` are one whole record, hold `values` (JSON), and encode back.
pub fn example(record: &'static Record, typed: Option<Typed>, generation: Generation, bytes: &[u8], values: &str) {
    let view = View::parse(record, bytes, generation).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(view.bytes(), bytes, "the example is not one whole record");
    assert_eq!(first_difference(&view, &serde_json::from_str(values).expect("values are JSON")), None);
    assert!(survives(record, bytes, generation, typed));
}

/// Checks that the generated dispatch, the table and the plain search find the same packet in
/// samples of every packet, in every generation. `read` is [`Dispatch::read`] for the format.
pub fn dispatch_agrees(format: &Format, read: fn(&[u8], Generation) -> Result<View<'_>, Error>) {
    let stream = format.stream.expect("the format has a stream");
    let framers: Vec<_> = format.gens().iter().map(|generation| Framer::new(stream, generation, None)).collect();
    for record in stream.records() {
        for (shape, oldest) in shapes(record) {
            // Not zeros, which the table would join to a record of damage.
            let bytes = [sample(record, shape, oldest, 0).expect("the shape has a sample"), vec![0x5a; 8]].concat();
            for framer in &framers {
                let found =
                    |view: Result<View, Error>| view.map(|view| (view.record(), view.shape(), view.bytes().len()));
                let searched = found(stream.frame(&bytes, framer.generation(), None));
                assert_eq!(found(framer.frame(&bytes)), searched, "the table, on {bytes:02x?}");
                assert_eq!(found(read(&bytes, framer.generation())), searched, "the dispatch, on {bytes:02x?}");
            }
        }
    }
}

/// The body of the `read` that [`dispatch_agrees`] takes.
pub fn dispatched<'a, P: Dispatch<'a>>(bytes: &'a [u8], generation: Generation) -> Result<View<'a>, Error> {
    Ok(P::read(&mut { bytes }, false, generation, None)?.view())
}
