//! pdl has no unions within a struct, so it is spared checking kinds and splitting places.

use pdl_runtime::Packet;

#[pdl_derive::pdl("src/visa/visa.pdl")]
#[allow(warnings)]
mod records {}

#[inline(never)]
pub fn decode(mut bytes: &[u8]) -> Option<Vec<records::Object>> {
    let mut objects = Vec::new();
    while !bytes.is_empty() {
        objects.push(records::Object::decode_mut(&mut bytes).ok()?);
    }
    Some(objects)
}

#[inline(never)]
pub fn encode(objects: &[records::Object], out: &mut Vec<u8>) {
    objects.iter().for_each(|object| object.encode(out).expect("the values fit"));
}
