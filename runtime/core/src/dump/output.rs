//! A buffer for large outputs, whose appends cannot fail.

use std::boxed::Box;
use std::fmt;
use std::io::{self, Write};
use std::vec::Vec;

/// Collects output and hands it on in large pieces. A failure to do so shows in [`Output::check`].
pub struct Output<'w> {
    buffer: Vec<u8>,
    sink: Box<dyn Write + 'w>,
    failure: Option<io::Error>,
    /// The size at which the buffer is handed on.
    full: usize,
}

pub(super) struct Hold {
    start: usize,
    full: usize,
}

impl<'w> Output<'w> {
    /// What a pipe holds.
    const PIECE: usize = 64 << 10;

    /// Writes to `sink`, which needs no buffer of its own.
    pub fn new(sink: impl Write + 'w) -> Self {
        Self { buffer: Vec::with_capacity(2 * Self::PIECE), sink: Box::new(sink), failure: None, full: Self::PIECE }
    }

    /// Appends text as it is.
    #[inline(always)]
    pub fn str(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    /// Appends bytes as they are.
    #[inline(always)]
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.buffer.extend_from_slice(bytes);
    }

    /// Appends spaces.
    #[inline(always)]
    pub fn spaces(&mut self, count: usize) {
        const RUN: [u8; 32] = [b' '; 32];
        if count <= RUN.len() { self.leading(&RUN, count) } else { self.buffer.resize(self.buffer.len() + count, b' ') }
    }

    /// Appends an integer in decimal.
    #[inline(always)]
    pub fn decimal(&mut self, number: impl itoa::Integer + TryInto<u8>) {
        match number.try_into() {
            Ok(digit @ 0..10) => self.buffer.push(b'0' + digit),
            _ => self.str(itoa::Buffer::new().format(number)),
        }
    }

    /// Appends an integer in decimal between two texts, without the cost of `write!`.
    #[inline(always)]
    pub fn decimal_between(&mut self, before: &str, number: impl itoa::Integer + TryInto<u8>, after: &str) {
        self.str(before);
        self.decimal(number);
        self.str(after);
    }

    /// Appends `0x` and a number in hex, with at least `digits` digits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn hex(&mut self, number: u64, digits: u8) {
        let needed = (number | 1).ilog2() / 4 + 1;
        let digits = needed.max(digits.into()).min(16);
        let aligned = number << (64 - 4 * digits);
        let mut text = *b"0x        ";
        text[2..].copy_from_slice(&hex_digits((aligned >> 32) as u32));
        self.leading(&text, 2 + digits.min(8) as usize);
        if digits > 8 {
            self.leading(&hex_digits(aligned as u32), digits as usize - 8);
        }
    }

    /// Appends bytes as two hex digits each.
    pub fn hex_bytes(&mut self, bytes: &[u8]) {
        for piece in bytes.chunks(Self::PIECE / 2) {
            let start = self.buffer.len();
            self.buffer.resize(start + 2 * piece.len(), 0);
            const_hex::encode_to_slice(piece, &mut self.buffer[start..]).expect("the room is twice the input");
            self.pass_on();
        }
    }

    /// Appends formatted text, which `write!` calls.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) {
        self.buffer.write_fmt(arguments).expect("a vector takes any bytes");
    }

    /// The buffer, for a library to append to.
    #[inline(always)]
    pub fn buffer(&mut self) -> &mut Vec<u8> {
        &mut self.buffer
    }

    /// Keeps what is appended from here on in the buffer, until [`Self::take_back`].
    pub(super) fn hold(&mut self) -> Hold {
        Hold { start: self.buffer.len(), full: std::mem::replace(&mut self.full, usize::MAX) }
    }

    /// Takes back what was appended since the hold began.
    pub(super) fn take_back(&mut self, hold: Hold) -> Vec<u8> {
        self.full = hold.full;
        self.buffer.split_off(hold.start)
    }

    /// Hands on the buffer if it is full. Call it often enough to bound memory.
    #[inline(always)]
    pub fn pass_on(&mut self) {
        if self.buffer.len() >= self.full {
            self.drain();
        }
    }

    /// Hands on the buffer if it is full, and reports any failure so far.
    #[inline(always)]
    pub fn check(&mut self) -> io::Result<()> {
        self.pass_on();
        if self.failure.is_some() { self.flush() } else { Ok(()) }
    }

    /// Hands on everything. Nothing else does so when the output is dropped.
    pub fn flush(&mut self) -> io::Result<()> {
        self.drain();
        match &self.failure {
            Some(failure) => Err(io::Error::new(failure.kind(), format!("cannot write the output: {failure}"))),
            None => self.sink.flush(),
        }
    }

    fn drain(&mut self) {
        if self.failure.is_none() {
            self.failure = self.sink.write_all(&self.buffer).err();
        }
        self.buffer.clear();
    }

    /// Appends the first `count` of some bytes. Copying all and cutting back is faster than a copy of varying size.
    #[inline(always)]
    pub(super) fn leading<const N: usize>(&mut self, bytes: &[u8; N], count: usize) {
        let end = self.buffer.len() + count;
        self.buffer.extend_from_slice(bytes);
        self.buffer.truncate(end);
    }
}

/// All eight at once. `const_hex` goes digit by digit, which makes a whole PM4 dump 3% slower.
#[inline(always)]
fn hex_digits(word: u32) -> [u8; 8] {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let halves = (u64::from(word) << 16 | u64::from(word)) & 0x0000_ffff_0000_ffff;
    let bytes = (halves << 8 | halves) & 0x00ff_00ff_00ff_00ff;
    let nibbles = (bytes << 4 | bytes) & (0xf * EACH);
    let letters = (nibbles + 6 * EACH) >> 4 & EACH;
    (nibbles + u64::from(b'0') * EACH + u64::from(b'a' - b'0' - 10) * letters).to_be_bytes()
}

impl fmt::Debug for Output<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Output").field("failure", &self.failure).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hex_is_as_the_formatter_writes_it() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let (number, digits) = (random.u64(..) >> random.u32(..64), random.u8(..=16));
            let mut out = Output::new(io::sink());
            out.hex(number, digits);
            assert_eq!(out.buffer, format!("0x{number:0width$x}", width = digits.into()).as_bytes());
        }
    }
}
