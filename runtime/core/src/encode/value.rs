//! What every generated value can do: encode into a slice, or onto a `Vec`.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use super::sink::{Room, Sink, Site, Unit};
use crate::{Error, Generation, Record};

/// The size up to which a list's element of constant size is put together before it is appended.
pub const MOST_RIGID: usize = 32;

/// A generated value. Each has methods of its own for this, which take its format's `Gen`.
pub trait Encode {
    /// The record's size, if no value or generation can change it and it is at most [`MOST_RIGID`].
    #[doc(hidden)]
    const RIGID_SIZE: Option<usize> = None;
    /// For a record that holds its own place in a file, the record that opens the file.
    #[doc(hidden)]
    const OPENER: Option<&'static Record> = None;

    /// Appends the record to `out`. After an error `out` may hold part of it, unless `site` limits the room.
    #[doc(hidden)]
    fn write(&self, generation: Generation, site: Site, out: &mut impl Sink) -> Result<(), Error>;

    /// Encodes into the start of `out`, and gives the number of elements written. After an error `out` is as it was.
    /// `offset` is the record's place in its file, which only a record that holds it needs.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fill<U: Unit>(&self, generation: Generation, offset: Option<u64>, out: &mut [U]) -> Result<usize, Error> {
        let bytes: &mut [u8] = bytemuck::must_cast_slice_mut(out);
        let site = Site::with_room::<U>(bytes.len(), offset);
        let mut room = Room::new(bytes);
        self.write(generation, site, &mut room)?;
        let count = room.size() / size_of::<U>();
        if cfg!(target_endian = "big") {
            out[..count].iter_mut().for_each(|unit| *unit = unit.swapped());
        }
        Ok(count)
    }

    /// Appends the record to `out`, or nothing if there is an error. A record that holds its own place in the file
    /// takes `out` for the file so far, and is refused if `out` does not start as a file does.
    #[cfg(feature = "alloc")]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn append(&self, generation: Generation, out: &mut Vec<u8>) -> Result<(), Error> {
        let is_file = Self::OPENER.is_none_or(|opener| crate::View::parse(opener, out, generation).is_ok());
        self.append_at(generation, is_file.then_some(out.len() as u64), out)
    }

    /// As [`Self::append`], for a record that will stand at `offset` in its file.
    #[cfg(feature = "alloc")]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn append_at(&self, generation: Generation, offset: Option<u64>, out: &mut Vec<u8>) -> Result<(), Error> {
        let start = out.len();
        let written = self.write(generation, Site::at(offset), out);
        if written.is_err() {
            out.truncate(start);
        }
        written
    }

    /// Appends the record's words to `out`, or nothing if there is an error.
    #[cfg(feature = "alloc")]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn append_words(&self, generation: Generation, out: &mut Vec<u32>) -> Result<(), Error> {
        self.write(generation, Site::with_room::<u32>(usize::MAX, None), &mut super::growing::WordVec::new(out))
    }
}

/// A value that can stand in the stream whose enum of packets is `P`.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a packet of this format")]
pub trait PacketOf<P>: Encode {}

/// [`Encode::write`] as a function of its own. A `match` with every packet's inlined takes minutes to optimise.
#[inline(never)]
pub fn write_outlined(
    value: &impl Encode,
    generation: Generation,
    site: Site,
    out: &mut impl Sink,
) -> Result<(), Error> {
    value.write(generation, site, out)
}

/// [`Encode::write`] for a packet that is held as its bytes.
#[inline]
pub fn write_bytes(bytes: &[u8], site: Site, out: &mut impl Sink) -> Result<(), Error> {
    site.admit(bytes.len()).map_err(|cause| Error::new("the packet", "", cause))?;
    out.push(bytes);
    Ok(())
}
