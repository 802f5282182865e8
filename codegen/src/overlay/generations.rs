//! Takes in what a layer says of its format as a whole: new generations and engines above all.

use gpuspec_core::{Generation, Gens, text};

use super::axes::{Axes, names_in};
use super::built_in::BUILD_IT_IN;
use super::layer::Layer;
use super::narrow::for_each_span;
use crate::syntax::{FileSpec, IndexSpec, StreamSpec, Text};
use crate::{Diagnostics, limits};

/// Adds a layer's generations and engines to `axes` and to `head`, and gives the generations that are new.
pub(super) fn admit(layer: &mut Layer, head: &mut FileSpec, axes: &mut Axes, errors: &mut Diagnostics) -> Gens {
    let (known, listed) = (axes.all_gens(), layer.head.generations.clone().unwrap_or_default());
    for (index, &name) in listed.iter().enumerate() {
        if axes.generation(&name).is_none() {
            // A vendor's table has its version for a name.
            let is_older = |known: &&Text| version_order(known) < version_order(&name);
            let older = axes.generations.iter().filter(|known| !layer.is_import || is_older(known)).count();
            add_generation(name, listed.split_at(index), older, head, axes, errors);
        }
    }
    if let Some(pair) = listed.windows(2).find(|pair| axes.age(&pair[0]) > axes.age(&pair[1]) && errors.is_empty()) {
        let message = format!("the format has `{}` before `{}`; to change that, {BUILD_IT_IN}", pair[1], pair[0]);
        errors.report(pair[1], message);
    }
    refuse_unlisted(layer, axes, errors);
    for &name in layer.head.engines.as_deref().unwrap_or_default() {
        if axes.engine(&name).is_none() {
            axes.engines.push(name);
            take_alias(&mut head.engine_aliases.0, name);
        }
    }
    head.generations = Some(axes.generations.clone()).filter(|names| !names.is_empty());
    head.engines = Some(axes.engines.clone()).filter(|names| !names.is_empty());
    head.generation_aliases.0.append(&mut layer.head.generation_aliases.0);
    head.engine_aliases.0.append(&mut layer.head.engine_aliases.0);
    head.engine_bases.0.append(&mut layer.head.engine_bases.0);
    if let Some(theirs) = layer.head.stream.as_ref().filter(|_| !layer.is_import) {
        same_stream(theirs, head.stream.as_ref().unwrap_or(&StreamSpec::default()), errors);
    }
    axes.all_gens() - known
}

/// A new generation follows the one whose alias it was, or stands where its list has it, or else after `older` others.
fn add_generation(
    name: Text,
    (before, after): (&[Text], &[Text]),
    older: usize,
    head: &mut FileSpec,
    axes: &mut Axes,
    errors: &mut Diagnostics,
) {
    if axes.generations.len() >= limits::LINEUP {
        return errors.report(name, format_args!("a format can have at most {} generations", limits::LINEUP));
    }
    if axes.generations.is_empty() {
        return errors.report(name, format_args!("the format has no generations; to give it some, {BUILD_IT_IN}"));
    }
    let follows = [take_alias(&mut head.generation_aliases.0, name), before.last().copied()];
    let next_age = follows.iter().flatten().filter_map(|other| axes.age(other)).max().map(|age| age + 1);
    let age = next_age.or_else(|| after.iter().find_map(|newer| axes.age(newer))).unwrap_or(older);
    axes.timeline.insert(age, Generation(axes.generations.len() as u8));
    axes.generations.push(name);
}

/// Orders names that run a major and a minor number together: gfx81, gfx9, gfx940, gfx10, gfx103.
pub(crate) fn version_order(name: &str) -> (bool, String) {
    let digits = name.trim_start_matches(|first: char| !first.is_ascii_digit());
    (digits.starts_with(['1', '2', '3']), digits.into())
}

/// Removes an alias, and gives what it stood for.
fn take_alias(aliases: &mut [(Text, Vec<Text>)], name: Text) -> Option<Text> {
    aliases.iter_mut().find_map(|(meant, others)| {
        others.remove(others.iter().position(|other| other.eq_ignore_ascii_case(&name))?);
        Some(*meant)
    })
}

/// Merging would take a misspelt generation for no limit at all.
fn refuse_unlisted(layer: &mut Layer, axes: &Axes, errors: &mut Diagnostics) {
    let mut unknown = None;
    for_each_span(layer, &mut |spec| {
        unknown = unknown.or_else(|| names_in(spec.own_span()).find(|name| axes.generation(name).is_none()));
    });
    if let Some(name) = unknown {
        let known: Vec<_> = axes.generations.iter().map(|name| name.as_str()).collect();
        let known = if known.is_empty() { "none".into() } else { known.join(", ") };
        let known = text::printable(&known);
        let message =
            format!("unknown generation `{name}`: the format has {known}. To add one, list it in `generations`");
        errors.report(name, message);
    }
}

/// The checks take `since` and `until` by index. So where that is not the order of age, each becomes a list.
pub(super) fn spell_out(merged: &mut Layer, axes: &Axes) {
    if !axes.timeline.is_sorted_by_key(|generation| generation.0) {
        for_each_span(merged, &mut |spec| spec.set_gens(axes.gens(spec.own_span()), axes));
    }
}

fn same_stream(theirs: &StreamSpec, ours: &StreamSpec, errors: &mut Diagnostics) {
    let table = |index: &IndexSpec| (index.offset, index.size, index.kind, index.offsets.0.clone());
    if let Some(index) = theirs.index.as_ref().filter(|&index| ours.index.as_ref().map(table) != Some(table(index))) {
        errors.report(index.at, format_args!("this differs from the format's `index`; to change that, {BUILD_IT_IN}"));
    }
    let keys =
        |spec: &StreamSpec| [spec.header, spec.record, spec.first, spec.count, spec.body, spec.misfits, spec.unknown];
    for (given, kept) in keys(theirs).into_iter().zip(keys(ours)) {
        if let Some(given) = given.filter(|given| kept.is_none_or(|kept| !kept.eq_ignore_ascii_case(given))) {
            errors
                .report(given, format_args!("this differs from the format's `stream`; to change that, {BUILD_IT_IN}"));
        }
    }
}
