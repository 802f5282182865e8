//! Puts markers together from the register writes that carry them.

use alloc::vec::Vec;

use gpuspec_core::{Cause, Error};

use super::Packet;
use super::userdata::Userdata;

/// Is fed a command stream's register writes, and yields each marker at the write that completes it.
///
/// ```
/// use gpuspec::sqtt::{ApiCall, Assembler, Packet};
///
/// let mut assembler = Assembler::default();
/// let Some(Ok(Packet::GeneralApi(call))) = assembler.write(0x30d08, 0x206) else { panic!() };
/// assert_eq!(call.api_type(), ApiCall::DRAW);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Assembler {
    registers: Userdata,
    bytes: Vec<u8>,
    state: State,
    last_was_first: bool,
    /// Whether the driver has been seen to write two words at a time.
    writes_pairs: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum State {
    #[default]
    Between,
    Within,
    /// It is not known where the next marker starts.
    Lost,
}

impl Assembler {
    /// The longest marker that is read, in bytes.
    pub const MAX_MARKER: u64 = 1 << 20;

    /// Whether writes to the register at this byte address carry markers.
    #[inline]
    pub fn watches(&self, address: u32) -> bool {
        address == self.registers.first || address == self.registers.second
    }

    /// Takes one write, and ignores it if it is to another register.
    ///
    /// After an error, it passes over words until it is certain that a marker starts.
    #[inline]
    pub fn write(&mut self, address: u32, value: u32) -> Option<Result<Packet<'_>, Error>> {
        if self.watches(address) { self.word(address == self.registers.first, value) } else { None }
    }

    /// Takes a write whose value the input leaves out, which loses the marker that it belongs to.
    pub fn write_unknown(&mut self, address: u32) {
        if self.watches(address) {
            self.follows_lone_word(address == self.registers.first);
            self.state = State::Lost;
        }
    }

    /// Whether a marker has begun and is not complete.
    pub fn is_pending(&self) -> bool {
        self.state == State::Within
    }

    fn word(&mut self, is_first: bool, value: u32) -> Option<Result<Packet<'_>, Error>> {
        let starts_marker = self.follows_lone_word(is_first);
        match self.state {
            State::Within => {}
            State::Lost if !starts_marker => return None,
            State::Between | State::Lost => self.bytes.clear(),
        }
        self.bytes.extend(value.to_le_bytes());
        let outcome = match Packet::parse(&self.bytes) {
            Err(error) => still_coming(error).err().map(Err),
            marker => Some(marker),
        };
        self.state = match outcome {
            None => State::Within,
            Some(Ok(_)) => State::Between,
            Some(Err(_)) => State::Lost,
        };
        outcome
    }

    /// A driver that writes pairs sends a word alone only to end a marker.
    fn follows_lone_word(&mut self, is_first: bool) -> bool {
        self.writes_pairs |= !is_first;
        core::mem::replace(&mut self.last_was_first, is_first) && is_first && self.writes_pairs
    }
}

/// Passes an error that more words will cure.
fn still_coming(error: Error) -> Result<(), Error> {
    match error.cause {
        Cause::Cut { need, .. } if need <= Assembler::MAX_MARKER => Ok(()),
        Cause::Cut { need, .. } => {
            Err(Error { cause: Cause::TooLong { size: need, limit: Assembler::MAX_MARKER }, ..error })
        }
        _ => Err(error),
    }
}
