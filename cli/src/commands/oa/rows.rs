//! Prints the metrics of each item or context as text, JSON Lines or CSV.

use std::{io, mem};

use gpuspec::dump::{Output, TextRole, TextWriter};
use gpuspec::perf::metrics::{Metric, MetricRow, MetricValue, MetricValues};
use gpuspec::perf::{Item, Losses, Owner, Share};
use gpuspec::text::printable;

use super::heading;
use super::table::ValueTable;
use crate::output;

const SHARE_COLUMNS: &[&str] = &["context", "items", "pairs"];
const ITEM_COLUMNS: &[&str] = &[
    "context",
    "first_report",
    "last_report",
    "begin_ticks",
    "end_ticks",
    "begin_cpu_ns",
    "end_cpu_ns",
    "cpu_extrapolated",
    "lost_reports",
    "lost_buffers",
];

pub struct RowPrinter {
    text: TextWriter<'static>,
    style: RowStyle,
    /// A gap has no values, so JSON and CSV give it no row and tell of its losses in the next.
    carried: Losses,
}

enum RowStyle {
    Text(ValueTable),
    Json,
    Csv,
}

impl RowPrinter {
    pub fn text(metrics: &[Metric], title: &str) -> Self {
        let mut printer = Self::new(RowStyle::Text(ValueTable::new(metrics)));
        printer.text.note(TextRole::Aside, title);
        printer
    }

    pub fn json() -> Self {
        Self::new(RowStyle::Json)
    }

    pub fn csv(metrics: &[Metric], by_context: bool) -> anyhow::Result<Self> {
        // A spreadsheet would run a name that starts like a formula.
        let inert = |name: &str| {
            format!("{}{}", if name.starts_with(['=', '+', '-', '@']) { "'" } else { "" }, printable(name))
        };
        let columns = if by_context { SHARE_COLUMNS } else { ITEM_COLUMNS };
        let names = columns.iter().copied().chain(metrics.iter().map(|metric| &*metric.definition.symbol_name));
        let mut printer = Self::new(RowStyle::Csv);
        csv::Writer::from_writer(printer.text.out.buffer()).write_record(names.map(inert))?;
        Ok(printer)
    }

    fn new(style: RowStyle) -> Self {
        Self { text: output::text(), style, carried: Losses::default() }
    }

    pub fn item(&mut self, mut item: Item, metrics: MetricValues) -> io::Result<()> {
        let Self { text, style, carried } = self;
        if let RowStyle::Text(table) = style {
            heading::item(text, &item);
            if item.owner != Owner::Gap {
                table.write(&mut text.out, metrics.values);
            }
            return text.out.check();
        }
        carried.append(&item.losses);
        if item.owner == Owner::Gap {
            return Ok(());
        }
        item.losses = mem::take(carried);
        if let RowStyle::Json = style {
            return output::write_json_line(&mut text.out, &MetricRow { part: &item, metrics });
        }
        let places = [item.reports.start, item.reports.end, item.ticks.start, item.ticks.end].map(Some);
        let extrapolated = u64::from(item.is_extrapolated());
        let times = item.cpu.map_or([None; 3], |cpu| [cpu.start.ns, cpu.end.ns, extrapolated].map(Some));
        let losses = [item.losses.reports, item.losses.buffers].map(Some);
        csv_row(&mut text.out, item.owner, places.into_iter().chain(times).chain(losses), metrics)
    }

    pub fn share(&mut self, share: &Share, metrics: MetricValues) -> io::Result<()> {
        let Self { text, style, .. } = self;
        match style {
            RowStyle::Text(table) => {
                heading::owner(text, share.owner);
                text.note(TextRole::Aside, &format!(", items: {}, pairs: {}", share.items, share.pairs));
                if share.owner != Owner::Gap {
                    table.write(&mut text.out, metrics.values);
                }
                text.out.check()
            }
            _ if share.owner == Owner::Gap => Ok(()),
            RowStyle::Json => output::write_json_line(&mut text.out, &MetricRow { part: share, metrics }),
            RowStyle::Csv => csv_row(&mut text.out, share.owner, [Some(share.items), Some(share.pairs)], metrics),
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.text.out.flush()
    }
}

fn csv_row(
    out: &mut Output<'_>,
    owner: Owner,
    facts: impl IntoIterator<Item = Option<u64>>,
    metrics: MetricValues,
) -> io::Result<()> {
    if let Some(id) = owner.context() {
        out.hex(id.into(), 1);
    }
    for fact in facts {
        csv_cell(out, fact.map(MetricValue::Integer));
    }
    for &value in metrics.values {
        csv_cell(out, value);
    }
    out.str("\n");
    out.check()
}

#[inline]
fn csv_cell(out: &mut Output<'_>, value: Option<MetricValue>) {
    out.str(",");
    match value {
        Some(MetricValue::Integer(integer)) => out.decimal(integer),
        Some(MetricValue::Float(float)) => out.str(zmij::Buffer::new().format_finite(float)),
        None => {}
    }
}
