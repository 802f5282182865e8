//! Writes merged tables as spec files. All names are plain by now, so nothing needs quoting.

use std::collections::BTreeMap;

use gpuspec_core::Gens;

use super::merge::{ByGen, Merged, MergedEnum, MergedLayout, MergedPacket};
use super::table::{Field, Kind, Preset, Register};
use crate::Source;

/// How each file of an import starts.
pub const BANNER: &str = "# Written by `gpuspec spec import`, which replaces this file when it runs again.";

/// Names that start alike get a file of their own if there are this many.
const FAMILY: usize = 12;

/// `key: value` pairs, to be joined.
type Keys = Vec<String>;

struct Writer<'a> {
    generations: &'a [String],
}

/// A file for the format, one for the enums, and one for each family of names.
pub(super) fn files(merged: &Merged, format: &str, preamble: &str, generations: &[String]) -> Vec<Source> {
    let writer = Writer { generations };
    let all = Gens::first(generations.len());
    let records = merged.records.iter().map(|(name, layout)| (name, "records", writer.record(name, layout)));
    let packets = merged.packets.iter().map(|(name, packet)| (name, "packets", writer.packet(name, packet)));
    let registers = merged
        .registers
        .iter()
        .map(|(name, versions)| (name, "registers", writer.named("  ", name, versions, all, register_keys)));
    let mut bodies = by_family(registers.chain(packets).chain(records).collect());
    bodies.push(("format".into(), format!("generations: [{}]\n{preamble}", generations.join(", "))));
    let enums: String = merged.enums.iter().map(|(name, labels)| writer.labels(name, labels)).collect();
    if !enums.is_empty() {
        bodies.push(("enums".into(), format!("\nenums:\n{enums}")));
    }
    let file = |(topic, body): (String, String)| {
        let text = format!("{BANNER}\nformat: {format}\nimported: true\n{}\n", body.trim_end());
        Source::new(format!("{format}-{topic}.yaml"), text.leak())
    };
    bodies.into_iter().map(file).collect()
}

/// Takes each definition's name, section and text, and gives each file's topic and text.
fn by_family(definitions: Vec<(&String, &str, String)>) -> Vec<(String, String)> {
    let family = |name: &str| name.split('_').next().unwrap_or(name).to_ascii_lowercase();
    let mut sizes: BTreeMap<String, usize> = BTreeMap::new();
    for (name, ..) in &definitions {
        *sizes.entry(family(name)).or_default() += 1;
    }
    let mut files: BTreeMap<String, (&str, String)> = BTreeMap::new();
    for (name, section, text) in definitions {
        let has_file = |family: &String| sizes[family] >= FAMILY && !["format", "enums"].contains(&family.as_str());
        let topic = Some(family(name)).filter(has_file).unwrap_or_else(|| format!("other-{section}"));
        let (open, body) = files.entry(topic).or_default();
        if *open != section {
            *body = format!("{}\n\n{section}:\n", body.trim_end());
            *open = section;
        }
        *body += &text;
    }
    files.into_iter().map(|(topic, (_, body))| (topic, body[1..].into())).collect()
}

impl Writer<'_> {
    fn labels(&self, name: &str, MergedEnum { gens, labels }: &MergedEnum) -> String {
        let label = |(label, values): &(String, ByGen<u32>)| match values.0[..] {
            [(value, own)] if own == *gens => format!("    {label}: {value}\n"),
            _ => self.named("    ", label, values, *gens, |value| vec![format!("value: {value}")]),
        };
        let empty = if labels.is_empty() { " {}" } else { "" };
        format!("  {name}:{empty}\n{}\n", labels.iter().map(label).collect::<String>())
    }

    fn record(&self, name: &str, layout: &MergedLayout) -> String {
        format!("  {name}:\n{}\n", self.layout(layout, false))
    }

    fn packet(&self, name: &str, packet: &MergedPacket) -> String {
        let mut keys = Keys::new();
        keys.extend((packet.label != name).then(|| format!("name: {}", packet.label)));
        keys.extend(packet.framing.header.map(|header| format!("header: {header}")));
        keys.extend((!packet.engines.is_empty()).then(|| format!("engines: [{}]", packet.engines.join(", "))));
        keys.extend(packet.framing.length.iter().map(|length| format!("length: {length}")));
        keys.push("evidence: table".into());
        let opcode = match packet.opcodes.0[..] {
            [(only, _)] => format!("    opcode: {only:#x}\n"),
            _ => self.named("    ", "opcode", &packet.opcodes, packet.layout.gens, |value| {
                vec![format!("value: {value:#x}")]
            }),
        };
        format!("  {name}:\n{opcode}{}{}\n", lines(keys), self.layout(&packet.layout, true))
    }

    fn layout(&self, layout: &MergedLayout, is_packet: bool) -> String {
        let size = |&size: &u32| {
            vec![if size.is_multiple_of(4) { format!("words: {}", size / 4) } else { format!("size: {size}") }]
        };
        let mut text = lines(self.span(layout.gens, Gens::first(self.generations.len())));
        match &layout.sizes.0[..] {
            [(only, _)] => text += &lines(size(only)),
            _ if layout.is_full => {}
            _ => text += &self.named("    ", "variants", &layout.sizes, layout.gens, size),
        }
        let in_words = layout.sizes.0.iter().all(|(size, _)| size.is_multiple_of(4));
        let is_one_word = !is_packet && layout.sizes.0.iter().all(|&(size, _)| size == 4);
        text += if layout.fields.is_empty() { "    fields: {}\n" } else { "    fields:\n" };
        for (name, versions) in &layout.fields {
            text +=
                &self.named("      ", name, versions, layout.gens, |field| field_keys(field, in_words, is_one_word));
        }
        text += if layout.tails.is_empty() { "" } else { "    sequence:\n" };
        for (name, versions) in &layout.tails {
            text += &self.named("      ", name, versions, layout.gens, list_keys);
        }
        text
    }

    /// One line, or a list with a line for each value.
    fn named<T>(&self, indent: &str, name: &str, values: &ByGen<T>, outer: Gens, keys: impl Fn(&T) -> Keys) -> String {
        let braced =
            |(value, gens): &(T, Gens)| format!("{{ {} }}", [keys(value), self.span(*gens, outer)].concat().join(", "));
        match &values.0[..] {
            [only] => format!("{indent}{name}: {}\n", braced(only)),
            many => many
                .iter()
                .fold(format!("{indent}{name}:\n"), |text, one| format!("{text}{indent}  - {}\n", braced(one))),
        }
    }

    /// The fewest keys that pick `gens` out of `outer`.
    fn span(&self, gens: Gens, outer: Gens) -> Keys {
        let names = |gens: Gens| gens.iter().map(|index| &*self.generations[usize::from(index.0)]).collect::<Vec<_>>();
        let (own, all) = (names(gens), names(outer));
        if own.is_empty() || !all.windows(own.len()).any(|run| run == own) {
            return vec![format!("gens: [{}]", own.join(", "))];
        }
        let since = own.first().filter(|&first| all.first() != Some(first)).map(|name| format!("since: {name}"));
        let until = own.last().filter(|&last| all.last() != Some(last)).map(|name| format!("until: {name}"));
        since.into_iter().chain(until).collect()
    }
}

fn lines(keys: Keys) -> String {
    keys.iter().map(|key| format!("    {key}\n")).collect()
}

fn register_keys(register: &Register) -> Keys {
    let layout = register.layout.iter().map(|name| format!("type: {name}"));
    [format!("address: {:#x}", register.address)].into_iter().chain(layout).collect()
}

fn list_keys(element: &Kind) -> Keys {
    match element {
        Kind::Record(name) => vec![format!("list: {name}")],
        _ => vec!["list: u32".into(), "show: hex".into()],
    }
}

/// Positions are in words, as in the manuals, unless whole words would reach past the record's end.
fn field_keys(field: &Field, in_words: bool, is_one_word: bool) -> Keys {
    let is_blob = matches!(field.kind, Kind::Bytes | Kind::Record(_));
    let in_words = in_words
        && field.array.is_none_or(|array| array.stride.is_multiple_of(4))
        && (!is_blob || field.start.is_multiple_of(32));
    let (unit, unit_bits) = if in_words { ("word", 32) } else { ("byte", 8) };
    let (first, low) = (field.start / unit_bits, field.start % unit_bits);
    let units = if is_blob { 1 } else { (low + field.width).div_ceil(unit_bits) };
    let bits = match field.width {
        width if is_blob || width == units * unit_bits => None,
        1 => Some(format!("bits: {low}")),
        width => Some(format!("bits: {}:{low}", low + width - 1)),
    };
    let mut keys = Keys::new();
    if units > 1 {
        keys.push(format!("{unit}: {first}-{}", first + units - 1));
    } else if !(is_one_word && in_words && bits.is_some()) {
        keys.push(format!("{unit}: {first}"));
    }
    keys.extend(bits);
    keys.extend(type_keys(field, low));
    if let Some(array) = field.array {
        keys.push(format!("count: {}", array.count));
        let element_bits = if is_blob { field.width } else { units * unit_bits };
        keys.extend((8 * array.stride != element_bits).then(|| format!("stride: {}", array.stride)));
    }
    keys.extend(field.preset.map(|preset| match preset {
        Preset::Default(value) => format!("default: {value}"),
        Preset::Constant(value) => format!("const: {value}"),
    }));
    let is_checked = field.nonzero && !matches!(field.preset, Some(Preset::Constant(_)));
    let flags = [
        (is_checked, "valid: nonzero"),
        (field.hex, "show: hex"),
        (field.optional, "optional: true"),
        (field.overlaps, "overlaps: true"),
    ];
    keys.extend(flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, key)| key.into()));
    keys
}

fn type_keys(field: &Field, low: u32) -> Keys {
    let (name, more) = match &field.kind {
        Kind::Unsigned if field.width == 1 => ("uint".into(), None),
        Kind::Unsigned | Kind::Bool | Kind::Labelled(_) => return Keys::new(),
        Kind::Signed => ("int".into(), None),
        Kind::Float => (format!("f{}", field.width), None),
        Kind::Address(shift) => ("address".into(), (*shift != low).then(|| format!("shift: {shift}"))),
        Kind::Bytes => ("bytes".into(), Some(format!("size: {}", field.width / 8))),
        Kind::Fixed(name) | Kind::Enum(name) | Kind::Record(name) => (name.clone(), None),
    };
    [format!("type: {name}")].into_iter().chain(more).collect()
}
