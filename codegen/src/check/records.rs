//! Builds a record: declares its parts, lays them out for each generation, and joins the results.

use gpuspec_core::{Field, Gens, Item, Kind, Member, Record, Role};

use super::assemble::Measure;
use super::definitions::Settings;
use super::fields::DeclaredField;
use super::layout::Layout;
use super::members::DeclaredMember;
use super::positions::Origin;
use super::scalars::{self, refuse};
use super::stream::HeaderDraft;
use super::sums::Linear;
use super::{Checker, all, leak, limits, naming, writes};
use crate::syntax::{Fields, Members, RecordSpec, Text, VariantSpec, WriteSpec, keywords};

#[derive(Clone, Copy)]
pub(super) enum State {
    Open,
    Failed,
    Done(&'static Record),
}

/// A record of the format.
pub(super) struct Built {
    pub(super) name: Text,
    pub(super) record: &'static Record,
    pub(super) typed: bool,
    /// Its size in each generation.
    pub(super) measures: Vec<Measure>,
    /// How many records deep it is.
    depth: usize,
}

/// A record with its parts declared.
pub(super) struct Draft<'a> {
    pub(super) name: Text,
    /// All but the layout.
    pub(super) record: Record,
    pub(super) common: Layer<'a>,
    pub(super) variants: Vec<Layer<'a>>,
    pub(super) length: Option<Linear>,
    /// The size that it has even with no fields: its header's, or a register's.
    pub(super) least: u32,
    pub(super) writes: &'a [WriteSpec],
}

/// The part that all variants share, or what one adds.
#[derive(Default)]
pub(super) struct Layer<'a> {
    pub(super) at: Text,
    pub(super) gens: Gens,
    pub(super) size: Option<(Text, u32)>,
    pub(super) when: &'a [(Text, Text)],
    pub(super) fields: Vec<DeclaredField>,
    pub(super) members: Vec<DeclaredMember>,
}

/// The keys that records, variants and registers share.
#[derive(Default)]
pub(super) struct LayerSpec<'a> {
    pub(super) at: Text,
    pub(super) size: Option<Text>,
    pub(super) words: Option<Text>,
    pub(super) when: &'a [(Text, Text)],
    pub(super) fields: Option<&'a Fields>,
    pub(super) sequence: Option<&'a Members>,
}

impl<'a> Checker<'a> {
    pub(super) fn plain_records(&mut self) {
        for defined in self.definitions.records.iter() {
            self.named_record(defined.name);
        }
    }

    /// One of `records`, built when it is first named.
    pub(super) fn named_record(&mut self, name: Text) -> Option<&'static Record> {
        match self.states.get(name.as_str()) {
            Some(State::Done(record)) => return Some(record),
            Some(State::Failed) => return None,
            Some(State::Open) => {
                return self.errors.error(name, format_args!("`{name}` holds itself, so it could never end"));
            }
            None if self.depth >= limits::DEPTH => return self.too_deep(name),
            None => {}
        }
        let defined = self.definitions.records.get(&name)?;
        let (name, spec) = (defined.name, defined.spec);
        self.states.insert(name.as_str(), State::Open);
        self.depth += 1;
        let keys = [
            ("header", spec.header),
            ("opcode", spec.opcode.as_ref().map(|values| values[0].at)),
            ("engines", spec.engines.as_ref().map(|_| spec.at)),
        ];
        let draft = refuse(&keys, "a record; move it to `packets`", self.errors)
            .and_then(|()| self.draft(name, spec, defined.file, None));
        self.depth -= 1;
        let record = draft.and_then(|mut draft| {
            self.mark_tally(&mut draft);
            let layouts = self.layouts(&draft)?;
            self.add(&draft, &layouts, defined.file.typed)
        });
        if record.is_none() {
            self.depth += 1;
            self.check_sound_fields(spec, Origin { byte: 0, big_endian: defined.file.big_endian, implies_word: true });
            self.depth -= 1;
        }
        self.states.insert(name.as_str(), record.map_or(State::Failed, State::Done));
        self.examples(record?, &spec.examples);
        record
    }

    fn too_deep<T>(&mut self, name: Text) -> Option<T> {
        self.errors.error(name, format_args!("records nest over {} deep here", limits::DEPTH))
    }

    /// Joins a draft's layouts into a record of the format.
    pub(super) fn add(&mut self, draft: &Draft<'_>, layouts: &[Layout], typed: bool) -> Option<&'static Record> {
        let (record, measures) = self.assemble(draft, layouts)?;
        let in_fields = record
            .fields
            .iter()
            .filter_map(|field| if let Kind::Record(held) = field.kind { Some(held) } else { None });
        let in_members = record
            .members
            .iter()
            .filter_map(|member| if let Item::Record(held) = member.item { Some(held) } else { None });
        let depth = 1 + in_fields.chain(in_members).map(|held| self.records[held.id as usize].depth).max().unwrap_or(0);
        if depth > limits::DEPTH {
            return self.too_deep(draft.name);
        }
        let specs =
            all(draft.writes.iter().map(|spec| Some((spec, self.gens(spec.span(), draft.common.gens, spec.at)?))));
        let writes = specs.and_then(|specs| writes::rules(&record, &specs, self.errors)).unwrap_or_default();
        let record = Box::leak(Box::new(Record { id: self.records.len() as u32, writes, ..record }));
        self.records.push(Built { name: draft.name, record, typed: typed && record.has_layout, measures, depth });
        Some(record)
    }

    pub(super) fn draft(
        &mut self,
        name: Text,
        spec: &'a RecordSpec,
        file: Settings,
        header: Option<&HeaderDraft>,
    ) -> Option<Draft<'a>> {
        scalars::flag(spec.correction, self.errors);
        let record = Record {
            name: name.as_str(),
            label: spec.name.filter(|&label| naming::is_name(label, self.errors)).unwrap_or(name).as_str(),
            doc: scalars::doc(spec.doc),
            engines: self.engine_set(spec.engines.as_deref(), spec.at)?,
            evidence: scalars::keyword(spec.evidence, keywords::EVIDENCE, self.errors),
            has_layout: header.is_none()
                || spec.fields.is_some()
                || spec.sequence.is_some()
                || spec.variants.is_some()
                || spec.size.or(spec.words).is_some(),
            words: self.words,
            tags: leak(spec.tags.iter().filter(|&&tag| naming::is_name(tag, self.errors)).map(|tag| tag.as_str())),
            ..Record::PLAIN
        };
        let gens = self.gens(spec.span(), self.all_gens, name)?;
        let opcodes = header.map_or(Some(Vec::new()), |header| self.opcodes(name, spec, header, gens))?;
        let gens = opcodes.iter().map(|key| key.gens).reduce(|all, next| all | next).unwrap_or(gens);
        let origin = Origin { byte: 0, big_endian: file.big_endian, implies_word: header.is_none() };
        let RecordSpec { size, words, when, fields, sequence, .. } = spec;
        let common = LayerSpec {
            at: name,
            size: *size,
            words: *words,
            when,
            fields: fields.as_ref(),
            sequence: sequence.as_ref(),
        };
        let common = self.layer(common, origin, gens);
        if let Some(extra) = spec.variants.iter().flatten().nth(limits::LAYOUTS) {
            return self.errors.error(extra.at, format_args!("a record can have at most {} variants", limits::LAYOUTS));
        }
        let variants = all(spec.variants.iter().flatten().map(|variant| self.variant(variant, origin, gens)));
        let length = spec.length.map_or(Some(None), |text| Linear::parse(text, self.errors).map(Some));
        let writes = spec.writes.as_deref().unwrap_or_default();
        let mut draft = Draft { name, record, common: common?, variants: variants?, length: length?, least: 0, writes };
        if let Some(header) = header {
            draft.start_with(header, opcodes);
        }
        Some(draft)
    }

    fn variant(&mut self, spec: &'a VariantSpec, origin: Origin, outer: Gens) -> Option<Layer<'a>> {
        let gens = self.gens(spec.span(), outer, spec.at)?;
        let VariantSpec { at, size, words, when, fields, sequence, .. } = spec;
        self.layer(
            LayerSpec { at: *at, size: *size, words: *words, when, fields: Some(fields), sequence: Some(sequence) },
            origin,
            gens,
        )
    }

    pub(super) fn layer(&mut self, spec: LayerSpec<'a>, origin: Origin, gens: Gens) -> Option<Layer<'a>> {
        let fields = spec.fields.map_or(Some(Vec::new()), |fields| self.fields(fields, origin, gens));
        let members = spec.sequence.map_or(Some(Vec::new()), |members| self.members(members, origin.big_endian, gens));
        let size = match (spec.size, spec.words) {
            (None, None) => None,
            (Some(size), None) => Some((size, scalars::number(size, 0..=limits::FIXED_SIZE, self.errors)?)),
            (None, Some(words)) => Some((words, 4 * scalars::number(words, 0..=limits::FIXED_SIZE / 4, self.errors)?)),
            (Some(_), Some(words)) => return self.errors.error(words, "give `size` or `words`, not both"),
        };
        Some(Layer { at: spec.at, gens, size, when: spec.when, fields: fields?, members: members? })
    }

    fn mark_tally(&self, draft: &mut Draft<'_>) {
        let Some(stream) = self.definitions.stream.filter(|stream| stream.first == Some(draft.name)) else { return };
        let counts =
            |declared: &&mut DeclaredField| Some(declared.name) == stream.count && declared.field.role == Role::Plain;
        draft.common.fields.iter_mut().filter(counts).for_each(|declared| declared.field.role = Role::Tally);
    }
}

impl Draft<'_> {
    /// A packet with no fields of its own.
    pub(super) fn bare(
        name: Text,
        record: Record,
        gens: Gens,
        header: &HeaderDraft,
        opcodes: Vec<DeclaredField>,
    ) -> Self {
        let common = Layer { at: name, gens, ..Layer::default() };
        let mut draft = Self { name, record, common, variants: Vec::new(), length: None, least: 0, writes: &[] };
        draft.start_with(header, opcodes);
        draft
    }

    /// Puts the fields of a packet's header before its own, with `opcodes` in place of the key.
    fn start_with(&mut self, header: &HeaderDraft, opcodes: Vec<DeclaredField>) {
        let own_length = self.length.clone();
        let is_dropped = |name: &str| {
            let unused =
                |own: &Linear| !own.uses(name) && header.length.as_ref().is_some_and(|length| length.uses(name));
            own_length.as_ref().is_some_and(unused)
        };
        let mut fields = Vec::new();
        for declared in header.fields.iter().filter(|declared| !is_dropped(&declared.name)) {
            if opcodes.first().is_some_and(|key| key.name == declared.name) {
                fields.extend(opcodes.iter().cloned());
                continue;
            }
            let replacements = self.common.fields.iter().filter(|own| own.name == declared.name);
            let gens = replacements.fold(declared.gens & self.common.gens, |gens, own| gens - own.gens);
            fields.extend((!gens.is_empty()).then(|| DeclaredField { gens, ..declared.clone() }));
        }
        self.common.fields.splice(..0, fields);
        self.length = own_length.or_else(|| header.length.clone());
        self.least = header.size;
        if !self.record.has_layout {
            self.add_body();
        }
    }

    /// Gives a packet that is known by name only a member for whatever follows its header.
    fn add_body(&mut self) {
        let Some(length) =
            self.length.as_ref().filter(|length| !length.terms.is_empty() || length.constant > self.least.into())
        else {
            return;
        };
        let member = match self.record.words {
            true => Member { name: "body", item: Item::Number(&Field::WORD), stride: Some(4), ..Member::PLAIN },
            false => Member { name: "body", ..Member::PLAIN },
        };
        self.common.members.push(DeclaredMember {
            name: length.at.with(member.name),
            gens: self.common.gens,
            member,
            sum: None,
        });
    }
}
