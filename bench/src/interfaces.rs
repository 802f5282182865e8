//! Every format through every interface, against its own text dump.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::inputs::{Format, Input};
use crate::library;

const COLUMNS: [&str; 8] = ["json out", "json in", "diff", "pipe", "zstd", "views", "values", "encode"];

/// One input on disk, and the program to run on it.
struct Case<'a> {
    program: &'a Path,
    input: &'a Input,
    folder: tempfile::TempDir,
}

/// A time, and the greater of the bytes read and written.
#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    bytes: u64,
}

pub fn run(formats: &[Format]) {
    let program = built_program();
    println!("\nThe text dump, then time per byte read or written (whichever is more) as a multiple of the dump's.");
    println!("For a small file, milliseconds.\n");
    println!(
        "{:<11}{:>11}{:>9}{:>7}{}",
        "",
        "bytes",
        "text ms",
        "MB/s",
        COLUMNS.map(|name| format!("{name:>9}")).concat()
    );
    for input in formats.iter().flat_map(|format| format.inputs()) {
        let case = Case {
            program: &program,
            input: &input,
            folder: tempfile::tempdir().expect("there is a temporary folder"),
        };
        let (text, others) = case.costs().expect("the temporary folder can be written");
        let per_byte = |cost: &Cost| cost.seconds / cost.bytes as f64;
        let cell =
            |cost: &Cost| if input.size == "small" { cost.seconds * 1e3 } else { per_byte(cost) / per_byte(&text) };
        let cells: String = others.iter().map(|cost| format!("{:>9.2}", cell(cost))).collect();
        let (name, rate) = (input.format.name(), 1e-6 / per_byte(&text));
        println!("{name:<5}{:<6}{:>11}{:>9.1}{rate:>7.0}{cells}", input.size, input.bytes.len(), text.seconds * 1e3);
    }
}

fn built_program() -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let build = Command::new(env!("CARGO"))
        .args(["build", "--release", "-p", "gpuspec-cli", "--target-dir", "target"])
        .current_dir(&root)
        .status();
    assert!(build.is_ok_and(|status| status.success()), "the program does not build");
    root.join("target/release/gpuspec")
}

impl Case<'_> {
    fn costs(&self) -> io::Result<(Cost, Vec<Cost>)> {
        let (bytes, size) = (&self.input.bytes, self.input.bytes.len() as u64);
        let name = format!("a.{}", self.input.format.name().replace("visa", "dbg"));
        let (packed, edited) = (format!("{name}.zst"), format!("edited-{name}"));
        fs::write(self.path(&name), bytes)?;
        fs::write(self.path(&packed), zstd::encode_all(&bytes[..], 3)?)?;
        self.command(&["dump", &name, "--json"]).stdout(File::create(self.path("a.jsonl"))?).status()?;
        self.write_without_some_records(&edited)?;
        let text = self.time(size, || self.command(&["dump", &name]))?;
        let mut others = vec![
            self.time(size, || self.command(&["dump", &name, "--json"]))?,
            self.time(fs::metadata(self.path("a.jsonl"))?.len(), || self.bare(&["encode", "a.jsonl", "-o", "out"]))?,
            self.time(2 * size, || self.command(&["diff", &name, &edited]))?,
            self.time(size, || self.piped(&name))?,
            self.time(size, || self.command(&["dump", &packed]))?,
        ];
        others.extend(library::times(self.input).into_iter().map(|seconds| Cost { seconds, bytes: size }));
        Ok((text, others))
    }

    /// Gives `diff` something to find: every thousandth record is gone.
    fn write_without_some_records(&self, name: &str) -> io::Result<()> {
        use io::{BufRead, Write};
        let mut encode = self.bare(&["encode", "-", "-o", name]).stdin(Stdio::piped()).spawn()?;
        let mut sink = io::BufWriter::new(encode.stdin.take().expect("the input is piped"));
        for (_, line) in io::BufReader::new(File::open(self.path("a.jsonl"))?)
            .lines()
            .enumerate()
            .filter(|(index, _)| index % 1000 != 5)
        {
            writeln!(sink, "{}", line?)?;
        }
        drop(sink);
        assert!(encode.wait()?.success(), "the edited dump does not encode");
        Ok(())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn bare(&self, args: &[&str]) -> Command {
        let mut command = Command::new(self.program);
        command.args(args).current_dir(self.folder.path()).stderr(Stdio::null());
        command
    }

    fn command(&self, args: &[&str]) -> Command {
        self.bare(&[args, self.input.options].concat())
    }

    #[expect(clippy::zombie_processes, reason = "`cat` ends with the dump, and the benchmark soon after")]
    fn piped(&self, name: &str) -> Command {
        let cat = Command::new("cat").arg(self.path(name)).stdout(Stdio::piped()).spawn().expect("`cat` runs");
        let mut command = self.command(&["dump", "-", "--format", &self.input.format.name()]);
        command.stdin(cat.stdout.expect("the output is piped"));
        command
    }

    /// The best of some runs with the output thrown away, after one that counts it.
    fn time(&self, read: u64, command: impl Fn() -> Command) -> io::Result<Cost> {
        let mut counted = command().stdout(Stdio::piped()).spawn()?;
        let written = io::copy(&mut counted.stdout.take().expect("the output is piped"), &mut io::sink())?;
        assert!(matches!(counted.wait()?.code(), Some(0 | 1)), "{:?} fails", command());
        let mut seconds = f64::MAX;
        for _ in 0..if self.input.size == "small" { 20 } else { 3 } {
            let (mut command, start) = (command(), Instant::now());
            command.stdout(Stdio::null()).status()?;
            seconds = seconds.min(start.elapsed().as_secs_f64());
        }
        Ok(Cost { seconds, bytes: read.max(written) })
    }
}
