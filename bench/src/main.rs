//! Times gpuspec. Every figure that matters is a ratio within one run.

mod inputs;
mod interfaces;
mod library;
mod pm4;
mod timing;
mod visa;

use clap::{Parser, ValueEnum};
use inputs::Format;

/// Times the generated codecs beside other Rust, then every format through every interface.
#[derive(Parser)]
struct Args {
    /// Run only this part
    part: Option<Part>,
    /// The formats whose interfaces to time
    #[arg(long, value_delimiter = ',', default_values = ["pm4", "aub", "oa", "perf", "visa", "rgp"])]
    formats: Vec<Format>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Codecs,
    Interfaces,
}

fn main() {
    let Args { part, formats } = Args::parse();
    if part != Some(Part::Interfaces) {
        println!("gpuspec's speed, then the time of each other contender as a multiple of gpuspec's.\n");
        Format::Pm4.inputs().for_each(|input| pm4::run(&pm4::common_packets(&input.bytes)));
        Format::Visa.inputs().for_each(|input| visa::run(&input.bytes[visa::HEADER..]));
    }
    if part != Some(Part::Codecs) {
        interfaces::run(&formats);
    }
}
