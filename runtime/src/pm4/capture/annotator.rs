//! Adds thread trace markers and state to a dump.

use std::collections::HashMap;

use super::markers::Markers;
use super::state_output::{state_json, state_text};
use crate::capture::{Annotate, RegisterTable, Seen, SeenWrite};
use crate::dump::{JsonWriter, TextWriter};
use crate::pm4::action::{Action, Activity};
use crate::pm4::execution::{Execution, FramedFile};
use crate::pm4::state::PipelineState;

/// By offset, the state wherever the GPU comes to a section: at its start, or back from a call.
pub(super) type Arrivals = HashMap<u64, PipelineState>;

pub(super) struct Annotator {
    markers: Markers,
    tracker: Option<StateTracker>,
}

struct StateTracker {
    state: PipelineState,
    arrivals: Arrivals,
    /// If the current packet runs shaders, the state before it.
    in_force: Option<(Activity, PipelineState)>,
}

impl Annotator {
    /// With `arrivals`, it shows the state at each draw and dispatch.
    pub fn new(arrivals: Option<Arrivals>) -> Self {
        let tracker =
            arrivals.map(|arrivals| StateTracker { state: PipelineState::default(), arrivals, in_force: None });
        Self { markers: Markers::default(), tracker }
    }

    fn in_force(&self) -> Option<&(Activity, PipelineState)> {
        self.tracker.as_ref()?.in_force.as_ref()
    }
}

impl Annotate for Annotator {
    fn observe(&mut self, seen: &Seen<'_>, writes: &[SeenWrite]) -> bool {
        self.markers.observe(writes);
        if let Some(tracker) = &mut self.tracker {
            tracker.observe(seen);
        }
        !self.markers.is_empty() || self.in_force().is_some()
    }

    fn text(&self, registers: &RegisterTable, text: &mut TextWriter<'_>) {
        self.markers.text(text);
        if let Some((activity, state)) = self.in_force() {
            state_text(registers, text, state, *activity);
        }
    }

    fn json(&self, registers: &RegisterTable, json: &mut JsonWriter<'_>) {
        self.markers.json(json);
        if let Some((activity, state)) = self.in_force() {
            state_json(registers, json, state, *activity);
        }
    }
}

/// Those of each section. A buffer that runs several times is shown with the state of its first run.
pub(super) fn arrivals(program: FramedFile<'_>, history: bool) -> Vec<Arrivals> {
    let mut arrivals = vec![Arrivals::new(); program.contents.sections.len()];
    let mut execution = Execution::new(program.contents, history);
    for root in 0..arrivals.len() {
        let (mut state, mut previous) = (PipelineState::default(), root);
        execution.start(program, root, None);
        for step in execution.steps(program) {
            let Ok(step) = step else {
                state.registers.pass_unseen();
                continue;
            };
            if std::mem::replace(&mut previous, step.section) != step.section {
                arrivals[step.section].entry(step.packet.offset()).or_insert_with(|| state.clone());
            }
            step.apply_to(&mut state);
        }
    }
    arrivals
}

impl StateTracker {
    fn observe(&mut self, seen: &Seen<'_>) {
        if let Some(state) = self.arrivals.remove(&seen.frame.offset) {
            self.state = state;
        }
        let action = Action::of(seen);
        self.in_force = action.and_then(Action::shader_activity).map(|activity| (activity, self.state.clone()));
        self.state.apply(seen, action);
        // If the file holds the buffer, the state on arrival at the next packet replaces this.
        if action.and_then(Action::call).is_some_and(|call| !call.chain) {
            self.state.registers.pass_unseen();
        }
    }
}
