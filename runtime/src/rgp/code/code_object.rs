//! Reads the shaders out of one ELF code object.

use md5::{Digest, Md5};
use object::read::elf::{ElfFile64, ElfSymbol64, SectionHeader as _};
use object::{LittleEndian, Object as _, ObjectSection as _, ObjectSymbol as _, SymbolKind};

use super::metadata::{Metadata, NOTE_OWNER, NOTE_TYPE};
use super::processor::mcpu;
use super::{PipelineHash, Shader, ShaderInfo};

type Elf<'a> = ElfFile64<'a, LittleEndian>;

/// An ELF file in a capture: a pipeline from a graphics driver, or a library of kernels.
#[derive(Clone, Debug)]
pub struct CodeObject<'a> {
    /// The whole ELF file.
    pub elf: &'a [u8],
    /// What its loader events call it. `None` if damage hides that.
    pub hash: Option<PipelineHash>,
    /// What LLVM's `--mcpu` calls the chip that its header names.
    pub mcpu: Option<&'static str>,
    /// Its functions, in the order of the symbol table.
    pub shaders: Vec<Shader<'a>>,
}

/// What is wrong with a code object.
#[derive(Debug, thiserror::Error)]
pub enum CodeObjectError {
    /// The ELF structure does not hold.
    #[error("bad ELF: {0}")]
    Elf(#[from] object::Error),
    /// The note is not the MessagePack map that it should be.
    #[error("bad metadata note: {0}")]
    Metadata(#[from] rmp_serde::decode::Error),
    /// A function reaches outside its section.
    #[error("the code of symbol {0} lies outside its section")]
    CodeOutsideSection(usize),
}

impl<'a> CodeObject<'a> {
    /// Reads all that is readable of `elf`, and gives the first fault beside it.
    pub(super) fn read(elf: &'a [u8]) -> (Self, Result<(), CodeObjectError>) {
        let mut object = Self { elf, hash: None, mcpu: None, shaders: Vec::new() };
        let outcome = Elf::parse(elf).map_err(Into::into).and_then(|file| {
            object.mcpu = mcpu(file.elf_header().e_flags.get(LittleEndian).0);
            let shaders = object.read_shaders(&file);
            shaders.and(object.read_metadata(&file))
        });
        (object, outcome)
    }

    fn read_shaders(&mut self, file: &Elf<'a>) -> Result<(), CodeObjectError> {
        // The dynamic table repeats the full one, and is all that a stripped file has.
        let stripped = file.symbol_table().is_none();
        let symbols = if stripped { file.dynamic_symbols() } else { file.symbols() };
        let mut outcome = Ok(());
        for symbol in symbols.filter(|symbol| symbol.kind() == SymbolKind::Text && symbol.is_definition()) {
            outcome = outcome.and(shader(file, &symbol).map(|shader| self.shaders.push(shader)));
        }
        outcome
    }

    fn read_metadata(&mut self, file: &Elf<'a>) -> Result<(), CodeObjectError> {
        let metadata = metadata_note(file)?.map(Metadata::parse).transpose()?.unwrap_or_default();
        self.hash = metadata.hash().or_else(|| content_hash(self.elf));
        let infos = metadata.by_symbol();
        for shader in &mut self.shaders {
            shader.info = infos.get(shader.symbol).cloned().unwrap_or_default();
        }
        Ok(())
    }
}

fn shader<'a>(file: &Elf<'a>, symbol: &ElfSymbol64<'a, '_, LittleEndian>) -> Result<Shader<'a>, CodeObjectError> {
    let outside = || CodeObjectError::CodeOutsideSection(symbol.index().0);
    let section = file.section_by_index(symbol.section_index().ok_or_else(outside)?)?;
    let code = section.data_range(symbol.address(), symbol.size())?.ok_or_else(outside)?;
    Ok(Shader { symbol: symbol.name_bytes()?, offset: symbol.address(), code, info: ShaderInfo::default() })
}

fn metadata_note<'a>(file: &Elf<'a>) -> object::Result<Option<&'a [u8]>> {
    for section in file.elf_section_table().iter() {
        for note in section.notes(LittleEndian, file.data())?.into_iter().flatten() {
            let note = note?;
            if note.name() == NOTE_OWNER && note.n_type(LittleEndian) == NOTE_TYPE {
                return Ok(Some(note.desc()));
            }
        }
    }
    Ok(None)
}

/// The hash that tinygrad gives a code object whose note has none.
fn content_hash(elf: &[u8]) -> Option<PipelineHash> {
    Md5::digest(elf).first_chunk().map(|&half| u64::from_le_bytes(half).into())
}

#[cfg(test)]
mod tests {
    /// RFC 1321 gives the digest of `abc` as 900150983cd24fb0...
    #[test]
    fn the_content_hash_is_half_the_md5_read_little_endian() {
        assert_eq!(super::content_hash(b"abc"), Some(0xb04f_d23c_9850_0190.into()));
    }
}
