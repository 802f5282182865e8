//! `intel hang`.

use std::io;
use std::path::PathBuf;

use gpuspec::capture::Options;
use gpuspec::dump::TextWriter;
use gpuspec::intel::hang::{EngineHang, Inquiry};
use gpuspec::intel::hang_dump::{Buffer, HangDump};
use serde::Serialize;

use super::hang_text;
use super::reading::{ReadingArgs, with_dump};
use crate::input::FileArg;
use crate::{output, status};

#[derive(clap::Args)]
pub struct Args {
    /// An i915 error state or an xe devcoredump, plain or compressed (.zst, .gz), or - for standard input.
    /// Of several, each gets one line
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print a JSON object for each engine, the hung one first. Of several files, only that one
    #[arg(long)]
    json: bool,
    /// The most commands to list before the stopped one
    #[arg(long, value_name = "N", default_value_t = 8)]
    limit: usize,
    #[command(flatten)]
    reading: ReadingArgs,
}

#[derive(Serialize)]
struct Row<'a> {
    file: &'a str,
    #[serde(flatten)]
    hang: &'a EngineHang,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let (options, mut text) = (self.reading.dialect.options()?, output::text());
        if let [path] = &self.files[..] {
            return self.report(&FileArg { path: path.clone() }, &options, &mut text);
        }
        // A wrong option is said once, and not for each file.
        Inquiry::new(&HangDump::default(), &options)?;
        let mut failures = 0;
        for path in &self.files {
            let Err(error) = self.report(&FileArg { path: path.clone() }, &options, &mut text) else { continue };
            if error.downcast_ref::<io::Error>().is_some() {
                return Err(error);
            }
            status::say(format_args!("{error:#}"));
            failures += 1;
        }
        anyhow::ensure!(failures == 0, "{failures} of the {} files could not be read in full", self.files.len());
        Ok(())
    }

    fn report(&self, file: &FileArg, options: &Options, text: &mut TextWriter<'_>) -> anyhow::Result<()> {
        with_dump(file, options, |dump| {
            let inquiry = Inquiry::new(dump, options)?;
            self.write(&inquiry, &file.name(), text)?;
            match inquiry.gpu.advice() {
                Some(advice) if dump.buffers.iter().any(Buffer::has_data) => return Err(status::usage(advice)),
                advice => file.say(advice),
            }
            Ok(dump.flaws())
        })
    }

    fn write(&self, inquiry: &Inquiry<'_>, file: &str, text: &mut TextWriter<'_>) -> io::Result<()> {
        let is_one_of_many = self.files.len() > 1;
        let count = match (is_one_of_many, self.json) {
            (true, _) => 1,
            (false, true) => usize::MAX,
            (false, false) => inquiry.hung_count().max(1),
        };
        for (index, hang) in inquiry.hangs(self.limit).take(count).enumerate() {
            if self.json {
                output::write_json_line(&mut text.out, &Row { file, hang: &hang })?;
            } else if is_one_of_many {
                hang_text::one_line(text, file, &hang);
            } else {
                text.out.str(if index == 0 { "" } else { "\n" });
                hang_text::whole(text, &hang, count - 1);
            }
        }
        text.out.flush()
    }
}
