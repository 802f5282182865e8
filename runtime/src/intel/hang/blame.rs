//! Which engine hung, and whose work it ran.

use std::cmp::Reverse;

use crate::Certainty;
use crate::intel::hang_dump::{EngineDump, HangDump, HangRegister};

/// Why an engine is taken to have hung.
#[derive(Clone, Debug)]
pub(super) struct Blame {
    pub certainty: Certainty,
    /// Nothing, if it is the only engine.
    pub evidence: Option<String>,
}

/// The lines with which kernels have marked the hung engine: a key, and how its value starts.
const MARKS: [(&str, &str); 5] = [
    ("hung", "1"),
    ("hangcheck", "hung"),
    ("hangcheck stall", "yes"),
    ("hangcheck action", "hung"),
    ("hangcheck action", "dead"),
];

/// Every engine, the hung ones first. The best sign that any engine shows decides for all.
pub(super) fn ranked(dump: &HangDump) -> Vec<(EngineDump<'_>, Option<Blame>)> {
    let signs = [marked, named, has_ecode, runs_hung_context, alone, of_hung_class, has_work];
    let sign = signs.into_iter().find(|sign| dump.engines().any(|engine| sign(engine).is_some()));
    let mut engines = Vec::from_iter(dump.engines().map(|engine| (engine, sign.and_then(|sign| sign(engine)))));
    engines
        .sort_by_key(|&(engine, ref blame)| Reverse((blame.is_some(), has_ecode(engine).is_some(), is_busy(engine))));
    engines
}

fn blame(certainty: Certainty, evidence: impl Into<String>) -> Blame {
    Blame { certainty, evidence: Some(evidence.into()) }
}

fn marked(engine: EngineDump<'_>) -> Option<Blame> {
    let is_there = |&(key, start): &(&str, &str)| engine.part().line(key).is_some_and(|value| value.starts_with(start));
    let (key, value) = MARKS.into_iter().find(is_there)?;
    Some(blame(Certainty::Known, format!("the kernel marks the engine with `{key}: {value}`")))
}

fn named(engine: EngineDump<'_>) -> Option<Blame> {
    let name = engine.dump.ecode.as_ref()?.engine.as_deref()?;
    engine.is_called(name).then(|| blame(Certainty::Known, "the ecode line names the engine"))
}

fn has_ecode(engine: EngineDump<'_>) -> Option<Blame> {
    let code = engine.dump.ecode.as_ref().map(|ecode| ecode.code).filter(|&code| code != 0)?;
    let own = engine.register(HangRegister::LastHeader)? ^ engine.register(HangRegister::UnitsDone)?;
    (own == u64::from(code)).then(|| blame(Certainty::Known, "the ecode is this engine's IPEHR xor INSTDONE"))
}

fn runs_hung_context(engine: EngineDump<'_>) -> Option<Blame> {
    let is_same = engine.register(HangRegister::RingStart)? == engine.register(HangRegister::ContextRing)?;
    is_same.then(|| blame(Certainty::Known, "the engine runs the ring of the dumped context"))
}

fn alone(engine: EngineDump<'_>) -> Option<Blame> {
    let is_alone = engine.dump.engines().count() == 1 && !is_cleared(engine);
    is_alone.then_some(Blame { certainty: Certainty::Known, evidence: None })
}

fn of_hung_class(engine: EngineDump<'_>) -> Option<Blame> {
    let class = engine.dump.ecode.as_ref()?.class?;
    let fits = engine.class() == Some(class) && is_busy(engine) && !is_cleared(engine);
    fits.then(|| {
        blame(Certainty::Likely, "no engine is marked; this one has work, and is of the kind that the ecode gives")
    })
}

fn has_work(engine: EngineDump<'_>) -> Option<Blame> {
    if !is_busy(engine) {
        return None;
    }
    let is_only = engine.dump.engines().filter(|&other| is_busy(other)).nth(1).is_none();
    let certainty = if is_only && !is_cleared(engine) { Certainty::Likely } else { Certainty::Possible };
    Some(blame(certainty, "no engine is marked; this one's HEAD has not reached its TAIL"))
}

fn is_cleared(engine: EngineDump<'_>) -> bool {
    engine.part().line("hung") == Some("0")
}

fn is_busy(engine: EngineDump<'_>) -> bool {
    let [head, tail] = [HangRegister::RingHead, HangRegister::RingTail].map(|register| engine.ring_offset(register));
    head.zip(tail).is_some_and(|(head, tail)| head != tail)
}

/// The process that an engine ran, with its id. Lines that name no engine are about the hung one.
pub(super) fn process(engine: EngineDump<'_>, is_hung: bool) -> Option<String> {
    let dump = engine.dump;
    let mut active = dump.parts.iter().flat_map(|part| part.active_processes());
    let on_ring = active.find(|(name, _)| engine.is_called(name)).map(|(_, process)| process);
    let of_context = engine.part().line("Active context").filter(|context| !context.starts_with('['));
    let of_dump = dump.ecode.as_ref().and_then(|ecode| ecode.process.as_deref()).or(dump.line("Process"));
    let line = on_ring.or(of_dump.filter(|_| is_hung)).or(of_context)?;
    // A score or a priority may follow.
    let end = line.rfind(']').map_or(line.len(), |bracket| bracket + 1);
    Some(line[..end].into())
}
