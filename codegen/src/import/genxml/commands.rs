//! Turns instructions into packets.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::layouts::{Body, Builder, reach};
use super::xml::{self, Item, Part};
use crate::import::notes::Notes;
use crate::import::table::{Field, Framing, Kind, Layout, Packet, Preset, Table};
use crate::import::{Error, spelling};

/// What an import needs to stand alone. At run time the built-in headers, which have these names, are used.
pub(in crate::import) const PREAMBLE: &str = include_str!("preamble.yaml");

const ENGINES: [&str; 4] = ["render", "copy", "video", "compute"];
const COMMAND_TYPE: Range<u32> = 29..32;
const COUNT: &str = "dword_length";
/// The width of the count in the headers that have one, and the words that it leaves out.
const USUAL_COUNT: (u32, u32) = (8, 2);
/// Each length that a packet can have is a layout of its own, and the language limits those.
const MOST_LENGTHS: usize = 9;

/// One of the headers of the preamble.
struct Header {
    name: Option<&'static str>,
    key: Range<u32>,
    has_count: bool,
}

impl Header {
    fn of(command_type: u64) -> Self {
        match command_type {
            0 => Self { name: Some("Mi"), key: 23..29, has_count: true },
            2 => Self { name: Some("Blitter"), key: 22..29, has_count: true },
            3 => Self { name: None, key: 16..29, has_count: true },
            _ => Self { name: Some("Bare"), key: 26..32, has_count: false },
        }
    }
}

impl Builder<'_> {
    /// An instruction has no opcode, but the defaults of the fields at the top of its first word make one.
    pub(super) fn packet(&mut self, item: &Item, bias: u32, engines: Option<&str>) -> Result<Option<Packet>, Error> {
        let name = spelling::plain(&item.name);
        let first_word = || item.parts.iter().filter_map(in_first_word);
        let Some(command_type) =
            first_word().find(|field| bits_of(field) == COMMAND_TYPE).and_then(|field| field.default)
        else {
            return Ok(self.skip(&name, "it has no command type"));
        };
        let header = Header::of(command_type);
        let is_key = |field: &xml::Field| bits_of(field).end > header.key.start;
        let opcode = self.opcode(&name, &header, first_word().filter(|field| is_key(field)));
        let Some(engines) = self.engines(&name, engines) else {
            return Ok(self.skip(&name, "it is for no known engine"));
        };
        let count = first_word().find(|field| is_count(field) && !is_key(field)).map(|field| field.width);
        let own_parts =
            item.parts.iter().filter(|part| in_first_word(part).is_none_or(|field| !is_key(field) && !is_count(field)));
        let mut body = self.body(&name, own_parts)?;
        let is_in_header = |field: &mut Field| {
            field.start < count.unwrap_or(0) || (field.start < 32 && field.end() > header.key.start)
        };
        for field in body.fields.extract_if(.., is_in_header) {
            self.notes.add(format!("{name}: skipped `{}`: it overlaps the length or the opcode", field.name));
        }
        let mut layout = self.command_layout(&name, body, item.length, count.is_some());
        let own_count = count.filter(|&width| !header.has_count || width != USUAL_COUNT.0);
        layout.fields.splice(..0, own_count.map(|width| Field { name: COUNT.into(), width, ..Field::default() }));
        let length = match count {
            None => Some(layout.size.to_string()),
            Some(_) if header.has_count && bias == USUAL_COUNT.1 => None,
            Some(_) => Some(format!("4 * ({COUNT} + {bias})")),
        };
        let states_length = first_word().any(|field| is_count(field) && field.default.is_some());
        Ok(Some(Packet { framing: Framing { header: header.name, length }, opcode, engines, states_length, layout }))
    }

    fn opcode<'f>(&mut self, name: &str, header: &Header, fields: impl Iterator<Item = &'f xml::Field>) -> u32 {
        let mut word = 0;
        for field in fields.filter(|field| field.type_name != "mbz") {
            match field.default.filter(|value| value >> field.width == 0) {
                Some(value) => word |= value << field.start,
                None => {
                    let field = spelling::snake(field.name.as_deref().unwrap_or_default());
                    self.notes.add(format!("{name}: `{field}` is part of the opcode, and is taken as 0"));
                }
            }
        }
        ((word % (1 << header.key.end)) >> header.key.start) as u32
    }

    /// The length that the table gives is the shortest, and fields can lie beyond it.
    fn command_layout(&mut self, name: &str, body: Body, words: Option<u32>, has_count: bool) -> Layout {
        let Body { mut fields, tail, tail_start } = body;
        let longest = reach(&fields).div_ceil(32).max(words.unwrap_or(1)).max(1);
        let mut shortest = words.filter(|_| has_count && tail.is_none()).unwrap_or(longest).max(1);
        let lengths: BTreeSet<_> = fields.iter().map(|field| field.end().div_ceil(32).max(shortest)).collect();
        if lengths.len() > MOST_LENGTHS {
            self.notes.add(format!("{name}: has the {longest} words that its fields take, not the table's {shortest}"));
            shortest = longest;
        }
        let high_halves: Vec<_> = fields.iter_mut().filter_map(|field| split_at(field, 32 * shortest)).collect();
        fields.extend(high_halves);
        fields.iter_mut().for_each(|field| field.optional = field.end() > 32 * shortest);
        let size = tail_start.unwrap_or(4 * shortest).max(4);
        Layout::new(size, fields, tail, &[COUNT, "opcode", "command_type"])
    }

    /// In the order of the format's list, and empty for all.
    fn engines(&mut self, name: &str, given: Option<&str>) -> Option<Vec<&'static str>> {
        let Some(given) = given else { return Some(Vec::new()) };
        let given: Vec<_> =
            given.split('|').map(str::trim).map(|engine| if engine == "blitter" { "copy" } else { engine }).collect();
        for engine in given.iter().filter(|engine| !ENGINES.contains(engine)) {
            self.notes.add(format!("{name}: skipped the unknown engine `{engine}`"));
        }
        let known: Vec<_> = ENGINES.into_iter().filter(|engine| given.contains(engine)).collect();
        (!known.is_empty()).then_some(known)
    }

    fn skip(&mut self, name: &str, why: &str) -> Option<Packet> {
        self.notes.add(format!("skipped {name}: {why}"));
        None
    }
}

fn in_first_word(part: &Part) -> Option<&xml::Field> {
    match part {
        Part::Field(field) if bits_of(field).end <= 32 => Some(field),
        _ => None,
    }
}

fn bits_of(field: &xml::Field) -> Range<u32> {
    field.start..field.start + field.width
}

fn is_count(field: &xml::Field) -> bool {
    field.start == 0 && matches!(field.name.as_deref().map(spelling::snake).as_deref(), Some(COUNT | "length"))
}

/// Cuts a number that only the long form of a command has all of, and gives its high part.
fn split_at(field: &mut Field, bit: u32) -> Option<Field> {
    let is_plain = field.kind == Kind::Unsigned && field.array.is_none() && field.preset.is_none() && !field.nonzero;
    (is_plain && field.start < bit && bit < field.end()).then(|| {
        let high =
            Field { name: format!("{}_high", field.name), start: bit, width: field.end() - bit, ..field.clone() };
        field.width -= high.width;
        high
    })
}

/// Gives a packet the same engines in all generations, and tells apart those that then share an opcode.
pub(in crate::import) fn settle_clashes(tables: &mut [Table], generations: &[String], notes: &mut Notes) {
    let mut engines: HashMap<String, BTreeSet<&str>> = HashMap::new();
    for (name, packet) in tables.iter().flat_map(|table| &table.packets) {
        engines.entry(name.clone()).or_default().extend(engines_of(packet));
    }
    for (table, generation) in tables.iter_mut().zip(generations) {
        notes.enter(generation);
        let mut by_opcode: HashMap<_, Vec<_>> = HashMap::new();
        for (name, packet) in &mut table.packets {
            let own = &engines[name];
            packet.engines =
                ENGINES.into_iter().filter(|engine| own.len() < ENGINES.len() && own.contains(engine)).collect();
            by_opcode.entry((packet.framing.header, packet.opcode)).or_default().push((name.clone(), packet));
        }
        let twins: Vec<_> = by_opcode.values_mut().flat_map(|packets| tell_apart(packets, notes)).collect();
        table.packets.retain(|name, _| !twins.contains(name));
    }
}

fn engines_of(packet: &Packet) -> &[&'static str] {
    if packet.engines.is_empty() { &ENGINES } else { &packet.engines }
}

/// Makes constants of the other defaults in the first word. Gives the packets for which that is not enough.
fn tell_apart(packets: &mut [(String, &mut Packet)], notes: &mut Notes) -> Vec<String> {
    let meet = |a: &Packet, b: &Packet| engines_of(a).iter().any(|engine| engines_of(b).contains(engine));
    // Of two that only a slip in the table makes alike, the one that is given more fully stays.
    packets.sort_by_key(|(_, packet)| !packet.states_length);
    for index in 0..packets.len() {
        if packets.iter().filter(|(_, other)| meet(packets[index].1, other)).count() > 1 {
            for field in
                packets[index].1.layout.fields.iter_mut().filter(|field| field.end() <= 32 && field.array.is_none())
            {
                field.preset =
                    field.preset.map(|(Preset::Default(value) | Preset::Constant(value))| Preset::Constant(value));
            }
        }
    }
    let constants = |packet: &Packet| -> Vec<_> {
        let fields = packet.layout.fields.iter().filter(|field| matches!(field.preset, Some(Preset::Constant(_))));
        fields.map(|field| (field.start, field.width, field.preset)).collect()
    };
    let are_twins =
        |a: &Packet, b: &Packet| meet(a, b) && a.engines.len() == b.engines.len() && constants(a) == constants(b);
    let twins = packets.iter().enumerate().filter_map(|(index, (name, packet))| {
        let (first, _) = packets[..index].iter().find(|(_, other)| are_twins(packet, other))?;
        notes.add(format!("skipped {name}: nothing in its header tells it from {first}"));
        Some(name.clone())
    });
    twins.collect()
}
