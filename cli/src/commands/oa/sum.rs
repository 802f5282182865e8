//! `gpuspec oa sum`.

use std::io;

use gpuspec::descriptors::Evidence;
use gpuspec::dump::{INDENT, TextWriter};
use gpuspec::oa::Layout;
use gpuspec::perf::{CounterNames, NamedTotals, Overall, Source, Split, TotalsRow};
use gpuspec::report::{Count, Hex};
use gpuspec::{Key, Value, Visitor};

use super::heading;
use super::source::SourceArgs;
use crate::output;

const NAME_WIDTH: usize = "begin_timestamp".len();

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,
    /// Give each context's totals, which add up to the whole
    #[arg(long)]
    by_context: bool,
    /// Give the totals and CPU times of each stretch in which one context ran
    #[arg(long, conflicts_with = "by_context")]
    timeline: bool,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        self.source.read(|source| {
            self.source.file.say(evidence_note(source.layout()));
            let (names, mut text) = (CounterNames::new(source.layout()), output::text());
            let outcome = if self.by_context {
                self.print_shares(source, &names, &mut text)
            } else if self.timeline {
                self.print_items(source, &names, &mut text)
            } else {
                self.print_whole(source, &names, &mut text)
            };
            text.out.flush()?;
            outcome
        })
    }

    fn print_whole(&self, mut source: Source<'_>, names: &CounterNames, text: &mut TextWriter) -> anyhow::Result<()> {
        let (sums, ending) = source.sum();
        self.source.file.say(source.notes());
        let (whole, totals) = (Overall::new(&source, &sums), names.name(sums.slots()));
        if self.json {
            output::write_json_line(&mut text.out, &TotalsRow { part: &whole, totals })?;
        } else {
            writeln!(text.out, "{:NAME_WIDTH$}  {}", "layout", source.layout().name());
            let ticks = |Count(ticks)| Value::Unsigned(ticks);
            let facts = [
                ("reports", Some(Value::Unsigned(whole.reports))),
                ("pairs", Some(Value::Unsigned(whole.pairs))),
                ("context", whole.context.map(|Hex(id)| Value::Hex(id, 1))),
                ("begin_timestamp", whole.begin_timestamp.map(ticks)),
                ("end_timestamp", whole.end_timestamp.map(ticks)),
            ];
            block(text, 0, facts.into_iter().filter_map(|(name, value)| Some((name, value?))), totals)?;
            heading::losses(text, source.losses(), "");
        }
        Ok(ending?)
    }

    fn print_shares(&self, source: Source<'static>, names: &CounterNames, text: &mut TextWriter) -> anyhow::Result<()> {
        let mut timeline = self.source.timeline(source, Split::ByContext).without_cpu_times();
        let (shares, outcome) = self.source.shares(&mut timeline);
        for share in shares.iter() {
            let totals = names.name(&share.totals);
            if self.json {
                output::write_json_line(&mut text.out, &TotalsRow { part: share, totals })?;
            } else {
                heading::owner(text, share.owner);
                text.out.str("\n");
                let facts = [("items", Value::Unsigned(share.items)), ("pairs", Value::Unsigned(share.pairs))];
                block(text, INDENT, facts, totals)?;
            }
        }
        // Contexts' totals have no place for losses, so text lists them at the end.
        if !self.json {
            heading::losses(text, timeline.source().losses(), "");
        }
        outcome
    }

    fn print_items(&self, source: Source<'static>, names: &CounterNames, text: &mut TextWriter) -> anyhow::Result<()> {
        let ending = self.source.each_item(&mut self.source.timeline(source, Split::ByContext), |item| {
            let totals = names.name(&item.totals);
            if self.json {
                output::write_json_line(&mut text.out, &TotalsRow { part: &item, totals })?;
            } else {
                heading::item(text, &item);
                block(text, INDENT, [], totals)?;
            }
            Ok(())
        })?;
        Ok(ending?)
    }
}

fn block<'a>(
    text: &mut TextWriter,
    indent: usize,
    facts: impl IntoIterator<Item = (&'a str, Value<'a>)>,
    totals: NamedTotals,
) -> io::Result<()> {
    text.block(indent, NAME_WIDTH, |text| {
        for (name, value) in facts {
            text.value(Key::Name(name), value);
        }
        for (name, total) in totals.iter() {
            text.value(Key::Name(name), Value::Unsigned(total));
        }
    });
    text.out.check()
}

fn evidence_note(layout: &Layout) -> Option<String> {
    match layout.record().evidence? {
        Evidence::Table => Some(format!("the offsets of {} are known only from a table", layout.name())),
        Evidence::Size => {
            Some(format!("where {} has its counters is not known, so only its header is summed", layout.name()))
        }
        Evidence::Capture | Evidence::Source => None,
    }
}
