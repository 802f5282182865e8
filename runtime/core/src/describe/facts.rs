//! What holds of a record as a whole, such as its length.

use std::string::String;
use std::vec::Vec;

use super::conditions::{all_of, clauses};
use super::generations::span;
use super::listed;
use super::types::{linear, sum};
use super::variants::Variant;
use crate::{Condition, FieldWrite, Format, Generation, Gens, Item, Record, ShapeId, Sum, WriteForm};

/// One line on a record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    /// What it is about, such as "length".
    pub topic: &'static str,
    /// What holds.
    pub text: String,
    /// The generations in which it holds.
    pub gens: Gens,
    /// The variant and generations in which it holds, such as "when pws_ena, since gfx11". Empty if all.
    pub presence: String,
}

/// A topic, and what holds of it.
type Statement = (&'static str, String);

pub(super) fn of(format: &Format, record: &Record, gens: Gens, variants: &[Variant], condition: String) -> Vec<Fact> {
    let engines = record.engines.iter().map_while(|engine| format.engines.get(usize::from(engine.0)).copied());
    let engines: Vec<_> = engines.collect();
    let always = [
        ("name in dumps", if record.label == record.name { String::new() } else { record.label.into() }),
        ("engines", if engines.len() < format.engines.len() { engines.join(", ") } else { String::new() }),
        ("only when", condition),
        ("tags", record.tags.join(", ")),
    ];
    let always = always.into_iter().filter(|(_, text)| !text.is_empty());
    let mut facts: Vec<_> = always.map(|(topic, text)| Fact { topic, text, gens, presence: String::new() }).collect();
    let mut add = |say: &dyn Fn(Generation, &[ShapeId]) -> Vec<Statement>| {
        facts.extend(gathered(format, gens, variants, say));
    };
    add(&|generation, _| length(record, generation));
    add(&|_, shapes| fixed_part(record, shapes));
    add(&|generation, shapes| writes(record, shapes[0], generation));
    facts
}

/// Asks `say` about each variant in each generation, and gives each answer once, with where it holds.
fn gathered(
    format: &Format,
    gens: Gens,
    variants: &[Variant],
    say: &dyn Fn(Generation, &[ShapeId]) -> Vec<Statement>,
) -> Vec<Fact> {
    let mut answers: Vec<(Statement, Vec<Gens>)> = Vec::new();
    for generation in gens.iter() {
        for (index, variant) in variants.iter().enumerate() {
            let Some((_, shapes)) = variant.shapes.iter().find(|(own, _)| *own == generation) else { continue };
            for statement in say(generation, shapes) {
                let at = answers.iter().position(|(known, _)| *known == statement).unwrap_or(answers.len());
                if at == answers.len() {
                    answers.push((statement, vec![Gens::NONE; variants.len()]));
                }
                answers[at].1[index] = answers[at].1[index] | Gens::from_iter([generation]);
            }
        }
    }
    let (mut shared, mut own) = (Vec::new(), vec![Vec::new(); variants.len()]);
    for ((topic, text), by_variant) in answers {
        let fact = |holds: Gens, heading: &str| {
            let presence = listed(&[heading, &span(format, holds, gens)]);
            Fact { topic, text: text.clone(), gens: holds, presence }
        };
        let all = by_variant.iter().fold(Gens::NONE, |all, &holds| all | holds);
        if variants.iter().zip(&by_variant).all(|(variant, &holds)| holds == variant.gens & all) {
            shared.push(fact(all, ""));
            continue;
        }
        for (index, &holds) in by_variant.iter().enumerate().filter(|(_, holds)| !holds.is_empty()) {
            own[index].push(fact(holds, &variants[index].heading));
        }
    }
    [shared, own.concat()].concat()
}

fn length(record: &Record, generation: Generation) -> Vec<Statement> {
    Vec::from_iter(record.length_rule(generation).map(|rule| ("length", format!("{} bytes", sum(&rule.sum)))))
}

fn fixed_part(record: &Record, longest_first: &[ShapeId]) -> Vec<Statement> {
    let sizes: Vec<_> = longest_first.iter().map(|&shape| record.shape(shape).size).collect();
    let text = match sizes[..] {
        [] | [0] => return Vec::new(),
        [1] => "1 byte".into(),
        [size] => format!("{size} bytes"),
        [most, least] => format!("{least} or {most} bytes"),
        [most, .., least] => format!("{least} to {most} bytes"),
    };
    vec![("fixed part", text)]
}

/// The register writes of a shape.
fn writes(record: &Record, shape: ShapeId, generation: Generation) -> Vec<Statement> {
    let rules = record.writes.iter().map(|rule| (rule.condition, rule.form));
    let mut statements = Vec::new();
    for (form, when) in applying(record, shape, generation, rules) {
        let texts = match form {
            WriteForm::One(write) => vec![field_write(record, shape, write)],
            WriteForm::Run { list, first, step, steps } => {
                let run = match (step, steps) {
                    (0, _) | (_, 0) => ", all to the one register".into(),
                    (4, u32::MAX) => " onwards".into(),
                    (_, u32::MAX) => format!(" onwards, {step} bytes apart"),
                    _ => format!(" onwards, {step} bytes apart, in at most {} registers", u64::from(steps) + 1),
                };
                vec![format!("{} to {}{run}", record.members[list].name, address(record, shape, first))]
            }
            WriteForm::Each { list, writes } => {
                let member = &record.members[list];
                let Item::Record(element) = member.item else { continue };
                let own = element.shapes_in(generation).lowest().unwrap_or_default();
                let each = |&write| format!("{}, for each of {}", field_write(element, own, write), member.name);
                writes.iter().map(each).collect()
            }
        };
        statements.extend(texts.iter().map(|text| ("writes", listed(&[text, &when]))));
    }
    statements
}

/// What the rules for a shape say, each once, with its `when` in words.
fn applying<T: PartialEq>(
    record: &Record,
    shape: ShapeId,
    generation: Generation,
    rules: impl Iterator<Item = (Condition, T)>,
) -> Vec<(T, String)> {
    let mut merged: Vec<(T, Vec<_>)> = Vec::new();
    for (condition, rule) in rules.filter(|(own, _)| own.shape == shape && own.gens.has(generation)) {
        match merged.last_mut() {
            Some((last, tests)) if *last == rule => tests.extend(condition.tests),
            _ => merged.push((rule, condition.tests.to_vec())),
        }
    }
    let when = |tests: Vec<_>| match all_of(&clauses(record, shape, generation, &tests)) {
        text if text.is_empty() => text,
        text => format!("when {text}"),
    };
    merged.into_iter().map(|(rule, tests)| (rule, when(tests))).collect()
}

fn field_write(record: &Record, shape: ShapeId, write: FieldWrite) -> String {
    let value = record.fields_of(shape).find(|field| field.bits == write.value).map_or("", |field| field.name);
    format!("{value} to {}", address(record, shape, write.address))
}

/// A sum over the values of fields, as the spec has it. The descriptor's factors are those of their bits.
fn address(record: &Record, shape: ShapeId, sum: Sum) -> String {
    let shift = |name| record.fields_of(shape).find(|field| field.name == name).map_or(0, |field| field.shift);
    let terms = linear(sum.terms.iter().map(|term| (term.name, term.factor >> shift(term.name))), 0);
    match sum.constant {
        base if sum.terms.is_empty() => format!("{base:#x}"),
        0 => terms,
        base @ 1.. => format!("{base:#x} + {terms}"),
        base => format!("{terms} - {:#x}", base.unsigned_abs()),
    }
}
