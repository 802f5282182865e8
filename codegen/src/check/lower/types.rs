//! What the name of a type stands for.

use gpuspec_core::Kind;

use super::context::Lowering;
use crate::syntax::{Text, keywords};

#[derive(Clone, Copy)]
pub struct NamedType {
    pub kind: Kind,
    /// The width of a sized number.
    pub width: Option<u32>,
    pub is_address: bool,
}

pub fn named(cx: &mut Lowering<'_>, name: Text) -> Option<NamedType> {
    let plain = |kind| Some(NamedType { kind, width: None, is_address: false });
    let sized = |kind| Some(NamedType { kind, width: name[1..].parse().ok(), is_address: false });
    match name.as_str() {
        "uint" => plain(Kind::Unsigned),
        "int" => plain(Kind::Signed),
        "bool" => plain(Kind::Bool),
        "bytes" => plain(Kind::Bytes),
        "string" => plain(Kind::Text),
        "address" => Some(NamedType { kind: Kind::Unsigned, width: None, is_address: true }),
        "u8" | "u16" | "u32" | "u64" => sized(Kind::Unsigned),
        "i8" | "i16" | "i32" | "i64" => sized(Kind::Signed),
        "f16" | "f32" | "f64" => sized(Kind::Float),
        "uleb128" | "sleb128" => {
            cx.errors.error(name, format_args!("`{name}` has no fixed size, so it belongs in `sequence`"))
        }
        _ => plain(fixed_point(&name).or_else(|| defined(cx, name))?),
    }
}

fn fixed_point(name: &str) -> Option<Kind> {
    let (whole, fraction) = name.strip_prefix(['u', 's'])?.split_once('.')?;
    whole.parse::<u8>().ok()?;
    Some(Kind::Fixed { signed: name.starts_with('s'), fraction: fraction.parse().ok().filter(|&bits| bits < 64)? })
}

/// An enum or a record.
fn defined(cx: &mut Lowering<'_>, name: Text) -> Option<Kind> {
    let definitions = cx.definitions;
    if let Some(labels) = cx.enums.get(name.as_str()) {
        return Some(Kind::Enum(labels));
    }
    if definitions.records.get(&name).is_some() {
        return cx.record(name).map(Kind::Record);
    }
    if definitions.packets.get(&name).is_some() {
        return cx.errors.error(name, format_args!("`{name}` is a packet; only one of `records` can be a type"));
    }
    let known = keywords::TYPES.iter().copied().chain(definitions.enums.names()).chain(definitions.records.names());
    let hint = cx.errors.hint(&name, known);
    cx.errors.error(name, format_args!("unknown type `{name}`{hint}"))
}
