//! Digests of what a JSON dump derives from a record's `fields`.
//!
//! An edit to `fields` leaves the derived keys stale, and an edit to those leaves `fields` stale. The two look alike,
//! unless something says what was dumped.

use super::seen::SeenWrite;
use crate::json::{Json, integer};

/// The key of a record's register writes.
pub(super) const REGISTERS: &str = "registers";
/// The key of their [`digest`].
pub(super) const REGISTERS_DIGEST: &str = "registers_digest";
/// The key of the [`seal`] of what an annotator added.
pub(super) const SEAL: &str = "derived_digest";

/// Any change to one address or value gives another result.
pub(super) fn digest(writes: &[SeenWrite]) -> u32 {
    let words = writes.iter().flat_map(|write| [write.address, write.value]);
    words.fold(0x811c_9dc5, |hash, word| mix(hash, word.unwrap_or(u32::MAX)))
}

/// A digest of keys and values that outlasts a tool which sorts the keys or respells the numbers.
pub(super) fn seal<'j>(entries: impl IntoIterator<Item = (&'j str, &'j Json<'j>)>) -> u32 {
    entries.into_iter().fold(0, |sum, (key, value)| sum.wrapping_add(mix(of_bytes(key.as_bytes()), of_value(value))))
}

fn of_value(value: &Json<'_>) -> u32 {
    match (value, integer(value)) {
        (Json::Object(object), _) => seal(object.iter()),
        (Json::Array(items), _) => items.iter().fold(1, |hash, item| mix(hash, of_value(item))),
        (Json::Str(text), None) => of_bytes(text.as_bytes()),
        (_, Some(number)) => of_bytes(&number.to_le_bytes()),
        (_, None) => value.as_f64().map_or(0, |number| of_bytes(&number.to_le_bytes())),
    }
}

fn of_bytes(bytes: &[u8]) -> u32 {
    bytes.iter().fold(2, |hash, &byte| mix(hash, byte.into()))
}

#[inline]
fn mix(hash: u32, word: u32) -> u32 {
    (hash ^ word).wrapping_mul(0x0100_0193).rotate_left(13)
}
