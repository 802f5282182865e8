//! The text and JSON of the `oa`, `rgp` and `visa` commands, so that a change to either shows in review.

mod common;

use common::gpuspec;

/// What a command prints with each of `forms` added to it.
fn printed(command: &str, forms: &[&str]) -> String {
    let one = |form| {
        let line = format!("{command} {form}");
        let run = gpuspec(&line.split_whitespace().collect::<Vec<_>>(), []).exits(0);
        format!("$ gpuspec {}\n{}{}", line.trim_end(), run.text(), run.stderr)
    };
    forms.iter().map(one).collect::<Vec<_>>().join("\n")
}

#[test]
fn oa_sum() {
    insta::assert_snapshot!(printed("oa sum oa/sim-skl-lost.perf.zst", &["", "--json"]));
}

#[test]
fn oa_sum_in_parts() {
    let forms = ["--by-context", "--by-context --json", "--timeline", "--timeline --json"];
    insta::assert_snapshot!(printed("oa sum oa/constructed/dg2-10ms.perf", &forms));
}

#[test]
fn oa_metrics() {
    let forms =
        ["", "--json", "--csv", "--trace -", "--list", "--by-context", "--by-context --json", "--by-context --csv"];
    let command = "oa metrics oa/sim-skl-lost.perf.zst --metrics oa/metrics.xml --counters GpuCoreClocks";
    insta::assert_snapshot!(printed(command, &forms));
}

#[test]
fn rgp_shaders() {
    insta::assert_snapshot!(printed("rgp shaders rgp/radv-navi10.rgp", &["", "--json"]));
}

#[test]
fn visa_at() {
    let command = "visa at visa/stackspill-tgllp.dbg.zst 408 --variable V1,V38,V41,V44,V55";
    insta::assert_snapshot!(printed(command, &["", "--json"]));
}
