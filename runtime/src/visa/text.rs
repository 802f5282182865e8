//! The text of IGC's `GenX_IR -decodedbg`.

use gpuspec_core::dump::Output;
use gpuspec_core::text::printable;
use gpuspec_core::{Cursor, Damage, Decode, Error, List, Member, Primitive, Record};

use super::layout::{self, call_frame, object};
use super::place::CE_NOT_SAVED;
use super::{ByteOffsetPairView, Gen, HeaderView, IndexPairView, Interval16View, LocationView, Place};
use super::{SavePointView, SlotView, SubroutineView, VariableView, objects};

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
    (0..count).try_fold(&bytes[header.as_bytes().len()..], |left, number| {
        out.check().ok()?;
        let size = write_object(left, number, revision, out).ok()?;
        Some(&left[size..])
    })
}

fn write_object(bytes: &[u8], number: u16, revision: Gen, out: &mut Output<'_>) -> Result<usize, Error> {
    let mut members = Members::open(&layout::OBJECT, bytes, revision)?;
    let name = members.0.member(&object::NAME)?.content;
    write!(out, "Current compiled object index: {number}\nKernel name: ");
    write_name(name, out);
    out.str("\n");
    match members.number::<u32>(&object::RELOCATION)? {
        0 => out.str("(kernel)\n"),
        offset => writeln!(out, "(function binary @ gen offset {offset} bytes)"),
    }
    out.str("CISA byte offset -> Gen byte offset mapping\n");
    members.each(&object::BYTE_OFFSETS, |pair: ByteOffsetPairView| {
        write_pair(pair.visa_offset(), pair.gen_offset(), out)
    })?;
    out.str("\nCISA index -> Gen byte offset mapping\n");
    members.each(&object::INDICES, |pair: IndexPairView| write_pair(pair.index(), pair.gen_offset(), out))?;
    out.str("\nVirtual Register -> Physical Register mapping\n");
    members.each(&object::VARIABLES, |variable| write_variable(variable, out))?;
    writeln!(out, "\n\nNumber of subroutines: {}", members.count::<SubroutineView>(&object::SUBROUTINES)?);
    members.each(&object::SUBROUTINES, |subroutine| write_subroutine(subroutine, out))?;
    members.0.elements(&object::FRAME, Some(|bytes, _| write_frame(bytes, revision, out)))?;
    Ok(members.0.position())
}

fn write_frame(bytes: &[u8], revision: Gen, out: &mut Output<'_>) -> Result<usize, Error> {
    let mut members = Members::open(&layout::CALL_FRAME, bytes, revision)?;
    writeln!(out, "\nFrame size: {} bytes", members.number::<u16>(&call_frame::FRAME_SIZE)?);
    for (member, present, absent) in [
        (&call_frame::FRAME_POINTER, "BE_FP: \n", "BE_FP not found"),
        (&call_frame::CALLER_FRAME_POINTER, "Caller BE_FP saved at:\n", "Caller BE_FP not saved"),
        (&call_frame::RETURN_ADDRESS, "Return addr saved at:\n", "Return addr not stored"),
    ] {
        members.each(member, |slot| write_slot(slot, present, absent, out))?;
    }
    if members.has(&call_frame::CE_OFFSET) {
        match (members.number(&call_frame::CE_OFFSET)?, members.number::<u16>(&call_frame::CE_GEN_OFFSET)?) {
            (CE_NOT_SAVED, _) => out.str("CE not saved\n\n"),
            (offset, from) => write!(out, "CE saved at: FP + {offset} from IP {from}\n\n"),
        }
    }
    out.str("Callee save:\n");
    members.each(&call_frame::CALLEE_SAVES, |point| write_save_point(point, out))?;
    out.str("\nCaller save:\n");
    // Each revision has one of these two widths of count, and passes over the other.
    for member in [&call_frame::CALLER_SAVES, &call_frame::CALLER_SAVES__2] {
        members.each(member, |point| write_save_point(point, out))?;
    }
    out.str("\n");
    Ok(members.0.position())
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
        write!(out, "{}", printable(&String::from_utf8_lossy(name)));
    }
}

/// Checks a record a member at a time. A view would check it all first, and give nothing of a damaged one.
struct Members<'a>(Cursor<'a>);

impl<'a> Members<'a> {
    fn open(record: &'static Record, bytes: &'a [u8], revision: Gen) -> Result<Self, Error> {
        Cursor::open(record, bytes, 0, revision.into(), |bytes, generation| record.choose(bytes, generation)).map(Self)
    }

    fn has(&self, member: &Member) -> bool {
        member.shapes.has(self.0.shape())
    }

    fn number<T: Primitive>(&mut self, member: &Member) -> Result<T, Error> {
        Ok(T::read(self.0.member(member)?.content, member.is_big_endian()))
    }

    /// The length of the next member, which stays the next.
    fn count<T: Decode<'a>>(&self, member: &Member) -> Result<usize, Error> {
        Ok(self.0.clone().records::<T, true>(member)?.count)
    }

    #[inline(always)]
    fn each<T: Decode<'a>>(&mut self, member: &Member, mut take: impl FnMut(T)) -> Result<(), Error> {
        let generation = self.0.generation();
        let element = |bytes, gap| {
            let view = T::read::<true>(bytes, gap, generation)?;
            take(view);
            Ok(view.as_dynamic().bytes().len())
        };
        self.0.elements(member, Some(element)).map(drop)
    }
}
