//! `gpuspec diff --state`.

use gpuspec::capture::{Error, Ignored, Options, Outcome, RegisterDiff, StateDiff, StateTrace};
use gpuspec::dump::{INDENT, TextRole, TextWriter};
use gpuspec::formats;
use gpuspec::report::Node;
use serde::Serialize;

use super::printer::DiffPrinter;
use crate::input::FileArg;
use crate::{output, status};

/// A line of `--json`, beside those of records.
#[derive(Serialize)]
struct RegisterLine<'a> {
    change: &'static str,
    #[serde(flatten)]
    register: &'a RegisterDiff,
}

pub fn compare(files: &[FileArg; 2], options: &Options, ignored: &Ignored, is_json: bool) -> anyhow::Result<Outcome> {
    let [a, b] = files.each_ref().map(|file| read(file, options));
    let traces = [a?, b?];
    let printed = DiffPrinter::with(is_json, |printer| print(printer, traces.each_ref(), ignored));
    files.iter().zip(&traces).for_each(|(file, trace)| file.say(&trace.notes));
    Ok(Outcome { changed: printed?, failures: traces.map(|trace| trace.damage), ..Outcome::default() })
}

fn read(file: &FileArg, options: &Options) -> anyhow::Result<StateTrace> {
    file.read(|input| {
        let formats::Identified { kind, input, notes } = formats::identify(input, options, &[])?;
        kind.check(options)?;
        let read = kind.states.ok_or_else(|| status::usage(format!("--state does not apply to the format {kind}")))?;
        let mut trace = read(&kind, input, options)?;
        trace.notes.splice(..0, notes);
        if trace.checkpoints.is_empty() {
            trace.notes.push("it has no draw or dispatch, so no state was compared".to_owned());
        }
        Ok(trace)
    })
}

/// Gives how many differences there are.
fn print(printer: &mut DiffPrinter, traces: [&StateTrace; 2], ignored: &Ignored) -> Result<u64, Error> {
    let mut records = 0;
    let diff = StateDiff::new(traces, ignored, |change| {
        records += 1;
        printer.change(change)
    })?;
    for register in &diff.registers {
        match printer {
            DiffPrinter::Text(text) => write_register(text, register, diff.compared[register.kind]),
            DiffPrinter::Json(json) => {
                output::write_json_line(&mut json.out, &RegisterLine { change: "register", register })?;
            }
        }
    }
    let registers = diff.registers.len() as u64;
    if records + registers > 0 {
        printer.summary(&format!("registers that differ: {registers}; draws and dispatches that do: {records}"));
    }
    Ok(records + registers)
}

fn write_register(text: &mut TextWriter<'_>, register: &RegisterDiff, compared: u64) {
    let RegisterDiff { name, kind, count, a, b, .. } = register;
    text.out.str("~ ");
    text.styled(TextRole::Heading, |out| out.str(name));
    write!(text.out, "  {} -> {}  ", a.value, b.value);
    let places = format!("{} + {:#x} and {} + {:#x}", a.section, a.offset, b.section, b.offset);
    text.note(TextRole::Aside, &format!("at {count} of {compared}, first the {kind} at {places}"));
    for (name, before) in a.fields.iter() {
        let (Some(before), Some(after)) = (before.value(), b.fields.get(name).and_then(Node::value)) else { continue };
        if before != after {
            text.out.spaces(INDENT);
            write!(text.out, "{name}  ");
            text.bare(before);
            text.out.str(" -> ");
            text.bare(after);
            text.out.str("\n");
        }
    }
    text.out.pass_on();
}
