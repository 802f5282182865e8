//! Dumps of seeded packets that version 1 wrote. Each must encode to its bytes, whatever has become of its layouts.

mod common;

use std::fs;

use common::{gpuspec, sample, sample_bytes};

const FOLDER: &str = "stored/v1/seeded";

#[test]
fn version_1_dumps_of_every_opcode_and_generation_still_encode() {
    let names = fs::read_dir(sample(FOLDER)).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let stems: Vec<_> = names.filter_map(|name| Some(name.strip_suffix(".jsonl.zst")?.to_owned())).collect();
    assert_eq!(stems.len(), 18);
    for stem in stems {
        let encoded = gpuspec(&["encode", &format!("{FOLDER}/{stem}.jsonl.zst"), "-o", "-"], "").exits(0);
        assert!(encoded.bytes == sample_bytes(&format!("{FOLDER}/{stem}.bin.zst")), "{stem}");
    }
}

/// Version 1 had `sh_mem_bases` a word earlier than `kfd_pm4_headers_vi.h` does.
#[test]
fn the_version_says_what_a_field_means() {
    let sh_mem_bases_at = |version: u32| {
        let dump = format!(
            "{{\"format\":\"pm4\",\"gen\":\"gfx8\",\"version\":{version}}}\n\
             {{\"name\":\"MAP_PROCESS\",\"fields\":{{\"sh_mem_bases\":17}}}}\n"
        );
        let bytes = gpuspec(&["encode", "-", "-o", "-"], dump).exits(0).bytes;
        bytes.chunks(4).position(|word| word == [17, 0, 0, 0])
    };
    assert_eq!([sh_mem_bases_at(1), sh_mem_bases_at(2)], [Some(3), Some(4)]);
}
