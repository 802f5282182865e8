//! Headers, packets and the stream that they make.

use gpuspec_core::text::did_you_mean;
use gpuspec_core::{Bits, Engines, Field, Gens, Kind, Record, Role, Stream, Test};

use super::definitions::{Defined, Settings};
use super::dispatch::Packet;
use super::fields::DeclaredField;
use super::positions::Origin;
use super::sums::Linear;
use super::{Checker, all, limits, naming, scalars};
use crate::names;
use crate::syntax::{HeaderSpec, RecordSpec, StreamSpec, Text, keywords};

/// A header with its fields declared.
pub(super) struct HeaderDraft {
    pub(super) name: Text,
    pub(super) doc: &'static str,
    pub(super) size: u32,
    pub(super) fields: Vec<DeclaredField>,
    pub(super) length: Option<Linear>,
    pub(super) key: Option<(Text, Bits)>,
    pub(super) tests: Vec<Test>,
}

impl<'a> Checker<'a> {
    pub(super) fn body_is_words(&mut self) -> bool {
        let body = self.definitions.stream.and_then(|stream| stream.body);
        scalars::keyword(body, keywords::BODY, self.errors).unwrap_or(false)
    }

    pub(super) fn stream(&mut self) -> Option<Stream> {
        let definitions = self.definitions;
        let Some(spec) = definitions.stream else {
            let stray = definitions
                .packets
                .iter()
                .map(|packet| packet.name)
                .chain(definitions.headers.iter().map(|header| header.name))
                .next()?;
            return self.errors.error(
                stray,
                format_args!("`{stray}` needs a `stream`, and the format `{}` has none", definitions.name),
            );
        };
        let keeps_misfits = scalars::keyword(spec.misfits, keywords::MISFITS, self.errors).unwrap_or(false);
        let headers = self.headers(spec);
        let [first, record] =
            [spec.first, spec.record].map(|name| name.map_or(Some(None), |name| self.stream_record(name).map(Some)));
        if spec.record.is_some() != definitions.headers.is_empty() {
            return self
                .errors
                .error(spec.record.unwrap_or(spec.at), "a stream has either `headers` or one `record` that repeats");
        }
        let tally = spec.count.map_or(Some(None), |name| self.tally(name, first?).map(Some));
        Some(Stream { first: first?, tally: tally?, record: record?, headers: headers?, keeps_misfits })
    }

    fn stream_record(&mut self, name: Text) -> Option<&'static Record> {
        if self.definitions.records.get(&name).is_none() {
            let hint = did_you_mean(&name, self.definitions.records.names());
            return self.errors.error(name, format_args!("`{name}` is not one of `records`{hint}"));
        }
        let record = self.named_record(name)?;
        self.ends(record, name)
    }

    /// Checks that a record of a stream has an end, and that it comes after the start.
    pub(super) fn ends(&mut self, record: &'static Record, at: Text) -> Option<&'static Record> {
        let measures = &self.records[record.id as usize].measures;
        let mut present = (record.gens & self.all_gens).iter().map(|generation| measures[usize::from(generation.0)]);
        let Some(measure) = present.find(|measure| measure.is_open || measure.least == 0) else { return Some(record) };
        let why = if measure.is_open { "takes all that is left; give it a `length`" } else { "can be empty" };
        self.errors.error(at, format_args!("the stream could never end: `{}` {why}", record.name))
    }

    fn tally(&mut self, name: Text, first: Option<&'static Record>) -> Option<&'static Field> {
        let counts = |field: &&Field| {
            field.role == Role::Tally
                && field.kind == Kind::Unsigned
                && field.shift == 0
                && field.count.is_none()
                && field.shapes == gpuspec_core::Shapes::ALL
        };
        let found = first.and_then(|first| first.fields.iter().find(counts));
        found.or_else(|| {
            self.errors
                .error(name, format_args!("`{name}` must be an unsigned field that the `first` record always has"))
        })
    }

    fn headers(&mut self, stream: &StreamSpec) -> Option<&'static [gpuspec_core::Header]> {
        let definitions = self.definitions;
        let drafts: Vec<_> = definitions.headers.iter().map(|header| self.header(header)).collect();
        let mut packets: Vec<Vec<Packet>> = drafts.iter().map(|_| Vec::new()).collect();
        let mut valid = true;
        for defined in definitions.packets.iter() {
            let packet = self.header_index(defined.spec.header.or(stream.header), defined.name).and_then(|index| {
                Some((index, self.packet(defined.name, defined.spec, defined.file, drafts[index].as_ref()?)?))
            });
            valid &= packet.map(|(index, packet)| packets[index].push(packet)).is_some();
        }
        let label = stream.unknown.filter(|&label| naming::is_name(label, self.errors)).map_or("UNKNOWN", Text::as_str);
        let mut headers: Vec<_> =
            drafts.into_iter().zip(packets).filter_map(|(header, packets)| Some((header?, packets))).collect();
        for (header, packets) in &mut headers {
            packets.extend(self.unknown_packet(header, packets, label));
        }
        self.dispatch(headers).filter(|_| valid)
    }

    fn header_index(&mut self, name: Option<Text>, packet: Text) -> Option<usize> {
        let headers = &self.definitions.headers;
        let Some(name) = name else {
            return self
                .errors
                .error(packet, format_args!("`{packet}` needs a `header`, as the stream gives no default"));
        };
        let index = headers.iter().position(|header| header.name == name);
        index.or_else(|| {
            self.errors.error(name, format_args!("unknown header `{name}`{}", did_you_mean(&name, headers.names())))
        })
    }

    fn header(&mut self, defined: &Defined<'_, HeaderSpec>) -> Option<HeaderDraft> {
        let Defined { name, spec, file } = *defined;
        let mut fields = self.fields(
            &spec.fields,
            Origin { byte: 0, big_endian: file.big_endian, implies_word: true },
            self.all_gens,
        )?;
        let length = spec.length.map_or(Some(None), |text| Linear::parse(text, self.errors).map(Some))?;
        all(fields.iter_mut().map(|declared| {
            declared.field.in_header = true;
            let recognises = declared.field.role == Role::Constant || Some(declared.name) == spec.key;
            let field = &declared.field;
            let plain =
                field.high.is_empty() && field.count.is_none() && !declared.optional && declared.computed.is_none();
            if !field.is_number() || !plain || (recognises && declared.gens != self.all_gens) {
                return self.errors.error(
                    declared.name,
                    "a header holds plain numbers, and its constants and key are the same in all generations",
                );
            }
            Some(())
        }))?;
        let end = fields.iter().map(|declared| declared.field.end() as u32).fold(1, u32::max);
        let size = scalars::optional_number(spec.size, end..=limits::FIXED_SIZE, self.errors)?.unwrap_or(end);
        let key = spec.key.map_or(Some(None), |key| {
            let found = fields.iter().find(|declared| declared.name == key && declared.field.role == Role::Plain);
            let hint = || did_you_mean(&key, fields.iter().map(|declared| declared.name.as_str()));
            found
                .map(|declared| Some((key, declared.field.bits)))
                .or_else(|| self.errors.error(key, format_args!("the header has no plain field `{key}`{}", hint())))
        })?;
        let constants = fields.iter().map(|declared| declared.field).filter(|field| field.role == Role::Constant);
        let tests = constants
            .map(|field| Test { name: field.name, bits: field.bits, low: field.preset, high: field.preset })
            .collect();
        Some(HeaderDraft { name, doc: scalars::doc(spec.doc), size, fields, length, key, tests })
    }

    /// The header's key as a constant field, for each opcode that the packet has.
    pub(super) fn opcodes(
        &mut self,
        name: Text,
        spec: &RecordSpec,
        header: &HeaderDraft,
        gens: Gens,
    ) -> Option<Vec<DeclaredField>> {
        let Some(values) = &spec.opcode else { return Some(Vec::new()) };
        let Some(key) = header.key.and_then(|(key, _)| header.fields.iter().find(|declared| declared.name == key))
        else {
            return self
                .errors
                .error(values[0].at, format_args!("the header `{}` has no `key` for an opcode", header.name));
        };
        let constant = |value: &super::enums::Numbered| DeclaredField {
            gens: value.gens,
            field: Field { role: Role::Constant, preset: value.value, ..key.field },
            ..key.clone()
        };
        Some(self.numbered(name, values, key.field.bits.max(), gens)?.iter().map(constant).collect())
    }

    fn packet(&mut self, name: Text, spec: &'a RecordSpec, file: Settings, header: &HeaderDraft) -> Option<Packet<'a>> {
        let packet = self.draft(name, spec, file, Some(header)).and_then(|draft| {
            Some(Packet { layouts: self.layouts(&draft)?, draft, typed: file.typed, examples: &spec.examples })
        });
        packet.or_else(|| {
            self.check_sound_fields(spec, Origin { byte: 0, big_endian: file.big_endian, implies_word: false });
            self.stand_in(name, spec, header)
        })
    }

    /// The packet that takes whatever the others leave of a header with a length.
    fn unknown_packet(
        &mut self,
        header: &HeaderDraft,
        packets: &[Packet<'_>],
        label: &'static str,
    ) -> Option<Packet<'a>> {
        header.length.as_ref()?;
        let routes = packets
            .iter()
            .filter(|packet| packet.draft.record.engines == Engines::ALL)
            .flat_map(|packet| packet.routes(header));
        let gens = routes
            .filter(|route| route.key.is_none() && route.tests.is_empty())
            .fold(self.all_gens, |gens, route| gens - route.gens);
        gens.lowest()?;
        let name = header.name.with(names::shouty(&format!("unknown_{}", header.name)));
        let record = Record {
            name: name.as_str(),
            label,
            doc: "A packet that no other entry matches.",
            has_layout: false,
            words: self.words,
            ..Record::PLAIN
        };
        let draft = super::records::Draft::bare(name, record, gens, header, Vec::new());
        Some(Packet { layouts: self.layouts(&draft)?, draft, typed: false, examples: &[] })
    }
}
