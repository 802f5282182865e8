//! How IGC's decoder words each part of an object.

use crate::dump::Output;
use crate::report::RawText;
use crate::visa::place::CE_NOT_SAVED;
use crate::visa::{Interval16View, LocationView, Place, SavePointView, SlotView, SubroutineView, VariableView};
use crate::{Decode, List};

pub const BYTE_OFFSETS: &str = "CISA byte offset -> Gen byte offset mapping\n";
pub const INDICES: &str = "\nCISA index -> Gen byte offset mapping\n";
pub const VARIABLES: &str = "\nVirtual Register -> Physical Register mapping\n";
pub const CALLEE_SAVES: &str = "Callee save:\n";
pub const CALLER_SAVES: &str = "\nCaller save:\n";

pub const FRAME_POINTER: SlotWording = SlotWording { present: "BE_FP: \n", absent: "BE_FP not found" };
pub const CALLER_FRAME_POINTER: SlotWording =
    SlotWording { present: "Caller BE_FP saved at:\n", absent: "Caller BE_FP not saved" };
pub const RETURN_ADDRESS: SlotWording =
    SlotWording { present: "Return addr saved at:\n", absent: "Return addr not stored" };

pub struct SlotWording {
    present: &'static str,
    absent: &'static str,
}

impl SlotWording {
    pub fn write(&self, slot: SlotView<'_>, out: &mut Output<'_>) {
        match slot.intervals() {
            Some(intervals) => {
                out.str(self.present);
                write_intervals(intervals, |interval| (interval.start(), interval.end(), interval.location()), out);
            }
            None => out.str(self.absent),
        }
        out.str("\n");
    }
}

pub fn write_object_name(name: &[u8], out: &mut Output<'_>) {
    writeln!(out, "Kernel name: {}", RawText(name));
}

pub fn write_relocation(offset: u32, out: &mut Output<'_>) {
    match offset {
        0 => out.str("(kernel)\n"),
        _ => writeln!(out, "(function binary @ gen offset {offset} bytes)"),
    }
}

pub fn write_frame_size(size: u16, out: &mut Output<'_>) {
    writeln!(out, "\nFrame size: {size} bytes");
}

pub fn write_channel_enable(offset: u16, from: u16, out: &mut Output<'_>) {
    match offset {
        CE_NOT_SAVED => out.str("CE not saved\n\n"),
        _ => writeln!(out, "CE saved at: FP + {offset} from IP {from}\n"),
    }
}

#[inline(always)]
pub fn write_pair(left: u32, right: u32, out: &mut Output<'_>) {
    out.decimal(left);
    out.str("\t");
    out.decimal(right);
    out.str("\n");
    out.pass_on();
}

#[inline(always)]
pub fn write_variable(variable: VariableView<'_>, out: &mut Output<'_>) {
    match variable.name() {
        // Names are many and nearly always plain, and escaping one allocates.
        plain if plain.iter().all(u8::is_ascii_graphic) => out.bytes(plain),
        name => write!(out, "{}", RawText(name)),
    }
    write_intervals(variable.intervals(), bounds_and_location, out);
}

pub fn write_subroutines<'a>(all: impl ExactSizeIterator<Item = SubroutineView<'a>>, out: &mut Output<'_>) {
    writeln!(out, "\n\nNumber of subroutines: {}", all.len());
    for subroutine in all {
        writeln!(out, "Subroutine name: {}", RawText(subroutine.name()));
        writeln!(out, "Start VISA: {}, end VISA: {}\nRetval: ", subroutine.first_index(), subroutine.last_index());
        write_intervals(subroutine.return_address(), bounds_and_location, out);
    }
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
        out.decimal_between("(", start, ", ");
        out.decimal_between("", end, ") @ \t");
        match location.place() {
            Place::Frame(offset) => out.decimal_between("Spilled (offset = ", offset, " bytes) (off be_fp)"),
            Place::Scratch(offset) => out.decimal_between("Spilled (offset = ", offset, " bytes) (absolute offset)"),
            register => write_place(register, out),
        }
        out.str("\n");
    }
    out.str("\n");
    out.pass_on();
}

#[inline(always)]
pub fn write_save_point(point: SavePointView<'_>, out: &mut Output<'_>) {
    out.decimal_between("Gen ISA offset: ", point.gen_offset(), "\n");
    for saved in point.registers() {
        out.str("\t");
        write_place(saved.origin(), out);
        out.decimal_between(" (", saved.byte_count(), " bytes) -> ");
        write_place(saved.place(), out);
        out.str("\n");
    }
    out.pass_on();
}

#[inline(always)]
fn write_place(place: Place, out: &mut Output<'_>) {
    let mut register = |file: &str, number: u16, part: u16, unit: &str| {
        out.decimal_between(file, number, ".");
        out.decimal_between("", part, unit);
    };
    match place {
        Place::Address { register: number, element } => register("a", number, element, ""),
        Place::Flag { register: number, half } => register("f", number, half, ""),
        Place::General { register: number, byte } => register("r", number, byte, ":ub"),
        Place::Frame(offset) => out.decimal_between("BE_FP + ", offset, " bytes"),
        Place::Scratch(offset) => out.decimal_between("", offset, " bytes"),
    }
}
