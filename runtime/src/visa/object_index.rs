//! One object's lists, arranged for searching.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use gpuspec_core::BStr;

use super::saves::SavePoints;
use super::{CallFrameView, Interval16View, ObjectView, Place, SlotView, SubroutineView};
use crate::interval_tree::IntervalTree;

/// The first vISA index that an interval's bounds cannot hold.
pub(super) const WRAP: u64 = 1 << 16;

/// The places of one value. `None` if the file gives it none.
pub(super) type Places = Option<IntervalTree<Place>>;

#[derive(Debug)]
pub(super) struct ObjectIndex<'a> {
    pub number: usize,
    pub view: ObjectView<'a>,
    pub frame: CallFrameView<'a>,
    /// Code offsets in rising order, each with the vISA index of the run that it opens.
    pub runs: Vec<(u32, u32)>,
    pub variables: BTreeMap<&'a BStr, Places>,
    /// Each variable with its position in the file.
    pub live: IntervalTree<(usize, &'a BStr, Place)>,
    /// Each subroutine with the places of its return address.
    pub subroutines: IntervalTree<(SubroutineView<'a>, Places)>,
    pub frame_pointer: Places,
    pub caller_frame_pointer: Places,
    pub return_address: Places,
    pub callee_saves: SavePoints,
    pub caller_saves: SavePoints,
    pub wraps: bool,
    pub saves_beyond_frame: bool,
}

impl<'a> ObjectIndex<'a> {
    pub(super) fn new(number: usize, view: ObjectView<'a>) -> Self {
        let (frame, runs) = (view.frame(), runs(&view));
        let (callee_saves, caller_saves) =
            (SavePoints::new(frame.callee_saves()), SavePoints::new(frame.caller_saves()));
        let intervals = Intervals { has_frame_pointer: frame.frame_pointer().intervals().is_some() };
        let mut bounds = view.variables().flat_map(|variable| variable.intervals());
        Self {
            variables: intervals.by_name(&view),
            live: intervals.by_index(&view),
            subroutines: intervals.subroutines(&view),
            frame_pointer: slot(frame.frame_pointer()),
            caller_frame_pointer: slot(frame.caller_frame_pointer()),
            return_address: slot(frame.return_address()),
            wraps: runs.iter().any(|&(_, index)| u64::from(index) >= WRAP)
                || bounds.any(|bounds| bounds.start() > bounds.end()),
            saves_beyond_frame: [&callee_saves, &caller_saves].iter().any(|saves| saves.any_beyond(frame.frame_size())),
            number,
            view,
            frame,
            runs,
            callee_saves,
            caller_saves,
        }
    }
}

fn runs(object: &ObjectView) -> Vec<(u32, u32)> {
    let mut runs: Vec<_> = object.indices().map(|pair| (pair.gen_offset(), pair.index())).collect();
    let _sentinel = runs.pop();
    runs.sort_by_key(|&(offset, _)| offset);
    runs
}

fn slot(slot: SlotView) -> Places {
    let intervals = slot.intervals()?;
    places(
        intervals
            .map(|interval| (interval.start().into()..=interval.end().into(), interval.location().place()))
            .collect(),
    )
}

fn places(intervals: Vec<(RangeInclusive<u64>, Place)>) -> Places {
    (!intervals.is_empty()).then(|| intervals.into_iter().collect())
}

/// Reads the intervals that count in vISA indices.
#[derive(Clone, Copy)]
struct Intervals {
    has_frame_pointer: bool,
}

impl Intervals {
    fn by_name<'a>(self, object: &ObjectView<'a>) -> BTreeMap<&'a BStr, Places> {
        let mut variables: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for variable in object.variables() {
            variables.entry(variable.name()).or_default().extend(self.read(variable.intervals()));
        }
        variables.into_iter().map(|(name, intervals)| (name, places(intervals))).collect()
    }

    fn by_index<'a>(self, object: &ObjectView<'a>) -> IntervalTree<(usize, &'a BStr, Place)> {
        let each = object.variables().enumerate().flat_map(|(number, variable)| {
            self.read(variable.intervals()).map(move |(range, place)| (range, (number, variable.name(), place)))
        });
        each.collect()
    }

    fn subroutines<'a>(self, object: &ObjectView<'a>) -> IntervalTree<(SubroutineView<'a>, Places)> {
        let each = object.subroutines().map(|subroutine| {
            let range = subroutine.first_index().into()..=subroutine.last_index().into();
            (range, (subroutine, places(self.read(subroutine.return_address()).collect())))
        });
        each.collect()
    }

    fn read<'a>(
        self,
        list: impl Iterator<Item = Interval16View<'a>>,
    ) -> impl Iterator<Item = (RangeInclusive<u64>, Place)> {
        list.filter_map(move |interval| {
            let (start, end) = (u64::from(interval.start()), u64::from(interval.end()));
            Some((start..=if end < start { end + WRAP } else { end }, self.place(interval.location().place())?))
        })
    }

    /// IGC marks a leaf function's spills as absolute although its code adds BE_FP. Its own
    /// DWARF emitter adds BE_FP wherever the object has one.
    fn place(self, stated: Place) -> Option<Place> {
        match stated {
            Place::UNALLOCATED => None,
            Place::Scratch(offset) if self.has_frame_pointer => Some(Place::Frame(offset)),
            place => Some(place),
        }
    }
}
