//! Gathers what a format's files define into one namespace.

use std::collections::HashMap;
use std::ops::Deref;

use crate::Diagnostics;
use crate::check::read::{names, scalars};
use crate::syntax::{
    Fields, File, FileKindSpec, FileSpec, HeaderSpec, Many, Named, RecordSpec, RegisterSpec, StreamSpec, Text,
    ValueSpec,
};

pub struct Definitions<'a> {
    pub name: Text,
    pub doc: Option<Text>,
    pub generations: &'a [Text],
    pub engines: &'a [Text],
    pub generation_aliases: Vec<&'a (Text, Vec<Text>)>,
    pub engine_aliases: Vec<&'a (Text, Vec<Text>)>,
    pub engine_bases: Vec<&'a (Text, Many<ValueSpec>)>,
    pub file_kind: Option<&'a FileKindSpec>,
    pub stream: Option<&'a StreamSpec>,
    pub enums: Namespace<'a, Named<Many<ValueSpec>>>,
    pub groups: Namespace<'a, Fields>,
    pub records: Namespace<'a, RecordSpec>,
    pub headers: Namespace<'a, HeaderSpec>,
    pub packets: Namespace<'a, RecordSpec>,
    pub registers: Namespace<'a, Many<RegisterSpec>>,
}

/// Definitions of one kind, in the order of the files.
pub struct Namespace<'a, T> {
    entries: Vec<Defined<'a, T>>,
    index: HashMap<&'static str, usize>,
}

pub struct Defined<'a, T> {
    pub name: Text,
    pub spec: &'a T,
    pub file: Settings,
}

/// What a file says for all its definitions.
#[derive(Clone, Copy)]
pub struct Settings {
    pub big_endian: bool,
    pub typed: bool,
}

impl<'a> Definitions<'a> {
    pub fn gather(files: &[&'a File], errors: &mut Diagnostics) -> Self {
        let name = files[0].format;
        names::format_name(name, errors);
        let files: Vec<_> = files.iter().map(|file| (&file.spec, Settings::of(&file.spec, errors))).collect();
        let first = |list: &'a Option<Vec<Text>>| Some((*list.as_ref()?.first()?, list.as_deref()?));
        Self {
            name,
            doc: once(&files, "doc", errors, |file| file.doc.map(|doc| (doc, doc))),
            generations: once(&files, "generations", errors, |file| first(&file.generations)).unwrap_or_default(),
            engines: once(&files, "engines", errors, |file| first(&file.engines)).unwrap_or_default(),
            generation_aliases: files.iter().flat_map(|(file, _)| file.generation_aliases.iter()).collect(),
            engine_aliases: files.iter().flat_map(|(file, _)| file.engine_aliases.iter()).collect(),
            engine_bases: files.iter().flat_map(|(file, _)| file.engine_bases.iter()).collect(),
            file_kind: once(&files, "file", errors, |file| file.file.as_ref().map(|kind| (kind.at, kind))),
            stream: once(&files, "stream", errors, |file| file.stream.as_ref().map(|stream| (stream.at, stream))),
            enums: Namespace::gather(&files, errors, |file| &file.enums),
            groups: Namespace::gather(&files, errors, |file| &file.groups),
            records: Namespace::gather(&files, errors, |file| &file.records),
            headers: Namespace::gather(&files, errors, |file| &file.headers),
            packets: Namespace::gather(&files, errors, |file| &file.packets),
            registers: Namespace::gather(&files, errors, |file| &file.registers),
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

impl<'a, T> Namespace<'a, T> {
    fn gather(
        files: &[(&'a FileSpec, Settings)],
        errors: &mut Diagnostics,
        part: impl Fn(&'a FileSpec) -> &'a Named<T>,
    ) -> Self {
        let mut table = Self { entries: Vec::new(), index: HashMap::new() };
        for &(spec, file) in files {
            for (name, spec) in part(spec).iter() {
                if !names::is_name(*name, errors) {
                    continue;
                }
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

    pub fn get(&self, name: &str) -> Option<&Defined<'a, T>> {
        self.position(name).map(|index| &self.entries[index])
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.index.get(name).copied()
    }

    /// Each name, where it is defined.
    pub fn places(&self) -> impl Iterator<Item = Text> + Clone {
        self.entries.iter().map(|defined| defined.name)
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.places().map(Text::as_str)
    }
}

impl<'a, T> Deref for Namespace<'a, T> {
    type Target = [Defined<'a, T>];

    fn deref(&self) -> &Self::Target {
        &self.entries
    }
}
