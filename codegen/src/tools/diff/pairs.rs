//! Matches the old with the new.

use std::collections::{HashMap, VecDeque};

/// An item, and the sides that have it.
#[derive(Clone, Copy)]
pub(super) enum Pair<T> {
    Both(T, T),
    Removed(T),
    Added(T),
}

#[derive(Clone, Copy)]
pub(super) enum Side {
    Old,
    New,
}

/// What an item is known by, if anything.
pub(super) type Key<'k, T> = &'k dyn Fn(T, Side) -> Option<String>;

/// Pairs the items that have the same first key, then those of the rest that have the same second, and so on.
pub(super) fn pairs<T: Copy>(
    old: impl IntoIterator<Item = T>,
    new: impl IntoIterator<Item = T>,
    keys: &[Key<'_, T>],
) -> Vec<Pair<T>> {
    let mut pairs: Vec<_> = old.into_iter().map(Pair::Removed).collect();
    let mut unmatched: Vec<_> = new.into_iter().collect();
    for key in keys {
        let mut waiting: HashMap<String, VecDeque<(usize, T)>> = HashMap::new();
        for (index, &pair) in pairs.iter().enumerate() {
            if let Pair::Removed(old) = pair
                && let Some(key) = key(old, Side::Old)
            {
                waiting.entry(key).or_default().push_back((index, old));
            }
        }
        unmatched.retain(|&new| {
            let found = key(new, Side::New).and_then(|key| waiting.get_mut(&key)?.pop_front());
            if let Some((index, old)) = found {
                pairs[index] = Pair::Both(old, new);
            }
            found.is_none()
        });
    }
    pairs.extend(unmatched.into_iter().map(Pair::Added));
    pairs
}

/// If one item that passes `is_candidate` was removed and one added, takes the second for what the first became.
pub(super) fn join_last<T: Copy>(pairs: &mut Vec<Pair<T>>, is_candidate: impl Fn(T, Side) -> bool) {
    let (mut removed, mut added) = (Vec::new(), Vec::new());
    for (index, &pair) in pairs.iter().enumerate() {
        match pair {
            Pair::Removed(old) if is_candidate(old, Side::Old) => removed.push((index, old)),
            Pair::Added(new) if is_candidate(new, Side::New) => added.push((index, new)),
            _ => {}
        }
    }
    if let ([(kept, old)], [(dropped, new)]) = (&removed[..], &added[..]) {
        pairs[*kept] = Pair::Both(*old, *new);
        pairs.remove(*dropped);
    }
}

impl<T: Copy> Pair<T> {
    pub(super) fn removed(&self) -> Option<T> {
        if let Self::Removed(old) = *self { Some(old) } else { None }
    }

    pub(super) fn both(&self) -> Option<(T, T)> {
        if let Self::Both(old, new) = *self { Some((old, new)) } else { None }
    }
}
