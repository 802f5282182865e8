//! Metric XML, its arithmetic and its device variables.

use gpuspec::perf::metrics::MetricValue::{Float, Integer};
use gpuspec::perf::metrics::{Evaluator, MetricSet, MetricValue, SetFit, Unavailable, Variables};

use crate::recording::{Recording, SKYLAKE, sample};

const METEOR_LAKE: u32 = 0x7d55;

fn counter(name: &str, data_type: &str, equation: &str) -> String {
    let equation = equation.replace('&', "&amp;").replace('<', "&lt;");
    format!("<counter symbol_name='{name}' data_type='{data_type}' equation='{equation}'/>\n")
}

fn evaluator(counters: &str, names: &[&str]) -> Evaluator {
    let sets = MetricSet::read_all(format!("<metrics><set>\n{counters}</set></metrics>").as_bytes()).unwrap();
    let source = Recording::new(SKYLAKE).topology(&[0b101]).source();
    Evaluator::new(&sets[0], names, &source, &Variables::of(&source)).unwrap()
}

/// The value when the time is 2^40 ticks, the clock 2^50, and A0 to A3 are 0, 7, 2 and 2^64 - 1.
fn value(data_type: &str, equation: &str) -> Option<MetricValue> {
    let others = counter("Half", "float", "A 1 READ 2 FDIV") + &counter("Floor", "uint64", "$Half");
    let totals = [1 << 40, 1 << 50, 0, 7, 2, u64::MAX];
    evaluator(&(counter("X", data_type, equation) + &others), &["x"]).evaluate(&totals).values[0]
}

fn why(counters: &str) -> String {
    evaluator(counters, &["X"]).metrics()[0].unavailable.as_ref().unwrap().to_string()
}

#[test]
fn operands_choose_the_arithmetic() {
    let integers = [
        ("A 1 READ A 2 READ UDIV", 3),
        ("A 1 READ A 0 READ UDIV", 0),
        ("$Half 3 UMUL", 10),
        ("$Floor 3 UMUL", 9),
        ("7 $Half UDIV", 2),
        ("A 2 READ A 1 READ USUB", u64::MAX - 4),
        ("A 2 READ A 1 READ USUB 8 UADD", 3),
        ("A 1 READ 5 UMIN 0x3 AND 4 << 1 >> 1 OR", 9),
        ("A 1 READ 7 UGTE A 1 READ 7 ULTE && true ==", 1),
        ("A 1 READ 7 UGT A 1 READ 7 ULT UADD", 0),
        ("$EuCoresTotalCount $EuThreadsCount UMUL", 112),
        ("  a  1 read\t1 uadd ", 8),
    ];
    for (equation, want) in integers {
        assert_eq!(value("uint64", equation), Some(Integer(want)), "{equation}");
    }
    let floats =
        [("$Half 3 FMUL", 10.5), ("1 $Half FSUB", -2.5), ("A 1 READ 0 FDIV", 0.0), ("$Half 4 FMAX 1 FADD", 5.0)];
    for (equation, want) in floats {
        assert_eq!(value("float", equation), Some(Float(want)), "{equation}");
    }
}

#[test]
fn long_items_do_not_overflow() {
    let time = "GPU_TIME 0 READ 1000000000 UMUL $GpuTimestampFrequency UDIV";
    assert_eq!(value("uint64", time), Some(Integer(100 << 40)));
    let frequency = format!("GPU_CLOCK 0 READ 1000000000 UMUL {time} UDIV");
    assert_eq!(value("uint64", &frequency), Some(Integer(10_240_000_000)));
    assert_eq!(value("float", "A 3 READ 100 UMUL A 3 READ FDIV"), Some(Float(100.0)));
}

#[test]
fn a_result_that_does_not_fit_has_no_value() {
    assert_eq!(value("uint64", "A 3 READ 1 UADD"), None);
    assert_eq!(value("float", "A 3 READ A 3 READ UMUL 0 UMUL"), None);
    assert_eq!(value("float", "A 2 READ A 1 READ FSUB 100 UMUL"), None);
    assert_eq!(value("uint64", "A 1 READ 200 <<"), None);
}

#[test]
fn what_is_lacking_makes_a_metric_unavailable() {
    let through_another = counter("X", "float", "$Y 1 FADD") + &counter("Y", "float", "1 $L3BankTotalCount FDIV");
    assert!(why(&through_another).starts_with("`$L3BankTotalCount` is neither"));
    assert_eq!(why(&counter("X", "uint64", "A 36 READ")), "the reports have no counter `A 36`");
    assert_eq!(why(&counter("X", "uint64", "PERFCNT 0 READ")), "the reports have no counter `PERFCNT 0`");
}

#[test]
fn a_bad_equation_is_named_with_its_line() {
    let faults = [
        ("1 UADD", "`UADD` needs two values before it"),
        ("1 2", "it leaves 2 values, not one"),
        ("", "it is empty"),
        ("1 2 UMOD", "`UMOD` is not an operator, a bank, a number or a $name"),
        ("A READ", "`READ` needs a bank and a number before it"),
        ("A A 1 READ READ", "`READ` needs a constant number"),
        ("$Nothing $X UADD", "`$X` depends on itself"),
    ];
    for (equation, cause) in faults {
        let counters = counter("Good", "uint64", "1") + &counter("X", "uint64", equation);
        assert_eq!(why(&counters), format!("line 3: bad equation of X: {cause}"));
    }
    let chain: String = (0..5000).map(|n| counter(&format!("M{n}"), "uint64", &format!("$M{}", n + 1))).collect();
    assert!(why(&(counter("X", "uint64", "$M0") + &chain)).ends_with("metrics nest over 100 deep"));
}

#[test]
fn availability_leaves_metrics_out_and_picks_among_namesakes() {
    let on = |name: &str, mask: u8| {
        format!(
            "<counter symbol_name='{name}' data_type='uint64' equation='{mask}' availability='$SubsliceMask {mask} AND'/>"
        )
    };
    let counters = [on("B", 2), on("B", 4), on("C", 2), on("A", 1)].concat();
    assert_eq!(evaluator(&counters, &[]).evaluate(&[]).values, [Some(Integer(1)), Some(Integer(4))]);
    assert_eq!(evaluator(&counters, &["C"]).metrics()[0].unavailable, Some(Unavailable::NotOnDevice));
}

#[test]
fn variables_follow_the_topology() {
    let of = |device, subslices: &[u8]| Variables::of(&Recording::new(device).topology(subslices).source());
    let two_slices = of(SKYLAKE, &[0b011, 0b101]);
    let names = ["SubsliceMask", "SliceMask", "EuCoresTotalCount", "GtSlice1", "GtSlice2", "GpuMaxFrequency"];
    assert_eq!(names.map(|name| two_slices.get(name)), [Some(0b101_011), Some(3), Some(32), Some(1), Some(0), None]);
    let flat = of(METEOR_LAKE, &[0b0010_0001]);
    let names =
        ["GtSlice0XeCore0", "GtSlice0XeCore1", "GtSlice1XeCore0", "GtSlice1XeCore1", "GtXeCore5", "EuThreadsCount"];
    assert_eq!(names.map(|name| flat.get(name).unwrap()), [1, 0, 0, 1, 1, 8]);
}

/// The figures are those of Intel's Metrics Discovery.
#[test]
fn a_row_of_cores_is_cut_into_the_platforms_slices() {
    let names = ["SliceMask", "SliceTotalCount", "DepthPipeTotalCount", "GeometryPipeTotalCount", "EuThreadsCount"];
    let of = |device| {
        let variables = Variables::of(&Recording::new(device).topology(&[0b0011_0000]).source());
        assert_eq!(variables.get("VectorEnginePerXeCoreCount"), Some(8));
        assert_eq!(variables.get("ComputeEngineTotalCount"), None);
        names.map(|name| variables.get(name))
    };
    assert_eq!(of(0x9a49), [Some(1), Some(1), None, None, Some(7)], "Tiger Lake");
    assert_eq!(of(METEOR_LAKE), [Some(2), Some(1), None, None, Some(8)]);
    assert_eq!(of(0xe215), [2, 1, 2, 1, 8].map(Some), "Battlemage");
    assert_eq!(of(0xb080), [1, 1, 2, 1, 10].map(Some), "Panther Lake");
    assert_eq!(of(0xffff), [None; 5], "a GPU that is not known");
}

#[test]
fn a_set_for_arrow_lake_suits_it_under_either_name() {
    let source = Recording::new(0x7d67).source();
    let fit = |chipset: &str| MetricSet { chipset: chipset.into(), ..MetricSet::default() }.fit(&source);
    assert_eq!(["MTLGT2", "ARLGT1", "ARLGT2"].map(fit), [SetFit::Platform, SetFit::Unknown, SetFit::OtherPlatform]);
}

#[test]
fn xml_reads_the_same_however_it_was_saved() {
    let text = String::from_utf8(sample("metrics.xml")).unwrap();
    let want = MetricSet::read_all(text.as_bytes()).unwrap();
    assert_eq!((want.len(), want[0].definitions[1].line), (5, 7));
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(MetricSet::read_all(windows.as_bytes()).unwrap(), want);
    assert_eq!(MetricSet::read_all(&utf16).unwrap(), want);
    let cut = MetricSet::read_all(b"<metrics>\n<set>\n").unwrap_err();
    assert_eq!(cut.to_string(), "line 3: the file ends inside an element");
}
