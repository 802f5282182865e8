//! PM4 for gfx10.3: the eight commonest kinds of packet, in a real capture's order.

mod by_hand;
mod with_binrw;
mod with_pdl;

use std::hint::black_box;

use gpuspec::pm4::{self, Gen, Packet};

use crate::timing::{contender, encoder, row};

const GEN: Gen = Gen::Gfx103;
const COMMON: [&gpuspec::Record; 8] = {
    use pm4::layout::*;
    [&SET_CONTEXT_REG, &SET_SH_REG, &SET_UCONFIG_REG, &EVENT_WRITE, &DMA_DATA, &DRAW_INDEX_AUTO, &RELEASE_MEM, &NOP_PAD]
};

/// The packets of a capture that every contender has a layout for.
pub fn common_packets(capture: &[u8]) -> Vec<u8> {
    let stream = pm4::FORMAT.stream.expect("PM4 is a stream");
    let (mut rest, mut common) = (capture, Vec::new());
    while let Ok(packet) = stream.frame(rest, GEN.into(), None) {
        if COMMON.iter().any(|record| record.id == packet.record().id) && packet.field("counter_id").is_none() {
            common.extend(packet.bytes());
        }
        rest = &rest[packet.bytes().len()..];
    }
    common
}

pub fn run(bytes: &[u8]) {
    assert_eq!(sum_fields(bytes), by_hand::sum_fields(bytes));
    row(
        "pm4 views",
        bytes.len(),
        vec![
            contender("gpuspec", || sum_fields(black_box(bytes))),
            contender("by hand", || by_hand::sum_fields(black_box(bytes))),
            contender("pdl", || with_pdl::decode(black_box(bytes), &mut |value| _ = black_box(&value))),
            contender("binrw", || with_binrw::decode(black_box(bytes), &mut |value| _ = black_box(&value))),
        ],
    );
    row(
        "pm4 values",
        bytes.len(),
        vec![
            contender("gpuspec", || decode(black_box(bytes), &mut |value| _ = black_box(&value))),
            contender("by hand", || {
                by_hand::decode(black_box(bytes), by_hand::on_heap, &mut |value| _ = black_box(&value))
            }),
            contender("ceiling", || {
                by_hand::decode(black_box(bytes), by_hand::inline, &mut |value| _ = black_box(&value))
            }),
            contender("pdl", || with_pdl::decode(black_box(bytes), &mut |value| _ = black_box(&value))),
            contender("binrw", || with_binrw::decode(black_box(bytes), &mut |value| _ = black_box(&value))),
        ],
    );
    let (mut ours, mut hand, mut pdl, mut binrw) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    decode(bytes, &mut |value| ours.push(value));
    by_hand::decode(bytes, by_hand::on_heap, &mut |value| hand.push(value));
    with_pdl::decode(bytes, &mut |value| pdl.push(value));
    with_binrw::decode(bytes, &mut |value| binrw.push(value));
    row(
        "pm4 encode",
        bytes.len(),
        vec![
            encoder("gpuspec", bytes, |out| encode(&ours, out).expect("the values fit")),
            encoder("by hand", bytes, |out| by_hand::encode(&hand, out).expect("the values fit")),
            encoder("pdl", bytes, |out| with_pdl::encode(&pdl, out)),
            encoder("binrw", bytes, |out| with_binrw::encode(&binrw, out)),
        ],
    );
}

/// Adds up values of any unsigned type.
macro_rules! sum {
    ($($value:expr),*) => { 0u64 $(.wrapping_add(u64::from($value)))* };
}
use sum;

macro_rules! flags {
    ($p:expr) => {
        sum!($p.predicate(), $p.shader_type(), $p.reset_filter_cam())
    };
}

#[inline(never)]
fn sum_fields(bytes: &[u8]) -> Option<u64> {
    let mut total = 0u64;
    let values = |values: gpuspec::Numbers<u32>| values.map(u64::from).sum::<u64>();
    for packet in pm4::packets(bytes, GEN) {
        total = total.wrapping_add(match packet.ok()?.1 {
            Packet::SetContextReg(p) => sum!(flags!(p), p.reg_offset(), p.index(), values(p.values())),
            Packet::SetUconfigReg(p) => sum!(flags!(p), p.reg_offset(), p.index(), values(p.values())),
            Packet::SetShReg(p) => sum!(flags!(p), p.reg_offset(), p.index(), p.vmid_shift()?, values(p.values())),
            Packet::EventWrite(p) => {
                sum!(flags!(p), p.event_type().0, p.event_index(), p.offload_enable(), p.address().unwrap_or(0))
            }
            Packet::DmaData(p) => sum!(
                flags!(p),
                p.engine().0,
                p.src_indirect()?,
                p.dst_indirect()?,
                p.src_cache_policy().0,
                p.dst_sel().0,
                p.dst_cache_policy().0,
                p.src_sel().0,
                p.cp_sync(),
                p.src_addr(),
                p.dst_addr(),
                p.byte_count(),
                p.disable_wr_confirm(),
                p.sas().0,
                p.das().0,
                p.saic(),
                p.daic(),
                p.raw_wait()
            ),
            Packet::DrawIndexAuto(p) => sum!(
                flags!(p),
                p.index_count(),
                p.source_select().0,
                p.major_mode()?,
                p.sprite_en_r6xx()?,
                p.not_eop(),
                p.use_opaque(),
                p.reg_rt_index()?
            ),
            Packet::ReleaseMem(p) => sum!(
                flags!(p),
                p.event_type().0,
                p.event_index(),
                p.wait_dma()?,
                p.glm_wb()?,
                p.glm_inv()?,
                p.glv_inv()?,
                p.gl1_inv()?,
                p.gl2_us()?,
                p.gl2_range()?.0,
                p.gl2_discard()?,
                p.gl2_inv()?,
                p.gl2_wb()?,
                p.seq()?.0,
                p.cache_policy().0,
                p.execute(),
                p.dst_sel().0,
                p.mes_intr_pipe()?,
                p.mes_action_id()?,
                p.int_sel().0,
                p.data_sel().0,
                p.address(),
                p.data(),
                p.ctxid()?
            ),
            _ => 0,
        });
    }
    Some(total)
}

/// Declares an enum of the packets that are timed, as each other contender has, and its decoder and encoder.
macro_rules! values {
    ($($name:ident),*) => {
        enum Value {
            $($name(pm4::$name),)*
            Other(Vec<u8>),
        }

        #[inline(never)]
        fn decode(bytes: &[u8], take: &mut dyn FnMut(Value)) -> Option<()> {
            let mut packets = pm4::packets(bytes, GEN);
            while let Some(packet) = packets.next() {
                match packet.ok()? {
                    $((_, Packet::$name(view)) => take(Value::$name(view.to_value())),)*
                    (offset, _) => take(Value::Other(bytes[offset..packets.offset()].to_vec())),
                }
            }
            Some(())
        }

        #[inline(never)]
        fn encode(values: &[Value], out: &mut Vec<u8>) -> Option<()> {
            for value in values {
                match value {
                    $(Value::$name(value) => value.encode(GEN, out).ok()?,)*
                    Value::Other(bytes) => out.extend_from_slice(bytes),
                }
            }
            Some(())
        }
    };
}

values!(SetContextReg, SetShReg, SetUconfigReg, EventWrite, DmaData, DrawIndexAuto, ReleaseMem, NopPad);
