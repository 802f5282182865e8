//! Looks a name or a number up in one format.

use super::{Explanation, Subject, Words};
use crate::capture::{Error, Options};
use crate::json::{Json, encode_record};
use crate::text::printable;
use crate::{Engine, Format, Generation, Record};

/// A format, as the options narrow it.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub(super) spec: &'static Format,
    pub(super) generation: Option<Generation>,
    pub(super) engine: Option<Engine>,
}

impl Scope {
    pub(super) fn all(options: &Options) -> Result<Vec<Self>, Error> {
        let mut specs = match &options.format {
            Some(format) => vec![crate::formats::kind(format, &options.specs)?.spec],
            None => crate::formats::specs(&options.specs).collect(),
        };
        specs.dedup_by_key(|spec| spec.name);
        if let (Some(name), None) = (&options.generation, &options.format) {
            let choices: Vec<_> = specs.iter().flat_map(|spec| spec.generations).copied().collect();
            if !choices.iter().any(|choice| choice.eq_ignore_ascii_case(name)) {
                return Err(Error::Usage(format!(
                    "unknown generation `{}`; the choices are {}",
                    printable(name),
                    choices.join(", ")
                )));
            }
            specs.retain(|spec| spec.generation(name).is_some());
        }
        let scope = |built_in| {
            let spec = options.specs.get(built_in)?;
            let engine = if spec.engines.is_empty() { None } else { options.engine(spec)? };
            Ok(Self { spec, generation: options.generation(spec)?, engine })
        };
        specs.into_iter().map(scope).collect()
    }

    pub(super) fn every_subject(self) -> impl Iterator<Item = Subject> {
        let registers = self.spec.registers.iter().map(Subject::Register);
        let records = self.spec.records.iter().map(|&record| Subject::Record(record));
        registers.chain(records).chain(self.spec.enums.iter().map(|&labels| Subject::Enum(labels)))
    }

    pub(super) fn subjects(self, name: &str) -> impl Iterator<Item = Subject> {
        // A register stands for the record that gives its fields.
        let is_register = self.spec.registers.iter().any(|register| register.name.eq_ignore_ascii_case(name));
        self.every_subject().filter(move |subject| {
            subject.name().eq_ignore_ascii_case(name)
                && is_register == matches!(subject, Subject::Register(_))
                && self.generation.is_none_or(|generation| subject.gens().has(generation))
        })
    }

    pub(super) fn by_name(self, name: &str, values: &[u32]) -> Result<Vec<Explanation>, Error> {
        let explain = |subject| {
            if !values.is_empty() && self.generation.is_none() && !self.spec.generations.is_empty() {
                return Err(Error::Usage(format!(
                    "to decode a value, give --gen with one of {}",
                    self.spec.generations.join(", ")
                )));
            }
            let words = match subject {
                _ if values.is_empty() => None,
                Subject::Record(record) if self.is_packet(record) => Some(self.packet_words(record, values)),
                Subject::Record(_) | Subject::Register(_) | Subject::Enum(_) => {
                    Some(Words::new(values, self.size_of(subject)))
                }
            };
            Ok(self.explanation(subject, words))
        };
        self.subjects(name).map(explain).collect()
    }

    pub(super) fn by_number(self, number: u32, values: &[u32]) -> Vec<Explanation> {
        let generation = self.generation.unwrap_or_default();
        // Mesa quotes byte addresses, where Linux and umr quote word addresses.
        let registers = [Some(number), number.checked_mul(4)]
            .into_iter()
            .flatten()
            .filter_map(|address| self.spec.register(address, generation));
        let register = |register| {
            let subject = Subject::Register(register);
            self.explanation(subject, (!values.is_empty()).then(|| Words::new(values, self.size_of(subject))))
        };
        let found: Vec<_> = registers.map(register).collect();
        // Any small number is a valid header of some kind, and far more likely an address that has no name.
        let is_address = !self.spec.registers.is_empty() && number < 1 << 24;
        let packet = self.framed(&[&[number], values].concat()).filter(|_| !is_address);
        found
            .into_iter()
            .chain(packet.map(|(record, words)| self.explanation(Subject::Record(record), Some(words))))
            .collect()
    }

    /// The packet that `words` start, padded to the length that its header gives.
    fn framed(self, words: &[u32]) -> Option<(&'static Record, Words)> {
        const LONGEST: usize = 1 << 18;
        let (generation, padded) = (self.generation.unwrap_or_default(), Words::new(words, LONGEST + 8));
        let view = self.spec.stream?.frame(&padded.bytes, generation, self.engine).ok()?;
        Some((view.record(), Words::new(words, view.bytes().len())))
    }

    /// `values` are the whole packet if they start with its header, and otherwise the words after that.
    fn packet_words(self, record: &'static Record, values: &[u32]) -> Words {
        if let Some((_, words)) = self.framed(values).filter(|(found, _)| found.id == record.id) {
            return words;
        }
        let (generation, mut usual) = (self.generation.unwrap_or_default(), Vec::new());
        // A packet that has no valid default still has its header written.
        let _ = encode_record(record, &Json::Object(Default::default()), generation, 0, &mut usual);
        let header = usual.first_chunk().copied().map_or(0, u32::from_le_bytes);
        let mut words = Words::new(&[&[header], values].concat(), usual.len());
        if let Some(rule) = record.length_rule(generation).filter(|rule| rule.least as usize <= words.bytes.len()) {
            let size = words.bytes.len() as u64;
            let _ = rule.sum.solve(&mut words.bytes, size);
        }
        words.missing[0] = true;
        words
    }

    fn is_packet(self, record: &Record) -> bool {
        self.spec
            .stream
            .iter()
            .flat_map(|stream| stream.headers)
            .flat_map(|header| header.entries)
            .any(|entry| entry.record.id == record.id)
    }

    fn size_of(self, subject: Subject) -> usize {
        let shapes = subject.layout().into_iter().flat_map(|record| record.shapes);
        shapes
            .filter(|shape| shape.gens.has(self.generation.unwrap_or_default()))
            .map(|shape| shape.size as usize)
            .min()
            .unwrap_or(0)
    }

    fn explanation(self, subject: Subject, words: Option<Words>) -> Explanation {
        Explanation { spec: self.spec, generation: self.generation, subject, words }
    }
}
