//! Prints each item's metrics as text, JSON Lines or CSV.

use std::{io, mem};

use gpuspec::dump::{JsonWriter, Output, TextRole, TextWriter};
use gpuspec::perf::metrics::{Metric, Value};
use gpuspec::perf::{Item, Losses, Owner};
use gpuspec::text::printable;

use super::heading;
use super::table::Table;
use crate::output;

const CSV_COLUMNS: [&str; 10] = [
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

pub struct Rows {
    form: Form,
    /// A gap has no values, so JSON and CSV give it no row and tell of its losses in the next.
    carried: Losses,
}

enum Form {
    Text(TextWriter<'static>, Table),
    /// With each metric's key, which is escaped only once.
    Json(JsonWriter<'static>, Vec<String>),
    Csv(Output<'static>),
}

impl Rows {
    pub fn text(metrics: &[Metric], title: &str) -> Self {
        let mut text = output::text();
        text.note(TextRole::Aside, title);
        Self::new(Form::Text(text, Table::new(metrics)))
    }

    pub fn json(metrics: &[Metric]) -> Self {
        let key = |(index, metric): (usize, &Metric)| {
            format!("{}{}:", if index == 0 { "" } else { "," }, quoted(&metric.definition.symbol_name))
        };
        Self::new(Form::Json(output::json(), metrics.iter().enumerate().map(key).collect()))
    }

    pub fn csv(metrics: &[Metric]) -> anyhow::Result<Self> {
        // A spreadsheet would run a name that starts like a formula.
        let inert = |name: &str| {
            format!("{}{}", if name.starts_with(['=', '+', '-', '@']) { "'" } else { "" }, printable(name))
        };
        let names = metrics.iter().map(|metric| inert(&metric.definition.symbol_name));
        let mut out = output::plain();
        csv::Writer::from_writer(out.buffer()).write_record(CSV_COLUMNS.map(String::from).into_iter().chain(names))?;
        Ok(Self::new(Form::Csv(out)))
    }

    fn new(form: Form) -> Self {
        Self { form, carried: Losses::default() }
    }

    pub fn item(&mut self, item: &Item, values: &[Option<Value>]) -> io::Result<()> {
        let has_values = item.owner != Owner::Gap;
        self.carried.append(&item.losses);
        let losses = if has_values { mem::take(&mut self.carried) } else { Losses::default() };
        match &mut self.form {
            Form::Text(text, table) => {
                heading::text(text, item);
                if has_values {
                    table.write(&mut text.out, values);
                }
                text.out.check()
            }
            _ if !has_values => Ok(()),
            Form::Json(json, keys) => json.line(|json| {
                heading::json(json, item, &losses);
                json_values(&mut json.out, keys, values);
            }),
            Form::Csv(out) => {
                csv_heading(out, item, &losses);
                csv_values(out, values);
                out.check()
            }
        }
    }

    pub fn finish(&mut self) -> io::Result<()> {
        match &mut self.form {
            Form::Text(TextWriter { out, .. }, _) | Form::Json(JsonWriter { out, .. }, _) | Form::Csv(out) => {
                out.flush()
            }
        }
    }
}

/// Text as a JSON string.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Appends a value with all its digits.
#[inline]
pub fn number(out: &mut Output<'_>, value: Value) {
    match value {
        Value::Integer(integer) => out.decimal(integer),
        Value::Float(float) => out.str(zmij::Buffer::new().format_finite(float)),
    }
}

fn json_values(out: &mut Output<'_>, keys: &[String], values: &[Option<Value>]) {
    out.str(",\"metrics\":{");
    for (key, &value) in keys.iter().zip(values) {
        out.str(key);
        match value {
            Some(Value::Integer(wide)) if wide >> f64::MANTISSA_DIGITS != 0 => write!(out, "\"{wide:#x}\""),
            Some(value) => number(out, value),
            None => out.str("null"),
        }
    }
    out.str("}");
}

fn csv_values(out: &mut Output<'_>, values: &[Option<Value>]) {
    for &value in values {
        out.str(",");
        value.into_iter().for_each(|value| number(out, value));
    }
    out.str("\n");
}

fn csv_heading(out: &mut Output<'_>, item: &Item, losses: &Losses) {
    if let Some(id) = item.owner.context() {
        out.hex(id.into(), 1);
    }
    let places = [item.reports.start, item.reports.end, item.ticks.start, item.ticks.end].map(Some);
    let times = item
        .cpu
        .as_ref()
        .map_or([None; 3], |cpu| [cpu.start.ns, cpu.end.ns, heading::is_extrapolated(item).into()].map(Some));
    for cell in places.into_iter().chain(times).chain([losses.reports, losses.buffers].map(Some)) {
        out.str(",");
        cell.into_iter().for_each(|number| out.decimal(number));
    }
}
