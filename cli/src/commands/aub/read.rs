//! `gpuspec aub read`.

use std::io::{self, IsTerminal};

use gpuspec::aub::{self, MAX_ENTRIES, MemoryPiece, Moment, Replay, SpaceAtMoment, SpaceName};
use gpuspec::capture::{Dialect, Error, Options};
use gpuspec::dump::Output;
use gpuspec::report::{Count, Hex};
use gpuspec::text::{did_you_mean, printable};
use gpuspec::{Record, View, intel};

use crate::input::{FileArg, number};
use crate::options::SpecArgs;
use crate::output;

const BYTES_A_ROW: usize = 16;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: FileArg,
    #[command(flatten)]
    specs: SpecArgs,
    /// What the address means
    #[arg(long, ignore_case = true, default_value = "ppgtt")]
    space: SpaceArg,
    /// The first byte, in decimal or with 0x. Without it, the mapped ranges are listed
    #[arg(long, value_parser = number)]
    address: Option<u64>,
    /// How many bytes [default: one structure, or all up to the first that was never written]
    #[arg(long, value_parser = number, requires = "address")]
    size: Option<u64>,
    /// Read memory as it is at this submission, and not at the end; the first is 0
    #[arg(long, value_name = "N", value_parser = number)]
    submission: Option<u64>,
    /// Decode the bytes as this structure of the format intel, such as RENDER_SURFACE_STATE
    #[arg(long = "as", value_name = "STRUCT", requires = "address")]
    structure: Option<String>,
    /// The generation or the GPU for --as, where the file does not say it
    #[arg(long = "gen", value_name = "GEN", requires = "structure")]
    generation: Option<String>,
    /// Print the bytes in hex, as on a terminal
    #[arg(long, requires = "address", conflicts_with_all = ["structure", "json"])]
    hex: bool,
    /// Print the ranges or the structures as JSON Lines
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SpaceArg {
    /// The global address space, or a legacy trace's GTT
    Ggtt,
    /// The address space of the chosen submission, or the last
    Ppgtt,
    /// System memory
    Phys,
    /// A discrete GPU's own memory
    Local,
}

#[derive(serde::Serialize)]
struct RangeLine {
    address: Hex,
    size: Count,
    written: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let space = match self.space {
            SpaceArg::Ggtt => SpaceName::Ggtt,
            SpaceArg::Ppgtt => SpaceName::Ppgtt,
            SpaceArg::Phys => SpaceName::Phys,
            SpaceArg::Local => SpaceName::Local,
        };
        let moment = Moment { space, submission: self.submission };
        let options = Options { generation: self.generation.clone(), ..self.specs.options()? };
        let structure = self.structure.as_deref().map(|name| structure_named(name, &options)).transpose()?;
        if self.json && self.address.is_some() && structure.is_none() {
            return Err(Error::Usage("--json with --address needs --as".into()).into());
        }
        self.file.read_as(&[aub::TRACE], &options, |_, input| {
            let look = |at: SpaceAtMoment<'_>| match (self.address, structure) {
                (None, _) => self.list(at),
                (Some(address), None) => self.copy(at, address),
                (Some(address), Some(record)) => self.decode(at, address, record, &options),
            };
            Ok(moment.visit(&mut Replay::open(input, &options)?, |note| self.file.say([note]), look)?)
        })
    }

    fn list(&self, at: SpaceAtMoment<'_>) -> Result<(), Error> {
        let (mut out, (ranges, is_whole)) = (output::plain(), at.memory.ranges(at.space));
        for range in ranges {
            let (address, size, written) = (range.address, range.size, range.is_written);
            if self.json {
                output::write_json_line(&mut out, &RangeLine { address: Hex(address), size: Count(size), written })?;
            } else {
                let (last, mark) = (address + (size - 1), if written { "written" } else { "never written" });
                writeln!(out, "{address:#014x}..{last:#014x}  {size:>10} bytes  {mark}");
                out.check()?;
            }
        }
        out.flush()?;
        if !is_whole {
            return Err(Error::Invalid(format!("the page tables have more entries than the limit of {MAX_ENTRIES}")));
        }
        Ok(())
    }

    fn size(&self, at: SpaceAtMoment<'_>, address: u64) -> Result<u64, Error> {
        match self.size {
            Some(size) => Ok(size),
            None => at.written_from(address),
        }
    }

    fn copy(&self, at: SpaceAtMoment<'_>, address: u64) -> Result<(), Error> {
        let pieces = at.pieces(address, self.size(at, address)?)?;
        let mut out = output::plain();
        if self.hex || io::stdout().is_terminal() {
            return Ok(write_hex(&pieces, &mut out)?);
        }
        for (_, piece) in &pieces {
            match *piece {
                MemoryPiece::Written(bytes) => out.bytes(bytes),
                MemoryPiece::Unwritten(size) => out.bytes(&vec![0; size]),
            }
            out.check()?;
        }
        out.flush()?;
        let gaps = Vec::from_iter(pieces.iter().filter(|(_, piece)| matches!(piece, MemoryPiece::Unwritten(_))));
        if let Some((first, _)) = gaps.first() {
            let size: usize = gaps.iter().map(|(_, gap)| gap.size()).sum();
            self.file.say([format!("zeros stand for {size} bytes that were never written, the first at {first:#x}")]);
        }
        Ok(())
    }

    fn decode(
        &self,
        at: SpaceAtMoment<'_>,
        address: u64,
        record: &'static Record,
        options: &Options,
    ) -> Result<(), Error> {
        let spec = options.specs.get(&intel::FORMAT)?;
        let generation = match at.generation {
            Some(own) if options.generation.is_none() => own.into(),
            _ => options.required_generation(spec)?,
        };
        Dialect { layout: Some(record), ..Dialect::new(spec, generation) }.stream()?;
        let (address, size) = (at.space.significant(address), self.size(at, address)?);
        let bytes = at.memory.read(at.space, address, size).map_err(|fault| Error::Invalid(fault.to_string()))?;

        let (mut text, mut json, mut done) = (output::text(), output::json(), 0);
        let outcome = loop {
            let address = address.wrapping_add(done as u64);
            let frame = match View::parse(record, &bytes[done..], generation) {
                Ok(view) => view.at(address),
                Err(error) => break Err(Error::Invalid(format!("at address {address:#x}: {error}"))),
            };
            if self.json {
                json.line(|json| {
                    json.plain("address", gpuspec::Value::Hex(address, 1));
                    json.name_and_fields(&frame);
                })?;
            } else {
                text.record(&frame);
                text.out.check()?;
            }
            done += frame.view.bytes().len();
            if self.size.is_none() || done == bytes.len() || frame.view.bytes().is_empty() {
                break Ok(());
            }
        };
        if self.json { json.out.flush() } else { text.out.flush() }?;
        outcome
    }
}

fn structure_named(name: &str, options: &Options) -> Result<&'static Record, Error> {
    let records = options.specs.get(&intel::FORMAT)?.records;
    records.iter().copied().find(|record| record.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let hint = did_you_mean(name, records.iter().map(|record| record.name));
        Error::Usage(format!("no structure is called `{}`{hint}", printable(name)))
    })
}

/// Rows of little-endian words, with dashes for the bytes that were never written.
fn write_hex(pieces: &[(u64, MemoryPiece<'_>)], out: &mut Output<'_>) -> io::Result<()> {
    let mut bytes = pieces.iter().flat_map(|&(_, piece)| {
        (0..piece.size())
            .map(move |index| if let MemoryPiece::Written(bytes) = piece { Some(bytes[index]) } else { None })
    });
    let mut address = pieces.first().map_or(0, |&(address, _)| address);
    loop {
        let row = Vec::from_iter(bytes.by_ref().take(BYTES_A_ROW));
        if row.is_empty() {
            return out.flush();
        }
        write!(out, "{address:#014x}:");
        for word in row.chunks(size_of::<u32>()) {
            out.str(" ");
            for byte in word.iter().rev() {
                match byte {
                    Some(byte) => out.hex_bytes(&[*byte]),
                    None => out.str("--"),
                }
            }
        }
        out.str("\n");
        out.check()?;
        address = address.wrapping_add(BYTES_A_ROW as u64);
    }
}
