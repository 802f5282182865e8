//! Registers by name and field in MI commands and in `explain`.

use crate::assert_has;
use crate::common::gpuspec;

fn dump(generation: &str, engine: &str, words: &str) -> String {
    gpuspec(&["dump", "-", "--format", "batch", "--gen", generation, "--engine", engine], words).exits(0).text().into()
}

#[test]
fn a_written_register_has_its_name_and_fields() {
    let text = dump("gen9", "render", "11000001 00007034 60000121");
    assert_has(&text, "L3CNTLREG");
    assert_has(&text, "slm_enable=1 urb_allocation=16");
}

#[test]
fn an_offset_counts_from_the_engine_s_base_and_a_high_word_has_its_own_name() {
    let text = dump("gen12", "copy", "11080003 00000608 00000001 0000060c 00000002");
    assert_has(&text, "0x22608  CS_GPR1 ");
    assert_has(&text, "0x2260c  CS_GPR1_UDW ");
}

#[test]
fn a_command_with_no_value_names_its_registers() {
    assert_has(&dump("gen12", "render", "14880002 00000500 00001000 00000000"), "register_address=GPGPU_DISPATCHDIMX");
    assert_has(&dump("gen9", "render", "12000002 00002358 00001000 00000000"), "register_address=TIMESTAMP");
    assert_has(
        &dump("gen12", "compute", "15040001 00000600 00002400"),
        "source_register_address=CS_GPR0  destination_register_address=MI_PREDICATE_SRC0",
    );
}

#[test]
fn names_encode_again_and_an_edit_to_a_register_s_field_is_applied() {
    let words = |words: &[u32]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let batch = |mask| words(&[0x1108_0003, 0x244, mask, 0x604, 2, 0x1488_0002, 0x500, 0x1000, 0]);
    let args = ["dump", "-", "--json", "--format", "batch", "--gen", "gen12", "--engine", "compute"];
    let json = gpuspec(&args, batch(0x8_0008)).exits(0).text().to_owned();
    let encode = |json: String| gpuspec(&["encode", "-", "-o", "-"], json);
    assert_eq!(encode(json.clone()).exits(0).bytes, batch(0x8_0008));
    assert_eq!(
        encode(json.replace(r#""save_inhibit":false"#, r#""save_inhibit":true"#)).exits(0).bytes,
        batch(0x8_000c)
    );
    assert_has(&encode(json.replace("DISPATCHDIMX", "DISPATCHDIMY")).exits(1).stderr, "`register_names`");
}

#[test]
fn each_engine_has_its_own_instdone() {
    let explain = |engine| gpuspec(&["explain", "INSTDONE", "0xffdffffb", "--gen", "gen125", "--engine", engine], "");
    assert_has(explain("render").exits(0).text(), "vs_done");
    assert!(!explain("compute").exits(0).text().contains("vs_done"));
}
