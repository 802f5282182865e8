//! The fields that point to other data, and those that set the bases from which they count.

use std::collections::BTreeSet;

use gpuspec_core::{BaseRule, Extent, Field, Kind, PointerRule, Record};

use super::context::Lowering;
use super::uses::{self, Site};
use crate::Diagnostics;
use crate::check::parts::collect::{all, if_given};
use crate::check::parts::linear::Linear;
use crate::check::read::{names, scalars};
use crate::syntax::{BaseSpec, PointerSpec, Text};

/// What `count` or `size` says.
enum Amount {
    Records(Linear),
    Bytes(Linear),
    Unknown,
}

/// The rules of every record. They come last, as a record can point to any other, itself included.
pub fn all_of(cx: &mut Lowering<'_>) -> (&'static [PointerRule], &'static [BaseRule]) {
    let definitions = cx.definitions;
    let specs = definitions.records.iter().chain(definitions.packets.iter());
    let setters = specs.flat_map(|defined| defined.spec.bases.iter()).flat_map(|(_, specs)| specs.iter());
    let known: BTreeSet<_> = setters.filter_map(|spec| spec.sets).map(Text::as_str).collect();
    let (mut pointers, mut bases) = (Vec::new(), Vec::new());
    for id in 0..cx.catalog.len() {
        let (name, record) = (cx.catalog[id].name, cx.catalog[id].record);
        let Some(defined) = definitions.records.get(&name).or(definitions.packets.get(&name)) else { continue };
        for (field, specs) in defined.spec.pointers.iter() {
            for spec in specs.iter() {
                pointers.extend(pointer(cx, record, *field, spec, &known).unwrap_or_default());
            }
        }
        for (field, specs) in defined.spec.bases.iter() {
            for spec in specs.iter() {
                bases.extend(base(cx, record, *field, spec).unwrap_or_default());
            }
        }
    }
    (pointers.leak(), bases.leak())
}

fn pointer(
    cx: &mut Lowering<'_>,
    record: &Record,
    name: Text,
    spec: &PointerSpec,
    bases: &BTreeSet<&str>,
) -> Option<Vec<PointerRule>> {
    let gens = cx.gens(spec.span(), record.gens & cx.lineup.all, spec.at)?;
    uses::has_field(record, &name, name, cx.errors)?;
    let target = if_given(spec.to, |to| cx.record(to))?;
    if let Some(base) = spec.base.filter(|base| !bases.contains(base.as_str())) {
        let hint = cx.errors.hint(&base, bases.iter().copied());
        return cx.errors.error(base, format_args!("no field sets the base `{base}`{hint}"));
    }
    let amount = amount(spec, cx.errors)?;
    if let Amount::Records(sum) | Amount::Bytes(sum) = &amount {
        all(sum.terms.iter().map(|(term, _)| uses::has_field(record, term, sum.at, cx.errors)))?;
    }
    let tags = names::tags(&spec.tags, cx.errors);
    let rules = uses::rules(record, (name, gens), &spec.when, cx.errors, |site, errors| {
        let (index, field) = address(site, name, &[Kind::Unsigned], errors)?;
        if let Some(target) = target.filter(|target| !target.gens.has(site.generation)) {
            let missing = cx.lineup.generations[usize::from(site.generation.0)];
            let message = format!("`{}` does not exist in {missing}, where `{name}` does", target.name);
            return errors.error(spec.to?, message);
        }
        let extent = match &amount {
            Amount::Records(sum) => Extent::Records(site.sum(sum, field.count, errors)?),
            Amount::Bytes(sum) => Extent::Bytes(site.sum(sum, field.count, errors)?),
            Amount::Unknown => Extent::Unknown,
        };
        Some((index, extent))
    })?;
    let (holder, base) = (record.id, spec.base.map(Text::as_str));
    let rule = |(condition, (field, extent))| PointerRule { holder, condition, field, base, target, extent, tags };
    Some(rules.into_iter().map(rule).collect())
}

fn amount(spec: &PointerSpec, errors: &mut Diagnostics) -> Option<Amount> {
    if spec.to.is_none() {
        scalars::refuse(&[("count", spec.count)], "plain bytes; give `to` or `size`", errors)?;
    }
    match (spec.count, spec.size, spec.to) {
        (Some(_), Some(size), _) => errors.error(size, "give `count` or `size`, not both"),
        (Some(count), None, _) if count.as_str() == "unknown" => Some(Amount::Unknown),
        (Some(count), None, _) => Linear::parse(count, errors).map(Amount::Records),
        (None, Some(size), _) => Linear::parse(size, errors).map(Amount::Bytes),
        (None, None, Some(at)) => Some(Amount::Records(Linear { at, constant: 1, terms: Vec::new() })),
        (None, None, None) => Some(Amount::Unknown),
    }
}

fn base(cx: &mut Lowering<'_>, record: &Record, name: Text, spec: &BaseSpec) -> Option<Vec<BaseRule>> {
    let gens = cx.gens(spec.span(), record.gens & cx.lineup.all, spec.at)?;
    uses::has_field(record, &name, name, cx.errors)?;
    let base = spec.sets.or_else(|| cx.errors.error(spec.at, "`sets` is missing"))?;
    let base = names::is_name(base, cx.errors).then_some(base.as_str())?;
    let rules = uses::rules(record, (name, gens), &spec.when, cx.errors, |site, errors| {
        let (index, field) = address(site, name, &[Kind::Unsigned, Kind::Bool], errors)?;
        if field.count.is_some() { errors.error(name, "an array cannot set a base") } else { Some(index) }
    })?;
    Some(rules.into_iter().map(|(condition, field)| BaseRule { holder: record.id, condition, field, base }).collect())
}

/// The field `name` and its index, if the site has it.
fn address(site: Site<'_>, name: Text, kinds: &[Kind], errors: &mut Diagnostics) -> Option<(usize, &'static Field)> {
    let mut fields = site.record.fields.iter().enumerate();
    let (index, field) = fields.find(|(_, field)| field.name == name.as_str() && field.shapes.has(site.shape))?;
    if !kinds.contains(&field.kind) {
        return errors.error(name, format_args!("`{name}` must be an unsigned integer to hold an address"));
    }
    Some((index, field))
}
