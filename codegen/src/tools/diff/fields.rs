//! Changes to the fields of one layout.

use std::collections::HashSet;

use gpuspec_core::{Bits, Checksum, Covered, Field, Generation, Gens, Header, Kind, Record, Role, Shapes, describe};

use super::change::Impact;
use super::comparison::{Comparison, changed};
use super::origins::Origin;
use super::pairs::{Pair, Side, join_last, pairs};
use super::tried_shape::TriedShape;
use crate::tools::bit_places;

/// One respect in which a field can change. It says how the field did, if it did.
type Respect = fn(&Comparison<'_>, [&Field; 2]) -> Option<(Impact, String)>;

const RESPECTS: [Respect; 4] = [name_and_place, type_and_value, show, doc];

impl Comparison<'_> {
    pub(super) fn fields(&mut self, holder: &str, old: TriedShape, new: TriedShape, wanted: impl Fn(&Field) -> bool) {
        let paired = field_pairs(old, new, wanted);
        let vacated: HashSet<_> = paired.iter().filter_map(Pair::removed).flat_map(all_bits).collect();
        for pair in paired {
            match pair {
                Pair::Both(before, after) => self.field(holder, [before, after], [old, new]),
                Pair::Removed(field) => {
                    let impact = if is_inert(field) { Impact::Api } else { Impact::Wire };
                    self.comes_or_goes(impact, holder, field, Side::Old, [old, new]);
                }
                Pair::Added(field) => {
                    let is_harmless = is_inert(field) && !all_bits(field).any(|bit| vacated.contains(&bit));
                    let impact = if is_harmless { Impact::Compatible } else { Impact::Wire };
                    self.comes_or_goes(impact, holder, field, Side::New, [old, new]);
                }
            }
        }
    }

    /// Notes a field that only one side has.
    fn comes_or_goes(&mut self, impact: Impact, holder: &str, field: &Field, side: Side, shapes: [TriedShape; 2]) {
        let (own, other, verb) = match side {
            Side::Old => (0, 1, "removed"),
            Side::New => (1, 0, "added"),
        };
        let what = |field: &Field| match side {
            Side::Old => verb.into(),
            Side::New => format!("{verb} at {} as {}", describe::position(field), describe::field_type(field)),
        };
        let (record, origin) = (shapes[1].record, self.origin(own, shapes[own], field));
        let is_declared_anew = |&origin: &Origin| !self.origins[other].has_member(origin, shapes[other].generation);
        let causes = [
            origin.filter(is_declared_anew).map(|own| own.has_changed(record, field, what(&own.declared(field)))),
            origin.and_then(|own| own.is_placed_anew(record, field, format!("fields {verb}"))),
        ];
        self.note_with(impact, &format!("{holder}.{}", field.name), what(field), causes);
    }

    fn field(&mut self, holder: &str, fields @ [old, new]: [&'static Field; 2], shapes: [TriedShape; 2]) {
        let (subject, record) = (format!("{holder}.{}", new.name), shapes[1].record);
        if old.name != new.name {
            self.renames.insert((old.name.into(), new.name.into()));
        }
        if let (Kind::Record(old), Kind::Record(new)) = (old.kind, new.kind) {
            self.held(&subject, [old, new], shapes.map(|own| own.generation));
        }
        for respect in RESPECTS {
            let Some((impact, what)) = respect(self, fields) else { continue };
            let causes = match [0, 1].map(|side| self.origin(side, shapes[side], fields[side])) {
                _ if is_opcode_change(self, record, fields) => [None, None],
                [Some(before), Some(after)] => match respect(self, [&before.declared(old), &after.declared(new)]) {
                    Some((_, declared)) => [Some(after.has_changed(record, new, declared)), None],
                    None => [None, after.is_placed_anew(record, new, new_placing(before, after))],
                },
                _ => [None, None],
            };
            // What holds wherever the field exists needs no list of generations.
            let namesakes = record.fields.iter().filter(|own| own.name == new.name);
            let having = namesakes.fold(Shapes::NONE, |all, own| all | own.shapes);
            let scope = self.sighting.scope;
            self.sighting.scope = scope & describe::gens_of(record, having);
            self.note_with(impact, &subject, what, causes);
            self.sighting.scope = scope;
        }
    }

    fn origin(&self, side: usize, shape: TriedShape, field: &Field) -> Option<Origin> {
        self.origins[side].find(shape.record, field, Gens::only(shape.generation))
    }

    /// Whom it breaks that the same bits are read in another way.
    pub(super) fn retyping(&self, [old, new]: [&Field; 2]) -> Option<Impact> {
        let on_wire = |own: &Field| (own.count, own.shift, own.stored, own.preset, role_on_wire(own.role));
        if on_wire(old) != on_wire(new) || !is_valid_still(old, new) {
            return Some(Impact::Wire);
        }
        let is_unsigned = |kind| matches!(kind, Kind::Unsigned | Kind::Bool | Kind::Enum(_));
        let kinds = match (old.kind, new.kind) {
            (Kind::Record(old), Kind::Record(new)) => (!self.succeeds(old.name, new.name)).then_some(Impact::Api),
            (Kind::Enum(old), Kind::Enum(new)) => (!self.succeeds(old.name, new.name)).then_some(Impact::Api),
            (before, after) if before == after => (old.counter != new.counter).then_some(Impact::Api),
            (before, after) if is_unsigned(before) && is_unsigned(after) => Some(Impact::Api),
            _ => Some(Impact::Wire),
        };
        let looks = |own: &Field| (own.valid, own.is_address, own.flags);
        kinds.or((looks(old) != looks(new)).then_some(Impact::Compatible))
    }

    /// One record in place of another is compared with it.
    pub(super) fn held(
        &mut self,
        subject: &str,
        records: [&'static Record; 2],
        generations: [Generation; 2],
    ) -> Option<Impact> {
        (!self.succeeds(records[0].name, records[1].name)).then(|| {
            self.variants(subject, records, generations);
            Impact::Api
        })
    }
}

/// Nothing shows for certain that a field was renamed and moved. But to take it for one removed and one added would
/// hide a change on the wire, so a name that has gone is paired with a new one that is like it, or is the only one.
fn field_pairs(old: TriedShape, new: TriedShape, wanted: impl Fn(&Field) -> bool) -> Vec<Pair<&'static Field>> {
    let is_unknown_to_other = |field: &Field, side| match side {
        Side::Old => !new.record.has_name(field.name),
        Side::New => !old.record.has_name(field.name),
    };
    let by_name = |field: &Field, _| Some(field.name.into());
    let by_place = |field: &Field, _| Some(format!("{:?}", place(field)));
    let by_doc =
        |field: &Field, side| (!field.doc.is_empty() && is_unknown_to_other(field, side)).then(|| field.doc.into());
    let by_type = |field: &Field, side| is_unknown_to_other(field, side).then(|| describe::field_type(field));
    let [before, after] = [old, new].map(|own| own.fields().filter(|field| wanted(field)));
    let mut paired = pairs(before, after, &[&by_name, &by_place, &by_doc, &by_type]);
    join_last(&mut paired, is_unknown_to_other);
    paired
}

fn name_and_place(_: &Comparison<'_>, fields @ [old, new]: [&Field; 2]) -> Option<(Impact, String)> {
    let is_elsewhere = match (old.kind, new.kind) {
        // The record's own entry tells of its size.
        (Kind::Record(_), Kind::Record(_)) if old.count.is_none() => old.bits.byte != new.bits.byte,
        _ => place(old) != place(new),
    };
    let texts = is_elsewhere.then(|| fields.map(describe::position));
    let moved = texts.filter(|[from, to]| from != to).map(|[from, to]| format!("moved from {from} to {to}"));
    match (old.name != new.name, moved) {
        (true, Some(moved)) => Some((Impact::Wire, format!("renamed from {}, and {moved}", old.name))),
        (true, None) => Some((Impact::Api, format!("renamed from {}", old.name))),
        (false, moved) => moved.map(|moved| (Impact::Wire, moved)),
    }
}

fn type_and_value(both: &Comparison<'_>, fields @ [old, new]: [&Field; 2]) -> Option<(Impact, String)> {
    if old.role == Role::Constant && new.role == Role::Constant && old.preset != new.preset {
        return Some((Impact::Wire, changed("value", fields.map(describe::preset))?));
    }
    let impact = both.retyping(fields)?;
    Some((impact, changed("type", fields.map(|field| format!("({})", describe::field_type(field))))?))
}

fn show(_: &Comparison<'_>, fields @ [old, new]: [&Field; 2]) -> Option<(Impact, String)> {
    let text = changed("`show`", fields.map(|own| if own.hex { "hex" } else { "decimal" }))?;
    // Addresses and flags are shown in hex, and their types tell of that.
    (old.is_address == new.is_address && old.flags == new.flags).then_some((Impact::Compatible, text))
}

fn doc(_: &Comparison<'_>, [old, new]: [&Field; 2]) -> Option<(Impact, String)> {
    (old.doc != new.doc).then(|| (Impact::Compatible, "doc changed".into()))
}

/// An opcode stands in the header, but it is the packet's own.
fn is_opcode_change(both: &Comparison<'_>, record: &Record, [old, new]: [&Field; 2]) -> bool {
    let recognises = |header: &Header| header.tests.iter().any(|test| test.name == new.name);
    new.in_header
        && new.role == Role::Constant
        && old.preset != new.preset
        && !both.origins[1].header(record).is_some_and(recognises)
}

fn new_placing(before: Origin, after: Origin) -> String {
    match (before, after) {
        (Origin::Group(from), Origin::Group(to)) if from.byte != to.byte => {
            let start = |byte: u32| {
                describe::bits(if byte.is_multiple_of(4) {
                    Bits::new(byte, 4, 0, 32)
                } else {
                    Bits::new(byte, 1, 0, 8)
                })
            };
            format!("moved from {} to {}", start(from.byte), start(to.byte))
        }
        _ => "fields renamed".into(),
    }
}

/// Whether every value that was valid still is.
fn is_valid_still(old: &Field, new: &Field) -> bool {
    let all = [(0, Bits::max_of(old.width().min(new.width())))];
    let before = if old.valid.is_empty() { &all } else { old.valid };
    new.valid.is_empty() || before.iter().all(|&(low, high)| new.valid.iter().any(|own| own.0 <= low && high <= own.1))
}

fn all_bits(field: &Field) -> impl Iterator<Item = u32> {
    (0..field.count.unwrap_or(1)).flat_map(|index| field.parts().flat_map(move |part| bit_places(part.nth(index))))
}

/// The bits of a field however they are spelt, and how far apart they repeat.
fn place(field: &Field) -> (Vec<u32>, Vec<u32>) {
    let strides = field.parts().filter(|_| field.count.is_some()).map(|part| part.stride);
    (field.parts().flat_map(bit_places).collect(), strides.collect())
}

/// Whether decoding and encoding would do the same with reserved bits in its place.
fn is_inert(field: &Field) -> bool {
    field.role == Role::Plain && field.preset == 0 && field.valid.is_empty()
}

fn role_on_wire(role: Role) -> impl PartialEq {
    let sum = if let Role::Computed(sum) = role { Some(sum) } else { None };
    let factors = sum.map(|sum| (sum.constant, sum.size, sum.offset, sum.member.map(|(_, factor)| factor)));
    let checksum = sum.and_then(|sum| sum.checksum).map(|Checksum { algorithm, of }| match of {
        Covered::Number { bits, .. } => (algorithm, Covered::Number { name: "", bits }),
        bytes => (algorithm, bytes),
    });
    (std::mem::discriminant(&role), factors, checksum)
}
