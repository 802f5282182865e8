//! Changes to the fields and members of one layout.

use gpuspec_core::{Field, Generation, Item, Kind, Length, Member, Record, Role, describe};

use super::pairs::{Pair, pairs};
use super::records::sum_on_wire;
use super::variants::Variant;
use super::{Comparison, Impact};
use crate::tools::bit_places;

impl Comparison<'_> {
    pub(super) fn fields(&mut self, holder: &str, old: Variant, new: Variant, with_body: bool) {
        let compared = |own: Variant| own.fields().filter(move |field| with_body || field.in_header);
        let by_name = |field: &Field, _| Some(field.name.into());
        let by_place = |field: &Field, _| Some(format!("{:?}", place(field)));
        let subject = |field: &Field| format!("{holder}.{}", field.name);
        for pair in pairs(compared(old), compared(new), &[&by_name, &by_place]) {
            match pair {
                Pair::Both(before, after) => {
                    self.field(&subject(after), [before, after], [old.generation, new.generation])
                }
                Pair::Removed(field) => {
                    self.note(if is_inert(field) { Impact::Api } else { Impact::Wire }, &subject(field), "removed");
                }
                Pair::Added(field) => {
                    let impact = if is_inert(field) { Impact::Compatible } else { Impact::Wire };
                    let (position, kind) = (describe::position(field), describe::field_type(field));
                    self.note(impact, &subject(field), format_args!("added at {position} as {kind}"));
                }
            }
        }
    }

    fn field(&mut self, subject: &str, fields @ [old, new]: [&Field; 2], generations: [Generation; 2]) {
        self.renamed(subject, old.name, new.name);
        let is_moved = match (old.kind, new.kind) {
            // The record's own entry tells of its size.
            (Kind::Record(_), Kind::Record(_)) if old.count.is_none() => old.bits.byte != new.bits.byte,
            _ => place(old) != place(new),
        };
        if is_moved {
            let [from, to] = fields.map(describe::position);
            if from != to {
                self.note(Impact::Wire, subject, format_args!("moved from {from} to {to}"));
            }
        }
        let is_resized = old.count != new.count;
        let impact = if is_resized { Some(Impact::Wire) } else { self.retyping(subject, fields, generations) };
        if old.role == Role::Constant && new.role == Role::Constant && old.preset != new.preset {
            self.differs(Impact::Wire, subject, "value", fields.map(|own| format!("{:#x}", own.preset << own.shift)));
        } else if let Some(impact) = impact {
            self.differs(impact, subject, "type", fields.map(|field| format!("({})", describe::field_type(field))));
        }
        self.differs(Impact::Compatible, subject, "`show`", fields.map(|own| if own.hex { "hex" } else { "decimal" }));
        self.doc(subject, old.doc, new.doc);
    }

    /// Whom it breaks that the same bits are read in another way.
    fn retyping(&mut self, subject: &str, [old, new]: [&Field; 2], generations: [Generation; 2]) -> Option<Impact> {
        if (old.shift, old.preset, role_on_wire(old.role)) != (new.shift, new.preset, role_on_wire(new.role)) {
            return Some(Impact::Wire);
        }
        let is_unsigned = |kind| matches!(kind, Kind::Unsigned | Kind::Bool | Kind::Enum(_));
        match (old.kind, new.kind) {
            (Kind::Record(old), Kind::Record(new)) => self.held(subject, [old, new], generations),
            (Kind::Enum(old), Kind::Enum(new)) => (!self.succeeds(old.name, new.name)).then_some(Impact::Api),
            (before, after) if before == after => (old.counter != new.counter).then_some(Impact::Api),
            (before, after) if is_unsigned(before) && is_unsigned(after) => Some(Impact::Api),
            _ => Some(Impact::Wire),
        }
    }

    /// One record in place of another is compared with it.
    fn held(&mut self, subject: &str, records: [&'static Record; 2], generations: [Generation; 2]) -> Option<Impact> {
        (!self.succeeds(records[0].name, records[1].name)).then(|| {
            self.variants(subject, records, generations);
            Impact::Api
        })
    }

    pub(super) fn members(&mut self, holder: &str, old: Variant, new: Variant) {
        let numbered = |own: Variant| own.record.members_of(own.shape).enumerate();
        let by_name = |(_, member): (usize, &Member), _| Some(member.name.into());
        let by_place = |(index, _): (usize, &Member), _| Some(index.to_string());
        let subject = |member: &Member| format!("{holder}.{}", member.name);
        let paired = pairs(numbered(old), numbered(new), &[&by_name, &by_place]);
        if !paired.iter().filter_map(Pair::both).is_sorted_by_key(|(_, (index, _))| index) {
            self.note(Impact::Wire, holder, "sequence reordered");
        }
        for pair in paired {
            match pair {
                Pair::Both((_, before), (_, after)) => {
                    self.member(&subject(after), [before, after], [old.generation, new.generation]);
                }
                Pair::Removed((_, member)) => self.note(Impact::Wire, &subject(member), "removed"),
                Pair::Added((_, member)) => {
                    self.note(
                        Impact::Wire,
                        &subject(member),
                        format_args!("added as {}", describe::member_type(member)),
                    );
                }
            }
        }
    }

    fn member(&mut self, subject: &str, members @ [old, new]: [&Member; 2], generations: [Generation; 2]) {
        self.renamed(subject, old.name, new.name);
        let same_length = match (old.length, new.length) {
            (Length::Sum(old), Length::Sum(new)) => sum_on_wire(old) == sum_on_wire(new),
            (old, new) => old == new,
        };
        let room = |member: &Member| (member.align, member.capacity.map(|capacity| capacity.count));
        let impact = match (old.item, new.item) {
            _ if !same_length || room(old) != room(new) => Some(Impact::Wire),
            (Item::Record(old), Item::Record(new)) => self.held(subject, [old, new], generations),
            (Item::Number(old), Item::Number(new)) => {
                ((old.bits, old.kind) != (new.bits, new.kind)).then_some(Impact::Wire)
            }
            (Item::Bytes, Item::Text) | (Item::Text, Item::Bytes) => Some(Impact::Api),
            (old, new) => (old != new).then_some(Impact::Wire),
        };
        if let Some(impact) = impact {
            self.differs(impact, subject, "type", members.map(|member| format!("({})", describe::member_type(member))));
        }
        self.doc(subject, old.doc, new.doc);
    }
}

/// The bits of a field however they are spelt, and how far apart they repeat.
fn place(field: &Field) -> (Vec<u32>, Vec<u32>) {
    let strides = field.parts().filter(|_| field.count.is_some()).map(|part| part.stride);
    (field.parts().flat_map(bit_places).collect(), strides.collect())
}

/// Whether decoding and encoding would do the same with reserved bits in its place.
fn is_inert(field: &Field) -> bool {
    field.role == Role::Plain && field.preset == 0
}

fn role_on_wire(role: Role) -> impl PartialEq {
    let sum = if let Role::Computed(sum) = role { Some(sum) } else { None };
    let factors = sum.map(|sum| (sum.constant, sum.size, sum.offset, sum.member.map(|(_, factor)| factor)));
    (std::mem::discriminant(&role), factors)
}
