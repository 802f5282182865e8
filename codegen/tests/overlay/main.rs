//! Users' specs over a small built-in format.

mod adding;
mod formats;
mod imports;
mod replacing;

use gpuspec_codegen::overlay::{Additions, BuiltIn, Reliance};
use gpuspec_codegen::{Source, compile};
use gpuspec_core::{Format, Record};

const TOY: &str = "
generations: [g1, g2, g3]
generation_aliases: { g1: [old, g1b] }
engines: [draw, copy]
engine_bases: { draw: 0x100, copy: 0x200 }
file: { extensions: [toy] }
stream: { header: Head, body: words }
headers:
  Head:
    key: opcode
    length: 4 * (count + 1)
    fields:
      opcode: { bits: 7:0 }
      count:  { bits: 15:8 }
enums:
  Event: { FLUSH: 1, SYNC: 2 }
records:
  Extent:
    fields:
      width: { bits: 15:0 }
      depth: { bits: 31:16, since: g3 }
  Target:
    fields:
      address: { bits: 23:0 }
packets:
  DRAW:
    doc: Draws.
    opcode: 1
    fields:
      vertices: { word: 1 }
      extent:   { word: 2, type: Extent }
      late:     { word: 3, since: g3 }
  DRAW_PAD:
    opcode: 1
    length: 4
    fields:
      count: { word: 0, bits: 15:8, const: 0xff }
  SIGNAL:
    opcode: 2
    correction: true
    since: g2
    fields:
      event: { word: 1, bits: 3:0, type: Event }
  JUMP:
    opcode: 3
    tags: [compiled]
    fields:
      target: { word: 1, bits: 23:0 }
  BRANCH:
    opcode: 4
    tags: [compiled]
    sequence:
      targets: { list: Target }
  SET:
    opcode: 5
    writes: { to: 4 * index, value: data }
    fields:
      index: { word: 1, bits: 7:0 }
      data:  { word: 2 }
  PAUSE: { opcode: 6, tags: [wait] }
  CALL: { opcode: 8, tags: [call], fields: { base: { word: 1 }, size: { word: 2 } } }
registers:
  SIZE:  { address: 0x10, type: Extent }
  BARE:  0x18
  HEAD:  { offset: 4 }
  TAIL:  { offset: 8, words: 2 }
  FIXED: { address: 0x20, correction: true }
";

const IMPORT: &str = "
format: toy
imported: true
generations: [g1, g2]
records:
  Extent: { fields: { theirs: { bits: 15:0 }, height: { bits: 31:16 } } }
packets:
  NOTIFY: { opcode: 2, fields: { theirs: { word: 1 } } }
  SET:    { opcode: 5, fields: { slot: { word: 1, bits: 7:0 }, posted: { word: 1, bits: 8 }, more: { word: 3 } } }
  PAUSE:  { opcode: 6, fields: { clocks: { word: 1 } } }
registers:
  LOOSE: { address: 0x20 }
  SIZE2: { address: 0x10, type: Extent }
  PLAIN: { address: 0x18, type: Extent }
  HEAD:  { address: 0x104, type: Extent }
  TAIL:  { address: 0x108, type: Extent }
  OTHER: { address: 0x204 }
";

const OTHER: &str = "generations: [h1]\nenums:\n  Event: { TICK: 0 }\n";

fn additions(folders: &[&[&'static str]]) -> Result<Additions, String> {
    let built_in = |path, text| {
        let sources = vec![Source::new(path, text)];
        let format = compile(&sources).unwrap()[0].format;
        BuiltIn { format, sources, reliance: Reliance::Tagged }
    };
    let folder = |texts: &&[&'static str]| texts.iter().map(|text| Source::new("mine/new.yaml", text)).collect();
    let formats = vec![built_in("toy/all.yaml", TOY), built_in("other/all.yaml", OTHER)];
    Additions::new(formats, folders.iter().map(folder).collect()).map_err(|errors| errors.to_string())
}

fn try_load(folders: &[&[&'static str]]) -> Result<&'static Format, String> {
    Ok(additions(folders)?.compile("toy").map_err(|errors| errors.to_string())?.unwrap().format)
}

fn load(text: &'static str) -> &'static Format {
    try_load(&[&[text]]).unwrap_or_else(|errors| panic!("{errors}"))
}

#[track_caller]
fn assert_refused(text: &'static str, words: &[&str]) {
    let message = try_load(&[&[text]]).unwrap_err();
    assert!(words.iter().all(|word| message.contains(word)) && message.contains("new.yaml"), "{message}");
}

fn packet(format: &Format, header: u32, generation: &str, engine: &str) -> &'static Record {
    let (generation, engine) = (format.generation(generation).unwrap(), format.engine(engine));
    format.stream.unwrap().identify(&header.to_le_bytes(), generation, engine).unwrap()
}

/// A record's name and its own fields.
fn outline(format: &Format, record: &Record, generation: &str) -> String {
    let shape = record.shapes_in(format.generation(generation).unwrap()).lowest().unwrap();
    let fields = record.fields_of(shape).filter(|field| !field.in_header).map(|field| field.name);
    [record.label].into_iter().chain(fields).collect::<Vec<_>>().join(" ")
}

fn by_generation(format: &Format, header: u32) -> [String; 3] {
    ["g1", "g2", "g3"].map(|generation| outline(format, packet(format, header, generation, "draw"), generation))
}

fn registers(format: &Format, address: u32) -> [&'static str; 3] {
    let at = |name| format.register(address, format.generation(name).unwrap()).map_or("", |register| register.name);
    ["g1", "g2", "g3"].map(at)
}

fn register_outlines(format: &Format, address: u32) -> [String; 3] {
    ["g1", "g2", "g3"].map(|name| {
        let layout = format.register(address, format.generation(name).unwrap()).unwrap().layout;
        layout.map(|layout| outline(format, layout, name)).unwrap_or_default()
    })
}

/// The addresses and values that a packet of the oldest generation writes.
fn writes(format: &Format, words: &[u32]) -> Vec<(u32, u32)> {
    let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    let mut writes = Vec::new();
    let view = format.stream.unwrap().frame(&bytes, Default::default(), None).unwrap();
    view.for_each_write(|write| writes.push((write.address, write.value)));
    writes
}
