//! What a careful driver engineer would write in safe Rust. Like the generated code, it checks every
//! length and range and loses no bits: a packet with reserved bits or surplus words stays bytes.

use gpuspec::NumberVec;

use super::sum;

const NOP: u32 = 0xffff_1000;

/// Declares a packet's fields once, as (word, low bit, width), for the three jobs.
macro_rules! fields {
    ($name:ident[$words:literal] { $($field:ident: $type:ty = ($word:literal, $low:literal, $width:literal),)* }) => {
        pub struct $name {
            $($field: $type,)*
        }

        impl $name {
            /// The bits that fields and the header's opcode, count and type cover.
            const KNOWN: [u64; $words + 1] = {
                let mut known = [0; $words + 1];
                known[0] = 0xffff_ff00;
                $(let mask = u64::MAX >> (64 - $width) << $low;
                known[$word] |= mask & 0xffff_ffff;
                known[$word + 1] |= mask >> 32;)*
                known
            };

            #[inline(always)]
            fn read(packet: &[u8]) -> Option<Self> {
                let bytes: &[u8; 4 * $words] = packet.first_chunk()?;
                Some(Self { $($field: bits(bytes, $word, $low, $width) as $type,)* })
            }

            #[inline(always)]
            fn read_lossless(packet: &[u8]) -> Option<Self> {
                let bytes: &[u8; 4 * $words] = packet.first_chunk()?;
                let reserved = (0..$words).fold(0, |any, word| any | bits(bytes, word, 0, 32) & !Self::KNOWN[word]);
                if reserved == 0 { Self::read(packet) } else { None }
            }

            #[inline(always)]
            fn sum(&self) -> u64 {
                sum!($(self.$field),*)
            }

            #[inline(always)]
            fn write(&self, opcode: u32, more_words: usize, out: &mut Vec<u8>) -> Option<()> {
                let count = ($words + more_words - 2) as u32;
                if more_words > 0x3fff + 2 - $words || $(u64::from(self.$field) > u64::MAX >> (64 - $width))||* {
                    return None;
                }
                let mut words = [0; $words + 1];
                words[0] = 3 << 30 | count << 16 | opcode << 8;
                $(words[$word] |= (u64::from(self.$field) << $low) as u32;
                words[$word + 1] |= (u64::from(self.$field) << $low >> 32) as u32;)*
                out.extend_from_slice(&words.map(u32::to_le_bytes).as_flattened()[..4 * $words]);
                Some(())
            }
        }
    };
}

macro_rules! packet {
    ($name:ident[$words:literal] { $($fields:tt)* }) => {
        fields!($name[$words] { predicate: u8 = (0, 0, 1), shader_type: u8 = (0, 1, 1), reset_filter_cam: u8 = (0, 2, 1), $($fields)* });
    };
}

packet!(SetReg[2] { reg_offset: u16 = (1, 0, 16), index: u8 = (1, 28, 4), });
packet!(SetShReg[2] { reg_offset: u16 = (1, 0, 16), vmid_shift: u8 = (1, 23, 5), index: u8 = (1, 28, 4), });
packet!(Event[2] { event_type: u8 = (1, 0, 6), event_index: u8 = (1, 8, 4), offload_enable: u8 = (1, 31, 1), });
packet!(EventTo[4] { event_type: u8 = (1, 0, 6), event_index: u8 = (1, 8, 4), offload_enable: u8 = (1, 31, 1), address: u64 = (2, 0, 64), });
packet!(Draw[3] {
    index_count: u32 = (1, 0, 32), source_select: u8 = (2, 0, 2), major_mode: u8 = (2, 2, 2), sprite: u8 = (2, 4, 1),
    not_eop: u8 = (2, 5, 1), use_opaque: u8 = (2, 6, 1), reg_rt_index: u8 = (2, 29, 3),
});
packet!(Dma[7] {
    engine: u8 = (1, 0, 1), src_indirect: u8 = (1, 1, 1), dst_indirect: u8 = (1, 2, 1), src_policy: u8 = (1, 13, 2),
    dst_sel: u8 = (1, 20, 2), dst_policy: u8 = (1, 25, 2), src_sel: u8 = (1, 29, 2), cp_sync: u8 = (1, 31, 1),
    src_addr: u64 = (2, 0, 64), dst_addr: u64 = (4, 0, 64), byte_count: u32 = (6, 0, 26), sas: u8 = (6, 26, 1),
    das: u8 = (6, 27, 1), saic: u8 = (6, 28, 1), daic: u8 = (6, 29, 1), raw_wait: u8 = (6, 30, 1), no_confirm: u8 = (6, 31, 1),
});
packet!(Release[8] {
    event_type: u8 = (1, 0, 6), wait_dma: u8 = (1, 7, 1), event_index: u8 = (1, 8, 4), glm_wb: u8 = (1, 12, 1),
    glm_inv: u8 = (1, 13, 1), glv_inv: u8 = (1, 14, 1), gl1_inv: u8 = (1, 15, 1), gl2_us: u8 = (1, 16, 1),
    gl2_range: u8 = (1, 17, 2), gl2_discard: u8 = (1, 19, 1), gl2_inv: u8 = (1, 20, 1), gl2_wb: u8 = (1, 21, 1),
    seq: u8 = (1, 22, 2), cache_policy: u8 = (1, 25, 2), execute: u8 = (1, 28, 1), dst_sel: u8 = (2, 16, 2),
    intr_pipe: u8 = (2, 20, 2), action_id: u8 = (2, 22, 2), int_sel: u8 = (2, 24, 3), data_sel: u8 = (2, 29, 3),
    address: u64 = (3, 0, 64), data: u64 = (5, 0, 64), ctxid: u32 = (7, 0, 32),
});

pub enum Value<List = Vec<u32>> {
    Nop,
    SetContextReg(SetReg, List),
    SetUconfigReg(SetReg, List),
    SetShReg(SetShReg, List),
    Event(Event),
    EventTo(EventTo),
    Draw(Draw),
    Dma(Dma),
    Release(Release),
    Other(Vec<u8>),
}

#[inline(always)]
fn bits(bytes: &[u8], word: usize, low: u32, width: u32) -> u64 {
    let at = &bytes[4 * word..];
    let whole = if width > 32 {
        u64::from_le_bytes(at[..8].try_into().unwrap())
    } else {
        u32::from_le_bytes(at[..4].try_into().unwrap()).into()
    };
    whole >> low & u64::MAX >> (64 - width)
}

/// Cuts off the next packet, and gives its opcode if it has one.
#[inline(always)]
pub fn next<'a>(bytes: &mut &'a [u8]) -> Option<(Option<u8>, &'a [u8])> {
    let header = u32::from_le_bytes(*bytes.first_chunk()?);
    let counted = 4 * (header as usize >> 16 & 0x3fff) + 8;
    let (opcode, size) = match header >> 30 {
        3 if header == NOP => (None, 4),
        3 => (Some((header >> 8) as u8), counted),
        2 => (None, 4),
        0 => (None, counted),
        _ => return None,
    };
    Some((opcode, bytes.split_off(..size)?))
}

#[inline(always)]
fn values(packet: &[u8]) -> impl Iterator<Item = u32> {
    packet[8..].as_chunks().0.iter().copied().map(u32::from_le_bytes)
}

#[inline(always)]
pub fn on_heap(packet: &[u8]) -> Vec<u32> {
    values(packet).collect()
}

/// The ceiling, which keeps short lists off the heap as the generated code does.
#[inline(always)]
pub fn inline(packet: &[u8]) -> NumberVec<u32> {
    let at = |index| values(packet).nth(index).unwrap_or(0);
    match packet.len() / 4 - 2 {
        length @ ..=4 => NumberVec::from_buf_and_len([at(0), at(1), at(2), at(3)], length),
        _ => on_heap(packet).into(),
    }
}

#[inline(never)]
pub fn sum_fields(mut bytes: &[u8]) -> Option<u64> {
    let mut total = 0u64;
    while !bytes.is_empty() {
        let (opcode, packet) = next(&mut bytes)?;
        total = total.wrapping_add(match opcode {
            Some(0x69 | 0x79) => SetReg::read(packet)?.sum() + values(packet).map(u64::from).sum::<u64>(),
            Some(0x76) => SetShReg::read(packet)?.sum() + values(packet).map(u64::from).sum::<u64>(),
            Some(0x46) if packet.len() >= 16 => EventTo::read(packet)?.sum(),
            Some(0x46) => Event::read(packet)?.sum(),
            Some(0x2d) => Draw::read(packet)?.sum(),
            Some(0x50) => Dma::read(packet)?.sum(),
            Some(0x49) => Release::read(packet)?.sum(),
            _ => 0,
        });
    }
    Some(total)
}

#[inline(never)]
pub fn decode<L>(mut bytes: &[u8], owned: impl Fn(&[u8]) -> L, take: &mut dyn FnMut(Value<L>)) -> Option<()> {
    while !bytes.is_empty() {
        let (opcode, packet) = next(&mut bytes)?;
        let known = match (opcode, packet.len() / 4) {
            (Some(0x69), _) => SetReg::read_lossless(packet).map(|set| take(Value::SetContextReg(set, owned(packet)))),
            (Some(0x79), _) => SetReg::read_lossless(packet).map(|set| take(Value::SetUconfigReg(set, owned(packet)))),
            (Some(0x76), _) => SetShReg::read_lossless(packet).map(|set| take(Value::SetShReg(set, owned(packet)))),
            (Some(0x46), 2) => Event::read_lossless(packet).map(|fields| take(Value::Event(fields))),
            (Some(0x46), 4) => EventTo::read_lossless(packet).map(|fields| take(Value::EventTo(fields))),
            (Some(0x2d), 3) => Draw::read_lossless(packet).map(|fields| take(Value::Draw(fields))),
            (Some(0x50), 7) => Dma::read_lossless(packet).map(|fields| take(Value::Dma(fields))),
            (Some(0x49), 8) => Release::read_lossless(packet).map(|fields| take(Value::Release(fields))),
            _ => (packet == NOP.to_le_bytes()).then(|| take(Value::Nop)),
        };
        known.unwrap_or_else(|| take(Value::Other(packet.to_vec())));
    }
    Some(())
}

#[inline(never)]
pub fn encode(packets: &[Value], out: &mut Vec<u8>) -> Option<()> {
    let append = |values: &[u32], out: &mut Vec<u8>| out.extend(values.iter().flat_map(|value| value.to_le_bytes()));
    for packet in packets {
        match packet {
            Value::SetContextReg(set, values) => set.write(0x69, values.len(), out).map(|()| append(values, out))?,
            Value::SetUconfigReg(set, values) => set.write(0x79, values.len(), out).map(|()| append(values, out))?,
            Value::SetShReg(set, values) => set.write(0x76, values.len(), out).map(|()| append(values, out))?,
            Value::Event(event) => event.write(0x46, 0, out)?,
            Value::EventTo(event) => event.write(0x46, 0, out)?,
            Value::Draw(draw) => draw.write(0x2d, 0, out)?,
            Value::Dma(dma) => dma.write(0x50, 0, out)?,
            Value::Release(release) => release.write(0x49, 0, out)?,
            Value::Nop => out.extend_from_slice(&NOP.to_le_bytes()),
            Value::Other(bytes) => out.extend_from_slice(bytes),
        }
    }
    Some(())
}
