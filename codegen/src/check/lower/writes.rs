//! The registers that a record writes or names.

use gpuspec_core::{Condition, FieldWrite, Gens, Item, Member, MentionRule, Record, WriteForm, WriteRule};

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
        let is_relative = is_relative(cx, spec.relative)?;
        let forms = forms(record, spec, gens, cx.errors)?.into_iter();
        Some(Vec::from_iter(forms.map(|(condition, form)| WriteRule { condition, form, is_relative })))
    }))?;
    let mut rules: Vec<WriteRule> = Vec::new();
    for next in lowered.concat() {
        // The writes of one element stay together.
        let last = rules
            .iter_mut()
            .rfind(|rule| rule.condition == next.condition)
            .filter(|rule| rule.is_relative == next.is_relative);
        match (last.map(|rule| &mut rule.form), next.form) {
            (Some(WriteForm::Each { list, writes }), WriteForm::Each { list: same, writes: more }) if *list == same => {
                *writes = [*writes, more].concat().leak();
            }
            _ => rules.push(next),
        }
    }
    Some(rules.leak())
}

/// The rules for the fields of `record` that name a register.
pub fn mentions(cx: &mut Lowering<'_>, record: &Record, draft: &Draft<'_>) -> Option<&'static [MentionRule]> {
    let specs = draft.spec?.register_fields.iter().flat_map(|(name, specs)| specs.iter().map(|spec| (*name, spec)));
    let rules = all(specs.map(|(name, spec)| {
        let (gens, is_relative) = (cx.gens(spec.span(), draft.common.gens, spec.at)?, is_relative(cx, spec.relative)?);
        let to = Linear::parse(spec.to.unwrap_or(name), cx.errors)?;
        names_exist(record, &to, Some(name), cx.errors)?;
        let rules = uses::rules(record, (name, gens), &spec.when, cx.errors, |site, errors| {
            Some((site.field(&name)?.name, site.sum(&to, None, errors)?))
        })?;
        let rule = |(condition, (field, address))| MentionRule { condition, field, address, is_relative };
        Some(Vec::from_iter(rules.into_iter().map(rule)))
    }))?;
    Some(rules.concat().leak())
}

fn is_relative(cx: &mut Lowering<'_>, flag: Option<Text>) -> Option<bool> {
    let is_relative = scalars::flag(flag, cx.errors);
    if is_relative && cx.definitions.engine_bases.is_empty() {
        return cx.errors.error(flag?, "`relative` needs the format to have `engine_bases`");
    }
    Some(is_relative)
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
            uses::has_member(record, values, errors)?;
            uses::rules(record, place, &spec.when, errors, |site, errors| {
                let (list, member) = member(site, values)?;
                if !member.is_list() || !matches!(member.item, Item::Number(field) if field.bits.width <= 32) {
                    return errors.error(values, format_args!("`{values}` must be a list of numbers of up to 32 bits"));
                }
                Some(WriteForm::Run { list, first: site.sum(&to, None, errors)?, step, steps })
            })
        }
        (Some(value), None, each) => {
            refuse(&[("step", spec.step), ("steps", spec.steps)], "one `value`", errors)?;
            let Some(each) = each else {
                names_exist(record, &to, Some(value), errors)?;
                let one = |site: Site<'_>, errors: &mut _| write(site, &to, value, errors).map(WriteForm::One);
                return uses::rules(record, place, &spec.when, errors, one);
            };
            uses::has_member(record, each, errors)?;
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
    if !field.is_number()
        || !field.high.is_empty()
        || field.count.is_some()
        || field.value_bits() != field.width()
        || field.width() > 32
    {
        return errors.error(value, format_args!("`{value}` must be a plain number of up to 32 bits"));
    }
    Some(FieldWrite { address: site.sum(to, None, errors)?, value: field.bits })
}
