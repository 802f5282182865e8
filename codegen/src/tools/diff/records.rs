//! Changes to records as a whole.

use gpuspec_core::{Engine, Engines, Generation, Gens, Record, describe};

use super::change::Impact;
use super::comparison::{Comparison, changed};
use super::findings::CommonCause;
use super::pairs::{Pair, pairs};
use super::tried_shape::sum_on_wire;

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
        self.names(new.name, "tag", [old, new].map(|own| own.tags.iter().map(|tag| tag.to_string()).collect()));
        self.engines(new.name, [old.engines, new.engines]);
        self.rivals(old, new);
        self.by_generation(new.gens, |this, before, after| match (old.gens.has(before), new.gens.has(after)) {
            (true, true) => this.in_generation([old, new], [before, after]),
            (true, false) => this.note_beyond_scope(this.impact_of_losing(old), new.name, "removed"),
            (false, true) => this.note_beyond_scope(Impact::Compatible, new.name, "added"),
            (false, false) => {}
        });
        self.record_types(old, new);
    }

    fn note_beyond_scope(&mut self, impact: Impact, subject: &str, what: &str) {
        let scope = std::mem::replace(&mut self.sighting.scope, Gens::ALL);
        self.note(impact, subject, what);
        self.sighting.scope = scope;
    }

    /// Files that hold a lost record no longer decode as they did.
    fn impact_of_losing(&self, old: &Record) -> Impact {
        let is_in_stream = self.old.format.stream.is_some_and(|stream| stream.records().any(|own| own.id == old.id));
        if is_in_stream { Impact::Wire } else { Impact::Api }
    }

    pub(super) fn engines(&mut self, subject: &str, [old, new]: [Engines; 2]) {
        if old.is_empty() && !new.is_empty() {
            self.note(Impact::Wire, subject, "no longer stands in where the engine is unknown");
        }
        for (index, name) in (0..).zip(self.new.format.engines) {
            match (self.old.format.engine(name).map(|before| old.has(before)), new.has(Engine(index))) {
                (Some(true), false) => self.note(Impact::Wire, subject, format_args!("removed from engine {name}")),
                (Some(false), true) => self.note(Impact::Compatible, subject, format_args!("added to engine {name}")),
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
        self.length(records, generations);
        match (old.has_layout, new.has_layout) {
            (true, true) => return self.variants(new.name, records, generations),
            (false, true) => self.note(Impact::Compatible, new.name, "layout added"),
            (true, false) => self.note(Impact::Api, new.name, "layout removed"),
            (false, false) => {}
        }
        self.headers(records, generations);
    }

    fn length(&mut self, records: [&'static Record; 2], generations: [Generation; 2]) {
        let rule = |record: &Record, side: usize| record.length_rule(generations[side]).map(|rule| rule.sum);
        let rules = [0, 1].map(|side| rule(records[side], side));
        let text =
            |side: usize| rules[side].map_or("none".into(), |sum| describe::sum(&sum, records[side].fields.iter()));
        if rules[0].map(sum_on_wire) == rules[1].map(sum_on_wire) {
            return;
        }
        let Some(what) = changed("length", [text(0), text(1)]) else { return };
        // A header's last packet is the one that takes unknown opcodes, with the header's own rule.
        let header = |side: usize| {
            let header = self.origins[side].header(records[side])?;
            (rule(header.entries.last()?.record, side) == rules[side]).then_some(header)
        };
        let cause = header(0).and(header(1)).map(|header| CommonCause {
            subject: format!("header {}", header.name),
            what: what.clone(),
            instance: records[1].name,
        });
        self.note_with(Impact::Wire, records[1].name, what, [cause, None]);
    }
}
