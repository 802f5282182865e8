//! The differences on standard output.

use std::io;

use gpuspec::capture::Error;
use gpuspec::diff::Change;
use gpuspec::dump::{JsonWriter, TextRole, TextWriter};

use crate::{output, status};

pub enum DiffPrinter {
    Text(TextWriter<'static>),
    Json(JsonWriter<'static>),
}

impl DiffPrinter {
    /// Gives `work` a printer, and flushes it afterwards.
    pub fn with<T>(is_json: bool, work: impl FnOnce(&mut Self) -> Result<T, Error>) -> anyhow::Result<T> {
        let mut printer = if is_json { Self::Json(output::json()) } else { Self::Text(output::text()) };
        let outcome = work(&mut printer).and_then(|done| {
            let (Self::Text(TextWriter { out, .. }) | Self::Json(JsonWriter { out, .. })) = &mut printer;
            out.flush()?;
            Ok(done)
        });
        match outcome {
            // Only differences are printed, so a closed pipe must not let the files pass as equal.
            Err(Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => Err(status::Differs.into()),
            outcome => Ok(outcome?),
        }
    }

    pub fn change(&mut self, change: Change<'_>) -> io::Result<()> {
        match self {
            Self::Text(text) => change.text(text),
            Self::Json(json) => change.json(json),
        }
    }

    /// Only text has one.
    pub fn summary(&mut self, summary: &str) {
        if let Self::Text(text) = self {
            text.note(TextRole::Aside, &format!("# {summary}"));
        }
    }
}
