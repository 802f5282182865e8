//! `gpuspec spec diff`.

use std::io;

use gpuspec::dump::TextRole;
use gpuspec_codegen::tools::{Change, Impact};
use serde::Serialize;

use super::counted;
use crate::{output, status};

pub fn report(changes: &[Change], json: bool) -> anyhow::Result<()> {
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
