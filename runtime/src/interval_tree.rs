//! Finds the intervals that hold a point, in logarithmic time for each one found.

use std::ops::RangeInclusive;

/// A fixed set of intervals, which may overlap, each with a value.
///
/// The nodes are sorted by start. The middle of any run of them is the root of that run.
#[derive(Clone, Debug)]
pub(crate) struct IntervalTree<T> {
    nodes: Vec<Node<T>>,
}

#[derive(Clone, Debug)]
struct Node<T> {
    start: u64,
    end: u64,
    /// The highest `end` of this node and those under it.
    reach: u64,
    value: T,
}

impl<T> IntervalTree<T> {
    /// The values of the intervals that hold `point`, by rising start.
    pub(crate) fn at(&self, point: u64) -> Vec<&T> {
        let mut found = Vec::new();
        search(&self.nodes, point, &mut found);
        found
    }

    /// The value of the last interval to start of those that hold `point`.
    pub(crate) fn innermost(&self, point: u64) -> Option<&T> {
        self.at(point).pop()
    }
}

impl<T> FromIterator<(RangeInclusive<u64>, T)> for IntervalTree<T> {
    fn from_iter<I: IntoIterator<Item = (RangeInclusive<u64>, T)>>(intervals: I) -> Self {
        let node = |(range, value): (RangeInclusive<u64>, T)| {
            let (start, end) = range.into_inner();
            Node { start, end, reach: end, value }
        };
        let mut nodes: Vec<_> = intervals.into_iter().map(node).collect();
        nodes.sort_by_key(|node| node.start);
        set_reach(&mut nodes);
        Self { nodes }
    }
}

fn set_reach<T>(nodes: &mut [Node<T>]) -> u64 {
    let (before, [root, after @ ..]) = nodes.split_at_mut(nodes.len() / 2) else {
        return 0;
    };
    root.reach = root.end.max(set_reach(before)).max(set_reach(after));
    root.reach
}

fn search<'a, T>(nodes: &'a [Node<T>], point: u64, found: &mut Vec<&'a T>) {
    let (before, [root, after @ ..]) = nodes.split_at(nodes.len() / 2) else {
        return;
    };
    if root.reach < point {
        return;
    }
    search(before, point, found);
    if root.start <= point {
        if point <= root.end {
            found.push(&root.value);
        }
        search(after, point, found);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_a_scan() {
        let interval = |n: u64| (n * 37 % 101)..=(n * 37 % 101 + n * n % 23);
        for count in 0..60 {
            let tree: IntervalTree<u64> = (0..count).map(|n| (interval(n), n)).collect();
            for point in 0..130 {
                let mut found: Vec<u64> = tree.at(point).into_iter().copied().collect();
                found.sort_unstable();
                let scanned: Vec<u64> = (0..count).filter(|&n| interval(n).contains(&point)).collect();
                assert_eq!(found, scanned);
            }
        }
    }
}
