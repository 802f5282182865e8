//! vISA debug info, revision 1: every object of a real file.

mod by_hand;
mod same_types;
mod with_binrw;
mod with_pdl;

use std::hint::black_box;

use gpuspec::List;
use gpuspec::visa::{Gen, Interval16View, LocationView, Object, ObjectView, SavePointView, SlotView};

use crate::timing::{contender, encoder, row};

const GEN: Gen = Gen::R1;
/// The magic and the count of objects.
pub const HEADER: usize = 6;

/// `bytes` are objects, with no header before them.
pub fn run(bytes: &[u8]) {
    assert_eq!(sum_fields(bytes), by_hand::sum_fields(bytes));
    row(
        "visa views",
        bytes.len(),
        vec![
            contender("gpuspec", || sum_fields(black_box(bytes))),
            contender("by hand", || by_hand::sum_fields(black_box(bytes))),
            contender("ceiling", || by_hand::sum_in_one_pass(black_box(bytes))),
            contender("pdl", || with_pdl::decode(black_box(bytes))),
            contender("binrw", || with_binrw::decode(black_box(bytes))),
        ],
    );
    row(
        "visa values",
        bytes.len(),
        vec![
            contender("gpuspec", || decode(black_box(bytes))),
            contender("by hand", || by_hand::decode(black_box(bytes))),
            contender("pdl", || with_pdl::decode(black_box(bytes))),
            contender("binrw", || with_binrw::decode(black_box(bytes))),
        ],
    );
    let whole = "the file is whole";
    let (ours, hand) = (decode(bytes).expect(whole), by_hand::decode(bytes).expect(whole));
    let (pdl, binrw) = (with_pdl::decode(bytes).expect(whole), with_binrw::decode(bytes).expect(whole));
    row(
        "visa encode",
        bytes.len(),
        vec![
            encoder("gpuspec", bytes, |out| {
                ours.iter().for_each(|object| object.encode(GEN, out).expect("the values fit"))
            }),
            encoder("by hand", bytes, |out| same_types::encode(&ours, out).expect("the values fit")),
            encoder("ceiling", bytes, |out| by_hand::encode(&hand, out).expect("the values fit")),
            encoder("pdl", bytes, |out| with_pdl::encode(&pdl, out)),
            encoder("binrw", bytes, |out| with_binrw::encode(&binrw, out)),
        ],
    );
}

#[inline(always)]
fn each_object<'a>(mut bytes: &'a [u8], mut take: impl FnMut(ObjectView<'a>)) -> Option<()> {
    while !bytes.is_empty() {
        let object = ObjectView::parse(bytes, GEN).ok()?;
        bytes = &bytes[object.as_bytes().len()..];
        take(object);
    }
    Some(())
}

#[inline(never)]
fn decode(bytes: &[u8]) -> Option<Vec<Object>> {
    let mut objects = Vec::new();
    each_object(bytes, |object| objects.push(object.to_value())).map(|()| objects)
}

#[inline(never)]
fn sum_fields(bytes: &[u8]) -> Option<i64> {
    let mut total = 0;
    each_object(bytes, |object| {
        total += object.name().len() as i64 + i64::from(object.relocation());
        total +=
            object.byte_offsets().map(|pair| i64::from(pair.visa_offset()) + i64::from(pair.gen_offset())).sum::<i64>();
        total += object.indices().map(|pair| i64::from(pair.index()) + i64::from(pair.gen_offset())).sum::<i64>();
        total += object
            .variables()
            .map(|variable| variable.name().len() as i64 + intervals(variable.intervals()))
            .sum::<i64>();
        for routine in object.subroutines() {
            total += routine.name().len() as i64
                + i64::from(routine.first_index())
                + i64::from(routine.last_index())
                + intervals(routine.return_address());
        }
        let frame = object.frame();
        total += i64::from(frame.frame_size())
            + slot(frame.frame_pointer())
            + slot(frame.caller_frame_pointer())
            + slot(frame.return_address());
        total += saves(frame.callee_saves()) + saves(frame.caller_saves());
    })?;
    Some(total)
}

#[inline(always)]
fn place(register: Option<u16>, subregister: Option<u16>, offset: Option<i32>, absolute: Option<bool>) -> i64 {
    register.map_or(0, i64::from)
        + subregister.map_or(0, i64::from)
        + offset.map_or(0, i64::from)
        + absolute.map_or(0, i64::from)
}

#[inline(always)]
fn location(at: LocationView) -> i64 {
    i64::from(at.virtual_kind().0 + at.physical_kind().0)
        + place(at.register(), at.subregister(), at.offset(), at.absolute())
}

#[inline(always)]
fn intervals(list: List<Interval16View>) -> i64 {
    let mut total = 0;
    for live in list {
        total += i64::from(live.start()) + i64::from(live.end()) + location(live.location());
    }
    total
}

fn slot(slot: SlotView) -> i64 {
    slot.intervals()
        .into_iter()
        .flatten()
        .map(|live| i64::from(live.start()) + i64::from(live.end()) + location(live.location()))
        .sum()
}

fn saves(points: List<SavePointView>) -> i64 {
    let point = |point: SavePointView| {
        let registers = point.registers().map(|saved| {
            i64::from(saved.source())
                + i64::from(saved.byte_count())
                + place(saved.register(), saved.subregister(), saved.offset(), saved.absolute())
        });
        i64::from(point.gen_offset()) + registers.sum::<i64>()
    };
    points.map(point).sum()
}
