//! Changes to the sequence of one layout.

use gpuspec_core::{Item, Length, Member, describe};

use super::change::Impact;
use super::comparison::Comparison;
use super::pairs::{Pair, pairs};
use super::tried_shape::{TriedShape, sum_on_wire};

impl Comparison<'_> {
    pub(super) fn members(&mut self, holder: &str, old: TriedShape, new: TriedShape) {
        let numbered = |own: TriedShape| own.record.members_of(own.shape).enumerate();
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
                    self.member(&subject(after), [before, after], [old, new]);
                }
                Pair::Removed((_, member)) => self.note(Impact::Wire, &subject(member), "removed"),
                Pair::Added((_, member)) => {
                    self.note(
                        Impact::Wire,
                        &subject(member),
                        format_args!("added as {}", describe::member_type(new.record, member)),
                    );
                }
            }
        }
    }

    fn member(&mut self, subject: &str, members @ [old, new]: [&Member; 2], shapes: [TriedShape; 2]) {
        self.renamed(subject, old.name, new.name);
        let same_length = match (old.length, new.length) {
            (Length::Sum(old), Length::Sum(new)) | (Length::UpTo(old), Length::UpTo(new)) => {
                sum_on_wire(old) == sum_on_wire(new)
            }
            (old, new) => old == new,
        };
        let room = |member: &Member| (member.align, member.capacity.map(|capacity| capacity.count));
        let impact = match (old.item, new.item) {
            _ if !same_length || room(old) != room(new) => Some(Impact::Wire),
            (Item::Record(old), Item::Record(new)) => self.held(subject, [old, new], shapes.map(|own| own.generation)),
            (Item::Number(old), Item::Number(new)) if old.bits == new.bits => self.retyping([old, new]),
            (Item::Leb128(old), Item::Leb128(new)) => self.retyping([old, new]),
            (Item::Bytes, Item::Text) | (Item::Text, Item::Bytes) => Some(Impact::Api),
            (old, new) => (old != new).then_some(Impact::Wire),
        };
        if let Some(impact) = impact {
            let texts = [0, 1].map(|side| format!("({})", describe::member_type(shapes[side].record, members[side])));
            self.differs(impact, subject, "type", texts);
        }
        self.doc(subject, old.doc, new.doc);
    }
}
