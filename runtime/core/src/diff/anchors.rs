//! Finds places at which two sequences surely correspond, however much differs between them.

use std::vec::Vec;

use foldhash::HashMap;

/// GPU records repeat so much that few are unique alone, so an anchor is a unique run of them. Short
/// runs survive among dense changes, and long ones tell apart frames that hardly differ.
const LENGTHS: [usize; 3] = [16, 128, 1024];
/// Only one run in 2 to this power is looked at, picked by its content so that both sides pick alike.
const SPARSENESS: u32 = 3;

/// The starts of runs that each sequence holds just once, as many as are in the same order in both.
pub(super) fn anchors(a: &[u64], b: &[u64]) -> Vec<(usize, usize)> {
    let mut pairs = Vec::new();
    for length in LENGTHS {
        let in_b = unique_runs(b, length);
        pairs.extend(unique_runs(a, length).into_iter().filter_map(|(run, i)| i.zip(*in_b.get(&run)?)));
    }
    pairs.sort_unstable();
    longest_chain(&pairs)
}

/// The start of each run by its rolling hash, or `None` if it comes again.
fn unique_runs(keys: &[u64], length: usize) -> HashMap<u64, Option<usize>> {
    const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
    let (mut starts, mut hash, first_weight) = (HashMap::default(), 0u64, BASE.wrapping_pow(length as u32));
    for (index, key) in keys.iter().enumerate() {
        hash = hash.wrapping_add(*key).wrapping_mul(BASE);
        let Some(start) = (index + 1).checked_sub(length) else { continue };
        if hash.leading_zeros() >= SPARSENESS {
            starts.entry(hash).and_modify(|known| *known = None).or_insert(Some(start));
        }
        hash = hash.wrapping_sub(keys[start].wrapping_mul(first_weight));
    }
    starts
}

/// The most of these sorted pairs whose second places rise too.
fn longest_chain(pairs: &[(usize, usize)]) -> Vec<(usize, usize)> {
    // For each length, the chain that ends lowest, by its last pair. For each pair, the one before it.
    let (mut ends, mut before) = (Vec::<usize>::new(), Vec::new());
    for (index, &(_, j)) in pairs.iter().enumerate() {
        let length = ends.partition_point(|&end| pairs[end].1 < j);
        before.push(ends[..length].last().copied());
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let backwards = std::iter::successors(ends.last().copied(), |&index| before[index]);
    let mut chain = Vec::from_iter(backwards.map(|index| pairs[index]));
    chain.reverse();
    chain
}
