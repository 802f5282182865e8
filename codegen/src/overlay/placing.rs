//! Finds the built-in format that each file adds to.

use gpuspec_core::Format;

use super::BUILD_IT_IN;
use super::axes::names_in;
use super::layer::{Layer, definitions};
use crate::syntax::{self, File, Text};
use crate::{Diagnostics, Source};

/// What a file shows of its format.
enum Fit {
    /// The file has an error, or defines nothing.
    Nothing,
    /// The formats that have every built-in name that the file uses.
    Formats(Text, Vec<&'static str>),
}

/// The format of each of a folder's files. One that fits several goes with its neighbours, if they agree.
pub(super) fn formats_of(
    sources: &[Source],
    formats: &[&'static Format],
    errors: &mut Diagnostics,
) -> Vec<Option<&'static str>> {
    let fits: Vec<_> = sources.iter().map(|source| fit(source, formats, errors)).collect();
    let only = |fit: &Fit| match fit {
        Fit::Formats(_, names) if names.len() == 1 => Some(names[0]),
        _ => None,
    };
    let mut placed = fits.iter().filter_map(only);
    let shared = placed.next().filter(|&first| placed.all(|name| name == first));
    let place = |fit: &Fit| {
        let Fit::Formats(at, names) = fit else { return None };
        only(fit).or(shared.filter(|name| names.contains(name))).or_else(|| {
            let all = || formats.iter().map(|format| format.name).collect();
            let choices = if names.is_empty() { all() } else { names.clone() }.join(", ");
            let message = format!(
                "this file does not say which format it adds to: give it a line `format: NAME`, with one of {choices}. \
                 For a new format, {BUILD_IT_IN}"
            );
            errors.error(*at, message)
        })
    };
    fits.iter().map(place).collect()
}

fn fit(source: &Source, formats: &[&'static Format], errors: &mut Diagnostics) -> Fit {
    let named = |name: &str| formats.iter().map(|format| format.name).find(|known| known.eq_ignore_ascii_case(name));
    let start = Text::at(&source.text[..0]);
    if let Some(name) = format_line(source.text).and_then(named) {
        return Fit::Formats(start, vec![name]);
    }
    let Some(file) = syntax::load(source, errors) else { return Fit::Nothing };
    match (named(&file.format), file.spec.format) {
        (Some(name), _) => Fit::Formats(start, vec![name]),
        (None, Some(name)) => {
            let known = formats.iter().map(|format| format.name).collect::<Vec<_>>().join(", ");
            errors.report(name, format_args!("only {known} take specs at run time; for `{name}`, {BUILD_IT_IN}"));
            Fit::Nothing
        }
        (None, None) if file.spec.at.is_empty() => Fit::Nothing,
        (None, None) => by_content(file, formats, errors),
    }
}

/// Spares the parsing of a large file whose format may not be needed.
fn format_line(text: &str) -> Option<&str> {
    text.lines().find_map(|line| line.strip_prefix("format:")).map(str::trim)
}

fn by_content(file: File, formats: &[&'static Format], errors: &mut Diagnostics) -> Fit {
    let at = file.spec.at;
    let mut layer = Layer::of(vec![file], 1, errors);
    let mut clues = names_used(&mut layer);
    clues.retain(|name| formats.iter().any(|format| knows(format, name)));
    // A file that brings a stream of its own is a new format, however common its names.
    let stream = layer.head.stream.as_ref().map(|stream| stream.header.or(stream.record).unwrap_or_default());
    clues.extend(stream.map(Text::as_str));
    let fitting = formats.iter().filter(|format| clues.iter().all(|name| knows(format, name)));
    let fitting =
        fitting.filter(|format| layer.registers.is_empty() || !format.registers.is_empty() || !clues.is_empty());
    Fit::Formats(at, fitting.map(|format| format.name).collect())
}

fn names_used(layer: &mut Layer) -> Vec<&'static str> {
    let mut names: Vec<Text> =
        [&layer.head.generations, &layer.head.engines].into_iter().flatten().flatten().copied().collect();
    for entry in layer.records.iter().chain(&layer.packets) {
        names.extend([entry.name].into_iter().chain(entry.spec.header).chain(names_in(entry.spec.span())));
        names.extend(entry.spec.engines.iter().flatten());
    }
    for entry in &layer.registers {
        names.push(entry.name);
        names.extend(entry.spec.iter().flat_map(|spec| names_in(spec.span()).chain(spec.r#type)));
    }
    for entry in &mut layer.enums {
        names.push(entry.name);
        names.extend(definitions(&mut entry.spec).flat_map(|value| names_in(value.span())));
    }
    let (fields, members) = layer.parts();
    names.extend(fields.into_iter().flat_map(definitions).flat_map(|field| names_in(field.span()).chain(field.r#type)));
    names.extend(members.into_iter().flat_map(definitions).flat_map(|member| member.r#type.or(member.list)));
    let mut names: Vec<_> = names.into_iter().map(Text::as_str).collect();
    names.sort_unstable();
    names.dedup();
    names
}

fn knows(format: &Format, name: &str) -> bool {
    format.generation(name).is_some()
        || format.engine(name).is_some()
        || format.enums.iter().any(|labels| labels.name == name)
        || format.records.iter().any(|record| record.name == name)
        || format.registers.iter().any(|register| register.name == name)
        || format.stream.iter().flat_map(|stream| stream.headers).any(|header| header.name == name)
}
