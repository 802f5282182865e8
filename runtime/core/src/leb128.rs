//! Numbers with seven bits in each byte, the lowest first. Only the shortest form is read, so that encoding gives
//! the same bytes.

use crate::{Cause, Field, Kind};

const MOST_BYTES: usize = 10;
const MORE: u8 = 0x80;

/// The bytes of one number.
pub(crate) struct Leb128 {
    bytes: [u8; MOST_BYTES],
    size: usize,
}

impl Leb128 {
    pub(crate) fn new(raw: u64, signed: bool) -> Self {
        let mut left = if signed { i128::from(raw as i64) } else { i128::from(raw) };
        let mut number = Self { bytes: [0; MOST_BYTES], size: 0 };
        loop {
            let low = left as u8 & !MORE;
            left >>= 7;
            let sign = if signed && low & 0x40 != 0 { -1 } else { 0 };
            number.bytes[number.size] = if left == sign { low } else { low | MORE };
            number.size += 1;
            if left == sign {
                return number;
            }
        }
    }

    pub(crate) fn of_field(raw: u64, field: &Field) -> Self {
        Self::new(raw, matches!(field.kind, Kind::Signed))
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes[..self.size]
    }

    /// The bits and the size of the number that `bytes` start with.
    pub(crate) fn read(bytes: &[u8], signed: bool) -> Result<(u64, usize), Cause> {
        let Some(last) = bytes.iter().take(MOST_BYTES).position(|byte| byte & MORE == 0) else {
            return Err(if bytes.len() < MOST_BYTES {
                Cause::cut(bytes.len() as u64 + 1, bytes.len())
            } else {
                Cause::Leb128
            });
        };
        let sign = if signed && bytes[last] & 0x40 != 0 { u64::MAX } else { 0 };
        let raw = bytes[..=last].iter().rfold(sign, |raw, byte| raw << 7 | u64::from(byte & !MORE));
        if Self::new(raw, signed).bytes() == &bytes[..=last] { Ok((raw, last + 1)) } else { Err(Cause::Leb128) }
    }

    /// The bits of a number that has been read once already.
    pub(crate) fn raw(bytes: &[u8], field: &Field) -> u64 {
        Self::read(bytes, matches!(field.kind, Kind::Signed)).map_or(0, |(raw, _)| raw)
    }
}
