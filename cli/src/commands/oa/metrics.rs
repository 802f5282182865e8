//! `gpuspec oa metrics`.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use anyhow::anyhow;
use gpuspec::capture::Error;
use gpuspec::dump::TextRole;
use gpuspec::perf::metrics::{Evaluator, Fit, Metric, Unavailable, Variables};
use gpuspec::perf::{Item, Source, Split, Timeline};
use gpuspec::text::printable;

use super::heading;
use super::rows::Rows;
use super::sets::{self, Found};
use super::source::{SourceArgs, each_item};
use super::trace::Trace;
use crate::input::{name_of, number};
use crate::{output, save, status};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,
    /// A metric-set file of IGT or Mesa, such as oa-tglgt2.xml, or a folder of them
    #[arg(long, value_name = "XML_OR_DIR")]
    metrics: PathBuf,
    /// The set's symbol name. A recording says it
    #[arg(long, value_name = "NAME")]
    set: Option<String>,
    /// Work out only these metrics, in this order
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    counters: Vec<String>,
    /// Give a device variable that the file lacks, such as L3BankTotalCount=8
    #[arg(long = "variable", value_name = "NAME=NUMBER", value_parser = variable)]
    variables: Vec<(String, u64)>,
    /// Give metrics for each pair of reports, not for each stretch in which one context ran
    #[arg(long)]
    per_report: bool,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Write a trace that Perfetto plots, and print nothing but JSON or CSV that is asked for
    #[arg(long, value_name = "OUT.json")]
    trace: Option<PathBuf>,
    /// Describe the metrics, and work out none
    #[arg(long, conflicts_with_all = ["json", "csv", "trace", "per_report"])]
    list: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        self.source.read(|mut source| {
            let found = sets::find(&self.metrics, self.set.as_deref(), &source)?;
            found.set.platform().into_iter().for_each(|platform| source.assume(platform));
            let mut variables = Variables::of(&source);
            self.variables.iter().for_each(|(name, value)| variables.set(name, *value));
            let mut evaluator = Evaluator::new(&found.set, &self.names(), &source, &variables)
                .map_err(|unknown| status::usage(format!("{unknown} (--list shows them)")))?;
            self.source.file.say(&notes(&found, &source, evaluator.metrics()));
            if self.list {
                list(evaluator.metrics())?;
            } else {
                self.evaluate(source, &found, &variables, &mut evaluator)?;
            }
            self.bad_equations(&found, evaluator.metrics())
        })
    }

    /// `all` is how IGT's reader asks for every metric.
    fn names(&self) -> Vec<&str> {
        let names: Vec<_> = self.counters.iter().map(|name| name.trim()).filter(|name| !name.is_empty()).collect();
        if names == ["all"] { Vec::new() } else { names }
    }

    fn evaluate(
        &self,
        source: Source<'static>,
        found: &Found,
        variables: &Variables,
        evaluator: &mut Evaluator,
    ) -> anyhow::Result<()> {
        let mut rows = self.rows(found, &source, evaluator.metrics())?;
        let mut timeline =
            self.source.timeline(source, if self.per_report { Split::ByReport } else { Split::ByContext });
        let mut outcome = Ok(());
        match &self.trace {
            None => outcome = write(&mut timeline, evaluator, rows.as_mut(), None)?,
            Some(path) => save::replace(path, &[&self.source.file.path, &self.metrics], |file| {
                let mut trace = Trace::new(file, evaluator.metrics(), variables.get("GpuTimestampFrequency"));
                outcome = write(&mut timeline, evaluator, rows.as_mut(), Some(&mut trace))?;
                Ok(trace.finish()?)
            })?,
        }
        self.source.file.say(heading::note(timeline.source().losses()).as_slice());
        Ok(outcome?)
    }

    fn rows(&self, found: &Found, source: &Source<'_>, metrics: &[Metric]) -> anyhow::Result<Option<Rows>> {
        Ok(match self {
            Self { json: true, .. } => Some(Rows::json(metrics)),
            Self { csv: true, .. } => Some(Rows::csv(metrics)?),
            Self { trace: Some(_), .. } => None,
            _ => {
                let (set, layout) = (&found.set, source.layout().name());
                Some(Rows::text(metrics, &format!("# {} for {}, layout {layout}", set.symbol_name, set.chipset)))
            }
        })
    }

    /// The other metrics are worth having, so these are reported after them.
    fn bad_equations(&self, found: &Found, metrics: &[Metric]) -> anyhow::Result<()> {
        let is_fault = |why: &&Unavailable| matches!(why, Unavailable::BadEquation { .. });
        let place = format!("{}, set {}", name_of(&found.path), printable(&found.set.symbol_name));
        let mut faults: Vec<_> =
            by_reason(metrics).into_keys().filter(is_fault).map(|why| format!("{place}: {why}")).collect();
        let last = faults.pop();
        faults.iter().for_each(status::say);
        last.map_or(Ok(()), |fault| Err(anyhow!(fault)))
    }
}

/// The outer error is the output's, and the inner the file's.
fn write(
    timeline: &mut Timeline<'_>,
    evaluator: &mut Evaluator,
    mut rows: Option<&mut Rows>,
    mut trace: Option<&mut Trace<'_>>,
) -> anyhow::Result<Result<(), Error>> {
    let (mut values, has_trace) = (Vec::new(), trace.is_some());
    // A closed pipe ends the program quietly, which must not cost the user their trace.
    let printed = |result: io::Result<()>| match result {
        Err(error) if has_trace && error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    };
    let outcome = each_item(timeline, |item: &Item| {
        values.clear();
        values.extend(evaluator.evaluate(&item.totals));
        printed(rows.as_mut().map_or(Ok(()), |rows| rows.item(item, &values)))?;
        trace.as_mut().map_or(Ok(()), |trace| trace.item(item, &values))
    })?;
    printed(rows.map_or(Ok(()), Rows::finish))?;
    Ok(outcome)
}

fn variable(text: &str) -> Result<(String, u64), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=NUMBER")?;
    Ok((name.trim().trim_start_matches('$').into(), number(value)?))
}

fn by_reason(metrics: &[Metric]) -> BTreeMap<&Unavailable, Vec<&str>> {
    let mut names = BTreeMap::<_, Vec<_>>::new();
    for (metric, why) in metrics.iter().filter_map(|metric| Some((metric, metric.unavailable.as_ref()?))) {
        names.entry(why).or_default().push(&*metric.definition.symbol_name);
    }
    names
}

fn notes(found: &Found, source: &Source<'_>, metrics: &[Metric]) -> Vec<String> {
    let other_programming = source.device().filter(|_| found.fit < Fit::Uuid).map(|device| {
        let (ours, theirs) = (&device.metric_set_uuid, &found.set.uuid);
        format!("it was recorded with set {ours}, and the XML has {theirs}, so the counters may mean other things")
    });
    let unavailable = by_reason(metrics).into_iter().filter_map(|(why, names)| match why {
        Unavailable::BadEquation { .. } => None,
        Unavailable::NoVariable(_) => Some(format!("unavailable: {}: {why}; --variable sets one", names.join(", "))),
        _ => Some(format!("unavailable: {}: {why}", names.join(", "))),
    });
    other_programming.into_iter().chain(unavailable).collect()
}

fn list(metrics: &[Metric]) -> io::Result<()> {
    let mut text = output::text();
    for Metric { definition, .. } in metrics {
        text.styled(TextRole::Heading, |out| out.escaped(&definition.symbol_name));
        text.note(TextRole::Aside, format!("  {}", definition.units).trim_end());
        writeln!(text.out, "    {}", printable(&definition.description));
    }
    text.out.flush()
}
