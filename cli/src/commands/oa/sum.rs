//! `gpuspec oa sum`.

use std::io;

use gpuspec::capture::Error;
use gpuspec::dump::{JsonWriter, TextRole, TextWriter};
use gpuspec::oa::{Accumulator, Layout};
use gpuspec::perf::{Item, Losses, Owner, Share, Shares, Source, Split};
use gpuspec::{Evidence, Key, Value, Visitor};

use super::heading::{self, count};
use super::source::{SourceArgs, each_item};
use crate::output;

const INDENT: usize = 4;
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
        self.source.read(|mut source| {
            self.source.file.say(evidence_note(source.layout()).as_slice());
            let mut printer = Printer::new(source.layout(), self.json);
            let outcome = if self.by_context || self.timeline {
                self.in_parts(source, &mut printer)?
            } else {
                let (sums, outcome) = source.sum();
                printer.whole(&sums, &source)?;
                outcome.map_err(Error::from)
            };
            printer.flush()?;
            Ok(outcome?)
        })
    }

    fn in_parts(&self, source: Source<'static>, printer: &mut Printer) -> anyhow::Result<Result<(), Error>> {
        let timeline = self.source.timeline(source, Split::ByContext);
        let mut timeline = if self.by_context { timeline.without_cpu_times() } else { timeline };
        let mut shares = Shares::default();
        let outcome = each_item(&mut timeline, |item| {
            if self.timeline {
                printer.item(item)?
            } else {
                shares.add(item)?
            }
            Ok(())
        });
        shares.iter().try_for_each(|(owner, share)| printer.share(owner, share))?;
        printer.closing(timeline.source().losses(), self.by_context)?;
        self.source.file.say(heading::note(timeline.source().losses()).as_slice());
        outcome
    }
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

struct Printer {
    form: Form,
    counters: Counters,
}

enum Form {
    Text(TextWriter<'static>),
    Json(JsonWriter<'static>),
}

/// The names of a layout's counters, and their places in totals.
struct Counters {
    layout: Value<'static>,
    slots: Vec<(String, usize)>,
}

impl Counters {
    fn show(&self, visitor: &mut impl Visitor, facts: &[(&str, Value<'_>)], totals: &[u64]) {
        facts.iter().for_each(|&(name, value)| visitor.value(Key::Name(name), value));
        self.slots.iter().for_each(|(name, index)| visitor.value(Key::Name(name), count(totals[*index])));
    }
}

impl Printer {
    fn new(layout: &Layout, json: bool) -> Self {
        let slots = layout.slots().map(|slot| (slot.to_string(), slot.index)).collect();
        let form = if json { Form::Json(output::json()) } else { Form::Text(output::text()) };
        Self { form, counters: Counters { layout: Value::Label(0, layout.name()), slots } }
    }

    fn whole(&mut self, sums: &Accumulator<Vec<u64>>, source: &Source<'_>) -> io::Result<()> {
        let mut facts = vec![
            ("layout", self.counters.layout),
            ("reports", count(source.reports())),
            ("pairs", count(sums.pairs())),
            ("context", heading::context(sums.context())),
            ("begin_timestamp", sums.timestamps().map_or(Value::Unknown, |ticks| count(ticks.start))),
            ("end_timestamp", sums.timestamps().map_or(Value::Unknown, |ticks| count(ticks.end))),
        ];
        match &mut self.form {
            Form::Json(json) => json.line(|json| {
                self.counters.show(json, &facts, sums.slots());
                heading::json_losses(json, source.losses());
            }),
            Form::Text(text) => {
                facts.retain(|&(_, value)| value != Value::Unknown);
                text.block(0, NAME_WIDTH, |text| self.counters.show(text, &facts, sums.slots()));
                heading::text_losses(text, source.losses(), "");
                text.out.check()
            }
        }
    }

    fn share(&mut self, owner: Owner, share: &Share) -> io::Result<()> {
        let facts = [("items", count(share.items)), ("pairs", count(share.pairs))];
        match &mut self.form {
            Form::Json(json) => json.line(|json| {
                json.plain("context", heading::context(owner.context()));
                mark(json, owner, self.counters.layout);
                self.counters.show(json, &facts, &share.totals);
            }),
            Form::Text(text) => {
                text.styled(TextRole::Heading, |out| heading::owner(out, owner));
                text.out.str("\n");
                text.block(INDENT, NAME_WIDTH, |text| self.counters.show(text, &facts, &share.totals));
                text.out.check()
            }
        }
    }

    fn item(&mut self, item: &Item) -> io::Result<()> {
        match &mut self.form {
            Form::Json(json) => json.line(|json| {
                heading::json(json, item, &item.losses);
                mark(json, item.owner, self.counters.layout);
                self.counters.show(json, &[], &item.totals);
            }),
            Form::Text(text) => {
                heading::text(text, item);
                text.block(INDENT, NAME_WIDTH, |text| self.counters.show(text, &[], &item.totals));
                text.out.check()
            }
        }
    }

    /// Contexts' totals have no place for losses, so text lists them at the end.
    fn closing(&mut self, losses: &Losses, by_context: bool) -> io::Result<()> {
        if let (Form::Text(text), true) = (&mut self.form, by_context) {
            heading::text_losses(text, losses, "");
        }
        self.flush()
    }

    fn flush(&mut self) -> io::Result<()> {
        match &mut self.form {
            Form::Json(json) => json.out.flush(),
            Form::Text(text) => text.out.flush(),
        }
    }
}

/// A gap's context is null too, so it needs a key of its own.
fn mark(json: &mut JsonWriter<'_>, owner: Owner, layout: Value<'_>) {
    if owner == Owner::Gap {
        json.plain("across_lost_buffer", Value::Bool(true));
    }
    json.plain("layout", layout);
}
