//! A set of flags as `A|B`, without allocating.

use core::fmt;

use crate::{Field, Generation, Kind, Value};

pub(crate) struct FlagText {
    bytes: [u8; 1024],
    used: usize,
}

impl FlagText {
    pub(crate) fn new() -> Self {
        Self { bytes: [0; _], used: 0 }
    }

    /// `value` with the names of its flags. One that has a label of its own, or too many to hold, stays as it is.
    #[inline(never)]
    pub(crate) fn of<'a>(&'a mut self, field: &Field, value: Value<'a>, generation: Generation) -> Value<'a> {
        if let (Kind::Enum(labels), Value::Hex(number @ 1.., _)) = (field.kind, value)
            && labels.write_flags(number, generation, self).is_ok()
            && let Ok(text) = str::from_utf8(&self.bytes[..self.used])
        {
            return Value::Label(number, text);
        }
        value
    }
}

impl fmt::Write for FlagText {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let room = self.bytes.get_mut(self.used..self.used + text.len()).ok_or(fmt::Error)?;
        room.copy_from_slice(text.as_bytes());
        self.used += text.len();
        Ok(())
    }
}
