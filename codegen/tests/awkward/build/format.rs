//! A format that grows by whatever definitions the checks accept.

use gpuspec_codegen::{Source, compile};

use crate::words::Dice;

/// A spec in the making. Each definition is one line of flow YAML.
pub struct Maker {
    pub dice: Dice,
    pub generations: Vec<&'static str>,
    pub engines: Vec<&'static str>,
    accepted: Vec<Definition>,
    /// What comes before the definitions.
    top: String,
}

struct Definition {
    section: &'static str,
    name: &'static str,
    text: String,
}

/// The text of a spec that passes the checks.
pub fn random(name: &str, seed: u64) -> String {
    let mut maker = Maker::new(name, seed);
    maker.grow("enums", 3, Maker::labels);
    maker.grow("groups", 2, |maker| maker.fields(&mut Default::default(), 2));
    maker.grow("records", 3, Maker::plain_record);
    maker.grow("records", 5, |maker| maker.record(false));
    maker.grow("registers", 2, Maker::register);
    match seed % 5 {
        0 => {}
        1 => maker.stream_of_one_record(),
        _ => maker.stream_of_packets(),
    }
    maker.text()
}

impl Maker {
    fn new(name: &str, seed: u64) -> Self {
        let mut dice = Dice(fastrand::Rng::with_seed(seed));
        let generations =
            dice.pick(&[&[][..], &["only"], &["9", "Self", "all"], &["type", "r1", "Gen", "None"]]).to_vec();
        let engines = dice.pick(&[&[][..], &["3d", "copy", "Engine"]]).to_vec();
        let top =
            format!("format: {name}\ngenerations: [{}]\nengines: [{}]\n", generations.join(", "), engines.join(", "))
                + &dice.doc().replace("\", ", "\"\n")
                + if seed % 3 == 1 { "endian: big\n" } else { "" }
                + if seed % 8 == 7 { "typed: false\n" } else { "" };
        Self { dice, generations, engines, accepted: Vec::new(), top }
    }

    fn text(&self) -> String {
        let section = |definitions: &[Definition]| {
            let lines = definitions.iter().map(|Definition { name, text, .. }| format!("  {name}: {text}\n"));
            format!("{}:\n{}", definitions[0].section, lines.collect::<String>())
        };
        self.top.clone() + &self.accepted.chunk_by(|a, b| a.section == b.section).map(section).collect::<String>()
    }

    fn passes(&self) -> bool {
        compile(&[Source::new("spec.yaml", self.text().leak())]).is_ok()
    }

    /// Proposes definitions until `wanted` have passed. Those that fail show that the checks do not panic.
    fn grow(&mut self, section: &'static str, wanted: usize, propose: impl Fn(&mut Self) -> String) {
        let goal = self.accepted.len() + wanted;
        for _ in 0..40 * wanted {
            let definition = Definition { section, name: self.dice.name(), text: propose(self) };
            self.accepted.push(definition);
            if !self.passes() {
                self.accepted.pop();
            } else if self.accepted.len() == goal {
                return;
            }
        }
    }

    /// One of the accepted definitions of a section, or a name that will be refused.
    pub fn known(&mut self, section: &str) -> &'static str {
        let names =
            Vec::from_iter(self.accepted.iter().filter(|known| known.section == section).map(|known| known.name));
        if names.is_empty() { "missing" } else { self.dice.pick(&names) }
    }

    /// Sometimes keys that limit the generations, with a comma after them.
    pub fn span(&mut self) -> String {
        if self.generations.is_empty() || !self.dice.one_in(5) {
            return String::new();
        }
        let [one, other] = [(); 2].map(|()| self.dice.pick(&self.generations));
        self.dice.pick(&[format!("since: {one}, "), format!("until: {one}, "), format!("gens: [{one}, {other}], ")])
    }

    /// One definition, or sometimes one for the oldest generation and one for the others.
    pub fn by_generation(&mut self, mut keys: impl FnMut(&mut Self) -> String) -> String {
        match self.generations[..] {
            [oldest, next, ..] if self.dice.one_in(6) => {
                format!("[{{ until: {oldest}, {} }}, {{ since: {next}, {} }}]", keys(self), keys(self))
            }
            _ => format!("{{ {}{}{} }}", self.dice.doc(), self.span(), keys(self)),
        }
    }

    /// A map of up to `most` entries with awkward names.
    pub fn named(&mut self, most: usize, mut value: impl FnMut(&mut Self, &'static str) -> String) -> String {
        let entries = (0..self.dice.0.usize(..=most)).map(|_| {
            let name = self.dice.name();
            format!("{name}: {}", value(self, name))
        });
        format!("{{ {} }}", entries.collect::<Vec<_>>().join(", "))
    }

    fn labels(&mut self) -> String {
        self.named(5, |maker, _| {
            maker.by_generation(|maker| format!("value: {}", maker.dice.word("0 1 2 3 0b11 7 0xFFFF_FFFF")))
        })
    }

    fn register(&mut self) -> String {
        self.by_generation(|maker| {
            let layout = match maker.dice.0.u8(..3) {
                0 => format!("type: {}", maker.known("records")),
                1 => format!("fields: {}", maker.fields(&mut Default::default(), 2)),
                _ => String::new(),
            };
            format!("address: {:#x}, {layout}", maker.dice.0.u32(..))
        })
    }

    fn stream_of_one_record(&mut self) {
        let top = self.top.clone();
        for _ in 0..20 {
            let (first, record) = (self.known("records"), self.known("records"));
            self.top = format!("{top}stream: {{ first: {first}, record: {record} }}\n");
            if self.passes() {
                return;
            }
        }
        self.top = top;
    }

    fn stream_of_packets(&mut self) {
        let (body, misfits) = (self.dice.word("bytes words"), self.dice.word("damage keep"));
        let length = self.dice.pick(&["length: 4 * (len + 1), ", "length: len + 4, ", ""]);
        self.top += &format!(
            "stream: {{ header: Main, body: {body}, misfits: {misfits} }}\n\
             headers:\n  \
               Main: {{ key: op, {length}fields: {{ op: {{ byte: 0 }}, flag: {{ byte: 1, bits: 0 }}, len: {{ byte: 2-3 }} }} }}\n  \
               Short: {{ size: 4, fields: {{ mark: {{ byte: 0, const: 0xff }} }} }}\n"
        );
        self.grow("packets", 7, |maker| maker.record(true));
    }
}
