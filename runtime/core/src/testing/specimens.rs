//! The samples in a snapshot: one whole, then what differs in each other generation and variant.

use std::collections::{HashMap, HashSet};
use std::string::String;
use std::vec::Vec;

use super::dump::{self, DumpLine};
use super::sample::{PLAIN_SEED, sample};
use crate::describe::{self, Variant, columns};
use crate::{Format, Generation, Gens, Record, ShapeId, View};

const WORDS_A_ROW: usize = 8;

/// Made-up bytes of one variant in one generation, and their dump.
struct Specimen {
    generation: Generation,
    bytes: Vec<u8>,
    lines: Vec<DumpLine>,
}

/// The oldest variant leads, so that a new generation only adds to the text.
pub(super) fn text(format: &Format, record: &'static Record) -> String {
    let mut variants = describe::variants(format, record, Gens::ALL);
    variants.sort_by_key(|variant| variant.gens.lowest());
    let series: Vec<_> = variants.iter().map(|variant| specimens(record, variant)).collect();
    let Some(leading) = series.first() else { return String::new() };
    let in_words = record.words && series.iter().flatten().all(|specimen| specimen.bytes.len().is_multiple_of(4));
    let (mut text, mut told) = (whole(in_words, &leading[0]), HashMap::<Generation, HashSet<String>>::new());
    for (index, (variant, own)) in variants.iter().zip(&series).enumerate() {
        let heading = |generation: Generation| {
            let condition = if index == 0 { "" } else { &variant.heading };
            let later = Gens::ALL - Gens::first(generation.0.into());
            format!("\nsample {}\n", describe::listed(&[condition, &describe::span(format, later, record.gens)]))
        };
        if index > 0 {
            let nearest = leading.iter().rfind(|other| other.generation <= own[0].generation).unwrap_or(&leading[0]);
            let lines = [changed_bytes(in_words, &nearest.bytes, &own[0].bytes), changed_values(nearest, &own[0])];
            text += &(heading(own[0].generation) + &lines.concat().concat());
        }
        for (before, after) in own.iter().zip(&own[1..]) {
            let (bytes, mut values) =
                (changed_bytes(in_words, &before.bytes, &after.bytes), changed_values(before, after));
            // What a generation changes in all variants is told once, for the first that it has.
            let is_first = !told.contains_key(&after.generation);
            let told = told.entry(after.generation).or_default();
            values.retain(|line| told.insert(line.clone()));
            if !values.is_empty() || (is_first && !bytes.is_empty()) {
                text += &(heading(after.generation) + &bytes.concat() + &values.concat());
            }
        }
    }
    text
}

fn specimens(record: &'static Record, variant: &Variant) -> Vec<Specimen> {
    let specimen = |(generation, shapes): &(Generation, Vec<ShapeId>)| {
        let bytes = sample(record, shapes[0], *generation, PLAIN_SEED);
        let bytes = bytes.unwrap_or_else(|| panic!("no bytes decode as {} {}", record.name, variant.heading));
        let lines = dump::lines(View::parse(record, &bytes, *generation).expect("a sample decodes"));
        Specimen { generation: *generation, bytes, lines }
    };
    variant.shapes.iter().map(specimen).collect()
}

fn whole(in_words: bool, specimen: &Specimen) -> String {
    let values = specimen.lines.iter().map(|line| row(&line.key, &line.value));
    let lines = changed_bytes(in_words, &[], &specimen.bytes).into_iter().chain(values);
    format!("\nsample\n{}", lines.collect::<String>())
}

/// The values that are new in `after`. The layout tells which fields have gone.
fn changed_values(before: &Specimen, after: &Specimen) -> Vec<String> {
    let known: HashSet<_> = before.lines.iter().collect();
    let changed = after.lines.iter().filter(|line| !line.value.is_empty() && !known.contains(line));
    changed.map(|line| row(&line.path, &line.value)).collect()
}

/// Words as a driver would write them, or else bytes in the order of the file.
fn changed_bytes(in_words: bool, before: &[u8], after: &[u8]) -> Vec<String> {
    let (unit, unit_size) = if in_words { ("word", 4) } else { ("byte", 1) };
    let word = |bytes: &[u8]| match <[u8; 4]>::try_from(bytes) {
        Ok(word) if in_words => format!("{:#010x}", u32::from_le_bytes(word)),
        _ => const_hex::encode(bytes),
    };
    let words = after.chunks(4).zip((0..).step_by(4));
    let changed: Vec<_> = words.filter(|&(bytes, at)| before.get(at..at + bytes.len()) != Some(bytes)).collect();
    let runs = changed.chunk_by(|(_, a), (_, b)| a + 4 == *b).flat_map(|run| run.chunks(WORDS_A_ROW));
    let line = |run: &[(&[u8], usize)]| {
        let (first, size) = (run[0].1 / unit_size, run.iter().map(|(bytes, _)| bytes.len()).sum::<usize>());
        let place = match size / unit_size {
            1 => format!("{unit} {first}"),
            count => format!("{unit} {first}-{}", first + count - 1),
        };
        row(&place, &run.iter().map(|(bytes, _)| word(bytes)).collect::<Vec<_>>().join(" "))
    };
    let mut lines: Vec<_> = runs.map(line).collect();
    if after.len() < before.len() {
        lines.push(row(&format!("{unit} {} on", after.len() / unit_size), "none"));
    }
    lines
}

fn row(key: &str, value: &str) -> String {
    format!("    {}", columns(&[(key, 30), (value, 0)]))
}
