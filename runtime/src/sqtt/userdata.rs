//! The registers that carry markers, and the PM4 packets that write them.

use gpuspec_core::Generation;

use super::FORMAT;

/// The byte addresses of the two registers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Userdata {
    pub first: u32,
    pub second: u32,
}

impl Default for Userdata {
    fn default() -> Self {
        let address = |name| FORMAT.register_named(name, Generation::default()).expect("the spec has it").address;
        Self { first: address("SQ_THREAD_TRACE_USERDATA_2"), second: address("SQ_THREAD_TRACE_USERDATA_3") }
    }
}
