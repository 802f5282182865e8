//! Times contenders in turn, so that a noisy machine slows them alike.

use std::time::{Duration, Instant};

pub type Contender<'a> = (&'static str, Box<dyn FnMut() + 'a>);

/// The best time of each contender, in seconds.
pub fn best(contenders: &mut [Contender<'_>]) -> Vec<f64> {
    const BUDGET: Duration = Duration::from_millis(1500);
    const LEAST_ROUNDS: usize = 5;
    let (start, mut best) = (Instant::now(), vec![f64::MAX; contenders.len()]);
    for _ in (0..).take_while(|&round| round < LEAST_ROUNDS || start.elapsed() < BUDGET) {
        for ((_, run), best) in contenders.iter_mut().zip(&mut best) {
            let start = Instant::now();
            run();
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    best
}

/// A contender whose result is kept from the optimiser.
pub fn contender<'a, T>(name: &'static str, mut run: impl FnMut() -> T + 'a) -> Contender<'a> {
    (name, Box::new(move || drop(std::hint::black_box(run()))))
}

/// A contender that fills a buffer, which is reused.
pub fn encoder<'a>(name: &'static str, expected: &[u8], mut encode: impl FnMut(&mut Vec<u8>) + 'a) -> Contender<'a> {
    let mut out = Vec::new();
    encode(&mut out);
    assert!(out == expected, "{name} does not encode the bytes that it decoded");
    contender(name, move || {
        out.clear();
        encode(&mut out);
        std::hint::black_box(&out).len()
    })
}

/// Prints the first contender's speed, and how long each of the others takes as a multiple of its time.
pub fn row(job: &str, bytes: usize, mut contenders: Vec<Contender<'_>>) {
    let times = best(&mut contenders);
    let others =
        contenders.iter().zip(&times).skip(1).map(|((name, _), time)| format!("{name} {:.2}", time / times[0]));
    println!(
        "{job:<14} {bytes:>10} B {:>8.0} MB/s   {}",
        bytes as f64 / times[0] / 1e6,
        others.collect::<Vec<_>>().join("   ")
    );
}
