//! Declares the parts of a record.

use gpuspec_core::{Gens, Record, Role};

use super::context::Lowering;
use super::definitions::Settings;
use super::{groups, index, members};
use crate::check::parts::collect::{all, if_given};
use crate::check::parts::drafts::{Declarations, Draft};
use crate::check::parts::linear::Linear;
use crate::check::read::positions::Anchor;
use crate::check::read::{names, scalars};
use crate::limits;
use crate::syntax::{Fields, Members, RecordSpec, Text, VariantSpec, keywords};

/// The keys that records, variants and registers share.
#[derive(Default)]
struct SharedKeys<'a> {
    at: Text,
    size: Option<Text>,
    words: Option<Text>,
    when: &'a [(Text, Text)],
    fields: Option<&'a Fields>,
    sequence: Option<&'a Members>,
}

/// One of `records`.
pub fn record<'a>(cx: &mut Lowering<'_>, name: Text, spec: &'a RecordSpec, file: Settings) -> Option<Draft<'a>> {
    let gens = cx.gens(spec.span(), cx.lineup.all, name)?;
    let mut draft = declare(cx, name, spec, Anchor::of_record(file.big_endian), gens)?;
    let Some(stream) = cx.definitions.stream else { return Some(draft) };
    for declared in draft.common.fields.iter_mut().filter(|declared| declared.field.role == Role::Plain) {
        declared.field.role = index::role(stream, name, declared.name).unwrap_or(Role::Plain);
    }
    Some(draft)
}

/// The layout of a register that has its own `fields`.
pub fn register<'a>(
    cx: &mut Lowering<'_>,
    name: Text,
    record: Record,
    fields: &'a Fields,
    gens: Gens,
    file: Settings,
) -> Option<Draft<'a>> {
    let keys = SharedKeys { at: name, fields: Some(fields), ..SharedKeys::default() };
    let common = declarations(cx, keys, Anchor::of_record(file.big_endian), gens)?;
    Some(Draft::plain(name, Record { words: cx.words, ..record }, common))
}

/// What a record's or a packet's own keys say, within `gens`.
pub fn declare<'a>(
    cx: &mut Lowering<'_>,
    name: Text,
    spec: &'a RecordSpec,
    anchor: Anchor,
    gens: Gens,
) -> Option<Draft<'a>> {
    scalars::flag(spec.correction, cx.errors);
    let record = Record {
        name: name.as_str(),
        label: spec.name.filter(|&label| names::is_name(label, cx.errors)).unwrap_or(name).as_str(),
        doc: scalars::doc(spec.doc),
        engines: cx.engine_set(spec.engines.as_deref(), spec.at)?,
        evidence: scalars::keyword(spec.evidence, keywords::EVIDENCE, cx.errors),
        words: cx.words,
        tags: names::tags(&spec.tags, cx.errors),
        ..Record::PLAIN
    };
    let (fields, sequence) = (spec.fields.as_ref(), spec.sequence.as_ref());
    let keys = SharedKeys { at: name, size: spec.size, words: spec.words, when: &spec.when, fields, sequence };
    let common = declarations(cx, keys, anchor, gens);
    if let Some(extra) = spec.variants.iter().flatten().nth(limits::LAYOUTS) {
        return cx.errors.error(extra.at, format_args!("a record can have at most {} variants", limits::LAYOUTS));
    }
    let variants = all(spec.variants.iter().flatten().map(|spec| variant(cx, spec, anchor, gens)));
    let length = if_given(spec.length, |text| Linear::parse(text, cx.errors));
    Some(Draft { name, record, common: common?, variants: variants?, length: length?, least: 0, spec: Some(spec) })
}

fn variant<'a>(cx: &mut Lowering<'_>, spec: &'a VariantSpec, anchor: Anchor, outer: Gens) -> Option<Declarations<'a>> {
    let gens = cx.gens(spec.span(), outer, spec.at)?;
    let VariantSpec { at, size, words, when, fields, sequence, .. } = spec;
    declarations(
        cx,
        SharedKeys { at: *at, size: *size, words: *words, when, fields: Some(fields), sequence: Some(sequence) },
        anchor,
        gens,
    )
}

fn declarations<'a>(
    cx: &mut Lowering<'_>,
    spec: SharedKeys<'a>,
    anchor: Anchor,
    gens: Gens,
) -> Option<Declarations<'a>> {
    let fields = spec.fields.map_or(Some(Vec::new()), |specs| groups::all_fields(cx, specs, anchor, gens));
    let members = spec.sequence.map_or(Some(Vec::new()), |specs| members::declare(cx, specs, anchor.big_endian, gens));
    let size = match (spec.size, spec.words) {
        (None, None) => None,
        (Some(size), None) => Some((size, scalars::number(size, 0..=limits::FIXED_SIZE, cx.errors)?)),
        (None, Some(words)) => Some((words, 4 * scalars::number(words, 0..=limits::FIXED_SIZE / 4, cx.errors)?)),
        (Some(_), Some(words)) => return cx.errors.error(words, "give `size` or `words`, not both"),
    };
    Some(Declarations { at: spec.at, gens, size, when: spec.when, fields: fields?, members: members? })
}
