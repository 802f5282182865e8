//! Wraps a pipeline's code and metadata in an ELF code object for PAL's ABI.

use object::write::elf::{FileHeader, SectionHeader, SectionIndex, Sym, Writer};
use object::write::{Result, StringId};
use object::{Endianness, LittleEndian, U32, elf, pod};

use crate::rgp::code::metadata::{NOTE_OWNER, NOTE_TYPE};

const OS_ABI_PAL: elf::OsAbi = elf::OsAbi(65);
/// Shaders start on, and are fetched in, blocks of this size.
const TEXT_ALIGN: u64 = 256;
const NOTE_ALIGN: usize = 4;

/// An entry point, at a distance from the start of `.text`.
pub(super) struct Function<'a> {
    pub symbol: &'static str,
    pub offset: u64,
    pub code: &'a [u8],
}

/// A section whose place is settled and whose bytes are still to be written.
struct Reserved {
    name: StringId,
    index: SectionIndex,
    offset: u64,
    size: u64,
}

/// The `functions` must rise by offset, and not overlap. `chip` is the value of `e_flags`.
pub(super) fn code_object(chip: u32, functions: &[Function], metadata: &[u8]) -> Result<Vec<u8>> {
    let (mut bytes, note_bytes) = (Vec::new(), note(metadata));
    let mut writer = Writer::new(Endianness::Little, true, &mut bytes);
    let code_end = functions.last().map_or(0, |last| last.offset + last.code.len() as u64);

    writer.reserve_file_header();
    let text = Reserved::new(&mut writer, ".text", code_end.next_multiple_of(TEXT_ALIGN), TEXT_ALIGN);
    let note = Reserved::new(&mut writer, ".note", note_bytes.len() as u64, NOTE_ALIGN as u64);
    let names = reserve_tables(&mut writer, functions, &text)?;

    writer.write_file_header(&file_header(chip))?;
    for function in functions {
        writer.pad_until(text.offset + function.offset);
        writer.write(function.code);
    }
    writer.pad_until(note.offset);
    writer.write(&note_bytes);
    write_tables(&mut writer, functions.iter().zip(names), &text);
    write_section_headers(&mut writer, &text, &note);
    Ok(bytes)
}

impl Reserved {
    fn new(writer: &mut Writer, name: &'static str, size: u64, align: u64) -> Self {
        let name = writer.add_section_name(name.as_bytes());
        Self { name, index: writer.reserve_section_index(), offset: writer.reserve(size, align), size }
    }

    fn header(&self, writer: &Writer, sh_type: elf::SectionType, sh_addralign: u64) -> SectionHeader {
        let sh_name = writer.section_name_offset(Some(self.name));
        SectionHeader {
            sh_name,
            sh_type,
            sh_addralign,
            sh_offset: self.offset,
            sh_size: self.size,
            ..SectionHeader::default()
        }
    }
}

fn file_header(chip: u32) -> FileHeader {
    FileHeader {
        os_abi: OS_ABI_PAL,
        abi_version: 0,
        e_type: elf::ET_REL,
        e_machine: elf::EM_AMDGPU,
        e_entry: 0,
        e_flags: elf::FileFlags(chip),
    }
}

fn note(metadata: &[u8]) -> Vec<u8> {
    let header = elf::NoteHeader64 {
        n_namesz: U32::new(LittleEndian, NOTE_OWNER.len() as u32 + 1),
        n_descsz: U32::new(LittleEndian, metadata.len() as u32),
        n_type: U32::new(LittleEndian, NOTE_TYPE),
    };
    let mut bytes = [pod::bytes_of(&header), NOTE_OWNER, b"\0"].concat();
    bytes.resize(bytes.len().next_multiple_of(NOTE_ALIGN), 0);
    bytes.extend(metadata);
    bytes.resize(bytes.len().next_multiple_of(NOTE_ALIGN), 0);
    bytes
}

fn reserve_tables(writer: &mut Writer, functions: &[Function], text: &Reserved) -> Result<Vec<StringId>> {
    let reserve_symbol = |function: &Function| {
        writer.reserve_symbol_index(Some(text.index));
        writer.add_string(function.symbol.as_bytes())
    };
    let names = functions.iter().map(reserve_symbol).collect();
    writer.reserve_symtab_section_index();
    writer.reserve_symtab();
    writer.reserve_strtab_section_index();
    writer.reserve_strtab()?;
    writer.reserve_shstrtab_section_index();
    writer.reserve_shstrtab()?;
    writer.reserve_section_headers();
    Ok(names)
}

fn write_tables<'a>(writer: &mut Writer, symbols: impl Iterator<Item = (&'a Function<'a>, StringId)>, text: &Reserved) {
    writer.write_null_symbol();
    for (function, name) in symbols {
        writer.write_symbol(&Sym {
            section: Some(text.index.0),
            st_name: writer.string_offset(Some(name)),
            st_info: elf::SymbolInfo::new(elf::STB_GLOBAL, elf::STT_FUNC),
            st_value: function.offset,
            st_size: function.code.len() as u64,
            st_other: elf::SymbolOther::default(),
            st_shndx: elf::SHN_UNDEF,
        });
    }
    writer.write_strtab();
    writer.write_shstrtab();
}

fn write_section_headers(writer: &mut Writer, text: &Reserved, note: &Reserved) {
    let sh_flags = elf::SHF_ALLOC | elf::SHF_EXECINSTR;
    writer.write_null_section_header();
    writer.write_section_header(&SectionHeader { sh_flags, ..text.header(writer, elf::SHT_PROGBITS, TEXT_ALIGN) });
    writer.write_section_header(&note.header(writer, elf::SHT_NOTE, NOTE_ALIGN as u64));
    // Only the null symbol is local.
    writer.write_symtab_section_header(1);
    writer.write_strtab_section_header();
    writer.write_shstrtab_section_header();
}
