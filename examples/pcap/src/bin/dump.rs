//! Prints every record of the capture on standard input, as text or with `--json` as JSON Lines.

use std::error::Error;
use std::process::ExitCode;
use std::{env, io};

use gpuspec_core::dump::{JsonWriter, TextWriter};
use gpuspec_core::{Frame, Framer, Generation, Reader};
use pcap_example::pcap;

fn main() -> ExitCode {
    let result = if env::args_os().any(|argument| argument == "--json") { json() } else { text() };
    result.inspect_err(|error| eprintln!("dump: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn text() -> Result<(), Box<dyn Error>> {
    let mut text = TextWriter::new(io::stdout(), false);
    let result = each_record(|frame| {
        text.record(frame);
        text.out.check()
    });
    text.out.flush()?;
    result
}

fn json() -> Result<(), Box<dyn Error>> {
    let mut json = JsonWriter::new(io::stdout());
    let result = each_record(|frame| json.line(|json| json.record(frame)));
    json.out.flush()?;
    result
}

fn each_record(mut show: impl FnMut(&Frame<'_>) -> io::Result<()>) -> Result<(), Box<dyn Error>> {
    let stream = pcap::FORMAT.stream.ok_or("the spec has no stream")?;
    let mut reader = Reader::new(Framer::new(stream, Generation::default(), None), io::stdin());
    while let Some(frame) = reader.next_frame()? {
        show(&frame)?;
    }
    Ok(())
}
