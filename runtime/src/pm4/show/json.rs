//! Packets, register writes and state as JSON.

use crate::dump::JsonWriter;
use crate::{Key, Nest, Value, Visitor};

use super::Printer;
use crate::pm4::forms::Section;
use crate::pm4::{Activity, SeenWrite, State};

pub(crate) const REGISTERS: &str = "registers";
/// The key that lets `encode` tell an edit to `registers` from an edit to `fields` that leaves them stale.
pub(crate) const DIGEST: &str = "registers_digest";

/// A checksum with which any change to one address or value gives another result.
pub(crate) fn digest(writes: &[SeenWrite]) -> u32 {
    let words = writes.iter().flat_map(|write| [write.address, write.value]);
    words.fold(0x811c_9dc5, |hash: u32, word| {
        (hash ^ word.unwrap_or(u32::MAX)).wrapping_mul(0x0100_0193).rotate_left(13)
    })
}

impl Printer {
    /// Adds the observed packet's register writes to the open line.
    #[inline]
    pub(crate) fn writes_json(&self, json: &mut JsonWriter<'_>) {
        if !self.writes.is_empty() {
            objects(json, REGISTERS, &self.writes, |json, &write| self.register_json(json, write));
            json.plain(DIGEST, Value::Hex(digest(&self.writes).into(), 8));
            self.markers.json(json);
        }
    }

    /// Adds the `state` and `settings` that a draw or a dispatch runs with to the open line.
    pub fn state_json(&self, json: &mut JsonWriter<'_>, state: &State, activity: Activity) {
        objects(json, "state", state.registers_for(activity), |json, register| {
            self.register_json(json, SeenWrite { address: Some(register.address), value: register.value });
            json.plain("changed", Value::Bool(register.changed));
            json.plain("certain", Value::Bool(register.certain));
        });
        objects(json, "settings", state.settings_for(activity), |json, setting| json.name_and_fields(&setting));
    }

    #[inline]
    fn register_json(&self, json: &mut JsonWriter<'_>, SeenWrite { address, value }: SeenWrite) {
        let register = self.register(address);
        json.plain("address", address.map_or(Value::Unknown, |address| Value::Hex(address.into(), 1)));
        json.plain("name", register.map_or(Value::Unknown, |register| label(register.name)));
        json.plain("value", value.map_or(Value::Unknown, |value| Value::Hex(value.into(), 8)));
        object(json, Key::Name("fields"), |json| self.with_fields(register, value, |fields| fields.walk(json)));
    }
}

impl Section {
    /// Adds what the file says of the section to the open object.
    pub fn describe_json(&self, json: &mut JsonWriter<'_>) {
        json.plain("section", Value::Text(self.name.as_bytes()));
        if let Some(pointers) = self.pointers {
            json.plain("read_pointer", Value::Unsigned(pointers.read));
            json.plain("write_pointer", Value::Unsigned(pointers.write));
        }
    }
}

/// A name that needs no escaping.
pub(super) fn label(name: &str) -> Value<'_> {
    Value::Label(0, name)
}

#[inline]
pub(super) fn object<'w>(json: &mut JsonWriter<'w>, key: Key<'_>, fill: impl FnOnce(&mut JsonWriter<'w>)) {
    json.begin(key, Nest::Map);
    fill(json);
    json.end();
}

#[inline]
pub(super) fn objects<'w, T>(
    json: &mut JsonWriter<'w>,
    name: &str,
    items: impl IntoIterator<Item = T>,
    mut fill: impl FnMut(&mut JsonWriter<'w>, T),
) {
    json.begin(Key::Name(name), Nest::List);
    for (index, item) in items.into_iter().enumerate() {
        object(json, Key::Index(index), |json| fill(json, item));
    }
    json.end();
}
