//! The one place that names the YAML library.

use super::load::{Load, Loader};
use super::{File, FileSpec, Text};
use crate::{Diagnostics, Source};

/// Reads one file. Gives nothing after an error that hides the rest of it.
pub(crate) fn load(source: &Source, diagnostics: &mut Diagnostics) -> Option<File> {
    let start = Text::at(&source.text[..0]);
    match FileSpec::load(serde_yaml::Deserializer::from_str(source.text), &mut Loader::new(start, diagnostics)) {
        Ok(spec) => Some(File { format: spec.format.unwrap_or_else(|| start.with(source.folder())), spec }),
        Err(error) => {
            let at = source.text.floor_char_boundary(error.location().map_or(0, |location| location.index()));
            let word = source.text[at..].split([' ', ',', '\r', '\n']).next().unwrap_or_default();
            diagnostics.error(Text::at(word), without_places(&error.to_string()))
        }
    }
}

/// The library's message, less the place that the snippet shows.
fn without_places(message: &str) -> &str {
    message.split(" at line ").next().unwrap_or(message)
}
