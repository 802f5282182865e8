//! Gathers what a format's files define into one namespace.

use std::collections::HashMap;
use std::ops::Deref;

use super::{naming, scalars};
use crate::Diagnostics;
use crate::syntax::{
    Fields, File, FileKindSpec, FileSpec, HeaderSpec, Many, Named, RecordSpec, RegisterSpec, StreamSpec, Text,
    ValueSpec,
};

pub(super) struct Definitions<'a> {
    pub(super) name: Text,
    pub(super) doc: Option<Text>,
    pub(super) generations: &'a [Text],
    pub(super) engines: &'a [Text],
    pub(super) generation_aliases: Vec<&'a (Text, Vec<Text>)>,
    pub(super) engine_aliases: Vec<&'a (Text, Vec<Text>)>,
    pub(super) file_kind: Option<&'a FileKindSpec>,
    pub(super) stream: Option<&'a StreamSpec>,
    pub(super) enums: Table<'a, Named<Many<ValueSpec>>>,
    pub(super) groups: Table<'a, Fields>,
    pub(super) records: Table<'a, RecordSpec>,
    pub(super) headers: Table<'a, HeaderSpec>,
    pub(super) packets: Table<'a, RecordSpec>,
    pub(super) registers: Table<'a, Many<RegisterSpec>>,
}

/// Definitions of one kind, in the order of the files.
pub(super) struct Table<'a, T> {
    entries: Vec<Defined<'a, T>>,
    index: HashMap<&'static str, usize>,
}

pub(super) struct Defined<'a, T> {
    pub(super) name: Text,
    pub(super) spec: &'a T,
    pub(super) file: Settings,
}

/// What a file says for all its definitions.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub(super) big_endian: bool,
    pub(super) typed: bool,
}

impl<'a> Definitions<'a> {
    pub(super) fn gather(files: &[&'a File], errors: &mut Diagnostics) -> Self {
        let name = files[0].format;
        naming::format_name(name, errors);
        let files: Vec<_> = files.iter().map(|file| (&file.spec, Settings::of(&file.spec, errors))).collect();
        let first = |list: &'a Option<Vec<Text>>| Some((*list.as_ref()?.first()?, list.as_deref()?));
        Self {
            name,
            doc: once(&files, "doc", errors, |file| file.doc.map(|doc| (doc, doc))),
            generations: once(&files, "generations", errors, |file| first(&file.generations)).unwrap_or_default(),
            engines: once(&files, "engines", errors, |file| first(&file.engines)).unwrap_or_default(),
            generation_aliases: files.iter().flat_map(|(file, _)| file.generation_aliases.iter()).collect(),
            engine_aliases: files.iter().flat_map(|(file, _)| file.engine_aliases.iter()).collect(),
            file_kind: once(&files, "file", errors, |file| file.file.as_ref().map(|kind| (kind.at, kind))),
            stream: once(&files, "stream", errors, |file| file.stream.as_ref().map(|stream| (stream.at, stream))),
            enums: Table::gather(&files, errors, |file| &file.enums),
            groups: Table::gather(&files, errors, |file| &file.groups),
            records: Table::gather(&files, errors, |file| &file.records),
            headers: Table::gather(&files, errors, |file| &file.headers),
            packets: Table::gather(&files, errors, |file| &file.packets),
            registers: Table::gather(&files, errors, |file| &file.registers),
        }
    }
}

/// The value of a key that only one of the files may have.
fn once<'a, T>(
    files: &[(&'a FileSpec, Settings)],
    key: &str,
    errors: &mut Diagnostics,
    value: impl Fn(&'a FileSpec) -> Option<(Text, T)>,
) -> Option<T> {
    let mut given = files.iter().filter_map(|(file, _)| value(file));
    let (first, value) = given.next()?;
    for (again, _) in given {
        errors.clash(again, format_args!("the format has `{key}` in two files"), first, "first given here");
    }
    Some(value)
}

impl Settings {
    fn of(file: &FileSpec, errors: &mut Diagnostics) -> Self {
        scalars::flag(file.imported, errors);
        let typed = file.typed.is_none() || scalars::flag(file.typed, errors);
        Self { big_endian: scalars::big_endian(file.endian, false, errors), typed }
    }
}

impl<'a, T> Table<'a, T> {
    fn gather(
        files: &[(&'a FileSpec, Settings)],
        errors: &mut Diagnostics,
        part: impl Fn(&'a FileSpec) -> &'a Named<T>,
    ) -> Self {
        let mut table = Self { entries: Vec::new(), index: HashMap::new() };
        for &(spec, file) in files {
            for (name, spec) in part(spec).iter().filter(|(name, _)| naming::is_name(*name, errors)).collect::<Vec<_>>()
            {
                if let Some(first) = table.get(name) {
                    errors.clash(*name, format_args!("`{name}` is defined twice"), first.name, "first defined here");
                    continue;
                }
                table.index.insert(name.as_str(), table.entries.len());
                table.entries.push(Defined { name: *name, spec, file });
            }
        }
        table
    }

    pub(super) fn get(&self, name: &str) -> Option<&Defined<'a, T>> {
        self.index.get(name).map(|&index| &self.entries[index])
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.entries.iter().map(|defined| defined.name.as_str())
    }
}

impl<'a, T> Deref for Table<'a, T> {
    type Target = [Defined<'a, T>];

    fn deref(&self) -> &Self::Target {
        &self.entries
    }
}
