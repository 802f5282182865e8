//! A hand-written encoder of the generated values, which has to make the same checks of them.

use gpuspec::visa::{Interval16, Interval32, Location, Object, PhysicalKind, SavedRegister};

use super::by_hand::{name, short_list};

type Place = (Option<u16>, Option<u16>, Option<i32>, Option<bool>);

#[inline(always)]
fn place(in_memory: bool, place: Place) -> Option<[u8; 4]> {
    let word = match (in_memory, place) {
        (false, (register, subregister, None, None)) => {
            u32::from(register.unwrap_or(0)) | u32::from(subregister.unwrap_or(0)) << 16
        }
        (true, (None, None, offset, absolute)) => {
            let offset = Some(offset.unwrap_or(0)).filter(|offset| offset << 1 >> 1 == *offset)?;
            offset as u32 & 0x7fff_ffff | u32::from(absolute.unwrap_or(false)) << 31
        }
        _ => return None,
    };
    Some(word.to_le_bytes())
}

#[inline(always)]
fn location(at: &Location) -> Option<[u8; 6]> {
    let [a, b, c, d] =
        place(at.physical_kind == PhysicalKind::MEMORY, (at.register, at.subregister, at.offset, at.absolute))?;
    (at.virtual_kind.0 <= 2 && at.physical_kind.0 <= 3).then_some([
        at.virtual_kind.0 as u8,
        at.physical_kind.0 as u8,
        a,
        b,
        c,
        d,
    ])
}

#[inline(always)]
fn interval16(live: &Interval16, out: &mut Vec<u8>) -> Option<()> {
    let ([a, b], [c, d], [e, f, g, h, i, j]) =
        (live.start.to_le_bytes(), live.end.to_le_bytes(), location(&live.location)?);
    out.extend_from_slice(&[a, b, c, d, e, f, g, h, i, j]);
    Some(())
}

fn interval32(live: &Interval32, out: &mut Vec<u8>) -> Option<()> {
    words(&[live.start, live.end], out);
    location(&live.location).map(|bytes| out.extend_from_slice(&bytes))
}

#[inline(always)]
fn saved(saved: &SavedRegister, out: &mut Vec<u8>) -> Option<()> {
    let [e, f, g, h] =
        place(saved.in_register == 0, (saved.register, saved.subregister, saved.offset, saved.absolute))?;
    let ([a, b], [c, d]) = (saved.source.to_le_bytes(), saved.byte_count.to_le_bytes());
    (saved.byte_count > 0).then(|| out.extend_from_slice(&[a, b, c, d, saved.in_register, e, f, g, h]))
}

#[inline(always)]
fn words<const N: usize>(words: &[u32; N], out: &mut Vec<u8>) {
    out.extend_from_slice(words.map(u32::to_le_bytes).as_flattened());
}

#[inline(never)]
pub fn encode(objects: &[Object], out: &mut Vec<u8>) -> Option<()> {
    for object in objects {
        name(&object.name, out)?;
        words(&[object.relocation, object.byte_offsets.len().try_into().ok()?], out);
        object.byte_offsets.iter().for_each(|pair| words(&[pair.visa_offset, pair.gen_offset], out));
        words(&[object.indices.len().try_into().ok()?], out);
        object.indices.iter().for_each(|pair| words(&[pair.index, pair.gen_offset], out));
        words(&[object.variables.len().try_into().ok()?], out);
        for variable in &object.variables {
            name(&variable.name, out)?;
            short_list(&variable.intervals, out, interval16)?;
        }
        short_list(&object.subroutines, out, |routine, out| {
            name(&routine.name, out)?;
            words(&[routine.first_index, routine.last_index], out);
            short_list(&routine.return_address, out, interval16)
        })?;
        let frame = &object.frame;
        (frame.ce_offset.is_none() && frame.ce_gen_offset.is_none())
            .then(|| out.extend_from_slice(&frame.frame_size.to_le_bytes()))?;
        for slot in [&frame.frame_pointer, &frame.caller_frame_pointer, &frame.return_address] {
            ((slot.present != 0) == slot.intervals.is_some()).then(|| out.push(slot.present))?;
            slot.intervals.iter().try_for_each(|intervals| short_list(intervals, out, interval32))?;
        }
        for points in [&frame.callee_saves, &frame.caller_saves] {
            short_list(points, out, |point, out| {
                words(&[point.gen_offset], out);
                short_list(&point.registers, out, saved)
            })?;
        }
    }
    Some(())
}
