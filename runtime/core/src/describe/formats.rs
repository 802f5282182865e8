//! What holds of a whole format, and of its registers.

use std::string::String;
use std::vec::Vec;

use super::generations::{engines, span};
use super::lines::listed;
use super::rules::Statement;
use crate::{Format, Gens, Index, Magic, Register, Stream};

/// A format's generations and engines, how its files are known, and its stream.
pub fn format_facts(format: &Format) -> Vec<Statement> {
    let mut facts = Vec::new();
    for (index, name) in (0..).zip(format.generations) {
        let aliases = format.generation_aliases.iter().filter(|(_, meant)| meant.0 == index);
        facts.push(("generation", with_aliases(name, aliases.map(|&(alias, _)| alias))));
    }
    for (index, name) in (0..).zip(format.engines) {
        let aliases = format.engine_aliases.iter().filter(|(_, meant)| meant.0 == index);
        facts.push(("engine", with_aliases(name, aliases.map(|&(alias, _)| alias))));
    }
    for base in format.engine_bases {
        let text = format!("{} at {:#x}", format.engines[usize::from(base.engine.0)], base.address);
        facts.push(("engine base", listed(&[&text, &span(format, base.gens, Gens::ALL)])));
    }
    facts.extend(format.extensions.iter().map(|extension| ("extension", format!(".{extension}"))));
    facts.extend(format.magics.iter().map(|own| ("magic", magic(own))));
    facts.extend(format.stream.iter().flat_map(stream));
    facts
}

fn with_aliases<'a>(name: &str, aliases: impl Iterator<Item = &'a str>) -> String {
    let aliases = aliases.collect::<Vec<_>>().join(", ");
    if aliases.is_empty() { name.into() } else { format!("{name} (also {aliases})") }
}

/// Such as `"AMD_RDF " at byte 0`.
pub fn magic(magic: &Magic) -> String {
    let is_text = magic.bytes.iter().all(|byte| (b' '..=b'~').contains(byte));
    let bytes =
        if is_text { format!("{:?}", String::from_utf8_lossy(magic.bytes)) } else { const_hex::encode(magic.bytes) };
    format!("{bytes} at byte {}", magic.offset)
}

fn stream(stream: &Stream) -> Vec<Statement> {
    let mut facts = Vec::new();
    facts.extend(stream.first.map(|first| ("starts with", first.name.into())));
    facts.extend(stream.tally.map(|field| ("records counted by", field.name.into())));
    facts.extend(stream.record.map(|record| ("repeats", record.name.into())));
    facts.extend(stream.headers.iter().map(|header| ("header", header.name.into())));
    facts.extend(stream.index.map(|index| ("index", self::index(index))));
    facts.extend(stream.index.and_then(|index| index.kind).map(|field| ("kinds told by", field.name.into())));
    if stream.keeps_misfits {
        facts.push(("misfits", "kept undecoded".into()));
    }
    facts
}

/// What sets a register apart from a plain word of every engine. Empty if nothing does.
pub fn register_traits(format: &Format, register: &Register) -> String {
    let engines = engines(format, register.engines);
    listed(&[
        &if engines.is_empty() { engines } else { format!("on {engines}") },
        &if register.words == 1 { String::new() } else { format!("{} words", register.words) },
        &if register.write_index == 0 { String::new() } else { format!("write index {}", register.write_index) },
    ])
}

/// Where the table of an index lies, and where each member.
pub fn index(index: &Index) -> String {
    let mut parts = vec![index.offset.map_or("after the first record".into(), |field| format!("at {}", field.name))];
    parts.extend(index.size.map(|field| format!("{} bytes", field.name)));
    let members = index.record.members.iter().zip(index.offsets);
    parts.extend(members.map(|(member, field)| format!("{} at {}", member.name, field.name)));
    parts.join(", ")
}
