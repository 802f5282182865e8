//! The driver writes what real ones wrote, and never allocates.

use driver_example::amd::{self, Kernel};
use driver_example::{Ring, intel};
use gpuspec::Cause;
use gpuspec::pm4::BuildError;

const KERNEL: Kernel = Kernel { address: 0x1800, vgpr_blocks: 1, sgpr_blocks: 1, user_sgprs: 7, group_size: 64 };
const ARGUMENTS: [u32; 5] = [0x12_0000, 0xffff_8001, 0x2_1000, 0xffff_8001, 0x1_03f0];
const MARKER: u64 = 0xfffe_ffe0_0060;

/// The words at 0xfffeffa004d4 in `samples/aub/iris-dg2-scene.aub.zst`.
const IRIS_DRAW: [u32; 13] = [0x7a00_0004, 0x4000, 0xffe0_0060, 0xfffe, 0, 0, 0x7b00_0005, 0xf, 3, 0, 1, 0, 0];

#[test]
fn the_dispatch_is_radvs() {
    let capture = include_bytes!("../../../samples/pm4/gfx9-radv-compute.pm4");
    let mut memory = [0; 64];
    let mut ring = Ring::new(&mut memory);
    ring.submit(|free| amd::dispatch(&KERNEL, &ARGUMENTS, 65, free)).unwrap();
    assert_eq!(Vec::from_iter(ring.submitted().iter().flat_map(|word| word.to_le_bytes())), capture[0x49c..0x51c]);
}

#[test]
fn the_relocated_draw_is_that_of_iris() {
    let mut words = [0; 13];
    assert_eq!(intel::draw_rectangle(0x1000, &mut words), Ok(13));
    intel::relocate(&mut words, MARKER).unwrap();
    assert_eq!(words, IRIS_DRAW);
}

#[test]
fn nothing_allocates_even_when_the_ring_is_full_or_a_value_is_wrong() {
    let mut memory = [0; 50];
    let mut ring = Ring::new(&mut memory);
    let counted = allocation_counter::measure(|| {
        ring.submit(|free| amd::dispatch(&KERNEL, &ARGUMENTS, 65, free)).unwrap();
        let misaligned = ring.submit(|free| intel::draw_rectangle(MARKER + 1, free));
        assert_eq!(misaligned.unwrap_err().cause, Cause::Misaligned(4));
        ring.submit(|free| intel::draw_rectangle(MARKER, free)).unwrap();
        let full = ring.submit(|free| amd::dispatch(&KERNEL, &ARGUMENTS, 65, free));
        assert!(matches!(full, Err(BuildError::Packet(error)) if error.cause == Cause::Full { need: 28, have: 20 }));
    });
    assert_eq!(counted.count_total, 0);
    assert_eq!(ring.submitted()[32..], IRIS_DRAW);
}
