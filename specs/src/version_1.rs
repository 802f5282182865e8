//! The specs of the release that wrote version 1 of the JSON dumps.

use std::io::{self, Read};
use std::path::PathBuf;

/// That release's folders of `specs/`. It never changes, as a dump means what its writer's specs said.
const ARCHIVE: &[u8] = include_bytes!("../version-1.tar.zst");

/// The path and text of each spec that `format` had. There are none for a format that came later.
pub fn version_1(format: &str) -> Vec<(PathBuf, String)> {
    unpack(format).expect("the archive is part of the program")
}

fn unpack(format: &str) -> io::Result<Vec<(PathBuf, String)>> {
    let mut archive = tar::Archive::new(zstd::Decoder::new(ARCHIVE)?);
    let mut files = Vec::new();
    for entry in archive.entries()? {
        let mut entry = entry?;
        let path = entry.path()?.into_owned();
        if path.starts_with(format) && entry.header().entry_type().is_file() {
            let mut text = String::new();
            entry.read_to_string(&mut text)?;
            files.push((PathBuf::from("(version 1)").join(path), text));
        }
    }
    Ok(files)
}
