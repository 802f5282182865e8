//! The register writes that a record makes.

use gpuspec_core::{Condition, FieldWrite, Gens, Item, Member, Record, WriteForm, WriteRule};

use super::context::Lowering;
use super::uses::{self, Site};
use crate::Diagnostics;
use crate::check::parts::collect::{all, leak};
use crate::check::parts::drafts::Draft;
use crate::check::parts::linear::Linear;
use crate::check::read::scalars::{self, refuse};
use crate::syntax::{Text, WriteSpec};

/// The rules of `record`, which is what `draft` has become.
pub fn rules(cx: &mut Lowering<'_>, record: &Record, draft: &Draft<'_>) -> Option<&'static [WriteRule]> {
    let lowered = all(draft.spec?.writes.as_ref()?.iter().map(|spec| {
        let gens = cx.gens(spec.span(), draft.common.gens, spec.at)?;
        forms(record, spec, gens, cx.errors)
    }))?;
    let mut rules: Vec<WriteRule> = Vec::new();
    for (condition, form) in lowered.concat() {
        // The writes of one element stay together.
        let last = rules.iter_mut().rfind(|rule| rule.condition == condition);
        match (last.map(|rule| &mut rule.form), form) {
            (Some(WriteForm::Each { list, writes }), WriteForm::Each { list: next, writes: more }) if *list == next => {
                *writes = [*writes, more].concat().leak();
            }
            _ => rules.push(WriteRule { condition, form }),
        }
    }
    Some(rules.leak())
}

fn forms(
    record: &Record,
    spec: &WriteSpec,
    gens: Gens,
    errors: &mut Diagnostics,
) -> Option<Vec<(Condition, WriteForm)>> {
    let to = spec.to.or_else(|| errors.error(spec.at, "`to` is missing"))?;
    let (to, place) = (Linear::parse(to, errors)?, (spec.at, gens));
    match (spec.value, spec.values, spec.each) {
        (None, Some(values), None) => {
            let step = scalars::optional_number(spec.step, 0..=u32::MAX, errors)?.unwrap_or(4);
            let steps = scalars::optional_number(spec.steps, 0..=u32::MAX, errors)?.unwrap_or(u32::MAX);
            names_exist(record, &to, None, errors)?;
            has_member(record, values, errors)?;
            uses::rules(record, place, &spec.when, errors, |site, errors| {
                let (list, member) = member(site, values)?;
                if !member.is_list() || !matches!(member.item, Item::Number(field) if field.bits.width <= 32) {
                    return errors.error(values, format_args!("`{values}` must be a list of numbers of up to 32 bits"));
                }
                Some(WriteForm::Run { list, first: site.sum(&to, errors)?, step, steps })
            })
        }
        (Some(value), None, each) => {
            refuse(&[("step", spec.step), ("steps", spec.steps)], "one `value`", errors)?;
            let Some(each) = each else {
                names_exist(record, &to, Some(value), errors)?;
                let one = |site: Site<'_>, errors: &mut _| write(site, &to, value, errors).map(WriteForm::One);
                return uses::rules(record, place, &spec.when, errors, one);
            };
            has_member(record, each, errors)?;
            uses::rules(record, place, &spec.when, errors, |site, errors| {
                let (list, member) = member(site, each)?;
                let element = element(site, member, each, errors)?;
                names_exist(element.record, &to, Some(value), errors)?;
                Some(WriteForm::Each { list, writes: leak([write(element, &to, value, errors)?]) })
            })
        }
        _ => errors.error(spec.at, "give `values`, or `value`, or `each` and `value`"),
    }
}

fn names_exist(record: &Record, to: &Linear, value: Option<Text>, errors: &mut Diagnostics) -> Option<()> {
    let names = to.terms.iter().map(|(name, _)| (name.as_str(), to.at)).chain(value.map(|name| (name.as_str(), name)));
    all(names.map(|(name, at)| uses::has_field(record, name, at, errors))).map(drop)
}

fn has_member(record: &Record, name: Text, errors: &mut Diagnostics) -> Option<()> {
    if record.members.iter().any(|member| member.name == name.as_str()) {
        return Some(());
    }
    let hint = errors.hint(&name, record.members.iter().map(|member| member.name));
    errors.error(name, format_args!("`{}` has no member `{name}` in its sequence{hint}", record.name))
}

fn member(site: Site<'_>, name: Text) -> Option<(usize, &'static Member)> {
    let mut members = site.record.members.iter().enumerate();
    members.find(|(_, member)| member.name == name.as_str() && member.shapes.has(site.shape))
}

/// The one layout that the elements of a list have.
fn element(site: Site<'_>, list: &Member, at: Text, errors: &mut Diagnostics) -> Option<Site<'static>> {
    if let Item::Record(record) = list.item
        && list.stride.is_some()
        && let [shape] = Vec::from_iter(record.shapes_in(site.generation).iter())[..]
    {
        return Some(Site { record, shape, generation: site.generation });
    }
    errors.error(at, format_args!("`{at}` must be a list of records that have one layout and size"))
}

fn write(site: Site<'_>, to: &Linear, value: Text, errors: &mut Diagnostics) -> Option<FieldWrite> {
    let field = site.field(&value)?;
    if !field.is_number() || !field.high.is_empty() || field.count.is_some() || field.shift > 0 || field.width() > 32 {
        return errors.error(value, format_args!("`{value}` must be a plain number of up to 32 bits"));
    }
    Some(FieldWrite { address: site.sum(to, errors)?, value: field.bits })
}
