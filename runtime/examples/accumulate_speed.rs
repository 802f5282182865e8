//! Times OA accumulation against a loop written by hand in cache, and against a plain read of 256 MB.
//!
//! `cargo run --release -p gpuspec --example accumulate_speed`

use std::hint::black_box;
use std::time::Instant;

use gpuspec::oa::{Accumulator, Gen, Layout};

const LAYOUTS: [&str; 5] = ["A45_B8_C8", "A32u40_A4u32_B8_C8", "A24u40_A14u32_B8_C8", "MPEC8u32_B8_C8", "PEC64u64"];
const IN_CACHE: usize = 100 << 10;
const IN_MEMORY: usize = 256_000_000;

fn main() {
    let mut bytes = vec![0; IN_MEMORY];
    fastrand::Rng::with_seed(1).fill(&mut bytes);
    println!("{:22}{:>14}{:>14}{:>24}", "ns a report", "in a run", "by pair", "256 MB / plain read");
    for name in LAYOUTS {
        let layout = Layout::named(name, Gen::Any).expect("the spec has the layout");
        let whole = |size: usize| &bytes[..size - size % layout.size()];
        let (run, pairs) = in_cache(layout, whole(IN_CACHE));
        println!("{name:22}{run:14.2}{pairs:14.2}{:24.2}", against_a_read(layout, whole(IN_MEMORY)));
    }
    against_by_hand(&bytes[..IN_CACHE]);
}

/// The least time that each job takes, in nanoseconds. They take turns, so that noise meets both.
fn race(rounds: usize, mut first: impl FnMut(), mut second: impl FnMut()) -> (f64, f64) {
    let time = |job: &mut dyn FnMut()| {
        let start = Instant::now();
        job();
        start.elapsed().as_secs_f64() * 1e9
    };
    (0..rounds).fold((f64::MAX, f64::MAX), |best, _| (best.0.min(time(&mut first)), best.1.min(time(&mut second))))
}

fn pairs(reports: &[u8], size: usize) -> impl Iterator<Item = (&[u8], &[u8])> {
    reports.chunks_exact(size).zip(reports[size..].chunks_exact(size))
}

fn run(sums: &mut Accumulator<Vec<u64>>, reports: &[u8]) {
    sums.add_reports(black_box(reports)).expect("the reports are whole");
    black_box(sums);
}

fn in_cache(layout: Layout, reports: &[u8]) -> (f64, f64) {
    let (mut in_a_run, mut by_pair) = (Accumulator::zeroed(layout), Accumulator::zeroed(layout));
    let add_pairs = || {
        for (start, end) in pairs(black_box(reports), layout.size()) {
            by_pair.add_pair(start, end).expect("the reports are whole");
        }
    };
    let (run, pairs) = race(2000, || run(&mut in_a_run, reports), add_pairs);
    assert_eq!(in_a_run.slots(), by_pair.slots());
    let count = (reports.len() / layout.size() - 1) as f64;
    (run / count, pairs / count)
}

fn against_a_read(layout: Layout, reports: &[u8]) -> f64 {
    let mut sums = Accumulator::zeroed(layout);
    let read = || {
        let words = black_box(reports).as_chunks().0.iter();
        black_box(words.fold(0u64, |sum, word| sum.wrapping_add(u64::from_le_bytes(*word))));
    };
    let (ours, plain) = race(9, || run(&mut sums, reports), read);
    ours / plain
}

fn against_by_hand(reports: &[u8]) {
    let layout = Layout::named("A32u40_A4u32_B8_C8", Gen::Any).expect("the spec has the layout");
    let (mut sums, mut slots) = (Accumulator::zeroed(layout), [0; 54]);
    let add_by_hand = || pairs(black_box(reports), 256).for_each(|(start, end)| by_hand(&mut slots, start, end));
    let (ours, theirs) = race(2000, || run(&mut sums, reports), add_by_hand);
    assert_eq!(sums.slots(), slots);
    println!("\nA run of {} is {:.1} times as fast as a loop written by hand.", layout.name(), theirs / ours);
}

/// One pair at a time and one counter after another, as drivers do it.
#[inline(never)]
fn by_hand(slots: &mut [u64; 54], start: &[u8], end: &[u8]) {
    let (start, end) = (&start[..256], &end[..256]);
    let word = |report: &[u8], index: usize| u32::from_le_bytes(report.as_chunks().0[index]);
    let narrow = |index| u64::from(word(end, index).wrapping_sub(word(start, index)));
    let wide = |report: &[u8], n: usize| u64::from(word(report, 4 + n)) | u64::from(report[160 + n]) << 32;
    slots[0] += narrow(1);
    slots[1] += narrow(3);
    (0..32).for_each(|n| slots[2 + n] += wide(end, n).wrapping_sub(wide(start, n)) & 0xff_ffff_ffff);
    (0..4).for_each(|n| slots[34 + n] += narrow(36 + n));
    (0..16).for_each(|n| slots[38 + n] += narrow(48 + n));
}
