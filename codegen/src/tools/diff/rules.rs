//! Changes to the registers that a record writes or names, and to its pointers and bases.

use gpuspec_core::describe::{self, Statement};
use gpuspec_core::{Format, Generation, Gens, Record};

use super::change::Impact;
use super::comparison::Comparison;

impl Comparison<'_> {
    /// A new rule only tells more. One that changes or goes makes the same bytes read otherwise.
    pub(super) fn rules(&mut self, old: &Record, new: &Record) {
        self.by_generation(new.gens, |this, before, after| {
            if !old.gens.has(before) || !new.gens.has(after) {
                return;
            }
            let mut added = statements(this.new.format, new, after);
            let mut removed = statements(this.old.format, old, before);
            removed.retain(|(topic, text)| {
                let same = added.iter().position(|(other, own)| other == topic && this.say_the_same(text, own));
                same.map(|index| added.remove(index)).is_none()
            });
            for (topic, from) in removed {
                let what = match added.iter().position(|(other, _)| *other == topic) {
                    Some(index) => format!("rule changed from ({topic} {from}) to ({topic} {})", added.remove(index).1),
                    None => format!("rule removed: {topic} {from}"),
                };
                this.note(Impact::Wire, new.name, what);
            }
            for (topic, text) in added {
                this.note(Impact::Compatible, new.name, format_args!("rule added: {topic} {text}"));
            }
        });
    }
}

/// What any layout of a generation does, each once.
fn statements(format: &Format, record: &Record, generation: Generation) -> Vec<Statement> {
    let mut all = Vec::new();
    for shape in describe::shapes(record, Gens::only(generation)) {
        let mut own = describe::rules(format, record, shape, generation);
        own.retain(|statement| !all.contains(statement));
        all.extend(own);
    }
    all
}
