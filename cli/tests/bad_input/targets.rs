//! What must hold for any input. The fuzzers call these, and so do the seeded tests beside this file.

use std::io::{self, Cursor};

use gpuspec::aub::{Asides, CommandListing};
use gpuspec::capture::{Capture, Comparison, FileKind, Ignored, Input, Options, Wanted};
use gpuspec::dump::{JsonWriter, Output, TextWriter};
use gpuspec::input::WordForm;
use gpuspec::perf::metrics::{Evaluator, MetricSet, Variables};
use gpuspec::pm4::forms::Opened;
use gpuspec::pm4::hang::{HangOptions, HangReport};
use gpuspec::report::Hex;
use gpuspec::{aub, formats, intel, oa, perf, pm4, rgp, visa};
use gpuspec_codegen::emit::{self, Ownership};
use gpuspec_codegen::import::{Choice, Selection, Vendor};
use gpuspec_codegen::{Source, compile, tools};

pub type Target = fn(&[u8]);

/// Each target by the name of its fuzzer.
pub const ALL: [(&str, Target); 19] = [
    ("aub", aub),
    ("aub_walk", aub_walk),
    ("batch", batch),
    ("intel_hang", intel_hang),
    ("pm4", pm4),
    ("pm4_forms", pm4_forms),
    ("sdma", sdma),
    ("aql", aql),
    ("paste", paste),
    ("oa", oa),
    ("perf", perf),
    ("visa", visa),
    ("rgp", rgp),
    ("rdf", rdf),
    ("json", json),
    ("equations", equations),
    ("genxml", genxml),
    ("amd_registers", amd_registers),
    ("spec", spec),
];

fn input(bytes: &[u8]) -> Option<Input> {
    Input::new("input", Cursor::new(bytes.to_vec())).ok()
}

/// One of `names`, which a change of length changes, so that whole files make good seeds.
fn pick(names: &[&str], bytes: &[u8]) -> Option<String> {
    names.get(bytes.len() / 4 % names.len().max(1)).map(|name| name.to_string())
}

fn options(kind: FileKind, generation: Option<String>) -> Options {
    Options { format: Some(kind.name.into()), generation, ..Options::default() }
}

/// Dumps, counts and compares a file. If it is whole and `plain`, its dump must encode to the same bytes.
fn decodes(bytes: &[u8], options: &Options, plain: bool) {
    let open = |bytes| Capture::open(input(bytes)?, options).ok();
    let (Some(mut text), Some(mut counted), Some(mut json)) = (open(bytes), open(bytes), open(bytes)) else { return };
    let plain = plain && input(bytes).is_some_and(|mut input| !input.is_text());
    let mut dump = Vec::new();
    let is_whole = json.dump_json(&Wanted::default(), &mut JsonWriter::new(&mut dump)).is_ok();
    assert_eq!(text.dump_text(&Wanted::default(), &mut TextWriter::new(io::sink(), true)).is_ok(), is_whole);
    assert_eq!(counted.summarise().error.is_none(), is_whole);
    let is_compressed = input(bytes)
        .is_some_and(|mut input| !bytes.starts_with(input.peek(4)) || input.peek(4).len() < bytes.len().min(4));
    if is_whole && plain && !is_compressed {
        let mut encoded = Vec::new();
        formats::encode(input(&dump).unwrap(), &Options::default(), None, &mut encoded).unwrap();
        assert!(encoded == bytes, "the dump encodes to other bytes");
    }
    let edited: Vec<_> = bytes.iter().enumerate().map(|(index, byte)| byte ^ u8::from(index % 61 == 60)).collect();
    if let (Some(mut a), Some(mut b)) = (open(bytes), open(&edited))
        && a.dialect.spec.name == b.dialect.spec.name
    {
        let mut out = TextWriter::new(io::sink(), false);
        Comparison::new(&Ignored::default(), &mut |change| change.text(&mut out)).captures([&mut a, &mut b]).unwrap();
    }
}

pub fn aub(bytes: &[u8]) {
    decodes(bytes, &options(aub::TRACE, None), true);
}

pub fn aub_walk(bytes: &[u8]) {
    let listing = CommandListing { state: true, ..CommandListing::default() };
    let Some(trace) = input(bytes) else { return };
    let asides = Asides { say: &mut drop, kernels: None };
    let _ = listing.text(aub::TRACE, trace, &Options::default(), &mut TextWriter::new(io::sink(), false), asides);
}

pub fn batch(bytes: &[u8]) {
    let engine = pick(gpuspec::intel::FORMAT.engines, &bytes[bytes.len() * 7 / 8..]);
    decodes(bytes, &Options { engine, ..options(intel::BATCH, pick(gpuspec::intel::FORMAT.generations, bytes)) }, true);
}

/// Error states, devcoredumps and listings, and where they hung.
pub fn intel_hang(bytes: &[u8]) {
    let options =
        Options { history: bytes.len().is_multiple_of(2), state: true, ..options(intel::hang::HANG_DUMP, None) };
    decodes(bytes, &options, false);
    let Some(Ok(dump)) = input(bytes).map(intel::hang_dump::HangDump::read) else { return };
    for hang in intel::hang::Inquiry::new(&dump, &options).unwrap().hangs(4) {
        assert_eq!(hang.command.is_some(), hang.certainty.is_some());
    }
}

pub fn pm4(bytes: &[u8]) {
    decodes(bytes, &Options { state: true, ..options(pm4::STREAM, pick(pm4::FORMAT.generations, bytes)) }, true);
}

/// Rings, coredumps, logs and listings, and where they hung.
pub fn pm4_forms(bytes: &[u8]) {
    for format in [pm4::STREAM, pm4::RING, pm4::COPY_STREAM] {
        let options = Options { history: true, ..options(format, pick(pm4::FORMAT.generations, bytes)) };
        decodes(bytes, &options, false);
        let opened = input(bytes).and_then(|input| Opened::new(input, format == pm4::RING).ok());
        let Some(contents) = opened.and_then(|opened| opened.into_contents().ok()) else { continue };
        // A log needs no generation, and reads in another way without one.
        let generation = options.generation.clone().filter(|_| bytes.len() % 8 != 1);
        if let Ok(report) = HangReport::new(contents, &Options { generation, ..options }, HangOptions::default()) {
            serde_json::to_writer(io::sink(), &(&report.verdict, &report.queues, &report.registers)).unwrap();
        }
    }
}

pub fn sdma(bytes: &[u8]) {
    let spec = &gpuspec::sdma::FORMAT;
    decodes(bytes, &options(FileKind::plain(spec), pick(spec.generations, bytes)), true);
}

pub fn aql(bytes: &[u8]) {
    decodes(bytes, &options(FileKind::plain(&gpuspec::aql::FORMAT), None), true);
}

/// A text gives bytes or a flaw in one of its lines, and the same when a mail quotes it.
pub fn paste(bytes: &[u8]) {
    let could_start = |word: u64| word >> 30 == 3;
    let words = WordForm { could_start: Some(&could_start), format: Some(&pm4::FORMAT), ..WordForm::LE32 };
    let text = String::from_utf8_lossy(bytes).replace(['\r', '\x1b', '\0'], "\n");
    let read = |margin: &str| {
        let quoted = String::from_iter(text.lines().map(|line| format!("{margin}{line}\n")));
        input(quoted.as_bytes())?.read_paste(words).ok()
    };
    let (Some(plain), Some(quoted)) = (read(" "), read("> ")) else { return };
    assert!(plain.bytes == quoted.bytes && plain.flaw == quoted.flaw);
    match plain.flaw {
        Some(flaw) => assert!((1..=text.lines().count().max(1) as u64).contains(&flaw.line)),
        None => assert!(!plain.bytes.is_empty()),
    }
}

pub fn oa(bytes: &[u8]) {
    let layouts: Vec<_> = gpuspec::oa::FORMAT.records.iter().map(|record| record.name).collect();
    let options = Options { layout: pick(&layouts, &bytes[bytes.len() * 15 / 16..]), ..options(oa::REPORTS, None) };
    decodes(bytes, &options, true);
    timeline(oa::REPORTS, bytes, &options);
}

pub fn perf(bytes: &[u8]) {
    decodes(bytes, &options(perf::RECORDING, None), true);
    timeline(perf::RECORDING, bytes, &options(perf::RECORDING, None));
}

fn timeline(kind: FileKind, bytes: &[u8], options: &Options) {
    for split in [perf::Split::ByContext, perf::Split::ByReport] {
        let Some(Ok(source)) = input(bytes).map(|input| perf::Source::open(kind, input, options)) else { return };
        let mut timeline = perf::Timeline::new(source, split);
        Variables::measured(&mut timeline);
        for _ in timeline {}
    }
}

pub fn visa(bytes: &[u8]) {
    decodes(bytes, &options(visa::DEBUG_INFO, None), true);
    for revision in visa::Gen::ALL {
        let _ = visa::write_text(bytes, revision, &mut Output::new(io::sink()));
        let index: visa::Index = visa::objects(bytes, revision).flatten().collect();
        (0..64).filter_map(|step| index.at(step * 48)).for_each(|position| drop(position.live_variables()));
    }
}

pub fn rgp(bytes: &[u8]) {
    decodes(bytes, &options(rgp::CAPTURE, None), true);
    let (index, _faults) = rgp::ShaderIndex::read(bytes);
    for row in index.rows(None) {
        let Some(Hex(address)) = row.address.filter(|&Hex(address)| row.size > 0 && address >> 48 == 0) else {
            continue;
        };
        assert!(index.history(address).next().is_some(), "no shader ever held the address of one");
        index.row_at(address, row.loaded.load.map(|load| load.loaded_at));
    }
}

/// Encoding closes any gaps between chunks, so a dump need not give the same bytes.
pub fn rdf(bytes: &[u8]) {
    decodes(bytes, &options(FileKind::plain(&gpuspec::rdf::FORMAT), None), false);
}

/// A dump encodes or is refused.
pub fn json(bytes: &[u8]) {
    let refusal = input(bytes).and_then(|dump| formats::encode(dump, &Options::default(), None, &mut io::sink()).err());
    assert!(
        !refusal.is_some_and(|error| error.to_string().contains(char::is_control)),
        "the message could steer a terminal"
    );
}

pub fn equations(xml: &[u8]) {
    let recording = input(include_bytes!("../../../samples/oa/sim-tgl-tiny.perf")).unwrap();
    let source = perf::Source::open(perf::RECORDING, recording, &Options::default()).unwrap();
    for set in MetricSet::read_all(xml).iter().flatten() {
        let Ok(mut evaluator) = Evaluator::new(set, &[], &source, &Variables::of(&source)) else { continue };
        for total in [0, 7, 1 << 40, u64::MAX] {
            evaluator.evaluate(&[total; 128]);
        }
    }
}

fn import(vendor: Vendor, name: &str, bytes: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    let choice: Choice = name.split('.').next().unwrap().parse().unwrap();
    let _ = vendor.import(folder.path(), Selection::Chosen(&[choice])).map_err(|error| error.to_string());
}

pub fn genxml(bytes: &[u8]) {
    import(Vendor::Genxml, "gen9.xml", bytes);
}

pub fn amd_registers(bytes: &[u8]) {
    import(Vendor::AmdRegisters, "gfx9.json", bytes);
}

/// A spec gets errors that can be shown, or else valid Rust and reference pages.
pub fn spec(bytes: &[u8]) {
    match compile(&[Source::new("fuzzed/spec.yaml", String::from_utf8_lossy(bytes).into_owned().leak())]) {
        Err(errors) => assert!(errors.to_string().contains("error")),
        Ok(specs) => {
            specs.iter().for_each(|spec| drop(emit::formatted(emit::codecs(spec, Ownership::ViewsAndValues))));
            tools::docs(&specs);
            assert!(tools::diff(&specs, &specs).is_empty());
        }
    }
}
