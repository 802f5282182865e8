//! Finds the format that each file belongs to.

use gpuspec_core::Format;
use gpuspec_core::text::did_you_mean;

use super::axes::names_in;
use super::built_in::{BuiltIn, Reliance};
use super::layer::{Layer, definitions};
use crate::syntax::{self, File, FileSpec, Text};
use crate::{Diagnostics, Source};

/// A user's file, with its format.
#[derive(Clone, Debug)]
pub(super) struct Placed {
    pub(super) folder: usize,
    pub(super) format: &'static str,
    pub(super) source: Source,
}

/// What a file shows of its format.
enum Fit {
    /// The file has an error, or defines nothing.
    Nothing,
    /// It, or its folder, has the name of a built-in format.
    BuiltIn(&'static str),
    /// It has a stream that no built-in format has.
    Opens(&'static str),
    /// It names a format that is not built in.
    Names(Text),
    /// It has only the name of its folder, and these formats have every built-in name that it uses.
    Unnamed { at: Text, folder: &'static str, fitting: Vec<&'static str>, has_registers: bool },
}

/// The files of `folders` that define something. One that fits several formats goes with its neighbours, if they agree.
pub(super) fn place(folders: Vec<Vec<Source>>, built_in: &[BuiltIn], errors: &mut Diagnostics) -> Vec<Placed> {
    let formats: Vec<_> = built_in.iter().map(|built_in| built_in.format).collect();
    let fits: Vec<Vec<_>> =
        folders.iter().map(|sources| sources.iter().map(|source| fit(source, &formats, errors)).collect()).collect();
    let opened = fits.iter().flatten().filter_map(|fit| if let Fit::Opens(name) = fit { Some(*name) } else { None });
    let known = Known { built_in, new: opened.collect() };
    let mut placed = Vec::new();
    for (folder, (sources, fits)) in folders.into_iter().zip(&fits).enumerate() {
        let shared = agreed(fits.iter().filter_map(|fit| known.certain(fit)))
            .or_else(|| agreed(fits.iter().filter_map(|fit| known.favoured(fit))));
        for (source, fit) in sources.into_iter().zip(fits) {
            if let Some(format) = known.certain(fit).or_else(|| known.likely(fit, shared, errors)) {
                placed.push(Placed { folder, format, source });
            }
        }
    }
    placed
}

fn agreed(mut names: impl Iterator<Item = &'static str>) -> Option<&'static str> {
    names.next().filter(|&first| names.all(|name| name == first))
}

/// The formats that there are.
struct Known<'a> {
    built_in: &'a [BuiltIn],
    new: Vec<&'static str>,
}

impl Known<'_> {
    fn certain(&self, fit: &Fit) -> Option<&'static str> {
        match fit {
            Fit::BuiltIn(name) | Fit::Opens(name) => Some(name),
            Fit::Names(name) => self.new.iter().copied().find(|new| new.eq_ignore_ascii_case(name)),
            Fit::Unnamed { folder, .. } if self.new.contains(folder) => Some(folder),
            Fit::Unnamed { fitting, .. } if fitting.len() == 1 => Some(fitting[0]),
            Fit::Unnamed { .. } | Fit::Nothing => None,
        }
    }

    /// A format whose records cannot be replaced loses a tie. For registers, so does one that has fewer of them.
    fn favoured(&self, fit: &Fit) -> Option<&'static str> {
        let Fit::Unnamed { fitting, has_registers, .. } = fit else { return None };
        let open = self.built_in.iter().filter(|built_in| built_in.reliance == Reliance::Tagged);
        let tied = open.map(|built_in| built_in.format).filter(|format| fitting.contains(&format.name));
        if *has_registers {
            return tied.max_by_key(|format| format.registers.len()).map(|format| format.name);
        }
        // Of formats for the same GPUs, the largest is the one that people mean.
        let is_outdone = |format: &&Format| {
            let shares = |other: &Format| other.generations.iter().any(|name| format.generations.contains(name));
            tied.clone().any(|other| other.records.len() > format.records.len() && shares(other))
        };
        agreed(tied.clone().filter(|format| !is_outdone(format)).map(|format| format.name))
    }

    /// The format of a file that does not settle it, given the one that its neighbours share.
    fn likely(&self, fit: &Fit, shared: Option<&'static str>, errors: &mut Diagnostics) -> Option<&'static str> {
        let all = || self.built_in.iter().map(|built_in| built_in.format.name).chain(self.new.iter().copied());
        let (at, fitting) = match fit {
            Fit::Unnamed { at, fitting, .. } => (*at, fitting),
            Fit::Names(name) => {
                let hint = did_you_mean(name, all());
                return errors.error(*name, format_args!("no file has a `stream` for the new format `{name}`{hint}"));
            }
            Fit::Nothing | Fit::BuiltIn(_) | Fit::Opens(_) => return None,
        };
        if let Some(name) = shared.filter(|name| fitting.contains(name)).or_else(|| self.favoured(fit)) {
            return Some(name);
        }
        let choices = if fitting.is_empty() { all().collect() } else { fitting.clone() }.join(", ");
        let message = format!(
            "this file does not say which format it adds to: give it a line `format: NAME`, with one of {choices}. \
             A new format needs a `stream`"
        );
        errors.error(at, message)
    }
}

fn fit(source: &Source, formats: &[&'static Format], errors: &mut Diagnostics) -> Fit {
    let named = |name: &str| formats.iter().map(|format| format.name).find(|known| known.eq_ignore_ascii_case(name));
    if let Some(name) = format_line(source.text).and_then(named) {
        return Fit::BuiltIn(name);
    }
    let Some(file) = syntax::load(source, errors) else { return Fit::Nothing };
    if let Some(name) = named(&file.format) {
        return Fit::BuiltIn(name);
    }
    let is_copy = file.spec.format.is_none() && formats.iter().any(|format| has_stream_of(&file.spec, format));
    match file.spec.format {
        _ if file.spec.stream.is_some() && !is_copy => Fit::Opens(file.format.as_str()),
        Some(name) => Fit::Names(name),
        None if file.spec.at.is_empty() => Fit::Nothing,
        None => by_content(file, formats, errors),
    }
}

/// Whether a file's `stream` is that of a built-in format, as in a copy of its specs.
fn has_stream_of(file: &FileSpec, format: &Format) -> bool {
    let Some((theirs, ours)) = file.stream.as_ref().zip(format.stream) else { return false };
    let names = ours.headers.iter().map(|header| header.name).chain(ours.record.map(|record| record.name));
    let listed = file.generations.as_deref().unwrap_or_default();
    let shares_generations = listed.iter().any(|name| format.generations.contains(&name.as_str()));
    theirs.header.or(theirs.record).is_some_and(|name| names.into_iter().any(|own| own == &*name))
        && (shares_generations || (listed.is_empty() && format.generations.is_empty()))
}

/// Spares the parsing of a large file whose format may not be needed.
fn format_line(text: &str) -> Option<&str> {
    text.lines().find_map(|line| line.strip_prefix("format:")).map(str::trim)
}

fn by_content(file: File, formats: &[&'static Format], errors: &mut Diagnostics) -> Fit {
    let (at, folder) = (file.spec.at, file.format.as_str());
    let mut layer = Layer::of(vec![file], 1, errors);
    let mut clues = names_used(&mut layer);
    clues.retain(|name| formats.iter().any(|format| knows(format, name)));
    let fits = |format: &&&Format| {
        clues.iter().all(|name| knows(format, name))
            && (layer.head.stream.is_none() || has_stream_of(&layer.head, format))
            && (layer.registers.is_empty() || !format.registers.is_empty() || !clues.is_empty())
    };
    let fitting = formats.iter().filter(fits).map(|format| format.name).collect();
    Fit::Unnamed { at, folder, fitting, has_registers: !layer.registers.is_empty() }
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
