//! Serde for an `Option` of an array that is too long for serde's own impls.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_big_array::Array;

/// For `#[serde(with)]`.
pub fn serialize<T: Serialize + Clone, S: Serializer, const N: usize>(
    array: &Option<[T; N]>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    array.clone().map(Array).serialize(serializer)
}

/// For `#[serde(with)]`.
pub fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>, const N: usize>(
    deserializer: D,
) -> Result<Option<[T; N]>, D::Error> {
    Ok(Option::<Array<T, N>>::deserialize(deserializer)?.map(|array| array.0))
}
