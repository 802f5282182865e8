//! Walks a file in the order in which the GPU runs it, into the buffers that it holds.

use std::collections::HashMap;

use super::action::{Action, Activity, Call, cut_address};
use super::copy_action;
use super::forms::{Contents, Framers, HeldPacket, HeldSection, Language, PacketCursor};
use super::state::PipelineState;
use crate::Damage;
use crate::capture::Error;

/// How often one buffer is entered, which keeps buffers that call each other from taking for ever.
const MAX_ENTRIES: u32 = 256;

/// Runs the sections of a file. Each is a root unless an earlier root has led to it.
#[derive(Debug)]
pub(super) struct Execution {
    history: bool,
    by_address: HashMap<(u64, Option<u8>), usize>,
    by_caller: HashMap<(usize, u64), usize>,
    /// The section that runs straight after each.
    successors: Vec<Option<usize>>,
    /// How often each section has been entered.
    entries: Vec<u32>,
    running: Vec<bool>,
    /// Where the current run began, and the sections that it has entered.
    root: Option<(usize, PacketCursor)>,
    entered: Vec<usize>,
    stack: Vec<CallLevel>,
}

#[derive(Debug)]
struct CallLevel {
    section: usize,
    depth: usize,
    cursor: PacketCursor,
    /// Whether the section has jumped away, so that the rest of it does not run.
    jumped: bool,
}

/// A file's sections, with what it takes to read them.
#[derive(Clone, Copy)]
pub(super) struct FramedFile<'a> {
    pub contents: &'a Contents,
    pub framers: &'a Framers,
}

/// One packet of an [`Execution`].
#[derive(Clone, Debug)]
pub(super) struct RunStep<'a> {
    /// The index of the section in the file.
    pub section: usize,
    pub language: Language,
    /// How many calls deep it is.
    pub depth: usize,
    pub packet: HeldPacket<'a>,
    pub action: Option<Action>,
    /// Where the packet leads, if it is a call or a jump.
    pub target: Option<CallTarget>,
}

/// Where a call or jump leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CallTarget {
    /// Into this section, whose steps come next.
    Entered(usize),
    /// Into this section, which is running already or has run too often.
    Repeated(usize),
    /// To the next packet, as streams and Mesa's listing lay jumps out.
    Onward,
    /// To a buffer that the file lacks.
    Absent,
}

impl<'a> FramedFile<'a> {
    pub fn section(self, index: usize) -> &'a HeldSection {
        &self.contents.sections[index]
    }

    /// Damage in a section, with that section's name.
    pub fn error(self, (section, damage): (usize, Damage)) -> Error {
        Error::in_section(Some(&self.section(section).name), damage.into())
    }

    /// The packet at `cursor`, which moves on.
    #[inline(always)]
    pub fn next_step(self, section: usize, cursor: &mut PacketCursor) -> Option<Result<RunStep<'a>, Damage>> {
        let held = self.section(section);
        let packet = match held.next_packet(cursor, self.framers.of(held))? {
            Ok(packet) => packet,
            Err(damage) => return Some(Err(damage)),
        };
        let action = match held.language {
            Language::Sdma => copy_action::of(&packet.seen()),
            _ => Action::of(&packet.seen()),
        };
        Some(Ok(RunStep { section, language: held.language, depth: 0, packet, action, target: None }))
    }
}

impl Execution {
    /// Prepares to run `contents`. With `history`, rings start at their oldest whole packet.
    pub fn new(contents: &Contents, history: bool) -> Self {
        let count = contents.sections.len();
        let (mut by_address, mut by_caller, mut successors) = (HashMap::new(), HashMap::new(), vec![None; count]);
        for (index, section) in contents.sections.iter().enumerate() {
            if let Some(previous) = section.follows {
                successors[previous] = Some(index);
            }
            if section.skipped().is_some() {
                continue;
            }
            by_caller.extend(section.caller.map(|caller| (caller, index)));
            if let Some(location) = section.location {
                by_address.entry((cut_address(location.address), location.vmid)).or_insert(index);
            }
        }
        let (entries, running) = (vec![0; count], vec![false; count]);
        let (entered, stack) = (Vec::new(), Vec::new());
        Self { history, by_address, by_caller, successors, entries, running, root: None, entered, stack }
    }

    /// Starts at a section, or at `cursor` in it, unless it has run or is skipped.
    pub fn start(&mut self, program: FramedFile<'_>, section: usize, cursor: Option<PacketCursor>) -> bool {
        let is_fresh = self.entries[section] == 0 && program.section(section).skipped().is_none();
        if is_fresh {
            self.entered.clear();
            self.root = Some((section, cursor.unwrap_or_else(|| self.start_of(program, section))));
            self.rewind();
        }
        is_fresh
    }

    /// Goes back to where the current run began.
    pub fn rewind(&mut self) {
        for level in self.stack.drain(..) {
            self.running[level.section] = false;
        }
        for section in self.entered.drain(..) {
            self.entries[section] -= 1;
        }
        if let Some((section, cursor)) = self.root {
            self.enter(section, 0, cursor);
        }
    }

    /// The rest of the current run. Damage, which comes with the index of its section, ends that section.
    pub fn steps<'a>(&mut self, program: FramedFile<'a>) -> impl Iterator<Item = Result<RunStep<'a>, (usize, Damage)>> {
        std::iter::from_fn(move || self.next(program))
    }

    pub fn next<'a>(&mut self, program: FramedFile<'a>) -> Option<Result<RunStep<'a>, (usize, Damage)>> {
        loop {
            let level = self.stack.last_mut()?;
            let (section, depth) = (level.section, level.depth);
            match if level.jumped { None } else { program.next_step(section, &mut level.cursor) } {
                Some(Ok(step)) => {
                    let target = step.call().map(|call| self.follow(program, &step, depth, call));
                    return Some(Ok(RunStep { depth, target, ..step }));
                }
                Some(Err(damage)) => return Some(Err((section, damage))),
                None => self.leave(program, section),
            }
        }
    }

    /// The section that holds the buffer which `step` calls.
    pub fn callee(&self, program: FramedFile<'_>, step: &RunStep<'_>) -> Option<usize> {
        let call = step.call()?;
        let by_address = || {
            let address = cut_address(call.address?);
            let own = program.section(step.section).location.and_then(|location| location.vmid);
            let vmid = if call.vmid == 0 { own.unwrap_or(0) } else { call.vmid };
            let found = [Some(vmid), None].into_iter().find_map(|vmid| self.by_address.get(&(address, vmid)))?;
            // Another job can use the same address for another buffer.
            let words = program.section(*found).job_words;
            (words.is_none() || words == call.words).then_some(found)
        };
        self.by_caller.get(&(step.section, step.packet.end())).or_else(by_address).copied()
    }

    fn start_of(&self, program: FramedFile<'_>, section: usize) -> PacketCursor {
        let held = program.section(section);
        held.start(program.framers.of(held), self.history)
    }

    fn enter(&mut self, section: usize, depth: usize, cursor: PacketCursor) {
        self.entries[section] += 1;
        self.entered.push(section);
        self.running[section] = true;
        self.stack.push(CallLevel { section, depth, cursor, jumped: false });
    }

    fn leave(&mut self, program: FramedFile<'_>, section: usize) {
        self.running[section] = false;
        self.stack.pop();
        if let Some(next) = self.successors[section].filter(|&next| self.stack.is_empty() && self.entries[next] == 0) {
            self.enter(next, 0, self.start_of(program, next));
        }
    }

    fn follow(&mut self, program: FramedFile<'_>, step: &RunStep<'_>, depth: usize, call: Call) -> CallTarget {
        match self.callee(program, step) {
            Some(section) if self.running[section] || self.entries[section] >= MAX_ENTRIES => {
                CallTarget::Repeated(section)
            }
            Some(section) => {
                if let Some(caller) = self.stack.last_mut() {
                    caller.jumped = call.chain;
                }
                self.enter(section, depth + usize::from(!call.chain), self.start_of(program, section));
                CallTarget::Entered(section)
            }
            None if call.chain && program.section(step.section).location.is_none() => CallTarget::Onward,
            None => CallTarget::Absent,
        }
    }
}

impl RunStep<'_> {
    pub fn call(&self) -> Option<Call> {
        self.action?.call()
    }

    pub fn shader_activity(&self) -> Option<Activity> {
        self.action?.shader_activity()
    }

    /// Makes `state` what it is after this step.
    pub fn apply_to(&self, state: &mut PipelineState) {
        if self.language != Language::Pm4 {
            return;
        }
        state.apply(&self.packet.seen(), self.action);
        if matches!(self.target, Some(CallTarget::Absent | CallTarget::Repeated(_))) {
            state.registers.pass_unseen();
        }
    }
}
