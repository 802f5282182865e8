//! Huge counts, bombs and failing files.

use std::io::{self, Read, Write};
use std::process::Command;

use gpuspec::capture::{Capture, Input, Options};

use crate::common::{gpuspec, sample, sample_bytes};

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

#[test]
fn a_huge_count_is_checked_against_the_input() {
    // One object with no name, whose list of index pairs claims 4 billion elements.
    let file = [&words(&[0xdead_d010])[..], &[1, 0, 0, 0], &words(&[0, 0, u32::MAX])].concat();
    let run = gpuspec(&["dump", "-", "--gen", "r1"], file).exits(1);
    assert!(run.stderr.contains("offset 6"), "{}", run.stderr);
}

#[test]
fn a_record_over_the_limit_is_refused_before_it_is_read() {
    let block = words(&[0xe0c1_0003, 1, 0, 0, 0xffff_fff0]);
    let input = Input::new("a.aub", io::Cursor::new(block).chain(io::repeat(0))).unwrap();
    let error = Capture::open(input, &Options::default()).unwrap().summarise().error.unwrap();
    assert!(error.to_string().contains("over the limit of 33554432"), "{error}");
}

#[test]
fn a_compression_bomb_is_streamed() {
    // 64 MiB of the longest NOP, in 20 kB.
    let nop = [words(&[0xfffe_1000]), vec![0; 0xfffc]].concat();
    let bomb = zstd::encode_all(&nop[..], 3).unwrap().repeat(1024);
    let run = gpuspec(&["stats", "-", "--format", "pm4", "--gen", "gfx9", "--json"], bomb).exits(0);
    assert_eq!(run.lines()[0]["by_name"]["NOP"]["count"], 1024);
}

#[test]
fn a_cut_compressed_file_gives_what_it_holds() {
    let packed = std::fs::read(sample("aub/neo-skl-saxpy.aub.zst")).unwrap();
    let run = gpuspec(&["dump", "-", "--json"], &packed[..packed.len() - 50]).exits(1);
    assert!(run.lines().len() > 10 && run.stderr.contains("offset"), "{}", run.stderr);
}

#[test]
fn a_file_that_shrinks_is_an_error() {
    let mut file = tempfile::Builder::new().suffix(".pm4").tempfile().unwrap();
    file.write_all(&words(&[0xffff_1000]).repeat(1 << 20)).unwrap();
    let options = Options { generation: Some("gfx9".into()), ..Options::default() };
    let mut capture = Capture::open(Input::open(file.path()).unwrap(), &options).unwrap();
    file.as_file().set_len(1 << 20).unwrap();
    assert!(capture.summarise().error.unwrap().to_string().contains("shrank"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let mut dump = Command::new(env!("CARGO_BIN_EXE_gpuspec"));
    let output = dump
        .arg("dump")
        .arg(sample("visa/tiny-tgllp.dbg"))
        .stdout(std::fs::File::create("/dev/full").unwrap())
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("No space left"));
}

/// A limit on file size fails a write just as a full disk does.
#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_old_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.jsonl"), gpuspec(&["dump", "rgp/radv-navi10.rgp", "--json"], "").bytes)
        .unwrap();
    std::fs::write(folder.path().join("out"), "old").unwrap();
    let script = r#"trap "" XFSZ; ulimit -f 1; exec "$0" encode a.jsonl -o out"#;
    let output =
        Command::new("sh").args(["-c", script, env!("CARGO_BIN_EXE_gpuspec")]).current_dir(&folder).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"), "{output:?}");
    assert_eq!(std::fs::read(folder.path().join("out")).unwrap(), b"old");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_closed_pipe_ends_quietly_and_hides_no_difference() {
    let [a, b] = ["aub/neo-skl-saxpy.aub.zst", "aub/anv-tgl-compute.aub.zst"];
    for (args, status) in [(&["dump", a][..], 0), (&["diff", a, b], 1)] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(env!("CARGO_BIN_EXE_gpuspec"));
        let output = command.args(args).current_dir(sample("")).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(status), Vec::new()));
    }
}

#[test]
fn damage_is_placed_after_all_that_precedes_it() {
    let stream = &sample_bytes("pm4/gfx9-radv-compute.pm4")[..0x4c + 10];
    let run = gpuspec(&["dump", "-", "--format", "pm4", "--gen", "gfx9", "--json"], stream).exits(1);
    assert_eq!(Vec::from_iter(run.lines().iter().filter_map(|line| line["offset"].as_u64())), [0, 20, 32, 48, 64]);
    let message = "damaged at offset 76 (0x4c): ACQUIRE_MEM is cut short: it needs 28 bytes and the input has 10 left";
    assert_eq!(run.stderr, format!("gpuspec: standard input: {message}\n"));
    assert_eq!(run.lines()[6], serde_json::json!({ "damage": message }));
}
