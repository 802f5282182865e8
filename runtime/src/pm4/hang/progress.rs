//! How far the GPU got in a run, by trace points or by registers.

use std::collections::VecDeque;

use super::queue_registers::{Fetch, QueueRegisters};
use crate::pm4::action::{Action, cut_address};
use crate::pm4::execution::{CallTarget, Execution, FramedFile, RunStep};

/// How far the GPU got, in steps of a run, which count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    Unknown,
    /// Past the trace point at this step, or none, and not past the next.
    TracePoint(Option<usize>),
    /// Not past this step.
    Bound(usize, Precision),
}

/// How close a bound is to where the GPU stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Precision {
    /// It is the last packet fetched, which can be far ahead.
    Fetched,
    /// It is the last that has this engine's last headers.
    Parsed(&'static str),
    /// The same, for the engine that runs packets, and with enough headers to go by.
    Running(&'static str),
    /// The GPU went on into words that the file lacks.
    Beyond,
}

/// How many headers must match for a place to count as found.
const TELLING_HEADERS: usize = 4;
/// The most headers that an engine remembers.
const KEPT_HEADERS: usize = 8;

/// Mesa's marks go before its id, which a nested buffer can use again.
pub(super) fn by_trace_points(program: FramedFile<'_>, run: &mut Execution, given_id: Option<u32>) -> Reach {
    let wanted = given_id.or(program.contents.trace_id);
    let (mut counts, mut has_any) = (TraceCounts::default(), false);
    // The best match so far, and whether it is one of the primary command buffer's own.
    let (mut marked, mut numbered) = (None::<(usize, bool)>, None::<(usize, bool)>);
    let mut is_after_mark = false;
    for (number, step) in run.steps(program).flatten().enumerate() {
        let Some(Action::TracePoint(id)) = step.action else { continue };
        has_any = true;
        let is_primary = step.depth == 0 && counts.is_primary(id);
        let marks = &program.section(step.section).trace_marks;
        let next_mark = marks.get(marks.partition_point(|&mark| mark <= step.packet.offset()));
        let is_marked = given_id.is_none() && next_mark.is_some_and(|&mark| mark <= step.packet.end());
        // A mark in a buffer that the primary went on into is later than the primary's own.
        if is_marked && (is_primary || is_after_mark || marked.is_none_or(|(_, was_primary)| !was_primary)) {
            marked = Some((number, is_primary || is_after_mark));
        }
        if is_primary {
            is_after_mark = is_marked;
        }
        // A trace point holds the low bits of the id.
        if wanted.is_some_and(|wanted| wanted as u16 == id) && numbered.is_none_or(|(_, was)| is_primary && !was) {
            numbered = Some((number, is_primary));
        }
    }
    match marked.or(numbered) {
        Some((number, _)) => Reach::TracePoint(Some(number)),
        None if has_any && wanted == Some(0) => Reach::TracePoint(None),
        None => Reach::Unknown,
    }
}

/// RADV counts trace points for each command buffer, and on compute queues copies a secondary into its primary.
#[derive(Default)]
struct TraceCounts {
    primary: Option<u16>,
    secondary: Option<u16>,
}

impl TraceCounts {
    fn is_primary(&mut self, id: u16) -> bool {
        let follows = |last: Option<u16>| last.map(|last| last.wrapping_add(1)) == Some(id);
        let is_secondary = follows(self.secondary) || (id == 1 && self.primary.is_some() && !follows(self.primary));
        self.secondary = is_secondary.then_some(id);
        if !is_secondary {
            self.primary = Some(id);
        }
        !is_secondary
    }
}

/// Finds the last step that was fetched, and then the last at or before it that the engines' headers fit.
pub(super) fn by_registers(program: FramedFile<'_>, run: &mut Execution, registers: &QueueRegisters) -> Reach {
    let Some(fetch) = registers.buffer else { return Reach::Unknown };
    let is_fetched_buffer = |section: usize| {
        program.section(section).location.is_some_and(|location| cut_address(location.address) == fetch.address)
    };
    let limit = fetch.fetched_words.map(|words| 4 * words);
    let mut matcher = HeaderMatcher::new(registers, fetch);
    // The depth of the buffer once the run is in it, and the last step and its end.
    let (mut inside, mut last, mut end, mut inner_call) = (None, None, 0, None);
    for (number, step) in run.steps(program).flatten().enumerate() {
        if is_fetched_buffer(step.section) {
            inside = Some(step.depth);
            end = step.packet.end();
            if limit.is_some_and(|limit| end > limit) {
                break;
            }
        } else if inside.is_some_and(|depth| step.depth <= depth) {
            break;
        } else if inside.is_none() && calls_absent(&step, fetch) {
            return Reach::Bound(number, Precision::Beyond);
        }
        if registers.inner.is_some_and(|inner| calls_absent(&step, inner)) {
            inner_call = Some(number);
        }
        matcher.observe(number, &step);
        last = Some(number);
    }
    match (inside, last) {
        (Some(_), Some(last)) if limit > Some(end) => Reach::Bound(last, Precision::Beyond),
        (Some(_), Some(last)) => {
            let by_fetch = inner_call.map(|call| Reach::Bound(call, Precision::Fetched));
            by_fetch.or(matcher.best()).unwrap_or(Reach::Bound(last, Precision::Fetched))
        }
        _ => Reach::Unknown,
    }
}

fn calls_absent(step: &RunStep<'_>, fetch: Fetch) -> bool {
    step.target == Some(CallTarget::Absent) && step.call().is_some_and(|call| call.is_to(fetch.address))
}

/// Looks for the places whose packets have the headers that the engines saw last.
struct HeaderMatcher<'a> {
    dumps: Vec<DumpMatch<'a>>,
    /// Newest first.
    recent: VecDeque<u32>,
}

struct DumpMatch<'a> {
    engine: &'static str,
    headers: &'a [u32],
    /// Whether this is the engine that runs the packets, and not one that reads ahead.
    runs_packets: bool,
    /// How many headers must match.
    least: usize,
    /// How many match at the best step, and its number.
    best: Option<(usize, usize)>,
}

impl<'a> HeaderMatcher<'a> {
    fn new(registers: &'a QueueRegisters, fetch: Fetch) -> Self {
        // Once all is fetched, the headers may be of packets after the buffer, so a few do not tell.
        let may_have_left = fetch.fetched_words.is_none() || fetch.fetched_words == fetch.words;
        let dump = |(engine, headers): &'a (&'static str, Vec<u32>)| DumpMatch {
            engine,
            headers,
            runs_packets: *engine != "PFP",
            least: if may_have_left { TELLING_HEADERS } else { headers.len().clamp(1, TELLING_HEADERS) },
            best: None,
        };
        Self { dumps: registers.headers.iter().map(dump).collect(), recent: VecDeque::new() }
    }

    fn observe(&mut self, number: usize, step: &RunStep<'_>) {
        self.recent.truncate(KEPT_HEADERS - 1);
        self.recent.push_front(step.packet.header().unwrap_or(0));
        for dump in &mut self.dumps {
            let count = self.recent.iter().zip(dump.headers).take_while(|(seen, dumped)| seen == dumped).count();
            if count >= dump.least {
                dump.best = dump.best.max(Some((count, number)));
            }
        }
    }

    fn best(&self) -> Option<Reach> {
        self.dumps.iter().find_map(|dump| {
            let (count, number) = dump.best?;
            let is_running = dump.runs_packets && count >= TELLING_HEADERS;
            let precision = if is_running { Precision::Running(dump.engine) } else { Precision::Parsed(dump.engine) };
            Some(Reach::Bound(number, precision))
        })
    }
}
