//! A hang as text.

use crate::Value;
use crate::dump::{INDENT, TextRole, TextWriter};

use super::{Printer, state_text};
use crate::capture::Seen;
use crate::pm4::forms::{Contents, HeldPacket, PageFault};
use crate::pm4::{Condition, Hang, Polled, Progress, Step, Target};

/// The fields that say most about a draw, a dispatch or a sync.
const TELLING: [&str; 9] =
    ["event_type", "index_count", "draw_count", "dim_x", "dim_y", "dim_z", "byte_count", "ib_base", "ib_size"];

impl Printer {
    /// Writes what the file says of the hang as a whole.
    pub fn preface_text(&self, text: &mut TextWriter<'_>, contents: &Contents) {
        text.note(TextRole::Aside, &format!("# {}", self.registers.dialect()));
        if let Some(name) = &contents.timed_out {
            text.note(TextRole::Alert, &format!("Ring {name} timed out."));
        }
        if let Some(PageFault { address, status }) = contents.page_fault {
            text.note(TextRole::Alert, &format!("Page fault at {address:#x}, with status {status:#010x}."));
        }
        for section in contents.sections.iter().filter(|section| section.skipped().is_some()) {
            text.note(TextRole::Aside, &format!("# {}: {}", section.name, section.remark().unwrap_or_default()));
        }
    }

    /// Writes where one ring or buffer of `contents` stopped.
    pub fn hang_text(&self, text: &mut TextWriter<'_>, contents: &Contents, hang: &Hang) {
        let section = &contents.sections[hang.section];
        let timed_out = if contents.has_timed_out(hang.section) { " (timed out)" } else { "" };
        text.out.str("\n");
        text.note(TextRole::Heading, &format!("== {}{timed_out}", section.name));
        section.remark().into_iter().for_each(|remark| text.note(TextRole::Aside, &format!("# {remark}")));
        self.progress_text(text, contents, hang);
        text.out.str("\n");
        text.note(
            TextRole::Heading,
            if hang.pending.is_empty() { "Pending: no wait, draw, dispatch or call" } else { "Pending:" },
        );
        hang.pending.iter().for_each(|step| self.step_line(text, contents, step));
        if hang.left_out > 0 {
            text.out.spaces(INDENT);
            text.note(TextRole::Aside, &format!("and {} more", hang.left_out));
        }
        for wait in &hang.waits {
            self.in_full(text, contents, wait);
        }
        if let Some((step, state)) = &hang.work {
            self.in_full(text, contents, step);
            step.activity().into_iter().for_each(|activity| state_text(&self.registers, text, state, activity));
        }
    }

    fn progress_text(&self, text: &mut TextWriter<'_>, contents: &Contents, hang: &Hang) {
        if let Some((call, callee)) = &hang.last_call {
            text.note(TextRole::Alert, "Last call before the read pointer, in which the GPU may still be:");
            let target = callee.map_or(Target::Absent, Target::Entered);
            self.packet_line(text, contents, (hang.section, 0), call, Some(target));
        }
        let mut mark = |remark, step: &Option<Step>| {
            text.note(TextRole::Alert, remark);
            step.iter().for_each(|step| self.step_line(text, contents, step));
        };
        match &hang.progress {
            Progress::ReadPointer(None) => mark("The GPU has fetched all of the ring.", &None),
            Progress::ReadPointer(step) => mark("At the read pointer:", step),
            Progress::TracePoints { reached, next } => {
                mark(
                    if reached.is_some() { "Last trace point reached:" } else { "No trace point was reached." },
                    reached,
                );
                mark(if next.is_some() { "First trace point not reached:" } else { "No trace point follows." }, next);
            }
            Progress::Unknown => {
                mark("No read pointer or trace point shows how far the GPU got, so all of it is listed.", &None)
            }
        }
    }

    fn in_full(&self, text: &mut TextWriter<'_>, contents: &Contents, step: &Step) {
        let (Ok(packet), Some(activity)) = (&step.packet, step.activity()) else { return };
        text.out.str("\n");
        text.note(
            TextRole::Heading,
            &format!("First pending {} in {}:", activity.name(), contents.sections[step.section].name),
        );
        text.record(&packet.seen().frame);
    }

    fn step_line(&self, text: &mut TextWriter<'_>, contents: &Contents, step: &Step) {
        if let Ok(packet) = &step.packet {
            self.packet_line(text, contents, (step.section, step.depth), packet, step.target);
        }
    }

    fn packet_line(
        &self,
        text: &mut TextWriter<'_>,
        contents: &Contents,
        (section, depth): (usize, usize),
        packet: &HeldPacket,
        target: Option<Target>,
    ) {
        const DEEPEST: usize = 8;
        let seen = packet.seen();
        text.out.spaces(INDENT * (1 + depth.min(DEEPEST)));
        text.styled(TextRole::Aside, |out| {
            out.escaped(&contents.sections[section].name);
            write!(out, " + {:#06x}  ", packet.offset);
        });
        text.styled(TextRole::Label, |out| out.str(seen.label()));
        self.summary(text, &seen);
        let remark = match target {
            Some(Target::Entered(section)) => format!("  -> {}", contents.sections[section].name),
            Some(Target::Repeated(section)) => format!("  -> {} again, not followed", contents.sections[section].name),
            Some(Target::Absent) => "  (not in the file)".to_owned(),
            Some(Target::Onward) | None => String::new(),
        };
        text.note(TextRole::Aside, &remark);
    }

    fn summary(&self, text: &mut TextWriter<'_>, seen: &Seen<'_>) {
        if let Some(condition) = seen.condition() {
            return write!(text.out, "  {}", self.condition_text(condition));
        }
        let id = seen.trace_point().map(|id| ("trace_point", Value::Unsigned(id.into())));
        for (name, value) in TELLING.iter().filter_map(|&name| Some((name, seen.value(name)?))).chain(id) {
            write!(text.out, "  {name}=");
            text.bare(value);
        }
    }

    pub(super) fn condition_text(&self, Condition { source, mask, comparison, reference }: Condition) -> String {
        let source = match source {
            Polled::Memory(address) => format!("memory[{address:#x}]"),
            Polled::Register(address) => {
                match address.try_into().ok().and_then(|address| self.registers.get(address)) {
                    Some(register) => register.name.to_owned(),
                    None => format!("register[{address:#x}]"),
                }
            }
        };
        match comparison.operator() {
            Some(operator) => format!("until ({source} & {mask:#x}) {operator} {reference:#x}"),
            None => format!("on {source}, with function {comparison:?}"),
        }
    }
}
