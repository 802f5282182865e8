//! The lines of one item's metrics in text.

use gpuspec::dump::Output;
use gpuspec::perf::metrics::{Metric, MetricValue};
use gpuspec::text::printable;

/// The room for a value, which the longest integer fills.
const CELL: usize = 20;
const DECIMALS: usize = 6;
/// Longer names are not lined up.
const MAX_NAME_WIDTH: usize = 80;

/// Every item's lines are the same but for their values, so they are copied whole and filled in.
pub struct ValueTable {
    blank: String,
    /// Where each value's cell ends.
    cell_ends: Vec<usize>,
}

impl ValueTable {
    pub fn new(metrics: &[Metric]) -> Self {
        let names: Vec<_> =
            metrics.iter().map(|metric| printable(&metric.definition.symbol_name).to_string()).collect();
        let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0).min(MAX_NAME_WIDTH);
        let (mut blank, mut cell_ends) = (String::new(), Vec::new());
        for (metric, name) in metrics.iter().zip(names) {
            blank += &format!("    {name:width$} {:CELL$}", "");
            cell_ends.push(blank.len());
            let unit = if metric.unavailable.is_none() { &*metric.definition.units } else { "" };
            blank += format!(" {}", printable(unit)).trim_end();
            blank.push('\n');
        }
        Self { blank, cell_ends }
    }

    pub fn write(&self, out: &mut Output<'_>, values: &[Option<MetricValue>]) {
        let start = out.buffer().len();
        out.str(&self.blank);
        let lines = &mut out.buffer()[start..];
        for (&end, &value) in self.cell_ends.iter().zip(values) {
            fill(&mut lines[end - CELL..end], value);
        }
    }
}

#[inline(always)]
fn fill(cell: &mut [u8], value: Option<MetricValue>) {
    match value {
        Some(MetricValue::Integer(integer)) => align_right(cell, itoa::Buffer::new().format(integer)),
        // Going through an integer is many times faster than `{:.6}`.
        Some(MetricValue::Float(float @ 0.0..1e9)) => {
            let (whole, fraction) = cell.split_at_mut(CELL - DECIMALS - 1);
            let mut buffer = itoa::Buffer::new();
            let digits = buffer.format((float * 1e6 + 0.5) as i64);
            if digits.len() > DECIMALS {
                let (high, low) = digits.split_at(digits.len() - DECIMALS);
                align_right(whole, high);
                fraction[1..].copy_from_slice(low.as_bytes());
                fraction[0] = b'.';
            } else {
                align_right(cell, "0.000000");
                align_right(cell, digits);
            }
        }
        Some(MetricValue::Float(float)) if float.abs() < 1e12 => align_right(cell, &format!("{float:.DECIMALS$}")),
        Some(MetricValue::Float(float)) => align_right(cell, &format!("{float:.DECIMALS$e}")),
        None => align_right(cell, "unavailable"),
    }
}

#[inline(always)]
fn align_right(cell: &mut [u8], text: &str) {
    let start = cell.len() - text.len();
    cell[start..].copy_from_slice(text.as_bytes());
}

#[cfg(test)]
mod tests {
    use super::{CELL, MetricValue, fill};

    #[test]
    fn every_value_fits_its_cell() {
        let cases = [
            (MetricValue::Integer(u64::MAX), "18446744073709551615"),
            (MetricValue::Float(0.0), "0.000000"),
            (MetricValue::Float(0.000_42), "0.000420"),
            (MetricValue::Float(0.999_999_9), "1.000000"),
            (MetricValue::Float(70.946_234_9), "70.946235"),
            (MetricValue::Float(-999_999_999_999.5), "-999999999999.500000"),
            (MetricValue::Float(-1e12), "-1.000000e12"),
            (MetricValue::Float(f64::MIN), "-1.797693e308"),
        ];
        for (value, want) in cases {
            let mut cell = [b' '; CELL];
            fill(&mut cell, Some(value));
            assert_eq!(str::from_utf8(&cell).unwrap().trim_start(), want);
        }
    }
}
