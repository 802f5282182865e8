//! What is known of one shader, whether it is read from a capture or written to one.

use std::fmt;

use serde::{Serialize, Serializer};

use super::{ApiStage, HardwareStage};
use crate::report::Hex;

/// The 128 bits that tie a code object to its loader events and to the API's pipeline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PipelineHash {
    /// The half that is stored first.
    pub low: u64,
    /// The half that is stored second.
    pub high: u64,
}

/// A 64-bit hash fills both halves, as it does in Mesa's captures.
impl From<u64> for PipelineHash {
    fn from(hash: u64) -> Self {
        Self { low: hash, high: hash }
    }
}

impl fmt::Display for PipelineHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#018x}{:016x}", self.high, self.low)
    }
}

impl Serialize for PipelineHash {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// One of the application's shaders. The hardware may run two of them as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct ApiShader {
    /// Its stage.
    pub stage: ApiStage,
    /// The driver's hash of it.
    #[serde(serialize_with = "in_hex")]
    pub hash: u64,
}

/// What a shader takes of the GPU, as far as it is stated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Resources {
    /// Scalar registers.
    pub sgprs: Option<u32>,
    /// Vector registers.
    pub vgprs: Option<u32>,
    /// Scratch memory, in bytes.
    pub scratch_size: Option<u64>,
    /// Local data share, in bytes.
    pub lds_size: Option<u64>,
    /// Lanes in a wave.
    pub wave_size: Option<u32>,
}

/// What a code object's metadata says of a shader.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct ShaderInfo {
    /// The stage that it runs as.
    pub stage: Option<HardwareStage>,
    /// The role of a ray-tracing function, such as `ClosestHit`.
    pub subtype: Option<String>,
    /// The application's shaders that it was compiled from.
    pub sources: Vec<ApiShader>,
    /// Its registers and memory.
    #[serde(flatten)]
    pub resources: Resources,
}

/// A function in a code object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shader<'a> {
    /// The name of its symbol.
    pub symbol: &'a [u8],
    /// Its distance from the address at which the code object is loaded.
    pub offset: u64,
    /// Its machine code.
    pub code: &'a [u8],
    /// What the metadata says of it.
    pub info: ShaderInfo,
}

fn in_hex<S: Serializer>(number: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    Hex(*number).serialize(serializer)
}

/// Cuts off the bits that only repeat the sign of a 48-bit GPU address.
pub(super) fn cut_address(address: u64) -> u64 {
    address & ((1 << 48) - 1)
}
