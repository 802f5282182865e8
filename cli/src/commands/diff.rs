//! `gpuspec diff`.

use std::io;
use std::path::PathBuf;

use gpuspec::aub::{self, Commands, ComparedTrace};
use gpuspec::capture::{Comparison, Error, Ignored, Options, Outcome};
use gpuspec::diff::Change;
use gpuspec::dump::TextRole;
use gpuspec::{formats, intel};

use super::diff_state;
use crate::input::FileArg;
use crate::options::FormatArgs;
use crate::{output, status};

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
        if files.iter().all(FileArg::is_standard_input) {
            return Err(status::usage("only one of the files can be standard input"));
        }
        let options = self.format.options()?;
        let outcome = match (self.commands, self.state) {
            (true, _) => self.commands(&files, &options),
            (false, true) => diff_state::compare(&files, &options, &self.ignored(), self.json),
            (false, false) => self.captures(&files, &options),
        }?;
        let differs = outcome.differences() > 0;
        let named =
            |(file, failure): (&FileArg, Option<Error>)| Some(anyhow::Error::new(failure?).context(file.name()));
        let last = files.iter().zip(outcome.failures).filter_map(named).reduce(|earlier, later| {
            status::say(format_args!("{earlier:#}"));
            later
        });
        last.or(differs.then(|| status::Differs.into())).map_or(Ok(()), Err)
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
        files.iter().zip(&traces).for_each(|(file, trace)| file.say(&trace.notes()));
        outcome
    }

    fn ignored(&self) -> Ignored {
        Ignored(self.ignore.iter().map(|name| name.trim().to_owned()).collect())
    }

    fn print(&self, compare: impl FnOnce(Comparison<'_>) -> Result<Outcome, Error>) -> anyhow::Result<Outcome> {
        let ignored = self.ignored();
        let printed = if self.json { print_json(&ignored, compare) } else { print_text(&ignored, compare) };
        match printed {
            // Only differences are printed, so a closed pipe must not let the files pass as equal.
            Err(Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => Err(status::Differs.into()),
            outcome => Ok(outcome?),
        }
    }
}

fn print_json(
    ignored: &Ignored,
    compare: impl FnOnce(Comparison<'_>) -> Result<Outcome, Error>,
) -> Result<Outcome, Error> {
    let mut json = output::json();
    let outcome = compare(Comparison::new(ignored, &mut |change: Change<'_>| change.json(&mut json)))?;
    json.out.flush()?;
    Ok(outcome)
}

fn print_text(
    ignored: &Ignored,
    compare: impl FnOnce(Comparison<'_>) -> Result<Outcome, Error>,
) -> Result<Outcome, Error> {
    let mut text = output::text();
    let outcome = compare(Comparison::new(ignored, &mut |change: Change<'_>| change.text(&mut text)))?;
    if outcome.differences() > 0 {
        let Outcome { changed, removed, added, .. } = outcome;
        text.note(TextRole::Aside, &format!("# {changed} changed, {removed} removed, {added} added"));
    }
    text.out.flush()?;
    Ok(outcome)
}
