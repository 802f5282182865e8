//! `oa sum`, `oa metrics`, and dumps of OA files.

mod common;

use common::{Run, gpuspec, sample_bytes};
use serde_json::{Value, json};

const TINY: &str = "oa/sim-tgl-tiny.perf";
const LOST: &str = "oa/sim-skl-lost.perf.zst";
const NOISE: &str = "oa/sim-a32u40-noise.oa";
const A32: &str = "A32u40_A4u32_B8_C8";
/// The version, device, topology and first correlation of `TINY`.
const OPENING: usize = 424;

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap_or_else(|| u64::from_str_radix(&value.as_str().unwrap()[2..], 16).unwrap())
}

fn upstream_sums(file: &str) -> Value {
    serde_json::from_slice(&sample_bytes(&format!("{}.sums.json", file.split('.').next().unwrap()))).unwrap()
}

fn totals(sums: &Value) -> impl Iterator<Item = (&String, u64)> {
    sums.as_object().unwrap().iter().filter(|(key, _)| *key != "layout").map(|(key, value)| (key, number(value)))
}

fn metrics(file: &str, more: &[&str]) -> Run {
    gpuspec(&[&["oa", "metrics", file, "--metrics", "oa/metrics.xml"], more].concat(), [])
}

fn with_xml(xml: &str, more: &[&str]) -> Run {
    gpuspec(&[&["oa", "metrics", TINY, "--metrics", "-"], more].concat(), xml)
}

fn jsonl(lines: &[Value]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// Each value that the reader's text gives for a metric.
fn reader_values(text: &str, name: &str) -> Vec<f64> {
    text.lines().filter_map(|line| line.trim().strip_prefix(name)?.strip_prefix(": ")?.parse().ok()).collect()
}

#[track_caller]
fn assert_metrics(lines: &[Value], reader: &str) {
    for name in lines[0]["metrics"].as_object().unwrap().keys() {
        let got: Vec<_> = lines.iter().map(|line| format!("{:.6}", line["metrics"][name].as_f64().unwrap())).collect();
        let want: Vec<_> = reader_values(reader, name).iter().map(|value| format!("{value:.6}")).collect();
        assert_eq!(got, want, "{name}");
    }
}

#[test]
fn sums_are_igts() {
    for file in [TINY, LOST, "oa/sim-hsw-long.perf.zst", "oa/sim-lnl-xe.perf.zst", "oa/sim-mtl-oam.perf.zst"] {
        let (got, want) = (gpuspec(&["oa", "sum", file, "--json"], []).exits(0).lines(), upstream_sums(file));
        assert_eq!(got[0]["layout"], want["layout"]);
        totals(&want).for_each(|(key, total)| assert_eq!(number(&got[0][key]), total, "{key} of {file}"));
    }
}

#[test]
fn raw_reports_need_only_a_layout() {
    let file = "oa/sim-pec64-noise.oa";
    let got = gpuspec(&["oa", "sum", "-", "--layout", "pec64u64", "--json"], sample_bytes(file)).exits(0).lines();
    totals(&upstream_sums(file)).for_each(|(key, total)| assert_eq!(number(&got[0][key]), total, "{key}"));
    assert!(got[0]["PEC0"].is_string(), "a double cannot hold it");
    assert!(gpuspec(&["oa", "sum", file], []).exits(2).stderr.contains("--layout with one of"));
}

#[test]
fn a_kernel_stream_is_told_from_raw_reports() {
    let stream = &sample_bytes(TINY)[OPENING..OPENING + 24 * 264];
    let got = gpuspec(&["oa", "sum", "-", "--layout", A32, "--json"], stream).exits(0).lines();
    totals(&upstream_sums(TINY)).for_each(|(key, total)| assert_eq!(number(&got[0][key]), total, "{key}"));
    assert!(gpuspec(&["oa", "sum", "-"], stream).exits(2).stderr.contains("--layout"));
    assert!(gpuspec(&["oa", "sum", "-", "--layout", "A13"], stream).exits(1).stderr.contains("holds 256 bytes"));
}

#[test]
fn a_layout_that_contradicts_the_recording_is_refused() {
    let run = gpuspec(&["oa", "sum", TINY, "--layout", "A24u40_A14u32_B8_C8"], []).exits(2);
    assert!(run.stderr.contains("the layout is A32u40_A4u32_B8_C8"), "{}", run.stderr);
    assert!(gpuspec(&["oa", "sum", TINY, "--gen", "gen9"], []).exits(2).stderr.contains("of gen12"));
    gpuspec(&["oa", "sum", TINY, "--gen", "gen12"], []).exits(0);
}

#[test]
fn an_unknown_record_is_reported_with_its_offset() {
    let mut file = sample_bytes(TINY);
    file.splice(OPENING + 264..OPENING + 264, [99, 0, 0, 0, 0, 0, 8, 0]);
    for command in [&["oa", "sum", "-"][..], &["oa", "metrics", "-", "--metrics", "oa/metrics.xml"]] {
        let said = gpuspec(command, file.clone()).exits(0).stderr;
        assert!(said.contains("unknown packets: 1") && said.contains("offset 688"), "{said}");
    }
}

#[test]
fn a_layout_from_specs_is_summed() {
    let folder = tempfile::tempdir().unwrap();
    let spec = "records:
  MINE:
    size: 256
    fields:
      timestamp: { word: 1, counter: timestamp }
      last:      { byte: 248, type: u32, count: 2, counter: X }
";
    std::fs::create_dir(folder.path().join("oa")).unwrap();
    std::fs::write(folder.path().join("oa/mine.yaml"), spec).unwrap();
    let sum = |more: &[&str]| {
        let arguments = [&["oa", "sum", "--json", "--specs", folder.path().to_str().unwrap()], more].concat();
        gpuspec(&arguments, []).exits(0).lines().remove(0)
    };
    let (got, want) = (sum(&[NOISE, "--layout", "MINE"]), upstream_sums(NOISE));
    assert_eq!([&got["timestamp"], &got["X0"], &got["X1"]], [&want["timestamp"], &want["C6"], &want["C7"]]);
    let got = sum(&[TINY]);
    for (key, total) in totals(&upstream_sums(TINY)) {
        assert_eq!(number(&got[key]), total, "{key}");
    }
}

#[test]
fn another_formats_file_is_named() {
    assert!(gpuspec(&["oa", "sum", "rgp/radv-navi10.rgp"], []).exits(2).stderr.contains("format is rgp"));
    assert!(gpuspec(&["rgp", "shaders", TINY], []).exits(2).stderr.contains("format is perf"));
}

#[test]
fn contexts_add_up_to_the_whole() {
    for part in ["--by-context", "--timeline"] {
        let parts = gpuspec(&["oa", "sum", LOST, part, "--json"], []).exits(0).lines();
        assert_eq!(parts.iter().filter(|part| part["across_lost_buffer"] == true).count(), 1);
        for (key, total) in totals(&upstream_sums(LOST)).filter(|(key, _)| *key != "reports") {
            assert_eq!(parts.iter().map(|part| number(&part[key])).sum::<u64>(), total, "{key}");
        }
    }
}

#[test]
fn metrics_and_cpu_times_are_the_readers() {
    // The reader halves the time on Meteor Lake.
    let media = ("oa/sim-mtl-oam.perf.zst", "oa/sim-mtl-oam.reader.txt", "VIDEO_DECODE_BOX0_READ_REQUEST");
    for (file, reader, counters) in [(TINY, "oa/sim-tgl-tiny.reader.txt", "all"), media] {
        let lines = metrics(file, &["--json", "--counters", counters]).exits(0).lines();
        let reader = String::from_utf8(sample_bytes(reader)).unwrap();
        assert_metrics(&lines, &reader);
        for (line, item) in lines.iter().zip(reader.split("Time: CPU=").skip(1)) {
            let times = format!("{:#018x}-{:#018x} ", number(&line["begin_cpu_ns"]), number(&line["end_cpu_ns"]));
            // It calls idle time context 0.
            let context = format!("hw_id={} ", line["context"].as_str().unwrap_or("0x0"));
            assert!(item.starts_with(&times) && item.contains(&context));
        }
    }
}

#[test]
fn per_report_metrics_are_the_readers() {
    let reader = String::from_utf8(sample_bytes("oa/sim-tgl-tiny.reader-reports.txt")).unwrap();
    let pairs: String = reader.split("Time: CPU=").filter_map(|item| Some(item.split_once(" report")?.1)).collect();
    assert_metrics(&metrics(TINY, &["--json", "--per-report"]).exits(0).lines(), &pairs);
}

#[test]
fn a_long_item_keeps_its_wraps() {
    let run = metrics("oa/sim-hsw-long.perf.zst", &[]).exits(0);
    assert!(run.text().ends_with("    GpuCoreClocks           8225030144 cycles\n"), "{}", run.text());
}

#[test]
fn losses_are_shown_where_they_happened() {
    let lines = metrics(LOST, &["--json"]).exits(0).lines();
    let places = |line: &Value| Some((number(&line["first_report"]), line.get("losses")?.as_array()?.len()));
    assert_eq!(lines.iter().filter_map(places).collect::<Vec<_>>(), [(69, 2), (190, 1)]);
    assert!(lines[0]["metrics"].get("OnSubslice1").is_none() && lines[0]["metrics"]["OnSubslice2"] == 1);
    let run = metrics(LOST, &[]).exits(0);
    assert!(run.text().contains("    buffer lost before report 190, at offset 50768\n"));
    assert!(run.stderr.contains("lost reports: 2, lost buffers: 1"));
}

#[test]
fn a_missing_variable_is_null_until_it_is_given() {
    let run = metrics("oa/sim-lnl-xe.perf.zst", &["--json"]).exits(0);
    assert!(run.lines()[0]["metrics"]["QueueFull"].is_null() && run.stderr.contains("$SqidiTotalCount"));
    let lines = metrics("oa/sim-lnl-xe.perf.zst", &["--json", "--variable", "SqidiTotalCount=1"]).exits(0).lines();
    let total: u64 = lines.iter().map(|line| number(&line["metrics"]["QueueFull"])).sum();
    assert_eq!(total, upstream_sums("oa/sim-lnl-xe")["PEC54"]);
}

#[test]
fn a_misspelt_variable_is_refused() {
    let run = metrics(TINY, &["--variable", "GpuTimestampFrequncy=1"]).exits(2);
    assert!(run.stderr.contains("did you mean `GpuTimestampFrequency`?"), "{}", run.stderr);
    metrics(TINY, &["--variable", "ComputeEngineTotalCount=1", "--variable", "$gtslice1=1"]).exits(0);
}

#[test]
fn a_contexts_metrics_cover_all_its_items() {
    let items = metrics(LOST, &["--json"]).exits(0).lines();
    let contexts = metrics(LOST, &["--json", "--by-context"]).exits(0).lines();
    let clocks = |line: &Value| number(&line["metrics"]["GpuCoreClocks"]);
    assert!(contexts.len() < items.len());
    assert_eq!(contexts.iter().map(|row| number(&row["items"])).sum::<u64>(), items.len() as u64);
    for row in &contexts {
        assert_eq!(clocks(row), items.iter().filter(|item| item["context"] == row["context"]).map(clocks).sum::<u64>());
    }
}

/// The one metric that `equation` gives for each item of a constructed recording.
fn constructed(file: &str, equation: &str) -> Vec<Value> {
    let xml = format!("<set symbol_name='S'><counter symbol_name='M' data_type='uint64' equation='{equation}'/></set>");
    let file = format!("oa/constructed/{file}.perf");
    gpuspec(&["oa", "metrics", &file, "--metrics", "-", "--set", "S", "--json"], xml).exits(0).lines()
}

const NANOSECONDS: &str = "GPU_TIME 0 READ 1000000000 UMUL $GpuTimestampFrequency UDIV";

#[test]
fn time_is_right_where_reports_count_faster_than_the_command_streamer() {
    for file in ["dg2-10ms", "pvc-10ms"] {
        let item = &constructed(file, NANOSECONDS)[0];
        let times = [&item["metrics"]["M"], &item["begin_cpu_ns"], &item["end_cpu_ns"]].map(number);
        assert_eq!(times, [10_000_000, 1_002_000_000, 1_012_000_000], "{file}");
    }
}

#[test]
fn idle_time_and_markers_are_no_contexts() {
    let outline = |file| {
        let items = constructed(file, NANOSECONDS);
        json!(items.iter().map(|item| [&item["context"], &item["metrics"]["M"]]).collect::<Vec<_>>())
    };
    assert_eq!(outline("tgl-xe-idle"), json!([["0x5", 1_000_000], [null, 9_000_000]]));
    assert_eq!(outline("lnl-marker"), json!([["0x5", 4_000_000]]));
    let run = gpuspec(&["oa", "sum", NOISE, "--layout", A32, "--by-context"], []).exits(0);
    assert!(run.stderr.contains("idle time may count to a context"));
}

#[test]
fn xes_row_of_cores_gives_slices_and_nothing_gives_engines() {
    let cases = [
        ("lnl-full", "$VectorEngineThreadsCount", json!(8)),
        ("lnl-full", "$ComputeEngineTotalCount", Value::Null),
        ("bmg-pipe", "$SliceTotalCount", json!(5)),
        ("bmg-pipe", "$ColorPipeTotalCount", json!(10)),
        ("dg2g11-xe", "$GtSlice2XeCore0", json!(1)),
        ("dg2g11-xe", "$GtSlice0XeCore0", json!(0)),
    ];
    for (file, variable, value) in cases {
        assert_eq!(constructed(file, variable)[0]["metrics"]["M"], value, "{variable} of {file}");
    }
}

#[test]
fn csv_has_the_chosen_counters_in_order() {
    let run = metrics(TINY, &["--csv", "--counters", "gputime, CsThreads"]).exits(0);
    let rows: Vec<_> = run.text().lines().collect();
    assert!(rows[0].starts_with("context,") && rows[0].ends_with(",GpuTime,CsThreads"));
    assert!(rows[1].starts_with("0xd4a0,0,") && rows[1].ends_with(",4236666,811291"));
    assert_eq!(rows.len(), 5);
    assert!(metrics(TINY, &["--counters", "GpuBussy"]).exits(2).stderr.contains("did you mean `GpuBusy`?"));
}

#[test]
fn a_trace_plots_each_context_until_it_stops() {
    let run = metrics(TINY, &["--trace", "-", "--counters", "CsThreads"]).exits(0);
    let trace: Value = serde_json::from_slice(&run.bytes).unwrap();
    let events = trace["traceEvents"].as_array().unwrap();
    let pid = &events.iter().find(|event| event["args"]["name"] == "context 0xd4a0").unwrap()["pid"];
    let plot = events.iter().filter(|event| event["ph"] == "C" && event["pid"] == *pid);
    let points: Vec<_> = plot.map(|event| (event["ts"].as_f64().unwrap(), number(&event["args"]["threads"]))).collect();
    let microseconds = |ns: u64| ns as f64 / 1000.0;
    assert_eq!(points[..2], [(microseconds(0x1f1f_6a95_e555), 811_291), (microseconds(0x1f1f_6ad6_8b03), 0)]);
    assert_eq!(events.iter().filter(|event| event["ph"] == "X").count(), 4);
}

#[test]
fn a_trace_and_rows_cannot_share_standard_output() {
    let run = metrics(TINY, &["--trace", "-", "--csv"]).exits(2);
    assert!(run.bytes.is_empty() && run.stderr.contains("give --trace a file"), "{}", run.stderr);
}

#[test]
fn a_cut_recording_gives_what_it_holds() {
    let cut = &sample_bytes(TINY)[..OPENING + 10 * 264 + 99];
    let run = gpuspec(&["oa", "sum", "-", "--json"], cut).exits(1);
    assert!(run.lines()[0]["reports"] == 10 && run.stderr.contains("offset 3064"), "{}", run.stderr);
    let lines = gpuspec(&["oa", "metrics", "-", "--metrics", "oa", "--json"], cut).exits(1).lines();
    assert_eq!((&lines[0]["metrics"]["CsThreads"], &lines[0]["cpu_extrapolated"]), (&json!(811_291), &json!(true)));
    assert_eq!(lines.last().unwrap()["last_report"], 9);
}

#[test]
fn the_wrong_set_is_named_and_refused() {
    let set = |name: &str, chipset: &str| format!("<metrics><set symbol_name='{name}' chipset='{chipset}'/></metrics>");
    assert!(with_xml(&set("Other", "TGLGT2"), &[]).exits(2).stderr.contains("no metric set `ComputeBasic`"));
    assert!(with_xml(&set("ComputeBasic", "HSW"), &[]).exits(2).stderr.contains("not for this GPU, TGLGT2"));
    assert!(with_xml(&set("ComputeBasic", "TGLGT2"), &[]).exits(0).stderr.contains("recorded with set 397a46d9"));
    assert!(metrics(NOISE, &["--layout", A32]).exits(2).stderr.contains("give --set with one of"));
    let lines = metrics(NOISE, &["--layout", A32, "--set", "ComputeBasic", "--json"]).exits(0).lines();
    let total: u64 = lines.iter().map(|line| number(&line["metrics"]["CsThreads"])).sum();
    assert_eq!(total, upstream_sums(NOISE)["A4"]);
}

#[test]
fn a_bad_equation_spares_the_other_metrics_and_names_stay_text() {
    let xml = "<metrics><set symbol_name='ComputeBasic'>
        <counter symbol_name='Bad' data_type='uint64' equation='1 UADD'/>
        <counter symbol_name='=a,\"\u{1b}' data_type='uint64' equation='A 4 READ'/></set></metrics>";
    let run = with_xml(xml, &["--json"]).exits(1);
    assert_eq!(run.lines()[0]["metrics"], json!({ "=a,\"\u{1b}": 811_291, "Bad": null }));
    assert!(run.stderr.contains("set ComputeBasic: line 2: bad equation of Bad: `UADD` needs"), "{}", run.stderr);
    assert!(with_xml(xml, &["--csv"]).text().contains(r#","'=a,""\u{1b}",Bad"#));
    assert!(!with_xml(xml, &[]).text().contains('\u{1b}'));
}

#[test]
fn files_encode_back() {
    let files: [&[&str]; 4] =
        [&[LOST], &["oa/sim-lnl-xe.perf.zst"], &[NOISE, "--layout", A32], &[NOISE, "--layout", "A12"]];
    for args in files {
        let dump = gpuspec(&[&["dump", "--json"], args].concat(), []).exits(0);
        assert!(gpuspec(&["encode", "-", "-o", "-"], dump.bytes).exits(0).bytes == sample_bytes(args[0]), "{args:?}");
    }
}

#[test]
fn bit_25_means_what_the_generation_says() {
    let mut report = [0; 256];
    report[3] = 2;
    let set_flags = |generation: &str| -> Vec<String> {
        let args = ["dump", "-", "--format", "oa", "--layout", A32, "--gen", generation, "--json"];
        let fields = gpuspec(&args, report).exits(0).lines()[1]["fields"].take();
        fields.as_object().unwrap().iter().filter(|(_, value)| **value == true).map(|(name, _)| name.clone()).collect()
    };
    assert_eq!(set_flags("gen8"), ["context_valid"]);
    assert_eq!(set_flags("gen12"), ["reason_mmio_trigger"]);
    assert!(set_flags("any").is_empty());
}

#[test]
fn an_edit_to_a_decoded_report_is_not_dropped_silently() {
    let mut lines = gpuspec(&["dump", TINY, "--json"], []).exits(0).lines();
    assert_eq!(lines[5]["decoded"]["fields"]["timestamp"], 0xb2f9_c000_u32);
    lines[5]["decoded"]["fields"]["timestamp"] = json!(1);
    assert!(gpuspec(&["encode", "-", "-o", "-"], jsonl(&lines)).exits(1).stderr.contains("line 6: decoded"));
}
