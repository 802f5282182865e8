//! Encodes the record lines of a dump, one after another.

use std::collections::HashMap;
use std::io::{self, Write};
use std::vec::Vec;

use super::{Json, JsonError, check_keys, encode_record, values};
use crate::text::{did_you_mean, respelt};
use crate::{Bits, Field, Format, Frame, Framer, Key, Record, Scalar, View};

/// Turns record lines back into a stream, and checks that it reads back as the same records.
#[derive(Debug)]
pub struct StreamEncoder {
    framer: Framer,
    records: HashMap<&'static str, &'static Record>,
    /// What has not been handed on yet.
    bytes: Vec<u8>,
    /// How many bytes have been.
    base: u64,
    count: u64,
    /// The last record and where it starts in `bytes`, until it is handed on.
    last: Option<(&'static Record, usize)>,
}

impl StreamEncoder {
    const PIECE: usize = 256 << 10;

    /// Starts a stream of `format`'s records.
    pub fn new(format: &'static Format, framer: Framer) -> Self {
        let mut records: HashMap<_, _> = framer.stream().records().map(|record| (record.name, record)).collect();
        // Specs that are loaded at run time can hold namesakes, for different generations or engines.
        let admitted: Vec<_> = framer.stream().records().filter(|record| framer.admits(record)).collect();
        records.extend(admitted.into_iter().rev().map(|record| (record.name, record)));
        // A name that only one record shows needs no `_form` beside it.
        for record in format.records.iter().filter(|record| record.label != record.name) {
            let alone = format.records.iter().filter(|other| other.label == record.label).count() == 1;
            if alone && records.contains_key(record.name) {
                records.entry(record.label).or_insert(record);
            }
        }
        Self { framer, records, bytes: Vec::new(), base: 0, count: 0, last: None }
    }

    /// Encodes one line's `name` and `fields`, and gives the result as a reader will see it.
    pub fn record(&mut self, line: &Json<'_>) -> Result<Frame<'_>, JsonError> {
        if matches!(line.get("damaged"), Json::Bool(true)) {
            return Err(JsonError::new("this record was damaged, and the dump holds only part of it"));
        }
        let (record, start) = (self.named(line)?, self.bytes.len());
        let fields = line.get("fields");
        if fields.as_object().is_none() {
            return Err(JsonError::new("the line has no `fields` object"));
        }
        self.write(record, fields).map_err(|error| error.within(Key::Name(record.label)))?;
        self.count += 1;
        self.last = Some((record, start));
        Ok(self.read_back(record, start)?.at(self.base + start as u64))
    }

    /// Whether there has been a record.
    pub fn has_started(&self) -> bool {
        self.count > 0
    }

    /// Changes the bytes of the last record, which must stay one of its size.
    pub fn amend(&mut self, edit: impl FnOnce(&mut [u8])) -> Result<(), JsonError> {
        let Some((record, start)) = self.last else { return Ok(()) };
        edit(&mut self.bytes[start..]);
        self.read_back(record, start).map(drop)
    }

    fn named(&self, line: &Json<'_>) -> Result<&'static Record, JsonError> {
        let label = line.get("name").as_str().ok_or_else(|| JsonError::new("the line has no `name`"))?;
        let name = line.get("fields").get(Key::FORM).as_str().unwrap_or(label);
        let respelt = || self.records.get(respelt(name, self.records.keys().copied())?);
        let Some(&record) = self.records.get(name).or_else(respelt) else {
            let mut known = Vec::from_iter(self.records.keys().copied());
            known.sort_unstable();
            return Err(JsonError::new(format_args!("no record is called `{name}`{}", did_you_mean(name, known))));
        };
        if ![record.label, record.name].iter().any(|known| known.eq_ignore_ascii_case(label.trim_ascii())) {
            return Err(JsonError::new(format_args!("the name is `{label}`, but `{}` is `{name}`", Key::FORM)));
        }
        match self.framer.stream().first {
            Some(first) if (self.count == 0) != (first.id == record.id) => {
                Err(JsonError::new(format_args!("the file has one {}, and it comes first", first.label)))
            }
            _ => Ok(record),
        }
    }

    fn write(&mut self, record: &'static Record, fields: &Json<'_>) -> Result<(), JsonError> {
        let Some(whole) = fields.as_object().and_then(|object| object.get(Key::UNDECODED)) else {
            return self.write_fields(record, fields);
        };
        check_keys(fields, &[Key::UNDECODED, Key::FORM])?;
        self.bytes.extend(values::blob(whole).map_err(|error| error.within(Key::Name(Key::UNDECODED)))?);
        Ok(())
    }

    /// A packet that had no layout when it was dumped has a `body`, which goes after its header as it is.
    fn write_fields(&mut self, record: &'static Record, fields: &Json<'_>) -> Result<(), JsonError> {
        let (generation, start) = (self.framer.generation(), self.bytes.len());
        let outcome = encode_record(record, fields, generation, self.base, &mut self.bytes);
        let is_bare = outcome.is_err()
            && !fields.get("body").is_null()
            && !record.members.iter().any(|member| member.name == "body");
        if !is_bare {
            return outcome;
        }
        let Some((key, opcode, bare)) = self.bare_form(record) else { return outcome };
        self.bytes.truncate(start);
        encode_record(bare, fields, generation, self.base, &mut self.bytes)?;
        key.set(&mut self.bytes[start..], opcode);
        Ok(())
    }

    /// A packet's key and opcode, and the record for unknown packets of its header.
    fn bare_form(&self, record: &Record) -> Option<(Bits, u64, &'static Record)> {
        self.framer.stream().headers.iter().find_map(|header| {
            let own = header
                .entries
                .iter()
                .find(|entry| entry.record.id == record.id && entry.gens.has(self.framer.generation()))?;
            Some((header.key?, own.key?, header.entries.last().filter(|entry| !entry.record.has_layout)?.record))
        })
    }

    /// Guards the framing: no edit may make one record run into the next.
    fn read_back(&self, record: &'static Record, start: usize) -> Result<View<'_>, JsonError> {
        let bytes = &self.bytes[start..];
        let view = match self.framer.stream().first {
            Some(first) if self.count == 1 => View::parse(first, bytes, self.framer.generation()),
            _ => self.framer.frame(bytes),
        };
        match view {
            Ok(view) if view.bytes().len() == bytes.len() => Ok(view),
            Ok(view) => Err(JsonError::new(format_args!(
                "{} of {} bytes would be read back as {} of {}",
                record.label,
                bytes.len(),
                view.record().label,
                view.bytes().len()
            ))),
            Err(error) => Err(JsonError::new(format_args!("{} would not read back: {error}", record.label))),
        }
    }

    /// Hands on what is final, if there is enough of it.
    pub fn pass_on(&mut self, sink: &mut impl Write) -> io::Result<()> {
        if self.bytes.len() >= Self::PIECE
            && self.framer.stream().tally.is_none()
            && self.framer.stream().index.is_none()
        {
            sink.write_all(&self.bytes)?;
            self.base += self.bytes.len() as u64;
            self.bytes.clear();
            self.last = None;
        }
        Ok(())
    }

    /// Ends the stream, and gives the bytes that have not been handed on.
    pub fn finish(mut self) -> Result<Vec<u8>, JsonError> {
        let stream = *self.framer.stream();
        if let Some(first) = stream.first
            && !self.has_started()
        {
            return Err(JsonError::new(format_args!("the file has no {}", first.label)));
        }
        if let Some(field) = stream.tally {
            self.set_tally(field)?;
        }
        match stream.index {
            Some(index) => index.pack(&self.bytes).map_err(JsonError::new),
            None => Ok(self.bytes),
        }
    }

    fn set_tally(&mut self, field: &Field) -> Result<(), JsonError> {
        let count = self.count - 1;
        let raw = count
            .to_raw(field)
            .map_err(|cause| JsonError::new(format_args!("{count} {cause}")).within(Key::Name(field.name)))?;
        field.set_raw(&mut self.bytes, 0, raw);
        Ok(())
    }
}
