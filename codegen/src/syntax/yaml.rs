//! The one place that names the YAML library.

use gpuspec_core::text::printable;

use super::load::{Load, Loader};
use super::{File, FileSpec, Text, nesting, register_arrays};
use crate::{Diagnostics, Source, names};

/// How many values of the wrong shape are reported for a file.
const MOST_ATTEMPTS: usize = 20;

/// Reads one file. Gives nothing after an error that hides the rest of it.
pub(crate) fn load(source: &Source, diagnostics: &mut Diagnostics) -> Option<File> {
    let text = source.text;
    if let Some(at) = nesting::excess(text) {
        return diagnostics.error(Text::at(&text[at..=at]), nesting::too_deep());
    }
    // The library cannot go on past a value of the wrong shape, so the file is read again without that value.
    let mut skipped = Vec::new();
    while skipped.len() < MOST_ATTEMPTS {
        let mut loader = Loader::new(text, &skipped, diagnostics);
        let error = match FileSpec::load(serde_yaml::Deserializer::from_str(text), &mut loader) {
            Ok(mut spec) => {
                register_arrays::expand(&mut spec, diagnostics);
                let format = spec.format.unwrap_or_else(|| Text::at(&text[..0]).with(names::snake(&source.folder())));
                return Some(File { format, spec });
            }
            Err(error) => error,
        };
        let (failed, message) = (loader.failed, error.to_string());
        let offset = text.floor_char_boundary(offset(&error, text));
        let at = word_at(text, offset);
        if let Some(space) = no_break_space(text, offset) {
            return diagnostics.error(space, "YAML does not take a no-break space for a space; type it again");
        }
        let Some(mismatch) = mismatch(&message) else { return report_syntax(&message, at, text, diagnostics) };
        diagnostics.left_out(at, mismatch);
        skipped.push(failed?);
    }
    None
}

fn offset(error: &serde_yaml::Error, text: &str) -> usize {
    let message = error.to_string();
    let of_bad_character = message.rsplit_once(" at position ").and_then(|(_, offset)| offset.parse().ok());
    let of_second_document = || text.get(1..)?.rfind("\n---").map(|at| at + 2);
    of_bad_character.or(error.location().map(|location| location.index())).or_else(of_second_document).unwrap_or(0)
}

fn word_at(text: &'static str, offset: usize) -> Text {
    Text::at(text[offset..].split([' ', ',', '\r', '\n']).next().unwrap_or_default())
}

/// One on the line of an error is its likely cause, and cannot be seen.
fn no_break_space(text: &'static str, offset: usize) -> Option<Text> {
    let line = text[text[..offset].rfind('\n').map_or(0, |end| end + 1)..].lines().next()?;
    line.matches('\u{a0}').next().map(Text::at)
}

/// The message for a value of the wrong shape, in the words of the docs.
fn mismatch(message: &str) -> Option<String> {
    let (found, expected) = message.split_once("invalid type: ")?.1.rsplit_once(", expected ")?;
    let found = match found {
        "sequence" => "a list",
        "map" => "a map",
        "unit value" => "nothing",
        "enum" => "a YAML tag",
        _ => "a single value",
    };
    Some(format!("expected {}, found {found}", without_place(expected)))
}

fn report_syntax<T>(message: &str, at: Text, text: &'static str, diagnostics: &mut Diagnostics) -> Option<T> {
    let (problem, context) = message.split_once(", while ").unwrap_or((message, ""));
    let problem = without_place(problem);
    // The loader's own errors come after the path of keys that leads to them.
    let problem = problem.rsplit_once(": ").map_or(problem, |(_, own)| own);
    let hint = match problem {
        _ if at.starts_with("```") => "; remove the Markdown fence",
        _ if at.starts_with('\t') => "; indent with spaces, not tabs",
        _ if at.starts_with('\0') || text.starts_with('\0') => "; save the file as UTF-8",
        _ if problem.contains("more than one document") => "; put each in a file of its own",
        _ if problem.starts_with("mapping values") => "; check the indentation, and quote text that has `: ` in it",
        _ if problem.contains("cannot start any token") => "; put the text in quotes",
        _ => "",
    };
    let message = format!("{}{hint}", printable(problem));
    match start_of(context, text) {
        Some(start) => diagnostics.clash(at, message, start, format_args!("while {}", without_place(context))),
        None => diagnostics.report(at, message),
    }
    None
}

/// Where a context such as "parsing a flow mapping at line 3 column 8" starts.
fn start_of(context: &str, text: &'static str) -> Option<Text> {
    let (line, column) = context.split_once(" at line ")?.1.split_once(" column ")?;
    let line = text.lines().nth(line.parse::<usize>().ok()?.checked_sub(1)?)?;
    let (offset, _) = line.char_indices().nth(column.parse::<usize>().ok()?.checked_sub(1)?)?;
    Some(word_at(line, offset))
}

/// The library's message, less the place that the snippet shows.
fn without_place(message: &str) -> &str {
    [" at line ", " at position "]
        .iter()
        .fold(message, |message, place| message.rsplit_once(place).map_or(message, |(start, _)| start))
}
