//! Prints each item's metrics as text, JSON Lines or CSV.

use std::{io, mem};

use gpuspec::dump::{JsonWriter, Output, TextRole, TextWriter};
use gpuspec::perf::metrics::{Metric, Value};
use gpuspec::perf::{Item, Losses, Owner};
use gpuspec::text::printable;
use gpuspec::{Key, Visitor};

use super::heading;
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
/// The room for a value in text.
const VALUE_WIDTH: usize = 14;

pub struct Rows {
    form: Form,
    /// What comes before each value, and then what ends the row. Names are escaped once, here.
    between: Vec<String>,
    /// A gap has no values, so JSON and CSV give it no row and tell of its losses in the next.
    carried: Losses,
}

enum Form {
    Text(TextWriter<'static>),
    Json(JsonWriter<'static>),
    Csv(Output<'static>),
}

impl Rows {
    pub fn text(metrics: &[Metric], title: &str) -> Self {
        let names: Vec<_> =
            metrics.iter().map(|metric| printable(&metric.definition.symbol_name).to_string()).collect();
        let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0).min(80);
        let mut between = vec![String::new()];
        for (metric, name) in metrics.iter().zip(names) {
            let unit = if metric.unavailable.is_none() { &*metric.definition.units } else { "" };
            *between.last_mut().expect("it starts with one") += &format!("    {name:width$} ");
            between.push(format!(" {}", printable(unit)).trim_end().to_owned() + "\n");
        }
        let mut text = output::text();
        text.note(TextRole::Aside, title);
        Self::new(Form::Text(text), between)
    }

    pub fn json(metrics: &[Metric]) -> Self {
        let key = |(index, metric): (usize, &Metric)| {
            format!("{}{}:", if index == 0 { "" } else { "," }, quoted(&metric.definition.symbol_name))
        };
        Self::new(Form::Json(output::json()), metrics.iter().enumerate().map(key).chain(["}".into()]).collect())
    }

    pub fn csv(metrics: &[Metric]) -> anyhow::Result<Self> {
        // A spreadsheet would run a name that starts like a formula.
        let inert = |name: &str| {
            format!("{}{}", if name.starts_with(['=', '+', '-', '@']) { "'" } else { "" }, printable(name))
        };
        let names = metrics.iter().map(|metric| inert(&metric.definition.symbol_name));
        let mut out = output::plain();
        csv::Writer::from_writer(out.buffer()).write_record(CSV_COLUMNS.map(String::from).into_iter().chain(names))?;
        Ok(Self::new(Form::Csv(out), metrics.iter().map(|_| ",").chain(["\n"]).map(String::from).collect()))
    }

    fn new(form: Form, between: Vec<String>) -> Self {
        Self { form, between, carried: Losses::default() }
    }

    pub fn item(&mut self, item: &Item, values: &[Option<Value>]) -> io::Result<()> {
        self.carried.append(&item.losses);
        let losses = if item.owner == Owner::Gap { None } else { Some(mem::take(&mut self.carried)) };
        match (&mut self.form, losses) {
            (Form::Text(text), losses) => {
                heading::text(text, item);
                if losses.is_some() {
                    row(&mut text.out, &self.between, values, text_value);
                }
                text.out.check()
            }
            (Form::Json(json), Some(losses)) => json.line(|json| {
                heading::json(json, item, &losses);
                json.out.str(",\"metrics\":{");
                row(&mut json.out, &self.between, values, json_value);
            }),
            (Form::Csv(out), Some(losses)) => {
                csv_heading(out, item, &losses);
                row(out, &self.between, values, |out, value| value.into_iter().for_each(|value| number(out, value)));
                out.check()
            }
            (Form::Json(_) | Form::Csv(_), None) => Ok(()),
        }
    }

    pub fn finish(&mut self) -> io::Result<()> {
        match &mut self.form {
            Form::Text(TextWriter { out, .. }) | Form::Json(JsonWriter { out, .. }) | Form::Csv(out) => out.flush(),
        }
    }
}

/// Text as a JSON string.
pub fn quoted(text: &str) -> String {
    let line = JsonWriter::to_string(|json| json.value(Key::Index(0), gpuspec::Value::Text(text.as_bytes())));
    line["{".len()..line.len() - "}\n".len()].into()
}

/// Appends a value with all its digits.
#[inline]
pub fn number(out: &mut Output<'_>, value: Value) {
    match value {
        Value::Integer(integer) => out.decimal(integer),
        Value::Float(float) => out.str(zmij::Buffer::new().format_finite(float)),
    }
}

#[inline]
fn row(
    out: &mut Output<'_>,
    between: &[String],
    values: &[Option<Value>],
    write: impl Fn(&mut Output<'_>, Option<Value>),
) {
    for (before, &value) in between.iter().zip(values) {
        out.str(before);
        write(out, value);
    }
    out.str(&between[values.len()]);
}

#[inline]
fn json_value(out: &mut Output<'_>, value: Option<Value>) {
    match value {
        Some(Value::Integer(wide)) if wide >> f64::MANTISSA_DIGITS != 0 => write!(out, "\"{wide:#x}\""),
        Some(value) => number(out, value),
        None => out.str("null"),
    }
}

#[inline]
fn text_value(out: &mut Output<'_>, value: Option<Value>) {
    let digits = |number: u64| (number | 1).ilog10() as usize + 1;
    match value {
        Some(Value::Integer(integer)) => {
            out.spaces(VALUE_WIDTH.saturating_sub(digits(integer)));
            out.decimal(integer);
        }
        // Going through an integer is ten times faster than `{:.6}`.
        Some(Value::Float(float @ 0.0..1e9)) => {
            let millionths = (float * 1e6 + 0.5) as u64;
            out.spaces(VALUE_WIDTH.saturating_sub(digits(millionths).max(7) + 1));
            heading::fixed_point::<6>(out, millionths);
        }
        Some(Value::Float(float)) => write!(out, "{float:VALUE_WIDTH$.6}"),
        None => write!(out, "{:>VALUE_WIDTH$}", "unavailable"),
    }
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
