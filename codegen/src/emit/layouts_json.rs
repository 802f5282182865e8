//! Prints one generation of a format as JSON, with every layout resolved, for generators in other languages.

use gpuspec_core::{
    Algorithm, Bits, Covered, Engines, Enum, Field, Format, Generation, Gens, Header, Item, Kind, Length, Member,
    Record, Register, Role, Stored, Stream, Sum, Test,
};
use serde_json::{Value, json};

use super::plan::{self, ShapePlan};
use super::record_names::RecordNames;
use crate::syntax::keywords;

/// Rises when a key changes its meaning or goes. New keys leave it as it is.
const VERSION: u32 = 1;

/// The layouts of one generation.
pub fn layouts_json(format: &Format, generation: Generation) -> String {
    let printer = LayoutPrinter { format, generation, names: RecordNames::new(format, generation) };
    let records = format.records.iter().filter(|record| !record.shapes_in(generation).is_empty());
    let registers = format.registers.iter().filter(|register| register.gens.has(generation));
    let bases = format.engine_bases.iter().filter(|base| base.gens.has(generation));
    let document = json!({
        "version": VERSION,
        "format": format.name,
        "generation": format.generation_name(generation),
        "doc": format.doc,
        "engines": format.engines,
        "engine_bases": Value::from_iter(bases.map(|base| (format.engines[usize::from(base.engine.0)], base.address))),
        "enums": Value::from_iter(format.enums.iter().map(|labels| printer.labels(labels))),
        "records": Value::from_iter(records.map(|record| printer.record(record))),
        "registers": Value::from_iter(registers.map(|register| printer.register(register))),
        "stream": format.stream.map(|stream| printer.stream(&stream)),
    });
    format!("{document:#}\n")
}

struct LayoutPrinter<'a> {
    format: &'a Format,
    generation: Generation,
    names: RecordNames,
}

impl LayoutPrinter<'_> {
    fn engines(&self, engines: Engines) -> Value {
        let own = (engines & Engines::first(self.format.engines.len())).iter();
        own.map(|engine| self.format.engines[usize::from(engine.0)]).collect()
    }

    fn labels(&self, labels: &Enum) -> Value {
        let own = labels.labels.iter().filter(|label| label.gens.has(self.generation));
        let own = own.map(|label| json!({ "name": label.name, "value": label.value, "doc": label.doc }));
        json!({ "name": labels.name, "labels": Value::from_iter(own) })
    }

    fn record(&self, record: &Record) -> Value {
        // In the order in which decoding tries them.
        let mut plans = plan::shapes(record, Gens::from_iter([self.generation]));
        plans.sort_by_key(|plan| record.choices.iter().position(|choice| choice.shape == plan.shape));
        json!({
            "name": self.names.of(record),
            "doc": record.doc,
            "tags": record.tags,
            "engines": self.engines(record.engines),
            "length": record.length_rule(self.generation).map(|rule| sum(&rule.sum)),
            "variants": Value::from_iter(plans.iter().map(|plan| variant(record, plan))),
        })
    }

    fn register(&self, register: &Register) -> Value {
        json!({
            "name": register.name,
            "doc": register.doc,
            "address": register.address,
            "words": register.words,
            "engines": self.engines(register.engines),
            "write_index": register.write_index,
            "record": register.layout.map(|layout| layout.name),
        })
    }

    fn stream(&self, stream: &Stream) -> Value {
        let index = stream.index.map(|index| {
            json!({
                "offset": index.offset.map(|field| field.name),
                "size": index.size.map(|field| field.name),
                "offsets": Value::from_iter(index.offsets.iter().map(|field| field.name)),
            })
        });
        json!({
            "first": stream.first.map(|record| record.name),
            "count": stream.tally.map(|field| field.name),
            "record": stream.record.map(|record| record.name),
            "index": index,
            "headers": Value::from_iter(stream.headers.iter().map(|header| self.header(header))),
        })
    }

    fn header(&self, header: &Header) -> Value {
        let entries = header.entries.iter().filter(|entry| entry.gens.has(self.generation));
        let packets = entries.map(
            |entry| json!({ "record": self.names.of(entry.record), "opcode": entry.key, "when": tests(entry.tests) }),
        );
        json!({
            "name": header.name,
            "size": header.size,
            "when": tests(header.tests),
            "key": header.key.map(|bits| place([bits])),
            "packets": Value::from_iter(packets),
        })
    }
}

fn variant(record: &Record, plan: &ShapePlan) -> Value {
    let choices = record.choices.iter().filter(|choice| choice.shape == plan.shape);
    json!({
        "size": plan.size,
        "when": Value::from_iter(choices.map(|choice| tests(choice.tests))),
        "fields": Value::from_iter(record.fields_of(plan.shape).map(field)),
        "sequence": Value::from_iter(record.members_of(plan.shape).map(member)),
    })
}

/// A number's runs of bits, each within one little-endian word.
fn place(parts: impl IntoIterator<Item = Bits>) -> Value {
    let pieces = plan::pieces(parts).into_iter();
    pieces.map(|piece| json!({ "word": piece.word, "low": piece.low, "width": piece.width })).collect()
}

fn tests(tests: &[Test]) -> Value {
    let test =
        |test: &Test| json!({ "field": test.name, "bits": place([test.bits]), "min": test.low, "max": test.high });
    tests.iter().map(test).collect()
}

fn sum(sum: &Sum) -> Value {
    let terms =
        sum.terms.iter().map(|term| json!({ "field": term.name, "bits": place([term.bits]), "factor": term.factor }));
    json!({ "constant": sum.constant, "terms": Value::from_iter(terms) })
}

fn field(field: &Field) -> Value {
    let mut own = value_type(field);
    own["name"] = field.name.into();
    own["doc"] = field.doc.into();
    own["overlaps"] = field.overlaps.into();
    own["count"] = field.count.into();
    own["role"] = match field.role {
        Role::Plain => "value",
        Role::Constant => "const",
        Role::RecordLength | Role::MemberLength => "length",
        Role::Tally | Role::Placement => "file",
        Role::Computed(_) => "computed",
    }
    .into();
    if let Role::Computed(computed) = field.role {
        own["computed"] = match computed.checksum {
            Some(checksum) => checksum_rule(checksum.algorithm, checksum.of),
            None => json!({
                "constant": computed.constant,
                "size": computed.size,
                "offset": computed.offset,
                "member": computed.member.map(|(name, factor)| json!({ "name": name, "factor": factor })),
            }),
        };
    }
    if field.is_number() {
        let mut runs = Vec::new();
        for part in field.parts() {
            runs.extend(plan::pieces([part]).into_iter().map(|piece| {
                let stride = field.count.map(|_| part.stride);
                json!({ "word": piece.word, "low": piece.low, "width": piece.width, "stride": stride })
            }));
        }
        own["bits"] = runs.into();
        own["default"] = field.preset.into();
        own["valid"] = json!(field.valid);
    } else {
        own["byte"] = field.bits.byte.into();
        own["size"] = field.bits.size.into();
        own["stride"] = field.count.map(|_| field.bits.stride).into();
    }
    own
}

fn checksum_rule(algorithm: Algorithm, of: Covered) -> Value {
    let name = keywords::CHECKSUMS.iter().find(|(_, named)| *named == algorithm).map(|(name, _)| name);
    match of {
        Covered::Number { name: field, .. } => json!({ "checksum": name, "field": field }),
        Covered::Bytes { start, end } => json!({ "checksum": name, "start": start, "end": end }),
    }
}

/// How bits become a value.
fn value_type(field: &Field) -> Value {
    let mut own = match field.kind {
        Kind::Unsigned if field.is_address => json!({ "type": "address" }),
        Kind::Unsigned => json!({ "type": "uint" }),
        Kind::Signed => json!({ "type": "int" }),
        Kind::Bool => json!({ "type": "bool" }),
        Kind::Float => json!({ "type": "float" }),
        Kind::Fixed { signed, fraction } => json!({ "type": "fixed", "signed": signed, "fraction": fraction }),
        Kind::Enum(labels) => json!({ "type": "enum", "enum": labels.name, "flags": field.flags }),
        Kind::Bytes => return json!({ "type": "bytes" }),
        Kind::Text => return json!({ "type": "string" }),
        Kind::Record(record) => return json!({ "type": "record", "record": record.name }),
    };
    own["width"] = field.width().into();
    own["shift"] = field.shift.into();
    own["stored"] = match field.stored {
        Stored::Plain => "plain",
        Stored::MinusOne => "minus_one",
        Stored::Log2 => "log2",
    }
    .into();
    own
}

fn endian(bits: Bits) -> &'static str {
    if bits.big_endian { "big" } else { "little" }
}

fn member(member: &Member) -> Value {
    let mut own = match member.item {
        Item::Bytes => json!({ "type": "bytes" }),
        Item::Text | Item::NulText => json!({ "type": "string", "nul": member.item == Item::NulText }),
        Item::Leb128(field) => json!({ "type": if field.kind == Kind::Signed { "sleb128" } else { "uleb128" } }),
        Item::Number(field) => value_type(field),
        Item::Record(record) => json!({ "type": "record", "record": record.name }),
    };
    if let Item::Number(field) = member.item {
        own["endian"] = endian(field.bits).into();
    }
    own["name"] = member.name.into();
    own["doc"] = member.doc.into();
    own["item_size"] = member.stride.into();
    own["align"] = member.align.into();
    own["capacity"] = member.capacity.map(|capacity| capacity.count).into();
    own["length"] = match member.length {
        Length::Single => json!({ "kind": "single" }),
        Length::Prefix(bits) => json!({ "kind": "prefix", "size": bits.size, "endian": endian(bits) }),
        Length::Sum(count) => json!({ "kind": "sum", "sum": sum(&count) }),
        Length::Rest => json!({ "kind": "rest" }),
        Length::Leb128 => json!({ "kind": "uleb128" }),
        Length::Sentinel(bytes) => json!({ "kind": "sentinel", "bytes": bytes }),
        Length::UpTo(end) => json!({ "kind": "up_to", "sum": sum(&end) }),
    };
    own
}
