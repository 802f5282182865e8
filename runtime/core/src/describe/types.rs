//! The position and type of one field or member.

use std::string::String;
use std::vec::Vec;

use super::values::{computed, preset, sum, valid};
use crate::{Bits, Field, Item, Kind, Length, Member, Record, Role, Stored};

/// Where some bits lie, as a spec would say it: "word 1, bits 5:0".
pub fn bits(bits: Bits) -> String {
    let (unit, size) =
        if bits.width > 0 && (bits.byte | bits.size).is_multiple_of(4) { ("word", 4) } else { ("byte", 1) };
    let (first, count) = (bits.byte / size, bits.size / size);
    let mut text = if count > 1 { format!("{unit} {first}-{}", first + count - 1) } else { format!("{unit} {first}") };
    match bits.width {
        width if width == 0 || u32::from(width) == 8 * bits.size => {}
        1 => text += &format!(", bit {}", bits.low),
        width => text += &format!(", bits {}:{}", bits.low + width - 1, bits.low),
    }
    if bits.big_endian && bits.size > 1 { text + ", big-endian" } else { text }
}

/// Where a field lies.
pub fn position(field: &Field) -> String {
    let part = |part: Bits| match field.count {
        Some(_) if part.stride != part.size => format!("{} every {} bytes", bits(part), part.stride),
        _ => bits(part),
    };
    field.parts().map(part).collect::<Vec<_>>().join(" + ")
}

/// What sorts fields by their first bit. In a big-endian integer, that is the highest.
pub fn bit_order(field: &Field) -> u32 {
    let first = |part: Bits| match part.width {
        1.. if part.big_endian => 8 * (part.byte + part.size) - u32::from(part.low + part.width),
        _ => 8 * part.byte + u32::from(part.low),
    };
    field.parts().map(first).min().unwrap_or(0)
}

/// A field's type, and where its value comes from.
pub fn field_type(field: &Field) -> String {
    let width = field.width();
    let mut text = match field.kind {
        Kind::Unsigned => format!("u{width}"),
        Kind::Signed => format!("i{width}"),
        Kind::Bool => "bool".into(),
        Kind::Float => format!("f{width}"),
        Kind::Fixed { signed: false, fraction } => format!("u{}.{fraction}", width.saturating_sub(fraction)),
        Kind::Fixed { signed: true, fraction } => format!("s{}.{fraction}", width.saturating_sub(fraction + 1)),
        Kind::Enum(labels) if field.flags => format!("flags of {}", labels.name),
        Kind::Enum(labels) => labels.name.into(),
        Kind::Bytes => "bytes".into(),
        Kind::Text => "string".into(),
        Kind::Record(record) => record.name.into(),
    };
    if field.shift > 0 {
        text += &format!(" << {}", field.shift);
    }
    if field.is_address {
        text = format!("address, {text}");
    }
    if let Some(count) = field.count {
        text += &format!(" x {count}");
    }
    match field.stored {
        Stored::Plain => {}
        Stored::MinusOne => text += ", stored minus one",
        Stored::Log2 => text += ", stored as log2",
    }
    if !field.valid.is_empty() {
        text += &format!(", valid {}", valid(field));
    }
    if let Some(counter) = field.counter {
        text += &format!(", counter {} {}", counter.bank, counter.first);
    }
    match field.role {
        Role::Plain if field.preset == 0 => text,
        Role::Plain => format!("{text}, default {}", preset(field)),
        Role::Constant => format!("{text}, always {}", preset(field)),
        Role::RecordLength | Role::MemberLength => text + ", from a length",
        Role::Tally => text + ", counts the records that follow",
        Role::Placement => text + ", from where data lies in the file",
        Role::Computed(sum) => format!("{text}, computed as {}", computed(sum)),
    }
}

/// What a sequence member holds, and how much.
pub fn member_type(record: &Record, member: &Member) -> String {
    let item = match member.item {
        Item::Bytes => "bytes".into(),
        Item::Text => "string".into(),
        Item::NulText => "string up to a NUL".into(),
        Item::Number(field) if field.bits.big_endian => field_type(field) + ", big-endian",
        Item::Number(field) => field_type(field),
        Item::Leb128(field) => field_type(field) + " in LEB128",
        Item::Record(held) => held.name.into(),
    };
    let mut text = if member.is_list() { format!("list of {item}") } else { item };
    let fields = record.fields.iter().filter(|field| field.shapes.meets(member.shapes));
    match member.length {
        Length::Single => {}
        Length::Prefix(bits) if bits.big_endian => text += &format!(", after a big-endian u{} length", bits.width),
        Length::Prefix(bits) => text += &format!(", after a u{} length", bits.width),
        Length::Leb128 => text += ", after a LEB128 length",
        Length::Sum(length) => text += &format!(", length {}", sum(&length, fields)),
        Length::UpTo(offset) => text += &format!(", up to byte {}", sum(&offset, fields)),
        Length::Sentinel(bytes) => text += &format!(", ended by the bytes {}", const_hex::encode(bytes)),
        Length::Rest => text += ", to the end",
    }
    if let Some(capacity) = member.capacity {
        text += &format!(", room for {}", capacity.count);
    }
    if member.align > 1 { format!("{text}, padded to {}", member.align) } else { text }
}
