//! Compares two streams by record and field, aligned so that an inserted record is one difference.

mod anchors;
mod compared;
mod fields;
mod hunks;
mod pairing;
mod print;
mod search;
mod tape;
mod window;

use std::string::String;
use std::vec::Vec;

pub use compared::{Compared, Placed};
pub use fields::{FieldChange, Held};
use hunks::Hunk;
pub use pairing::align;
use search::Stretch;
pub use tape::{Item, Side, Subject, Tape};
use window::Window;

use crate::Frame;

/// One difference.
#[derive(Clone, Copy, Debug)]
pub enum Change<'a> {
    /// Only the first input has the record.
    Removed(Side<'a>),
    /// Only the second has it.
    Added(Side<'a>),
    /// Both have it, with different values.
    Changed(Side<'a>, Side<'a>),
}

impl<'a> Change<'a> {
    /// The difference between two things, of which either may be absent.
    pub fn between(a: Option<Side<'a>>, b: Option<Side<'a>>) -> Option<Self> {
        match (a, b) {
            (Some(a), Some(b)) => (a.values != b.values).then_some(Self::Changed(a, b)),
            (a, b) => a.map(Self::Removed).or(b.map(Self::Added)),
        }
    }
}

/// Gives `report` each difference between two inputs, leaving out records and values whose names are `ignored`, in any case.
///
/// Gives what ended the reading of each early. Records beyond that are not compared.
pub fn compare<S: Compared, X>(
    sources: [S; 2],
    ignored: &[String],
    mut report: impl FnMut(Change<'_>) -> Result<(), X>,
) -> Result<[Option<S::Error>; 2], X> {
    let [mut a, mut b] = sources.map(|source| Window::new(source, ignored));
    let mut tapes = [Tape::new(ignored), Tape::new(ignored)];
    while Window::skip_equal(&mut a, &mut b) {
        let (hunks, settled) = settled_hunks(&mut a, &mut b);
        for (before, after) in hunks {
            let likeness = |i, j| likeness(&a.get(before.start + i).frame, &b.get(after.start + j).frame);
            let labels = [(&a, &before), (&b, &after)]
                .map(|(window, range)| range.clone().map(|index| window.get(index).frame.view.record().label));
            for (i, j) in pairing::pairs(labels.map(Vec::from_iter), likeness) {
                let [tape_a, tape_b] = &mut tapes;
                let sides = (i.map(|i| a.side(before.start + i, tape_a)), j.map(|j| b.side(after.start + j, tape_b)));
                match Change::between(sides.0, sides.1) {
                    // What one input has beyond the other's damage is not known to differ.
                    Some(Change::Removed(_)) if b.failed_before(after.end) => {}
                    Some(Change::Added(_)) if a.failed_before(before.end) => {}
                    Some(change) => report(change)?,
                    None => {}
                }
            }
        }
        a.settle(settled.0);
        b.settle(settled.1);
    }
    Ok([a.into_failure(), b.into_failure()])
}

/// Fills both windows, and gives the hunks that more input would not change, and how many records they settle.
fn settled_hunks<S: Compared>(a: &mut Window<'_, S>, b: &mut Window<'_, S>) -> (Vec<Hunk>, (usize, usize)) {
    const NEAR_RECORDS: usize = 16_384;
    let near = (a.len().max(b.len()) <= NEAR_RECORDS).then(|| aligned(a, b, NEAR_RECORDS));
    let plain = near.filter(|(hunks, _)| are_plain(hunks));
    let (mut hunks, sure) = plain.unwrap_or_else(|| aligned(a, b, window::MOST_RECORDS));
    let Some((before, after)) = hunks.get(sure).cloned() else { return (hunks, (a.len(), b.len())) };
    let at_start = before.start == 0 && after.start == 0;
    hunks.truncate(sure + usize::from(at_start));
    (hunks, if at_start { (before.end, after.end) } else { (before.start, after.start) })
}

/// Whether a few insertions and removals explain all. A long gap among similar frames shows as
/// replaced records, or as many changes, until both its ends are in view.
fn are_plain(hunks: &[Hunk]) -> bool {
    const FEW_RECORDS: usize = 64;
    hunks.iter().all(|(before, after)| before.is_empty() || after.is_empty())
        && hunks.iter().map(|(before, after)| before.len() + after.len()).sum::<usize>() <= FEW_RECORDS
}

/// The hunks within the next `count` records, and how many of them are sure.
fn aligned<S: Compared>(a: &mut Window<'_, S>, b: &mut Window<'_, S>, count: usize) -> (Vec<Hunk>, usize) {
    a.fill(count);
    b.fill(count);
    let [first, second] = [&*a, &*b].map(|window| Stretch { keys: window.keys(), is_last: window.has_ended() });
    let hunks = hunks::hunks(first, second);
    // The alignment near the end of a window is forced by where the window happens to end.
    let reach = |window: &Window<S>| if window.has_ended() { usize::MAX } else { window.len() / 2 };
    let sure = hunks.partition_point(|(before, after)| before.end <= reach(a) && after.end <= reach(b));
    (hunks, sure)
}

/// How alike two records of one name are, from 0 to 1. Words near the start say most about what a record is for.
fn likeness(a: &Frame<'_>, b: &Frame<'_>) -> f32 {
    const WORDS: usize = 16;
    let words = a.view.bytes().chunks(4).zip(b.view.bytes().chunks(4)).take(WORDS);
    words.zip(1u8..).filter(|((a, b), _)| a == b).map(|(_, rank)| 1.0 / f32::from(rank + 1) / f32::from(rank)).sum()
}
