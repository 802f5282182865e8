//! The Rust names of a spec's names. The checks use them too, to find collisions.

use gpuspec_core::{Format, Generation};
use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};
use proc_macro2::{Ident, Span};

const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn", "else", "enum",
    "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro", "match", "mod", "move",
    "mut", "override", "priv", "pub", "ref", "return", "static", "struct", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// Names that generated code needs for itself, and keywords that cannot be raw. These get a `_` after them.
const TAKEN_SNAKE: &[&str] =
    &["as_bytes", "as_dynamic", "crate", "layout", "leftovers", "parse", "parsed", "rt", "self", "super", "to_value"];
const TAKEN_CAMEL: &[&str] = &[
    "ALL",
    "Default",
    "Engine",
    "Err",
    "FORMAT",
    "From",
    "Gen",
    "Into",
    "Iterator",
    "None",
    "Ok",
    "Option",
    "Other",
    "Packet",
    "PacketValue",
    "Result",
    "Self",
    "Some",
];

/// For a field, a module or a function.
pub fn snake(name: &str) -> String {
    escaped(name.to_snake_case(), TAKEN_SNAKE)
}

/// For a constant.
pub fn shouty(name: &str) -> String {
    escaped(name.to_shouty_snake_case(), &[])
}

/// For a type or an enum variant.
pub fn camel(name: &str) -> String {
    escaped(name.to_upper_camel_case(), TAKEN_CAMEL)
}

/// For a record's view.
pub fn view(name: &str) -> String {
    camel(&format!("{name}_view"))
}

/// For a file that holds one generation of a format, such as `pm4_gfx11`. C names start with it too.
pub fn file_stem(format: &Format, generation: Generation) -> String {
    match format.generation_name(generation) {
        Some(generation) => format!("{}_{generation}", format.name),
        None => format.name.to_owned(),
    }
}

fn escaped(name: String, taken: &[&str]) -> String {
    match name {
        _ if name.starts_with(|first: char| first.is_ascii_digit()) => format!("_{name}"),
        _ if taken.contains(&name.as_str()) => name + "_",
        _ => name,
    }
}

/// One of the names above as an identifier, raw if it is a keyword.
pub(crate) fn ident(name: &str) -> Ident {
    if KEYWORDS.contains(&name) { Ident::new_raw(name, Span::call_site()) } else { Ident::new(name, Span::call_site()) }
}
