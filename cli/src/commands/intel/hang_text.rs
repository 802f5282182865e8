//! The layout of a hang: a verdict with the commands around the stop, or one line.

use gpuspec::dump::{INDENT, TextRole, TextWriter};
use gpuspec::intel::hang::{BusyUnits, EngineHang, ListedCommand, Whereabouts};
use gpuspec::{Certainty, Value};

use crate::verdict::Verdict;

/// The most fields of a command that a verdict shows.
const MOST_FIELDS: usize = 10;
const ADDRESS_DIGITS: u8 = 12;

/// Writes the verdict on an engine, and then the commands around its stop. `others` more engines have hung.
pub fn whole(text: &mut TextWriter<'_>, hang: &EngineHang, others: usize) {
    let mut verdict = Verdict::default();
    add_origin(&mut verdict, hang, others);
    add_stop(&mut verdict, hang);
    add_work(&mut verdict, hang);
    for fault in &hang.faults {
        verdict.known("Fault", fault);
    }
    for busy in &hang.busy {
        verdict.add("Busy", busy.certainty, busy_units(busy));
    }
    for evidence in &hang.evidence {
        verdict.known("Evidence", evidence);
    }
    verdict.write(text);

    let Some((last, earlier)) = hang.before.split_last() else { return };
    text.out.str("\n");
    earlier.iter().for_each(|command| write_command(text, command, ""));
    write_command(text, last, if hang.command.is_some() { "<- stopped" } else { "<- ACTHD" });
    let width = last.fields.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    text.block(INDENT, width, |text| last.fields.walk(text));
    hang.after.iter().for_each(|command| write_command(text, command, ""));
}

/// Writes columns with tabs between them. Those from the second to the last but one hold nothing that differs
/// between two runs, so that hangs can be grouped by them.
pub fn one_line(text: &mut TextWriter<'_>, file: &str, hang: &EngineHang) {
    let named = hang.header.as_ref().and_then(|header| Some((header.name?, header.certainty)));
    let stopped = hang.command.as_ref().map(|command| command.name).zip(hang.certainty).or(named);
    let doubted =
        |(name, certainty)| if certainty == Certainty::Known { String::from(name) } else { format!("{name}?") };
    let word = hang.header.as_ref().and_then(|header| header.word).map(|word| format!("{:#010x}", word.0));
    let own_units = hang.busy.iter().find(|busy| busy.is_own());
    let columns = [
        Some(file.into()),
        hang.gpu.generation_name.clone().filter(|_| hang.gpu.certainty != Certainty::Possible),
        hang.engine.clone().or(hang.class.map(String::from)),
        stopped.map(doubted).or(word),
        hang.place.map(|place| if place == Whereabouts::Ring { "ring" } else { "batch" }.into()),
        hang.work.as_ref().filter(|work| work.certainty >= Certainty::Likely).map(|work| work.command.name.into()),
        own_units.map(|busy| busy.units.join(",")),
        hang.faults.first().map(|fault| fault.kind().into()),
        hang.process.clone(),
    ];
    for (index, column) in columns.iter().enumerate() {
        text.out.str(if index == 0 { "" } else { "\t" });
        text.out.escaped(column.as_deref().unwrap_or("-"));
    }
    text.out.str("\n");
}

fn add_origin(verdict: &mut Verdict, hang: &EngineHang, others: usize) {
    let gpu = &hang.gpu;
    let generation = gpu.generation_name.as_ref().map(|name| match gpu.certainty {
        Certainty::Known => name.clone(),
        Certainty::Likely => format!("likely {name}"),
        Certainty::Possible => format!("not named; read as {name}, and --gen gives another"),
    });
    let device = joined([gpu.name.clone(), generation, gpu.pci_id.map(|id| format!("PCI ID {:#06x}", id.0))], ", ");
    let driver = hang.driver.map(|driver| driver.name().into());
    let kernel = joined([driver, hang.kernel.as_ref().map(|kernel| format!("Linux {kernel}"))], " of ");
    verdict.known("GPU", joined([device, kernel], "; ").unwrap_or_default());
    if let Some(process) = &hang.process {
        verdict.known("Process", process);
    }
    let name = match (&hang.engine, hang.class) {
        (Some(name), Some(class)) if name != class => format!("{name} ({class})"),
        (Some(name), _) => name.clone(),
        (None, Some(class)) => format!("a {class} engine"),
        (None, None) => "not named".into(),
    };
    let state = hang.hung.is_none().then(|| "nothing shows that it, or any other, has hung".into());
    let others = (others > 0).then(|| format!("one of {} that seem to have hung", others + 1));
    let ecode = hang.ecode.as_ref().map(|ecode| format!("ecode {ecode}"));
    let engine = joined([Some(name), state, others, hang.reason.clone(), ecode], "; ");
    verdict.add("Engine", hang.hung.unwrap_or(Certainty::Known), engine.unwrap_or_default());
}

fn add_stop(verdict: &mut Verdict, hang: &EngineHang) {
    let place = hang.place.map(|place| if place == Whereabouts::Ring { "the ring" } else { "a batch" });
    let held =
        hang.buffer.as_ref().and_then(|buffer| Some(format!("the file's `{}` at {}", buffer.name, buffer.address?)));
    let read_to = hang.read_to.map(|address| format!("read up to {address}"));
    if let Some(buffer) = joined([place.map(String::from), held, read_to], ", ") {
        verdict.known("Buffer", buffer);
    }
    match (hang.command.as_ref().zip(hang.certainty), &hang.header) {
        (Some((command, certainty)), _) => verdict.add("Stopped", certainty, in_brief(command)),
        (None, Some(header)) => {
            let word = header.word.map(|word| format!("header {:#010x}", word.0));
            let command = joined([header.name.map(String::from), word], ", ");
            verdict.add("Stopped", header.certainty, command.unwrap_or_default());
        }
        (None, None) => verdict.known("Stopped", "the text does not show at which command"),
    }
}

fn add_work(verdict: &mut Verdict, hang: &EngineHang) {
    let Some(work) = &hang.work else {
        if hang.header.as_ref().is_some_and(|header| header.is_flush()) {
            verdict.add("Work", Certainty::Possible, "an earlier draw or dispatch, which the file does not show");
        }
        return;
    };
    let is_stopped = hang.command.as_ref().is_some_and(|command| command.address == work.command.address);
    let command = if is_stopped { "the stopped command itself".into() } else { in_brief(&work.command) };
    let number = work.number.map(|number| format!(" (draw or dispatch {number})")).unwrap_or_default();
    verdict.add("Work", work.certainty, format!("{command}{number}"));
    if !work.kernels.is_empty() {
        verdict.known("Shaders", Vec::from_iter(work.kernels.iter().map(ToString::to_string)).join(", "));
    }
    let earlier = match work.unfinished_before {
        0 => return,
        1 => "the one before it, which no flush has waited for".into(),
        count => format!("any of the {count} before it, which no flush has waited for"),
    };
    verdict.add("Work", Certainty::Possible, earlier);
}

fn busy_units(busy: &BusyUnits) -> String {
    let copies = if busy.copies > 1 { format!(", {} of {}", busy.busy_copies, busy.copies) } else { String::new() };
    format!("{} ({}{copies})", busy.units.join(" "), busy.register)
}

/// A command's name and address, and its first fields that are not zero.
fn in_brief(command: &ListedCommand) -> String {
    let values = command.fields.iter().filter_map(|(name, node)| Some((name, node.value()?)));
    let mut telling =
        values.filter(|(name, value)| value.number().is_some_and(|number| number != 0) && !name.starts_with('_'));
    let field =
        |(name, value): (&str, Value<'_>)| format!(" {name}={}", TextWriter::to_string(|text| text.bare(value)));
    let fields: String = telling.by_ref().take(MOST_FIELDS).map(field).collect();
    let more = if telling.next().is_some() { " ..." } else { "" };
    format!("{} at {}{fields}{more}", command.name, command.address)
}

fn write_command(text: &mut TextWriter<'_>, command: &ListedCommand, mark: &str) {
    text.styled(TextRole::Aside, |out| {
        out.hex(command.address.0, ADDRESS_DIGITS);
        out.str("  ");
        out.hex(command.header.0, 8);
    });
    text.out.spaces(2 + 2 * command.depth);
    text.styled(TextRole::Heading, |out| out.str(command.name));
    text.out.str(if mark.is_empty() { "" } else { "  " });
    text.note(TextRole::Alert, mark);
}

fn joined<const N: usize>(parts: [Option<String>; N], separator: &str) -> Option<String> {
    let parts = Vec::from_iter(parts.into_iter().flatten());
    (!parts.is_empty()).then(|| parts.join(separator))
}
