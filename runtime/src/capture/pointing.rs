//! Whether a record points into a range of addresses.

use std::ops::RangeInclusive;

use super::dialect::Dialect;
use crate::{Bits, Field, Frame, Key, Nest, Value, Visitor};

/// Virtual addresses have 48 bits, which some records extend with their sign and others do not.
const ADDRESS_BITS: u8 = 48;
/// A smaller number is more likely a count than the low word of an address.
const LEAST_BARE_ADDRESS: u64 = 1 << 16;

/// The addresses that are looked for.
pub(super) struct Target<'a>(pub &'a RangeInclusive<u64>);

impl Target<'_> {
    /// Whether an address field, the data that the record puts at one, or a register's value lies in the range.
    pub fn is_hit_by(&self, dialect: &Dialect, frame: &Frame<'_>) -> bool {
        let mut search = Search { target: self, is_hit: false, addresses: 0, last: 0, data: 0, depth: 0 };
        frame.walk(&mut search);
        // Where a record has one address and data, that is where the data goes.
        search.is_hit |= search.addresses == 1 && search.data > 0 && self.meets(search.last, search.data, ADDRESS_BITS);
        let mut previous = None;
        if frame.missing.is_empty() {
            dialect.for_each_write(&frame.view, |write| {
                let value = u64::from(write.value);
                match dialect.register_fields(write.address, &write.value.to_le_bytes()) {
                    Some(fields) => fields.at(0).walk(&mut search),
                    // With no layout, a value may be the low word of an address, and the next register the high one.
                    None => search.is_hit |= value >= LEAST_BARE_ADDRESS && self.meets(value, 1, 32),
                }
                if let Some((_, low)) = previous.filter(|&(address, _)| write.address.wrapping_sub(address) == 4) {
                    let whole: u64 = value << 32 | low;
                    search.is_hit |= whole >= LEAST_BARE_ADDRESS && self.meets(whole, 1, ADDRESS_BITS);
                }
                previous = Some((write.address, value));
            });
        }
        search.is_hit
    }

    /// Whether `size` bytes at an address, of which only the low `bits` are known, meet the range.
    fn meets(&self, address: u64, size: u64, bits: u8) -> bool {
        let (mask, first) = (Bits::max_of(bits.min(ADDRESS_BITS)), *self.0.start());
        address.wrapping_sub(first) & mask <= self.0.end() - first || first.wrapping_sub(address) & mask < size
    }
}

struct Search<'t> {
    target: &'t Target<'t>,
    is_hit: bool,
    /// How many addresses the record itself has, and the last one.
    addresses: usize,
    last: u64,
    /// The size of the data that it has.
    data: u64,
    depth: usize,
}

impl Visitor for Search<'_> {
    fn value(&mut self, key: Key<'_>, value: Value<'_>) {
        match (key, value) {
            (Key::Name(_), Value::Bytes(bytes)) if self.depth == 0 => self.data += bytes.len() as u64,
            (Key::Index(_), Value::Hex(_, 8)) if self.depth == 1 => self.data += 4,
            _ => {}
        }
    }

    fn field(&mut self, field: &Field, value: Value<'_>) {
        let Some(address) = value.number().filter(|_| field.is_address) else { return };
        // A narrower field is an offset from some base.
        let bits = if field.value_bits() < 32 { ADDRESS_BITS } else { field.value_bits() };
        self.is_hit |= self.target.meets(address, 1, bits);
        if self.depth == 0 {
            (self.addresses, self.last) = (self.addresses + 1, address);
        }
    }

    fn begin(&mut self, _: Key<'_>, _: Nest) {
        self.depth += 1;
    }

    fn end(&mut self) {
        self.depth -= 1;
    }
}
