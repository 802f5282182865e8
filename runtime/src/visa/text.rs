//! The text of IGC's `GenX_IR -decodedbg`.

use super::layout::{self, call_frame, object};
use super::next_member::NextMember;
use super::place::CE_NOT_SAVED;
use super::{ByteOffsetPairView, Gen, HeaderView, IndexPairView, Interval16View, LocationView, Place};
use super::{SavePointView, SlotView, SubroutineView, VariableView, objects};
use crate::dump::Output;
use crate::report::RawText;
use crate::{Cursor, Damage, Decode, Error, List, Record};

const NAME: &str = object::NAME.name;
const RELOCATION: &str = object::RELOCATION.name;
const BYTE_OFFSETS: &str = object::BYTE_OFFSETS.name;
const INDICES: &str = object::INDICES.name;
const VARIABLES: &str = object::VARIABLES.name;
const SUBROUTINES: &str = object::SUBROUTINES.name;
const FRAME: &str = object::FRAME.name;
const FRAME_SIZE: &str = call_frame::FRAME_SIZE.name;
const FRAME_POINTER: &str = call_frame::FRAME_POINTER.name;
const CALLER_FRAME_POINTER: &str = call_frame::CALLER_FRAME_POINTER.name;
const RETURN_ADDRESS: &str = call_frame::RETURN_ADDRESS.name;
const CE_OFFSET: &str = call_frame::CE_OFFSET.name;
const CE_GEN_OFFSET: &str = call_frame::CE_GEN_OFFSET.name;
const CALLEE_SAVES: &str = call_frame::CALLEE_SAVES.name;
const CALLER_SAVES: &str = call_frame::CALLER_SAVES.name;

/// Writes a file as IGC's own decoder does, up to any damage. Negative offsets keep their value.
///
/// A failure to write ends it early, and shows when `out` is flushed.
pub fn write_text(bytes: &[u8], revision: Gen, out: &mut Output<'_>) -> Result<(), Damage> {
    if write_objects(bytes, revision, out) != Some(&[])
        && let Some(damage) = objects(bytes, revision).find_map(Result::err)
    {
        return Err(damage);
    }
    out.str("=== End of Debug Dump ===\n");
    Ok(())
}

/// Gives the bytes after the last object, unless it stops before that.
fn write_objects<'a>(bytes: &'a [u8], revision: Gen, out: &mut Output<'_>) -> Option<&'a [u8]> {
    let header = HeaderView::parse(bytes, revision).ok()?;
    let (magic, count) = (layout::header::MAGIC.preset, header.object_count());
    write!(out, "=== Start of Debug Dump ===\nMagic: {magic:#x}\nNumber of compiled objects: {count}\n\n");
    let mut left = &bytes[header.as_bytes().len()..];
    for number in 0..count {
        out.check().ok()?;
        writeln!(out, "Current compiled object index: {number}");
        left = &left[write_record(&layout::OBJECT, left, revision, out).ok()?..];
    }
    Some(left)
}

/// Writes an object or its frame, and gives its size. The spec says which members there are, and in what order.
///
/// Each is checked as it is written. A view would check all first, and give nothing of a damaged object.
fn write_record(record: &'static Record, bytes: &[u8], revision: Gen, out: &mut Output<'_>) -> Result<usize, Error> {
    let mut cursor = Cursor::open(record, bytes, 0, revision.into(), |bytes, at| record.choose(bytes, at))?;
    let mut ce_offset = u64::from(CE_NOT_SAVED);
    for member in record.members_of(cursor.shape()) {
        let mut next = NextMember { cursor: &mut cursor, member };
        match member.name {
            NAME => writeln!(out, "Kernel name: {}", RawText(next.bytes()?)),
            RELOCATION => match next.number()? {
                0 => out.str("(kernel)\n"),
                offset => writeln!(out, "(function binary @ gen offset {offset} bytes)"),
            },
            BYTE_OFFSETS => {
                out.str("CISA byte offset -> Gen byte offset mapping\n");
                next.each(|pair: ByteOffsetPairView| write_pair(pair.visa_offset(), pair.gen_offset(), out))?;
            }
            INDICES => {
                out.str("\nCISA index -> Gen byte offset mapping\n");
                next.each(|pair: IndexPairView| write_pair(pair.index(), pair.gen_offset(), out))?;
            }
            VARIABLES => {
                out.str("\nVirtual Register -> Physical Register mapping\n");
                next.each(|variable| write_variable(variable, out))?;
            }
            SUBROUTINES => {
                writeln!(out, "\n\nNumber of subroutines: {}", next.count::<SubroutineView>()?);
                next.each(|subroutine| write_subroutine(subroutine, out))?;
            }
            FRAME => next.measure(|bytes| write_record(&layout::CALL_FRAME, bytes, revision, out))?,
            FRAME_SIZE => writeln!(out, "\nFrame size: {} bytes", next.number()?),
            FRAME_POINTER => next.each(|slot| write_slot(slot, "BE_FP: \n", "BE_FP not found", out))?,
            CALLER_FRAME_POINTER => {
                next.each(|slot| write_slot(slot, "Caller BE_FP saved at:\n", "Caller BE_FP not saved", out))?;
            }
            RETURN_ADDRESS => {
                next.each(|slot| write_slot(slot, "Return addr saved at:\n", "Return addr not stored", out))?;
            }
            CE_OFFSET => ce_offset = next.number()?,
            CE_GEN_OFFSET => match next.number()? {
                _ if ce_offset == u64::from(CE_NOT_SAVED) => out.str("CE not saved\n\n"),
                from => writeln!(out, "CE saved at: FP + {ce_offset} from IP {from}\n"),
            },
            CALLEE_SAVES | CALLER_SAVES => {
                out.str(if member.name == CALLEE_SAVES { "Callee save:\n" } else { "Caller save:\n" });
                next.each(|point| write_save_point(point, out))?;
                out.str("\n");
            }
            _ => next.skip()?,
        }
    }
    Ok(cursor.position())
}

#[inline(always)]
fn write_pair(left: u32, right: u32, out: &mut Output<'_>) {
    out.decimal(left);
    out.str("\t");
    out.decimal(right);
    out.str("\n");
    out.pass_on();
}

#[inline(always)]
fn write_variable(variable: VariableView<'_>, out: &mut Output<'_>) {
    write_name(variable.name(), out);
    write_intervals(variable.intervals(), bounds_and_location, out);
}

fn write_subroutine(subroutine: SubroutineView<'_>, out: &mut Output<'_>) {
    out.str("Subroutine name: ");
    write_name(subroutine.name(), out);
    write!(out, "\nStart VISA: {}, end VISA: {}\nRetval: \n", subroutine.first_index(), subroutine.last_index());
    write_intervals(subroutine.return_address(), bounds_and_location, out);
}

fn write_slot(slot: SlotView<'_>, present: &str, absent: &str, out: &mut Output<'_>) {
    match slot.intervals() {
        Some(intervals) => {
            out.str(present);
            write_intervals(intervals, |interval| (interval.start(), interval.end(), interval.location()), out);
        }
        None => out.str(absent),
    }
    out.str("\n");
}

#[inline(always)]
fn bounds_and_location(interval: Interval16View<'_>) -> (u32, u32, LocationView<'_>) {
    (interval.start().into(), interval.end().into(), interval.location())
}

#[inline(always)]
fn write_intervals<'a, T: Decode<'a>>(
    intervals: List<'a, T>,
    parts: impl Fn(T) -> (u32, u32, LocationView<'a>),
    out: &mut Output<'_>,
) {
    out.str("\tLive intervals: \n");
    for interval in intervals {
        let (start, end, location) = parts(interval);
        out.str("(");
        out.decimal(start);
        out.str(", ");
        out.decimal(end);
        out.str(") @ \t");
        match location.place() {
            Place::Frame(offset) => write_between("Spilled (offset = ", offset, " bytes) (off be_fp)", out),
            Place::Scratch(offset) => write_between("Spilled (offset = ", offset, " bytes) (absolute offset)", out),
            register => write_place(register, out),
        }
        out.str("\n");
    }
    out.str("\n");
    out.pass_on();
}

#[inline(always)]
fn write_save_point(point: SavePointView<'_>, out: &mut Output<'_>) {
    out.str("Gen ISA offset: ");
    out.decimal(point.gen_offset());
    out.str("\n");
    for saved in point.registers() {
        out.str("\t");
        write_place(saved.origin(), out);
        write_between(" (", saved.byte_count().into(), " bytes) -> ", out);
        write_place(saved.place(), out);
        out.str("\n");
    }
    out.pass_on();
}

#[inline(always)]
fn write_place(place: Place, out: &mut Output<'_>) {
    let mut register = |file: &str, number: u16, part: u16, unit: &str| {
        write_between(file, number.into(), ".", out);
        write_between("", part.into(), unit, out);
    };
    match place {
        Place::Address { register: number, element } => register("a", number, element, ""),
        Place::Flag { register: number, half } => register("f", number, half, ""),
        Place::General { register: number, byte } => register("r", number, byte, ":ub"),
        Place::Frame(offset) => write_between("BE_FP + ", offset, " bytes", out),
        Place::Scratch(offset) => write_between("", offset, " bytes", out),
    }
}

#[inline(always)]
fn write_between(before: &str, number: i32, after: &str, out: &mut Output<'_>) {
    out.str(before);
    out.decimal(number);
    out.str(after);
}

#[inline(always)]
fn write_name(name: &[u8], out: &mut Output<'_>) {
    if name.iter().all(u8::is_ascii_graphic) {
        out.bytes(name);
    } else {
        write!(out, "{}", RawText(name));
    }
}
