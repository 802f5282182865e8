//! What a record does: the registers that it writes or names, what it points to, and the bases that it sets.

use std::string::String;
use std::vec::Vec;

use super::conditions::{all_of, clauses};
use super::lines::listed;
use super::values::{address, sum};
use crate::pointed::of_holder;
use crate::{BaseRule, Condition, Extent, FieldWrite, Format, Generation, Item, MentionRule, PointerRule, Record};
use crate::{ShapeId, Sum, Test, WriteForm, WriteRule};

/// A topic, and what holds of it.
pub type Statement = (&'static str, String);

/// What a record of one shape does in one generation.
pub fn rules(format: &Format, record: &Record, shape: ShapeId, generation: Generation) -> Vec<Statement> {
    let case = ShapeInGeneration { record, shape, generation };
    let pointers = of_holder(format.pointers, record.id, |rule| rule.holder);
    let bases = of_holder(format.bases, record.id, |rule| rule.holder);
    [
        case.statements("writes", record.writes.iter(), |rule| rule.condition, |rule| case.writes(rule)),
        case.statements(
            "register field",
            record.mentions.iter(),
            |rule| rule.condition,
            |rule| vec![case.mention(rule)],
        ),
        case.statements("pointer", pointers, |rule| rule.condition, |rule| vec![case.pointer(rule)]),
        case.statements("sets", bases, |rule| rule.condition, |rule| vec![case.base(rule)]),
    ]
    .concat()
}

#[derive(Clone, Copy)]
struct ShapeInGeneration<'r> {
    record: &'r Record,
    shape: ShapeId,
    generation: Generation,
}

impl ShapeInGeneration<'_> {
    /// What the rules that apply say. A `when` with several ranges makes a rule for each, and these are joined again.
    fn statements<R: Copy>(
        self,
        topic: &'static str,
        rules: impl Iterator<Item = R>,
        condition: impl Fn(R) -> Condition,
        texts: impl Fn(R) -> Vec<String>,
    ) -> Vec<Statement> {
        let applies = |&rule: &R| condition(rule).shape == self.shape && condition(rule).gens.has(self.generation);
        let said: Vec<_> = rules.filter(applies).map(|rule| (texts(rule), condition(rule).tests)).collect();
        let mut statements = Vec::new();
        for alike in said.chunk_by(|(a, ours), (b, theirs)| a == b && are_alternatives(ours, theirs)) {
            let tests: Vec<_> = alike.iter().flat_map(|(_, tests)| *tests).copied().collect();
            let when = all_of(&clauses(self.record, self.shape, self.generation, &tests));
            let when = if when.is_empty() { when } else { format!("when {when}") };
            statements.extend(alike[0].0.iter().map(|text| (topic, listed(&[text, &when]))));
        }
        statements
    }

    fn writes(self, rule: &WriteRule) -> Vec<String> {
        match rule.form {
            WriteForm::One(write) => vec![self.write(write, rule.is_relative)],
            WriteForm::Run { list, first, step, steps } => {
                let run = match (step, steps) {
                    (0, _) | (_, 0) => ", all to that register".into(),
                    (4, u32::MAX) => " onwards".into(),
                    (_, u32::MAX) => format!(" onwards, {step} bytes apart"),
                    _ => format!(" onwards, {step} bytes apart, in at most {} registers", u64::from(steps) + 1),
                };
                vec![format!("{} to {}{run}", self.record.members[list].name, self.register(&first, rule.is_relative))]
            }
            WriteForm::Each { list, writes } => {
                let member = &self.record.members[list];
                let Item::Record(record) = member.item else { return Vec::new() };
                let element = ShapeInGeneration {
                    record,
                    shape: record.shapes_in(self.generation).lowest().unwrap_or_default(),
                    ..self
                };
                let each = |&write| format!("{}, for each of {}", element.write(write, rule.is_relative), member.name);
                writes.iter().map(each).collect()
            }
        }
    }

    fn write(self, write: FieldWrite, is_relative: bool) -> String {
        let value = self.record.fields_of(self.shape).find(|field| field.bits == write.value);
        format!("{} to {}", value.map_or("", |field| field.name), self.register(&write.address, is_relative))
    }

    fn register(self, sum: &Sum, is_relative: bool) -> String {
        let base = if is_relative { "the engine's base + " } else { "" };
        format!("{base}{}", address(sum, self.record.fields_of(self.shape)))
    }

    fn mention(self, rule: &MentionRule) -> String {
        format!("{} names {}", rule.field, self.register(&rule.address, rule.is_relative))
    }

    fn pointer(self, rule: &PointerRule) -> String {
        let amount = |amount| sum(&amount, self.record.fields_of(self.shape));
        let target = match (rule.target.map(|target| target.name), rule.extent) {
            (Some(name), Extent::Records(Sum { constant: 1, terms: [] })) => name.into(),
            (Some(name), Extent::Records(count)) => format!("{name} x {}", amount(count)),
            (Some(name), Extent::Bytes(size)) => format!("{} bytes of {name}", amount(size)),
            (Some(name), Extent::Unknown) => format!("any number of {name}"),
            (None, Extent::Records(size) | Extent::Bytes(size)) => format!("{} bytes", amount(size)),
            (None, Extent::Unknown) => "bytes".into(),
        };
        let base = rule.base.map(|base| format!("from the base {base}")).unwrap_or_default();
        let tags = if rule.tags.is_empty() { String::new() } else { format!("tagged {}", rule.tags.join(" and ")) };
        listed(&[&format!("{} to {target}", self.record.fields[rule.field].name), &base, &tags])
    }

    fn base(self, rule: &BaseRule) -> String {
        format!("the base {} to {}", rule.base, self.record.fields[rule.field].name)
    }
}

/// Whether two sets of tests are over the same fields.
fn are_alternatives(ours: &[Test], theirs: &[Test]) -> bool {
    !ours.is_empty() && ours.iter().map(|test| test.name).eq(theirs.iter().map(|test| test.name))
}
