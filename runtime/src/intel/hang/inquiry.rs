//! Puts the findings on each engine together.

use super::blame::{self, Blame};
use super::header::LastHeader;
use super::report::{EngineHang, HeldBuffer};
use super::route::Route;
use super::stop::{self, Fit, ReadPoint, Stop, Whereabouts};
use super::trail::Trail;
use super::{busy, faults};
use crate::capture::{Dialect, Error, Options};
use crate::intel::hang_dump::{Driver, EngineDump, Gpu, HangDump, HangRegister, MAX_BUFFER};
use crate::intel::{self, Gen};
use crate::report::Hex;
use crate::{Engine, Format};

/// A dump, with the specs and choices by which it is read.
#[derive(Clone, Debug)]
pub struct Inquiry<'d> {
    /// The dump's GPU.
    pub gpu: Gpu,
    dump: &'d HangDump,
    spec: &'static Format,
    /// The kind of an engine that the file does not name.
    engine: Option<Engine>,
}

impl<'d> Inquiry<'d> {
    /// Settles the dump's generation. `options` may give another, and the kind of an engine that has no name.
    pub fn new(dump: &'d HangDump, options: &Options) -> Result<Self, Error> {
        let spec = options.specs.get(&intel::FORMAT)?;
        Ok(Self { gpu: dump.gpu(spec, options.generation(spec)?), dump, spec, engine: options.engine(spec)? })
    }

    /// How an engine's commands are read, unless there are no specs for the GPU.
    pub fn dialect(&self, engine: EngineDump<'_>) -> Option<Dialect> {
        Some(Dialect { engine: self.class(engine), ..Dialect::new(self.spec, self.gpu.generation?) })
    }

    /// The findings on each engine, the hung one first, with `context` commands before the stopped one.
    ///
    /// An engine's buffers are decoded only when its turn comes.
    pub fn hangs(&self, context: usize) -> impl Iterator<Item = EngineHang> {
        blame::ranked(self.dump).into_iter().map(move |(engine, blame)| self.hang(engine, blame, context))
    }

    /// How many engines seem to have hung.
    pub fn hung_count(&self) -> usize {
        blame::ranked(self.dump).iter().filter(|(_, blame)| blame.is_some()).count()
    }

    /// The walks that list an engine's commands. With `history`, the ring is listed from its start.
    pub fn route(&self, engine: EngineDump<'_>, history: bool) -> Result<Route, Error> {
        let dialect = self.dialect(engine).ok_or_else(|| Error::Usage(self.gpu.advice().unwrap_or_default()))?;
        let framer = dialect.framer()?;
        let word = engine.register(HangRegister::LastHeader);
        let header = word.map(|word| LastHeader::of(word as u32, Some(dialect), &mut Vec::new()));
        let stop = ReadPoint::of(engine).and_then(|point| stop::find(engine, &framer, point, header.as_ref()));
        Ok(Route::new(engine, dialect, &framer, stop.filter(|stop| stop.fit.certainty().is_some()), history))
    }

    fn class(&self, engine: EngineDump<'_>) -> Option<Engine> {
        let given = self.engine.filter(|_| engine.name().is_none());
        given.or(engine.class().map(Engine::from)).or(self.engine)
    }

    fn hang(&self, engine: EngineDump<'d>, blame: Option<Blame>, context: usize) -> EngineHang {
        let (dump, dialect, point) = (self.dump, self.dialect(engine), ReadPoint::of(engine));
        let ecode = dump.ecode.as_ref();
        let mut hang = EngineHang {
            engine: engine.name().map(String::from),
            class: self.class(engine).map(|class| self.spec.engines[usize::from(class.0)]),
            hung: blame.as_ref().map(|blame| blame.certainty),
            gpu: self.gpu.clone(),
            driver: dump.driver,
            kernel: dump.line("Kernel").map(String::from),
            process: blame::process(engine, blame.is_some()),
            reason: ecode.and_then(|ecode| ecode.reason.as_deref()).or(dump.line("Reason")).map(String::from),
            ecode: ecode.map(|ecode| ecode.numbers.clone()),
            place: None,
            read_to: None,
            buffer: None,
            header: None,
            command: None,
            certainty: None,
            work: None,
            busy: Vec::new(),
            faults: Vec::new(),
            evidence: Vec::new(),
            before: Vec::new(),
            after: Vec::new(),
        };
        let word = engine.register(HangRegister::LastHeader);
        if engine.reads_zero() {
            hang.evidence.push("the engine's registers read 0: it was idle, or had been reset already".into());
        } else {
            hang.header = word.map(|word| LastHeader::of(word as u32, dialect, &mut hang.evidence));
            if let Some(point) = point {
                hang.find_stop(engine, dialect, point, context);
            }
        }
        if let Some(dialect) = dialect {
            hang.busy = busy::of(engine, dialect, &mut hang.evidence);
            if let Some(ecode) = ecode.filter(|_| word.is_none() && hang.command.is_none() && blame.is_some()) {
                hang.read_ecode(ecode.code, engine, dialect);
            }
        }
        let nearest = self.gpu.generation.and_then(Gen::from_index);
        let by_registers = if engine.register(HangRegister::FaultPage).is_some() { Gen::Gen9 } else { Gen::Gen7 };
        hang.faults = faults::of(engine, nearest.unwrap_or(by_registers), &mut hang.evidence);
        hang.evidence.extend(doubts_on_registers(engine).into_iter().chain(blame.and_then(|blame| blame.evidence)));
        hang
    }
}

impl EngineHang {
    fn find_stop(&mut self, engine: EngineDump<'_>, dialect: Option<Dialect>, point: ReadPoint, context: usize) {
        (self.place, self.read_to) = (point.place, point.address.map(Hex));
        if point.place == Some(Whereabouts::Ring) {
            let offset = engine.ring_offset(HangRegister::ActiveHead).unwrap_or(0);
            self.evidence
                .push(format!("ACTHD is the ring's HEAD, at offset {offset:#x}, so the engine is in no batch"));
        }
        let framer = dialect.and_then(|dialect| dialect.framer().ok());
        let stop = framer.as_ref().and_then(|framer| stop::find(engine, framer, point, self.header.as_ref()));
        let mut held = point.address.map(|address| address.saturating_sub(1));
        if let (Some(dialect), Some(framer), Some(stop)) = (dialect, &framer, &stop) {
            let Trail { before, after, work } = Trail::to(stop, engine, dialect.spec, framer, context);
            self.certainty = stop.fit.certainty();
            self.command = before.last().filter(|_| self.certainty.is_some()).cloned();
            self.place = self.place.or(Some(Whereabouts::Batch));
            self.work = work.filter(|_| self.certainty.is_some());
            (self.before, self.after) = (before, after);
            self.explain_fit(stop);
            held = self.before.last().map(|last| last.address.0).filter(|_| stop.fit == Fit::Earlier).or(held);
        }
        let buffer = held.and_then(|address| engine.locate(point.space(), address));
        self.buffer =
            buffer.map(|(buffer, _)| HeldBuffer { name: buffer.name.clone(), address: buffer.address.map(Hex) });
        if stop.is_none() && framer.is_some() {
            self.explain_absence(engine);
        }
    }

    fn explain_fit(&mut self, stop: &Stop) {
        let Some(last) = self.before.last() else { return };
        let (name, header) = (last.name, last.header.0);
        self.evidence.push(match stop.fit {
            Fit::Exact => format!("ACTHD has just passed this command, and IPEHR is its header, {header:#010x}"),
            Fit::Starts => "IPEHR is this command's header, but ACTHD is at its start, and not at its end".into(),
            Fit::Earlier => "IPEHR is this command's header, but ACTHD is a few commands further on".into(),
            Fit::Unchecked => "ACTHD is this command's end; the text lacks IPEHR, which would confirm it".into(),
            Fit::OtherHeader => {
                format!("before ACTHD, memory holds {name} ({header:#010x}), which is not IPEHR: it may have been overwritten")
            }
        });
        if !stop.is_from_request {
            self.evidence.push("no walk from the request's start leads here, so earlier work may be missing".into());
        }
        if stop.visits > 1 {
            self.evidence
                .push(format!("the request runs this command {} times; all here is of the first", stop.visits));
        }
    }

    fn explain_absence(&mut self, engine: EngineDump<'_>) {
        let what = if self.place == Some(Whereabouts::Ring) { "the ring" } else { "the memory at ACTHD" };
        let alone = if self.header.is_some() { ", so IPEHR alone names the command" } else { "" };
        self.evidence.push(match self.buffer {
            Some(_) => format!("no walk through {what} leads to the stop{alone}"),
            None => format!("the file does not hold {what}{alone}"),
        });
        let Some(Hex(read_to)) = self.read_to.filter(|_| self.place != Some(Whereabouts::Ring)) else { return };
        let batches = engine.registers(HangRegister::RequestBatch);
        let distances = batches
            .iter()
            .filter_map(|&start| Some((read_to.checked_sub(start & intel::memory::ADDRESS_MASK)?, start)));
        if let Some((distance, start)) = distances.min().filter(|&(distance, _)| distance < MAX_BUFFER as u64) {
            self.evidence.push(format!("ACTHD is {distance:#x} past the start of the request's batch, {start:#x}"));
        }
        if engine.dump.driver == Some(Driver::Xe) && engine.dump.line("[0].error").is_some() {
            self.evidence.push("xe captures only what the process maps as dumpable, and it captured nothing".into());
        }
    }

    fn read_ecode(&mut self, code: u32, engine: EngineDump<'_>, dialect: Dialect) {
        if let Some(done) = engine.register(HangRegister::UnitsDone).filter(|_| code != 0) {
            self.header = Some(LastHeader::of(code ^ done as u32, Some(dialect), &mut self.evidence));
            self.evidence.push("the text lacks IPEHR, but that is the ecode xor INSTDONE".into());
        } else if let Some((header, busy)) = LastHeader::of_ecode(code, dialect, &mut self.evidence) {
            self.header = Some(header);
            self.busy.splice(..0, busy);
        }
    }
}

/// Signs that an engine's registers are not those of the moment at which it hung.
fn doubts_on_registers(engine: EngineDump<'_>) -> Vec<String> {
    let mut doubts = Vec::new();
    let rings = engine.register(HangRegister::RingStart).zip(engine.register(HangRegister::ContextRing));
    if let Some((running, hung)) = rings.filter(|(running, hung)| running != hung) {
        doubts.push(format!(
            "the engine's ring is {running:#x} and the hung context's {hung:#x}: the registers may be another's"
        ));
    }
    if engine.part().line("Coverage").is_some_and(|coverage| coverage.starts_with("partial")) {
        doubts.push("the GuC captured only some of the registers".into());
    }
    if engine.part().readings.is_empty() && engine.dump.line("PCI ID").is_some() {
        doubts.push("the file has none of the engine's registers".into());
    }
    doubts
}
