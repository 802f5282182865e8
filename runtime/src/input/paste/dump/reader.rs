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
    /// The last row's address and extent.
    last: (String, Extent),
    /// The line of a `*` that no address has followed yet.
    star: Option<u64>,
    repeated: u64,
    /// Other text after rows with no addresses. It is a flaw only if more rows follow.
    interruption: Option<LineFlaw>,
}

impl DumpReader {
    pub fn new(form: DumpForm) -> Self {
        Self { form, first_address: None, last: Default::default(), star: None, repeated: 0, interruption: None }
    }

    pub fn address(&self) -> Option<u64> {
        let counting = self.form.addresses.as_ref()?.first().filter(|counting| counting.counts_bytes())?;
        counting.number(self.first_address.as_ref()?)
    }

    pub fn line(&mut self, line: Line<'_>, bytes: &mut Vec<u8>) -> Result<Outcome, LineFlaw> {
        if is_star(line.text) {
            self.star = Some(line.number);
            return if self.form.addresses.is_some() {
                Ok(Outcome::Read)
            } else {
                self.finish().map(|()| Outcome::Read)
            };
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
            let values_above = self.last.1.values;
            let remark = self.row(&row, bytes).map_err(|cause| line.flaw(cause))?;
            if remark.is_empty() {
                return Ok(Outcome::Read);
            }
            match Row::parse(remark).filter(|next| next.series != Series::Unlabelled && self.belongs(next)) {
                Some(next) => row = next,
                None if self.is_harmless(remark, values_above) => return Ok(Outcome::PassedOver),
                None => {
                    bytes.truncate(bytes.len() - self.last.1.bytes);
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
            Values::Groups { .. } => {
                let is_full = (1..=self.last.1.values).contains(&values_above);
                self.form.has_characters && (is_full || remark.chars().count() <= self.last.1.bytes + 1)
            }
            Values::Numbers { .. } if self.last.1.values < values_above => false,
            Values::Numbers { .. } => !remark.starts_with(['?', '.', '…']) && !is_mangled(first_token(remark)),
        }
    }

    /// Reads a row, and gives the text after its values.
    fn row<'a>(&mut self, row: &Row<'a>, bytes: &mut Vec<u8>) -> Result<&'a str, String> {
        let mut cells = Cells::of(row.body);
        let address = if self.form.has_address_column { cells.next().map_or("", |cell| cell.text) } else { row.number };
        if self.form.has_characters
            && let Some((groups, _)) = characters::split(cells.rest)
        {
            cells = Cells::of(groups);
        }
        if self.form.addresses.is_some() {
            self.go_to(address, cells.clone().next().is_none(), bytes)?;
        }
        let start = bytes.len();
        let values = self.values(&mut cells, bytes).inspect_err(|_| bytes.truncate(start))?;
        self.last.1 = Extent { bytes: bytes.len() - start, values };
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
        if self.first_address.is_none() {
            self.first_address = Some(address.to_owned());
        } else if let Some(countings) = &mut self.form.addresses {
            let (from, extent) = (&self.last.0, self.last.1);
            let step = Step { from, extent, to: address, repeats: self.star.take().is_some() };
            let row = bytes.len() - extent.bytes;
            let Some(repeats) = countings.iter().find_map(|counting| counting.repeats(step)) else {
                // od and hexdump fill the last value with zeros, and then give the true size.
                let is_filled = |&size: &usize| {
                    let fill = bytes.get(row.saturating_add(size)..).unwrap_or(&[1]);
                    fill.len() < self.form.values.size() && fill.iter().all(|&byte| byte == 0)
                };
                let sizes = countings.iter().filter(|counting| is_end && counting.counts_bytes());
                let sizes = sizes.filter_map(|counting| counting.distance(step)?.try_into().ok()).filter(is_filled);
                let size = sizes.min_by_key(|size| size % self.form.word_size != 0);
                bytes.truncate(row + size.ok_or_else(|| break_in(step))?);
                self.last.1 = Extent::default();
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
        }
        address.clone_into(&mut self.last.0);
        Ok(())
    }
}

fn break_in(Step { from, extent, to, .. }: Step<'_>) -> String {
    format!("`{}` does not run on from the {} bytes at `{}`", excerpt(to), extent.bytes, excerpt(from))
}
