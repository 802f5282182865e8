//! Layouts in words, for snapshots, rustdoc and `explain`.

use std::string::{String, ToString};
use std::vec::Vec;

use crate::{Bits, Computed, Field, Format, Generation, Gens, Item, Kind, Label, Length, Member, Record, Role};
use crate::{ShapeId, Shapes, Sum, Test, Value};

/// A set of generations, such as "gfx6 to gfx8, gfx11". Empty in a format that lists none.
pub fn generations(format: &Format, gens: Gens) -> String {
    let indices: Vec<_> =
        (gens & Gens::first(format.generations.len())).iter().map(|index| usize::from(index.0)).collect();
    let runs = indices.chunk_by(|before, after| before + 1 == *after).map(|run| match run {
        [first, .., last] => format!("{} to {}", format.generations[*first], format.generations[*last]),
        _ => format.generations[run[0]].to_string(),
    });
    runs.collect::<Vec<_>>().join(", ")
}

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
        Kind::Enum(labels) => labels.name.into(),
        Kind::Bytes => "bytes".into(),
        Kind::Text => "string".into(),
        Kind::Record(record) => record.name.into(),
    };
    if field.shift > 0 {
        text += &format!(" << {}", field.shift);
    }
    if let Some(count) = field.count {
        text += &format!(" x {count}");
    }
    if let Some(counter) = field.counter {
        text += &format!(", counter {} {}", counter.bank, counter.first);
    }
    match field.role {
        Role::Plain if field.preset == 0 => text,
        Role::Plain => format!("{text}, default {:#x}", field.preset << field.shift),
        Role::Constant => format!("{text}, always {:#x}", field.preset << field.shift),
        Role::RecordLength | Role::MemberLength => text + ", from a length",
        Role::Tally => text + ", counts the records that follow",
        Role::Computed(sum) => format!("{text}, computed as {}", computed(sum)),
    }
}

/// What a sequence member holds, and how much.
pub fn member_type(member: &Member) -> String {
    let item = match member.item {
        Item::Bytes => "bytes".into(),
        Item::Text => "string".into(),
        Item::NulText => "string up to a NUL".into(),
        Item::Number(field) if field.bits.big_endian => field_type(field) + ", big-endian",
        Item::Number(field) => field_type(field),
        Item::Record(record) => record.name.into(),
    };
    let mut text = if member.is_list() { format!("list of {item}") } else { item };
    match member.length {
        Length::Single => {}
        Length::Prefix(bits) if bits.big_endian => text += &format!(", after a big-endian u{} length", bits.width),
        Length::Prefix(bits) => text += &format!(", after a u{} length", bits.width),
        Length::Sum(length) => text += &format!(", length {}", sum(&length)),
        Length::Rest => text += ", to the end",
    }
    if let Some(capacity) = member.capacity {
        text += &format!(", room for {}", capacity.count);
    }
    if member.align > 1 { format!("{text}, padded to {}", member.align) } else { text }
}

/// A sum over fields, such as "4 * count + 8".
pub fn sum(sum: &Sum) -> String {
    linear(sum.terms.iter().map(|term| (term.name, term.factor)), sum.constant)
}

fn computed(sum: &Computed) -> String {
    linear([("size", sum.size), ("offset", sum.offset)].into_iter().chain(sum.member), sum.constant)
}

fn linear<'a>(terms: impl Iterator<Item = (&'a str, u32)>, constant: i64) -> String {
    let term = |(name, factor): (&str, u32)| if factor == 1 { name.into() } else { format!("{factor} * {name}") };
    let terms = terms.filter(|&(_, factor)| factor > 0).map(term).collect::<Vec<_>>().join(" + ");
    match constant {
        _ if terms.is_empty() => constant.to_string(),
        0 => terms,
        1.. => format!("{terms} + {constant}"),
        _ => format!("{terms} - {}", constant.unsigned_abs()),
    }
}

/// The values that select a shape, besides its constants. Empty if none do.
pub fn condition(record: &Record, shape: ShapeId) -> String {
    let generation = record.shape(shape).gens.lowest().unwrap_or_default();
    let choices = record.choices.iter().filter(|choice| choice.shape == shape);
    let all = |tests: &[Test]| {
        tests.iter().filter_map(|test| range(record, shape, test, generation)).collect::<Vec<_>>().join(" and ")
    };
    choices.map(|choice| all(choice.tests)).collect::<Vec<_>>().join(", or ")
}

fn range(record: &Record, shape: ShapeId, test: &Test, generation: Generation) -> Option<String> {
    let field = record.fields_of(shape).find(|field| field.name == test.name && field.role != Role::Constant)?;
    let value = |raw| match Value::of(field, raw, generation) {
        Value::Label(_, label) => label.to_string(),
        Value::Signed(number) | Value::WideSigned(number) => number.to_string(),
        _ => (raw << field.shift).to_string(),
    };
    let high = if test.high == test.low { String::new() } else { format!(" to {}", value(test.high)) };
    Some(format!("{} is {}{high}", test.name, value(test.low)))
}

/// The shapes that exist in any of `gens`: oldest first, then in the order in which they are tried.
pub fn shapes(record: &Record, gens: Gens) -> Vec<ShapeId> {
    let mut shapes: Vec<_> = record
        .choices
        .iter()
        .map(|choice| choice.shape)
        .filter(|&shape| record.shape(shape).gens.meets(gens))
        .collect();
    shapes.dedup();
    shapes.sort_by_key(|&shape| record.shape(shape).gens.lowest());
    shapes
}

/// The shapes that exist in any of `gens`, lettered if there are several, then each field and member once.
pub fn layouts(format: &Format, record: &Record, gens: Gens) -> String {
    let shapes = shapes(record, gens);
    let heading =
        |(index, &shape)| format!("{}{}\n", letter(index, &shapes, ": "), shape_heading(format, record, shape));
    shapes.iter().enumerate().map(heading).collect::<String>() + &rows(record, &shapes)
}

/// The letter of one of `shapes` and then `after`, or nothing if it is the only one.
pub fn letter(index: usize, shapes: &[ShapeId], after: &str) -> String {
    match (shapes.len(), ('A'..='Z').nth(index)) {
        (1, _) => String::new(),
        (_, Some(letter)) => format!("{letter}{after}"),
        (_, None) => format!("{}{after}", index + 1),
    }
}

/// One line on when a record has a shape, and how long it is.
pub fn shape_heading(format: &Format, record: &Record, shape: ShapeId) -> String {
    let (gens, size) = (record.shape(shape).gens, record.shape(shape).size);
    let engines = record.engines.iter().map_while(|engine| format.engines.get(usize::from(engine.0)).copied());
    let engines: Vec<_> = engines.collect();
    let rule = gens.lowest().and_then(|generation| record.length_rule(generation));
    let parts = [
        generations(format, gens),
        if engines.len() < format.engines.len() { format!("on {}", engines.join(", ")) } else { String::new() },
        Some(condition(record, shape))
            .filter(|text| !text.is_empty())
            .map(|text| format!("when {text}"))
            .unwrap_or_default(),
        format!("{size} fixed bytes"),
        rule.map(|rule| format!("length {}", sum(&rule.sum))).unwrap_or_default(),
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("; ")
}

/// A line for each field and member that any of `shapes` has, with their letters unless all do.
/// The columns are fixed, so that one edit changes one line.
pub fn rows(record: &Record, shapes: &[ShapeId]) -> String {
    let fields = record.fields.iter().map(|field| (position(field), field.name, field_type(field), field.shapes));
    let members = record.members.iter().map(|member| ("then".into(), member.name, member_type(member), member.shapes));
    let row = |(position, name, kind, own): (String, &str, String, Shapes)| {
        let having = shapes.iter().enumerate().filter(|(_, shape)| own.has(**shape));
        let letters: Vec<_> = having.map(|(index, _)| letter(index, shapes, "")).collect();
        let only = if letters.len() < shapes.len() { format!(" (in {})", letters.join(" ")) } else { String::new() };
        (!letters.is_empty()).then(|| format!("    {position:<22} {name:<28} {kind}{only}\n"))
    };
    fields.chain(members).filter_map(row).collect()
}

/// A line for each label.
pub fn labels<'a>(format: &Format, labels: impl IntoIterator<Item = &'a Label>) -> String {
    labels.into_iter().map(|label| format!("{:<6} {}{}\n", label.value, label.name, only(format, label.gens))).collect()
}

/// " (gfx6 to gfx8)", or nothing for every generation.
pub fn only(format: &Format, gens: Gens) -> String {
    if (format.gens() - gens).is_empty() { String::new() } else { format!(" ({})", generations(format, gens)) }
}
