//! `gpuspec spec`.

use std::io;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::Context;
use gpuspec::dump::TextRole;
use gpuspec_codegen::model::Spec;
use gpuspec_codegen::tools::{self, Change, Checked, Impact};
use serde::Serialize;

use super::{generate, import};
use crate::input::name_of;
use crate::spec_folder::load;
use crate::{output, save, status};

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
            Self::Diff { old, new, json } => diff(&tools::diff(&load(&old)?.specs, &load(&new)?.specs), json),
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

fn print(text: impl fmt::Display) -> anyhow::Result<()> {
    let mut out = output::plain();
    write!(out, "{text}");
    Ok(out.flush()?)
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
        let path = dir.join(page.path);
        let cannot = || format!("cannot write {}", name_of(&path));
        // Replacing a file waits for the disk, and an edit changes few of the pages.
        if !fs::read(&path).is_ok_and(|old| old == page.text.as_bytes()) {
            fs::create_dir_all(path.parent().unwrap_or(dir)).with_context(cannot)?;
            save::extract(&path, &[], page.text.as_bytes())?;
        }
    }
    print(format_args!("{}\n", name_of(&dir.join("index.html"))))
}

fn diff(changes: &[Change], json: bool) -> anyhow::Result<()> {
    let printed = if json { changes_as_json(changes) } else { changes_as_text(changes) };
    // A closed pipe must not let a breaking change pass.
    if changes.iter().any(|change| change.impact != Impact::Compatible) {
        Err(status::Differs.into())
    } else {
        Ok(printed?)
    }
}

fn changes_as_text(changes: &[Change]) -> io::Result<()> {
    let mut text = output::text();
    for change in changes {
        let role = if change.impact == Impact::Compatible { TextRole::Added } else { TextRole::Alert };
        text.styled(role, |out| write!(out, "{:<12}", change.impact));
        writeln!(text.out, "{change}");
    }
    let [wire, api, compatible] = [Impact::Wire, Impact::Api, Impact::Compatible]
        .map(|impact| changes.iter().filter(|change| change.impact == impact).count());
    match changes.len() {
        0 => text.out.str("no changes\n"),
        all => writeln!(text.out, "{}: {wire} wire, {api} api, {compatible} compatible", counted(all, "change")),
    }
    text.out.flush()
}

#[derive(Serialize)]
struct ChangeLine<'a> {
    class: String,
    format: &'a str,
    subject: &'a str,
    change: &'a str,
    generations: &'a str,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    affects: &'a [&'a str],
}

fn changes_as_json(changes: &[Change]) -> io::Result<()> {
    let mut out = output::plain();
    for Change { impact, format, subject, what, generations, affects } in changes {
        let line = ChangeLine { class: impact.to_string(), format, subject, change: what, generations, affects };
        output::write_json_line(&mut out, &line)?;
    }
    out.flush()
}
