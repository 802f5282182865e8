//! The arguments that name a file of OA reports, and opening it.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gpuspec::capture::{Error, FileFormat, Input, Options};
use gpuspec::perf::{Item, Source, Split, Timeline};

use crate::input::FileArg;

#[derive(clap::Args)]
pub struct SourceArgs {
    #[command(flatten)]
    pub file: FileArg,
    /// The kind of file, where neither its content nor its extension shows it
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(["oa", "perf"]).try_map(|name| name.parse::<FileFormat>()))]
    format: Option<FileFormat>,
    /// The layout of the reports, such as A32u40_A4u32_B8_C8. A recording says it
    #[arg(long)]
    layout: Option<String>,
    /// The GPU's generation, gen75 to gen20, which decides when a context id is valid. A recording says it
    #[arg(long = "gen", value_name = "GEN")]
    generation: Option<String>,
}

impl SourceArgs {
    /// Opens the file for `work`, whose errors then name it.
    pub fn read<T>(&self, work: impl FnOnce(Source<'static>) -> anyhow::Result<T>) -> anyhow::Result<T> {
        self.file.read(|input| work(Source::open(input, &self.options())?))
    }

    /// A timeline that reads ahead in the file when it needs to, unless that is a pipe.
    pub fn timeline(&self, source: Source<'static>, split: Split) -> Timeline<'static> {
        let (path, options) = (self.file.path.clone(), self.options());
        let can_be_reread = path.as_os_str() != "-" && path.is_file();
        let reopen = move || Source::open(Input::open(&path).ok()?, &options).ok();
        Timeline::new(source, split).with_second_pass(move || can_be_reread.then(reopen)?)
    }

    fn options(&self) -> Options {
        let (generation, layout) = (self.generation.clone(), self.layout.clone());
        Options { format: self.format, generation, layout, ..Options::default() }
    }
}

/// Shows `take` each item up to any damage. The outer error is `take`'s, and the inner the file's.
pub fn each_item(
    timeline: &mut Timeline<'_>,
    mut take: impl FnMut(&Item) -> anyhow::Result<()>,
) -> anyhow::Result<Result<(), Error>> {
    for item in timeline {
        match item {
            Ok(item) => take(&item)?,
            Err(damage) => return Ok(Err(damage.into())),
        }
    }
    Ok(Ok(()))
}
