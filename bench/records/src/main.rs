//! Counts the instructions that generated code takes for every record, by running itself under callgrind.

mod cases;

use std::error::Error;
use std::hint::black_box;
use std::process::{self, Command};
use std::{env, fs};

use cases::{CASES, JOBS};

/// Below this, the cost of a record as a whole hides that of its fields.
const FEWEST_FIELDS: usize = 4;
const WORST_SHOWN: usize = 10;

fn main() -> Result<(), Box<dyn Error>> {
    if env::args().nth(1).as_deref() == Some("--counted") {
        run_all();
        return Ok(());
    }
    let counts = count_all()?;
    for (number, job) in JOBS.iter().enumerate() {
        let each = CASES.iter().zip(counts.iter().skip(number).step_by(JOBS.len()));
        let mut rows: Vec<_> = each.filter_map(|(case, &count)| Some((case, count?, case.fields[number]))).collect();
        let refused = CASES.len() - rows.len();
        rows.retain(|&(_, _, fields)| fields >= FEWEST_FIELDS);
        let cost = |count: u64, fields: usize| count as f64 / fields as f64;
        rows.sort_by(|a, b| cost(b.1, b.2).total_cmp(&cost(a.1, a.2)));
        let Some(&(_, count, fields)) = rows.get(rows.len() / 2) else { continue };
        println!("\n{job}: {} records, and {refused} that refuse the values", rows.len());
        println!("  {:6.1} instructions a field is the median", cost(count, fields));
        for &(case, count, fields) in rows.iter().take(WORST_SHOWN) {
            println!("  {:6.1} {}.{} ({count} for {fields})", cost(count, fields), case.format, case.record);
        }
    }
    Ok(())
}

/// Callgrind counts what this function runs, and writes a total each time that it returns.
#[inline(never)]
fn counted_job(job: &mut dyn FnMut() -> bool) -> bool {
    black_box(black_box(job)())
}

/// Runs an empty job and then every other, and prints whether each succeeded.
fn run_all() {
    let mut run = |job: &mut dyn FnMut() -> bool| println!("{}", counted_job(job));
    run(&mut || true);
    CASES.iter().for_each(|case| (case.run)(&mut run));
}

/// The instructions of each job that succeeded, less those of an empty one.
fn count_all() -> Result<Vec<Option<u64>>, Box<dyn Error>> {
    let path = env::temp_dir().join(format!("gpuspec-callgrind-{}", process::id()));
    let function = concat!(env!("CARGO_CRATE_NAME"), "::counted_job");
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--combine-dumps=yes"])
        .args([format!("--toggle-collect={function}"), format!("--dump-after={function}")])
        .arg(format!("--callgrind-out-file={}", path.display()))
        .args([env::current_exe()?, "--counted".into()])
        .output()
        .map_err(|error| format!("valgrind: {error}"))?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    let profile = fs::read_to_string(&path)?;
    fs::remove_file(path)?;
    let mut totals = profile.lines().filter_map(|line| line.strip_prefix("totals: ")?.parse::<u64>().ok());
    let empty = totals.next().ok_or("callgrind counted nothing")?;
    let outcomes = str::from_utf8(&output.stdout)?.lines().skip(1);
    Ok(totals.zip(outcomes).map(|(total, outcome)| (outcome == "true").then(|| total.saturating_sub(empty))).collect())
}
