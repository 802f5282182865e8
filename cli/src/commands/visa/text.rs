//! The answer of `visa at`, for people.

use std::fmt::Display;
use std::io;

use gpuspec::dump::{TextRole, TextWriter};
use gpuspec::visa::{Answer, Doubt, Live, Saved, Whereabouts};

use crate::output;

const LABEL_WIDTH: usize = 22;

pub(super) fn print(answer: &Answer) -> io::Result<()> {
    let text = &mut output::text();
    let Answer { name, object, object_offset, .. } = answer;
    write_line(text, "object", format_args!("{name} (number {object}), {object_offset} bytes in"));
    write_line(text, "instruction", answer.instruction.map_or("none".into(), |index| format!("${index}")));
    match answer.subroutine {
        Some(subroutine) => {
            write_line(text, "subroutine", subroutine.name);
            write_line(text, "    return address", describe(subroutine.return_address));
        }
        None => write_line(text, "subroutine", "none"),
    }
    write_line(text, "frame size", format_args!("{} bytes", answer.frame_size));
    write_line(text, "frame pointer", describe(answer.frame_pointer));
    write_line(text, "caller's frame pointer", describe(answer.caller_frame_pointer));
    write_line(text, "return address", describe(answer.return_address));
    write_line(text, "channel enable", describe(answer.channel_enable));
    let variables = answer.variables.iter().map(|variable| (variable.name.to_string(), describe(variable.whereabouts)));
    write_list(text, "variables", variables);
    write_list(text, "callee saves", answer.callee_saves.iter().map(saved));
    write_list(text, "caller saves", answer.caller_saves.iter().map(saved));
    for &doubt in &answer.uncertain {
        text.note(TextRole::Alert, explain(doubt));
    }
    text.out.flush()
}

fn write_list(text: &mut TextWriter, label: &str, items: impl ExactSizeIterator<Item = (String, String)>) {
    if items.len() == 0 {
        return write_line(text, label, "none");
    }
    text.note(TextRole::Label, label);
    for (name, place) in items {
        writeln!(text.out, "    {name:0$}  {place}", LABEL_WIDTH - 4);
    }
}

fn write_line(text: &mut TextWriter, label: &str, value: impl Display) {
    text.styled(TextRole::Label, |out| write!(out, "{label:LABEL_WIDTH$}"));
    writeln!(text.out, "  {value}");
}

fn saved(saved: &Saved) -> (String, String) {
    (saved.register.to_string(), format!("{} ({} bytes)", saved.place, saved.size))
}

fn describe(whereabouts: Whereabouts) -> String {
    match whereabouts {
        Whereabouts::Unknown => "unknown: this object has no such variable".into(),
        Whereabouts::NoLocation => "no location".into(),
        Whereabouts::NotLive => "not live here".into(),
        Whereabouts::Live(Live { place, saved_from: None }) => place.to_string(),
        Whereabouts::Live(Live { place, saved_from: Some(home) }) => format!("{place} (saved from {home})"),
    }
}

fn explain(doubt: Doubt) -> &'static str {
    match doubt {
        Doubt::WrappedIntervals => "What is live is uncertain: this object's interval bounds have wrapped at 65,536.",
        Doubt::SavesBeyondFrame => {
            "Where registers are saved is uncertain: some offsets exceed the frame, as those from IGC before 1.0.14508 can."
        }
    }
}
