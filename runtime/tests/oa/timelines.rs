//! Items, their CPU times, losses and damage.

use std::io::Cursor;

use gpuspec::perf::{Gen, Item, Lost, Owner, Source, SourceError, Split, Timeline};

use crate::recording::{Recording, SKYLAKE, sample};

const WRAP: u64 = 1 << 32;
const CLOCK: usize = 1;

fn outline(items: &[Item]) -> Vec<(Owner, u64, u64)> {
    items.iter().map(|item| (item.owner, item.reports.start, item.reports.end)).collect()
}

fn cpu(item: &Item) -> (u64, u64) {
    item.cpu.as_ref().map(|cpu| (cpu.start.ns, cpu.end.ns)).unwrap()
}

fn of_contexts(contexts: &[Option<u32>]) -> Recording {
    contexts
        .iter()
        .zip(0..)
        .fold(Recording::new(SKYLAKE), |recording, (&context, index)| recording.report(index, context))
}

#[test]
fn an_item_runs_to_the_first_report_of_another_context() {
    let items = of_contexts(&[Some(1), Some(1), None, Some(2), Some(2), Some(1)]).items(Split::ByContext);
    assert_eq!(outline(&items), [(Owner::Context(1), 0, 2), (Owner::NoContext, 2, 3), (Owner::Context(2), 3, 5)]);
    assert_eq!(items.iter().map(|item| item.totals[CLOCK]).collect::<Vec<_>>(), [20, 10, 20]);
    assert_eq!(of_contexts(&[Some(1)]).items(Split::ByReport), []);
    assert_eq!(of_contexts(&[]).items(Split::ByContext), []);
}

#[test]
fn items_add_up_to_the_whole_across_chunks_and_losses() {
    let (mut random, mut recording) = (fastrand::Rng::with_seed(2), Recording::new(SKYLAKE));
    let (mut ticks, mut context) = (0, None);
    recording = recording.report(ticks, context);
    for _ in 0..3000 {
        match random.u8(..100) {
            0 => recording = recording.buffer_lost(),
            1 => recording = recording.report_lost(),
            2..20 => context = random.choice([None, Some(1), Some(2)]).unwrap(),
            _ => {}
        }
        ticks += random.u64(..WRAP / 10);
        recording = recording.report(ticks, context);
    }
    assert_eq!(recording.source().sum().0.slots()[..2], [ticks, 10 * ticks]);
    for split in [Split::ByContext, Split::ByReport] {
        let items = recording.items(split);
        assert_eq!(items.iter().map(|item| item.totals[CLOCK]).sum::<u64>(), 10 * ticks);
        assert_eq!(items.last().map(|item| (item.reports.end, item.ticks.end)), Some((3000, ticks)));
    }
}

#[test]
fn cpu_time_runs_on_across_timestamp_wraps() {
    // The second item starts between the last correlation before a wrap and the wrap itself.
    let base = 5 * WRAP;
    let recording = Recording::new(SKYLAKE).correlation(1_000_000, base - 1000).report(base - 900, Some(1));
    let recording = recording.report(base - 10, Some(2)).report(base + 50, Some(1)).correlation(1_110_000, base + 100);
    let recording = recording.report(base + WRAP / 2, Some(1)).report(base + WRAP + 7, Some(1));
    let items = recording.correlation(1_110_000 + 100 * WRAP, base + WRAP + 100).items(Split::ByContext);
    let times: Vec<_> = items.iter().map(cpu).collect();
    assert_eq!(times, [(1_010_000, 1_099_000), (1_099_000, 1_105_000), (1_105_000, 1_100_700 + 100 * WRAP)]);
}

/// The device's record says 10 MHz. Reports come 1 ms and 11 ms after the first correlation.
#[test]
fn the_ratio_of_the_gpus_two_clocks_comes_from_the_file() {
    const DG2: u32 = 0x56a0;
    let measured = |streamer_mhz: u64, report_mhz: u64, reports_ahead_ms: u64| {
        let start_ms = 70_000;
        let streamer = |ms: u64| (start_ms + ms) * streamer_mhz * 1000;
        let report = |ms: u64| (start_ms + reports_ahead_ms + ms) * report_mhz * 1000;
        let recording =
            Recording::new(DG2).correlation(0, streamer(0)).report(report(1), None).report(report(11), None);
        let mut timeline = Timeline::new(recording.correlation(20_000_000, streamer(20)).source(), Split::ByContext);
        let frequency = timeline.frequency();
        (frequency, timeline.next().unwrap().unwrap().cpu.map(|cpu| (cpu.start.ns, cpu.end.ns)))
    };
    let times = Some((1_000_000, 11_000_000));
    assert_eq!(measured(5, 10, 0), (Some(10_000_000), times));
    assert_eq!(measured(10, 10, 0), (Some(10_000_000), times));
    assert_eq!(measured(10, 20, 0), (Some(20_000_000), times), "the record has the command streamer's frequency");
    assert_eq!(measured(10, 20, 15_000), (None, None), "no ratio puts the reports among the correlations");
}

#[test]
fn a_lost_buffer_is_a_gap_and_a_lost_report_is_not() {
    let recording = Recording::new(SKYLAKE).correlation(0, 0).report(10, Some(1)).report_lost().report(30, Some(1));
    let later = 2 * WRAP + 50;
    let recording = recording.correlation(100 * later, later).buffer_lost().report(later + 1, Some(1));
    let items = recording.report(later + 2, Some(1)).correlation(100 * (later + 3), later + 3).items(Split::ByContext);
    assert_eq!(outline(&items), [(Owner::Context(1), 0, 1), (Owner::Gap, 1, 2), (Owner::Context(1), 2, 3)]);
    let losses: Vec<Vec<_>> =
        items.iter().map(|item| item.losses.listed.iter().map(|loss| (loss.kind, loss.offset)).collect()).collect();
    assert_eq!(losses, [vec![(Lost::Report, 648)], vec![(Lost::Buffer, 944)], vec![]]);
    assert_eq!(cpu(&items[2]), (100 * (later + 1), 100 * (later + 2)), "the gap hides two wraps");
}

#[test]
fn a_distant_correlation_is_read_ahead_or_extrapolated() {
    let count = Timeline::MAX_WAITING as u64 + 2000;
    let start = Recording::new(SKYLAKE).correlation(0, 0);
    let one = Recording(Vec::new()).report(100, None).0;
    let recording = Recording([start.0, one.repeat(count as usize)].concat()).correlation(101_000, 1000);
    let first_time = |mut timeline: Timeline<'_>| {
        let time = timeline.next().unwrap().unwrap().cpu.unwrap().start;
        (time.ns, time.extrapolated)
    };
    let timeline = || Timeline::new(recording.source(), Split::ByReport);
    assert_eq!(first_time(timeline().with_second_pass(|| Some(recording.source()))), (10_100, false));
    assert_eq!(first_time(timeline()), (10_000, true));
}

#[test]
fn damage_comes_after_the_items_before_it() {
    let whole = of_contexts(&[Some(1), Some(2), Some(2)]).0;
    let tails: [(&[u8], &str); 4] = [
        (&whole[360..400], "is cut short"),
        (&[0; 64], "damaged at offset 1152"),
        (&whole, "another recording starts at offset 1152"),
        (&[1, 0, 0, 0, 0, 0, 12, 0, 0, 0, 0, 0], "the SAMPLE holds 4 bytes"),
    ];
    for (tail, message) in tails {
        let mut results: Vec<_> =
            Timeline::new(Recording([&whole, tail].concat()).source(), Split::ByContext).collect();
        let error = results.pop().unwrap().unwrap_err().to_string();
        assert!(error.contains(message) && error.contains("offset 1152"), "{error}");
        assert_eq!(results.into_iter().flatten().count(), 2);
    }
}

#[test]
fn a_recording_must_say_its_layout() {
    let open = |bytes: &[u8]| Source::of_records(Gen::I915, None, Cursor::new(bytes.to_vec())).unwrap_err();
    let mut bytes = of_contexts(&[None]).0;
    assert!(matches!(open(&bytes[360..]), SourceError::NoLayout));
    bytes[56] = 99;
    assert!(matches!(open(&bytes), SourceError::UnknownFormat { offset: 16, format: 99 }));
    bytes[8] = 2;
    assert!(matches!(open(&bytes), SourceError::Version { offset: 0, version: 2 }));
}

#[test]
fn edited_bytes_never_lose_a_step() {
    let (mut random, whole) = (fastrand::Rng::with_seed(3), sample("sim-tgl-tiny.perf"));
    for _ in 0..300 {
        let mut bytes = whole.clone();
        for _ in 0..4 {
            // The records that steer the reading are at the two ends.
            let at = (whole.len() - 30 + random.usize(..520)) % whole.len();
            bytes[at] = random.choice([0, 0xff, 0x80, at as u8]).unwrap();
        }
        let open = || Source::of_records(Gen::I915, None, &bytes[..]);
        let (Ok(mut once), Ok(again)) = (open(), open()) else { continue };
        let pairs: u64 = Timeline::new(again, Split::ByContext).flatten().map(|item| item.reports.count() as u64).sum();
        assert_eq!(pairs, once.sum().0.pairs());
    }
}
