//! Opens raw OA reports.

use super::{FORMAT, Gen};
use crate::capture::{Capture, Dialect, Error, FileKind, Input, Options, Setting};

/// Raw OA reports.
pub const REPORTS: FileKind = FileKind { takes: &[Setting::Layout], open, ..FileKind::plain(&FORMAT) };

fn open(_: &FileKind, input: Input, options: &Options) -> Result<Capture, Error> {
    let spec = options.specs.get(&FORMAT)?;
    let generation = options.generation(spec)?.unwrap_or(Gen::Any.into());
    Capture::streamed(Dialect { layout: Some(options.required_layout(spec)?), ..Dialect::new(spec, generation) }, input)
}
