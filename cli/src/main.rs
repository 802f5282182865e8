//! The `gpuspec` program: arguments in, library calls, exit status out.

mod commands;
mod finding;
mod input;
mod options;
mod output;
mod pager;
mod save;
mod status;
mod verdict;

use std::process::ExitCode;

use clap::{ColorChoice, Parser, Subcommand};
use commands::{aub, diff, dump, encode, explain, intel, oa, pm4, rgp, spec, stats, visa};

/// Decodes, compares and encodes GPU driver captures.
#[derive(Parser)]
#[command(name = "gpuspec", version, after_help = status::HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// When to colour text
    #[arg(long, global = true, value_name = "WHEN", default_value_t, help_heading = "Output")]
    color: ColorChoice,
    /// Write straight to the terminal, and not through GPUSPEC_PAGER, PAGER or less
    #[arg(long, global = true, help_heading = "Output")]
    no_pager: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Print every record and field
    Dump(dump::Args),
    /// Say what a file is, whether it is whole, and what it holds
    Stats(stats::Args),
    /// Turn the JSON of `dump`, edited or not, back into bytes
    Encode(encode::Args),
    /// Compare two captures by record and field
    Diff(diff::Args),
    /// Show the layout of a packet, command or register, and decode a value
    Explain(explain::Args),
    /// AMD command streams
    #[command(subcommand)]
    Pm4(pm4::Command),
    /// Intel hang dumps: i915 error states and xe devcoredumps
    #[command(subcommand)]
    Intel(intel::Command),
    /// Intel AUB traces
    #[command(subcommand)]
    Aub(aub::Command),
    /// Intel OA counter reports and recordings
    #[command(subcommand)]
    Oa(oa::Command),
    /// vISA debug info
    #[command(subcommand)]
    Visa(visa::Command),
    /// AMD RGP captures
    #[command(subcommand)]
    Rgp(rgp::Command),
    /// Tools for spec authors
    #[command(subcommand)]
    Spec(spec::Command),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    anstream::ColorChoice::write_global(match cli.color {
        ColorChoice::Auto => anstream::ColorChoice::Auto,
        ColorChoice::Always => anstream::ColorChoice::Always,
        ColorChoice::Never => anstream::ColorChoice::Never,
    });
    if !cli.no_pager && !matches!(cli.command, Command::Completions { .. }) {
        pager::enable();
    }
    let result = run(cli.command);
    pager::finish();
    status::of(result)
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Dump(args) => args.run(),
        Command::Stats(args) => args.run(),
        Command::Encode(args) => args.run(),
        Command::Diff(args) => args.run(),
        Command::Explain(args) => args.run(),
        Command::Pm4(command) => command.run(),
        Command::Intel(command) => command.run(),
        Command::Aub(command) => command.run(),
        Command::Oa(command) => command.run(),
        Command::Visa(command) => command.run(),
        Command::Rgp(command) => command.run(),
        Command::Spec(command) => command.run(),
        Command::Completions { shell } => completions(shell),
    }
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    let mut out = output::plain();
    clap_complete::generate(shell, &mut <Cli as clap::CommandFactory>::command(), "gpuspec", out.buffer());
    Ok(out.flush()?)
}
