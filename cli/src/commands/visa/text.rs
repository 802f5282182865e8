//! The answer of `visa at`, for people.

use std::fmt::Display;
use std::io;

use gpuspec::dump::{TextRole, TextWriter};
use gpuspec::visa::{Doubt, Live, Position, Saved, Whereabouts};

use super::{Variables, shown};
use crate::output;

const LABEL_WIDTH: usize = 22;

pub(super) fn print(position: &Position, variables: &Variables) -> io::Result<()> {
    let text = &mut output::text();
    write_code(text, position);
    write_frame(text, position);
    write_list(text, "variables", variables.iter().map(|&(name, whereabouts)| (shown(name), describe(whereabouts))));
    write_list(text, "callee saves", position.callee_saves().iter().map(saved));
    write_list(text, "caller saves", position.caller_saves().iter().map(saved));
    position.doubts().for_each(|doubt| text.note(TextRole::Alert, explain(doubt)));
    text.out.flush()
}

fn write_code(text: &mut TextWriter, position: &Position) {
    let (name, number) = (shown(position.object().name()), position.object_number());
    write_line(text, "object", format_args!("{name} (number {number}), {} bytes in", position.offset()));
    write_line(text, "instruction", position.instruction().map_or("none".into(), |index| format!("${index}")));
    match position.subroutine() {
        Some((subroutine, return_address)) => {
            write_line(text, "subroutine", shown(subroutine.name()));
            write_line(text, "    return address", describe(return_address));
        }
        None => write_line(text, "subroutine", "none"),
    }
}

fn write_frame(text: &mut TextWriter, position: &Position) {
    write_line(text, "frame size", format_args!("{} bytes", position.object().frame().frame_size()));
    write_line(text, "frame pointer", describe(position.frame_pointer()));
    write_line(text, "caller's frame pointer", describe(position.caller_frame_pointer()));
    write_line(text, "return address", describe(position.return_address()));
    write_line(text, "channel enable", describe(position.channel_enable()));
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
