//! Declares a packet: a record that starts with a header's fields.

use gpuspec_core::{Engines, Field, Gens, Item, Member, Record, Role};

use super::context::Lowering;
use super::definitions::Settings;
use super::drafts;
use crate::check::parts::collect::all;
use crate::check::parts::coverage::Coverage;
use crate::check::parts::drafts::{Declarations, DeclaredField, DeclaredMember, Draft, HeaderDraft, PacketDraft};
use crate::check::parts::linear::Linear;
use crate::check::parts::routes;
use crate::check::read::positions::Anchor;
use crate::check::read::scalars;
use crate::limits;
use crate::names::shouty;
use crate::syntax::{RecordSpec, Text};

pub fn declare<'a>(
    cx: &mut Lowering<'_>,
    name: Text,
    spec: &'a RecordSpec,
    file: Settings,
    header: &HeaderDraft,
) -> Option<Draft<'a>> {
    let gens = cx.gens(spec.span(), cx.lineup.all, name)?;
    let opcodes = opcodes(cx, name, spec, header, gens)?;
    let gens = gens_of(&opcodes).unwrap_or(gens);
    let mut draft = drafts::declare(cx, name, spec, Anchor::of_packet(file.big_endian), gens)?;
    draft.record.has_layout = spec.fields.is_some()
        || spec.sequence.is_some()
        || spec.variants.is_some()
        || spec.size.or(spec.words).is_some();
    start_with(&mut draft, header, &opcodes);
    Some(draft)
}

/// A packet with only its opcode, if nothing else could tell it from another.
pub fn stand_in<'a>(cx: &mut Lowering<'_>, name: Text, spec: &RecordSpec, header: &HeaderDraft) -> Option<Draft<'a>> {
    let mut fields = spec.fields.iter().flat_map(|fields| fields.iter()).flat_map(|(_, field)| field.iter());
    if !spec.when.is_empty() || fields.any(|field| field.r#const.or(field.group).is_some()) {
        return None;
    }
    let gens = cx.gens(spec.span(), cx.lineup.all, name)?;
    let opcodes = opcodes(cx, name, spec, header, gens)?;
    let engines = cx.engine_set(spec.engines.as_deref(), spec.at)?;
    let record = Record { name: name.as_str(), label: name.as_str(), engines, ..Record::PLAIN };
    Some(bare(name, record, gens_of(&opcodes)?, header, &opcodes))
}

/// The packet that takes whatever the others leave of a header with a length.
pub fn unknown<'a>(
    cx: &Lowering<'_>,
    header: &HeaderDraft,
    packets: &[PacketDraft<'_>],
    label: &'static str,
) -> Option<Draft<'a>> {
    header.length.as_ref()?;
    let routes = routes::in_order(header, packets);
    let open =
        routes.iter().filter(|route| route.engines == Engines::ALL && route.key.is_none() && route.tests.is_empty());
    let gens = open.fold(cx.lineup.all, |gens, route| gens - route.gens);
    if gens.is_empty() {
        return None;
    }
    let name = header.name.with(shouty(&format!("unknown_{}", header.name)));
    let doc = "A packet that no other entry matches.";
    let record = Record { name: name.as_str(), label, doc, has_layout: false, words: cx.words, ..Record::PLAIN };
    Some(bare(name, record, gens, header, &[]))
}

/// The header's keys as constant fields, for each opcode that the packet has.
fn opcodes(
    cx: &mut Lowering<'_>,
    name: Text,
    spec: &RecordSpec,
    header: &HeaderDraft,
    gens: Gens,
) -> Option<Vec<DeclaredField>> {
    let Some(specs) = &spec.opcode else { return Some(Vec::new()) };
    if header.keys.is_empty() {
        return cx.errors.error(specs[0].at, format_args!("the header `{}` has no `key` for an opcode", header.name));
    }
    let opcodes = all(specs.iter().map(|spec| {
        let gens = cx.gens(spec.span(), gens, spec.at);
        let at = spec.value.or_else(|| cx.errors.error(spec.at, "`value` is missing"))?;
        Some((at, constants(cx, at, header)?, gens?))
    }))?;
    cx.exclusive(name, opcodes.iter().map(|&(at, _, gens)| (at, gens)))?;
    let mut declared = Vec::new();
    for (_, constants, gens) in opcodes {
        for field in constants {
            let key = header.fields.iter().find(|key| key.field.name == field.name)?;
            declared.push(DeclaredField { gens, field, ..key.clone() });
        }
    }
    Some(declared)
}

/// The first keys of a header, with the values that an opcode such as `1/5` gives them.
fn constants(cx: &mut Lowering<'_>, opcode: Text, header: &HeaderDraft) -> Option<Vec<Field>> {
    if let Some(extra) = opcode.pieces('/').nth(header.keys.len()) {
        return cx.errors.error(extra, format_args!("the header `{}` has no key for this value", header.name));
    }
    all(opcode.pieces('/').zip(&header.keys).map(|(value, key)| {
        let preset = scalars::number(value, 0..=key.bits.max(), cx.errors)?;
        Some(Field { role: Role::Constant, preset, valid: &[], ..*key })
    }))
}

fn gens_of(opcodes: &[DeclaredField]) -> Option<Gens> {
    opcodes.iter().map(|key| key.gens).reduce(|all, next| all | next)
}

/// A packet with no fields of its own.
fn bare<'a>(name: Text, record: Record, gens: Gens, header: &HeaderDraft, opcodes: &[DeclaredField]) -> Draft<'a> {
    let mut draft = Draft::plain(name, record, Declarations { at: name, gens, ..Declarations::default() });
    start_with(&mut draft, header, opcodes);
    draft
}

/// Puts the fields of a packet's header before its own, with `opcodes` in place of the keys.
fn start_with(draft: &mut Draft<'_>, header: &HeaderDraft, opcodes: &[DeclaredField]) {
    let own_length = draft.length.clone();
    let is_dropped = |name: &str| {
        let unused = |own: &Linear| !own.uses(name) && header.length.as_ref().is_some_and(|length| length.uses(name));
        own_length.as_ref().is_some_and(unused)
    };
    let mut fields = Vec::new();
    for declared in header.fields.iter().filter(|declared| !is_dropped(&declared.name)) {
        let constants = opcodes.iter().filter(|key| key.name == declared.name);
        fields.extend(constants.clone().cloned());
        let replacements = draft.common.fields.iter().filter(|own| own.name == declared.name);
        let mut gens =
            constants.chain(replacements).fold(declared.gens & draft.common.gens, |gens, own| gens - own.gens);
        if !gens.is_empty() && header.keys.contains(&declared.field) {
            gens = gens - reusing(draft, &declared.field);
        }
        if !gens.is_empty() {
            fields.push(DeclaredField { gens, ..declared.clone() });
        }
    }
    draft.common.fields.splice(..0, fields);
    draft.length = own_length.or_else(|| header.length.clone());
    draft.least = header.size;
    if !draft.record.has_layout {
        add_body(draft);
    }
}

/// The generations in which a packet has a field of its own in the bits of `key`.
fn reusing(draft: &Draft<'_>, key: &Field) -> Gens {
    let own = draft.variants.iter().chain([&draft.common]).flat_map(|declarations| &declarations.fields);
    let near =
        own.filter(|own| limits::holds(&own.field) && own.field.parts().any(|part| (part.byte as usize) < key.end()));
    let mut gens = Gens::NONE;
    for own in near {
        let mut coverage = Coverage::new(own.field.end().max(key.end()));
        coverage.cover(key);
        if coverage.touches(&own.field) {
            gens |= own.gens;
        }
    }
    gens
}

/// Gives a packet that is known by name only a member for whatever follows its header.
fn add_body(draft: &mut Draft<'_>) {
    let Some(length) =
        draft.length.as_ref().filter(|length| !length.terms.is_empty() || length.constant > draft.least.into())
    else {
        return;
    };
    let member = if draft.record.words {
        Member { name: "body", item: Item::Number(&Field::WORD), stride: Some(4), ..Member::PLAIN }
    } else {
        Member { name: "body", ..Member::PLAIN }
    };
    draft.common.members.push(DeclaredMember {
        name: length.at.with(member.name),
        gens: draft.common.gens,
        member,
        sum: None,
    });
}
