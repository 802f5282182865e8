//! `rgp shaders --extract`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use gpuspec::report::RawText;
use gpuspec::rgp::Loaded;
use serde::{Serialize, Serializer};

use crate::input::name_of;
use crate::save;

/// Writes each shader's code and each code object once, however often they were loaded.
pub(super) struct Extractor<'p> {
    folder: &'p Path,
    capture: &'p Path,
    written: HashSet<PathBuf>,
    commands: Vec<String>,
}

/// The files that hold a shader.
#[derive(Serialize)]
pub(super) struct Extracted {
    #[serde(serialize_with = "path")]
    pub file: PathBuf,
    #[serde(serialize_with = "path")]
    elf_file: PathBuf,
}

impl<'p> Extractor<'p> {
    pub(super) fn new(folder: &'p Path, capture: &'p Path) -> anyhow::Result<Self> {
        save::make_folder(folder)?;
        Ok(Self { folder, capture, written: HashSet::new(), commands: Vec::new() })
    }

    pub(super) fn write(&mut self, loaded: &Loaded) -> anyhow::Result<Extracted> {
        let file = self.folder.join(loaded.file_name());
        let elf_file = self.folder.join(format!("{}.elf", loaded.code_object));
        if self.written.insert(file.clone()) {
            save::extract(&file, &[self.capture], loaded.shader.code)?;
        }
        if self.written.insert(elf_file.clone()) {
            save::extract(&elf_file, &[self.capture], loaded.object.elf)?;
            let mcpu = loaded.object.mcpu.map(|mcpu| format!(" --mcpu={mcpu}")).unwrap_or_default();
            self.commands.push(format!("# llvm-objdump -d{mcpu} {}", name_of(&elf_file)));
        }
        Ok(Extracted { file, elf_file })
    }

    /// How to disassemble each code object that was written.
    pub(super) fn commands(&self) -> &[String] {
        &self.commands
    }
}

fn path<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    RawText(path.as_os_str().as_encoded_bytes()).serialize(serializer)
}
