//! A hang as JSON.

use crate::Value;
use crate::dump::JsonWriter;

use super::{Printer, state_json};
use crate::pm4::forms::{Contents, HeldPacket};
use crate::pm4::{Hang, Progress, Step, Target};

impl Printer {
    /// Adds where one ring or buffer of `contents` stopped to the open line.
    pub fn hang_json(&self, json: &mut JsonWriter<'_>, contents: &Contents, hang: &Hang) {
        let section = &contents.sections[hang.section];
        json.plain("section", Value::Text(section.name.as_bytes()));
        if let Some(pointers) = section.pointers {
            json.plain("read_pointer", Value::Unsigned(pointers.read));
            json.plain("write_pointer", Value::Unsigned(pointers.write));
        }
        json.plain("timed_out", Value::Bool(contents.has_timed_out(hang.section)));
        self.progress_json(json, contents, &hang.progress);
        if let Some(fault) = contents.page_fault {
            json.object("page_fault", |json| {
                json.plain("address", Value::Hex(fault.address, 1));
                json.plain("status", Value::Hex(fault.status.into(), 8));
            });
        }
        if let Some((call, callee)) = &hang.last_call {
            let target = Some(callee.map_or(Target::Absent, Target::Entered));
            json.object("last_call", |json| self.place_json(json, contents, hang.section, call, target));
        }
        json.objects("pending", &hang.pending, |json, step| self.step_json(json, contents, step));
        json.plain("left_out", Value::Unsigned(hang.left_out));
        json.objects("waits", &hang.waits, |json, step| self.step_json(json, contents, step));
        let Some((step, state)) = &hang.work else { return json.plain("work", Value::Unknown) };
        json.object("work", |json| {
            self.step_json(json, contents, step);
            step.activity().into_iter().for_each(|activity| state_json(&self.registers, json, state, activity));
        });
    }

    fn progress_json(&self, json: &mut JsonWriter<'_>, contents: &Contents, progress: &Progress) {
        let (known_by, marks): (_, &[_]) = match progress {
            Progress::ReadPointer(step) => (Value::name("read_pointer"), &[("at_read_pointer", step)]),
            Progress::TracePoints { reached, next } => {
                (Value::name("trace_points"), &[("last_trace_point", reached), ("next_trace_point", next)])
            }
            Progress::Unknown => (Value::Unknown, &[]),
        };
        json.plain("progress", known_by);
        for &(name, step) in marks {
            match step {
                Some(step) => json.object(name, |json| self.step_json(json, contents, step)),
                None => json.plain(name, Value::Unknown),
            }
        }
    }

    fn step_json(&self, json: &mut JsonWriter<'_>, contents: &Contents, step: &Step) {
        json.plain("depth", Value::Unsigned(step.depth as u64));
        if let Ok(packet) = &step.packet {
            self.place_json(json, contents, step.section, packet, step.target);
        }
    }

    fn place_json(
        &self,
        json: &mut JsonWriter<'_>,
        contents: &Contents,
        section: usize,
        packet: &HeldPacket,
        target: Option<Target>,
    ) {
        let (seen, name_of) = (packet.seen(), |section: usize| Value::Text(contents.sections[section].name.as_bytes()));
        json.plain("section", name_of(section));
        json.record(&seen.frame);
        if let Some(activity) = seen.activity() {
            json.plain("activity", Value::name(activity.name()));
        }
        if let Some(condition) = seen.condition() {
            json.plain("waits", Value::Text(self.condition_text(condition).as_bytes()));
        }
        if let Some(id) = seen.trace_point() {
            json.plain("trace_point", Value::Unsigned(id.into()));
        }
        match target {
            Some(Target::Entered(section) | Target::Repeated(section)) => json.plain("calls", name_of(section)),
            Some(Target::Absent) => json.plain("calls", Value::Unknown),
            Some(Target::Onward) | None => {}
        }
    }
}
