//! Whatever decodes encodes back to the same bytes, through the types and through JSON alike.

use std::vec::Vec;

use fastrand::Rng;

use super::sample;
use crate::dump::{JsonWriter, WithDerived};
use crate::json::{Json, encode_record, first_difference};
use crate::{Cause, Decode, Dispatch, Encode, Engine, Engines, Error, Format, Framer, Generation, Own, Record, Role};
use crate::{ShapeId, Shapes, View};

/// Decodes bytes into a generated value and encodes that.
pub type Typed = fn(&[u8], Generation) -> Result<Vec<u8>, Error>;

/// The body of a [`Typed`] for the view `V`. It checks that a slice gets what a `Vec` does, and a short one nothing.
pub fn typed<'a, V>(bytes: &'a [u8], generation: Generation) -> Result<Vec<u8>, Error>
where
    V: Decode<'a> + Own<Owned: Encode>,
{
    let (value, mut out) = (V::read::<true>(bytes, 0, generation)?.own(), Vec::new());
    value.append_at(generation, Some(0), &mut out).unwrap_or_else(|error| panic!("this does not encode back: {error}"));
    let mut slice = vec![0xa5_u8; out.len()];
    if let Some((_, short)) = slice.split_last_mut() {
        let refusal = value.fill(generation, Some(0), short).map_err(|error| error.cause);
        assert_eq!(refusal, Err(Cause::Full { need: out.len() as u64, have: short.len() as u64 }));
        assert!(short.iter().all(|&byte| byte == 0xa5), "a refused record was written");
    }
    assert_eq!(value.fill(generation, Some(0), &mut slice), Ok(out.len()));
    assert_eq!(slice, out, "into a slice");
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
    let found = |view: Result<View, Error>| view.map(|view| (view.shape(), view.bytes().len()));
    assert_eq!(found(view), found(View::parse_apart(record, bytes, 0, generation)), "the shortcut, on {bytes:02x?}");
    // What places data in a file is worked out with the whole file, and is 0 until then.
    let is_placed =
        |view: View| record.fields.iter().any(|field| field.role == Role::Placement && field.raw(view.bytes(), 0) != 0);
    if view.is_ok_and(is_placed) {
        return true;
    }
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

/// [`Dispatch::read`] for a format, giving the packet as a dynamic view.
pub type Dispatcher = fn(&[u8], Generation, Option<Engine>) -> Result<View<'_>, Error>;

/// Checks that the generated dispatch, the table and the plain search find the same packet in samples of every
/// packet: in every generation, on every engine and on none.
pub fn dispatch_agrees(format: &Format, read: Dispatcher) {
    let stream = format.stream.expect("the format has a stream");
    let engines = || Engines::first(format.engines.len()).iter().map(Some).chain([None]);
    let settings = format.gens().iter().flat_map(|generation| engines().map(move |engine| (generation, engine)));
    let framers: Vec<_> =
        settings.map(|(generation, engine)| (Framer::new(stream, generation, engine), generation, engine)).collect();
    // The table leaves damage undecoded.
    let shape = |view: View| view.shape().filter(|_| !view.record().is_damage());
    let found = |view: Result<View, Error>| view.map(|view| (view.record(), shape(view), view.bytes().len()));
    for record in stream.records() {
        for (shape, oldest) in shapes(record) {
            // Not zeros, which the table would join to a record of damage.
            let bytes = [sample(record, shape, oldest, 0).expect("the shape has a sample"), vec![0x5a; 8]].concat();
            for &(ref framer, generation, engine) in &framers {
                let searched = found(stream.frame(&bytes, generation, engine));
                assert_eq!(found(framer.frame(&bytes)), searched, "the table, on {engine:?} and {bytes:02x?}");
                let dispatched = found(read(&bytes, generation, engine));
                assert_eq!(dispatched, searched, "the dispatch, on {engine:?} and {bytes:02x?}");
            }
        }
    }
}

/// The body of a [`Dispatcher`].
pub fn dispatched<'a, P: Dispatch<'a>>(
    bytes: &'a [u8],
    generation: Generation,
    engine: Option<Engine>,
) -> Result<View<'a>, Error> {
    Ok(P::read(&mut { bytes }, false, generation, engine)?.view())
}
