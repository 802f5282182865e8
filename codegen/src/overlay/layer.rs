//! The definitions of several files, in one set of tables.

use crate::Diagnostics;
use crate::syntax::{
    Fields, File, FileSpec, HeaderSpec, Many, Members, Named, RecordSpec, RegisterSpec, Text, ValueSpec, is_true,
};

pub(super) type Labels = Named<Many<ValueSpec>>;

/// Specs of equal standing or, once others are laid over them, the whole format so far.
#[derive(Default)]
pub(super) struct Layer {
    /// The keys that a format has once.
    pub(super) head: FileSpec,
    pub(super) is_import: bool,
    pub(super) enums: Vec<Entry<Labels>>,
    pub(super) groups: Vec<Entry<Fields>>,
    pub(super) records: Vec<Entry<RecordSpec>>,
    pub(super) headers: Vec<Entry<HeaderSpec>>,
    pub(super) packets: Vec<Entry<RecordSpec>>,
    pub(super) registers: Vec<Entry<Many<RegisterSpec>>>,
}

#[derive(Clone)]
pub(super) struct Entry<T> {
    pub(super) name: Text,
    /// The name in its file, which it keeps here if it has to give way to another entry.
    pub(super) written: &'static str,
    /// Which layer it is from, counted up from [`Layer::BUILT_IN`].
    pub(super) rank: usize,
    pub(super) spec: T,
}

/// Splits files into layers, lowest first: by folder, and in each what was imported before what was written.
pub(super) fn stack(files: impl Iterator<Item = (usize, File)>, errors: &mut Diagnostics) -> Vec<Layer> {
    let mut layers = std::collections::BTreeMap::<_, Vec<File>>::new();
    for (folder, file) in files {
        layers.entry((folder, !is_true(file.spec.imported))).or_default().push(file);
    }
    (1..).zip(layers.into_values()).map(|(rank, files)| Layer::of(files, rank, errors)).collect()
}

impl Layer {
    /// The rank of the built-in specs.
    pub(super) const BUILT_IN: usize = 0;

    pub(super) fn of(files: Vec<File>, rank: usize, errors: &mut Diagnostics) -> Self {
        let mut layer = Self::default();
        for File { mut spec, format } in files {
            layer.head.format.get_or_insert(format);
            layer.is_import = is_true(spec.imported);
            layer.take_head(&mut spec, errors);
            if let Some(endian) = spec.endian {
                pin_endian(&mut spec, endian);
            }
            layer.enums.extend(entries(spec.enums, rank));
            layer.groups.extend(entries(spec.groups, rank));
            layer.records.extend(entries(spec.records, rank));
            layer.headers.extend(entries(spec.headers, rank));
            layer.packets.extend(entries(spec.packets, rank));
            layer.registers.extend(entries(spec.registers, rank));
        }
        // The build has checked them, and they need not hold of what replaces a part of their record.
        if rank == Self::BUILT_IN {
            layer.drop_examples();
        }
        layer
    }

    pub(super) fn drop_examples(&mut self) {
        self.records.iter_mut().chain(&mut self.packets).for_each(|entry| entry.spec.examples.clear());
    }

    fn take_head(&mut self, file: &mut FileSpec, errors: &mut Diagnostics) {
        let is_flag = |flag: &Text| is_true(Some(*flag)) || flag.eq_ignore_ascii_case("false");
        for flag in [file.typed, file.imported].into_iter().flatten().filter(|flag| !is_flag(flag)) {
            errors.report(flag, format_args!("`{flag}` is not one of true, false"));
        }
        let head = &mut self.head;
        let first = |list: &Vec<Text>| list.first().copied().unwrap_or(file.at);
        once("generations", &mut head.generations, file.generations.take(), first, errors);
        once("engines", &mut head.engines, file.engines.take(), first, errors);
        once("stream", &mut head.stream, file.stream.take(), |stream| stream.at, errors);
        once("file", &mut head.file, file.file.take(), |kind| kind.at, errors);
        head.generation_aliases.0.append(&mut file.generation_aliases.0);
        head.engine_aliases.0.append(&mut file.engine_aliases.0);
        head.engine_bases.0.append(&mut file.engine_bases.0);
        head.doc = head.doc.or(file.doc);
    }

    pub(super) fn into_file(self, name: &str) -> File {
        let format = self.head.format.unwrap_or_default().with(name);
        let spec = FileSpec {
            enums: named(self.enums),
            groups: named(self.groups),
            records: named(self.records),
            headers: named(self.headers),
            packets: named(self.packets),
            registers: named(self.registers),
            ..self.head
        };
        File { format, spec }
    }

    /// Every set of fields, and every sequence.
    pub(super) fn parts(&mut self) -> (Vec<&mut Fields>, Vec<&mut Members>) {
        let records = self.records.iter_mut().chain(&mut self.packets).map(|entry| &mut entry.spec);
        let (mut fields, members) = parts_of(records);
        fields.extend(self.groups.iter_mut().map(|entry| &mut entry.spec));
        fields.extend(self.headers.iter_mut().map(|entry| &mut entry.spec.fields));
        fields.extend(self.registers.iter_mut().flat_map(|entry| &mut entry.spec.0).flat_map(|spec| &mut spec.fields));
        (fields, members)
    }
}

fn once<T>(key: &str, kept: &mut Option<T>, given: Option<T>, at: impl Fn(&T) -> Text, errors: &mut Diagnostics) {
    match (&kept, given) {
        (Some(first), Some(again)) => {
            errors.clash(at(&again), format_args!("the folder has `{key}` in two files"), at(first), "first given here")
        }
        (None, given) => *kept = given,
        _ => {}
    }
}

fn entries<T>(named: Named<T>, rank: usize) -> impl Iterator<Item = Entry<T>> {
    named.0.into_iter().map(move |(name, spec)| Entry { name, written: name.as_str(), rank, spec })
}

fn named<T>(entries: Vec<Entry<T>>) -> Named<T> {
    Named(entries.into_iter().map(|entry| (entry.name, entry.spec)).collect())
}

fn parts_of<'a>(records: impl Iterator<Item = &'a mut RecordSpec>) -> (Vec<&'a mut Fields>, Vec<&'a mut Members>) {
    let (mut fields, mut members) = (Vec::new(), Vec::new());
    for record in records {
        fields.extend(&mut record.fields);
        members.extend(&mut record.sequence);
        for variant in record.variants.iter_mut().flatten() {
            fields.push(&mut variant.fields);
            members.push(&mut variant.sequence);
        }
    }
    (fields, members)
}

/// Definitions leave their files here, so each field takes its file's byte order along.
fn pin_endian(file: &mut FileSpec, endian: Text) {
    let (mut fields, members) = parts_of(file.records.0.iter_mut().chain(&mut file.packets.0).map(|(_, spec)| spec));
    fields.extend(file.groups.0.iter_mut().map(|(_, spec)| spec));
    fields.extend(file.headers.0.iter_mut().map(|(_, spec)| &mut spec.fields));
    fields.extend(file.registers.0.iter_mut().flat_map(|(_, specs)| &mut specs.0).flat_map(|spec| &mut spec.fields));
    for field in fields.into_iter().flat_map(definitions).filter(|field| field.group.is_none()) {
        field.endian.get_or_insert(endian);
    }
    for member in members.into_iter().flat_map(definitions) {
        member.endian.get_or_insert(endian);
    }
}

/// Each definition of each name.
pub(super) fn definitions<T>(named: &mut Named<Many<T>>) -> impl Iterator<Item = &mut T> {
    named.0.iter_mut().flat_map(|(_, many)| &mut many.0)
}
