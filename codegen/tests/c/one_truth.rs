//! Every record's C agrees with Rust on samples and examples: whole, with a flipped bit, and cut short.

use std::collections::HashSet;

use fastrand::Rng;
use gpuspec_codegen::model::Spec;
use gpuspec_codegen::names::file_stem;
use gpuspec_codegen::{Source, compile};
use gpuspec_core::testing::sample;
use gpuspec_core::{Engines, Format, Generation, Item, Kind, Record};
use heck::ToShoutySnakeCase;

use crate::compiler::{SANITIZED, Workshop, specs_in};
use crate::expected;
use crate::show::Shower;

/// `C_SPECS` can name another folder, such as a whole import.
#[test]
fn shipped_specs() {
    for spec in specs_in(&std::env::var("C_SPECS").unwrap_or("specs".to_owned())) {
        let left_out = agree(&spec, SANITIZED);
        let is_whole = ["pm4", "sdma", "aql", "intel", "oa"].contains(&spec.format.name);
        assert!(!is_whole || left_out.is_empty(), "{left_out:?}");
    }
}

#[test]
fn every_construct() {
    let dirs = ["codegen/tests/c/specs", "codegen/tests/awkward/specs", "examples/adreno", "examples/nvidia"];
    for spec in dirs.into_iter().flat_map(specs_in) {
        agree(&spec, SANITIZED);
        // As with a compiler that has no built-in functions, or words in another order.
        agree(&spec, "cc -std=c99 -O2 -U__BYTE_ORDER__ -ffreestanding");
    }
}

#[test]
fn random_specs() {
    let count = std::env::var("AWKWARD_FORMATS").map_or(6, |count| count.parse().unwrap());
    for seed in 0..count {
        agree(&random_spec(seed), SANITIZED);
    }
}

pub fn random_spec(seed: u64) -> Spec {
    let text = crate::format::random(&format!("seed{seed}"), seed).leak();
    compile(&[Source::new("random.yaml", text)]).unwrap().remove(0)
}

/// Tries every generation, and gives the records that were left out of any.
pub fn agree(spec: &Spec, compiler: &str) -> HashSet<&'static str> {
    let (workshop, mut tried, mut all_left_out) = (Workshop::new(), HashSet::new(), HashSet::new());
    for generation in spec.format.gens().iter() {
        let header = workshop.header(spec.format, generation);
        let left_out = HashSet::<_>::from_iter(header.left_out.iter().map(|left_out| left_out.record));
        let stem = file_stem(spec.format, generation);
        let shower = Shower { header: &header.text, prefix: stem.to_lowercase(), generation };
        let records = spec.format.records.iter().copied();
        let records = records.filter(|own| !own.shapes_in(generation).is_empty() && !left_out.contains(own.name));
        // A record's code is the same in all generations that give it the same layouts, so it is run in the first.
        let has_example = |record| spec.examples.iter().any(|own| own.record == record && own.generation == generation);
        let subjects =
            Vec::from_iter(records.filter(|&own| tried.insert(layouts(own, generation)) || has_example(own)));

        let mut trial = Trial { spec, generation, left_out: &left_out, cases: Vec::new() };
        for (index, record) in subjects.iter().enumerate() {
            trial.add_record(index, record);
        }
        trial.add_stream();
        let source = [
            format!("#include \"{stem}.h\"\n"),
            include_str!("harness.h").to_owned(),
            table(&shower, &subjects),
            framer(spec.format, &shower),
        ];
        workshop.compile(compiler, &source.concat());
        let output = workshop.run(trial.cases.iter().map(|case| case.question.as_str()).collect::<String>());
        let answers = Vec::from_iter(str::from_utf8(&output).unwrap().lines());
        assert_eq!(answers.len(), trial.cases.len());
        for (answer, case) in answers.into_iter().zip(&trial.cases) {
            assert_eq!(answer, case.answer, "{} in {stem}, asked {}", case.record, case.question);
        }
        all_left_out.extend(left_out);
    }
    all_left_out
}

fn held(record: &Record, generation: Generation) -> Vec<&'static Record> {
    let shapes = record.shapes_in(generation);
    let fields = record.fields.iter().filter(|field| field.shapes.meets(shapes));
    let members = record.members.iter().filter(|member| member.shapes.meets(shapes));
    let placed = fields.filter_map(|field| if let Kind::Record(held) = field.kind { Some(held) } else { None });
    placed.chain(members.filter_map(|own| if let Item::Record(held) = own.item { Some(held) } else { None })).collect()
}

/// The shapes of a record and of all that it holds, those first.
fn layouts(record: &Record, generation: Generation) -> Vec<(u32, u64)> {
    let within = held(record, generation).into_iter().flat_map(|held| layouts(held, generation));
    within.chain([(record.id, record.shapes_in(generation).0)]).collect()
}

fn table(shower: &Shower<'_>, subjects: &[&'static Record]) -> String {
    fn add(shower: &Shower<'_>, record: &Record, written: &mut HashSet<u32>, source: &mut String) {
        if written.insert(record.id) {
            held(record, shower.generation).iter().for_each(|held| add(shower, held, written, source));
            *source += &shower.function(record);
        }
    }
    let (mut written, mut source, mut entries) = (HashSet::new(), String::new(), String::new());
    for record in subjects {
        add(shower, record, &mut written, &mut source);
        let name = shower.name(record);
        source += &format!("ADAPT({name}, {}_DEFAULTS)\n", name.to_uppercase());
        entries += &format!("    SUBJECT({name}),\n");
    }
    format!("{source}const struct subject subjects[] = {{\n{entries}    {{0, NULL, NULL, NULL, NULL}}\n}};\n")
}

/// The function that prints the id and size of a packet.
fn framer(format: &Format, shower: &Shower<'_>) -> String {
    let (prefix, mut body) = (&shower.prefix, String::new());
    let packets = packets(format, shower.generation);
    if !packets.is_empty() {
        let engines = format.engines.iter().map(|engine| format!("on_{engine}").to_shouty_snake_case());
        let engines = ["ANY_ENGINE".to_owned()].into_iter().chain(engines);
        let engines: String = engines.map(|engine| format!("{}_{engine}, ", prefix.to_uppercase())).collect();
        let engine = match format.engines {
            [] => String::new(),
            _ => format!("(enum {prefix}_engine_kind[]){{{engines}}}[engine], "),
        };
        body += &format!("enum {prefix}_packet_kind kind;\n");
        body += &format!("printf(\"%zu\", {prefix}_frame(bytes, size, {engine}&kind));\n");
        for packet in packets {
            body += &format!("if (kind == {}_KIND) printf(\" {}\");\n", shower.name(packet).to_uppercase(), packet.id);
        }
    }
    format!(
        "void frame(const uint8_t *bytes, size_t size, unsigned engine) {{\n(void)bytes, (void)size, (void)engine;\n{body}}}\n"
    )
}

fn packets(format: &Format, generation: Generation) -> Vec<&'static Record> {
    let Some(stream) = format.stream.filter(|stream| stream.index.is_none()) else { return Vec::new() };
    let mut seen = HashSet::new();
    let repeating = stream.records().skip(stream.first.into_iter().count());
    repeating.filter(|record| record.gens.has(generation) && seen.insert(record.id)).collect()
}

struct Trial<'a> {
    spec: &'a Spec,
    generation: Generation,
    left_out: &'a HashSet<&'static str>,
    cases: Vec<Case>,
}

struct Case {
    record: &'static str,
    question: String,
    answer: String,
}

impl Trial<'_> {
    fn ask(&mut self, record: &Record, task: char, index: usize, bytes: &[u8], answer: String) {
        let question = format!("{task} {index} {} {}\n", bytes.len(), const_hex::encode(bytes));
        self.cases.push(Case { record: record.name, question, answer });
    }

    /// Samples from `seeds` seeds and the examples, each also damaged.
    fn inputs(&self, record: &'static Record, seeds: u64) -> Vec<Vec<u8>> {
        let generation = self.generation;
        let samples = record.shapes_in(generation).iter().flat_map(|shape| (1..=seeds).map(move |seed| (shape, seed)));
        let samples = samples.map(|(shape, seed)| sample(record, shape, generation, seed).unwrap());
        let examples = self.spec.examples.iter().filter(|own| own.record == record && own.generation == generation);
        let (mut rng, mut inputs) = (Rng::with_seed(record.id.into()), Vec::new());
        for whole in samples.chain(examples.map(|example| example.bytes.clone())).filter(|whole| !whole.is_empty()) {
            for reach in [whole.len(), whole.len(), whole.len().min(4)] {
                // Spare bytes let a flipped length grow.
                let mut flipped = [&whole[..], &[0x5a; 32]].concat();
                flipped[rng.usize(..reach)] ^= 1 << rng.u8(..8);
                inputs.push(flipped);
            }
            inputs.extend([whole[..whole.len() - 1].to_vec(), whole[..rng.usize(..whole.len())].to_vec(), whole]);
        }
        inputs
    }

    fn add_record(&mut self, index: usize, record: &'static Record) {
        for bytes in self.inputs(record, 4) {
            self.ask(record, 'U', index, &bytes, expected::round_trip(record, &bytes, self.generation));
        }
        if let Some(answer) = expected::defaults(record, self.generation) {
            self.ask(record, 'D', index, &[], answer);
        }
    }

    fn add_stream(&mut self) {
        let format = self.spec.format;
        let engines = Vec::from_iter([None].into_iter().chain(Engines::first(format.engines.len()).iter().map(Some)));
        for packet in packets(format, self.generation) {
            for bytes in self.inputs(packet, 1) {
                for (index, &engine) in engines.iter().enumerate() {
                    let (id, size) = expected::framed(&format.stream.unwrap(), &bytes, self.generation, engine);
                    let is_unmeasured = |found: &Record| found.lengths.is_empty() && self.left_out.contains(found.name);
                    let answer = match id {
                        Some(id) if is_unmeasured(format.records[id as usize]) => format!("0 {id}"),
                        Some(id) => format!("{size} {id}"),
                        None => "0".to_owned(),
                    };
                    self.ask(packet, 'F', index, &bytes, answer);
                }
            }
        }
    }
}
