//! One engine of a dump: its registers, and the memory that it can reach.

use super::buffer::{Buffer, BufferBytes, BufferKind, MAX_BUFFER, PAGE_SIZE, WORD};
use super::contents::{Driver, HangDump, Realm};
use super::engine_name;
use super::part::Part;
use super::register::HangRegister;
use crate::intel::memory::{ADDRESS_MASK, GpuMemory};
use crate::intel::{BatchSpace, Engine};

/// How far past the end of a listing its last command may reach.
const LISTING_OVERHANG: usize = 64 * WORD;

/// An engine of a dump.
#[derive(Clone, Copy, Debug)]
pub struct EngineDump<'d> {
    /// The dump.
    pub dump: &'d HangDump,
    /// The index of the engine among the dump's parts.
    pub index: usize,
}

/// An address that a dump has no bytes for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the file does not hold address {0:#x}")]
pub struct NotHeld(pub u64);

impl HangDump {
    /// Its engines. There is one, with no registers, even if the text shows none.
    pub fn engines(&self) -> impl Iterator<Item = EngineDump<'_>> {
        let parts = self.parts.iter().enumerate();
        parts.filter(|(_, part)| part.is_engine).map(|(index, _)| EngineDump { dump: self, index })
    }
}

impl<'d> EngineDump<'d> {
    /// Its lines.
    pub fn part(self) -> &'d Part {
        &self.dump.parts[self.index]
    }

    /// Its name as the file spells it.
    pub fn name(self) -> Option<&'d str> {
        self.part().title.as_deref()
    }

    /// Whether `name` is one of its names.
    pub fn is_called(self, name: &str) -> bool {
        self.name().is_some_and(|own| engine_name::modern(own) == engine_name::modern(name))
    }

    /// The kind of commands that it takes, if the file shows that.
    pub fn class(self) -> Option<Engine> {
        match self.name() {
            Some(name) => engine_name::class(name),
            // xe names a queue after the kind of engine that runs it.
            None if self.dump.driver == Some(Driver::Xe) => engine_name::class(self.dump.line("Name")?),
            None => self.dump.ecode.as_ref()?.class,
        }
    }

    /// The value of a register of its own or, failing that, of one that the engines share.
    pub fn register(self, register: HangRegister) -> Option<u64> {
        self.part().register(register).or_else(|| self.dump.shared_parts().find_map(|part| part.register(register)))
    }

    /// The same for a register that there are several of.
    pub fn registers(self, register: HangRegister) -> Vec<u64> {
        let own: Vec<_> = self.part().registers(register).collect();
        if own.is_empty() { self.dump.shared_parts().flat_map(|part| part.registers(register)).collect() } else { own }
    }

    /// Whether IPEHR and ACTHD are 0, as in an engine that has not run since it was reset.
    pub fn reads_zero(self) -> bool {
        self.register(HangRegister::LastHeader) == Some(0) && self.register(HangRegister::ActiveHead).unwrap_or(0) == 0
    }

    /// Its buffers of one kind that have an address and data.
    pub fn buffers(self, kind: BufferKind) -> impl Iterator<Item = &'d Buffer> {
        let own =
            self.dump.by_address.iter().filter(move |((realm, _), _)| realm.engine.is_none_or(|own| own == self.index));
        own.map(move |(_, &index)| &self.dump.buffers[index]).filter(move |buffer| buffer.kind == kind)
    }

    /// The buffer that holds an address, and the offset in it.
    pub fn locate(self, space: BatchSpace, address: u64) -> Option<(&'d Buffer, usize)> {
        self.candidates(space, address).find(|&(buffer, offset)| offset < self.bytes(buffer).bytes.len())
    }

    /// The word at an address.
    pub fn word(self, space: BatchSpace, address: u64) -> Option<u32> {
        self.held(space, address)?.first_chunk().copied().map(u32::from_le_bytes)
    }

    /// Which words of the `size` bytes at an address a listing leaves out. It is empty if there are none.
    pub fn missing(self, space: BatchSpace, address: u64, size: usize) -> Vec<bool> {
        if !self.candidates(space, address).any(|(buffer, _)| !self.bytes(buffer).missing.is_empty()) {
            return Vec::new();
        }
        let missing: Vec<_> =
            (address..).step_by(WORD).take(size / WORD).map(|at| self.word(space, at).is_none()).collect();
        if missing.contains(&true) { missing } else { Vec::new() }
    }

    /// The bytes of one of its buffers, which are kept from now on.
    pub fn bytes(self, buffer: &'d Buffer) -> &'d BufferBytes {
        buffer.kept(&self.dump.decoded_so_far)
    }

    /// The buffers that start nearest below an address. A size is known only after decoding, so they may end before it.
    fn candidates(self, space: BatchSpace, address: u64) -> impl Iterator<Item = (&'d Buffer, usize)> {
        let (address, is_global) = (address & ADDRESS_MASK, space == BatchSpace::GGTT);
        let own = Some(self.index);
        let realms = [(own, false), (own, true), (None, true), (None, false)];
        let in_space = realms.into_iter().filter(move |&(_, is_process)| is_process || is_global);
        in_space.filter_map(move |(engine, is_process)| {
            let realm = Realm { engine, is_process };
            let (&(_, start), &index) = self.dump.by_address.range((realm, 0)..=(realm, address)).next_back()?;
            let (buffer, offset) = (&self.dump.buffers[index], address - start);
            // Of a process's buffers, only a batch can be in the global table.
            let is_reachable = !is_global || buffer.kind != BufferKind::Process;
            let may_reach = offset < buffer.stated_size.unwrap_or(MAX_BUFFER as u64);
            (is_reachable && may_reach).then_some((buffer, offset as usize))
        })
    }

    fn held(self, space: BatchSpace, address: u64) -> Option<&'d [u8]> {
        let (buffer, offset) = self.locate(space, address)?;
        let BufferBytes { bytes, missing, .. } = self.bytes(buffer);
        let page_end = bytes.len().min(offset + PAGE_SIZE - address as usize % PAGE_SIZE);
        let mut words = missing.iter().enumerate().take(page_end.div_ceil(WORD)).skip(offset / WORD);
        let end = words.find(|(_, is_missing)| **is_missing).map_or(page_end, |(index, _)| index * WORD);
        (offset < end).then(|| &bytes[offset..end])
    }
}

impl GpuMemory for EngineDump<'_> {
    type Fault = NotHeld;

    fn span(&self, space: BatchSpace, address: u64) -> Result<&[u8], NotHeld> {
        self.held(space, address).ok_or(NotHeld(address))
    }

    fn is_left_out(&self, space: BatchSpace, address: u64) -> bool {
        self.candidates(space, address)
            .any(|(buffer, offset)| buffer.is_listing() && offset < self.bytes(buffer).bytes.len() + LISTING_OVERHANG)
    }
}
