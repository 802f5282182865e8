//! A debugger's questions at one code offset.

use gpuspec_core::BStr;
use serde::Serialize;

use super::object_index::{ObjectIndex, Places, WRAP};
use super::place::CE_NOT_SAVED;
use super::saves::{Saved, saved_copy};
use super::{ObjectView, Place, SubroutineView};

/// A code offset in one object, from [`Index::at`](super::Index::at).
#[derive(Clone, Copy, Debug)]
pub struct Position<'i, 'a> {
    object: &'i ObjectIndex<'a>,
    offset: u32,
    instruction: Option<u32>,
}

/// Where a value is at a position, or why the file cannot say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum Whereabouts {
    /// The object has no variable of that name.
    Unknown,
    /// The file gives it no place, anywhere in the object.
    NoLocation,
    /// It has a place at other offsets only.
    NotLive,
    /// It can be read.
    Live(Live),
}

/// Where a value can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Live {
    /// The place of its first byte.
    pub place: Place,
    /// Its own register, if it is saved across a call and `place` is the copy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saved_from: Option<Place>,
}

/// A fault of IGC's writer that shows in an object, and makes answers about it uncertain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Doubt {
    /// Interval bounds have lost their upper bits, so what is live is uncertain.
    WrappedIntervals,
    /// The offsets of saved registers are too large, so where they are is uncertain.
    SavesBeyondFrame,
}

impl<'i, 'a> Position<'i, 'a> {
    pub(super) fn new(object: &'i ObjectIndex<'a>, offset: u32) -> Self {
        let begun = &object.runs[..object.runs.partition_point(|&(start, _)| start <= offset)];
        Self { object, offset, instruction: begun.last().map(|&(_, index)| index) }
    }

    /// The kernel or function.
    pub fn object(&self) -> ObjectView<'a> {
        self.object.view
    }

    /// The object's position in the file, from 0.
    pub fn object_number(&self) -> usize {
        self.object.number
    }

    /// The offset from the start of the object's code.
    pub fn offset(&self) -> u32 {
        self.offset
    }

    /// The index of the vISA instruction, unless the offset precedes the first.
    pub fn instruction(&self) -> Option<u32> {
        self.instruction
    }

    /// The subroutine and where its return address is, unless this is the object's main body.
    pub fn subroutine(&self) -> Option<(SubroutineView<'a>, Whereabouts)> {
        let (subroutine, return_address) = self.object.subroutines.innermost(self.instruction?.into())?;
        Some((*subroutine, self.find(return_address, self.indices())))
    }

    /// Where the variable called `name` is.
    pub fn variable(&self, name: impl AsRef<[u8]>) -> Whereabouts {
        let places = self.object.variables.get(BStr::new(&name));
        places.map_or(Whereabouts::Unknown, |places| self.find(places, self.indices()))
    }

    /// The live variables, in the order of the file.
    pub fn live_variables(&self) -> Vec<(&'a BStr, Live)> {
        let mut found: Vec<_> = self.indices().flat_map(|index| self.object.live.at(index)).collect();
        found.sort_by_key(|&&(number, ..)| number);
        found.dedup_by_key(|&mut &(number, ..)| number);
        found.into_iter().map(|&(_, name, home)| (name, self.live(home))).collect()
    }

    /// The registers that hold the caller's values, and have been saved by this object.
    pub fn callee_saves(&self) -> &'i [Saved] {
        self.object.callee_saves.at(self.offset)
    }

    /// The registers that this object has saved across a call of its own.
    pub fn caller_saves(&self) -> &'i [Saved] {
        self.object.caller_saves.at(self.offset)
    }

    /// Where BE_FP is.
    pub fn frame_pointer(&self) -> Whereabouts {
        self.find(&self.object.frame_pointer, [self.offset.into()])
    }

    /// Where the caller's BE_FP is.
    pub fn caller_frame_pointer(&self) -> Whereabouts {
        self.find(&self.object.caller_frame_pointer, [self.offset.into()])
    }

    /// Where the object's return address is.
    pub fn return_address(&self) -> Whereabouts {
        self.find(&self.object.return_address, [self.offset.into()])
    }

    /// Where the channel-enable register is saved, which only revision r3 records.
    pub fn channel_enable(&self) -> Whereabouts {
        match self.object.frame.ce_offset().zip(self.object.frame.ce_gen_offset()) {
            None | Some((CE_NOT_SAVED, _)) => Whereabouts::NoLocation,
            Some((_, from)) if self.offset < from.into() => Whereabouts::NotLive,
            Some((offset, _)) => Whereabouts::Live(self.live(Place::Frame(offset.into()))),
        }
    }

    /// The reasons to doubt the answers at this position.
    pub fn doubts(&self) -> impl Iterator<Item = Doubt> + use<> {
        let any_saved = !(self.callee_saves().is_empty() && self.caller_saves().is_empty());
        let saves = (any_saved && self.object.saves_beyond_frame).then_some(Doubt::SavesBeyondFrame);
        self.object.wraps.then_some(Doubt::WrappedIntervals).into_iter().chain(saves)
    }

    /// The instruction as intervals know it: by its low 16 bits, and past 65,535 also as the
    /// tail of an interval that wraps.
    fn indices(&self) -> impl Iterator<Item = u64> + use<> {
        let index = self.instruction.map(u64::from);
        let low = index.map(|index| index % WRAP);
        let in_tail = index.filter(|&index| index >= WRAP).map(|index| index % WRAP + WRAP);
        [low, in_tail].into_iter().flatten()
    }

    fn find(&self, places: &Places, points: impl IntoIterator<Item = u64>) -> Whereabouts {
        let Some(places) = places else { return Whereabouts::NoLocation };
        let home = points.into_iter().find_map(|point| places.innermost(point));
        home.map_or(Whereabouts::NotLive, |&home| Whereabouts::Live(self.live(home)))
    }

    /// A callee may overwrite a register that the caller has saved, so the copy is the value.
    fn live(&self, home: Place) -> Live {
        match saved_copy(self.caller_saves(), home) {
            Some(place) => Live { place, saved_from: Some(home) },
            None => Live { place: home, saved_from: None },
        }
    }
}
