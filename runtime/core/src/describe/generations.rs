//! Sets of generations and of engines.

use std::string::{String, ToString};
use std::vec::Vec;

use crate::{Engines, Format, Generation, Gens, Record, Shapes};

/// A set of generations with both ends named, such as "gfx6 to gfx8, gfx11". Empty in a format that lists none.
pub fn generations(format: &Format, gens: Gens) -> String {
    let runs = runs(format, gens, Gens::ALL).into_iter().map(|run| run.closed(format));
    runs.collect::<Vec<_>>().join(", ")
}

/// Which of the generations `within` are `gens`, as a spec would say it: "since gfx10". Empty if all are.
///
/// An end that `within` shares goes unnamed, so the text stays as it is when a generation is added there.
pub fn span(format: &Format, gens: Gens, within: Gens) -> String {
    let text = |run: Run| match (run.opens, run.closes) {
        (true, true) => String::new(),
        (true, false) => format!("until {}", name(format, run.last)),
        (false, true) => format!("since {}", name(format, run.first)),
        (false, false) if run.first == run.last => format!("in {}", name(format, run.first)),
        (false, false) => run.closed(format),
    };
    runs(format, gens, within).into_iter().map(text).collect::<Vec<_>>().join(" and ")
}

/// A set of engines. Empty if it has all.
pub fn engines(format: &Format, engines: Engines) -> String {
    if engines.is_empty() {
        return "unknown".into();
    }
    let names: Vec<_> = engines.iter().map_while(|engine| format.engines.get(usize::from(engine.0)).copied()).collect();
    if names.len() < format.engines.len() { names.join(", ") } else { String::new() }
}

/// The generations of some of a record's shapes.
pub fn gens_of(record: &Record, shapes: Shapes) -> Gens {
    (shapes & Shapes::first(record.shapes.len())).iter().fold(Gens::NONE, |gens, shape| gens | record.shape(shape).gens)
}

/// Generations that follow each other within some set.
struct Run {
    first: Generation,
    last: Generation,
    /// Whether the set starts with this run.
    opens: bool,
    /// Whether the set ends with this run.
    closes: bool,
}

fn runs(format: &Format, gens: Gens, within: Gens) -> Vec<Run> {
    let all: Vec<_> = (within & Gens::first(format.generations.len())).iter().collect();
    let alike = all.chunk_by(|&before, &after| gens.has(before) == gens.has(after));
    let run = |run: &[Generation]| Run {
        first: run[0],
        last: run[run.len() - 1],
        opens: run.first() == all.first(),
        closes: run.last() == all.last(),
    };
    alike.filter(|run| gens.has(run[0])).map(run).collect()
}

fn name(format: &Format, generation: Generation) -> &'static str {
    format.generation_name(generation).unwrap_or_default()
}

impl Run {
    fn closed(&self, format: &Format) -> String {
        let (first, last) = (name(format, self.first), name(format, self.last));
        if self.first == self.last { first.to_string() } else { format!("{first} to {last}") }
    }
}
