//! The runs in which two sequences of keys differ.
//!
//! Diffs made for text do badly here: a few records repeat so often that they take quadratic time or
//! miss a long insertion, and they invent changes to line up the ends of windows that merely stop.

use std::ops::Range;
use std::vec::Vec;

use foldhash::HashSet;

use super::anchors::anchors;
use super::search::{Run, Stretch, search};

/// What the first sequence has, and what the second has in its place.
pub(super) type Hunk = (Range<usize>, Range<usize>);

/// Covers all of both. If either goes on, the last hunks are only what is left over.
pub(super) fn hunks(a: Stretch<'_>, b: Stretch<'_>) -> Vec<Hunk> {
    let (path, mut gaps) = (search(a, b), Gaps::default());
    if path.is_complete {
        path.runs.into_iter().for_each(|run| gaps.pass(run));
    } else {
        pass_many_changes(a, b, &mut gaps);
    }
    // What is left over of a sequence that goes on is no change, and must not be joined to one.
    let inner = gaps.hunks.len();
    gaps.close(a.keys.len(), b.keys.len());
    let left_over = if a.is_last && b.is_last { Vec::new() } else { gaps.hunks.split_off(inner) };
    [joined(gaps.hunks, a.keys, b.keys), left_over].concat()
}

/// Sets aside the keys that one side lacks, then searches from anchor to anchor.
fn pass_many_changes(a: Stretch<'_>, b: Stretch<'_>, gaps: &mut Gaps) {
    let [(places_a, keys_a), (places_b, keys_b)] = [shared(a.keys, b.keys), shared(b.keys, a.keys)];
    let mut stops = anchors(&keys_a, &keys_b).into_iter().map(|(i, j)| (i, j, true)).collect::<Vec<_>>();
    stops.push((keys_a.len(), keys_b.len(), false));
    let (mut i, mut j) = (0, 0);
    for (end_a, end_b, is_anchor) in stops {
        while i < end_a && j < end_b {
            let first = Stretch { keys: &keys_a[i..end_a], is_last: is_anchor || a.is_last };
            let path = search(first, Stretch { keys: &keys_b[j..end_b], is_last: is_anchor || b.is_last });
            for Run { a, b, length } in &path.runs {
                let places = places_a[i + a..].iter().zip(&places_b[j + b..]).take(*length);
                places.for_each(|(&a, &b)| gaps.pass(Run { a, b, length: 1 }));
            }
            let last = path.runs.last().expect("a path has a run");
            (i, j) = (i + last.a + last.length, j + last.b + last.length);
        }
        (i, j) = (end_a, end_b);
    }
}

/// The keys that `other` has too, and their places.
fn shared(keys: &[u64], other: &[u64]) -> (Vec<usize>, Vec<u64>) {
    // Keys repeat so much that collecting would reserve far too much room.
    let mut known = HashSet::default();
    for &key in other {
        known.insert(key);
    }
    keys.iter().copied().enumerate().filter(|(_, key)| known.contains(key)).unzip()
}

/// Collects what lies between equal runs.
#[derive(Default)]
struct Gaps {
    hunks: Vec<Hunk>,
    /// Where the last run ended.
    next: (usize, usize),
}

impl Gaps {
    #[inline]
    fn pass(&mut self, Run { a, b, length }: Run) {
        if length > 0 {
            self.close(a, b);
            self.next = (a + length, b + length);
        }
    }

    #[inline]
    fn close(&mut self, a: usize, b: usize) {
        if self.next != (a, b) {
            self.hunks.push((self.next.0..a, self.next.1..b));
        }
    }
}

/// A search matches keys as early as it can, which splits an inserted block that resembles what follows it.
/// This joins each plain insertion or removal to the hunk before it, if the keys between can be matched after it.
fn joined(hunks: Vec<Hunk>, a: &[u64], b: &[u64]) -> Vec<Hunk> {
    let mut joined = Vec::<Hunk>::with_capacity(hunks.len());
    for (before, after) in hunks.into_iter().rev() {
        if let Some((later_a, later_b)) = joined.last_mut().filter(|later| later.0.is_empty() || later.1.is_empty()) {
            let between = later_a.start - before.end;
            let (end_a, end_b) = (later_a.end - between, later_b.end - between);
            if a[end_a..later_a.end] == b[end_b..later_b.end] {
                (*later_a, *later_b) = (before.start..end_a, after.start..end_b);
                continue;
            }
        }
        joined.push((before, after));
    }
    joined.reverse();
    joined
}

#[cfg(test)]
mod tests {
    use super::*;

    fn whole(a: &[u64], b: &[u64]) -> Vec<Hunk> {
        hunks(Stretch { keys: a, is_last: true }, Stretch { keys: b, is_last: true })
    }

    fn applied(hunks: &[Hunk], a: &[u64], b: &[u64]) -> Vec<u64> {
        let mut result = a.to_vec();
        hunks.iter().rev().for_each(|(before, after)| _ = result.splice(before.clone(), b[after.clone()].to_vec()));
        result
    }

    fn longest_common(a: &[u64], b: &[u64]) -> usize {
        let mut row = vec![0; b.len() + 1];
        for key in a {
            let above = row.clone();
            (0..b.len())
                .for_each(|j| row[j + 1] = (above[j] + usize::from(*key == b[j])).max(row[j]).max(above[j + 1]));
        }
        row[b.len()]
    }

    fn random(rng: &mut fastrand::Rng, most: usize, kinds: u64) -> Vec<u64> {
        (0..rng.usize(..most)).map(|_| rng.u64(..kinds)).collect()
    }

    #[test]
    fn few_changes_are_the_fewest() {
        let mut rng = fastrand::Rng::with_seed(1);
        for kinds in (1..6).cycle().take(2000) {
            let (a, b) = (random(&mut rng, 20, kinds), random(&mut rng, 20, kinds));
            let hunks = whole(&a, &b);
            let removed: usize = hunks.iter().map(|(before, _)| before.len()).sum();
            assert_eq!((applied(&hunks, &a, &b), a.len() - removed), (b.clone(), longest_common(&a, &b)), "{a:?}");
        }
    }

    #[test]
    fn many_changes_still_turn_one_into_the_other() {
        let mut rng = fastrand::Rng::with_seed(2);
        for kinds in [2, 3, 50, 5000] {
            let (a, b) = (random(&mut rng, 6000, kinds), random(&mut rng, 6000, kinds));
            assert_eq!(applied(&whole(&a, &b), &a, &b), b);
        }
    }

    #[test]
    fn a_block_that_resembles_what_follows_is_one_hunk() {
        let [(before, after)] = &whole(&[9, 1, 7, 2, 7, 1, 2, 8], &[9, 1, 2, 8])[..] else { panic!("not one hunk") };
        assert_eq!((before.len(), after.len()), (4, 0));
    }

    #[test]
    fn the_end_of_a_window_forces_no_changes() {
        let a = Vec::from_iter((0..3).cycle().take(300));
        let b = Vec::from_iter((0..310).filter(|i| ![10, 50, 90].contains(i)).map(|i| i % 3).take(300));
        let hunks = hunks(Stretch { keys: &a, is_last: false }, Stretch { keys: &b, is_last: false });
        assert_eq!(hunks, [(10..11, 10..10), (50..51, 49..49), (90..91, 88..88), (300..300, 297..300)]);
    }
}
