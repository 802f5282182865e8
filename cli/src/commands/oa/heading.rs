//! What the `oa` commands say in text of an item besides its values: whose it is, when, and what was lost.

use gpuspec::dump::{Output, TextRole, TextWriter};
use gpuspec::perf::{Item, Losses, Owner};

/// The item's heading, and a line for each loss in it.
pub fn item(text: &mut TextWriter<'_>, item: &Item) {
    owner(text, item.owner);
    text.styled(TextRole::Aside, |out| {
        out.str(", reports ");
        out.decimal(item.reports.start);
        out.str(" to ");
        out.decimal(item.reports.end);
        let Some(cpu) = &item.cpu else { return };
        out.str(", CPU time ");
        seconds(out, cpu.start.ns);
        out.str(" to ");
        seconds(out, cpu.end.ns);
        out.str(if item.is_extrapolated() { " s (extrapolated)" } else { " s" });
    });
    text.out.str("\n");
    losses(text, &item.losses, "    ");
}

/// Starts a heading.
pub fn owner(text: &mut TextWriter<'_>, owner: Owner) {
    text.styled(TextRole::Heading, |out| write!(out, "{owner}"));
}

pub fn losses(text: &mut TextWriter<'_>, losses: &Losses, indent: &str) {
    for loss in &losses.listed {
        text.note(TextRole::Alert, &format!("{indent}{loss}"));
    }
    let more = losses.count() - losses.listed.len() as u64;
    if more > 0 {
        text.note(TextRole::Alert, &format!("{indent}and {more} more losses, which `dump` lists"));
    }
}

fn seconds(out: &mut Output<'_>, ns: u64) {
    const SECOND: u64 = 1_000_000_000;
    out.decimal(ns / SECOND);
    // The leading 1 keeps the fraction's zeros, and then becomes the point.
    let point = out.buffer().len();
    out.decimal(SECOND + ns % SECOND);
    out.buffer()[point] = b'.';
}
