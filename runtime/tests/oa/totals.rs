//! Accumulation, against upstream's totals and against steps that the tests put in.

use gpuspec::Cause;
use gpuspec::descriptors::Bits;
use gpuspec::oa::{Accumulator, Gen, Layout, Query, QueryError, Reports};
use serde_json::Value;

use crate::recording::sample;

const A32: &str = "A32u40_A4u32_B8_C8";

fn layout(name: &str, generation: Gen) -> Layout {
    Layout::named(name, generation).unwrap()
}

fn json(name: &str) -> Value {
    serde_json::from_slice(&sample(name)).unwrap()
}

fn summed(stem: &str) -> Accumulator<Vec<u64>> {
    let mut sums =
        Accumulator::zeroed(layout(json(&format!("{stem}.sums.json"))["layout"].as_str().unwrap(), Gen::Any));
    sums.add_reports(&sample(&format!("{stem}.oa"))).unwrap();
    sums
}

#[test]
fn totals_are_igts() {
    for name in ["a45", "a32u40", "a24u40", "mpec8", "pec64"] {
        let (sums, want) = (summed(&format!("sim-{name}-noise")), json(&format!("sim-{name}-noise.sums.json")));
        for slot in sums.layout().slots() {
            assert_eq!(Some(sums.slots()[slot.index]), want[slot.to_string()].as_u64(), "{slot} of {name}");
        }
        assert_eq!(sums.layout().slots().count() + 2, want.as_object().unwrap().len());
    }
}

#[test]
fn context_timestamps_and_pairs_are_mesas() {
    for stem in ["sim-a32u40-noise", "sim-a24u40-noise"] {
        let (sums, want) = (summed(stem), json(&format!("{stem}.mesa.json")));
        let number = |key: &str| want[key].as_u64().unwrap();
        assert_eq!(sums.context().map(u64::from), Some(number("hw_id")));
        assert_eq!(sums.timestamps(), Some(number("begin_timestamp")..number("end_timestamp")));
        assert_eq!(sums.pairs(), number("reports_accumulated"));
    }
}

#[test]
fn every_layout_gives_back_the_steps_put_in() {
    let mut random = fastrand::Rng::with_seed(6);
    for layout in Layout::all(Gen::Any) {
        let (size, stride) = (layout.size(), layout.size() + 8);
        let mut bytes = vec![0; 6 * stride];
        random.fill(&mut bytes);
        let mut want = vec![0u64; layout.slot_count()];
        let shape = layout.record().choose(&bytes, Gen::Any.into()).unwrap();
        for (field, counter) in layout.record().fields_of(shape).filter_map(|field| Some((field, field.counter?))) {
            let start = layout.banks().find(|(bank, _)| bank.name == counter.bank).unwrap().1 + counter.first as usize;
            for index in 0..field.count.unwrap_or(1) {
                let (first, most) = (field.raw(&bytes, index), Bits::max_of(field.width()));
                let total = &mut want[start + index as usize];
                for report in bytes[stride..].chunks_mut(stride) {
                    *total = total.wrapping_add(random.u64(..=most));
                    field.set_raw(report, index, first.wrapping_add(*total));
                }
            }
        }
        let (mut in_a_run, mut by_pair) = (Accumulator::zeroed(layout), Accumulator::zeroed(layout));
        in_a_run.add_run(&bytes, Reports::new(&bytes[stride..], size, stride)).unwrap();
        (0..5).for_each(|pair| by_pair.add_pair(&bytes[pair * stride..], &bytes[(pair + 1) * stride..]).unwrap());
        assert_eq!((in_a_run.slots(), by_pair.slots()), (&want[..], &want[..]), "{}", layout.name());
    }
}

#[test]
fn totals_go_to_the_querys_offsets_and_nowhere_else() {
    let query = Query { c_offset: 1, gpu_clock_offset: 10, b_offset: 12, gpu_time_offset: 21, a_offset: 24 };
    let mut sums = Accumulator::new(layout(A32, Gen::Gen9), query, [7; 64]).unwrap();
    sums.add_reports(&sample("sim-a32u40-noise.oa")).unwrap();
    let want = json("sim-a32u40-noise.sums.json");
    for (name, slot) in
        [("C0", 1), ("C7", 8), ("gpu_ticks", 10), ("B0", 12), ("timestamp", 21), ("A0", 24), ("A35", 59)]
    {
        assert_eq!(sums.slots()[slot], 7 + want[name].as_u64().unwrap(), "{name}");
    }
    assert_eq!([0, 9, 11, 20, 22, 23, 60, 63].map(|slot| sums.slots()[slot]), [7; 8]);
}

#[test]
fn a_query_must_fit_and_not_overlap() {
    let query = Query { gpu_time_offset: 0, gpu_clock_offset: 1, a_offset: 2, b_offset: 38, c_offset: 46 };
    let refusal = |query| Accumulator::new(layout(A32, Gen::Any), query, [0; 54]).err();
    assert_eq!(refusal(query), None);
    assert_eq!(refusal(Query { b_offset: 37, ..query }), Some(QueryError::Overlap("A", "B")));
    let too_few = QueryError::TooFewSlots { bank: "C", need: usize::MAX, have: 54 };
    assert_eq!(refusal(Query { c_offset: usize::MAX, ..query }), Some(too_few));
}

#[test]
fn a_cut_report_is_an_error_after_the_whole_ones() {
    let mut sums = Accumulator::zeroed(layout(A32, Gen::Any));
    let error = sums.add_reports(&sample("sim-a32u40-noise.oa")[..800]).unwrap_err();
    assert_eq!((error.offset, error.cause, sums.pairs()), (768, Cause::Cut { need: 256, have: 32 }, 2));
    assert!(sums.add_pair(&[0; 256], &[0; 255]).is_err());
}

fn report(status: u32, context: u32) -> Vec<u8> {
    [status, 0, context].into_iter().chain([0; 61]).flat_map(u32::to_le_bytes).collect()
}

#[test]
fn a_context_is_valid_by_generation() {
    let contexts = |generation| [0, 1 << 16, 1 << 25].map(|status| layout(A32, generation).context(&report(status, 5)));
    assert_eq!(contexts(Gen::Gen8), [None, None, Some(5)]);
    assert_eq!(contexts(Gen::Gen9), [None, Some(5), None]);
    assert_eq!(contexts(Gen::Gen11), [None, Some(5), None]);
    assert_eq!(contexts(Gen::Gen12), [None, Some(5), None]);
    assert_eq!(contexts(Gen::Any), [Some(5); 3]);
    assert_eq!(layout(A32, Gen::Gen12).context(&report(1 << 16, u32::MAX)), None);
    assert_eq!(layout("A45_B8_C8", Gen::Gen75).context(&report(!0, 5)), None);
}

#[test]
fn a_triggered_report_holds_a_marker_from_dg2_on() {
    let triggered = report(1 << 25 | 1 << 16, 5);
    assert_eq!(layout(A32, Gen::Gen12).context(&triggered), Some(5));
    assert_eq!(layout("A24u40_A14u32_B8_C8", Gen::Gen125).context(&triggered), None);
}

#[test]
fn the_context_is_the_first_valid_one_that_starts_a_pair() {
    let context = |ids: &[u32]| {
        let mut sums = Accumulator::zeroed(layout(A32, Gen::Any));
        sums.add_reports(&ids.iter().flat_map(|&id| report(0, id)).collect::<Vec<_>>()).unwrap();
        sums.context()
    };
    assert_eq!(context(&[!0, 4, 5, 6]), Some(4));
    assert_eq!(context(&[!0, !0, 6]), None);
}
