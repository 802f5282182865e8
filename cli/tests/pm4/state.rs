//! `dump --state`.

use serde_json::Value;

use crate::{bytes, dump, list, number, packets};

const DRAW: [u32; 3] = [0xc001_2d00, 3, 2];
const DISPATCH: [u32; 5] = [0xc003_1502, 1, 1, 1, 1];

/// At each draw and dispatch, `NAME=value` with `*` if changed and `?` if uncertain.
fn states_of(input: Vec<u8>) -> Vec<String> {
    let register = |register: &Value| {
        let value = number(&register["value"]).map_or("unknown".into(), |value| format!("{value:x}"));
        let mark = |key, when: bool, mark| if register[key] == when { mark } else { "" };
        format!(
            "{}={value}{}{}",
            register["name"].as_str().unwrap(),
            mark("changed", true, "*"),
            mark("certain", false, "?")
        )
    };
    let run = dump("gfx103", input, &["--state", "--only", "DRAW_INDEX_AUTO,DISPATCH_DIRECT"]).exits(0);
    packets(&run).iter().map(|packet| Vec::from_iter(list(&packet["state"]).iter().map(register)).join(" ")).collect()
}

fn states(packets: &[&[u32]]) -> Vec<String> {
    states_of(bytes(&packets.concat()))
}

const fn target_mask(value: u32) -> [u32; 3] {
    [0xc001_6900, 0x8e, value]
}

#[test]
fn draws_and_dispatches_each_see_their_own_registers() {
    let shader = [0xc001_7600, 0x20c, 0x18];
    let seen = states(&[&target_mask(15), &shader, &DRAW, &DISPATCH, &target_mask(15), &DRAW, &target_mask(1), &DRAW]);
    assert_eq!(seen, ["CB_TARGET_MASK=f*", "COMPUTE_PGM_LO=18*", "CB_TARGET_MASK=f", "CB_TARGET_MASK=1*"]);
}

#[test]
fn values_from_memory_are_unknown() {
    let load = [0xc003_9f00, 0x1000, 0, 0x8e, 1];
    assert_eq!(states(&[&target_mask(15), &load, &DRAW]), ["CB_TARGET_MASK=unknown*"]);
    let (vertex_base, indirect_draw) = ([0xc001_7600, 0x4e, 7], [0xc003_2400, 0, 0x4e, 0, 2]);
    assert_eq!(states(&[&vertex_base, &indirect_draw, &DRAW]), ["SPI_SHADER_USER_DATA_VS_2=unknown*"]);
}

#[test]
fn masked_writes_and_clear_state_take_effect() {
    let [clear, push, pop] = [0, 1, 2].map(|command| [0xc000_1200, command]);
    let masked = [0xc002_5100, 0x8e, 0xf0, 0x5a];
    let seen = states(&[&target_mask(0xfff), &push, &masked, &DRAW, &pop, &DRAW, &clear, &DRAW]);
    assert_eq!(seen, ["CB_TARGET_MASK=f5f*", "CB_TARGET_MASK=fff*", ""]);
}

#[test]
fn writes_that_may_be_skipped_or_overwritten_are_uncertain() {
    let (skip_three, call) = ([0xc003_2200, 0x1000, 0, 0, 3], [0xc002_3f00, 0x1000, 0, 8]);
    let seen = states(&[&skip_three, &target_mask(1), &DRAW, &target_mask(1), &DRAW, &call, &DRAW]);
    assert_eq!(seen, ["CB_TARGET_MASK=1*?", "CB_TARGET_MASK=1", "CB_TARGET_MASK=1?"]);
}

#[test]
fn state_flows_into_a_called_buffer_and_back() {
    let seen = states_of(crate::hang::NESTED.into());
    assert_eq!(seen, ["VGT_PRIMITIVE_TYPE=6*", "VGT_PRIMITIVE_TYPE=4*", "VGT_PRIMITIVE_TYPE=4"]);
}
