//! Pairs the records of a hunk, and the fields and elements of two records.

use std::vec::Vec;

use xxhash_rust::xxh3::xxh3_64;

use super::hunks::{Hunk, hunks};
use super::search::Stretch;

/// The indices of two things that correspond, or of one that has no counterpart.
pub(super) type Pair = (Option<usize>, Option<usize>);

/// The runs in which two lists of names or contents differ.
pub(super) fn differing(lists: [&[impl AsRef<[u8]>]; 2]) -> Vec<Hunk> {
    let [a, b] = lists.map(|list| Vec::from_iter(list.iter().map(|item| xxh3_64(item.as_ref()))));
    hunks(Stretch { keys: &a, is_last: true }, Stretch { keys: &b, is_last: true })
}

/// Every index of two sequences, in order, with equal names paired.
pub(super) fn equal_pairs(a: &[&str], b: &[&str]) -> Vec<Pair> {
    all_pairs(a, b, |(before, after)| before.map(|i| (Some(i), None)).chain(after.map(|j| (None, Some(j)))))
}

/// Every index of two sequences, in order, with equal names paired. Those in between pair off as far as they go.
pub fn align(a: &[&str], b: &[&str]) -> Vec<(Option<usize>, Option<usize>)> {
    all_pairs(a, b, pair_off)
}

pub(super) fn pair_off((mut before, mut after): Hunk) -> impl Iterator<Item = Pair> {
    std::iter::from_fn(move || Some((before.next(), after.next())).filter(|pair| *pair != (None, None)))
}

fn all_pairs<P: Iterator<Item = Pair>>(a: &[&str], b: &[&str], within_hunk: impl Fn(Hunk) -> P) -> Vec<Pair> {
    let (mut pairs, mut i, mut j) = (Vec::new(), 0, 0);
    let differing = if a == b { Vec::new() } else { differing([a, b]) };
    for (before, after) in differing.into_iter().chain([(a.len()..a.len(), b.len()..b.len())]) {
        pairs.extend((i..before.start).zip(j..after.start).map(|(i, j)| (Some(i), Some(j))));
        (i, j) = (before.end, after.end);
        pairs.extend(within_hunk((before, after)));
    }
    pairs
}

/// Pairs the records of a hunk that have the same name. Where there is a choice, and the hunk is
/// small enough to try them all, the most alike are paired.
pub(super) fn pairs([a, b]: [Vec<&str>; 2], likeness: impl Fn(usize, usize) -> f32) -> Vec<Pair> {
    const MOST_CELLS: usize = 4096;
    if a == b || a.len() * b.len() > MOST_CELLS {
        return equal_pairs(&a, &b);
    }
    // `best[i][j]` is the score of the best pairing of `a[i..]` and `b[j..]`.
    let mut best = vec![vec![0.0; b.len() + 1]; a.len() + 1];
    for (i, j) in (0..a.len()).rev().flat_map(|i| (0..b.len()).rev().map(move |j| (i, j))) {
        let paired = if a[i] == b[j] { best[i + 1][j + 1] + 1.0 + likeness(i, j) } else { 0.0 };
        best[i][j] = f32::max(paired, f32::max(best[i + 1][j], best[i][j + 1]));
    }
    let (mut pairs, mut i, mut j) = (Vec::new(), 0, 0);
    while i < a.len() || j < b.len() {
        let pair = if i < a.len() && best[i][j] == best[i + 1][j] {
            (Some(i), None)
        } else if i == a.len() || best[i][j] == best[i][j + 1] {
            (None, Some(j))
        } else {
            (Some(i), Some(j))
        };
        (i, j) = (i + usize::from(pair.0.is_some()), j + usize::from(pair.1.is_some()));
        pairs.push(pair);
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_most_alike_records_are_paired() {
        let likeness = |i, j| if (i, j) == (0, 1) { 0.9 } else { 0.1 };
        assert_eq!(
            pairs([vec!["SET"], vec!["SET", "SET", "DRAW"]], likeness),
            [(None, Some(0)), (Some(0), Some(1)), (None, Some(2))]
        );
    }
}
