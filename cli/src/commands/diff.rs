//! `gpuspec diff`.

use std::io;
use std::path::PathBuf;

use anyhow::Context;
use gpuspec::capture::{self, CommandRecords, check_ignored};
use gpuspec::diff::{Outcome, Source, compare};
use gpuspec::dump::TextRole;
use gpuspec::{Format, intel};

use crate::input::{FileArg, FormatArgs};
use crate::{output, status};

#[derive(clap::Args)]
pub struct Args {
    /// The first file
    a: PathBuf,
    /// The second file
    b: PathBuf,
    #[command(flatten)]
    format: FormatArgs,
    /// Leave out the fields and registers with these names
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',')]
    ignore: Vec<String>,
    /// AUB: compare the commands of the submissions, not the records
    #[arg(long)]
    commands: bool,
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
        if self.commands {
            let [a, b] = files.each_ref().map(|file| file.read(|input| Ok(CommandRecords::open(input, &options)?)));
            return self.compare(options.specs.get(&intel::FORMAT)?, &files, [a?, b?]);
        }
        let [a, b] = files.each_ref().map(|file| file.read(|input| Ok(capture::Capture::open(input, &options)?)));
        let (mut a, mut b) = (a?, b?);
        files.iter().zip([&a, &b]).for_each(|(file, capture)| file.say(&capture.notes));
        if a.spec.name != b.spec.name {
            return Err(status::usage(format!("one file is {} and the other is {}", a.spec.name, b.spec.name)));
        }
        self.compare(a.spec, &files, [a.records(), b.records()])
    }

    fn compare(
        &self,
        spec: &Format,
        files: &[FileArg; 2],
        sources: [impl Source<Error = capture::Error>; 2],
    ) -> anyhow::Result<()> {
        let ignored: Vec<_> = self.ignore.iter().map(|name| name.trim().to_owned()).collect();
        check_ignored(spec, &ignored)?;
        let outcome = match self.print(sources, &ignored) {
            // Only differences are printed, so a closed pipe must not let the files pass as equal.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Err(status::Differs.into()),
            outcome => outcome?,
        };
        let differs = outcome.differences() > 0;
        let failures = files
            .iter()
            .zip(outcome.failures)
            .filter_map(|(file, failure)| Err::<(), _>(failure?).with_context(|| file.name()).err());
        let last = failures.reduce(|earlier, later| {
            status::say(format_args!("{earlier:#}"));
            later
        });
        last.or(differs.then(|| status::Differs.into())).map_or(Ok(()), Err)
    }

    fn print<S: Source>(&self, sources: [S; 2], ignored: &[String]) -> io::Result<Outcome<S::Error>> {
        if self.json {
            let mut json = output::json();
            let outcome = compare(sources, ignored, |change| change.json(&mut json))?;
            return json.out.flush().map(|()| outcome);
        }
        let mut text = output::text();
        let outcome @ Outcome { changed, removed, added, .. } =
            compare(sources, ignored, |change| change.text(&mut text))?;
        if outcome.differences() > 0 {
            text.note(TextRole::Aside, &format!("# {changed} changed, {removed} removed, {added} added"));
        }
        text.out.flush().map(|()| outcome)
    }
}
