//! A draw on DG2. The types are for that generation alone, so its fields are no `Option`s, and others do not compile.

use commands::{_3dprimitive, Gen, PipeControl, PipeControlViewMut, PostSync, Topology};
use gpuspec::Error;

mod commands {
    gpuspec_core::include_format!("intel");
}

const GEN: Gen = Gen::Gen125;

/// Writes 0 to `marker` once earlier work is done, and draws a rectangle from three vertices.
pub fn draw_rectangle(marker: u64, out: &mut [u32]) -> Result<usize, Error> {
    let sync =
        PipeControl { post_sync_operation: PostSync::WRITE_IMMEDIATE_DATA, address: marker, ..Default::default() };
    let draw = _3dprimitive {
        primitive_topology_type: Topology::RECTLIST,
        vertex_count_per_instance: 3,
        instance_count: 1,
        ..Default::default()
    };
    let used = sync.encode_into(GEN, out)?;
    Ok(used + draw.encode_into(GEN, &mut out[used..])?)
}

/// Points the words of [`draw_rectangle`] at a marker that has moved.
pub fn relocate(words: &mut [u32], marker: u64) -> Result<(), Error> {
    PipeControlViewMut::parse(words, GEN)?.set_address(marker)
}
