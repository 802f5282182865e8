//! Myers's forward search for the fewest changes between two sequences, which can stop anywhere.

use std::vec::Vec;

/// The time and memory of a search grow with the square of this.
const MOST_CHANGES: usize = 512;
/// Where most keys are alike, every path runs on. This bounds the work for each key that is passed.
const MOST_PATHS: usize = 64;

/// Some keys of a sequence, and whether it ends with them.
#[derive(Clone, Copy)]
pub(super) struct Stretch<'a> {
    pub keys: &'a [u64],
    pub is_last: bool,
}

/// Keys that are equal in both sequences, from `a` in the first and from `b` in the second.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub a: usize,
    pub b: usize,
    pub length: usize,
}

pub(super) struct Path {
    /// In order. The last ends where the path does, and may be empty.
    pub runs: Vec<Run>,
    /// Whether it passes all of both stretches, or all of one that goes on. If not, it is the most promising start.
    pub is_complete: bool,
}

struct Search<'a> {
    a: Stretch<'a>,
    b: Stretch<'a>,
    /// By the number of changes, then of removals among them, the furthest place in `a` that a path reaches.
    furthest: Vec<Vec<Option<u32>>>,
}

pub(super) fn search(a: Stretch<'_>, b: Stretch<'_>) -> Path {
    let (mut search, mut work) = (Search { a, b, furthest: Vec::new() }, 0);
    loop {
        let changes = search.furthest.len();
        let (mut row, mut best) = (Vec::with_capacity(changes + 1), (0, 0));
        for removals in 0..=changes {
            let Some((i, _)) = search.last_change(changes, removals) else {
                row.push(None);
                continue;
            };
            let run = search.run_from(i, changes, removals);
            if search.is_goal(run) {
                return Path { runs: search.trace(changes, removals), is_complete: true };
            }
            work += run.length;
            best = best.max((i + run.length - removals, removals));
            row.push(Some((i + run.length) as u32));
        }
        let (matched, removals) = best;
        if changes == MOST_CHANGES || work > MOST_CHANGES.pow(2) + MOST_PATHS * matched {
            return Path { runs: search.trace(changes, removals), is_complete: false };
        }
        search.furthest.push(row);
    }
}

impl Search<'_> {
    /// The place in `a` after the last change of the best such path, and the removals before that change.
    #[inline]
    fn last_change(&self, changes: usize, removals: usize) -> Option<(usize, usize)> {
        let Some(earlier) = self.furthest[..changes].last() else { return Some((0, 0)) };
        let reach = |removals| Some((*earlier.get(removals)?)? as usize);
        let by_removing = removals.checked_sub(1).and_then(|fewer| Some((reach(fewer)? + 1, fewer)));
        let by_adding = reach(removals).filter(|&i| place_in_b(i, changes, removals) <= self.b.keys.len());
        by_removing.filter(|&(i, _)| i <= self.a.keys.len()).max(by_adding.map(|i| (i, removals)))
    }

    #[inline]
    fn run_from(&self, a: usize, changes: usize, removals: usize) -> Run {
        let b = place_in_b(a, changes, removals);
        Run { a, b, length: self.a.keys[a..].iter().zip(&self.b.keys[b..]).take_while(|(a, b)| a == b).count() }
    }

    #[inline]
    fn is_goal(&self, run: Run) -> bool {
        let (ends_a, ends_b) = (run.a + run.length == self.a.keys.len(), run.b + run.length == self.b.keys.len());
        (ends_a && (ends_b || !self.a.is_last)) || (ends_b && !self.b.is_last)
    }

    fn trace(&self, changes: usize, mut removals: usize) -> Vec<Run> {
        let mut runs = Vec::from_iter((0..=changes).rev().map(|changes| {
            let (i, earlier) = self.last_change(changes, removals).expect("the path came from somewhere");
            self.run_from(i, changes, std::mem::replace(&mut removals, earlier))
        }));
        runs.reverse();
        runs
    }
}

fn place_in_b(i: usize, changes: usize, removals: usize) -> usize {
    i - removals + (changes - removals)
}
