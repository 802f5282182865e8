//! Parity bits and checksums.

use core::ops::Range;

use super::Bits;

/// A value that is worked out from other bits of its record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checksum {
    /// How it is worked out.
    pub algorithm: Algorithm,
    /// From what.
    pub of: Covered,
}

/// How a checksum is worked out. Those that add take units of the field's own size and byte order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    /// The bit that makes the number of ones odd.
    OddParity,
    /// The bit that makes it even.
    EvenParity,
    /// The sum of the units.
    Sum,
    /// What brings that sum to 0.
    ZeroSum,
    /// The exclusive or of the units.
    Xor,
    /// The complement of their ones' complement sum, as in IP.
    Internet,
    /// The CRC of zlib and Ethernet.
    Crc32,
}

/// What a checksum covers. Its own bits count as 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Covered {
    /// The bits of a number.
    Number {
        /// The field's name.
        name: &'static str,
        /// Where it lies.
        bits: Bits,
    },
    /// Bytes of the record, as far as it has them.
    Bytes {
        /// The first.
        start: u32,
        /// The one after the last, or `None` for the record's end.
        end: Option<u32>,
    },
}

/// A checksum being worked out from a record's bytes, which come in any pieces.
#[derive(Clone, Debug)]
pub(crate) struct Summer {
    algorithm: Algorithm,
    own: Bits,
    covered: Range<usize>,
    /// How far into the record it has come.
    position: usize,
    total: u64,
}

impl Checksum {
    /// The checksum that belongs in the bits `own` of the record `bytes`.
    #[inline]
    pub fn value(&self, own: Bits, bytes: &[u8]) -> u64 {
        if let Covered::Number { bits, .. } = self.of {
            return parity(self.algorithm, bits.get(bytes));
        }
        let mut summer = Summer::new(self, own);
        summer.add(bytes);
        summer.finish()
    }

    /// The bytes that it reads.
    #[inline]
    pub fn range(&self) -> Range<usize> {
        match self.of {
            Covered::Number { bits, .. } => bits.range(),
            Covered::Bytes { start, end } => start as usize..end.map_or(usize::MAX, |end| end as usize),
        }
    }
}

#[inline]
fn parity(algorithm: Algorithm, bits: u64) -> u64 {
    u64::from(bits.count_ones() & 1) ^ u64::from(algorithm == Algorithm::OddParity)
}

impl Summer {
    pub(crate) fn new(checksum: &Checksum, own: Bits) -> Self {
        Self { algorithm: checksum.algorithm, own, covered: checksum.range(), position: 0, total: 0 }
    }

    pub(crate) fn position(&self) -> usize {
        self.position
    }

    /// Takes the next bytes of the record. The first call must give all of the fixed part.
    pub(crate) fn add(&mut self, bytes: &[u8]) {
        let own = self.own.range();
        if self.position > 0 || bytes.len() < own.end {
            return self.add_as_is(bytes);
        }
        let mut cleared = [0; 16];
        cleared[..own.len()].copy_from_slice(&bytes[own.clone()]);
        Bits { byte: 0, ..self.own }.set(&mut cleared, 0);
        for piece in [&bytes[..own.start], &cleared[..own.len()], &bytes[own.end..]] {
            self.add_as_is(piece);
        }
    }

    fn add_as_is(&mut self, bytes: &[u8]) {
        let [start, end] =
            [self.covered.start, self.covered.end].map(|at| at.saturating_sub(self.position).min(bytes.len()));
        let (covered, first) = (&bytes[start..end], (self.position + start).saturating_sub(self.covered.start));
        self.position += bytes.len();
        let (unit, big_endian) = (usize::from(self.own.width).div_ceil(8), self.own.big_endian);
        let weighted = (first..).zip(covered).map(|(at, &byte)| {
            let place = if big_endian { unit - 1 - at % unit } else { at % unit };
            u64::from(byte) << (8 * place)
        });
        self.total = match self.algorithm {
            Algorithm::OddParity | Algorithm::EvenParity | Algorithm::Xor => {
                weighted.fold(self.total, |all, next| all ^ next)
            }
            Algorithm::Sum | Algorithm::ZeroSum | Algorithm::Internet => weighted.fold(self.total, u64::wrapping_add),
            Algorithm::Crc32 => {
                let mut hasher = crc32fast::Hasher::new_with_initial(self.total as u32);
                hasher.update(covered);
                hasher.finalize().into()
            }
        };
    }

    pub(crate) fn finish(self) -> u64 {
        let (mut total, most) = (self.total, self.own.max());
        match self.algorithm {
            Algorithm::OddParity | Algorithm::EvenParity => parity(self.algorithm, total),
            Algorithm::Sum | Algorithm::Xor | Algorithm::Crc32 => total & most,
            Algorithm::ZeroSum => total.wrapping_neg() & most,
            Algorithm::Internet => {
                while total > most {
                    total = (total & most) + (total >> self.own.width);
                }
                !total & most
            }
        }
    }
}
