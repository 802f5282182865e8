//! What holds of a record as a whole, such as its length.

use std::string::String;
use std::vec::Vec;

use super::generations::{engines, span};
use super::lines::listed;
use super::rules::{Statement, rules};
use super::values::sum;
use super::variants::Variant;
use crate::{Format, Generation, Gens, Record, ShapeId};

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

pub(super) fn of(format: &Format, record: &Record, gens: Gens, variants: &[Variant], condition: String) -> Vec<Fact> {
    let always = [
        ("name in dumps", if record.label == record.name { String::new() } else { record.label.into() }),
        ("engines", engines(format, record.engines)),
        ("only when", condition),
        ("tags", record.tags.join(", ")),
    ];
    let always = always.into_iter().filter(|(_, text)| !text.is_empty());
    let mut facts: Vec<_> = always.map(|(topic, text)| Fact { topic, text, gens, presence: String::new() }).collect();
    let cases = Cases { format, gens, variants };
    if !record.lengths.is_empty() {
        facts.extend(cases.history("length", |generation, shapes| length(record, shapes[0], generation)));
    }
    if record.shapes.iter().any(|shape| shape.size > 0) {
        facts.extend(cases.history("fixed part", |_, shapes| fixed_part(record, shapes)));
    }
    facts.extend(cases.gathered(|generation, shapes| rules(format, record, shapes[0], generation)));
    facts
}

/// Each variant of a record in each of its generations.
#[derive(Clone, Copy)]
struct Cases<'a> {
    format: &'a Format,
    gens: Gens,
    variants: &'a [Variant],
}

impl Cases<'_> {
    /// The first answer to a question, and each generation since which it is another. No line names the end of an
    /// answer, which a generation added just before the next would move.
    fn history(self, topic: &'static str, answer: impl Fn(Generation, &[ShapeId]) -> String) -> Vec<Fact> {
        let answers = |variant: &Variant| {
            Vec::from_iter(variant.shapes.iter().map(|(generation, shapes)| (*generation, answer(*generation, shapes))))
        };
        let steps = |answers: &[(Generation, String)], heading: &str| {
            let (mut facts, mut left) = (Vec::new(), Gens::from_iter(answers.iter().map(|own| own.0)));
            for alike in answers.chunk_by(|(_, a), (_, b)| a == b) {
                let presence = listed(&[heading, &span(self.format, left, self.gens)]);
                let gens = alike.iter().map(|own| own.0).collect();
                facts.push(Fact { topic, text: alike[0].1.clone(), gens, presence });
                left = left - gens;
            }
            facts
        };
        let by_variant: Vec<_> = self.variants.iter().map(answers).collect();
        let mut all = by_variant.concat();
        all.sort();
        all.dedup();
        if all.len() == self.gens.iter().count() {
            return steps(&all, "");
        }
        self.variants.iter().zip(&by_variant).flat_map(|(variant, own)| steps(own, &variant.heading)).collect()
    }

    /// Each thing that `say` says, once, with where it holds.
    fn gathered(self, say: impl Fn(Generation, &[ShapeId]) -> Vec<Statement>) -> Vec<Fact> {
        let Self { format, gens, variants } = self;
        let mut answers: Vec<(Statement, Vec<Gens>)> = Vec::new();
        for generation in gens.iter() {
            for (index, variant) in variants.iter().enumerate() {
                let Some((_, shapes)) = variant.shapes.iter().find(|(own, _)| *own == generation) else { continue };
                for statement in say(generation, shapes) {
                    let at = answers.iter().position(|(known, _)| *known == statement).unwrap_or_else(|| {
                        answers.push((statement, vec![Gens::NONE; variants.len()]));
                        answers.len() - 1
                    });
                    answers[at].1[index] |= Gens::only(generation);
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
}

fn length(record: &Record, shape: ShapeId, generation: Generation) -> String {
    match record.length_rule(generation) {
        Some(rule) => format!("{} bytes", sum(&rule.sum, record.fields_of(shape))),
        None => "that of the layout".into(),
    }
}

fn fixed_part(record: &Record, longest_first: &[ShapeId]) -> String {
    let sizes: Vec<_> = longest_first.iter().map(|&shape| record.shape(shape).size).collect();
    match sizes[..] {
        [] | [0] => "none".into(),
        [1] => "1 byte".into(),
        [size] => format!("{size} bytes"),
        [most, least] => format!("{least} or {most} bytes"),
        [most, .., least] => format!("{least} to {most} bytes"),
    }
}
