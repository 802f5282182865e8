//! Reads the JSON files of Mesa's `src/amd/registers`.

use std::collections::{BTreeMap, HashMap};

use serde::Deserialize;

use super::error::Error;
use super::notes::Notes;
use super::spelling;
use super::table::{Field, Kind, Layout, Register, Table};
use super::vendor_files::VendorFiles;
use crate::Source;
use crate::source::shown;

pub(super) const PREAMBLE: &str = "doc: The registers of AMD GPUs, from Mesa's tables.\n";

/// The generations' own files come first, so that they win over those that add to several.
pub(super) struct Files(Vec<File>);

struct File {
    name: String,
    path: String,
    database: Database,
}

#[derive(Deserialize)]
struct Database {
    #[serde(default)]
    enums: HashMap<String, Enum>,
    register_mappings: Option<Vec<Mapping>>,
    #[serde(default)]
    register_types: HashMap<String, Type>,
}

#[derive(Clone, Deserialize)]
struct Enum {
    entries: Vec<Label>,
}

#[derive(Clone, Deserialize)]
struct Label {
    name: String,
    value: u32,
}

#[derive(Deserialize)]
struct Mapping {
    name: String,
    chips: Vec<String>,
    map: Place,
    type_ref: Option<String>,
}

#[derive(Deserialize)]
struct Place {
    at: u32,
    to: String,
}

#[derive(Deserialize)]
struct Type {
    fields: Vec<TypeField>,
}

#[derive(Deserialize)]
struct TypeField {
    name: String,
    /// Low, then high.
    bits: (u32, u32),
    enum_ref: Option<String>,
}

impl Files {
    pub(super) fn read(sources: &[Source], notes: &mut Notes) -> Result<Self, Error> {
        let mut files = Vec::new();
        for source in sources {
            let path = shown(&source.path);
            let database = serde_json::from_str(source.text).map_err(|error| Error::invalid(&path, error))?;
            let name = source.path.file_stem().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
            let file = File { name, path, database };
            file.say_what_is_skipped(notes);
            files.push(file);
        }
        files.sort_by_key(|file| !file.is_of_one_generation());
        let (mut descriptors, others): (Vec<_>, Vec<_>) = files.iter_mut().partition(|file| file.holds_descriptors());
        for file in &mut descriptors {
            for older in others.iter().rev() {
                file.database.take_labels(&older.database);
            }
        }
        Ok(Self(files))
    }
}

impl Database {
    /// From gfx10 on, the tables of descriptors leave out the labels of fields that are as they were.
    fn take_labels(&mut self, older: &Self) {
        for (name, own) in &mut self.register_types {
            let Some(theirs) = older.register_types.get(name) else { continue };
            for field in own.fields.iter_mut().filter(|field| field.enum_ref.is_none()) {
                let same = theirs.fields.iter().find(|other| (&other.name, other.bits) == (&field.name, field.bits));
                if let Some((name, labels)) = same.and_then(|same| older.enums.get_key_value(same.enum_ref.as_ref()?)) {
                    self.enums.entry(name.clone()).or_insert_with(|| labels.clone());
                    field.enum_ref = Some(name.clone());
                }
            }
        }
    }
}

impl VendorFiles for Files {
    fn generations(&self) -> Vec<String> {
        let mappings = self.0.iter().filter(|file| !file.holds_descriptors()).flat_map(File::registers);
        let mut chips: Vec<_> = mappings.flat_map(|mapping| &mapping.chips).collect();
        chips.sort();
        chips.dedup();
        chips.into_iter().map(|chip| spelling::snake(chip)).collect()
    }

    fn table(&self, generation: &str, notes: &mut Notes) -> Result<Table, Error> {
        let (mut table, mut addresses) = (Table::default(), HashMap::new());
        let is_for_generation =
            |mapping: &&Mapping| mapping.chips.iter().any(|chip| spelling::snake(chip) == generation);
        for file in &self.0 {
            for mapping in file.registers().filter(is_for_generation) {
                let (name, address) = (spelling::plain(&mapping.name), mapping.map.at);
                if file.holds_descriptors() {
                    file.record(mapping, &name, &mut table, notes)?;
                } else if let Some(other) =
                    addresses.get(&address).or(table.registers.contains_key(&name).then_some(&name))
                {
                    notes
                        .add(format!("skipped {name} at {address:#x} in {}.json: there is {other} already", file.name));
                } else {
                    let layout =
                        file.record(mapping, mapping.type_ref.as_deref().unwrap_or_default(), &mut table, notes)?;
                    addresses.insert(address, name.clone());
                    table.registers.insert(name, Register { address, layout });
                }
            }
        }
        Ok(table)
    }
}

impl File {
    fn registers(&self) -> impl Iterator<Item = &Mapping> {
        self.database.register_mappings.iter().flatten().filter(|mapping| mapping.map.to == "mm")
    }

    fn is_of_one_generation(&self) -> bool {
        self.registers().all(|mapping| matches!(&mapping.chips[..], [only] if *only == self.name))
    }

    /// These files describe words in memory, and give them made-up addresses.
    fn holds_descriptors(&self) -> bool {
        self.name.ends_with("-rsrc")
    }

    fn say_what_is_skipped(&self, notes: &mut Notes) {
        let name = &self.name;
        match self.database.register_mappings.as_ref().map(|all| all.len() - self.registers().count()) {
            None => notes.add(format!("skipped {name}.json: it has no `register_mappings`")),
            Some(0) => {}
            Some(count) => notes.add(format!("skipped {count} entries of {name}.json: they are not registers")),
        }
        if self.holds_descriptors() {
            notes.add(format!("skipped the made-up addresses of {name}.json: its descriptor words are records"));
        }
    }

    /// Adds the layout of a mapping to the table, under `name` if that is free, and gives the name.
    fn record(
        &self,
        mapping: &Mapping,
        name: &str,
        table: &mut Table,
        notes: &mut Notes,
    ) -> Result<Option<String>, Error> {
        let Some(type_name) = &mapping.type_ref else { return Ok(None) };
        let given = self.database.register_types.get(type_name);
        let given = given.ok_or_else(|| {
            Error::invalid(&self.path, format!("{} has the undefined type {type_name}", mapping.name))
        })?;
        let fields = given.fields.iter().map(|field| self.field(type_name, field, table, notes));
        let layout = Layout::new(4, fields.collect::<Result<_, _>>()?, None, &[]);
        Ok(Some(intern(&mut table.records, name, layout)))
    }

    fn field(&self, type_name: &str, given: &TypeField, table: &mut Table, notes: &mut Notes) -> Result<Field, Error> {
        let (low, high) = given.bits;
        if low > high || high > 31 {
            return Err(Error::invalid(
                &self.path,
                format!("{type_name}.{}: bits {low} to {high} are not in a word", given.name),
            ));
        }
        let (name, width) = (spelling::snake(&given.name), high - low + 1);
        let known = given.enum_ref.as_ref().and_then(|name| {
            self.database.enums.get_key_value(name).or_else(|| {
                notes.add(format!("{type_name}: skipped the labels of {}: there is no enum {name}", given.name));
                None
            })
        });
        let kind = match known {
            Some((name, Enum { entries })) => {
                let labels = spelling::labels(entries.iter().map(|label| (spelling::plain(&label.name), label.value)));
                Kind::Enum(intern(&mut table.enums, name, labels))
            }
            None if width == 1 => Kind::Bool,
            None => Kind::Unsigned,
        };
        Ok(Field { name, start: low, width, hex: width == 32 && known.is_none(), kind, ..Field::default() })
    }
}

/// Each file has its own names, so one name can stand for several things in a generation.
fn intern<T: PartialEq>(known: &mut BTreeMap<String, T>, name: &str, value: T) -> String {
    let name = spelling::plain(name);
    let mut choices = std::iter::once(name.clone()).chain((2..).map(|number| format!("{name}_V{number}")));
    let free = choices.find(|choice| known.get(choice).is_none_or(|other| *other == value)).unwrap_or_default();
    known.insert(free.clone(), value);
    free
}
