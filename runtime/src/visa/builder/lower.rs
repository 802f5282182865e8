//! From what a compiler said of an object to the records of the file.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use gpuspec_core::BString;

use super::error::{BuildError, BuildProblem, narrow};
use super::object::{ObjectBuilder, Snapshots, Stay};
use crate::visa::place::CE_NOT_SAVED;
use crate::visa::{CallFrame, Gen, IndexPair, Interval16, Interval32, Location, Object, PhysicalKind, Place};
use crate::visa::{SavePoint, SavedRegister, Slot, Subroutine, Variable, VirtualKind};

type Result<T, E = BuildProblem> = core::result::Result<T, E>;

impl ObjectBuilder {
    pub(super) fn lower(&self, revision: Gen, register_size: u16) -> Result<Object, BuildError> {
        let variables = self.variables.iter().map(|(name, kind, live)| {
            let intervals = index_intervals(live, *kind).map_err(|problem| self.error(name, problem))?;
            Ok(Variable { name: name.clone(), intervals })
        });
        let subroutines = self.subroutines.iter().map(|(name, indices, return_address)| {
            subroutine(name, indices, return_address).map_err(|problem| self.error(name, problem))
        });
        Ok(Object {
            name: self.name.clone(),
            relocation: self.code.start,
            byte_offsets: Vec::new(),
            indices: self.index_pairs().map_err(|problem| self.error("", problem))?,
            variables: variables.collect::<Result<_, _>>()?,
            subroutines: subroutines.collect::<Result<_, _>>()?,
            frame: self.frame(revision, register_size).map_err(|problem| self.error("", problem))?,
        })
    }

    fn index_pairs(&self) -> Result<Vec<IndexPair>> {
        let pair = |(&offset, &index): (&u32, &u32)| {
            if offset == self.code.end {
                return Err(BuildProblem::OutsideCode(offset));
            }
            Ok(IndexPair { index, gen_offset: self.relative(offset)? })
        };
        let past_highest = self.instructions.values().max().map_or(0, |&highest| u64::from(highest) + 1);
        let sentinel = IndexPair {
            index: narrow("the sentinel's index", past_highest)?,
            gen_offset: self.relative(self.code.end)?,
        };
        self.instructions.iter().map(pair).chain([Ok(sentinel)]).collect()
    }

    fn frame(&self, revision: Gen, register_size: u16) -> Result<CallFrame> {
        let (ce_offset, ce_gen_offset) = self.channel_enable_fields(revision)?.unzip();
        Ok(CallFrame {
            frame_size: narrow("the frame size", self.frame_size)?,
            frame_pointer: self.slot(&self.frame_pointer)?,
            caller_frame_pointer: self.slot(&self.caller_frame_pointer)?,
            return_address: self.slot(&self.return_address)?,
            ce_offset,
            ce_gen_offset,
            callee_saves: self.save_points(&self.callee_saves, register_size)?,
            caller_saves: self.save_points(&self.caller_saves, register_size)?,
        })
    }

    fn channel_enable_fields(&self, revision: Gen) -> Result<Option<(u16, u16)>> {
        let Some((from, offset)) = self.channel_enable else {
            return Ok((revision >= Gen::R3).then_some((CE_NOT_SAVED, 0)));
        };
        let what = "the channel-enable register's frame offset";
        match narrow(what, offset)? {
            CE_NOT_SAVED => Err(BuildProblem::TooLarge { what, value: offset.into() }),
            offset => Ok(Some((offset, narrow("the channel-enable register's code offset", self.relative(from)?)?))),
        }
    }

    fn slot(&self, stays: &[Stay]) -> Result<Slot> {
        let interval = |(range, place): Stay| {
            let location = location(VirtualKind::GENERAL, place);
            Ok(Interval32 { start: self.relative(*range.start())?, end: self.relative(*range.end())?, location })
        };
        let intervals = merged(stays)?.into_iter().map(interval).collect::<Result<Vec<_>>>()?;
        let present = !intervals.is_empty();
        Ok(Slot { present: present.into(), intervals: present.then_some(intervals) })
    }

    fn save_points(&self, snapshots: &Snapshots, register_size: u16) -> Result<Vec<SavePoint>> {
        let points = snapshots.iter().map(|(&offset, saved)| {
            let registers = saved.iter().map(|(&register, &place)| saved_register(register, register_size, place));
            Ok(SavePoint { gen_offset: self.relative(offset)?, registers: registers.collect::<Result<_>>()? })
        });
        points.collect()
    }

    /// The end of the code is a valid offset, as a kernel's frame lasts until there.
    fn relative(&self, offset: u32) -> Result<u32> {
        offset.checked_sub(self.code.start).filter(|_| offset <= self.code.end).ok_or(BuildProblem::OutsideCode(offset))
    }
}

fn subroutine(name: &BString, indices: &RangeInclusive<u32>, return_address: &[Stay]) -> Result<Subroutine> {
    let (first_index, last_index) = bounds(indices)?;
    let return_address = index_intervals(return_address, VirtualKind::GENERAL)?;
    Ok(Subroutine { name: name.clone(), first_index, last_index, return_address })
}

fn index_intervals(stays: &[Stay], kind: VirtualKind) -> Result<Vec<Interval16>> {
    let interval = |(range, place): Stay| {
        let (start, end) = (narrow("an interval's start", *range.start())?, narrow("an interval's end", *range.end())?);
        Ok(Interval16 { start, end, location: location(kind, place) })
    };
    merged(stays)?.into_iter().map(interval).collect()
}

/// Sorts the stays, and joins those in one place that touch or overlap.
fn merged(stays: &[Stay]) -> Result<Vec<Stay>> {
    let mut sorted = stays.to_vec();
    sorted.sort_by_key(|(range, _)| *range.start());
    let mut merged: Vec<Stay> = Vec::with_capacity(sorted.len());
    for (range, place) in sorted {
        let (start, end) = bounds(&range)?;
        match merged.last_mut() {
            Some((last, last_place)) if *last_place == place && start <= last.end().saturating_add(1) => {
                *last = *last.start()..=end.max(*last.end());
            }
            Some((last, _)) if start <= *last.end() => return Err(BuildProblem::TwoPlaces(start)),
            _ => merged.push((range, place)),
        }
    }
    Ok(merged)
}

fn bounds(range: &RangeInclusive<u32>) -> Result<(u32, u32)> {
    let (start, end) = (*range.start(), *range.end());
    if start <= end { Ok((start, end)) } else { Err(BuildProblem::Reversed(start..=end)) }
}

fn location(virtual_kind: VirtualKind, place: Place) -> Location {
    let (physical_kind, registers, memory) = match place {
        Place::Address { register, element } => (PhysicalKind::ADDRESS, Some((register, element)), None),
        Place::Flag { register, half } => (PhysicalKind::FLAG, Some((register, half)), None),
        Place::General { register, byte } => (PhysicalKind::GENERAL, Some((register, byte)), None),
        Place::Frame(offset) => (PhysicalKind::MEMORY, None, Some((offset, false))),
        Place::Scratch(offset) => (PhysicalKind::MEMORY, None, Some((offset, true))),
    };
    let ((register, subregister), (offset, absolute)) = (registers.unzip(), memory.unzip());
    Location { virtual_kind, physical_kind, register, subregister, offset, absolute }
}

fn saved_register(number: u16, byte_count: u16, place: Place) -> Result<SavedRegister> {
    if matches!(place, Place::Address { .. } | Place::Flag { .. }) {
        return Err(BuildProblem::NoPlaceToSave(place));
    }
    let source = narrow("a saved register's byte offset", u32::from(number) * u32::from(byte_count))?;
    let Location { register, subregister, offset, absolute, .. } = location(VirtualKind::GENERAL, place);
    Ok(SavedRegister {
        source,
        byte_count,
        in_register: register.is_some().into(),
        register,
        subregister,
        offset,
        absolute,
    })
}
