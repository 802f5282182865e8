//! Reads rows whose form is known.

use super::addresses::{Extent, Step};
use super::cell::{Cells, first_token};
use super::characters;
use super::row::{Row, Series, is_mangled, is_star, refuse_stray_values};
use super::survey::DumpForm;
use super::values::Values;
use crate::input::tokens::excerpt;
use crate::input::{Line, LineFlaw, Outcome};

/// The most bytes that the `*` lines of a text can stand for.
const MAX_REPEATED: u64 = 64 << 20;

pub(in crate::input::paste) struct DumpReader {
    form: DumpForm,
    first_address: Option<String>,
    last_address: String,
    last_extent: Extent,
    /// The line of a `*` that no address has followed yet.
    star: Option<u64>,
    repeated: u64,
    /// Other text after rows with no addresses. It is a flaw only if more rows follow.
    interruption: Option<LineFlaw>,
}

impl DumpReader {
    pub fn new(form: DumpForm) -> Self {
        let (last_address, last_extent) = Default::default();
        Self { form, first_address: None, last_address, last_extent, star: None, repeated: 0, interruption: None }
    }

    pub fn address(&self) -> Option<u64> {
        let counting = self.form.addresses.as_ref()?.first().filter(|counting| counting.counts_bytes())?;
        counting.number(self.first_address.as_ref()?)
    }

    pub fn line(&mut self, line: Line<'_>, bytes: &mut Vec<u8>) -> Result<Outcome, LineFlaw> {
        if is_star(line.text) {
            self.star = Some(line.number);
            if self.form.addresses.is_none() {
                self.finish()?;
            }
            return Ok(Outcome::Read);
        }
        let is_first = line.number == self.form.first_line;
        let row = Row::parse(line.text).or_else(|| Row::of_series(line.text, self.form.series.as_ref()?));
        let Some(mut row) = row.filter(|row| is_first || self.belongs(row)) else {
            return self.other_text(line);
        };
        if let Some(interruption) = self.interruption.take() {
            return Err(interruption);
        }
        loop {
            let values_above = self.last_extent.values;
            let remark = self.row(&row, bytes).map_err(|cause| line.flaw(cause))?;
            if remark.is_empty() {
                return Ok(Outcome::Read);
            }
            match Row::parse(remark).filter(|next| next.series != Series::Unlabelled && self.belongs(next)) {
                Some(next) => row = next,
                None if self.is_harmless(remark, values_above) => return Ok(Outcome::PassedOver),
                None => {
                    bytes.truncate(bytes.len() - self.last_extent.bytes);
                    return Err(line.flaw(format!("`{}` is not a number in hex", excerpt(first_token(remark)))));
                }
            }
        }
    }

    pub fn finish(&self) -> Result<(), LineFlaw> {
        let cause = "`*` stands for repeated rows, but no address after it says how many; dump with `-v`";
        self.star.map_or(Ok(()), |line| Err(LineFlaw { line, cause: cause.into() }))
    }

    fn belongs(&self, row: &Row<'_>) -> bool {
        let is_of_series = self.form.series.as_ref().is_none_or(|series| *series == row.series);
        // A sentence can start with `a` or `2`.
        let is_prose = || {
            let mut cells = Cells::of(row.body);
            cells.next().is_some_and(|cell| !cell.is_plainly_hex())
                && cells.next().is_none()
                && cells.remark().starts_with(char::is_alphabetic)
                && characters::split(row.body).is_none()
        };
        is_of_series && (matches!(row.series, Series::Numbered(_)) || !is_prose())
    }

    fn other_text(&mut self, line: Line<'_>) -> Result<Outcome, LineFlaw> {
        refuse_stray_values(line)?;
        if self.form.addresses.is_none() && self.interruption.is_none() {
            let cause = "stands between rows, which have no addresses to show that none is missing";
            self.interruption = Some(line.flaw(format!("`{}` {cause}", excerpt(line.text))));
        }
        Ok(Outcome::PassedOver)
    }

    /// Whether text after a row's values can be passed over. The next address shows if it held more of them.
    fn is_harmless(&self, remark: &str, values_above: usize) -> bool {
        match self.form.values {
            _ if self.form.addresses.is_none() => false,
            Values::Groups { .. } | Values::Palindromes { .. } => {
                let is_full = (1..=self.last_extent.values).contains(&values_above);
                self.form.has_characters && (is_full || remark.chars().count() <= self.last_extent.bytes + 1)
            }
            Values::Numbers { .. } if self.last_extent.values < values_above => false,
            Values::Numbers { .. } => !remark.starts_with(['?', '.', '…']) && !is_mangled(first_token(remark)),
        }
    }

    /// Reads a row, and gives the text after its values.
    fn row<'a>(&mut self, row: &Row<'a>, bytes: &mut Vec<u8>) -> Result<&'a str, String> {
        let mut cells = Cells::of(row.body);
        let address = if self.form.has_address_column { cells.next().map_or("", |cell| cell.text) } else { row.number };
        if self.form.has_characters
            && let Some((groups, agreement)) = characters::split(cells.rest)
        {
            if matches!(self.form.values, Values::Groups { order, .. } if !agreement.allows(order)) {
                return Err("the characters show another order of bytes than the rows above were read in".into());
            }
            cells = Cells::of(groups);
        }
        if self.form.addresses.is_some() {
            self.go_to(address, cells.clone().next().is_none(), bytes)?;
            address.clone_into(&mut self.last_address);
        }
        let start = bytes.len();
        let values = self.values(&mut cells, bytes).inspect_err(|_| bytes.truncate(start))?;
        self.last_extent = Extent { bytes: bytes.len() - start, values };
        Ok(cells.remark())
    }

    fn values(&self, cells: &mut Cells<'_>, bytes: &mut Vec<u8>) -> Result<usize, String> {
        let (start, size, mut count) = (bytes.len(), self.form.values.size(), 0);
        for cell in cells {
            if bytes.len() != start + count * size {
                return Err(format!("the value before `{}` lacks some of its {} digits", excerpt(cell.text), 2 * size));
            }
            self.form.values.push(cell, bytes)?;
            count += 1;
        }
        Ok(count)
    }

    /// Checks that an address runs on from the last, and fills in what a `*` left out. `is_end` if it stands alone.
    fn go_to(&mut self, address: &str, is_end: bool, bytes: &mut Vec<u8>) -> Result<(), String> {
        let Some(countings) = &mut self.form.addresses else { return Ok(()) };
        if self.first_address.is_none() {
            self.first_address = Some(address.to_owned());
            return Ok(());
        }
        let extent = self.last_extent;
        let step = Step { from: &self.last_address, extent, to: address, repeats: self.star.take().is_some() };
        let row = bytes.len() - extent.bytes;
        let Some(repeats) = countings.iter().find_map(|counting| counting.repeats(step)) else {
            let size = self.form.unfilled_size(step, &bytes[row..]).filter(|_| is_end);
            bytes.truncate(row + size.ok_or_else(|| break_in(step))?);
            self.last_extent = Extent::default();
            return Ok(());
        };
        countings.retain(|counting| counting.repeats(step).is_some());
        if countings.iter().any(|counting| counting.repeats(step) != Some(repeats)) {
            return Err(format!("`{}` could be octal, decimal or hex; dump with `-v`", excerpt(address)));
        }
        self.repeated = self.repeated.saturating_add(repeats * extent.bytes as u64);
        if self.repeated > MAX_REPEATED {
            return Err(format!("`*` can stand for at most {} MiB", MAX_REPEATED >> 20));
        }
        for _ in 0..repeats {
            bytes.extend_from_within(row..row + extent.bytes);
        }
        Ok(())
    }
}

impl DumpForm {
    /// The true size of the last `row`. od and hexdump fill its last value with zeros, and then give that.
    fn unfilled_size(&self, step: Step<'_>, row: &[u8]) -> Option<usize> {
        let is_fill = |fill: &[u8]| fill.len() < self.values.size() && fill.iter().all(|&byte| byte == 0);
        let countings = self.addresses.iter().flatten().filter(|counting| counting.counts_bytes());
        let sizes = countings.filter_map(|counting| usize::try_from(counting.distance(step)?).ok());
        sizes.filter(|&size| row.get(size..).is_some_and(is_fill)).min_by_key(|size| size % self.word_size != 0)
    }
}

fn break_in(Step { from, extent, to, .. }: Step<'_>) -> String {
    format!("`{}` does not run on from the {} bytes at `{}`", excerpt(to), extent.bytes, excerpt(from))
}
