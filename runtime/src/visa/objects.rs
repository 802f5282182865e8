//! Iterates over a file's objects.

use gpuspec_core::Damage;

use super::{Gen, ObjectView, Packet, packets};

/// The objects of a file, then any damage.
pub fn objects(bytes: &[u8], revision: Gen) -> impl Iterator<Item = Result<ObjectView<'_>, Damage>> {
    let mut records = packets(bytes, revision);
    std::iter::from_fn(move || {
        loop {
            let offset = records.offset() as u64;
            match records.next()? {
                Ok((_, Packet::Object(object))) => return Some(Ok(object)),
                Ok(_) => {}
                Err(error) => return Some(Err(Damage { offset, error })),
            }
        }
    })
}
