//! The arguments that name a file of OA reports, and reading it.

use gpuspec::capture::{Error, FileKind, Input, Options};
use gpuspec::perf::{Item, Losses, Shares, Source, Split, Timeline};
use gpuspec::{formats, oa, perf};

use crate::input::FileArg;
use crate::options::SpecArgs;

const KINDS: [FileKind; 2] = [oa::REPORTS, perf::RECORDING];

#[derive(clap::Args)]
pub struct SourceArgs {
    #[command(flatten)]
    pub file: FileArg,
    /// The kind of file, where neither its content nor its extension shows it
    #[arg(long, ignore_case = true, value_parser = ["oa", "perf"])]
    format: Option<String>,
    /// The layout of the reports, such as A32u40_A4u32_B8_C8. A recording says it
    #[arg(long)]
    layout: Option<String>,
    /// The GPU's generation, gen75 to gen20, which decides when a context id is valid. A recording says it
    #[arg(long = "gen", value_name = "GEN")]
    generation: Option<String>,
    #[command(flatten)]
    specs: SpecArgs,
}

/// The end of a reading that has given all it could: the file's damage, if it has any.
pub type Ending = Result<(), Error>;

impl SourceArgs {
    /// Opens the file for `work`, whose errors then name it.
    pub fn read<T>(&self, work: impl FnOnce(Source<'static>) -> anyhow::Result<T>) -> anyhow::Result<T> {
        let options = Options { specs: self.specs.options()?.specs, ..self.options() };
        self.file.read_as(&KINDS, &options, |kind, input| work(Source::open(kind, input, &options)?))
    }

    /// A timeline that reads ahead in the file when it needs to, unless that is a pipe.
    pub fn timeline(&self, source: Source<'static>, split: Split) -> Timeline<'static> {
        if source.layout().has_contexts() && !source.layout().shows_idle() {
            self.file.say(["the generation is not known, so idle time may count to a context; --gen names it"]);
        }
        let (path, options) = (self.file.path.clone(), self.options());
        let can_be_reread = !self.file.is_standard_input() && path.is_file();
        let timeline = Timeline::new(source, split);
        let reopen = move || {
            let file = formats::identify(Input::open(&path).ok()?, &options, &KINDS).ok()?;
            Source::open(file.kind, file.input, &options).ok()
        };
        if can_be_reread { timeline.with_second_pass(reopen) } else { timeline }
    }

    /// Shows `take` each item up to any damage, and then reports the file's odd records and losses.
    pub fn each_item(
        &self,
        timeline: &mut Timeline<'_>,
        mut take: impl FnMut(Item) -> anyhow::Result<()>,
    ) -> anyhow::Result<Ending> {
        let mut ending = Ok(());
        for item in &mut *timeline {
            match item {
                Ok(item) => take(item)?,
                Err(damage) => ending = Err(damage.into()),
            }
        }
        self.file.say(timeline.source().notes());
        let Losses { reports, buffers, listed } = timeline.source().losses();
        if let Some(first) = listed.first() {
            self.file.say([format!("lost reports: {reports}, lost buffers: {buffers}; the first: {first}")]);
        }
        Ok(ending)
    }

    /// Each owner's totals as far as they could be gathered, and what stopped that.
    pub fn shares(&self, timeline: &mut Timeline<'_>) -> (Shares, anyhow::Result<()>) {
        let mut shares = Shares::default();
        let outcome = self.each_item(timeline, |item| Ok(shares.add(&item)?));
        (shares, outcome.and_then(|ending| Ok(ending?)))
    }

    fn options(&self) -> Options {
        let (generation, layout) = (self.generation.clone(), self.layout.clone());
        Options { format: self.format.clone(), generation, layout, ..Options::default() }
    }
}
