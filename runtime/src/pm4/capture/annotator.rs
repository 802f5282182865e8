//! Adds register writes, state, and what the file says of each packet to a dump.

use std::collections::HashMap;
use std::rc::Rc;

use super::source::Packets;
use crate::capture::{Annotate, Options, Source};
use crate::dump::{JsonWriter, TextRole, TextWriter};
use crate::pm4::forms::{Contents, HeldPacket};
use crate::pm4::{Activity, Execution, Printer, Seen, State};
use crate::{Format, Frame, Framer, Generation, Value};

/// The keys of a JSON line that count the bytes which a listing omits around the packet.
pub(super) const OMITTED: [&str; 2] = ["omitted_before", "omitted_after"];

pub(super) struct Annotator {
    printer: Printer,
    follower: Option<Follower>,
    tracker: Option<Tracker>,
}

/// Reads a ring or a text in step with the dump, for what a frame does not carry.
pub(super) struct Follower {
    contents: Rc<Contents>,
    framer: Rc<Framer>,
    history: bool,
    packets: Option<Packets>,
    /// Whether the current packet is the first pending one after consumed ones.
    at_read_pointer: bool,
    /// The state wherever the GPU comes to a section, at its start or back from a call: by section and offset.
    arrivals: HashMap<(usize, u64), State>,
}

#[derive(Default)]
struct Tracker {
    state: State,
    /// If the current packet runs shaders, the state before it.
    in_force: Option<(Activity, State)>,
}

impl Annotator {
    pub fn new(spec: &'static Format, generation: Generation, follower: Option<Follower>, state: bool) -> Self {
        Self { printer: Printer::new(spec, generation), follower, tracker: state.then(Tracker::default) }
    }
}

impl Annotate for Annotator {
    fn section(&mut self) {
        self.printer.restart();
        self.follower.iter_mut().for_each(Follower::next_section);
        self.tracker.iter_mut().for_each(|tracker| *tracker = Tracker::default());
    }

    #[inline]
    fn observe(&mut self, frame: &Frame<'_>) {
        let arrival = self.follower.as_mut().and_then(Follower::next_packet);
        let held = self.follower.as_ref().and_then(Follower::current);
        let seen = seen(held, frame);
        self.printer.observe(&seen);
        if let Some(tracker) = &mut self.tracker {
            tracker.observe(&seen, held, arrival);
        }
    }

    #[inline]
    fn text(&mut self, frame: &Frame<'_>, text: &mut TextWriter<'_>) {
        let held = self.follower.as_ref().and_then(Follower::current);
        if self.follower.as_ref().is_some_and(|follower| follower.at_read_pointer) {
            text.note(TextRole::Alert, "# read pointer: the packets from here on are pending");
        }
        omission_text(text, held.map_or(0, |held| held.omitted_before));
        self.printer.packet_text(text, &seen(held, frame));
        if let Some(Tracker { in_force: Some((activity, state)), .. }) = &self.tracker {
            self.printer.state_text(text, state, *activity);
        }
        omission_text(text, held.map_or(0, |held| held.omitted_after));
    }

    #[inline]
    fn json(&mut self, _: &Frame<'_>, json: &mut JsonWriter<'_>) {
        self.printer.writes_json(json);
        if let Some(held) = self.follower.as_ref().and_then(Follower::current) {
            if held.consumed {
                json.plain("consumed", Value::Bool(true));
            }
            let omitted = OMITTED.into_iter().zip([held.omitted_before, held.omitted_after]);
            omitted.filter(|&(_, size)| size > 0).for_each(|(key, size)| json.plain(key, Value::Unsigned(size)));
        }
        if let Some(Tracker { in_force: Some((activity, state)), .. }) = &self.tracker {
            self.printer.state_json(json, state, *activity);
        }
    }
}

#[inline]
fn seen<'a>(held: Option<&'a HeldPacket>, frame: &Frame<'a>) -> Seen<'a> {
    held.map_or_else(|| Seen::from(*frame), HeldPacket::seen)
}

#[inline]
fn omission_text(text: &mut TextWriter<'_>, size: u64) {
    if size > 0 {
        text.note(TextRole::Alert, &format!("# the listing omits {size} bytes here"));
    }
}

impl Follower {
    pub fn new(contents: Rc<Contents>, framer: Rc<Framer>, options: &Options) -> Self {
        let history = options.history;
        let arrivals = if options.state { arrivals(&contents, &framer, history) } else { HashMap::new() };
        Self { contents, framer, history, packets: None, at_read_pointer: false, arrivals }
    }

    fn next_section(&mut self) {
        let next = self.packets.as_ref().map_or(0, |packets| packets.section + 1);
        let open = || Packets::new(self.contents.clone(), next, self.framer.clone(), self.history);
        self.packets = (next < self.contents.sections.len()).then(open);
    }

    /// Moves on a packet, and gives the state there if the GPU comes to it from another section.
    fn next_packet(&mut self) -> Option<State> {
        let was_consumed = self.current().is_some_and(|packet| packet.consumed);
        let packets = self.packets.as_mut()?;
        let offset = packets.next_frame().ok()??.offset;
        self.at_read_pointer = was_consumed && packets.current.as_ref().is_some_and(|packet| !packet.consumed);
        self.arrivals.remove(&(packets.section, offset))
    }

    fn current(&self) -> Option<&HeldPacket> {
        self.packets.as_ref()?.current.as_ref()
    }
}

/// A buffer that runs several times is shown with the state of its first run.
fn arrivals(contents: &Contents, framer: &Framer, history: bool) -> HashMap<(usize, u64), State> {
    let (mut arrivals, mut execution) = (HashMap::new(), Execution::new(contents, framer, history));
    for root in 0..contents.sections.len() {
        let (mut state, mut previous) = (State::default(), root);
        execution.start(root);
        for step in &mut execution {
            if let Ok(packet) = &step.packet
                && std::mem::replace(&mut previous, step.section) != step.section
            {
                arrivals.entry((step.section, packet.offset)).or_insert_with(|| state.clone());
            }
            step.apply_to(&mut state);
        }
    }
    arrivals
}

impl Tracker {
    fn observe(&mut self, seen: &Seen<'_>, held: Option<&HeldPacket>, arrival: Option<State>) {
        if let Some(state) = arrival {
            self.state = state;
        }
        let activity = seen.activity().filter(|activity| activity.runs_shaders());
        self.in_force = activity.map(|activity| (activity, self.state.clone()));
        self.state.apply(seen);
        // If the file holds the buffer, the state on arrival at the next packet replaces this.
        if seen.call().is_some_and(|call| !call.chain) || held.is_some_and(|held| held.omitted_after > 0) {
            self.state.pass_unseen();
        }
    }
}
