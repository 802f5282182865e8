//! What `pm4 hang` prints below its verdict.

use gpuspec::dump::{INDENT, TextRole, TextWriter};
use gpuspec::pm4::hang::{
    FaultFinding, HangReport, PacketReport, QueueProgress, QueueReport, RegisterReport, WorkReport,
};
use gpuspec::{Certainty, Key, Value, Visitor};

use super::phrases;
use super::summary::SHOWN_POINTERS;

/// Room for all but the longest names of registers and fields.
const REGISTER_WIDTH: usize = 34;
const FIELD_WIDTH: usize = 26;
/// The most levels of calls that indent a packet.
const DEEPEST: usize = 8;

pub fn write(text: &mut TextWriter<'_>, report: &HangReport) {
    let faults = &report.verdict.faults;
    if faults.len() > 1 || faults.iter().any(|fault| fault.pointers.len() > SHOWN_POINTERS) {
        heading(text, "== Faults");
        faults.iter().for_each(|fault| write_fault(text, fault));
    }
    for queue in &report.queues {
        write_queue(text, queue);
    }
    for set in &report.registers {
        let block = if set.block.is_empty() { String::new() } else { format!(" of {}", set.block) };
        heading(text, &format!("== Registers{block} that are not zero"));
        for register in &set.registers {
            text.out.spaces(INDENT);
            write_register(text, register.name.as_deref().unwrap_or_default(), register);
        }
    }
}

fn heading(text: &mut TextWriter<'_>, heading: &str) {
    text.out.str("\n");
    text.note(TextRole::Heading, heading);
}

fn line(text: &mut TextWriter<'_>, depth: usize, line: &str) {
    text.out.spaces(INDENT * depth);
    text.out.escaped(line);
    text.out.str("\n");
    text.out.pass_on();
}

fn write_fault(text: &mut TextWriter<'_>, fault: &FaultFinding) {
    line(text, 0, &phrases::fault(fault));
    if let Some(status) = phrases::fault_status(fault) {
        line(text, 1, &status);
    }
    for pointer in &fault.pointers {
        let mark = if pointer.certainty == Certainty::Known { "" } else { "possible: " };
        line(text, 1, &format!("{mark}{}", phrases::pointer(pointer)));
    }
}

fn write_queue(text: &mut TextWriter<'_>, queue: &QueueReport) {
    let timed_out = if queue.timed_out { " (timed out)" } else { "" };
    heading(text, &format!("== {}{timed_out}", queue.section.as_deref().unwrap_or_default()));
    if let Some((read, write)) = queue.read_pointer.zip(queue.write_pointer) {
        let note = format!("# the file gives its read pointer as {read:#x}, and its write pointer as {write:#x}");
        text.note(TextRole::Aside, &note);
    }
    write_progress(text, queue);
    if queue.pending.is_empty() {
        heading(text, "No wait, draw, dispatch or call follows there.");
    } else {
        heading(text, "Pending:");
    }
    queue.pending.iter().for_each(|packet| write_packet_line(text, packet));
    if queue.left_out > 0 {
        line(text, 1, &format!("and {} more", queue.left_out));
    }
    for wait in &queue.waits {
        write_in_full(text, "First pending wait", wait);
    }
    if let Some(work) = &queue.work {
        write_work(text, work);
    }
}

fn write_progress(text: &mut TextWriter<'_>, queue: &QueueReport) {
    let mut mark = |packet: &Option<PacketReport>, present: &str, absent: &str| {
        let remark = if packet.is_some() { present } else { absent };
        if !remark.is_empty() {
            text.note(TextRole::Alert, remark);
        }
        packet.iter().for_each(|packet| write_packet_line(text, packet));
    };
    mark(&queue.last_call, "Last call before the read pointer:", "");
    match &queue.progress {
        QueueProgress::ReadPointer { at_read_pointer } => {
            mark(at_read_pointer, "At the read pointer:", "The GPU has fetched all of the ring.");
        }
        QueueProgress::Registers { at_read_pointer } => {
            mark(at_read_pointer, "At the read pointer that the registers give:", "")
        }
        QueueProgress::TracePoints { last_trace_point, next_trace_point } => {
            mark(last_trace_point, "Last trace point reached:", "No trace point was reached.");
            mark(next_trace_point, "First trace point not reached:", "No trace point follows.");
        }
        QueueProgress::Unknown => mark(&None, "", "Nothing here shows how far the GPU had got when it hung."),
    }
}

fn write_packet_line(text: &mut TextWriter<'_>, packet: &PacketReport) {
    line(text, 1 + packet.depth.min(DEEPEST), &format!("{}  {}", phrases::place(packet), phrases::packet(packet)));
}

fn write_in_full(text: &mut TextWriter<'_>, what: &str, packet: &PacketReport) {
    heading(text, &format!("{what}: {} at {}", packet.name, phrases::place(packet)));
    let values = packet.fields.iter().filter_map(|(name, node)| Some((name, node.value()?)));
    text.block(INDENT, FIELD_WIDTH, |text| {
        for (name, value) in values.filter(|(_, value)| !matches!(value, Value::Bool(false))) {
            text.value(Key::Name(name), value);
        }
    });
}

fn write_work(text: &mut TextWriter<'_>, work: &WorkReport) {
    let activity = work.activity().name();
    write_in_full(text, &format!("The {activity}"), &work.packet);
    if !work.shaders.is_empty() {
        line(text, 1, &format!("shaders: {}", phrases::shaders(&work.shaders)));
    }
    let doubt = if work.state.iter().all(|entry| entry.certain) { "" } else { ", ? may be out of date" };
    text.out.spaces(INDENT);
    if work.state.is_empty() {
        text.note(TextRole::Heading, "state: no packet before this one sets a register");
    } else {
        text.note(TextRole::Heading, &format!("state that is not zero (* changed since the last {activity}{doubt})"));
    }
    for entry in work.state.iter().filter(|entry| entry.register.value != Some(0)) {
        text.out.spaces(INDENT);
        text.out.bytes(&[if entry.changed { b'*' } else { b' ' }, if entry.certain { b' ' } else { b'?' }, b' ', b' ']);
        write_register(text, entry.register.name.as_deref().unwrap_or(&entry.address.to_string()), &entry.register);
    }
    for setting in &work.settings {
        line(text, 2, &phrases::with_set_fields(setting.name, &setting.fields));
    }
}

fn write_register(text: &mut TextWriter<'_>, name: &str, register: &RegisterReport) {
    text.styled(TextRole::Label, |out| out.escaped(name));
    text.out.spaces(REGISTER_WIDTH.saturating_sub(name.len()).max(1));
    let value = register.value.map_or("unknown".to_owned(), |value| format!("{value:#010x}"));
    line(text, 0, &phrases::with_set_fields(&value, &register.fields));
}
