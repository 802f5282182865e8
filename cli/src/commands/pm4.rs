//! `gpuspec pm4`.

use gpuspec::capture::{Dialect, Error, Options};
use gpuspec::dump::TextRole;
use gpuspec::pm4::forms::{Contents, Opened};
use gpuspec::pm4::{self, Hang, HangOptions, Printer};

use crate::input::{FileArg, number};
use crate::options::SpecArgs;
use crate::{output, status};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show where the GPU stopped, what it had yet to finish, and the state there
    Hang(HangArgs),
}

#[derive(clap::Args)]
pub struct HangArgs {
    #[command(flatten)]
    file: FileArg,
    /// The kind of file, where its name does not show it
    #[arg(long, ignore_case = true, value_parser = ["pm4", "ring"])]
    format: Option<String>,
    /// The generation or the GPU, such as gfx103 or navi21, where the file does not say it
    #[arg(long = "gen", value_name = "GEN")]
    generation: Option<String>,
    #[command(flatten)]
    specs: SpecArgs,
    /// Print a JSON object for each ring or top-level buffer
    #[arg(long)]
    json: bool,
    /// The id of the last trace point that the GPU reached, in place of what the file says
    #[arg(long, value_name = "ID", value_parser = trace_id)]
    trace_id: Option<u32>,
    /// The most pending packets to list for each ring or top-level buffer
    #[arg(long, value_name = "N", default_value_t = 20)]
    limit: usize,
}

fn trace_id(text: &str) -> Result<u32, &'static str> {
    number(text).ok().and_then(|id| id.try_into().ok()).ok_or("give a 32-bit number, in decimal or with 0x")
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        let Self::Hang(args) = self;
        let options =
            Options { format: args.format.clone(), generation: args.generation.clone(), ..args.specs.options()? };
        args.file.read_as(&[pm4::STREAM, pm4::RING], &options, |kind, input| {
            args.report(&Opened::new(input, kind == pm4::RING)?.into_contents()?, &options)
        })
    }
}

impl HangArgs {
    fn report(&self, contents: &Contents, options: &Options) -> anyhow::Result<()> {
        let framer = contents.framer(options)?;
        let hangs = contents.hangs(&framer, HangOptions { trace_id: self.trace_id, limit: self.limit });
        if let Some(id) = self.trace_id.filter(|_| !hangs.iter().any(Hang::is_between_trace_points)) {
            return Err(status::usage(format!("no trace point has the id {id}")));
        }
        self.print(
            &Printer::new(Dialect::new(options.specs.get(&pm4::FORMAT)?, framer.generation())),
            contents,
            &hangs,
        )?;
        let damage = hangs.iter().find_map(|hang| hang.damage).map(|(section, damage)| Error::Section {
            section: contents.sections[section].name.clone(),
            cause: damage.into(),
        });
        Ok(contents.flaw.clone().map(Error::from).or(damage).map_or(Ok(()), Err)?)
    }

    fn print(&self, printer: &Printer, contents: &Contents, hangs: &[Hang]) -> std::io::Result<()> {
        if self.json {
            let mut json = output::json();
            hangs.iter().try_for_each(|hang| json.line(|json| printer.hang_json(json, contents, hang)))?;
            return json.out.flush();
        }
        let mut text = output::text();
        printer.preface_text(&mut text, contents);
        hangs.iter().for_each(|hang| printer.hang_text(&mut text, contents, hang));
        if hangs.is_empty() {
            text.note(TextRole::Alert, "No PM4 ring has pending work.");
        }
        text.out.flush()
    }
}
