//! What the harness must answer, by Rust's decoder and encoder.

use gpuspec_core::json::encode_record;
use gpuspec_core::{Cursor, Engine, Field, Generation, Item, Kind, Record, Role, Scalar, Stream, View};

use crate::show::is_shown;

/// The bytes used, those packed again, the values, and the packed bytes once more.
pub fn round_trip(record: &'static Record, bytes: &[u8], generation: Generation) -> String {
    let view = View::parse(record, bytes, generation).ok().filter(|view| !view.bytes().is_empty());
    let Some(view) = view else { return "0".to_owned() };
    let mut is_refused = record.is_claimed(view.bytes());
    view.for_each_record(|held| {
        let mut invalid = held.record().invalid_fields(held.shape().unwrap(), held.bytes());
        // A wrong checksum is kept.
        is_refused |= invalid.any(|field| field.checksum().is_none());
    });
    let packed = if is_refused { String::new() } else { const_hex::encode(view.bytes()) };
    format!("{} {packed}{} {packed}", view.bytes().len(), values(view))
}

/// The bytes of a record that is given no value, unless they depend on a file around it.
pub fn defaults(record: &'static Record, generation: Generation) -> Option<String> {
    let is_of_file = |field: &Field| match field.role {
        Role::Computed(computed) => computed.offset > 0,
        role => matches!(role, Role::Tally | Role::Placement),
    };
    let mut bytes = Vec::new();
    let encoded = encode_record(record, &serde_json::from_str("{}").unwrap(), generation, 0, &mut bytes);
    let packed = if encoded.is_ok() { const_hex::encode(bytes) } else { String::new() };
    (!record.fields.iter().any(is_of_file)).then(|| format!(" {packed}"))
}

/// The packet's id and size.
pub fn framed(stream: &Stream, bytes: &[u8], generation: Generation, engine: Option<Engine>) -> (Option<u32>, usize) {
    let record = stream.identify(bytes, generation, engine).ok().filter(|_| !bytes.is_empty());
    let view = record.and_then(|record| View::packet(record, bytes, generation, true).ok());
    (record.map(|record| record.id), view.map_or(0, |view| view.bytes().len()))
}

fn values(view: View<'_>) -> String {
    let (record, shape, generation) = (view.record(), view.shape().unwrap(), view.generation());
    let mut text = String::new();
    for field in record.fields_of(shape).filter(|field| is_shown(field)) {
        text.extend((0..field.count.unwrap_or(1)).map(|index| value(field, view.bytes(), index, generation)));
    }
    let mut cursor = Cursor::open(record, view.bytes(), 0, generation, |_, _| Some(shape)).unwrap();
    for member in record.members_of(shape) {
        let content = cursor.member(member).unwrap().content;
        let items = content.chunks(member.stride.unwrap() as usize);
        match member.item {
            Item::Number(field) => text.extend(items.map(|item| value(field, item, 0, generation))),
            Item::Record(held) => text.extend(items.map(|item| values(View::parse(held, item, generation).unwrap()))),
            _ => text += &format!(" {}", const_hex::encode(content)),
        }
    }
    text
}

fn value(field: &Field, bytes: &[u8], index: u32, generation: Generation) -> String {
    let held = &bytes[field.bits.nth(index).range()];
    let bits = match field.kind {
        Kind::Record(record) => return values(View::parse(record, held, generation).unwrap()),
        Kind::Bytes | Kind::Text => {
            return format!(" {}", const_hex::encode(held.split(|&byte| byte == 0).next().unwrap()));
        }
        Kind::Signed => i64::from_raw(field.raw(bytes, index), field).cast_unsigned(),
        Kind::Float if field.width() < 64 => f32::from_raw(field.raw(bytes, index), field).to_bits().into(),
        Kind::Float | Kind::Fixed { .. } => f64::from_raw(field.raw(bytes, index), field).to_bits(),
        _ => u64::from_raw(field.raw(bytes, index), field),
    };
    format!(" {bits:x}")
}
