//! Output files, which appear only when they are complete.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::Path;

use anyhow::Context;
use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use crate::input::{is_standard_stream, name_of};
use crate::status;

/// Has `write` fill the file that the user named, compressed if its name says so. `-` is standard output.
pub fn replace(
    path: &Path,
    inputs: &[&Path],
    write: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    // Renaming onto a link or a device would replace that, and not write to it.
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    if is_standard_stream(path) || fs::metadata(&target).is_ok_and(|existing| !existing.is_file()) {
        return copy_when_complete(path, write);
    }
    let mut file = start(&target, path, inputs)?;
    compressed(path, &mut file, write)?;
    file.commit().with_context(|| cannot_write(path))
}

/// Writes a file whose name we chose. A link of that name is replaced, and not followed.
pub fn extract(path: &Path, inputs: &[&Path], bytes: &[u8]) -> anyhow::Result<()> {
    staged(path, inputs, bytes)?.commit().with_context(|| cannot_write(path))
}

/// The same for generated text. It leaves a current file alone, so that a build does not compile its users again.
pub fn update(path: &Path, text: &str) -> anyhow::Result<()> {
    if is_current(path, text) {
        return Ok(());
    }
    if let Some(folder) = path.parent() {
        make_folder(folder)?;
    }
    extract(path, &[], text.as_bytes())
}

/// Whether a file has this text. A checkout may have changed the line ends.
pub fn is_current(path: &Path, text: &str) -> bool {
    path.is_file() && fs::read_to_string(path).is_ok_and(|old| old.lines().eq(text.lines()))
}

pub fn make_folder(path: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create {}", name_of(path)))
}

/// A complete file that has no name until it is committed.
pub fn staged(path: &Path, inputs: &[&Path], bytes: &[u8]) -> anyhow::Result<AtomicWriteFile> {
    let mut file = start(path, path, inputs)?;
    file.write_all(bytes).with_context(|| cannot_write(path))?;
    Ok(file)
}

fn start(target: &Path, shown: &Path, inputs: &[&Path]) -> anyhow::Result<AtomicWriteFile> {
    let refuse = |why| Err(status::usage(format!("{} is {why}; choose another output", name_of(shown))));
    if let Ok(existing) = fs::symlink_metadata(target)
        && existing.is_file()
    {
        if existing.permissions().readonly() {
            return refuse("read-only");
        }
        if inputs.iter().any(|input| is_same(input, target)) {
            return refuse("an input");
        }
    }
    AtomicWriteFile::open(target).with_context(|| cannot_write(shown))
}

fn is_same(input: &Path, output: &Path) -> bool {
    if is_standard_stream(input) {
        return matches!((Handle::stdin(), Handle::from_path(output)), (Ok(a), Ok(b)) if a == b);
    }
    // Opening a named pipe to ask would wait for its writer.
    input.is_file() && same_file::is_same_file(input, output).unwrap_or(false)
}

fn compressed(
    path: &Path,
    file: &mut impl Write,
    write: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let ends_in = |end: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(end));
    let finished = if ends_in("zst") {
        let mut packer = zstd::Encoder::new(file, zstd::DEFAULT_COMPRESSION_LEVEL)?;
        packer.include_checksum(true)?;
        write(&mut packer)?;
        packer.finish()
    } else if ends_in("gz") {
        let mut packer = flate2::write::GzEncoder::new(file, flate2::Compression::default());
        write(&mut packer)?;
        packer.finish()
    } else {
        return write(file);
    };
    finished.map(drop).with_context(|| cannot_write(path))
}

fn copy_when_complete(path: &Path, write: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let mut file = tempfile::tempfile().context("cannot make a temporary file")?;
    compressed(path, &mut file, write)?;
    file.rewind()?;
    let copied = if is_standard_stream(path) {
        io::copy(&mut file, &mut io::stdout().lock()).and_then(|_| io::stdout().flush())
    } else {
        File::options().write(true).open(path).and_then(|mut device| io::copy(&mut file, &mut device)).map(drop)
    };
    copied.with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", if is_standard_stream(path) { "standard output".into() } else { name_of(path) })
}
