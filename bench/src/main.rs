//! Times gpuspec. Every figure that matters is a ratio within one run.

mod pm4;
mod timing;
mod visa;

fn unpacked(name: &str) -> Vec<u8> {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
    zstd::decode_all(&std::fs::read(&path).expect("the input is in the repository")[..]).expect("the input unpacks")
}

fn main() {
    pm4::run(&pm4::common_packets(&unpacked("inputs/gfx103-large.pm4.zst")));
    visa::run(&unpacked("inputs/large.dbg.zst")[visa::HEADER..]);
}
