//! `gpuspec diff`.

mod printer;
mod state;

use std::path::PathBuf;

use gpuspec::aub::{self, Commands, ComparedTrace};
use gpuspec::capture::{Comparison, Error, Ignored, Options, Outcome};
use gpuspec::{formats, intel};
use printer::DiffPrinter;

use crate::input::FileArg;
use crate::options::FormatArgs;
use crate::status;

#[derive(clap::Args)]
pub struct Args {
    /// The first file
    a: PathBuf,
    /// The second file
    b: PathBuf,
    #[command(flatten)]
    format: FormatArgs,
    /// Leave out the records, fields, registers and facts with these names
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    ignore: Vec<String>,
    /// AUB: compare the commands of the submissions, not the records
    #[arg(long, conflicts_with_all = ["layout", "engine"])]
    commands: bool,
    /// PM4: compare the registers in force at each draw and dispatch. With --commands: also what pointers lead to
    #[arg(long)]
    state: bool,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let files = [&self.a, &self.b].map(|path| FileArg { path: path.clone() });
        files[0].check_apart_from(&files[1])?;
        let options = self.format.options()?;
        let outcome = match (self.commands, self.state) {
            (true, _) => self.commands(&files, &options),
            (false, true) => state::compare(&files, &options, &self.ignored(), self.json),
            (false, false) => self.captures(&files, &options),
        }?;
        let differs = outcome.differences() > 0;
        let [a, b] = outcome.failures;
        let named = |failure: Error, file: &FileArg| anyhow::Error::new(failure).context(file.name());
        match (a, b) {
            (Some(a), Some(b)) => {
                status::say(format_args!("{:#}", named(a, &files[0])));
                Err(named(b, &files[1]))
            }
            (Some(a), None) => Err(named(a, &files[0])),
            (None, Some(b)) => Err(named(b, &files[1])),
            (None, None) if differs => Err(status::Differs.into()),
            (None, None) => Ok(()),
        }
    }

    fn captures(&self, files: &[FileArg; 2], options: &Options) -> anyhow::Result<Outcome> {
        let [a, b] = files.each_ref().map(|file| {
            file.read(|input| {
                let identified = formats::identify(input, options, &[])?;
                identified.kind.check(options)?;
                Ok(identified.open(&Options { history: true, ..options.clone() })?)
            })
        });
        let mut captures = [a?, b?];
        let outcome = self.print(|comparison| comparison.captures(captures.each_mut()));
        files.iter().zip(&captures).for_each(|(file, capture)| file.say(&capture.notes));
        outcome
    }

    fn commands(&self, files: &[FileArg; 2], options: &Options) -> anyhow::Result<Outcome> {
        let spec = options.specs.get(&intel::FORMAT)?;
        let [a, b] = files.each_ref().map(|file| {
            file.read_as(&[aub::TRACE], options, |_, input| {
                let trace = ComparedTrace::new(Commands::open(input, options)?, spec);
                Ok(if self.state { trace.with_state() } else { trace })
            })
        });
        let mut traces = [a?, b?];
        let outcome = self.print(|comparison| ComparedTrace::compare(comparison, traces.each_mut()));
        files.iter().zip(&traces).for_each(|(file, trace)| file.say(trace.notes()));
        outcome
    }

    fn ignored(&self) -> Ignored {
        Ignored(self.ignore.iter().map(|name| name.trim().to_owned()).collect())
    }

    fn print(&self, compare: impl FnOnce(Comparison<'_>) -> Result<Outcome, Error>) -> anyhow::Result<Outcome> {
        DiffPrinter::with(self.json, |printer| {
            let outcome = compare(Comparison::new(&self.ignored(), &mut |change| printer.change(change)))?;
            if outcome.differences() > 0 {
                let Outcome { changed, removed, added, .. } = outcome;
                printer.summary(&format!("{changed} changed, {removed} removed, {added} added"));
            }
            Ok(outcome)
        })
    }
}
