//! The commands around a stop, and the draw or dispatch that it waits for.

use std::collections::VecDeque;

use super::stop::Stop;
use crate::intel::hang_dump::{EngineDump, NotHeld};
use crate::intel::state::{Kernel, StateTracker};
use crate::intel::walk::{Found, Step, header_of};
use crate::report::{Fields, Hex};
use crate::{Certainty, Format, Frame, Framer, Record, View};

/// How many of the commands that have not started are listed.
const AFTER: usize = 3;
/// The flag of a flush that lets no work before it go on. Imported tables call it the same.
const STALLS: &str = "command_streamer_stall_enable";

/// A command in a dump.
#[derive(Clone, Debug, serde::Serialize)]
pub struct ListedCommand {
    /// Its name.
    pub name: &'static str,
    /// Its address.
    pub address: Hex,
    /// Its first word.
    pub header: Hex,
    /// 0 in the ring, 1 in a batch, and one more for each call from there.
    pub depth: usize,
    /// Its fields.
    pub fields: Fields,
}

/// The last draw or dispatch that an engine started.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Work {
    /// The command.
    #[serde(flatten)]
    pub command: ListedCommand,
    /// How sure it is that it has not finished.
    pub certainty: Certainty,
    /// Which of the request's draws and dispatches it is, from 1, if the walk from the request's start reaches it.
    pub number: Option<usize>,
    /// How many before it may not have finished either, as no flush has waited for them.
    pub unfinished_before: usize,
    /// Its kernels, as far as the commands and the state in the file show them.
    pub kernels: Vec<Kernel>,
}

/// What a walk up to a stop, and a little beyond, has seen.
#[derive(Default)]
pub(super) struct Trail {
    /// The last is the stopped command.
    pub before: Vec<ListedCommand>,
    pub after: Vec<ListedCommand>,
    pub work: Option<Work>,
}

/// A command whose fields have not been read yet.
#[derive(Clone)]
struct Kept {
    found: Found<NotHeld>,
    bytes: Vec<u8>,
}

/// The draws and dispatches so far.
#[derive(Default)]
struct Launches {
    last: Option<Kept>,
    /// Those of the last.
    kernels: Vec<Kernel>,
    count: usize,
    unfinished: usize,
}

impl Trail {
    /// Walks to a stop again, and keeps the `context` commands before it.
    pub fn to(stop: &Stop, engine: EngineDump<'_>, spec: &'static Format, framer: &Framer, context: usize) -> Self {
        let listed = |kept: &Kept| kept.listed(engine, framer);
        let (mut walk, mut tracker, mut index) = (stop.start.walk(), StateTracker::midway(spec), 0);
        let (mut before, mut after, mut launches) = (VecDeque::new(), Vec::new(), Launches::default());
        while after.len() < AFTER
            && let Some(step) = walk.step(&engine, framer)
        {
            let Step::Command(found) = step else { continue };
            let bytes = walk.bytes(&found);
            let kept = || Kept { found, bytes: bytes.into() };
            if index > stop.index {
                after.push(listed(&kept()));
                continue;
            }
            let view = framer.frame(bytes).expect("the walk has framed these bytes");
            let missing = engine.missing(found.space, found.address, found.size);
            if tracker.observe_frame(&Frame { offset: found.address, view, missing: &missing }) {
                (launches.last, launches.kernels) = (Some(kept()), tracker.kernels(&engine));
                launches.count += 1;
                launches.unfinished += 1;
            } else if index < stop.index && stalls(&view) {
                launches.unfinished = 0;
            }
            if stop.index - index <= context {
                before.push_back(kept());
            }
            index += 1;
        }
        let waits = before.back().is_some_and(|last| waits_for_work(last.found.record));
        let work = launches.last.map(|last| Work {
            command: listed(&last),
            certainty: if waits && launches.unfinished > 0 { Certainty::Likely } else { Certainty::Possible },
            number: stop.is_from_request.then_some(launches.count),
            unfinished_before: launches.unfinished.saturating_sub(1),
            kernels: launches.kernels,
        });
        Self { before: before.iter().map(listed).collect(), after, work }
    }
}

fn waits_for_work(record: &Record) -> bool {
    ["flush", "draw", "dispatch"].into_iter().any(|tag| record.has_tag(tag))
}

fn stalls(command: &View<'_>) -> bool {
    command.record().has_tag("flush") && command.value(STALLS).and_then(|flag| flag.number()) == Some(1)
}

impl Kept {
    fn listed(&self, engine: EngineDump<'_>, framer: &Framer) -> ListedCommand {
        let Found { space, address, size, depth, record, .. } = self.found;
        let missing = engine.missing(space, address, size);
        let view = framer.frame(&self.bytes).expect("the walk has framed these bytes");
        ListedCommand {
            name: record.label,
            address: Hex(address),
            header: Hex(header_of(&self.bytes).into()),
            depth,
            fields: Fields::of(&Frame { offset: address, view, missing: &missing }),
        }
    }
}
