//! Cut and damaged files give errors, and never a panic or a hang.

#[path = "../common/mod.rs"]
mod common;
mod limits;
mod targets;

use common::{gpuspec, sample, sample_bytes};
use fastrand::Rng;

/// Runs `target` on every cut of `bytes`, and on copies with a few bytes changed.
fn cut_and_flip(target: targets::Target, bytes: &[u8]) {
    (0..=bytes.len()).for_each(|end| target(&bytes[..end]));
    flip(target, bytes, 300);
}

fn flip(target: targets::Target, bytes: &[u8], copies: u64) {
    for seed in 0..copies {
        let (mut rng, mut damaged) = (Rng::with_seed(seed), bytes.to_vec());
        for _ in 0..rng.usize(1..=3) {
            let byte = &mut damaged[rng.usize(..bytes.len())];
            *byte = [*byte ^ 1 << rng.u8(..8), rng.u8(..), 0, u8::MAX][rng.usize(..4)];
        }
        target(&damaged);
    }
}

/// The first records of a sample, up to about `size` bytes, and then one of each other name.
fn excerpt(name: &str, options: &[&str], size: u64) -> Vec<u8> {
    let (bytes, mut seen) = (sample_bytes(name), std::collections::HashSet::new());
    let lines = gpuspec(&[&["dump", name, "--json"], options].concat(), "").exits(0).lines();
    let places = lines[1..]
        .iter()
        .map(|line| (line["offset"].as_u64().unwrap(), line["size"].as_u64().unwrap(), line["name"].to_string()));
    let kept = places
        .filter(|(offset, length, name)| (seen.insert(name.clone()) && *length < 1000) | (offset + length <= size));
    kept.flat_map(|(offset, length, _)| bytes[offset as usize..][..length as usize].to_vec()).collect()
}

#[test]
fn pm4() {
    cut_and_flip(targets::pm4, &excerpt("pm4/gfx9-radv-compute.pm4", &["--gen", "gfx9"], 100));
}

#[test]
fn pm4_forms() {
    flip(targets::pm4_forms, &sample_bytes("pm4/simulated-hang.devcoredump.txt"), 40);
    for name in ["fault.devcoredump.txt", "sdma-timeout.devcoredump.txt", "dmesg-fault.txt", "mesa26.trace.log"] {
        let bytes = sample_bytes(&format!("pm4/hangs/{name}"));
        (0..bytes.len()).step_by(37).for_each(|end| targets::pm4_forms(&bytes[..end]));
        flip(targets::pm4_forms, &bytes, 20);
    }
}

#[test]
fn sdma() {
    cut_and_flip(targets::sdma, &sample_bytes("sdma/gfx103-radv-copies.sdma"));
    cut_and_flip(targets::sdma, &sample_bytes("sdma/gfx12-linux-jobs.sdma"));
}

#[test]
fn aql() {
    cut_and_flip(targets::aql, &sample_bytes("sdma/constructed.aql"));
}

#[test]
fn paste() {
    for text in include_str!("../paste/tools.txt").split("$ ") {
        flip(targets::paste, text.as_bytes(), 40);
    }
    cut_and_flip(targets::paste, b"u32 a[3] = { /* a */ 0xc0002f00u,\n#if 0\n1,\n#endif\n64, 0x0 };");
    cut_and_flip(targets::paste, b"[ 1.5] DW0=0xc0002f00 DW1=0x1\nJan 4 12:00:01 a b[1]: DW2=0x00000002");
}

#[test]
fn aub() {
    cut_and_flip(targets::aub, &excerpt("aub/aubstream-tgl-tiny.aub.zst", &[], 200));
}

#[test]
fn aub_walk() {
    flip(targets::aub_walk, &sample_bytes("aub/aubstream-tgl-tiny.aub.zst"), 100);
}

#[test]
fn intel_hang() {
    for name in ["zlib.error.txt", "no-vm.devcoredump.txt"] {
        let bytes = sample_bytes(&format!("intel-hangs/{name}"));
        (0..bytes.len()).step_by(9).for_each(|end| targets::intel_hang(&bytes[..end]));
        flip(targets::intel_hang, &bytes, 40);
    }
    let listing = ["register-excerpt.txt", "igt-listing.txt"].map(|name| sample_bytes(&format!("intel-hangs/{name}")));
    flip(targets::intel_hang, &listing.concat(), 40);
}

#[test]
fn oa() {
    cut_and_flip(targets::oa, &sample_bytes("oa/sim-a32u40-noise.oa")[..600]);
}

#[test]
fn perf() {
    cut_and_flip(targets::perf, &excerpt("oa/sim-tgl-tiny.perf", &[], 1000));
}

#[test]
fn visa() {
    cut_and_flip(targets::visa, &sample_bytes("visa/tiny-tgllp.dbg"));
    flip(targets::visa, &sample_bytes("visa/recursion-dg2.dbg"), 50);
}

#[test]
fn rgp() {
    cut_and_flip(targets::rgp, &excerpt("rgp/radv-navi10.rgp", &[], 0));
    flip(targets::rgp, &sample_bytes("rgp/radv-navi10.rgp"), 200);
}

#[test]
fn rdf() {
    cut_and_flip(targets::rdf, &sample_bytes("rdf/constructed.rdf"));
}

#[test]
fn json() {
    cut_and_flip(targets::json, &gpuspec(&["dump", "visa/handmade-negative.dbg", "--json"], "").exits(0).bytes);
}

#[test]
fn equations() {
    flip(targets::equations, &sample_bytes("oa/metrics.xml"), 200);
}

#[test]
fn specs() {
    const SEED: &str = include_str!("seed.yaml");
    // Damage to a spec that is refused anyway would never reach the emitters.
    if let Err(errors) = gpuspec_codegen::compile(&[gpuspec_codegen::Source::new("seed/spec.yaml", SEED)]) {
        panic!("{errors}");
    }
    flip(targets::spec, SEED.as_bytes(), 200);
}

/// Inputs that fuzzing found, in a folder for each target.
#[test]
fn regressions() {
    for folder in std::fs::read_dir(sample("regressions"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_dir())
    {
        let (_, target) = targets::ALL.iter().find(|(name, _)| folder.ends_with(name)).unwrap();
        std::fs::read_dir(folder).unwrap().for_each(|file| target(&std::fs::read(file.unwrap().path()).unwrap()));
    }
}
