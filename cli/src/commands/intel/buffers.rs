//! `intel buffers`.

use std::path::{Path, PathBuf};

use gpuspec::dump::{TextRole, TextWriter};
use gpuspec::input::LineFlaw;
use gpuspec::intel::hang_dump::{BufferSummary, HangDump};
use gpuspec::report::RawText;
use serde::Serialize;

use super::reading::{ReadingArgs, with_dump};
use crate::input::{FileArg, name_of};
use crate::{output, save};

/// The most characters of a name from the file that go into a file's name.
const LONGEST_NAME: usize = 32;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: FileArg,
    /// Write each buffer's bytes to a file in this folder
    #[arg(long, value_name = "DIR")]
    extract: Option<PathBuf>,
    /// Print a JSON object for each buffer
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: ReadingArgs,
}

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    summary: &'a BufferSummary,
    file: Option<RawText<'a>>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        with_dump(&self.file, &self.reading.dialect.options()?, |dump| self.list(dump))
    }

    fn list(&self, dump: &HangDump) -> anyhow::Result<Vec<LineFlaw>> {
        if dump.buffers.is_empty() {
            self.file.say(["it holds no buffers"]);
            return Ok(dump.flaws());
        }
        if let Some(folder) = &self.extract {
            save::make_folder(folder)?;
        }
        let mut text = output::text();
        if !self.json {
            text.note(TextRole::Heading, &columns("engine", "name", "address", "size"));
        }
        for (index, buffer) in dump.buffers.iter().enumerate() {
            let decoded = dump.decode(buffer);
            let summary = buffer.summary(&decoded);
            let folder = self.extract.as_ref().filter(|_| !decoded.bytes.is_empty());
            let path = folder.map(|folder| folder.join(file_name(index, &summary)));
            if let Some(path) = &path {
                save::extract(path, &[&self.file.path], &decoded.bytes)?;
            }
            if self.json {
                let file = path.as_ref().map(|path| RawText(path.as_os_str().as_encoded_bytes()));
                output::write_json_line(&mut text.out, &Row { summary: &summary, file })?;
            } else {
                write_row(&mut text, &summary, path.as_deref());
            }
        }
        text.out.flush()?;
        Ok(dump.flaws())
    }
}

fn columns(engine: &str, name: &str, address: &str, size: &str) -> String {
    format!("{engine:12}  {name:14}  {address:>18}  {size:>10}")
}

fn write_row(text: &mut TextWriter<'_>, buffer: &BufferSummary, path: Option<&Path>) {
    let address = buffer.address.map_or("-".into(), |address| address.to_string());
    let size = buffer.size.map_or("-".into(), |size| size.to_string());
    text.out.escaped(&columns(buffer.engine.as_deref().unwrap_or("-"), &buffer.name, &address, &size));
    for remark in path.map(name_of).iter().chain(&buffer.problem) {
        text.out.spaces(2);
        text.out.escaped(remark);
    }
    text.out.str("\n");
}

/// The index keeps two buffers apart that have one name and address.
fn file_name(index: usize, buffer: &BufferSummary) -> String {
    let address = buffer.address.map(|address| address.to_string());
    let parts = [buffer.engine.as_deref(), Some(&buffer.name), address.as_deref()];
    let safe = |part: &str| -> String {
        part.chars()
            .take(LONGEST_NAME)
            .map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' })
            .collect()
    };
    format!("{index:03}-{}.bin", Vec::from_iter(parts.into_iter().flatten().map(safe)).join("-"))
}
