//! Generates the codecs of some specs, and a case for each of their records.
//!
//! `SPECS` names a folder, such as an import, to use in place of the shipped specs. `EVERY=N` keeps every Nth record.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use gpuspec_codegen::model::Spec;
use gpuspec_codegen::{Build, Source, compile, names};
use gpuspec_core::rt::{Field, Generation, Item, Kind, Record, Role, Scalar, ShapeId, testing};

fn main() -> Result<(), Box<dyn Error>> {
    let dir = setting("SPECS").map_or(PathBuf::from(gpuspec_specs::DIR), PathBuf::from);
    let every = setting("EVERY").map_or(Ok(1), |text| text.parse())?;
    let out_dir = PathBuf::from(env::var("OUT_DIR")?);
    Build::new([&dir]).codecs().modules("src").run();
    let (mut code, mut list) = (String::new(), String::new());
    for spec in &compile(&Source::read_dir(&dir)?)? {
        for labels in &spec.typed_enums {
            writeln!(code, "enum_argument!({}::{});", spec.format.name, names::camel(labels.name))?;
        }
        for record in spec.typed_records.iter().step_by(every) {
            let module = format!("{}_{}", spec.format.name, record.id);
            // A module each, so that they are optimised in parallel.
            writeln!(code, "mod {module} {{ use super::*; {} }}", case(spec, record).ok_or("no sample")?)?;
            writeln!(list, "{module}::CASE,")?;
        }
    }
    Ok(fs::write(out_dir.join("cases.rs"), format!("{code}pub static CASES: &[Case] = &[{list}];"))?)
}

fn setting(name: &str) -> Option<String> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).ok()
}

/// The record's largest shape, in the newest generation that has it.
fn case(spec: &Spec, record: &'static Record) -> Option<String> {
    let shape = ShapeId(record.shapes.len() as u8 - 1);
    let generation = (record.shape(shape).gens & spec.format.gens()).iter().last()?;
    let bytes = testing::sample(record, shape, generation, 1)?;
    let (format, name) = (spec.format.name, record.name);
    let (value, view) = (format!("{format}::{}", names::camel(name)), format!("{format}::{}", names::view(name)));
    let shown: Vec<_> = record.fields_of(shape).filter(|field| field.role == Role::Plain).collect();
    let numbers = || shown.iter().filter(|field| field.is_number() && field.count.is_none());
    let mut literal = String::new();
    for (index, field) in numbers().enumerate() {
        write!(literal, "{}: argument(arguments[{index}]), ", rust_name(field.name)).ok()?;
    }
    let arguments: Vec<_> = numbers().map(|field| argument(field, &bytes)).collect();
    let reads: String = numbers().map(|field| format!(" ^ view.{}().bits()", rust_name(field.name))).collect();
    let (count, all) = (arguments.len(), numbers_in(record, generation));
    let fixed = fixed_numbers_in(record, shape, generation);
    Some(format!(
        "case!({format:?}, {name:?}, {value}, {view}, {}, &{bytes:?}, {fixed}, {all},
             |arguments: {count} = {arguments:?}| {{ {literal} }}, |view| 0{reads});",
        generation.0
    ))
}

fn rust_name(name: &str) -> String {
    format!("r#{}", names::snake(name))
}

/// A field's value in `bytes`, as `argument` takes it.
fn argument(field: &Field, bytes: &[u8]) -> u64 {
    let raw = field.raw(bytes, 0);
    match field.kind {
        Kind::Signed => i64::from_raw(raw, field) as u64,
        Kind::Float if field.width() < 64 => f32::from_raw(raw, field).to_bits().into(),
        Kind::Float | Kind::Fixed { .. } => f64::from_raw(raw, field).to_bits(),
        _ => u64::from_raw(raw, field),
    }
}

/// About how many values a sample holds, however deep. Its lists have two elements.
fn numbers_in(record: &Record, generation: Generation) -> usize {
    let Some(shape) = record.shapes_in(generation).iter().last() else { return 0 };
    let members = record.members_of(shape).map(|member| {
        let each = if let Item::Record(held) = member.item { numbers_in(held, generation) } else { 1 };
        each * if member.is_list() { 2 } else { 1 }
    });
    fixed_numbers_in(record, shape, generation) + members.sum::<usize>()
}

fn fixed_numbers_in(record: &Record, shape: ShapeId, generation: Generation) -> usize {
    let count = |field: &Field| {
        let each = if let Kind::Record(held) = field.kind { numbers_in(held, generation) } else { 1 };
        each * field.count.unwrap_or(1) as usize
    };
    record.fields_of(shape).filter(|field| field.role == Role::Plain).map(count).sum()
}
