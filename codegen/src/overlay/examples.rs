//! Keeps users' examples with the layouts that they were written for.

use gpuspec_core::{Generation, Gens, Record};

use super::axes::Axes;
use crate::syntax::{ExampleSpec, RecordSpec};

/// Names each example's generation, as a record can gain older ones from the one that it replaces.
pub(super) fn pin(record: &mut RecordSpec, axes: &Axes) {
    let gens = axes.gens_of(record);
    record.examples.iter_mut().for_each(|example| pin_to(example, gens, axes));
}

/// Gives each example of `from` to the heir that has its generation. The checks report one that none has.
pub(super) fn hand_over(from: &RecordSpec, heirs: &mut [&mut RecordSpec], axes: &Axes) {
    let gens = axes.gens_of(from) & heirs.iter().fold(Gens::NONE, |all, heir| all | axes.gens_of(heir));
    for mut example in from.examples.iter().cloned() {
        pin_to(&mut example, gens, axes);
        let own = generation(&example, gens, axes);
        let heir = heirs.iter().position(|heir| own.is_some_and(|own| axes.gens_of(heir).has(own)));
        heirs[heir.unwrap_or(0)].examples.push(example);
    }
}

/// Whether each example of `theirs` could be one of `ours`. A shorter one shows that they mean another layout.
pub(super) fn are_long_enough(theirs: &RecordSpec, ours: &Record, axes: &Axes) -> bool {
    theirs.examples.iter().all(|example| {
        let digits = example.bytes.map_or(0, |bytes| bytes.bytes().filter(u8::is_ascii_hexdigit).count());
        let size = example.words.as_ref().map_or(digits / 2, |words| 4 * words.len());
        generation(example, axes.gens_of(theirs) & ours.gens, axes)
            .is_some_and(|own| ours.shapes_in(own).iter().any(|shape| ours.shape(shape).size as usize <= size))
    })
}

fn pin_to(example: &mut ExampleSpec, gens: Gens, axes: &Axes) {
    let name = generation(example, gens, axes).and_then(|own| axes.generations.get(usize::from(own.0)));
    example.r#gen = example.r#gen.or(name.copied());
}

/// The one that it names, or else the oldest of `gens`.
fn generation(example: &ExampleSpec, gens: Gens, axes: &Axes) -> Option<Generation> {
    match example.r#gen {
        Some(name) => axes.generation(&name),
        None => axes.timeline.iter().copied().find(|&generation| gens.has(generation)),
    }
}
