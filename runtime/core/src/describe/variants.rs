//! Sorts a record's shapes into variants that last over generations.

use std::string::String;
use std::vec::Vec;

use super::conditions::{Clause, all_of, selecting};
use super::generations::span;
use super::lines::listed;
use crate::{Format, Generation, Gens, Record, ShapeId, Shapes, Test};

/// The shapes that one condition selects, whatever their generation and however many optional fields they have.
#[derive(Clone, Debug, Default)]
pub struct Variant {
    /// What selects it: "when pws_ena" or "otherwise". Empty if the record has no other.
    pub heading: String,
    /// What must hold for it: "pws_ena". Empty for the one that takes what no other does.
    condition: String,
    /// The generations that have it.
    pub gens: Gens,
    /// Its shapes in each of those, longest first.
    pub shapes: Vec<(Generation, Vec<ShapeId>)>,
}

/// What tells a variant from the others.
#[derive(PartialEq)]
struct Selector {
    condition: String,
    /// How many shorter variants have the same condition.
    shorter: usize,
}

/// The shapes that exist in any of `gens`: oldest first, then in the order in which they are tried.
pub fn shapes(record: &Record, gens: Gens) -> Vec<ShapeId> {
    let tried = record.choices.iter().map(|choice| choice.shape);
    let mut shapes: Vec<_> = tried.filter(|&shape| record.shape(shape).gens.meets(gens)).collect();
    shapes.dedup();
    shapes.sort_by_key(|&shape| (record.shape(shape).gens & gens).lowest());
    shapes
}

/// The variants that exist in any of `gens`, in the order in which they are tried.
pub fn variants(format: &Format, record: &Record, gens: Gens) -> Vec<Variant> {
    with_common_condition(format, record, gens).0
}

/// The variants, and the condition that they all share.
pub(super) fn with_common_condition(format: &Format, record: &Record, gens: Gens) -> (Vec<Variant>, String) {
    let gens = gens & record.gens & format.gens();
    let clauses = ShapeClauses::of(record, gens);
    let mut found: Vec<(Selector, Variant)> = Vec::new();
    for generation in gens.iter() {
        for (selector, shapes) in in_generation(record, generation, &clauses) {
            let index = found.iter().position(|(known, _)| *known == selector).unwrap_or_else(|| {
                found.push((selector, Variant::default()));
                found.len() - 1
            });
            let variant = &mut found[index].1;
            variant.gens |= Gens::only(generation);
            variant.shapes.push((generation, shapes));
        }
    }
    found.sort_by_cached_key(|(_, variant)| {
        let own = variant.all_shapes();
        record.choices.iter().rposition(|choice| own.has(choice.shape))
    });
    let are_several = found.len() > 1;
    let headed = found.into_iter().map(|(selector, variant)| {
        let condition = condition(record, &selector, &variant);
        let heading = match condition.as_str() {
            _ if !are_several => String::new(),
            "" => "otherwise".into(),
            _ if is_shadowed(record, &variant) => format!("else when {condition}"),
            _ => format!("when {condition}"),
        };
        Variant { heading, condition, ..variant }
    });
    (headed.collect(), clauses.common)
}

/// The variants of one generation. A shape that only adds to a shorter one is the same variant, with optional fields.
fn in_generation(record: &Record, generation: Generation, clauses: &ShapeClauses) -> Vec<(Selector, Vec<ShapeId>)> {
    let mut variants: Vec<(Selector, Vec<ShapeId>)> = Vec::new();
    for shape in shapes(record, Gens::only(generation)).into_iter().rev() {
        let condition = clauses.own[usize::from(shape.0)].clone();
        let shorter = match variants.iter_mut().rfind(|(known, _)| known.condition == condition) {
            Some((_, shapes)) if extends(record, shape, shapes[0]) => {
                shapes.insert(0, shape);
                continue;
            }
            Some((known, _)) => known.shorter + 1,
            None => 0,
        };
        variants.push((Selector { condition, shorter }, vec![shape]));
    }
    variants
}

fn extends(record: &Record, longer: ShapeId, shorter: ShapeId) -> bool {
    record.fields_of(shorter).all(|field| field.shapes.has(longer))
        && record.members_of(shorter).all(|member| member.shapes.has(longer))
}

fn condition(record: &Record, selector: &Selector, variant: &Variant) -> String {
    let mut least: Vec<_> =
        variant.shapes.iter().filter_map(|(_, shapes)| Some(record.shape(*shapes.last()?).size)).collect();
    least.dedup();
    let length = match least[..] {
        [size] => format!("at least {size} bytes long"),
        _ => "long enough".into(),
    };
    match (selector.condition.as_str(), selector.shorter) {
        (condition, 0) => condition.into(),
        ("", _) => length,
        (condition, _) => format!("{condition} and {length}"),
    }
}

/// Whether an earlier variant takes some of the records for which this one's condition holds.
fn is_shadowed(record: &Record, variant: &Variant) -> bool {
    variant.shapes.iter().any(|(generation, own)| {
        let tried = shapes(record, Gens::from_iter([*generation]));
        tried.into_iter().take_while(|&earlier| earlier != own[0]).any(|earlier| can_coincide(record, earlier, own[0]))
    })
}

/// Whether the conditions of two shapes can hold of the same bytes.
pub fn can_coincide(record: &Record, a: ShapeId, b: ShapeId) -> bool {
    let tests = |shape| record.choices.iter().filter(move |choice| choice.shape == shape).map(|choice| choice.tests);
    let exclude = |a: &Test, b: &Test| a.bits == b.bits && (a.high < b.low || b.high < a.low);
    tests(a).any(|ours| tests(b).any(|theirs| !ours.iter().any(|a| theirs.iter().any(|b| exclude(a, b)))))
}

/// The conditions of a record's shapes, split into what all share and what tells each from the others.
struct ShapeClauses {
    common: String,
    /// By shape.
    own: Vec<String>,
}

impl ShapeClauses {
    fn of(record: &Record, gens: Gens) -> Self {
        let present = shapes(record, gens);
        let gens_of = |shape| record.shape(shape).gens & gens;
        let of_shape = |shape| gens_of(shape).lowest().map_or(Vec::new(), |oldest| selecting(record, shape, oldest));
        let all: Vec<_> = Shapes::first(record.shapes.len()).iter().map(of_shape).collect();
        let has = |shape: ShapeId, clause: &Clause| all[usize::from(shape.0)].contains(clause);
        let is_common = |clause: &Clause| present.iter().all(|&shape| has(shape, clause));
        // A constant that only changes with the generation, as an opcode can, selects nothing.
        let selects = |clause: &&Clause| {
            if !clause.is_constant {
                return !is_common(clause);
            }
            let (with, without): (Vec<_>, Vec<_>) = present.iter().partition(|&&shape| has(shape, clause));
            with.iter().any(|&ours: &ShapeId| without.iter().any(|&theirs| gens_of(ours).meets(gens_of(theirs))))
        };
        let first = present.first().map_or(&[][..], |shape| &all[usize::from(shape.0)]);
        Self {
            common: all_of(first.iter().filter(|clause| !clause.is_constant && is_common(clause))),
            own: all.iter().map(|clauses| all_of(clauses.iter().filter(selects))).collect(),
        }
    }
}

/// Where a field that `shapes` have is present, such as "when pws_ena, since gfx11". Empty if everywhere.
pub fn presence(format: &Format, variants: &[Variant], shapes: Shapes) -> String {
    let within = variants.iter().fold(Gens::NONE, |all, variant| all | variant.gens);
    let gens = variants.iter().fold(Gens::NONE, |all, variant| all | variant.gens_of(shapes));
    let is_optional = variants.iter().any(|variant| variant.is_optional(shapes));
    let length = if is_optional { "if the record is long enough" } else { "" };
    if variants.iter().all(|variant| variant.gens_of(shapes) == variant.gens & gens) {
        return listed(&[&span(format, gens, within), length]);
    }
    let conditions = variants.iter().map(|variant| variant.condition.as_str()).filter(|own| !own.is_empty());
    let otherwise = format!("unless {}", conditions.collect::<Vec<_>>().join(" or "));
    let in_variant = |variant: &Variant| {
        let when = if variant.condition.is_empty() { &otherwise } else { &format!("when {}", variant.condition) };
        listed(&[when, &span(format, variant.gens_of(shapes), within)])
    };
    let having = variants.iter().filter(|variant| !variant.gens_of(shapes).is_empty());
    listed(&[&having.map(in_variant).collect::<Vec<_>>().join("; or "), length])
}

impl Variant {
    /// Whether only its longer shapes are among `shapes`, in some generation.
    pub(super) fn is_optional(&self, shapes: Shapes) -> bool {
        self.shapes.iter().any(|(_, own)| shapes.has(own[0]) && !own.iter().all(|&shape| shapes.has(shape)))
    }

    /// Its shapes in every generation.
    fn all_shapes(&self) -> Shapes {
        self.shapes.iter().flat_map(|(_, shapes)| shapes).copied().collect()
    }

    /// The generations in which its longest shape is one of `shapes`.
    pub fn gens_of(&self, shapes: Shapes) -> Gens {
        self.shapes.iter().filter(|(_, own)| shapes.has(own[0])).map(|&(generation, _)| generation).collect()
    }
}
