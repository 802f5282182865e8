//! A packet as a file shows it, which can be with words left out.

use super::{FORMAT, RegisterSpace, RegisterWrite, for_each_write};
use crate::{Frame, Value, View};

/// A packet, and what its listing says of it.
#[derive(Clone, Copy, Debug)]
pub struct Seen<'a> {
    /// The packet and its place.
    pub frame: Frame<'a>,
    /// The registers that the listing names, by the index of the word that holds their value.
    pub(super) names: &'a [(usize, Box<str>)],
}

/// A register write of which the file may lack either half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeenWrite {
    /// The register's byte address.
    pub address: Option<u32>,
    /// The value.
    pub value: Option<u32>,
}

impl<'a> From<Frame<'a>> for Seen<'a> {
    fn from(frame: Frame<'a>) -> Self {
        Self { frame, names: &[] }
    }
}

impl<'a> Seen<'a> {
    /// The packet's name in dumps.
    pub fn label(&self) -> &'static str {
        self.frame.view.record().label
    }

    /// The packet, if the file holds all its words.
    pub fn whole(&self) -> Option<View<'a>> {
        self.frame.missing.is_empty().then_some(self.frame.view)
    }

    /// The value of the field called `name`, if the packet has it and the file holds it.
    pub fn value(&self, name: &str) -> Option<Value<'a>> {
        let bytes = self.frame.view.field(name)?.bits.range();
        let mut words = bytes.start / 4..bytes.end.div_ceil(4);
        words.all(|word| self.frame.missing.get(word) != Some(&true)).then(|| self.frame.view.value(name))?
    }

    /// The same as a number.
    pub fn number(&self, name: &str) -> Option<u64> {
        self.value(name)?.number()
    }

    /// Replaces the content of `writes` with the packet's register writes.
    #[inline]
    pub fn writes(&self, writes: &mut Vec<SeenWrite>) {
        writes.clear();
        if !self.frame.missing.is_empty() {
            return self.partly_known_writes(writes);
        }
        for_each_write(&self.frame.view, |write| {
            writes.push(SeenWrite { address: Some(write.address), value: Some(write.value) })
        });
    }

    /// What comes out the same whether the missing words are all zeros or all ones does not depend on them.
    fn partly_known_writes(&self, writes: &mut Vec<SeenWrite>) {
        let (low, high) = (self.writes_if_missing_are(0), self.writes_if_missing_are(0xff));
        let first = low.first().and_then(|write| self.first_address(write.address, low.len()));
        let agreed = |a, b| (a == b).then_some(a);
        writes.extend(low.iter().zip(&high).zip(0..).map(|((low, high), index)| SeenWrite {
            address: agreed(low.address, high.address).or(first.map(|first| first + 4 * index)),
            value: agreed(low.value, high.value),
        }));
    }

    fn writes_if_missing_are(&self, fill: u8) -> Vec<RegisterWrite> {
        let mut bytes = self.frame.view.bytes().to_vec();
        bytes
            .chunks_mut(4)
            .zip(self.frame.missing)
            .filter(|(_, missing)| **missing)
            .for_each(|(word, _)| word.fill(fill));
        let mut writes = Vec::new();
        if let Ok(view) = View::parse(self.frame.view.record(), &bytes, self.frame.view.generation()) {
            for_each_write(&view, |write| writes.push(write));
        }
        writes
    }

    /// Where a run of `count` registers in the space of `nearby` starts, going by the name of one of them.
    fn first_address(&self, nearby: u32, count: usize) -> Option<u32> {
        self.frame.view.field("reg_offset")?;
        let first_word = self.frame.view.bytes().len() / 4 - count;
        self.names.iter().find_map(|(word, name)| {
            let address = FORMAT.register_named(name, self.frame.view.generation())?.address;
            let first = address.checked_sub(4 * u32::try_from(word.checked_sub(first_word)?).ok()?)?;
            (RegisterSpace::of(first) == RegisterSpace::of(nearby)).then_some(first)
        })
    }
}
