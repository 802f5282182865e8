//! Which pointers are in force in a context.

use std::sync::Arc;

use super::kernel::Kernel;
use super::modes::Modes;
use super::settings::{ContextSettings, Destination, Pointer, PointerUse, StageSettings, structure_size};
use super::stage::Stage;
use crate::intel::BatchSpace;
use crate::intel::memory::GpuMemory;
use crate::report::Hex;
use crate::{Format, Frame, Generation, Item, Kind, Record, View};

/// Sees the commands of one context in the order in which they run.
#[derive(Clone, Debug)]
pub struct StateTracker {
    pub(super) spec: &'static Format,
    /// By record id.
    effects: Arc<[Effect]>,
    pub(super) settings: ContextSettings,
    in_force: Vec<(PointerOwner, Pointer)>,
    pub(super) generation: Generation,
    /// Whether the last launch was a dispatch, and not a draw.
    pub(super) is_compute: bool,
}

/// What follows from a record's descriptor alone.
#[derive(Clone, Copy, Debug)]
struct Effect {
    stage: Option<Stage>,
    owner: PointerOwner,
    has_rules: bool,
    has_rules_within: bool,
}

/// A stage's pointers replace the earlier ones that have the same owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum PointerOwner {
    /// The draw or dispatch itself.
    Launch,
    /// Any command that sets push constants.
    Constants,
    Command(u32),
    /// One of the slots of a record, such as a vertex buffer's.
    Slot(u32, u64),
}

impl StateTracker {
    /// For a context whose every command it will see. `spec` describes the commands.
    pub fn new(spec: &'static Format) -> Self {
        let mut tracker = Self::midway(spec);
        tracker.settings.modes = Modes::NEW_CONTEXT;
        tracker
    }

    /// For a context that has run other commands before, as in a hang dump.
    pub fn midway(spec: &'static Format) -> Self {
        let effects = spec.records.iter().map(|record| Effect::of(record, spec)).collect();
        let (settings, in_force, generation) = Default::default();
        Self { spec, effects, settings, in_force, generation, is_compute: false }
    }

    /// Takes in the next command, and gives whether it is a draw or a dispatch.
    #[inline]
    pub fn observe(&mut self, command: &View<'_>) -> bool {
        let effect = self.effects[command.record().id as usize];
        if !command.record().writes.is_empty() {
            self.settings.modes.observe(command);
        }
        if effect.has_rules || effect.has_rules_within || effect.owner == PointerOwner::Launch {
            self.take_in(command, effect);
        }
        effect.owner == PointerOwner::Launch
    }

    /// The same for a command of which words may be missing. What it may have replaced is then not known.
    pub fn observe_frame(&mut self, command: &Frame<'_>) -> bool {
        if command.missing.is_empty() {
            return self.observe(&command.view);
        }
        let effect = self.effects[command.view.record().id as usize];
        if effect.has_rules || effect.has_rules_within {
            (self.settings, self.in_force) = Default::default();
        } else if effect.owner == PointerOwner::Launch {
            self.take_in(&command.view, effect);
        }
        effect.owner == PointerOwner::Launch
    }

    /// The kernels of the draw or dispatch that was observed last.
    pub fn kernels(&self, memory: &impl GpuMemory) -> Vec<Kernel> {
        let mut destinations = Vec::from_iter(self.destinations());
        if let Some(descriptors) = destinations.iter().find(|each| each.purpose == PointerUse::Descriptors) {
            destinations = self.behind_descriptor(descriptors, memory).unwrap_or_default();
        }
        let kernels = destinations.iter().filter_map(|destination| {
            let PointerUse::Kernel { simd } = destination.purpose else { return None };
            let address = destination.address.ok().map(|address| Hex(memory.significant(BatchSpace::PPGTT, address)));
            Some(Kernel { stage: destination.stage?, simd, address })
        });
        let mut kernels = Vec::from_iter(kernels);
        kernels.sort_by_key(|kernel| (kernel.stage, kernel.simd));
        kernels
    }

    /// Where the pointers lead that the last launch uses.
    pub(super) fn destinations(&self) -> impl Iterator<Item = Destination> {
        self.in_force.iter().filter_map(|(_, pointer)| {
            let counts = pointer.stage.map(|stage| self.settings.stages[stage as usize]).unwrap_or_default();
            let is_used = !counts.is_off && self.is_compute == (pointer.stage == Some(Stage::Compute));
            if is_used { self.settings.resolve(pointer, counts, self.generation) } else { None }
        })
    }

    /// Where the pointers of a structure in memory lead.
    pub(super) fn destinations_of(&self, structure: &View<'_>, stage: Option<Stage>) -> Vec<Destination> {
        let (mut counts, mut previous, mut destinations) = (StageSettings::default(), None, Vec::new());
        self.spec.for_each_base(structure, |setting| _ = counts.set(setting));
        self.spec.for_each_pointer(structure, |pointed| {
            let pointer = Pointer::new(&pointed, stage, previous.as_ref(), self.generation);
            destinations.extend(self.settings.resolve(previous.insert(pointer), counts, self.generation));
        });
        destinations
    }

    fn behind_descriptor(&self, descriptors: &Destination, memory: &impl GpuMemory) -> Option<Vec<Destination>> {
        let (record, mut bytes) = (descriptors.record?, Vec::new());
        let size = structure_size(record, self.generation)?;
        let address = descriptors.address.ok()?.wrapping_add(self.settings.descriptor?.wrapping_mul(size));
        memory.copy(BatchSpace::PPGTT, address, size, &mut bytes).ok()?;
        Some(self.destinations_of(&View::parse(record, &bytes, self.generation).ok()?, descriptors.stage))
    }

    fn take_in(&mut self, command: &View<'_>, effect: Effect) {
        self.generation = command.generation();
        if effect.owner == PointerOwner::Launch {
            self.in_force.retain(|(owner, _)| *owner != PointerOwner::Launch);
            (self.is_compute, self.settings.descriptor) = (effect.stage == Some(Stage::Compute), None);
        }
        // A command that serves several stages names them as bases.
        let mut has_stage_flags = false;
        self.spec.for_each_base(command, |setting| {
            if let Some(stage) = Stage::named(setting.base) {
                has_stage_flags = true;
                if setting.address != 0 {
                    self.replace(command, effect, Some(stage));
                }
            }
        });
        if !has_stage_flags {
            self.replace(command, effect, effect.stage);
        }
    }

    fn replace(&mut self, command: &View<'_>, effect: Effect, stage: Option<Stage>) {
        self.in_force.retain(|(owner, pointer)| (*owner, pointer.stage) != (effect.owner, stage));
        if effect.has_rules_within {
            command.for_each_record(|record| self.add(&record, effect.owner, stage));
        } else {
            self.add(command, effect.owner, stage);
        }
    }

    fn add(&mut self, record: &View<'_>, mut owner: PointerOwner, stage: Option<Stage>) {
        let mut slot = None;
        self.spec.for_each_base(record, |setting| match setting.base {
            "slot" => slot = Some(setting.address),
            name if Stage::named(name).is_some() => {}
            _ => self.settings.set(stage, setting),
        });
        if let Some(slot) = slot {
            owner = PointerOwner::Slot(record.record().id, slot);
            self.in_force.retain(|(other, _)| *other != owner);
        }
        let mut previous = None;
        self.spec.for_each_pointer(record, |pointed| {
            let mut pointer = Pointer::new(&pointed, stage, previous.as_ref(), self.generation);
            pointer.slot = pointer.slot.or(slot);
            self.in_force.push((owner, *previous.insert(pointer)));
        });
    }
}

impl Effect {
    fn of(record: &Record, spec: &Format) -> Self {
        let is_dispatch = record.has_tag("dispatch");
        let owner = if is_dispatch || record.has_tag("draw") {
            PointerOwner::Launch
        } else if record.has_tag("constants") {
            PointerOwner::Constants
        } else {
            PointerOwner::Command(record.id)
        };
        let stage =
            if is_dispatch { Some(Stage::Compute) } else { record.tags.iter().find_map(|tag| Stage::named(tag)) };
        Self { stage, owner, has_rules: has_rules(record, spec), has_rules_within: has_rules_within(record, spec) }
    }
}

fn has_rules(record: &Record, spec: &Format) -> bool {
    spec.pointers.binary_search_by_key(&record.id, |rule| rule.holder).is_ok()
        || spec.bases.binary_search_by_key(&record.id, |rule| rule.holder).is_ok()
}

fn has_rules_within(record: &Record, spec: &Format) -> bool {
    let counts = |inner| has_rules(inner, spec) || has_rules_within(inner, spec);
    record.fields.iter().any(|field| matches!(field.kind, Kind::Record(inner) if counts(inner)))
        || record.members.iter().any(|member| matches!(member.item, Item::Record(inner) if counts(inner)))
}
