//! The registers that carry markers.

use gpuspec_core::{Generation, TypedRegister};

use super::reg::{SqThreadTraceUserdata2, SqThreadTraceUserdata3};

/// The byte addresses of the two registers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Userdata {
    pub first: u32,
    pub second: u32,
}

impl Default for Userdata {
    fn default() -> Self {
        let addresses = [SqThreadTraceUserdata2::address, SqThreadTraceUserdata3::address];
        let [first, second] = addresses.map(|address| address(Generation::default()).expect("each has one address"));
        Self { first, second }
    }
}
