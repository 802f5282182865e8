//! The state at each draw and dispatch of a file, for `diff --state`.

use std::collections::BTreeSet;
use std::rc::Rc;

use gpuspec_core::KeptFrame;

use crate::capture::{Checkpoint, Error, FileKind, Input, Options, RegisterValue, StateTrace, Survey};
use crate::pm4::action::Activity;
use crate::pm4::execution::{Execution, FramedFile, RunStep};
use crate::pm4::forms::Opened;
use crate::pm4::state::{PipelineState, RegisterState};

pub(super) fn read(kind: &FileKind, input: Input, options: &Options) -> Result<StateTrace, Error> {
    let mut contents = Opened::new(input, kind.name != kind.spec.name)?.into_contents()?;
    let framers = contents.framers(options)?;
    let program = FramedFile { contents: &contents, framers: &framers };
    let mut trace = StateTrace::new(framers.pm4());
    let (mut run, mut survey, mut errors) = (Execution::new(&contents, true), Survey::default(), Vec::new());
    let mut tracker = ChangeTracker::default();
    let names = Vec::from_iter(contents.sections.iter().map(|section| Rc::from(&*section.name)));
    for root in 0..contents.sections.len() {
        if !run.start(program, root, None) {
            continue;
        }
        tracker.restart();
        for step in run.steps(program) {
            let step = match step {
                Ok(step) => step,
                Err(damage) => {
                    errors.push(program.error(damage));
                    continue;
                }
            };
            let section = program.section(step.section);
            survey.of(framers.dialect(section), Some(&section.name)).observe(&step.packet.seen().frame);
            if let Some(checkpoint) = tracker.checkpoint(&step, &names[step.section]) {
                trace.push(checkpoint)?;
            }
            step.apply_to(&mut tracker.state);
        }
    }
    (trace.notes, trace.damage) = contents.findings(&survey, errors);
    Ok(trace)
}

#[derive(Default)]
struct ChangeTracker {
    state: PipelineState,
    /// The registers that have changed since the last draw, and since the last dispatch.
    for_draws: BTreeSet<u32>,
    for_dispatches: BTreeSet<u32>,
}

impl ChangeTracker {
    /// Starts on a ring or buffer that inherits nothing.
    fn restart(&mut self) {
        self.collect();
        for activity in [Activity::Draw, Activity::Dispatch] {
            let set = self.state.registers.in_force(activity);
            self.changed(activity).extend(set.iter().map(|register| register.address));
        }
        self.state = PipelineState::default();
        self.collect();
    }

    fn checkpoint(&mut self, step: &RunStep<'_>, section: &Rc<str>) -> Option<Checkpoint> {
        let activity = step.shader_activity()?;
        self.collect();
        let changed = std::mem::take(self.changed(activity));
        let value = |address| match self.state.registers.get(address) {
            Some(register) => register.value.map_or(RegisterValue::Unknown, RegisterValue::Known),
            None => RegisterValue::Unset,
        };
        Some(Checkpoint {
            kind: activity.name(),
            section: section.clone(),
            record: KeptFrame::new(&step.packet.seen().frame),
            settings: self.state.kept_settings_for(activity).cloned().collect(),
            changes: changed.into_iter().map(|address| (address, value(address))).collect(),
        })
    }

    fn collect(&mut self) {
        for address in self.state.registers.take_changes() {
            self.changed(RegisterState::user_of(address)).insert(address);
        }
    }

    fn changed(&mut self, activity: Activity) -> &mut BTreeSet<u32> {
        if activity == Activity::Dispatch { &mut self.for_dispatches } else { &mut self.for_draws }
    }
}
