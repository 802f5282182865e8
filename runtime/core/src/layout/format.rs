//! A whole format: its records, and how they follow each other.

use super::{
    BaseRule, Bits, Engine, EngineBase, Enum, Field, Generation, Gens, Index, PointerRule, Record, Register, Test,
};

/// Everything that one folder of specs describes.
#[derive(Debug)]
pub struct Format {
    /// The format's name.
    pub name: &'static str,
    /// What the format is.
    pub doc: &'static str,
    /// The names of its generations, oldest first.
    pub generations: &'static [&'static str],
    /// The names of its engines.
    pub engines: &'static [&'static str],
    /// Other names that people use for its generations.
    pub generation_aliases: &'static [(&'static str, Generation)],
    /// Other names that people use for its engines.
    pub engine_aliases: &'static [(&'static str, Engine)],
    /// The extensions of its files, without the dot.
    pub extensions: &'static [&'static str],
    /// Any one of these marks a file as the format's.
    pub magics: &'static [Magic],
    /// Its enums.
    pub enums: &'static [&'static Enum],
    /// Its records, packets and register layouts. A record stands after those that it holds.
    pub records: &'static [&'static Record],
    /// Its registers, by rising address, and at one address those of the fewest engines first.
    pub registers: &'static [Register],
    /// Where each engine's own registers start.
    pub engine_bases: &'static [EngineBase],
    /// The fields that point to other data, in the order of their records.
    pub pointers: &'static [PointerRule],
    /// The fields that set the bases from which pointers count, in the order of their records.
    pub bases: &'static [BaseRule],
    /// How records follow each other in a file.
    pub stream: Option<Stream>,
}

/// Bytes that a format's files have at a fixed place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Magic {
    /// Where they start.
    pub offset: u32,
    /// The bytes.
    pub bytes: &'static [u8],
}

/// How records follow each other in a file.
#[derive(Clone, Copy, Debug)]
pub struct Stream {
    /// The record that opens the file.
    pub first: Option<&'static Record>,
    /// The field of `first` that counts the records after it.
    pub tally: Option<&'static Field>,
    /// The record that repeats, in a stream with no headers.
    pub record: Option<&'static Record>,
    /// The headers, in the order in which they are tried.
    pub headers: &'static [Header],
    /// Whether a packet that no layout fits is passed on undecoded, rather than being damage.
    pub keeps_misfits: bool,
    /// Set if the records do not follow each other, but are found through a table.
    pub index: Option<&'static Index>,
}

/// A kind of packet header.
#[derive(Clone, Copy, Debug)]
pub struct Header {
    /// The name in the spec.
    pub name: &'static str,
    /// What the header is for.
    pub doc: &'static str,
    /// Its size in bytes.
    pub size: u32,
    /// What recognises it.
    pub tests: &'static [Test],
    /// The field that tells its packets apart.
    pub key: Option<Bits>,
    /// Its packets: by rising key, those with no key last, and the most specific first among equals.
    pub entries: &'static [Entry],
}

/// The conditions on which a header starts a packet.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// The value of the header's key, or `None` for any.
    pub key: Option<u64>,
    /// The generations in which the packet has this key.
    pub gens: Gens,
    /// What else must hold of the header.
    pub tests: &'static [Test],
    /// The packet.
    pub record: &'static Record,
}

impl Stream {
    /// A stream in which one record repeats.
    pub const fn of(record: &'static Record) -> Self {
        Self { first: None, tally: None, record: Some(record), headers: &[], keeps_misfits: false, index: None }
    }

    /// The name in dumps of packets that the spec lacks.
    pub fn unknown(&self) -> Option<&'static str> {
        let last = self.headers.iter().filter(|header| header.key.is_some()).filter_map(|header| header.entries.last());
        last.filter(|entry| entry.key.is_none() && !entry.record.has_layout).map(|entry| entry.record.label).next()
    }

    /// The records that can stand in the stream. A packet comes once for each of its entries.
    pub fn records(&self) -> impl Iterator<Item = &'static Record> + use<> {
        let packets = self.headers.iter().flat_map(|header| header.entries).map(|entry| entry.record);
        self.first.into_iter().chain(self.record).chain(packets)
    }
}

impl Magic {
    /// Every magic ends within this many bytes of a file's start.
    pub const REACH: u32 = 4096;
}

impl Format {
    /// Whether a file that starts with `head` has one of the format's magics.
    pub fn has_magic(&self, head: &[u8]) -> bool {
        self.magics.iter().any(|magic| head.get(magic.offset as usize..).is_some_and(|at| at.starts_with(magic.bytes)))
    }

    /// Whether the format's files can have this extension, in any case.
    pub fn has_extension(&self, extension: &str) -> bool {
        position(self.extensions, extension).is_some()
    }

    /// The generation that has this name or alias, in any case.
    pub fn generation(&self, name: &str) -> Option<Generation> {
        position(self.generations, name).map(Generation).or_else(|| aliased(self.generation_aliases, name))
    }

    /// The name of a generation, in a format that lists them.
    pub fn generation_name(&self, generation: Generation) -> Option<&'static str> {
        self.generations.get(usize::from(generation.0)).copied()
    }

    /// Every generation. A format that lists none has one.
    pub const fn gens(&self) -> Gens {
        Gens::first(if self.generations.is_empty() { 1 } else { self.generations.len() })
    }

    /// The engine that has this name or alias, in any case.
    pub fn engine(&self, name: &str) -> Option<Engine> {
        position(self.engines, name).map(Engine).or_else(|| aliased(self.engine_aliases, name))
    }

    /// The record that the spec calls `name`, in any case.
    pub fn record(&self, name: &str) -> Option<&'static Record> {
        self.records.iter().copied().find(|record| record.name.eq_ignore_ascii_case(name))
    }

    /// The register at a byte address, on any engine.
    pub fn register(&self, address: u32, generation: Generation) -> Option<&'static Register> {
        self.register_on(address, generation, None)
    }

    /// The register at a byte address. An engine's own comes before one that all have. No `engine` means any.
    pub fn register_on(
        &self,
        address: u32,
        generation: Generation,
        engine: Option<Engine>,
    ) -> Option<&'static Register> {
        let from = &self.registers[self.registers.partition_point(|register| register.address < address)..];
        let mut there = from.iter().take_while(|register| register.address == address);
        there.find(|register| register.gens.has(generation) && engine.is_none_or(|engine| register.engines.has(engine)))
    }

    /// The register called `name`, in any case. Where engines have their own, it is the one with the lowest address.
    pub fn register_named(&self, name: &str, generation: Generation) -> Option<&'static Register> {
        self.registers.iter().find(|register| register.gens.has(generation) && register.name.eq_ignore_ascii_case(name))
    }

    /// The byte address from which an engine's own registers count.
    pub fn engine_base(&self, engine: Engine, generation: Generation) -> Option<u32> {
        self.engine_bases
            .iter()
            .find(|base| base.engine == engine && base.gens.has(generation))
            .map(|base| base.address)
    }
}

fn position(names: &[&str], name: &str) -> Option<u8> {
    names.iter().position(|known| known.eq_ignore_ascii_case(name)).map(|index| index as u8)
}

fn aliased<T: Copy>(aliases: &[(&str, T)], name: &str) -> Option<T> {
    aliases.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(name)).map(|&(_, meant)| meant)
}
