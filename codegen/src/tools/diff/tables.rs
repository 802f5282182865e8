//! Changes to enums and registers.

use std::collections::HashSet;

use gpuspec_core::{Enum, Generation, Gens, Label, Register, describe};

use super::change::Impact;
use super::comparison::Comparison;
use super::pairs::{Key, Pair, Side, join_last, pairs};

impl Comparison<'_> {
    pub(super) fn enum_pairs(&self) -> Vec<Pair<&'static Enum>> {
        let by_name = |labels: &Enum, _| Some(labels.name.into());
        let by_labels = |labels: &Enum, _| {
            Some(labels.labels.iter().map(|label| format!("{} {},", label.name, label.value)).collect())
        };
        pairs(self.old.format.enums.iter().copied(), self.new.format.enums.iter().copied(), &[&by_name, &by_labels])
    }

    pub(super) fn labels(&mut self, pair: Pair<&'static Enum>) {
        let (old, new) = match pair {
            Pair::Both(old, new) => (old, new),
            Pair::Removed(old) => return self.note(Impact::Api, old.name, "enum removed"),
            Pair::Added(new) => return self.note(Impact::Compatible, new.name, "enum added"),
        };
        self.renamed(new.name, old.name, new.name);
        self.enum_type(old, new);
        let present = |labels: &Enum, at: Generation| labels.labels.iter().filter(move |label| label.gens.has(at));
        let by_name = |label: &Label, _| Some(label.name.into());
        let by_value = |label: &Label, _| Some(label.value.to_string());
        let is_unknown_to_other = |label: &Label, side| {
            let other = if matches!(side, Side::Old) { new } else { old };
            other.labels.iter().all(|own| own.name != label.name)
        };
        self.by_generation(Gens::ALL, |this, before, after| {
            let mut paired = pairs(present(old, before), present(new, after), &[&by_name, &by_value]);
            join_last(&mut paired, is_unknown_to_other);
            for pair in paired {
                this.label(new.name, pair);
            }
        });
    }

    fn label(&mut self, holder: &str, pair: Pair<&Label>) {
        let subject = |label: &Label| format!("{holder}.{}", label.name);
        match pair {
            Pair::Removed(old) => self.note(Impact::Api, &subject(old), "removed"),
            Pair::Added(new) => self.note(Impact::Compatible, &subject(new), format_args!("added as {}", new.value)),
            Pair::Both(old, new) => {
                let subject = subject(new);
                self.renamed(&subject, old.name, new.name);
                self.differs(Impact::Wire, &subject, "value", [old.value, new.value]);
                self.doc(&subject, old.doc, new.doc);
            }
        }
    }

    pub(super) fn registers(&mut self) {
        let (old, new) = (self.old.format.registers, self.new.format.registers);
        let present = |all: &'static [Register], at: Generation| all.iter().filter(move |own| own.gens.has(at));
        let formats = [self.old.format, self.new.format];
        let engines = |register: &Register, side: Side| describe::engines(formats[side as usize], register.engines);
        // Engines can each have a register of one name.
        let by_both = |register: &Register, _| Some(format!("{} {}", register.name, register.address));
        let by_engines = |register: &Register, side| Some(format!("{} {}", register.name, engines(register, side)));
        let by_name = |register: &Register, _| Some(register.name.into());
        let by_address = |register: &Register, _| Some(register.address.to_string());
        let names = [old, new].map(|all| HashSet::<_>::from_iter(all.iter().map(|register| register.name)));
        let is_unknown_to_other = |register: &Register, side: Side| !names[1 - side as usize].contains(register.name);
        self.by_generation(Gens::ALL, |this, before, after| {
            let keys: [Key<'_, _>; 4] = [&by_both, &by_engines, &by_name, &by_address];
            let mut paired = pairs(present(old, before), present(new, after), &keys);
            join_last(&mut paired, is_unknown_to_other);
            for pair in paired {
                this.register(pair, [before, after]);
            }
        });
    }

    fn register(&mut self, pair: Pair<&Register>, generations: [Generation; 2]) {
        let subject = |register: &Register| format!("register {}", register.name);
        let (old, new) = match pair {
            Pair::Both(old, new) => (old, new),
            Pair::Removed(old) => return self.note(Impact::Api, &subject(old), "removed"),
            Pair::Added(new) => {
                return self.note(Impact::Compatible, &subject(new), format_args!("added at {:#x}", new.address));
            }
        };
        let subject = subject(new);
        self.renamed(&subject, old.name, new.name);
        self.differs(Impact::Wire, &subject, "address", [old, new].map(|own| format!("{:#x}", own.address)));
        self.differs(Impact::Wire, &subject, "`words`", [old.words, new.words]);
        self.differs(Impact::Wire, &subject, "`write_index`", [old.write_index, new.write_index]);
        self.engines(&subject, [old.engines, new.engines]);
        self.doc(&subject, old.doc, new.doc);
        match (old.layout, new.layout) {
            (Some(old), Some(new)) if !self.succeeds(old.name, new.name) => {
                self.variants(&subject, [old, new], generations);
            }
            (Some(_), None) => self.note(Impact::Api, &subject, "layout removed"),
            (None, Some(_)) => self.note(Impact::Compatible, &subject, "layout added"),
            _ => {}
        }
    }
}
