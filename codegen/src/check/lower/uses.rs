//! What rules over a finished record share: they name its fields, and hold in each shape that has them.

use gpuspec_core::{Bits, Condition, Field, Generation, Gens, Kind, Record, ShapeId, Stored, Sum, Term, Test};

use crate::Diagnostics;
use crate::check::parts::collect::{all, leak};
use crate::check::parts::linear::Linear;
use crate::check::read::conditions;
use crate::syntax::Text;

/// One shape of a record in one generation.
#[derive(Clone, Copy)]
pub struct Site<'r> {
    pub record: &'r Record,
    pub shape: ShapeId,
    pub generation: Generation,
}

/// What `lower` gives for each shape and generation among `gens`, under each alternative of `when`.
/// It gives `None` where a field is missing. Generations with the same result share a condition.
pub fn rules<T: PartialEq + Copy>(
    record: &Record,
    (at, gens): (Text, Gens),
    when: &[(Text, Text)],
    errors: &mut Diagnostics,
    mut lower: impl FnMut(Site<'_>, &mut Diagnostics) -> Option<T>,
) -> Option<Vec<(Condition, T)>> {
    all(when.iter().map(|&(name, _)| has_field(record, &name, name, errors)))?;
    let (mut rules, errors_before) = (Vec::<(Condition, T)>::new(), errors.count());
    for (shape, layout) in (0..).map(ShapeId).zip(record.shapes) {
        let first_of_shape = rules.len();
        for generation in (layout.gens & gens).iter() {
            let site = Site { record, shape, generation };
            let lowered = lower(site, errors).zip(site.alternatives(when, errors));
            if errors.count() > errors_before {
                return None;
            }
            let Some((rule, alternatives)) = lowered else { continue };
            for tests in alternatives {
                let gens = Gens::only(generation);
                match rules[first_of_shape..].iter_mut().find(|(known, same)| known.tests == tests && *same == rule) {
                    Some((known, _)) => known.gens |= gens,
                    None => rules.push((Condition { shape, gens, tests: leak(tests) }, rule)),
                }
            }
        }
    }
    if rules.is_empty() {
        return errors.error(at, "no layout of the record has all that this names");
    }
    Some(rules)
}

/// Checks that some shape of `record` has the field.
pub fn has_field(record: &Record, name: &str, at: Text, errors: &mut Diagnostics) -> Option<()> {
    if record.fields.iter().any(|field| field.name == name) {
        return Some(());
    }
    let hint = errors.hint(name, record.fields.iter().map(|field| field.name));
    errors.error(at, format_args!("`{}` has no field `{name}`{hint}", record.name))
}

/// Checks that some shape of `record` has the member.
pub fn has_member(record: &Record, name: Text, errors: &mut Diagnostics) -> Option<()> {
    if record.members.iter().any(|member| member.name == name.as_str()) {
        return Some(());
    }
    let hint = errors.hint(&name, record.members.iter().map(|member| member.name));
    errors.error(name, format_args!("`{}` has no member `{name}` in its sequence{hint}", record.name))
}

impl Site<'_> {
    pub fn field(self, name: &str) -> Option<&'static Field> {
        self.record.fields_of(self.shape).find(|field| field.name == name)
    }

    /// A sum over the values of fields. Only the low 32 bits of a field count.
    /// One that is worked out for each of so many `elements` can name arrays of that length.
    pub fn sum(self, sum: &Linear, elements: Option<u32>, errors: &mut Diagnostics) -> Option<Sum> {
        let mut constant = sum.constant;
        let terms = all(sum.terms.iter().map(|(name, factor)| {
            let field = self.field(name)?;
            let is_plain = matches!(field.kind, Kind::Unsigned | Kind::Bool | Kind::Enum(_))
                && field.high.is_empty()
                && field.stored != Stored::Log2
                && (field.count.is_none() || field.count == elements);
            let Some(factor) = u32::try_from(u128::from(*factor) << field.shift).ok().filter(|_| is_plain) else {
                return errors.error(sum.at, format_args!("`{name}` must be a plain unsigned field to stand in a sum"));
            };
            if field.stored == Stored::MinusOne {
                constant += i64::from(factor);
            }
            let stride = if elements.is_some() && field.count.is_none() { 0 } else { field.bits.stride };
            Some(Term {
                name: field.name,
                bits: Bits { width: field.bits.width.min(32), stride, ..field.bits },
                factor,
            })
        }))?;
        Some(Sum { constant, terms: leak(terms) })
    }

    fn alternatives(self, when: &[(Text, Text)], errors: &mut Diagnostics) -> Option<Vec<Vec<Test>>> {
        when.iter().try_fold(vec![Vec::new()], |sets, &(name, values)| {
            conditions::narrowed(&sets, self.field(&name)?, (name, values), self.generation, errors)
        })
    }
}
