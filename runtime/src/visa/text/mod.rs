//! The text of IGC's `GenX_IR -decodedbg`.

mod damaged;
mod wording;

use super::{CallFrameView, Gen, HeaderView, ObjectView, layout, objects};
use crate::Damage;
use crate::dump::Output;
use wording::*;

/// Writes a file as IGC's own decoder does, up to any damage. Negative offsets keep their value.
///
/// A failure to write ends it early, and shows when `out` is flushed.
pub fn write_text(bytes: &[u8], revision: Gen, out: &mut Output<'_>) -> Result<(), Damage> {
    let mut count = 0;
    if let Ok(header) = HeaderView::parse(bytes, revision) {
        count = header.object_count().into();
        let magic = layout::header::MAGIC.preset;
        write!(out, "=== Start of Debug Dump ===\nMagic: {magic:#x}\nNumber of compiled objects: {count}\n\n");
    }
    for (number, object) in objects(bytes, revision).enumerate() {
        // Damage in the header, or after the last object, is in no object.
        if number < count {
            writeln!(out, "Current compiled object index: {number}");
        }
        match object {
            Ok(object) => write_object(object, out),
            Err(damage) => {
                if number < count {
                    damaged::write_readable_part(&bytes[damage.offset as usize..], revision, out);
                }
                return Err(damage);
            }
        }
        if out.check().is_err() {
            return Ok(());
        }
    }
    out.str("=== End of Debug Dump ===\n");
    Ok(())
}

fn write_object(object: ObjectView<'_>, out: &mut Output<'_>) {
    write_object_name(object.name(), out);
    write_relocation(object.relocation(), out);
    out.str(BYTE_OFFSETS);
    for pair in object.byte_offsets() {
        write_pair(pair.visa_offset(), pair.gen_offset(), out);
    }
    out.str(INDICES);
    for pair in object.indices() {
        write_pair(pair.index(), pair.gen_offset(), out);
    }
    out.str(VARIABLES);
    for variable in object.variables() {
        write_variable(variable, out);
    }
    write_subroutines(object.subroutines(), out);
    write_frame(object.frame(), out);
}

fn write_frame(frame: CallFrameView<'_>, out: &mut Output<'_>) {
    write_frame_size(frame.frame_size(), out);
    FRAME_POINTER.write(frame.frame_pointer(), out);
    CALLER_FRAME_POINTER.write(frame.caller_frame_pointer(), out);
    RETURN_ADDRESS.write(frame.return_address(), out);
    if let (Some(offset), Some(from)) = (frame.ce_offset(), frame.ce_gen_offset()) {
        write_channel_enable(offset, from, out);
    }
    for (heading, points) in [(CALLEE_SAVES, frame.callee_saves()), (CALLER_SAVES, frame.caller_saves())] {
        out.str(heading);
        for point in points {
            write_save_point(point, out);
        }
    }
    out.str("\n");
}
