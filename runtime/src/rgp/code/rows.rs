//! The list of shaders, as data.

use serde::Serialize;

use super::{Hit, Loaded, PipelineHash, ShaderIndex, ShaderInfo};
use crate::report::{Hex, RawText};

/// A line of `rgp shaders`: one shader as one load placed it.
#[derive(Clone, Debug, Serialize)]
pub struct ShaderRow<'i, 'a> {
    /// The number of its code object, from 0.
    pub code_object: usize,
    /// The name of its function.
    pub symbol: RawText<'a>,
    /// The bytes of its code.
    pub size: usize,
    /// The GPU address of its first instruction.
    pub address: Option<Hex>,
    /// Where the address that was asked for lies in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<u64>,
    /// The hash of its code object.
    pub hash: Option<PipelineHash>,
    /// What the metadata says of it.
    #[serde(flatten)]
    pub info: &'i ShaderInfo,
    /// When it was loaded, on the CPU's clock.
    pub loaded_at: Option<Hex>,
    /// When it was unloaded.
    pub unloaded_at: Option<Hex>,
    /// The API's pipelines that use its code object.
    pub pipelines: Vec<ApiPipeline<'a>>,
    /// What LLVM's `--mcpu` calls its chip.
    pub mcpu: Option<&'static str>,
    /// The shader itself, with its code.
    #[serde(skip)]
    pub loaded: Loaded<'i, 'a>,
}

/// One of the application's pipelines.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct ApiPipeline<'a> {
    /// The hash by which `BIND_PIPELINE` markers name it.
    pub api_pso_hash: Hex,
    /// The application's name for it.
    pub name: RawText<'a>,
}

impl<'a> ShaderIndex<'a> {
    /// A row for each load of each shader, or with a `time`, for those that were in memory then.
    pub fn rows(&self, time: Option<u64>) -> impl Iterator<Item = ShaderRow<'_, 'a>> {
        let is_wanted = move |loaded: &Loaded| time.is_none() || loaded.load.is_some_and(|load| load.is_resident(time));
        self.shaders().filter(is_wanted).map(|loaded| self.row(loaded, None))
    }

    /// The row of the shader that [`Self::find`] gives.
    pub fn row_at(&self, address: u64, time: Option<u64>) -> Option<ShaderRow<'_, 'a>> {
        self.find(address, time).map(|Hit { loaded, offset }| self.row(loaded, Some(offset)))
    }

    fn row<'i>(&'i self, loaded: Loaded<'i, 'a>, offset: Option<u64>) -> ShaderRow<'i, 'a> {
        let Loaded { code_object, object, shader, load, .. } = loaded;
        let pipelines = object.hash.map(|hash| self.pipelines(hash)).unwrap_or_default().iter().map(|record| {
            ApiPipeline { api_pso_hash: Hex(record.api_pso_hash()), name: RawText(record.api_object_name()) }
        });
        ShaderRow {
            code_object,
            symbol: RawText(shader.symbol),
            size: shader.code.len(),
            address: loaded.address().map(Hex),
            offset,
            hash: object.hash,
            info: &shader.info,
            loaded_at: load.map(|load| Hex(load.loaded_at)),
            unloaded_at: load.and_then(|load| load.unloaded_at).map(Hex),
            pipelines: pipelines.collect(),
            mcpu: object.mcpu,
            loaded,
        }
    }
}
