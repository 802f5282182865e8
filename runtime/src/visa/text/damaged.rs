//! The text of an object up to its damage. Such an object has no view, but each whole record in it has.

use super::wording::*;
use crate::dump::Output;
use crate::visa::layout::{self, call_frame, object};
use crate::visa::{ByteOffsetPairView, Gen, IndexPairView, SavePointView, SlotView, SubroutineView, VariableView};
use crate::{Error, Frame, Key, Member, Nest, Record, ShapeId, Value, Visitor};

const HEADINGS: [(&Member, &str); 5] = [
    (&object::BYTE_OFFSETS, BYTE_OFFSETS),
    (&object::INDICES, INDICES),
    (&object::VARIABLES, VARIABLES),
    (&call_frame::CALLEE_SAVES, CALLEE_SAVES),
    (&call_frame::CALLER_SAVES, CALLER_SAVES),
];
const SLOTS: [(&Member, &SlotWording); 3] = [
    (&call_frame::FRAME_POINTER, &FRAME_POINTER),
    (&call_frame::CALLER_FRAME_POINTER, &CALLER_FRAME_POINTER),
    (&call_frame::RETURN_ADDRESS, &RETURN_ADDRESS),
];

/// `bytes` start with the damaged object.
pub(super) fn write_readable_part(bytes: &[u8], revision: Gen, out: &mut Output<'_>) {
    if let Some(object) = Frame::damaged(&layout::OBJECT, bytes, revision.into(), 0) {
        object.walk(&mut PartWriter { out, revision, depth: 0, subroutines: Vec::new(), slot: None, ce_offset: 0 });
    }
}

struct PartWriter<'o, 'w> {
    out: &'o mut Output<'w>,
    revision: Gen,
    depth: usize,
    /// They wait for the end of their list, as their number comes first.
    subroutines: Vec<Vec<u8>>,
    /// That of the slot that began last.
    slot: Option<&'static SlotWording>,
    ce_offset: u16,
}

impl PartWriter<'_, '_> {
    fn write_record(&mut self, record: &Record, bytes: &[u8]) -> Result<(), Error> {
        if *record == layout::BYTE_OFFSET_PAIR {
            let pair = ByteOffsetPairView::parse(bytes, self.revision)?;
            write_pair(pair.visa_offset(), pair.gen_offset(), self.out);
        } else if *record == layout::INDEX_PAIR {
            let pair = IndexPairView::parse(bytes, self.revision)?;
            write_pair(pair.index(), pair.gen_offset(), self.out);
        } else if *record == layout::VARIABLE {
            write_variable(VariableView::parse(bytes, self.revision)?, self.out);
        } else if *record == layout::SUBROUTINE {
            self.subroutines.push(bytes.into());
        } else if *record == layout::SAVE_POINT {
            write_save_point(SavePointView::parse(bytes, self.revision)?, self.out);
        } else if *record == layout::SLOT
            && let Some(wording) = self.slot
        {
            wording.write(SlotView::parse(bytes, self.revision)?, self.out);
        }
        Ok(())
    }
}

impl Visitor for PartWriter<'_, '_> {
    fn value(&mut self, key: Key<'_>, value: Value<'_>) {
        let number = value.number().unwrap_or(0);
        match value {
            Value::Text(name) if self.depth == 0 => write_object_name(name, self.out),
            _ if is(key, &object::RELOCATION) => write_relocation(number as u32, self.out),
            _ if is(key, &call_frame::FRAME_SIZE) => write_frame_size(number as u16, self.out),
            _ if is(key, &call_frame::CE_OFFSET) => self.ce_offset = number as u16,
            _ if is(key, &call_frame::CE_GEN_OFFSET) => write_channel_enable(self.ce_offset, number as u16, self.out),
            _ => {}
        }
    }

    fn begin(&mut self, key: Key<'_>, _: Nest) {
        self.depth += 1;
        if let Some((_, heading)) = HEADINGS.iter().find(|(member, _)| is(key, member)) {
            self.out.str(heading);
        } else if let Some((_, wording)) = SLOTS.iter().find(|(member, _)| is(key, member)) {
            self.slot = Some(wording);
        } else if is(key, &object::FRAME) {
            let views = self.subroutines.iter().map(|bytes| SubroutineView::parse(bytes, self.revision));
            write_subroutines(views.map(|view| view.expect("the walk has checked it")), self.out);
        }
    }

    fn end(&mut self) {
        self.depth -= 1;
    }

    fn passed(&mut self, record: &'static Record, _: ShapeId, bytes: &[u8]) {
        self.write_record(record, bytes).expect("the walk has checked it");
    }
}

fn is(key: Key<'_>, member: &Member) -> bool {
    key == Key::Name(member.name)
}
