//! Turns steps and state into the parts of a report.

use super::report::{RegisterReport, SettingReport, StateEntry, WorkReport};
use super::verdict::PacketReport;
use crate::pm4::action::{Action, Activity, PollCondition, Polled};
use crate::pm4::execution::{CallTarget, FramedFile, RunStep};
use crate::pm4::state::{PipelineState, RegisterState};
use crate::pm4::{Comparison, Gen};
use crate::report::{Fields, Hex};

impl FramedFile<'_> {
    pub(super) fn packet_report(self, step: &RunStep<'_>) -> PacketReport {
        let seen = step.packet.seen();
        PacketReport {
            depth: step.depth,
            section: self.section(step.section).name.clone(),
            offset: step.packet.offset(),
            size: seen.frame.view.bytes().len(),
            name: seen.label(),
            fields: Fields::of(&seen.frame),
            activity: step.action.and_then(Action::activity),
            waits: match step.action {
                Some(Action::Wait(Some(condition))) => Some(self.condition_text(condition)),
                _ => None,
            },
            trace_point: if let Some(Action::TracePoint(id)) = step.action { Some(id) } else { None },
            calls: match step.target {
                Some(CallTarget::Entered(section) | CallTarget::Repeated(section)) => {
                    Some(Some(self.section(section).name.clone()))
                }
                Some(CallTarget::Absent) => Some(None),
                Some(CallTarget::Onward) | None => None,
            },
        }
    }

    /// A draw or a dispatch with the state before it.
    pub(super) fn work_report(self, step: &RunStep<'_>, activity: Activity, state: &PipelineState) -> WorkReport {
        let generation = Gen::from_index(self.framers.pm4().generation);
        let setting = |frame| SettingReport { fields: Fields::of(&frame), name: frame.view.record().label };
        WorkReport {
            packet: self.packet_report(step),
            shaders: generation.map(|known| state.registers.shaders(activity, known)).unwrap_or_default(),
            state: state.registers.in_force(activity).into_iter().map(|register| self.state_entry(register)).collect(),
            settings: state.settings_for(activity).map(setting).collect(),
        }
    }

    /// A register's name, or else its address.
    pub(super) fn register_name(self, address: u64) -> String {
        match address.try_into().ok().and_then(|address| self.framers.pm4().register(address)) {
            Some(register) => register.name.to_owned(),
            None => format!("register[{address:#x}]"),
        }
    }

    fn state_entry(self, RegisterState { address, value, changed, certain }: RegisterState) -> StateEntry {
        let dialect = self.framers.pm4();
        let name = dialect.register(address).map(|register| register.name.to_owned());
        let fields = value.and_then(|value| dialect.register_fields(address, &value.to_le_bytes()).map(Fields::from));
        let register = RegisterReport { name, value, fields: fields.unwrap_or_default() };
        StateEntry { address: Hex(address.into()), register, changed, certain }
    }

    fn condition_text(
        self,
        PollCondition { source, mask, comparison, reference, after_write }: PollCondition,
    ) -> String {
        let source = match source {
            Polled::Memory(address) => format!("memory[{address:#x}]"),
            Polled::Register(address) => self.register_name(address),
        };
        let wait = match operator(comparison) {
            Some(operator) => format!("until ({source} & {mask:#x}) {operator} {reference:#x}"),
            None => format!("on {source}, with function {comparison:?}"),
        };
        match after_write {
            Some((register, value)) => format!("{wait}, after writing {value:#x} to {}", self.register_name(register)),
            None => wait,
        }
    }
}

/// The comparison as C writes it, unless it always passes or has no meaning.
fn operator(comparison: Comparison) -> Option<&'static str> {
    Some(match comparison {
        Comparison::LESS => "<",
        Comparison::LESS_EQUAL => "<=",
        Comparison::EQUAL => "==",
        Comparison::NOT_EQUAL => "!=",
        Comparison::GREATER_EQUAL => ">=",
        Comparison::GREATER => ">",
        _ => return None,
    })
}
