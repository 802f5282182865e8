//! The fields and registers that behaviour reads. Each is looked up in the spec as the crate compiles, so a rename
//! fails the build.
//!
//! Fields go by name, and not through the typed views, as a listing can omit words and a user's packet has no view.

use super::{FORMAT, layout};
use crate::Record;

/// The name of a field that `record` has.
pub(super) const fn field(record: &Record, name: &'static str) -> &'static str {
    let mut index = 0;
    while index < record.fields.len() {
        if is_same(record.fields[index].name, name) {
            return name;
        }
        index += 1;
    }
    panic!("the spec no longer has this field, which PM4's behaviour reads");
}

/// A tag that `record` has.
pub(super) const fn tag(record: &Record, name: &'static str) -> &'static str {
    let mut index = 0;
    while index < record.tags.len() {
        if is_same(record.tags[index], name) {
            return name;
        }
        index += 1;
    }
    panic!("the spec no longer has this tag, by which PM4's behaviour finds packets");
}

/// The name of a register that the spec has.
pub(super) const fn register(name: &'static str) -> &'static str {
    let mut index = 0;
    while index < FORMAT.registers.len() {
        if is_same(FORMAT.registers[index].name, name) {
            return name;
        }
        index += 1;
    }
    panic!("the spec no longer has this register, which PM4's behaviour reads");
}

const fn is_same(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b)
}

pub(super) const DRAW: &str = tag(&layout::DRAW_INDEX_AUTO, "draw");
pub(super) const DISPATCH: &str = tag(&layout::DISPATCH_DIRECT, "dispatch");
pub(super) const WAIT: &str = tag(&layout::WAIT_REG_MEM, "wait");
pub(super) const SYNC: &str = tag(&layout::ACQUIRE_MEM, "sync");
pub(super) const TRANSFER: &str = tag(&layout::DMA_DATA, "transfer");
pub(super) const CALL: &str = tag(&layout::INDIRECT_BUFFER, "call");
pub(super) const FENCE: &str = tag(&layout::RELEASE_MEM, "fence");
pub(super) const SETTING: &str = tag(&layout::SET_BASE, "setting");
pub(super) const DRAW_SETTING: &str = tag(&layout::NUM_INSTANCES, "draw_setting");
