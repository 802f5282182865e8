//! `gpuspec explain`.

use gpuspec::dump::{TextRole, TextWriter};
use gpuspec::explain::{Match, Reading, explain, word};
use gpuspec::formats;

use crate::options::{DialectArgs, help};
use crate::output;

#[derive(clap::Args)]
#[command(mut_arg("engine", help("Give only this engine's reading, such as render, copy, video or compute")))]
pub struct Args {
    /// The name of a packet, command, register, enum or label; a register's address; an opcode; or a header word.
    /// A value can follow a : or =
    #[arg(value_name = "NAME_OR_NUMBER")]
    query: String,
    /// A register's value, or the words after a packet's header: hex with 0x or of eight digits, else decimal
    #[arg(value_name = "VALUE", value_parser = |text: &str| word(text).ok_or("give a 32-bit number"))]
    values: Vec<u32>,
    /// Look only in this format
    #[arg(long)]
    format: Option<String>,
    #[command(flatten)]
    dialect: DialectArgs,
    /// Print JSON Lines, one for each reading
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let options = self.dialect.options()?;
        let formats = match &self.format {
            Some(name) => vec![formats::kind(name, &options.specs)?.spec],
            None => formats::specs(&options.specs).collect(),
        };
        let readings = explain(&self.query, &self.values, &formats, &options)?;
        if self.json {
            return Ok(readings.iter().try_for_each(output::json_line)?);
        }
        let mut text = output::text();
        if readings.len() > 1 {
            let mut names = Vec::from_iter(readings.iter().map(|reading| reading.name));
            names.dedup();
            text.note(TextRole::Aside, &format!("{} readings: {}", readings.len(), names.join(", ")));
        }
        for reading in &readings {
            if readings.len() > 1 {
                text.out.str("\n");
            }
            print(reading, &mut text);
        }
        Ok(text.out.flush()?)
    }
}

/// The value comes before the layout, as it is what was asked for.
fn print(reading: &Reading, text: &mut TextWriter<'_>) {
    text.styled(TextRole::Heading, |out| out.str(reading.name));
    text.note(TextRole::Aside, &format!("  ({})", facts(reading).join(", ")));
    for line in reading.doc.lines() {
        text.note(TextRole::Label, line);
    }
    match (reading.value, reading.size) {
        (Some(value), _) => text.note(TextRole::Heading, &format!("value {} ({value})", value.0)),
        (None, Some(size)) => text.note(TextRole::Heading, &format!("decoded ({size} bytes)")),
        (None, None) => {}
    }
    if let Some(fields) = &reading.fields {
        let width = fields.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        text.block(4, width, |text| fields.walk(text));
    }
    for note in &reading.notes {
        text.note(TextRole::Alert, &format!("{}: {note}", reading.name));
    }
    if reading.fields.is_some() && !reading.layout.is_empty() {
        text.note(TextRole::Heading, "layout");
    }
    text.out.str(&reading.layout);
    if !reading.field_docs.is_empty() {
        text.note(TextRole::Heading, "meanings");
    }
    let width = reading.field_docs.iter().map(|field| field.name.len()).max().unwrap_or(0);
    for field in &reading.field_docs {
        text.styled(TextRole::Label, |out| write!(out, "    {:width$}  ", field.name));
        text.note(TextRole::Aside, field.doc);
    }
}

fn facts(reading: &Reading) -> Vec<String> {
    let mut facts = vec![reading.format.to_owned()];
    if let Some(address) = reading.address {
        let addresses = Vec::from_iter([address].iter().chain(&reading.other_addresses).map(ToString::to_string));
        facts.push(format!("register {}", addresses.join(" ")));
    }
    facts.extend(reading.opcode.map(|opcode| format!("opcode {opcode}")));
    facts.extend(reading.label_of.map(|name| format!("a label of {name}")));
    if !reading.gens.is_empty() {
        facts.push(reading.gens.clone());
    }
    if !reading.engines.is_empty() {
        facts.push(format!("on {}", reading.engines.join(" ")));
    }
    match reading.matched {
        Match::WordAddress => facts.push("by its address in words".into()),
        Match::HeaderTop => facts.push("by the top half of its header".into()),
        Match::Name | Match::ByteAddress | Match::Opcode | Match::Header => {}
    }
    facts
}
