//! One format, as the options narrow it.

use super::reading::{FieldDoc, Match, Reading};
use super::subject::Subject;
use super::words::Words;
use crate::capture::{Error, Options, unknown};
use crate::report::{Fields, Hex};
use crate::{Engine, Engines, Entry, Format, Generation, Gens, Record, Register, describe};

#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub(super) spec: &'static Format,
    pub(super) generation: Option<Generation>,
    pub(super) engine: Option<Engine>,
}

impl Scope {
    /// The formats that have the generation and the engine that `options` name.
    pub(super) fn all(formats: &[&'static Format], options: &Options) -> Result<Vec<Self>, Error> {
        let has_generation =
            |spec: &Format| options.generation.as_ref().is_none_or(|name| spec.generation(name).is_some());
        // Laying specs over a format takes time, so that is done for all only if they must bring the generation.
        let is_built_in = formats.iter().any(|spec| has_generation(spec));
        let wanted = formats.iter().filter(|spec| !is_built_in || has_generation(spec));
        let mut specs = wanted.map(|spec| options.specs.get(spec)).collect::<Result<Vec<_>, _>>()?;
        if let Some(name) = &options.generation {
            keep(&mut specs, "generation", name, |spec| spec.generations, has_generation)?;
        }
        if let Some(name) = &options.engine {
            keep(&mut specs, "engine", name, |spec| spec.engines, |spec| spec.engine(name).is_some())?;
        }
        let scope = |spec| Ok(Self { spec, generation: options.generation(spec)?, engine: options.engine(spec)? });
        specs.into_iter().map(scope).collect()
    }

    pub(super) fn gens(self) -> Gens {
        self.generation.map_or(self.spec.gens(), |generation| Gens::from_iter([generation]))
    }

    /// The generation, which the user must give for `purpose` if the format has any.
    pub(super) fn required_generation(self, purpose: &str) -> Result<Generation, Error> {
        match self.generation {
            None if !self.spec.generations.is_empty() => {
                Err(Error::Usage(format!("{purpose}, give --gen with one of {}", self.spec.generations.join(", "))))
            }
            generation => Ok(generation.unwrap_or_default()),
        }
    }

    /// All that has a name, in the generation and on the engine.
    pub(super) fn subjects(self) -> impl Iterator<Item = Subject> {
        let registers = self.spec.registers.iter().map(Subject::Register);
        let records = self.spec.records.iter().map(|&record| Subject::Record(record));
        let enums = self.spec.enums.iter().map(|&labels| Subject::Enum(labels));
        let labels =
            self.spec.enums.iter().flat_map(|&labels| labels.labels.iter().map(|label| Subject::Label(labels, label)));
        registers.chain(records).chain(enums).chain(labels).filter(move |subject| {
            subject.gens().meets(self.gens()) && self.engine.is_none_or(|engine| subject.engines().has(engine))
        })
    }

    pub(super) fn named(self, name: &str) -> Vec<Subject> {
        let mut found: Vec<_> = self.subjects().filter(|subject| subject.name().eq_ignore_ascii_case(name)).collect();
        let registers = found.iter().filter(|subject| matches!(subject, Subject::Register(_)));
        let register_gens = registers.fold(Gens::NONE, |gens, register| gens | register.gens());
        let has_more_than_labels = found.iter().any(|subject| !matches!(subject, Subject::Label(..)));
        found.retain(|&subject| match subject {
            // A register stands for the record that gives its fields.
            Subject::Record(record) => {
                self.entries(record).next().is_some() || (self.gens() - register_gens).meets(record.gens)
            }
            Subject::Label(..) => !has_more_than_labels,
            Subject::Register(_) | Subject::Enum(_) => true,
        });
        found
    }

    /// The ways in which a header leads to `record`. There are none unless it is a packet.
    fn entries(self, record: &Record) -> impl Iterator<Item = &'static Entry> {
        let headers = self.spec.stream.map(|stream| stream.headers).unwrap_or_default();
        let entries = headers.iter().flat_map(|header| header.entries);
        entries.filter(move |entry| entry.record.id == record.id && entry.gens.meets(self.gens()))
    }

    /// For a packet, `values` are all of it if they start with its header, and otherwise the words after that.
    pub(super) fn words_of(self, subject: Subject, values: &[u32]) -> Option<Words> {
        if values.is_empty() {
            return None;
        }
        let generation = self.generation.unwrap_or_default();
        let Some(record) = subject.record() else { return Some(Words::new(values, 0)) };
        let Some(stream) = self.spec.stream.filter(|_| self.entries(record).next().is_some()) else {
            let sizes = record.shapes_in(generation).iter().map(|shape| record.shape(shape).size as usize);
            return Some(Words::new(values, sizes.min().unwrap_or(0)));
        };
        let engine = self.engine.or(record.engines.lowest());
        let whole = Words::framed(stream, values, generation, engine).filter(|(found, _)| found.id == record.id);
        Some(whole.map_or_else(|| Words::after_header(record, values, generation), |(_, words)| words))
    }

    pub(super) fn engine_names(self, engines: Engines) -> Vec<&'static str> {
        let names =
            Vec::from_iter(engines.iter().map_while(|engine| self.spec.engines.get(usize::from(engine.0)).copied()));
        if names.len() < self.spec.engines.len() { names } else { Vec::new() }
    }

    pub(super) fn reading(self, subject: Subject, matched: Match, words: Option<Words>) -> Reading {
        let mut reading = Reading {
            format: self.spec.name,
            name: subject.name(),
            matched,
            gens: describe::generations(self.spec, subject.gens()),
            engines: self.engine_names(subject.engines()),
            doc: subject.doc(),
            address: None,
            other_addresses: Vec::new(),
            opcode: None,
            label_of: None,
            value: words.as_ref().map(|words| Hex(words.first().into())),
            size: None,
            fields: None,
            notes: Vec::new(),
            layout: String::new(),
            field_docs: Vec::new(),
        };
        match subject {
            Subject::Record(record) => {
                let mut keys = self.entries(record).map(|entry| entry.key);
                let first = keys.next().flatten();
                (reading.opcode, reading.value) = (first.filter(|_| keys.all(|key| key == first)).map(Hex), None);
                self.show_record(Some(record), words, &mut reading);
            }
            Subject::Register(register) => {
                reading.address = Some(Hex(register.address.into()));
                self.show_record(register.layout, words, &mut reading);
                // The heading has its engines.
                let traits = describe::register_traits(self.spec, &Register { engines: Engines::ALL, ..*register });
                if !traits.is_empty() {
                    reading.layout.insert_str(0, &format!("register: {traits}\n"));
                }
            }
            Subject::Enum(labels) => {
                let wanted = labels.labels.iter().filter(|label| label.gens.meets(self.gens()));
                let wanted = wanted.filter(|label| words.as_ref().is_none_or(|words| words.first() == label.value));
                reading.layout = describe::labels(self.spec, wanted);
                if reading.layout.is_empty() {
                    reading.notes.push("it has no such label here".into());
                }
            }
            Subject::Label(labels, label) => {
                (reading.label_of, reading.value) = (Some(labels.name), Some(Hex(label.value.into())));
            }
        }
        reading
    }

    /// Adds the layout, and the fields that `words` give.
    fn show_record(self, record: Option<&'static Record>, words: Option<Words>, reading: &mut Reading) {
        if record.is_none_or(|record| !record.has_layout) {
            reading.notes.push("it has no layout here; --specs can give it one".into());
        }
        let Some(record) = record else { return };
        if record.has_layout {
            reading.layout = describe::layouts(self.spec, record, self.gens());
        }
        let shapes = describe::shapes(record, self.gens());
        for field in record.fields.iter().filter(|field| !field.in_header && !field.doc.is_empty()) {
            let doc = FieldDoc { name: field.name, doc: field.doc };
            if shapes.iter().any(|&shape| field.shapes.has(shape)) && !reading.field_docs.contains(&doc) {
                reading.field_docs.push(doc);
            }
        }
        let Some(words) = words else { return };
        let frame = words.frame(record, self.generation.unwrap_or_default());
        if frame.is_none_or(|frame| frame.view.shape().is_none()) {
            reading.notes.push("no layout fits these words".into());
        }
        if let Some(frame) = frame {
            let size = frame.view.bytes().len();
            (reading.size, reading.fields) = (Some(size), Some(Fields::of(&frame)));
            if words.count_after(size) > 0 {
                reading.notes.push(format!("it ends before the last {} of the words", words.count_after(size)));
            }
        }
    }
}

/// Keeps the formats that have the generation or engine `name`. One must.
fn keep(
    specs: &mut Vec<&'static Format>,
    what: &str,
    name: &str,
    choices: fn(&Format) -> &'static [&'static str],
    has_it: impl Fn(&Format) -> bool,
) -> Result<(), Error> {
    let mut all = Vec::new();
    for choice in specs.iter().flat_map(|spec| choices(spec)) {
        if !all.contains(choice) {
            all.push(*choice);
        }
    }
    specs.retain(|spec| has_it(spec));
    match (specs.is_empty(), all.is_empty()) {
        (false, _) => Ok(()),
        (true, true) => Err(Error::Usage(format!("no {what} applies here"))),
        (true, false) => Err(unknown(what, name, &all)),
    }
}
