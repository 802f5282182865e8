//! Works out the form of a dump from its first rows.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::addresses::{Counting, Extent, Step};
use super::cell::{Cell, Cells};
use super::characters::{self, Agreement};
use super::evidence::{AddressStyle, Evidence};
use super::row::{Row, Series, is_star};
use super::values::Values;
use crate::input::paste::{ByteOrder, WordForm};
use crate::input::{Line, LineFlaw};

/// How many cells of one line are looked at.
const MAX_CELLS: usize = 1024;

/// What all the rows of a dump are like.
pub(in crate::input::paste) struct DumpForm {
    pub first_line: u64,
    /// The ways in which the rows' addresses may count, if they have any.
    pub addresses: Option<Vec<Counting>>,
    pub(super) has_address_column: bool,
    pub(super) has_characters: bool,
    pub(super) values: Values,
    pub(super) word_size: usize,
    /// What the rows have in common, unless each has a label of its own.
    pub(super) series: Option<Series<'static>>,
}

/// The rows that hold a text's values. There is at least one.
pub(in crate::input::paste) struct Survey<'a> {
    rows: Vec<Sighting<'a>>,
    series: Option<Series<'a>>,
}

struct Sighting<'a> {
    line: Line<'a>,
    row: Row<'a>,
    /// There is at least one.
    cells: Vec<Cell<'a>>,
    characters: Option<Agreement>,
    /// Whether the characters leave out the first cell, which is then an address.
    skips_first_cell: bool,
    remark: &'a str,
    follows_star: bool,
}

impl<'a> Sighting<'a> {
    fn of(line: Line<'a>, text: &'a str, follows_star: bool) -> Option<Self> {
        let row = Row::parse(text)?;
        let mut past_first = Cells::of(row.body);
        let first = past_first.next()?;
        let skipping = characters::split(past_first.rest).filter(|_| !matches!(row.series, Series::Numbered(_)));
        let column = skipping.or_else(|| characters::split(row.body));
        let mut rest = Cells::of(column.map_or(row.body, |(groups, _)| groups));
        let cells = Vec::from_iter(skipping.map(|_| first).into_iter().chain(rest.by_ref().take(MAX_CELLS)));
        let remark = if cells.len() < MAX_CELLS { rest.remark() } else { "" };
        let characters = column.map(|(_, agreement)| agreement);
        Some(Self { line, row, cells, characters, skips_first_cell: skipping.is_some(), remark, follows_star })
    }

    fn is_plain(&self) -> bool {
        let has_address = self.row.number.len() >= 4;
        self.characters.is_some()
            || has_address
            || self.cells.len() >= 4
            || self.cells.iter().any(|cell| cell.is_plainly_hex())
    }

    /// Whether it is a sentence that starts with a number, or has one after a colon.
    fn is_prose(&self) -> bool {
        !self.remark.is_empty()
            && match self.row.series {
                Series::Named(_) => self.cells.len() == 1,
                Series::Unlabelled => !self.is_plain(),
                Series::Numbered(_) => false,
            }
    }

    fn digits(&self) -> usize {
        self.cells.iter().map(|cell| cell.digits).sum()
    }
}

impl<'a> Survey<'a> {
    /// Finds the series of rows that has most digits.
    pub fn of(lines: &[Line<'a>], words: &WordForm<'_>) -> Option<Self> {
        let mut rows = sightings(lines);
        let mut totals = HashMap::<_, (usize, usize)>::new();
        for row in &rows {
            let (count, digits) = totals.entry(row.row.series.clone()).or_default();
            (*count, *digits) = (*count + 1, *digits + row.digits());
        }
        let is_unlabelled = |row: &Sighting<'_>| row.row.series == Series::Unlabelled;
        // A lone value with a name is a register or a status more often than a stream.
        let could_be_values = |row: &&Sighting<'_>| match (totals[&row.row.series].0, &row.row.series) {
            (count, Series::Named(_)) if row.cells.len() == 1 && row.characters.is_none() => {
                words.starts_with(row.cells[0].value) || (count > 1 && words.could_start.is_none() && row.is_plain())
            }
            (count, _) => row.is_plain() || count >= 8,
        };
        let candidates = rows.iter().filter(could_be_values);
        let series = candidates.min_by_key(|row| Reverse(totals[&row.row.series].1))?.row.series.clone();
        let count = totals[&series].0;
        let mut start = rows.iter().position(|row| row.row.series == series)?;

        if let Some(header) = rows.iter().position(|row| row.is_plain() && words.starts_with(row.cells[0].value))
            && let assorted = &rows[header..]
            && header <= start
            && 2 * count <= assorted.len()
            && (count == 1 || matches!(series, Series::Named(_)))
            && assorted
                .iter()
                .all(|row| !is_unlabelled(row) && (row.cells.len() == 1) == (assorted[0].cells.len() == 1))
        {
            return Some(Self { rows: rows.split_off(header), series: None });
        }
        // A label can stand before the first row alone.
        let leads = |at: usize| {
            let lone = &rows[at];
            let is_next = |next: &Sighting<'_>| is_unlabelled(next) && next.line.number == lone.line.number + 1;
            let has_values = lone.cells.len() > 1 && lone.is_plain() && lone.remark.is_empty();
            totals[&lone.row.series].0 == 1 && has_values && rows.get(at + 1).is_some_and(is_next)
        };
        let series = if leads(start) { Series::Unlabelled } else { series };
        if rows[start].row.series == Series::Unlabelled && start > 0 && leads(start - 1) {
            start -= 1;
        }
        let mut rows = rows.split_off(start);
        let first_line = rows[0].line.number;
        rows.retain(|row| row.row.series == series || (series == Series::Unlabelled && row.line.number == first_line));
        Some(Self { rows, series: Some(series) })
    }

    pub fn first_line(&self) -> Line<'a> {
        self.rows[0].line
    }

    pub fn form(self, words: &WordForm<'_>) -> Result<DumpForm, LineFlaw> {
        let first = &self.rows[0];
        let style = match &self.series {
            Some(Series::Numbered(name)) => {
                let is_part_of_name = !name.is_empty()
                    && self.rows.len() > 1
                    && self.rows.iter().all(|row| row.row.number == first.row.number);
                (!is_part_of_name).then_some(AddressStyle::Label)
            }
            Some(_) => self.has_address_column(words)?.then_some(AddressStyle::Column),
            None => None,
        };
        let skipped = usize::from(style == Some(AddressStyle::Column));
        let characters = self
            .rows
            .iter()
            .filter_map(|row| row.characters)
            .reduce(|a, b| Agreement { as_written: a.as_written && b.as_written, reversed: a.reversed && b.reversed });
        let rows = self.rows.iter().map(|row| &row.cells[skipped..]).filter(|cells| !cells.is_empty()).collect();
        let is_printed = match &first.row.series {
            Series::Unlabelled => false,
            Series::Named(_) => true,
            Series::Numbered(name) => !name.is_empty() || first.row.number.starts_with("0x"),
        };
        let evidence = Evidence { rows, characters, addresses: style, is_printed };
        let values = evidence.values(words).map_err(|why| first.line.flaw(why))?;
        if first.row.series == Series::Unlabelled && style.is_none() && !first.is_plain() && values.size() > 2 {
            return Err(first.line.flaw("this could be a count or the first word; remove it, or write all its digits"));
        }
        Ok(DumpForm {
            first_line: first.line.number,
            addresses: style.map(|style| self.countings(style, Some(values.size())).0),
            has_address_column: skipped == 1,
            has_characters: characters.is_some(),
            values,
            word_size: words.size,
            series: self.series.map(Series::into_owned),
        })
    }

    /// The best ways to count, and how many steps they explain. Values have `size` bytes, or else what their digits show.
    fn countings(&self, style: AddressStyle, size: Option<usize>) -> (Vec<Counting>, usize) {
        let parts = |row: &'_ Sighting<'a>| {
            let (number, cells) = match style {
                AddressStyle::Label => (row.row.number, &row.cells[..]),
                AddressStyle::Column => (row.cells[0].text, &row.cells[1..]),
            };
            let widest = cells.iter().map(|cell| cell.digits.div_ceil(2)).max().unwrap_or(0);
            let bytes = match row.characters {
                Some(_) => cells.iter().map(|cell| cell.digits / 2).sum(),
                None => cells.len() * size.unwrap_or(widest.next_power_of_two()),
            };
            (number, Extent { bytes, values: cells.len() })
        };
        let steps = Vec::from_iter(self.rows.windows(2).map(|pair| {
            let (from, extent) = parts(&pair[0]);
            Step { from, extent, to: parts(&pair[1]).0, repeats: pair[1].follows_star }
        }));
        Counting::best(parts(&self.rows[0]).0, &steps)
    }

    /// Whether the first number of each row is its address.
    fn has_address_column(&self, words: &WordForm<'_>) -> Result<bool, LineFlaw> {
        let row = &self.rows[0];
        let [first, second, ..] = row.cells[..] else { return Ok(false) };
        if row.characters.is_some() {
            return Ok(row.skips_first_cell);
        }
        if first.text.contains('`') || first.is_od_address() {
            return Ok(true);
        }
        let is_header =
            |cell: Cell<'_>| cell.value != 0 && cell.digits <= 2 * words.size && words.starts_with(cell.value);
        let has_own_width =
            row.cells[1..].iter().all(|cell| cell.digits == second.digits && cell.digits != first.digits);
        let (countings, explained) = self.countings(AddressStyle::Column, None);
        let is_chance = explained < 3
            && ((is_header(first) && !is_header(second) && !has_own_width)
                || !(has_own_width || (first.digits >= 8 && countings[0].counts_bytes())));
        let runs_on = explained > 0 && 2 * explained + 1 >= self.rows.len() && !is_chance;
        let stands_apart =
            has_own_width && first.digits >= 6 && !is_header(first) && (second.digits >= 8 || row.cells.len() > 4);
        if runs_on || stands_apart {
            return Ok(true);
        }
        if (first.value % 4 == 0 || has_own_width) && !words.starts_with(first.value) && is_header(second) {
            // Bytes in memory's order can hide a header in the first cell, and mimic one in the second.
            let is_bare_word = first.digits == 2 * words.size && !first.has_0x();
            let swapped = first.value.swap_bytes() >> (64 - 8 * words.size);
            if !is_bare_word || words.order == ByteOrder::Big || !words.starts_with(swapped) {
                return Err(row.line.flaw("the first column could be offsets or words; end each offset with `:`"));
            }
            let cells = self.rows.iter().flat_map(|row| &row.cells);
            if !words.explains(&Vec::from_iter(cells.flat_map(|cell| cell.bytes()))) {
                return Err(row.line.flaw(format!(
                    "nothing settles whether `{}` is bytes in memory's order or an offset; dump single bytes, as \
                     `xxd -g 1` does, or end each offset with `:`",
                    first.text
                )));
            }
        }
        Ok(false)
    }
}

/// Every row of the lines. A line such as `DW0=1 DW1=2` has several.
fn sightings<'a>(lines: &[Line<'a>]) -> Vec<Sighting<'a>> {
    let (mut rows, mut follows_star) = (Vec::new(), false);
    for &line in lines {
        let mut text = line.text;
        for _ in 0..MAX_CELLS {
            let Some(row) = Sighting::of(line, text, follows_star).filter(|row| !row.is_prose()) else { break };
            let goes_on = Row::parse(row.remark).is_some_and(|next| next.series == row.row.series);
            text = if goes_on { row.remark } else { "" };
            rows.push(row);
        }
        follows_star = is_star(line.text);
    }
    rows
}
