//! Opens raw OA reports.

use super::{FORMAT, Gen, Layout};
use crate::capture::{Capture, Dialect, Error, FileKind, Input, Options, Setting};

/// Raw OA reports.
pub const REPORTS: FileKind = FileKind { takes: &[Setting::Layout], open, ..FileKind::plain(&FORMAT) };

fn open(_: &FileKind, input: Input, options: &Options) -> Result<Capture, Error> {
    let spec = options.specs.get(&FORMAT)?;
    let generation = options.generation(spec)?.unwrap_or(Gen::Any.into());
    Capture::streamed(Dialect { layout: Some(options.required_layout(spec)?), ..Dialect::new(spec, generation) }, input)
}

/// The generation that the user named, or any.
pub(crate) fn generation(options: &Options) -> Result<Gen, Error> {
    Ok(options.generation(&FORMAT)?.and_then(Gen::from_index).unwrap_or(Gen::Any))
}

/// The layout that the user named.
pub(crate) fn required_layout(options: &Options) -> Result<Layout, Error> {
    let spec = options.specs.get(&FORMAT)?;
    let (record, generation) = (options.required_layout(spec)?, generation(options)?);
    // This says which generations have the layout, if the user's does not.
    Dialect { layout: Some(record), ..Dialect::new(spec, generation) }.stream()?;
    let problem = "is not a report, which has a fixed size, a `timestamp` and at most 8 banks of counters";
    Layout::in_spec(spec, record.name, generation).ok_or_else(|| Error::Usage(format!("{} {problem}", record.name)))
}
