//! Changes to records as a whole.

use gpuspec_core::{Engine, Format, Generation, Gens, Record, Sum, describe};

use super::pairs::{Pair, pairs};
use super::{Comparison, Impact};
use crate::tools::bit_places;

impl Comparison<'_> {
    /// A record under another name is known by its layout, or a packet by its opcode.
    pub(super) fn record_pairs(&self) -> Vec<Pair<&'static Record>> {
        let by_name = |record: &Record, _| Some(record.name.into());
        let by_layout = |record: &Record, side| Some(describe::layouts(self.spec(side).format, record, Gens::ALL));
        let by_opcode = |record: &Record, side| {
            self.spec(side).format.stream?.headers.iter().find_map(|header| {
                let entry = header.entries.iter().find(|entry| entry.record.id == record.id)?;
                Some(format!("{} {} {:?} {:?}", header.name, entry.key?, entry.gens.lowest(), entry.tests))
            })
        };
        let [old, new] = [self.old, self.new].map(|spec| spec.format.records.iter().copied());
        pairs(old, new, &[&by_name, &by_layout, &by_opcode])
    }

    pub(super) fn record(&mut self, pair: Pair<&'static Record>) {
        let (old, new) = match pair {
            Pair::Both(old, new) => (old, new),
            Pair::Added(new) => return self.note(Impact::Compatible, new.name, "added"),
            Pair::Removed(old) => return self.note(self.impact_of_losing(old), old.name, "removed"),
        };
        self.renamed(new.name, old.name, new.name);
        if old.label != old.name || new.label != new.name {
            self.differs(Impact::Api, new.name, "name in dumps", [old.label, new.label]);
        }
        self.doc(new.name, old.doc, new.doc);
        if old.evidence != new.evidence {
            self.note(Impact::Compatible, new.name, "evidence changed");
        }
        self.engines(old, new);
        self.rivals(old, new);
        self.by_generation(new.gens, |this, before, after| match (old.gens.has(before), new.gens.has(after)) {
            (true, true) => this.in_generation([old, new], [before, after]),
            (true, false) => this.note_beyond_scope(this.impact_of_losing(old), new.name, "removed"),
            (false, true) => this.note_beyond_scope(Impact::Compatible, new.name, "added"),
            (false, false) => {}
        });
        self.rust_types(old, new);
    }

    fn note_beyond_scope(&mut self, impact: Impact, subject: &str, what: &str) {
        let scope = std::mem::replace(&mut self.scope, Gens::ALL);
        self.note(impact, subject, what);
        self.scope = scope;
    }

    /// Files that hold a lost record no longer decode as they did.
    fn impact_of_losing(&self, old: &Record) -> Impact {
        let is_in_stream = self.old.format.stream.is_some_and(|stream| stream.records().any(|own| own.id == old.id));
        if is_in_stream { Impact::Wire } else { Impact::Api }
    }

    fn engines(&mut self, old: &Record, new: &Record) {
        let (before, after) = (self.old.format, self.new.format);
        let has =
            |format: &Format, record: &Record, name| format.engine(name).map(|own: Engine| record.engines.has(own));
        for &name in after.engines {
            match (has(before, old, name), has(after, new, name)) {
                (Some(true), Some(false)) => {
                    self.note(Impact::Wire, new.name, format_args!("removed from engine {name}"))
                }
                (Some(false), Some(true)) => {
                    self.note(Impact::Compatible, new.name, format_args!("added to engine {name}"))
                }
                _ => {}
            }
        }
    }

    fn rivals(&mut self, old: &Record, new: &Record) {
        if new.rivals.len() > old.rivals.len() && old.has_layout {
            self.note(Impact::Wire, new.name, "some of its headers now start another packet");
        }
    }

    fn in_generation(&mut self, records @ [old, new]: [&'static Record; 2], generations: [Generation; 2]) {
        let rules = [0, 1].map(|side| records[side].length_rule(generations[side]).map(|rule| rule.sum));
        if rules[0].map(sum_on_wire) != rules[1].map(sum_on_wire) {
            let texts = rules.map(|sum| sum.map_or("none".into(), |sum| describe::sum(&sum)));
            self.differs(Impact::Wire, new.name, "length", texts);
        }
        match (old.has_layout, new.has_layout) {
            (false, true) => self.note(Impact::Compatible, new.name, "layout added"),
            (true, false) => self.note(Impact::Api, new.name, "layout removed"),
            _ => {}
        }
        self.variants(new.name, records, generations);
    }
}

/// A sum without its names.
pub(super) fn sum_on_wire(sum: Sum) -> (i64, Vec<(Vec<u32>, u32)>) {
    (sum.constant, sum.terms.iter().map(|term| (bit_places(term.bits).collect(), term.factor)).collect())
}
