//! Adds the stop to an engine's findings, and says in words what they rest on.

use super::header::LastHeader;
use super::report::{EngineHang, HeldBuffer};
use super::stop::{self, Fit, ReadPoint, Stop, Whereabouts};
use super::trail::Trail;
use crate::capture::Dialect;
use crate::intel::hang_dump::{Driver, EngineDump, HangRegister, MAX_BUFFER};
use crate::intel::memory::ADDRESS_MASK;
use crate::report::Hex;

impl EngineHang {
    pub(super) fn find_stop(
        &mut self,
        engine: EngineDump<'_>,
        dialect: Option<Dialect>,
        point: ReadPoint,
        context: usize,
    ) {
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
        let distances = batches.iter().filter_map(|&start| Some((read_to.checked_sub(start & ADDRESS_MASK)?, start)));
        if let Some((distance, start)) = distances.min().filter(|&(distance, _)| distance < MAX_BUFFER as u64) {
            self.evidence.push(format!("ACTHD is {distance:#x} past the start of the request's batch, {start:#x}"));
        }
        if engine.dump.driver == Some(Driver::Xe) && engine.dump.line("[0].error").is_some() {
            self.evidence.push("xe captures only what the process maps as dumpable, and it captured nothing".into());
        }
    }

    pub(super) fn read_ecode(&mut self, code: u32, engine: EngineDump<'_>, dialect: Dialect) {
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
pub(super) fn doubts_on_registers(engine: EngineDump<'_>) -> Vec<String> {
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
