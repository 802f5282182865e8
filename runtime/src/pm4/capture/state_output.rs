//! The state that a draw or a dispatch runs with, as text and JSON.

use crate::Value;
use crate::capture::{RegisterTable, SeenWrite};
use crate::dump::{INDENT, JsonWriter, TextRole, TextWriter};
use crate::pm4::action::Activity;
use crate::pm4::state::{PipelineState, RegisterState};

pub(super) fn state_text(table: &RegisterTable, text: &mut TextWriter<'_>, state: &PipelineState, activity: Activity) {
    text.out.spaces(INDENT);
    let registers = state.registers.in_force(activity);
    let doubt = if registers.iter().all(|register| register.certain) { "" } else { ", ? may be out of date" };
    match registers.len() {
        0 => text.note(TextRole::Heading, "state: no packet before this one sets a register"),
        _ => text.note(TextRole::Heading, &format!("state (* changed since the last {}{doubt})", activity.name())),
    }
    for RegisterState { address, value, changed, certain } in registers {
        text.out.spaces(INDENT);
        text.out.bytes(&[if changed { b'*' } else { b' ' }, if certain { b' ' } else { b'?' }, b' ', b' ']);
        table.text(text, SeenWrite { address: Some(address), value });
        text.out.str("\n");
        text.out.pass_on();
    }
    for setting in state.settings_for(activity) {
        text.out.spaces(2 * INDENT);
        text.styled(TextRole::Label, |out| out.str(setting.view.record().label));
        text.fields_in_line(&setting);
        text.out.str("\n");
    }
}

/// Adds `state` and `settings` to the open line.
pub(super) fn state_json(table: &RegisterTable, json: &mut JsonWriter<'_>, state: &PipelineState, activity: Activity) {
    json.objects("state", state.registers.in_force(activity), |json, register| {
        table.json(json, SeenWrite { address: Some(register.address), value: register.value });
        json.plain("changed", Value::Bool(register.changed));
        json.plain("certain", Value::Bool(register.certain));
    });
    json.objects("settings", state.settings_for(activity), |json, setting| json.name_and_fields(&setting));
}
