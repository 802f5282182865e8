//! A record as a file shows it, which can be with words left out.

use crate::{Format, Frame, RegisterWrite, Value, View};

/// A record, and what its file says of it.
#[derive(Clone, Copy, Debug)]
pub struct Seen<'a> {
    /// The record and its place.
    pub frame: Frame<'a>,
    /// The rest.
    pub extras: &'a Extras,
}

/// What a ring or a listing says of a record, beyond its words.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// Whether it lies before a ring's read pointer.
    pub consumed: bool,
    /// How many bytes a listing omits before its first record.
    pub omitted_before: u64,
    /// How many bytes a listing omits between this record and the next, or the end.
    pub omitted_after: u64,
    /// The registers that a listing names, by the index of the word that holds their value.
    pub register_names: Vec<(usize, Box<str>)>,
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
    #[inline(always)]
    fn from(frame: Frame<'a>) -> Self {
        static NONE: Extras =
            Extras { consumed: false, omitted_before: 0, omitted_after: 0, register_names: Vec::new() };
        Self { frame, extras: &NONE }
    }
}

impl From<RegisterWrite> for SeenWrite {
    #[inline]
    fn from(write: RegisterWrite) -> Self {
        Self { address: Some(write.address), value: Some(write.value) }
    }
}

impl<'a> Seen<'a> {
    /// The record's name in dumps.
    pub fn label(&self) -> &'static str {
        self.frame.view.record().label
    }

    /// The record, if the file holds all its words.
    pub fn whole(&self) -> Option<View<'a>> {
        self.frame.missing.is_empty().then_some(self.frame.view)
    }

    /// The value of the field called `name`, if the record has it and the file holds it.
    pub fn value(&self, name: &str) -> Option<Value<'a>> {
        let bytes = self.frame.view.field(name)?.bits.range();
        let mut words = bytes.start / 4..bytes.end.div_ceil(4);
        words.all(|word| self.frame.missing.get(word) != Some(&true)).then(|| self.frame.view.value(name))?
    }

    /// The same as a number.
    pub fn number(&self, name: &str) -> Option<u64> {
        self.value(name)?.number()
    }

    /// Replaces the content of `writes` with the record's register writes. A listing's names are looked up in `spec`.
    #[inline]
    pub fn writes(&self, spec: &Format, writes: &mut Vec<SeenWrite>) {
        writes.clear();
        match self.whole() {
            Some(view) => view.for_each_write(|write| writes.push(write.into())),
            None => self.partly_known_writes(spec, writes),
        }
    }

    /// What comes out the same whether the missing words are all zeros or all ones does not depend on them.
    fn partly_known_writes(&self, spec: &Format, writes: &mut Vec<SeenWrite>) {
        let (low, high) = (self.writes_if_missing_are(0), self.writes_if_missing_are(0xff));
        let shift = self.shift_by_names(spec, &low, &high);
        let agreed = |a, b| (a == b).then_some(a);
        writes.extend(low.iter().zip(&high).map(|(low, high)| SeenWrite {
            address: agreed(low.address, high.address).or(shift.map(|shift| low.address + shift)),
            value: agreed(low.value, high.value),
        }));
    }

    fn writes_if_missing_are(&self, fill: u8) -> Vec<RegisterWrite> {
        let mut bytes = self.frame.view.bytes().to_vec();
        for (word, _) in bytes.chunks_mut(4).zip(self.frame.missing).filter(|(_, missing)| **missing) {
            word.fill(fill);
        }
        let mut writes = Vec::new();
        if let Ok(view) = View::parse(self.frame.view.record(), &bytes, self.frame.view.generation()) {
            view.for_each_write(|write| writes.push(write));
        }
        writes
    }

    /// How far a run of registers lies above its lowest possible place, going by the name of one of them.
    fn shift_by_names(&self, spec: &Format, low: &[RegisterWrite], high: &[RegisterWrite]) -> Option<u32> {
        let is_run = low.windows(2).all(|pair| pair[1].address.wrapping_sub(pair[0].address) == 4);
        let reach = high.first()?.address.checked_sub(low.first().filter(|_| is_run)?.address)?;
        self.extras.register_names.iter().find_map(|(word, name)| {
            let lowest = &low[low.binary_search_by_key(word, |write| write.bits.byte as usize / 4).ok()?];
            let named = spec.register_named(name, self.frame.view.generation())?;
            named.address.checked_sub(lowest.address).filter(|&shift| shift <= reach)
        })
    }
}
