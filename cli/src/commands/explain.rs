//! `gpuspec explain`.

use gpuspec::explain::{explain, word};

use crate::options::FormatArgs;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// The name of a packet, command, register or enum; a register's address; or a packet's header word
    #[arg(value_name = "NAME_OR_ADDRESS")]
    query: String,
    /// A register's value, or the words after a packet's header: hex with 0x or of eight digits, else decimal
    #[arg(value_name = "VALUE", value_parser = |text: &str| word(text).ok_or("give a 32-bit number"))]
    values: Vec<u32>,
    #[command(flatten)]
    format: FormatArgs,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let readings = explain(&self.query, &self.values, &self.format.options()?)?;
        if self.json {
            let mut json = output::json();
            readings.iter().try_for_each(|reading| reading.json(&mut json))?;
            return Ok(json.out.flush()?);
        }
        let mut text = output::text();
        for (index, reading) in readings.iter().enumerate() {
            text.out.str(if index > 0 { "\n" } else { "" });
            reading.text(&mut text);
        }
        Ok(text.out.flush()?)
    }
}
