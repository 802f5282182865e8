//! Reads the XML files of Mesa's `src/intel/genxml`.

mod commands;
mod fields;
mod layouts;
mod xml;

use std::collections::HashMap;
use std::mem::discriminant;

pub(super) use commands::{PREAMBLE, settle_clashes};
use layouts::Builder;
use xml::{Class, File, Item, Items};

use super::notes::Notes;
use super::table::{Register, Table};
use super::vendor_files::VendorFiles;
use super::{Error, spelling};
use crate::Source;

pub(super) struct Files(Vec<File>);

impl Files {
    pub(super) fn read(sources: &[Source], notes: &mut Notes) -> Result<Self, Error> {
        sources.iter().filter_map(|source| File::read(source, notes).transpose()).collect::<Result<_, _>>().map(Self)
    }

    /// What a file imports and does not exclude, with its own items in place of their namesakes.
    fn items<'a>(
        &'a self,
        file: &'a File,
        done: &mut HashMap<&'a str, Items<'a>>,
        depth: usize,
    ) -> Result<Items<'a>, Error> {
        if let Some(items) = done.get(&*file.name) {
            return Ok(items.clone());
        }
        let invalid = |problem: String| Error::invalid(&file.path, problem);
        if depth > xml::DEPTH {
            return Err(invalid(format!("it imports itself, or imports nest over {} deep", xml::DEPTH)));
        }
        let mut items = Items::new();
        for (name, excluded) in &file.imports {
            let other = self.0.iter().find(|other| other.name == *name);
            let other = other.ok_or_else(|| invalid(format!("it imports {name}, which is not in its folder")))?;
            let imported = self.items(other, done, depth + 1)?.into_values().flatten();
            imported.filter(|item| !excluded.contains(&item.name)).for_each(|item| put(&mut items, item));
        }
        file.items.iter().for_each(|item| put(&mut items, item));
        done.insert(&file.name, items.clone());
        Ok(items)
    }
}

fn put<'a>(items: &mut Items<'a>, item: &'a Item) {
    let namesakes = items.entry(&item.name).or_default();
    namesakes.retain(|other| discriminant(&other.class) != discriminant(&item.class));
    namesakes.push(item);
}

impl VendorFiles for Files {
    fn generations(&self) -> Vec<String> {
        self.0.iter().map(|file| file.generation.clone()).collect()
    }

    /// A generation can have a second file, of ray-tracing structures.
    fn table(&self, generation: &str, notes: &mut Notes) -> Result<Table, Error> {
        let (mut items, mut done) = (Items::new(), HashMap::new());
        for file in self.0.iter().filter(|file| file.generation == generation) {
            self.items(file, &mut done, 0)?.into_values().flatten().for_each(|item| put(&mut items, item));
        }
        let mut builder = Builder::new(&items, notes);
        let mut addresses = HashMap::new();
        for &item in items.values().flatten() {
            let name = spelling::plain(&item.name);
            match &item.class {
                Class::Enum(values) => {
                    let labels = builder.labels(&item.name, values, 32);
                    builder.table.enums.insert(name, labels);
                }
                Class::Struct => _ = builder.record(item)?,
                &Class::Register { address } => match addresses.get(&address) {
                    Some(other) => {
                        builder.notes.add(format!("skipped {name} at {address:#x}: there is {other} already"))
                    }
                    None => {
                        let layout = builder.record(item)?.tail.is_none().then(|| name.clone());
                        builder.table.registers.insert(name.clone(), Register { address, layout });
                        addresses.insert(address, name);
                    }
                },
                Class::Instruction { bias, engines } => {
                    let packet = builder.packet(item, *bias, engines.as_deref())?;
                    builder.table.packets.extend(packet.map(|packet| (name, packet)));
                }
            }
        }
        Ok(builder.table)
    }
}
