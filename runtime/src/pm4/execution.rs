//! Walks a file in the order in which the GPU runs it, into the buffers that it holds.

use std::collections::HashMap;

use super::forms::{Contents, HeldPacket, Place};
use super::{Activity, Call, State};
use crate::{Damage, Framer};

/// Virtual addresses have 48 bits, which packets extend with their sign.
const ADDRESS_MASK: u64 = (1 << 48) - 1;

/// Runs the sections of a file. Each is a root unless an earlier root has called it.
#[derive(Debug)]
pub struct Execution<'a> {
    contents: &'a Contents,
    framer: &'a Framer,
    history: bool,
    by_address: HashMap<(u64, Option<u8>), usize>,
    by_caller: HashMap<(usize, u64), usize>,
    /// How often each section has been entered.
    entries: Vec<u32>,
    running: Vec<bool>,
    stack: Vec<Level>,
}

#[derive(Debug)]
struct Level {
    section: usize,
    depth: usize,
    place: Place,
    /// Whether the section has jumped away, so that the rest of it does not run.
    jumped: bool,
}

/// One step of an [`Execution`].
#[derive(Clone, Debug)]
pub struct Step {
    /// The index of the section in the file.
    pub section: usize,
    /// How many calls deep it is.
    pub depth: usize,
    /// The packet, or the damage that ends the section.
    pub packet: Result<HeldPacket, Damage>,
    /// Where the packet leads, if it is a call or a jump.
    pub target: Option<Target>,
}

/// Where a call or jump leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Into this section, whose steps come next.
    Entered(usize),
    /// Into this section, which is running already or has run [`Execution::MAX_ENTRIES`] times.
    Repeated(usize),
    /// A jump that the section's next packet is the target of, as streams and Mesa's listing lay jumps out.
    Onward,
    /// To a buffer that the file lacks.
    Absent,
}

impl<'a> Execution<'a> {
    /// How often one buffer is entered, which keeps buffers that call each other from taking for ever.
    pub const MAX_ENTRIES: u32 = 256;

    /// Prepares to run `contents`. With `history`, rings start at their oldest whole packet.
    pub fn new(contents: &'a Contents, framer: &'a Framer, history: bool) -> Self {
        let (mut by_address, mut by_caller) = (HashMap::new(), HashMap::new());
        for (index, section) in contents.sections.iter().enumerate().filter(|(_, section)| section.skipped().is_none())
        {
            by_caller.extend(section.caller.map(|caller| (caller, index)));
            if let Some(location) = section.location {
                by_address.entry((location.address & ADDRESS_MASK, location.vmid)).or_insert(index);
            }
        }
        let count = contents.sections.len();
        Self {
            contents,
            framer,
            history,
            by_address,
            by_caller,
            entries: vec![0; count],
            running: vec![false; count],
            stack: Vec::new(),
        }
    }

    /// Starts at a section, unless it has run or is skipped.
    pub fn start(&mut self, section: usize) -> bool {
        let fresh = self.entries[section] == 0 && self.contents.sections[section].skipped().is_none();
        if fresh {
            self.stack.drain(..).for_each(|level| self.running[level.section] = false);
            self.enter(section, 0);
        }
        fresh
    }

    /// The section that holds the buffer which `packet`, in section `from`, calls.
    pub fn callee(&self, from: usize, packet: &HeldPacket) -> Option<usize> {
        let call = packet.seen().call()?;
        let by_address = || {
            let address = call.address? & ADDRESS_MASK;
            let own = self.contents.sections[from].location.and_then(|location| location.vmid);
            let vmid = if call.vmid == 0 { own.or(Some(0)) } else { Some(call.vmid) };
            [vmid, None].into_iter().find_map(|vmid| self.by_address.get(&(address, vmid)))
        };
        self.by_caller.get(&(from, packet.end())).or_else(by_address).copied()
    }

    fn enter(&mut self, section: usize, depth: usize) {
        self.entries[section] += 1;
        self.running[section] = true;
        let place = self.contents.sections[section].start(self.framer, self.history);
        self.stack.push(Level { section, depth, place, jumped: false });
    }

    fn follow(&mut self, from: usize, depth: usize, packet: &HeldPacket, call: Call) -> Target {
        match self.callee(from, packet) {
            Some(section) if self.running[section] || self.entries[section] >= Self::MAX_ENTRIES => {
                Target::Repeated(section)
            }
            Some(section) => {
                self.stack.last_mut().into_iter().for_each(|level| level.jumped = call.chain);
                self.enter(section, depth + usize::from(!call.chain));
                Target::Entered(section)
            }
            None if call.chain && self.contents.sections[from].location.is_none() => Target::Onward,
            None => Target::Absent,
        }
    }
}

impl Iterator for Execution<'_> {
    type Item = Step;

    /// The next step of the root that was started last.
    fn next(&mut self) -> Option<Step> {
        loop {
            let level = self.stack.last_mut()?;
            let (section, depth) = (level.section, level.depth);
            let next = || self.contents.sections[section].next_packet(&mut level.place, self.framer);
            let Some(packet) = (!level.jumped).then(next).flatten() else {
                self.running[section] = false;
                self.stack.pop();
                continue;
            };
            let call = packet.as_ref().ok().and_then(|packet| Some((packet, packet.seen().call()?)));
            let target = call.map(|(packet, call)| self.follow(section, depth, packet, call));
            return Some(Step { section, depth, packet, target });
        }
    }
}

impl Step {
    /// What the step's packet does.
    pub fn activity(&self) -> Option<Activity> {
        self.packet.as_ref().ok()?.seen().activity()
    }

    /// Makes `state` what it is after this step.
    pub fn apply_to(&self, state: &mut State) {
        let Ok(packet) = &self.packet else { return state.pass_unseen() };
        state.apply(&packet.seen());
        if packet.extras.omitted_after > 0 || matches!(self.target, Some(Target::Absent | Target::Repeated(_))) {
            state.pass_unseen();
        }
    }
}
