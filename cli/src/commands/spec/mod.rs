//! `gpuspec spec`.

mod diff;
mod folder;
mod generate;
mod import;

use std::path::{Path, PathBuf};

use folder::load;
use gpuspec_codegen::model::Spec;
use gpuspec_codegen::tools::{self, Checked};

use crate::input::name_of;
use crate::output::print;
use crate::{save, status};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Report every error in a folder of specs
    Check {
        /// Whole formats, or additions to shipped ones
        dir: PathBuf,
    },
    /// Write a reference in HTML, with a bit diagram of each record
    Docs {
        /// A folder of specs
        dir: PathBuf,
        /// The folder to write to
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
    },
    /// List the changes between two folders of specs, with status 1 if any breaks the wire layout or the Rust API
    Diff {
        /// The specs as they were
        old: PathBuf,
        /// The specs as they are
        new: PathBuf,
        /// Print JSON Lines
        #[arg(long)]
        json: bool,
    },
    /// Print the JSON Schema of spec files, for editors
    Schema,
    /// Print the Rust that specs generate
    Expand {
        /// A folder of specs
        dir: PathBuf,
        /// Only this format, record or enum
        name: Option<String>,
    },
    /// Write C headers, or the resolved layouts as JSON
    Generate(generate::Args),
    /// Write a vendor's tables as specs
    #[command(subcommand)]
    Import(import::Command),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Check { dir } => check(&dir),
            Self::Docs { dir, output } => docs(&load(&dir)?.specs, &output),
            Self::Diff { old, new, json } => diff::report(&tools::diff(&load(&old)?.specs, &load(&new)?.specs), json),
            Self::Schema => print(tools::schema()),
            Self::Expand { dir, name } => {
                let code = tools::expand(&load(&dir)?.specs, name.as_deref());
                print(code.map_err(|error| status::usage(error.to_string()))?)
            }
            Self::Generate(args) => args.run(),
            Self::Import(command) => command.run(),
        }
    }
}

fn check(dir: &Path) -> anyhow::Result<()> {
    let Checked { specs, are_additions } = load(dir)?;
    let line = |Spec { format, examples, .. }: &Spec| {
        let counts = [
            (format.records.len(), "record"),
            (format.enums.len(), "enum"),
            (format.registers.len(), "register"),
            (examples.len(), "example"),
        ];
        let counts = counts.iter().filter(|(count, _)| *count > 0).map(|&(count, what)| counted(count, what));
        let on_top = if are_additions { " on top of the shipped specs" } else { "" };
        format!("{}: ok{on_top}{}\n", format.name, counts.map(|count| format!(", {count}")).collect::<String>())
    };
    print(specs.iter().map(line).collect::<String>())
}

fn counted(count: usize, what: &str) -> String {
    format!("{count} {what}{}", if count == 1 { "" } else { "s" })
}

fn docs(specs: &[Spec], dir: &Path) -> anyhow::Result<()> {
    for page in tools::docs(specs) {
        save::update(&dir.join(page.path), &page.text)?;
    }
    print(format_args!("{}\n", name_of(&dir.join("index.html"))))
}
