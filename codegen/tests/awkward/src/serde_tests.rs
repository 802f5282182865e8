//! A value that went through serde encodes to the bytes that it was decoded from.

use gpuspec_core::rt::{Decode, Encode, Own, Record, Shapes, testing};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Tries samples of each shape, in MessagePack, which unlike JSON keeps every float.
pub(crate) fn survives<V>(record: &'static Record)
where
    V: Decode<'static> + Own<Owned: Encode + Serialize + DeserializeOwned>,
{
    for shape in Shapes::first(record.shapes.len()).iter() {
        let Some(generation) = record.shape(shape).gens.lowest() else { continue };
        for seed in 1..=4 {
            let bytes = &*testing::sample(record, shape, generation, seed).unwrap().leak();
            let value = V::read::<true>(bytes, 0, generation).unwrap().own();
            let copy: V::Owned = rmp_serde::from_slice(&rmp_serde::to_vec_named(&value).unwrap()).unwrap();
            let mut encoded = Vec::new();
            copy.append_at(generation, Some(0), &mut encoded).unwrap();
            assert_eq!(encoded, bytes, "{}", record.name);
        }
    }
}
