//! What the `oa` commands say of an item besides its values: whose it is, when, and what was lost.

use std::fmt;

use gpuspec::Value;
use gpuspec::dump::{JsonWriter, Output, TextRole, TextWriter};
use gpuspec::perf::{Item, Loss, Losses, Lost, Owner};

use crate::output;

/// A number that JSON holds as a string only if a reader's doubles could not.
pub fn count(number: u64) -> Value<'static> {
    if number >> f64::MANTISSA_DIGITS == 0 { Value::Unsigned(number) } else { Value::Wide(number) }
}

pub fn context(id: Option<u32>) -> Value<'static> {
    id.map_or(Value::Unknown, |id| Value::Hex(id.into(), 1))
}

pub fn owner(out: &mut Output<'_>, owner: Owner) {
    match owner {
        Owner::Context(id) => {
            out.str("context ");
            out.hex(id.into(), 1);
        }
        Owner::NoContext => out.str("no context"),
        Owner::Gap => out.str("lost buffer"),
    }
}

/// Appends `number / 10^DIGITS` with all its digits.
pub fn fixed_point<const DIGITS: u32>(out: &mut Output<'_>, number: u64) {
    let unit = 10u64.pow(DIGITS);
    out.decimal(number / unit);
    // The unit's leading 1 keeps the fraction's zeros, and then becomes the point.
    let point = out.buffer().len();
    out.decimal(unit + number % unit);
    out.buffer()[point] = b'.';
}

/// The item's heading, and a line for each loss in it.
pub fn text(text: &mut TextWriter<'_>, item: &Item) {
    text.styled(TextRole::Heading, |out| owner(out, item.owner));
    text.styled(TextRole::Aside, |out| {
        out.str(", reports ");
        out.decimal(item.reports.start);
        out.str(" to ");
        out.decimal(item.reports.end);
        let Some(cpu) = &item.cpu else { return };
        out.str(", CPU time ");
        fixed_point::<9>(out, cpu.start.ns);
        out.str(" to ");
        fixed_point::<9>(out, cpu.end.ns);
        out.str(if is_extrapolated(item) { " s (extrapolated)" } else { " s" });
    });
    text.out.str("\n");
    text_losses(text, &item.losses, "    ");
}

pub fn text_losses(text: &mut TextWriter<'_>, losses: &Losses, indent: &str) {
    for loss in &losses.listed {
        text.note(TextRole::Alert, &format!("{indent}{}", describe(loss)));
    }
    if let more @ 1.. = losses.count() - losses.listed.len() as u64 {
        text.note(TextRole::Alert, &format!("{indent}and {more} more losses, which `dump` lists"));
    }
}

/// The item's place and time, and `losses`.
pub fn json(json: &mut JsonWriter<'_>, item: &Item, losses: &Losses) {
    json.plain("context", context(item.owner.context()));
    json.plain("first_report", count(item.reports.start));
    json.plain("last_report", count(item.reports.end));
    json.plain("begin_ticks", count(item.ticks.start));
    json.plain("end_ticks", count(item.ticks.end));
    json.plain("begin_cpu_ns", item.cpu.as_ref().map_or(Value::Unknown, |cpu| count(cpu.start.ns)));
    json.plain("end_cpu_ns", item.cpu.as_ref().map_or(Value::Unknown, |cpu| count(cpu.end.ns)));
    if is_extrapolated(item) {
        json.plain("cpu_extrapolated", Value::Bool(true));
    }
    json_losses(json, losses);
}

pub fn json_losses(json: &mut JsonWriter<'_>, losses: &Losses) {
    if losses.is_empty() {
        return;
    }
    json.plain("lost_reports", count(losses.reports));
    json.plain("lost_buffers", count(losses.buffers));
    output::json_list(json, "losses", &losses.listed, |json, loss| {
        json.plain("lost", Value::Label(0, what(loss)));
        json.plain("offset", count(loss.offset));
        json.plain("reports_before", count(loss.reports_before));
    });
}

pub fn is_extrapolated(item: &Item) -> bool {
    item.cpu.as_ref().is_some_and(|cpu| cpu.start.extrapolated || cpu.end.extrapolated)
}

pub fn describe(loss: &Loss) -> impl fmt::Display {
    let what = what(loss);
    fmt::from_fn(move |f| write!(f, "{what} lost before report {}, at offset {}", loss.reports_before, loss.offset))
}

fn what(loss: &Loss) -> &'static str {
    match loss.kind {
        Lost::Report => "report",
        Lost::Buffer => "buffer",
    }
}

/// One line on all of a file's losses.
pub fn note(losses: &Losses) -> Option<String> {
    let (first, Losses { reports, buffers, .. }) = (describe(losses.listed.first()?), losses);
    Some(format!("lost reports: {reports}, lost buffers: {buffers}; the first: {first}"))
}
