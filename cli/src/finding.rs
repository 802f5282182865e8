//! The arguments that pick the records of a listing, and how much of them to show.

use std::ops::RangeInclusive;

use glob::Pattern;
use gpuspec::capture::{FieldTest, Wanted};
use gpuspec::dump::TextWriter;

use crate::input::number;
use crate::output;

#[derive(clap::Args)]
#[command(next_help_heading = "Finding")]
pub struct FindArgs {
    /// Show only the records with these names, which may have * and ?
    #[arg(long, value_name = "GLOB,...", value_delimiter = ',', value_parser = glob)]
    only: Vec<Pattern>,
    /// Leave out the records with these names
    #[arg(long, value_name = "GLOB,...", value_delimiter = ',', value_parser = glob)]
    except: Vec<Pattern>,
    /// Show only the records of which this holds, such as 'dim_x > 64' or 'DB_DEPTH_CONTROL.zfunc == LESS'.
    /// OP is one of == != < <= > >= &. Repeatable; all must hold
    #[arg(long = "where", value_name = "'FIELD OP VALUE'")]
    tests: Vec<FieldTest>,
    /// Show only the records that point at this address, or into FIRST..LAST or FIRST+SIZE
    #[arg(long, value_name = "RANGE", value_parser = range)]
    address: Option<RangeInclusive<u64>>,
    /// Show only the records that lie at these offsets or, for a trace's commands, GPU addresses
    #[arg(long, value_name = "RANGE", value_parser = range)]
    offsets: Option<RangeInclusive<u64>>,
    /// Show only these draws and dispatches, with the records since the one before each. The first is 0
    #[arg(long, value_name = "RANGE", value_parser = range)]
    draws: Option<RangeInclusive<u64>>,
    /// Leave out the records' fields
    #[arg(long)]
    headers: bool,
    /// Leave out the fields that are zero
    #[arg(long, conflicts_with = "json")]
    hide_zeros: bool,
}

impl FindArgs {
    pub fn wanted(&self) -> Wanted {
        Wanted {
            only: self.only.clone(),
            except: self.except.clone(),
            tests: self.tests.clone(),
            address: self.address.clone(),
            offsets: self.offsets.clone(),
            draws: self.draws.clone(),
            headers: self.headers,
        }
    }

    /// Text on standard output, as these arguments want it.
    pub fn text(&self) -> TextWriter<'static> {
        let mut text = output::text();
        if self.hide_zeros {
            text.hide_zeros();
        }
        text
    }
}

fn glob(text: &str) -> Result<Pattern, glob::PatternError> {
    Pattern::new(text.trim())
}

/// `N`, `FIRST..LAST` with both included and either left out, or `FIRST+SIZE`.
fn range(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let or = |text: &str, open: u64| if text.trim().is_empty() { Ok(open) } else { number(text) };
    let range = if let Some((first, last)) = text.split_once("..") {
        or(first, 0)?..=or(last.strip_prefix('=').unwrap_or(last), u64::MAX)?
    } else if let Some((first, size)) = text.split_once('+') {
        let (first, size) = (number(first)?, number(size)?);
        first..=first.saturating_add(size.checked_sub(1).ok_or("the range is empty")?)
    } else {
        number(text)?..=number(text)?
    };
    if range.is_empty() { Err("the range ends before it starts") } else { Ok(range) }
}
