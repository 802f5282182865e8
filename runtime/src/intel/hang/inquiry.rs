//! Puts the findings on each engine together.

use super::blame::{self, Blame};
use super::evidence::doubts_on_registers;
use super::header::LastHeader;
use super::report::EngineHang;
use super::route::Route;
use super::stop::{self, ReadPoint};
use super::{busy, faults};
use crate::capture::{Dialect, Error, Options};
use crate::intel::hang_dump::{EngineDump, Gpu, HangDump, HangRegister};
use crate::intel::{self, Gen};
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
    fn dialect(&self, engine: EngineDump<'_>) -> Option<Dialect> {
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
    pub(super) fn route(&self, engine: EngineDump<'_>, history: bool) -> Result<Route, Error> {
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
