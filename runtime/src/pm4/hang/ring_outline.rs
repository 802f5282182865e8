//! The calls and fences of a ring, by which its jobs are told apart.

use std::ops::Range;

use crate::pm4::action::{Action, Call, Fence, cut_address};
use crate::pm4::execution::{FramedFile, RunStep};
use crate::pm4::forms::PacketCursor;

/// The packets of a ring that frame, oldest first. Indices here are into those.
pub(super) struct RingOutline<'a> {
    program: FramedFile<'a>,
    pub section: usize,
    packets: Vec<(PacketCursor, Option<Action>)>,
}

impl<'a> RingOutline<'a> {
    /// That of a section, if it is a ring whose words the file has.
    pub fn of(program: FramedFile<'a>, section: usize) -> Option<Self> {
        let held = program.section(section);
        held.pointers.filter(|_| held.skipped().is_none())?;
        let action = |mut cursor| program.next_step(section, &mut cursor)?.ok()?.action;
        let cursors = held.likely_packets(program.framers.of(held));
        Some(Self { program, section, packets: cursors.into_iter().map(|cursor| (cursor, action(cursor))).collect() })
    }

    pub fn len(&self) -> usize {
        self.packets.len()
    }

    pub fn step(&self, index: usize) -> Option<RunStep<'a>> {
        self.program.next_step(self.section, &mut self.cursor(index)?)?.ok()
    }

    pub fn cursor(&self, index: usize) -> Option<PacketCursor> {
        self.packets.get(index).map(|&(cursor, _)| cursor)
    }

    pub fn action(&self, index: usize) -> Option<Action> {
        self.packets.get(index)?.1
    }

    pub fn call(&self, index: usize) -> Option<Call> {
        self.action(index)?.call()
    }

    pub fn fence(&self, index: usize) -> Option<Fence> {
        if let Action::Fence(fence) = self.action(index)? { Some(fence) } else { None }
    }

    /// The indices of the calls in a range.
    pub fn calls(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = usize> {
        range.filter(|&index| self.call(index).is_some())
    }

    /// The packet that holds a byte offset or is the next after it, or the count of packets if there is none.
    pub fn index_at(&self, offset: u64) -> Option<usize> {
        let position = self.program.section(self.section).position(offset)?;
        let next = self.packets.partition_point(|(cursor, _)| cursor.at <= position);
        let holds = |&index: &usize| {
            let size = self.step(index).map_or(0, |step| step.packet.end() - step.packet.offset());
            position < self.packets[index].0.at + size as usize
        };
        Some(next.checked_sub(1).filter(holds).unwrap_or(next))
    }

    /// The calls of the job that has the packet at `index`: those that no fence parts from it.
    pub fn job_around(&self, index: usize) -> Vec<usize> {
        let is_fence = |&index: &usize| self.fence(index).is_some();
        let start = (0..index).rfind(is_fence).map_or(0, |fence| fence + 1);
        self.calls(start..(index..self.len()).find(is_fence).unwrap_or(self.len())).collect()
    }

    /// The calls of the job that a fence ends. There are none if it ends a flush of the address space.
    pub fn job_before(&self, fence: usize) -> Vec<usize> {
        let address = self.fence(fence).map(|fence| fence.address);
        // The user's fence, at another address, lies between the calls and the kernel's.
        let previous = (0..fence).rfind(|&index| self.fence(index).map(|fence| fence.address) == address);
        let last = self.calls(previous.map_or(0, |index| index + 1)..fence).next_back();
        last.map(|call| self.job_around(call)).unwrap_or_default()
    }

    /// The newest of the kernel's fences that has this number.
    pub fn fence_numbered(&self, number: u32) -> Option<usize> {
        let is_it = |fence: Fence| !fence.is_wide && fence.value == u64::from(number);
        (0..self.len()).rfind(|&index| self.fence(index).is_some_and(is_it))
    }

    /// The wait at `index`, or just after it behind packets that do nothing, if it is for one of the ring's fences.
    /// With it comes the fence that would end it, unless that has been overwritten.
    pub fn fence_wait(&self, index: usize) -> Option<(usize, Option<usize>)> {
        const LOOK_AHEAD: usize = 3;
        let wait = (index..index + LOOK_AHEAD).find(|&index| self.action(index).is_some())?;
        let Some(Action::Wait(Some(condition))) = self.action(wait) else { return None };
        let polls = |fence: Fence| condition.address() == Some(cut_address(fence.address));
        (0..self.len()).find(|&index| self.fence(index).is_some_and(polls))?;
        Some((wait, (0..wait).rfind(|&index| self.fence(index).is_some_and(|fence| condition.is_met_by(fence)))))
    }
}
