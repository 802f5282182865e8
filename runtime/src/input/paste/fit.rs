//! How well one reading of a paste frames as its format. It settles what the rows leave open.

use crate::{Cause, Error, Format, Generation, Record, Stream, View};

/// How many bytes are judged. That is dozens of packets, and each generation takes a pass.
const SAMPLE: usize = 4 << 10;

/// What a format makes of some bytes. Zeros read alike in any form, so they do not count.
#[derive(Clone, Copy, Default)]
pub(super) struct Fit {
    /// How many of the bytes lie in records that the spec knows and that have nothing odd about them.
    understood: f32,
    total: f32,
    /// Whether records of any kind lead from the start exactly to the end.
    is_whole: bool,
    /// Whether the first record is among those understood. The rest of a stream that hung may be garbage.
    opens_well: bool,
}

impl Fit {
    /// That of the generation which understands most. A file with an opening of its own is judged by that alone.
    pub fn of(bytes: &[u8], format: &Format, word_size: usize) -> Self {
        let bytes = bytes.chunks(SAMPLE).find(|chunk| weight(chunk) > 0.0).unwrap_or_default();
        let total = weight(bytes);
        let Some(stream) = format.stream else { return Self::default() };
        if !format.magics.is_empty() || stream.first.is_some() {
            let fits =
                |first: &Record| format.gens().iter().any(|generation| first.choose(bytes, generation).is_some());
            let opens = format.has_magic(bytes) || (format.magics.is_empty() && stream.first.is_some_and(fits));
            return Self { understood: if opens { total } else { 0.0 }, total, ..Self::default() };
        }
        let mut fit = Self { total, ..Self::default() };
        for generation in format.gens().iter() {
            let judge = Judge::new(stream, generation);
            fit.understood = fit.understood.max(judge.understood(bytes, word_size));
            fit.is_whole = fit.is_whole || judge.is_whole(bytes);
            fit.opens_well = fit.opens_well || judge.opens_well(bytes);
        }
        fit
    }

    /// Whether it explains clearly more than `other`. If neither does, whether it alone opens well, or is whole.
    pub fn beats(self, other: Self) -> bool {
        if self.explains_more(other) || other.explains_more(self) {
            return self.explains_more(other);
        }
        (self.opens_well, self.is_whole) > (other.opens_well, other.is_whole)
    }

    /// Whether it explains more than `other`, and too much for chance. A reading that is not the usual one needs this.
    pub fn refutes(self, other: Self) -> bool {
        self.explains_more(other) && self.share() >= 0.75 && self.understood >= 2.0
    }

    /// Whether it explains twice as much, or leaves half as much unexplained.
    pub fn explains_more(self, other: Self) -> bool {
        let (own, others) = (self.share(), other.share());
        own >= 0.25 && (own > 2.0 * others || 2.0 * (1.0 - own) < 1.0 - others)
    }

    fn share(self) -> f32 {
        self.understood / self.total.max(1.0)
    }
}

struct Judge {
    stream: Stream,
    generation: Generation,
    /// What zero and other small numbers read as. Any data is full of those, so they show nothing.
    commonplace: [Option<&'static Record>; 2],
}

impl Judge {
    fn new(stream: Stream, generation: Generation) -> Self {
        let record_of = |word: u128| stream.identify(&word.to_le_bytes(), generation, None).ok();
        Self { stream, generation, commonplace: [record_of(0), record_of(0x003f_ffff)] }
    }

    /// Goes on word by word after anything odd, as a paste or a ring can start within a packet.
    fn understood(&self, mut bytes: &[u8], word_size: usize) -> f32 {
        let (mut understood, mut if_cut, mut is_in_step) = (0.0, None, true);
        while !bytes.is_empty() {
            match self.telling_record(bytes) {
                Some(Ok(view)) if soundness(&view) > 0.0 => {
                    understood += soundness(&view) * weight(view.bytes());
                    (bytes, is_in_step) = (&bytes[view.bytes().len()..], true);
                    continue;
                }
                // Only its header bears out a record that is cut short, so it counts for half.
                Some(Err(Error { cause: Cause::Cut { .. }, .. })) if is_in_step && if_cut.is_none() => {
                    if_cut = Some(understood + weight(bytes) / 2.0);
                }
                _ => {}
            }
            let (word, rest) = bytes.split_at(word_size.min(bytes.len()));
            (bytes, is_in_step) = (rest, is_in_step && weight(word) == 0.0);
        }
        if_cut.unwrap_or(0.0_f32).max(understood)
    }

    /// The record that `bytes` start with, unless any data could start so.
    fn telling_record<'a>(&self, bytes: &'a [u8]) -> Option<Result<View<'a>, Error>> {
        let record = self.stream.identify(bytes, self.generation, None).ok()?;
        let is_telling = !self.commonplace.contains(&Some(record)) && Some(record.label) != self.stream.unknown();
        is_telling.then(|| View::packet(record, bytes, self.generation, false))
    }

    fn opens_well(&self, bytes: &[u8]) -> bool {
        matches!(self.telling_record(bytes), Some(Ok(view)) if soundness(&view) > 0.0)
    }

    fn is_whole(&self, mut bytes: &[u8]) -> bool {
        while let Ok(view) = self.stream.frame(bytes, self.generation, None)
            && !view.bytes().is_empty()
        {
            bytes = &bytes[view.bytes().len()..];
        }
        bytes.is_empty()
    }
}

/// How far a record bears a reading out, from 0 to 1. Drivers do set reserved bits, but seldom in a header.
fn soundness(view: &View<'_>) -> f32 {
    let Some(shape) = view.shape() else { return 0.0 };
    let is_set = |&&(byte, mask): &&(u32, u32)| {
        view.bytes().iter().skip(byte as usize).zip(mask.to_le_bytes()).any(|(value, mask)| value & mask != 0)
    };
    match view.record().shape(shape).reserved.iter().find(is_set) {
        _ if view.bytes().is_empty() || !view.surplus().is_empty() || view.first_invalid().is_some() => 0.0,
        Some((0, _)) => 0.0,
        Some(_) => 0.5,
        None => 1.0,
    }
}

fn weight(bytes: &[u8]) -> f32 {
    bytes.iter().filter(|&&byte| byte != 0).count() as f32
}
