//! Changes to a format's generations, engines, files and stream.

use gpuspec_core::{Engine, Generation, Gens, Record, describe};

use super::change::Impact;
use super::comparison::Comparison;
use super::pairs::{Pair, pairs};

impl Comparison<'_> {
    pub(super) fn axes(&mut self) {
        let (old, new) = (self.old.format, self.new.format);
        self.doc("", old.doc, new.doc);
        let kept = self.axis("generation", "Gen", old.generations, new.generations);
        self.generations = kept.into_iter().map(|(old, new)| (Generation(old), Generation(new))).collect();
        if old.generations.is_empty() {
            self.generations = new.gens().iter().map(|new| (Generation(0), new)).collect();
        } else if new.generations.is_empty() {
            self.generations = old.gens().iter().map(|old| (old, Generation(0))).collect();
        }
        let engines = self.axis("engine", "Engine", old.engines, new.engines);
        let both = [old, new];
        self.aliases("generation", both.map(|own| spelt_out(own.generation_aliases, own.generations, |meant| meant.0)));
        self.aliases("engine", both.map(|own| spelt_out(own.engine_aliases, own.engines, |meant| meant.0)));
        self.by_generation(Gens::ALL, |this, before, after| {
            for &(old_engine, engine) in &engines {
                let bases = [old.engine_base(Engine(old_engine), before), new.engine_base(Engine(engine), after)];
                let impact = if bases[0].is_none() { Impact::Compatible } else { Impact::Wire };
                let texts = bases.map(|base| base.map_or("none".into(), |base| format!("{base:#x}")));
                this.differs(impact, &format!("engine {}", new.engines[usize::from(engine)]), "base", texts);
            }
        });
    }

    fn aliases(&mut self, what: &str, [old, new]: [Vec<(&str, &str)>; 2]) {
        let by_alias = |(alias, _): (&str, &str), _| Some(alias.to_lowercase());
        for pair in pairs(old, new, &[&by_alias]) {
            match pair {
                Pair::Both((_, from), (alias, to)) if !self.say_the_same(from, to) => {
                    self.note(Impact::Wire, &format!("{what} {to}"), format_args!("alias {alias} taken from {from}"));
                }
                Pair::Both(..) => {}
                Pair::Removed((alias, name)) => {
                    self.note(Impact::Api, &format!("{what} {name}"), format_args!("alias {alias} removed"));
                }
                Pair::Added((alias, name)) => {
                    self.note(Impact::Compatible, &format!("{what} {name}"), format_args!("alias {alias} added"));
                }
            }
        }
    }

    pub(super) fn file_kind(&mut self) {
        let both = [self.old.format, self.new.format];
        self.names("file", "extension", both.map(|own| own.extensions.iter().map(|own| own.to_lowercase()).collect()));
        self.names("file", "magic", both.map(|own| own.magics.iter().map(describe::magic).collect()));
    }

    /// Gives the old and new indices of the names that stay.
    fn axis(&mut self, what: &str, rust_type: &str, old: &[&str], new: &[&str]) -> Vec<(u8, u8)> {
        let by_name = |(_, name): (u8, &&str), _| Some((*name).into());
        let by_place = |(index, _): (u8, &&str), _| Some(index.to_string());
        let mut kept = Vec::new();
        for pair in pairs((0..).zip(old), (0..).zip(new), &[&by_name, &by_place]) {
            match pair {
                Pair::Both((old, old_name), (new, name)) => {
                    self.renamed(&format!("{what} {name}"), old_name, name);
                    kept.push((old, new));
                }
                Pair::Removed((_, name)) => self.note(Impact::Wire, &format!("{what} {name}"), "removed"),
                Pair::Added((_, name)) => {
                    let text = format_args!("added, so a match on `{rust_type}` needs another arm");
                    self.note(Impact::Api, &format!("{what} {name}"), text);
                }
            }
        }
        if !kept.is_sorted_by_key(|&(_, new)| new) {
            self.note(Impact::Api, "", format_args!("{what}s reordered"));
        }
        kept
    }

    pub(super) fn stream(&mut self) {
        let (old, new) = match (self.old.format.stream, self.new.format.stream) {
            (Some(old), Some(new)) => (old, new),
            (Some(_), None) => return self.note(Impact::Wire, "stream", "removed"),
            (None, Some(_)) => return self.note(Impact::Compatible, "stream", "added"),
            (None, None) => return,
        };
        self.stream_record("first record", old.first, new.first);
        self.stream_record("record", old.record, new.record);
        if old.tally.map(|field| field.bits) != new.tally.map(|field| field.bits) {
            let names = [old, new].map(|stream| stream.tally.map_or("none", |field| field.name));
            self.differs(Impact::Wire, "stream", "count", names);
        }
        let misfits = [old, new].map(|stream| if stream.keeps_misfits { "keep" } else { "damage" });
        self.differs(if new.keeps_misfits { Impact::Compatible } else { Impact::Wire }, "stream", "misfits", misfits);
    }

    /// The fields that an index names must have been compared.
    pub(super) fn index(&mut self) {
        let (Some(old), Some(new)) = (self.old.format.stream, self.new.format.stream) else { return };
        let indexes = [old.index, new.index];
        let places = indexes.map(|index| format!("({})", index.map_or("none".into(), describe::index)));
        if !self.say_the_same(&places[0], &places[1]) {
            self.differs(Impact::Wire, "stream", "index", places);
        }
        let kinds = indexes.map(|index| index.and_then(|index| index.kind).map_or("none", |field| field.name));
        if !self.say_the_same(kinds[0], kinds[1]) {
            self.differs(Impact::Compatible, "stream", "the index's `kind`", kinds);
        }
    }

    fn stream_record(&mut self, what: &str, old: Option<&Record>, new: Option<&Record>) {
        let names = [old, new].map(|record| record.map_or("none", |record| record.name));
        if !self.succeeds(names[0], names[1]) {
            self.differs(Impact::Wire, "stream", what, names);
        }
    }
}

/// Each alias with the one of `names` that it stands for.
fn spelt_out<'a, T>(aliases: &[(&'a str, T)], names: &[&'a str], index: fn(&T) -> u8) -> Vec<(&'a str, &'a str)> {
    aliases.iter().map(|(alias, meant)| (*alias, names[usize::from(index(meant))])).collect()
}
