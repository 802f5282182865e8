//! `gpuspec pm4`.

mod detail;
mod phrases;
mod summary;

use std::path::PathBuf;

use gpuspec::capture::Options;
use gpuspec::pm4;
use gpuspec::pm4::forms::{Contents, Language, Opened};
use gpuspec::pm4::hang::{FaultFinding, HangFindings, HangOptions, HangReport, QueueReport, RegisterSet};
use serde::Serialize;

use crate::input::{FileArg, number};
use crate::options::{DialectArgs, help};
use crate::{output, status};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Say where the GPU hung, from a coredump, a kernel log, registers, a ring or a listing
    Hang(HangArgs),
}

#[derive(clap::Args)]
#[command(
    mut_arg("generation", help("The generation or the GPU, such as gfx103 or navi21, where the file does not say it")),
    mut_arg("engine", help("The queue that runs the packets, where the file does not show it: graphics or compute"))
)]
pub struct HangArgs {
    #[command(flatten)]
    file: FileArg,
    /// The kind of file, where its name does not show it
    #[arg(long, ignore_case = true, value_parser = ["pm4", "ring", "sdma"])]
    format: Option<String>,
    #[command(flatten)]
    dialect: DialectArgs,
    /// The kernel's log of the same hang, for its fence numbers and faults
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Print a JSON object for each ring or top-level buffer. The first has the verdict
    #[arg(long)]
    json: bool,
    /// The id of the last trace point that the GPU reached, in place of what the file says
    #[arg(long, value_name = "ID", value_parser = trace_id)]
    trace_id: Option<u32>,
    /// The most pending packets to list for each ring or top-level buffer
    #[arg(long, value_name = "N", default_value_t = HangOptions::default().limit)]
    limit: usize,
}

fn trace_id(text: &str) -> Result<u32, &'static str> {
    number(text).ok().and_then(|id| id.try_into().ok()).ok_or("give a 32-bit number, in decimal or with 0x")
}

/// One line of `--json`.
#[derive(Serialize)]
struct QueueLine<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<&'a HangFindings>,
    #[serde(flatten)]
    queue: &'a QueueReport,
    #[serde(skip_serializing_if = "Option::is_none")]
    page_fault: Option<&'a FaultFinding>,
    #[serde(skip_serializing_if = "Option::is_none")]
    registers: Option<&'a [RegisterSet]>,
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        let Self::Hang(args) = self;
        let options = Options { format: args.format.clone(), ..args.dialect.options()? };
        let log = args.log.clone().map(|path| FileArg { path });
        if let Some(log) = &log {
            args.file.check_apart_from(log)?;
        }
        let log = log.as_ref().map(read_log).transpose()?;
        args.file.read_as(&[pm4::STREAM, pm4::RING, pm4::COPY_STREAM], &options, |kind, mut input| {
            let is_ring = kind == pm4::RING
                || (kind == pm4::STREAM && options.format.is_none() && Opened::is_unnamed_ring(&mut input));
            let language = if kind == pm4::COPY_STREAM { Language::Sdma } else { Language::Pm4 };
            let mut contents = Opened::in_language(input, is_ring, language)?.into_contents_in(language)?;
            if let Some(log) = log {
                contents.incident.add_log(log.incident);
            }
            let report =
                HangReport::new(contents, &options, HangOptions { trace_id: args.trace_id, limit: args.limit })?;
            if args.json { print_json(&report) } else { print_text(&report) }?;
            args.file.say(&report.notes);
            Ok(report.damage.map_or(Ok(()), Err)?)
        })
    }
}

fn read_log(file: &FileArg) -> anyhow::Result<Contents> {
    file.read(|input| match Opened::new(input, false)? {
        Opened::Read(contents) if contents.incident.has_news() => Ok(*contents),
        _ => Err(status::usage("it tells of no timeout or page fault of amdgpu")),
    })
}

fn print_json(report: &HangReport) -> std::io::Result<()> {
    let (mut out, no_queue) = (output::plain(), [QueueReport::default()]);
    let queues = if report.queues.is_empty() { &no_queue[..] } else { &report.queues };
    for (index, queue) in queues.iter().enumerate() {
        let verdict = (index == 0).then_some(&report.verdict);
        let registers = (index == 0).then_some(&report.registers[..]);
        let page_fault = verdict.and_then(|verdict| verdict.faults.first());
        output::write_json_line(&mut out, &QueueLine { verdict, queue, page_fault, registers })?;
    }
    out.flush()
}

fn print_text(report: &HangReport) -> std::io::Result<()> {
    let mut text = output::text();
    summary::of(&report.verdict).write(&mut text);
    detail::write(&mut text, report);
    text.out.flush()
}
