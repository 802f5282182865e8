//! `gpuspec oa metrics`.

use std::io;
use std::path::PathBuf;

use anyhow::anyhow;
use gpuspec::dump::TextRole;
use gpuspec::perf::metrics::{Evaluator, FoundSet, Metric, MetricSet, SetFit, Unavailable, Variables};
use gpuspec::perf::metrics::{TraceError, TraceWriter};
use gpuspec::perf::{Source, Split, Timeline};
use gpuspec::text::printable;

use super::rows::RowPrinter;
use super::source::{Ending, SourceArgs};
use crate::input::{is_standard_stream, name_of, number};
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
    /// Give metrics for each context, over all the time in which it ran
    #[arg(long, conflicts_with_all = ["per_report", "trace"])]
    by_context: bool,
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
    #[arg(long, conflicts_with_all = ["json", "csv", "trace", "per_report", "by_context"])]
    list: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        if (self.json || self.csv) && self.trace.as_deref().is_some_and(is_standard_stream) {
            return Err(status::usage("the trace and the rows cannot both go to standard output; give --trace a file"));
        }
        self.source.read(|mut source| {
            let found = MetricSet::find(&self.metrics, self.set.as_deref(), &mut source)?;
            let split = if self.per_report { Split::ByReport } else { Split::ByContext };
            let mut timeline = self.source.timeline(source, split);
            let mut variables = Variables::measured(&mut timeline);
            self.source.file.say(frequency_note(timeline.source(), &variables));
            for (name, value) in &self.variables {
                variables.give(name, *value, &found.set).map_err(|unknown| status::usage(unknown.to_string()))?;
            }
            let mut evaluator = Evaluator::new(&found.set, &self.names(), timeline.source(), &variables)
                .map_err(|unknown| status::usage(format!("{unknown} (--list shows them)")))?;
            self.source.file.say(notes(&found, timeline.source(), &evaluator));
            if self.list {
                list(evaluator.metrics())?;
            } else {
                self.evaluate(timeline, &found, &variables, &mut evaluator)?;
            }
            bad_equations(&found, &evaluator)
        })
    }

    /// `all` is how IGT's reader asks for every metric.
    fn names(&self) -> Vec<&str> {
        let names: Vec<_> = self.counters.iter().map(|name| name.trim()).filter(|name| !name.is_empty()).collect();
        if names == ["all"] { Vec::new() } else { names }
    }

    fn evaluate(
        &self,
        mut timeline: Timeline<'_>,
        found: &FoundSet,
        variables: &Variables,
        evaluator: &mut Evaluator,
    ) -> anyhow::Result<()> {
        let mut rows = if self.json {
            RowPrinter::json()
        } else if self.csv {
            RowPrinter::csv(evaluator.metrics(), self.by_context)?
        } else {
            let (set, layout) = (&found.set, timeline.source().layout().name());
            RowPrinter::text(
                evaluator.metrics(),
                &format!("# {} for {}, layout {layout}", set.symbol_name, set.chipset),
            )
        };
        if self.by_context {
            let (shares, outcome) = self.source.shares(&mut timeline.without_cpu_times());
            for share in shares.iter() {
                rows.share(share, evaluator.evaluate(&share.totals))?;
            }
            rows.flush()?;
            return outcome;
        }
        let mut ending = Ok(());
        if let Some(path) = &self.trace {
            let rows = (self.json || self.csv).then_some(rows);
            save::replace(path, &[&self.source.file.path, &found.path], |file| {
                let trace = TraceWriter::new(file, evaluator.metrics(), variables.get(Variables::FREQUENCY))?;
                ending = self.write_trace(&mut timeline, evaluator, trace, rows)?;
                Ok(())
            })?;
        } else {
            ending = self.source.each_item(&mut timeline, |item| {
                let metrics = evaluator.evaluate(&item.totals);
                Ok(rows.item(item, metrics)?)
            })?;
            rows.flush()?;
        }
        Ok(ending?)
    }

    fn write_trace(
        &self,
        timeline: &mut Timeline<'_>,
        evaluator: &mut Evaluator,
        mut trace: TraceWriter<impl io::Write>,
        mut rows: Option<RowPrinter>,
    ) -> anyhow::Result<Ending> {
        // A closed pipe ends the program quietly, which must not cost the user their trace.
        let printed = |result: io::Result<()>| match result {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => result,
        };
        let ending = self.source.each_item(timeline, |item| {
            let metrics = evaluator.evaluate(&item.totals);
            trace.item(&item, metrics.values).map_err(|error| match error {
                TraceError::NoTimes => status::usage(format!("{error}; give --variable {}=HZ", Variables::FREQUENCY)),
                TraceError::Io(_) => error.into(),
            })?;
            Ok(printed(rows.as_mut().map_or(Ok(()), |rows| rows.item(item, metrics)))?)
        })?;
        printed(rows.as_mut().map_or(Ok(()), RowPrinter::flush))?;
        trace.finish()?;
        Ok(ending)
    }
}

fn variable(text: &str) -> Result<(String, u64), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=NUMBER")?;
    Ok((name.trim().trim_start_matches('$').into(), number(value)?))
}

/// The other metrics are worth having, so these are reported after them.
fn bad_equations(found: &FoundSet, evaluator: &Evaluator) -> anyhow::Result<()> {
    let place = format!("{}, set {}", name_of(&found.path), printable(&found.set.symbol_name));
    let mut faults = evaluator.unavailable().into_keys().filter(|why| matches!(why, Unavailable::BadEquation { .. }));
    let Some(last) = faults.next_back() else { return Ok(()) };
    for fault in faults {
        status::say(format_args!("{place}: {fault}"));
    }
    Err(anyhow!("{place}: {last}"))
}

fn frequency_note(source: &Source<'_>, variables: &Variables) -> Option<String> {
    let (recorded, hertz) = (source.device()?.timestamp_frequency, variables.get(Variables::FREQUENCY)?);
    (hertz != recorded)
        .then(|| format!("its {recorded} Hz are the command streamer's; its reports count at {hertz} Hz"))
}

fn notes(found: &FoundSet, source: &Source<'_>, evaluator: &Evaluator) -> Vec<String> {
    let other_programming = source.device().filter(|_| found.fit < SetFit::Uuid).map(|device| {
        let (ours, theirs) = (&device.metric_set_uuid, &found.set.uuid);
        format!("it was recorded with set {ours}, and the XML has {theirs}, so the counters may mean other things")
    });
    let unavailable = evaluator.unavailable().into_iter().filter_map(|(why, names)| match why {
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
