//! Tells the revisions apart, which the file does not state.

use super::{Gen, packets};

/// The revision that suits a file best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detected {
    /// The revision.
    pub revision: Gen,
    /// Whether it reads the file to its end. If not, the file is damaged under every revision.
    pub fits: bool,
}

/// How far a revision gets. The fields are in order of weight.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Reach {
    fits: bool,
    /// Outweighs the place of the damage, as a count that is misread can leap far ahead.
    whole_records_end: usize,
    damage: u64,
}

/// The revision that fits the whole file, or else the one that parses furthest. The newest wins a tie.
pub fn detect(bytes: &[u8]) -> Detected {
    let reaches = Gen::ALL.map(|revision| (reach(bytes, revision), revision));
    let [oldest, newer @ ..] = reaches;
    let (reach, revision) = newer.into_iter().fold(oldest, Ord::max);
    Detected { revision, fits: reach.fits }
}

fn reach(bytes: &[u8], revision: Gen) -> Reach {
    let mut records = packets(bytes, revision);
    let mut whole_records_end = 0;
    while let Some(record) = records.next() {
        match record {
            Ok(_) => whole_records_end = records.offset(),
            Err(error) => return Reach { fits: false, whole_records_end, damage: error.offset },
        }
    }
    Reach { fits: true, whole_records_end, damage: 0 }
}
