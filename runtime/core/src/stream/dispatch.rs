//! Finds the record that some bytes start with, from a stream's descriptors.

use crate::{Cause, Engine, Entry, Error, Generation, Header, Record, Stream, Test, View};

impl Stream {
    /// The record that `bytes` start with, somewhere after the stream's first. No `engine` means any.
    pub fn identify(
        &self,
        bytes: &[u8],
        generation: Generation,
        engine: Option<Engine>,
    ) -> Result<&'static Record, Error> {
        if let Some(record) = self.record {
            return Ok(record);
        }
        let possible = |header: &&Header| !header.tests.iter().any(|test| test.fails(bytes));
        let header = self.headers.iter().find(possible).ok_or_else(|| no_header(bytes))?;
        if bytes.len() < header.size as usize {
            return Err(Error::new("the header", "", Cause::cut(header.size.into(), bytes.len())));
        }
        let key = header.key.map(|bits| bits.get(bytes));
        let found = header.candidates(key, generation, engine).find(|entry| Test::all_hold(entry.tests, bytes));
        found.map(|entry| entry.record).ok_or_else(|| no_header(bytes))
    }

    /// Checks the record that `bytes` start with. [`Cause::Cut`] asks for more input.
    pub fn frame<'a>(
        &self,
        bytes: &'a [u8],
        generation: Generation,
        engine: Option<Engine>,
    ) -> Result<View<'a>, Error> {
        View::packet(self.identify(bytes, generation, engine)?, bytes, generation, self.keeps_misfits)
    }
}

impl Header {
    /// The entries that can match a header whose key is `key`, in the order in which they are tried.
    pub fn candidates(
        &self,
        key: Option<u64>,
        generation: Generation,
        engine: Option<Engine>,
    ) -> impl Iterator<Item = &'static Entry> + use<> {
        let (keyed, others) = self.entries.split_at(self.entries.partition_point(|entry| entry.key.is_some()));
        let keyed = keyed[keyed.partition_point(|entry| entry.key < key)..].iter();
        keyed.take_while(move |entry| entry.key == key).chain(others).filter(move |entry| {
            entry.gens.has(generation) && engine.is_none_or(|engine| entry.record.engines.has(engine))
        })
    }
}

#[cold]
fn no_header(bytes: &[u8]) -> Error {
    let word = bytes.iter().take(4).rfold(0, |word, &byte| word << 8 | u32::from(byte));
    Error::new("", "", Cause::NoHeader(word))
}
