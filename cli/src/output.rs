//! Standard output, and files that are replaced only when they are complete.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use anyhow::Context;
use gpuspec::dump::{JsonWriter, Output, TextWriter};
use gpuspec::{Key, Nest, Visitor};
use serde::Serialize;

use crate::input::name_of;

/// Text on standard output, coloured on a terminal. Flush its `out` at the end.
pub fn text() -> TextWriter<'static> {
    TextWriter::new(io::stdout().lock(), AutoStream::choice(&io::stdout()) != ColorChoice::Never)
}

/// JSON Lines on standard output. Flush its `out` at the end.
pub fn json() -> JsonWriter<'static> {
    JsonWriter::new(io::stdout().lock())
}

/// Prints one report as a line of JSON.
pub fn json_line(report: &impl Serialize) -> io::Result<()> {
    let mut out = plain();
    write_json_line(&mut out, report)?;
    out.flush()
}

/// Appends a report as a line of JSON, where there are many.
pub fn write_json_line(out: &mut Output<'_>, report: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(out.buffer(), report)?;
    out.str("\n");
    out.check()
}

/// Writes a list with an object for each item, which `fill` fills.
pub fn json_list<T>(json: &mut JsonWriter, name: &str, items: &[T], fill: impl Fn(&mut JsonWriter, &T)) {
    json.begin(Key::Name(name), Nest::List);
    for (index, item) in items.iter().enumerate() {
        json.begin(Key::Index(index), Nest::Map);
        fill(json, item);
        json.end();
    }
    json.end();
}

/// Anything else on standard output. Flush it at the end.
pub fn plain() -> Output<'static> {
    Output::new(io::stdout().lock())
}

/// Has `write` fill a temporary file, which becomes `path` only on success. `-` is standard output.
pub fn replace(path: &Path, write: impl FnOnce(&mut File) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let cannot = || format!("cannot write {}", name_of(path));
    // Renaming onto a link or a device would replace that, and not write to it.
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    let existing = fs::metadata(&target).ok();
    if path == Path::new("-") || existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return copy_when_complete(path, write);
    }
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let create = |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
    let mut file = tempfile::Builder::new().prefix(".gpuspec-").make_in(folder, create).with_context(cannot)?;
    write(file.as_file_mut())?;
    existing.map_or(Ok(()), |existing| file.as_file().set_permissions(existing.permissions())).with_context(cannot)?;
    // Some file systems report a full disk only now.
    file.as_file().sync_data().with_context(cannot)?;
    file.persist(&target).map_err(|error| error.error).with_context(cannot)?;
    Ok(())
}

fn copy_when_complete(path: &Path, write: impl FnOnce(&mut File) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let mut file = tempfile::tempfile().context("cannot make a temporary file")?;
    write(&mut file)?;
    file.rewind()?;
    let copied = match path == Path::new("-") {
        true => io::copy(&mut file, &mut io::stdout().lock()).and_then(|_| io::Write::flush(&mut io::stdout())),
        false => {
            File::options().write(true).open(path).and_then(|mut device| io::copy(&mut file, &mut device)).map(drop)
        }
    };
    copied.with_context(|| format!("cannot write {}", name_of(path)))
}
