//! The function that finds the kind and size of a stream's next packet.

use std::collections::{BTreeMap, HashSet};

use gpuspec_core::{Engine, Engines, Entry, Format, Generation, Header, Record, Stream, Test};

use super::code::{Code, all_of, grouped, number};
use super::namespace::{Namespace, Origin, Prefix};
use super::words::{Words, framed_size};

/// A stream in one generation.
pub(super) struct Framing<'a> {
    format: &'a Format,
    stream: Stream,
    generation: Generation,
    prefix: Prefix,
    packets: Vec<&'static Record>,
    /// The ids of the records that have a struct.
    covered: &'a HashSet<u32>,
}

impl<'a> Framing<'a> {
    /// `None` unless the format's records follow each other.
    pub(super) fn new(
        format: &'a Format,
        generation: Generation,
        prefix: &Prefix,
        covered: &'a HashSet<u32>,
    ) -> Option<Self> {
        let stream = format.stream.filter(|stream| stream.index.is_none())?;
        let repeating = Stream { first: None, ..stream }.records().filter(|record| record.gens.has(generation));
        let packets = Vec::from_iter(BTreeMap::from_iter(repeating.map(|record| (record.id, record))).into_values());
        (!packets.is_empty()).then(|| Self { format, stream, generation, prefix: prefix.clone(), packets, covered })
    }

    pub(super) fn write(&self, code: &mut Code, names: &mut Namespace) {
        let (kind_type, none) = (self.prefix.lower("packet_kind"), self.prefix.upper("no_packet"));
        let own = Origin::new("format", self.format.name);
        code.blank();
        names.declare(format!("struct {kind_type}"), own);
        code.definition(format_args!("enum {kind_type}"), |code| {
            code.line(format_args!("{},", names.declare(none, own)));
            for &packet in &self.packets {
                code.line(format_args!("{},", names.declare(self.kind(packet), Origin::record(packet))));
            }
        });
        self.list(code, names.declare(self.prefix.upper("each_packet"), own));
        let engine = self.engines(code, names);
        let parameter = engine.map(|engine| format!(", enum {engine} engine")).unwrap_or_default();

        let identify = names.declare(self.prefix.lower("identify"), own);
        code.blank();
        code.block(
            format_args!("GPUSPEC_FUNCTION enum {kind_type} {identify}(const uint8_t *bytes, size_t size{parameter})"),
            |code| self.identify(code),
        );

        code.blank();
        code.comment(
            "Finds the kind of the packet that `in` starts with, and gives its size in bytes. Gives 0 if the packet \
             is cut short or has no valid length, and then still sets the kind if the header shows it.",
        );
        if let Some(first) = self.stream.first {
            code.comment(&format!("A file starts with {}, which is no packet.", first.name));
        }
        let frame = names.declare(self.prefix.lower("frame"), own);
        let parameters = format!("const void *in, size_t size{parameter}, enum {kind_type} *kind");
        code.block(format_args!("GPUSPEC_FUNCTION size_t {frame}({parameters})"), |code| {
            code.line("const uint8_t *bytes = (const uint8_t *)in;");
            code.line(format_args!(
                "*kind = {identify}(bytes, size{});",
                if parameter.is_empty() { "" } else { ", engine" }
            ));
            self.sizes(code);
        });
    }

    fn kind(&self, packet: &Record) -> String {
        self.prefix.constant(packet) + "_KIND"
    }

    fn engine(&self, engine: Engine) -> String {
        self.prefix.upper(&format!("on_{}", self.format.engines[usize::from(engine.0)]))
    }

    fn list(&self, code: &mut Code, name: String) {
        code.blank();
        code.comment("Expands X(kind, name) for each packet that has a struct.");
        code.line(format_args!("#define {name}(X) \\"));
        for packet in self.packets.iter().filter(|packet| self.covered.contains(&packet.id)) {
            code.line(format_args!("    X({}, {}) \\", self.kind(packet), self.prefix.tag(packet)));
        }
        code.line("    /* end */");
    }

    /// Defines the enum of the format's engines if it has any, and gives its tag.
    fn engines(&self, code: &mut Code, names: &mut Namespace) -> Option<String> {
        self.format.engines.first()?;
        let (tag, own) = (self.prefix.lower("engine_kind"), Origin::new("format", self.format.name));
        names.declare(format!("struct {tag}"), own);
        code.blank();
        code.definition(format_args!("enum {tag}"), |code| {
            code.line(format_args!("{},", names.declare(self.prefix.upper("any_engine"), own)));
            for (engine, &name) in (0..).map(Engine).zip(self.format.engines) {
                code.line(format_args!("{},", names.declare(self.engine(engine), Origin::new("engine", name))));
            }
        });
        Some(tag)
    }

    /// As `Stream::identify`.
    fn identify(&self, code: &mut Code) {
        let none = format!("return {};", self.prefix.upper("no_packet"));
        code.line("(void)bytes;");
        if !self.format.engines.is_empty() {
            code.line("(void)engine;");
        }
        let least = self.stream.headers.iter().map(|header| header.size as usize).min().unwrap_or(0).max(1);
        code.line(format_args!("if (size < {least}) {none}"));
        for header in self.stream.headers {
            let (near, far): (Vec<Test>, _) = header.tests.iter().partition(|test| test.bits.range().end <= least);
            let mut possible = Words::Input(least).conditions(&near);
            for test in far {
                let end = test.bits.range().end;
                possible.push(format!("(size < {end} || ({}))", all_of(&Words::Input(end).conditions(&[test]))));
            }
            code.comment(&format!("{}. {}", header.name, header.doc));
            code.block(format_args!("if ({})", all_of(&possible)), |code| {
                if header.size as usize > least {
                    code.line(format_args!("if (size < {}) {none}", header.size));
                }
                if !self.dispatch(code, header) {
                    code.line(&none);
                }
            });
        }
        code.line(self.stream.record.map_or(none, |record| format!("return {};", self.kind(record))));
    }

    /// Returns the kind of each packet that a header can start. Says whether one of them takes all that is left.
    fn dispatch(&self, code: &mut Code, header: &Header) -> bool {
        let words = Words::Input(header.size as usize);
        let entries = header.entries.iter().filter(|entry| entry.gens.has(self.generation));
        let (keyed, others): (Vec<&Entry>, _) = entries.partition(|entry| entry.key.is_some());
        if let Some(key) = header.key.filter(|_| !keyed.is_empty()) {
            code.block(format_args!("switch ({})", words.bits(key)), |code| {
                for alike in keyed.chunk_by(|a, b| a.key == b.key) {
                    let (mut lines, is_final) = self.attempts(alike, words);
                    lines.extend((!is_final).then(|| "break;".to_owned()));
                    let case = format!("case {}:", number(alike[0].key.unwrap_or(0)));
                    if let [only] = &lines[..] {
                        code.line(format_args!("{case} {only}"));
                    } else {
                        code.line(case);
                        lines.iter().for_each(|line| code.line(format_args!("    {line}")));
                    }
                }
                code.line("default: break;");
            });
        }
        let (lines, is_final) = self.attempts(&others, words);
        lines.iter().for_each(|line| code.line(line));
        is_final
    }

    /// The statements that try entries in turn, and whether the last always returns.
    fn attempts(&self, entries: &[&Entry], words: Words) -> (Vec<String>, bool) {
        let mut lines = Vec::new();
        for entry in entries {
            let mut conditions = words.conditions(entry.tests);
            let every = Engines::first(self.format.engines.len());
            if entry.record.engines & every != every {
                let own = (entry.record.engines & every).iter().map(|engine| self.engine(engine));
                let engines = own.chain([self.prefix.upper("any_engine")]).map(|name| format!("engine == {name}"));
                let any = Vec::from_iter(engines).join(" || ");
                conditions.push(if conditions.is_empty() { any } else { grouped(&any) });
            }
            let found = format!("return {};", self.kind(entry.record));
            if conditions.is_empty() {
                lines.push(found);
                return (lines, true);
            }
            lines.push(format!("if ({}) {found}", all_of(&conditions)));
        }
        (lines, false)
    }

    /// A packet with no length rule ends where its layout does.
    fn sizes(&self, code: &mut Code) {
        let mut by_rule: BTreeMap<String, Vec<String>> = BTreeMap::new();
        code.block("switch (*kind)", |code| {
            for packet in &self.packets {
                let (case, name) = (format!("case {}:", self.kind(packet)), self.prefix.tag(packet));
                if let Some(rule) = packet.length_rule(self.generation) {
                    by_rule.entry(framed_size(rule)).or_default().push(case);
                } else if self.covered.contains(&packet.id) {
                    code.block(case, |code| {
                        code.line(format_args!("struct {name} packet;"));
                        code.line(format_args!("return {name}_unpack(bytes, size, &packet);"));
                    });
                }
            }
            for (size, cases) in by_rule {
                cases.iter().for_each(|case| code.line(case));
                code.line(format_args!("    return {size};"));
            }
            code.line("default: return 0;");
        });
    }
}
