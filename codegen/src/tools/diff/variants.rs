//! Changes to the layouts that a record has in one generation.

use std::collections::BTreeSet;

use gpuspec_core::{Generation, Record};

use super::change::Impact;
use super::comparison::Comparison;
use super::pairs::{Pair, pairs};
use super::tried_shape::{TriedShape, test_on_wire};

impl Comparison<'_> {
    pub(super) fn variants(&mut self, subject: &str, records: [&'static Record; 2], generations: [Generation; 2]) {
        let [old, new] = [0, 1].map(|side| TriedShape::all(records[side], generations[side]));
        let by_all = |own: TriedShape, _| Some(format!("{:?} {}", own.condition(), own.size()));
        let by_names = |own: TriedShape, _| Some(format!("{:?}", own.names()));
        let by_condition = |own: TriedShape, _| Some(format!("{:?}", own.condition()));
        let paired = pairs(old, new, &[&by_all, &by_names, &by_condition, &|_, _| Some(String::new())]);
        let kept: Vec<_> = paired.iter().filter_map(Pair::both).collect();
        for pair in paired {
            match pair {
                Pair::Both(old, new) => self.variant(subject, old, new),
                Pair::Removed(old) => self.note(Impact::Wire, subject, format_args!("variant removed: {}", old.text())),
                Pair::Added(new) => {
                    let impact =
                        if kept.iter().any(|&(_, own)| new.displaces(own)) { Impact::Wire } else { Impact::Compatible };
                    self.note(impact, subject, format_args!("variant added: {}", new.text()));
                }
            }
        }
        let overtakes = |(index, &(_, own)): (usize, &(_, TriedShape))| {
            kept[..index].iter().any(|&(_, other)| own.displaces(other))
        };
        if kept.iter().enumerate().any(overtakes) {
            self.note(Impact::Wire, subject, "variants reordered");
        }
    }

    fn variant(&mut self, subject: &str, old: TriedShape, new: TriedShape) {
        if old.condition() != new.condition() {
            self.differs(Impact::Wire, subject, "`when`", [old, new].map(|own| format!("({})", own.when())));
        }
        self.differs(Impact::Wire, subject, "fixed size", [old, new].map(|own| format!("{} bytes", own.size())));
        self.fields(subject, old, new, |_| true);
        self.members(subject, old, new);
    }

    /// A packet that is known by name only on either side has just its header to compare.
    pub(super) fn headers(&mut self, records: [&'static Record; 2], generations: [Generation; 2]) {
        let [old, new] = [0, 1].map(|side| TriedShape::all(records[side], generations[side])[0]);
        let subject = new.record.name;
        let in_header: Vec<_> = old.fields().chain(new.fields()).filter(|field| field.in_header).collect();
        self.fields(subject, old, new, |field| in_header.iter().any(|own| own.name == field.name));
        let claims = [0, 1].map(|side| {
            let tests = self.origins[side].claims(records[side], generations[side]);
            tests.filter(|test| [old, new][side].is_when(test)).map(test_on_wire).collect::<BTreeSet<_>>()
        });
        if claims[0] != claims[1] {
            self.differs(Impact::Wire, subject, "`when`", [old, new].map(|own| format!("({})", own.when())));
        }
    }
}
