//! The MessagePack note of a code object, in its PAL and HSA forms.

use std::collections::{BTreeMap, HashMap};

use object::elf::NoteType;
use serde::{Deserialize, Serialize};

use super::{ApiShader, ApiStage, HardwareStage, PipelineHash, Resources, ShaderInfo};

pub(super) const NOTE_OWNER: &[u8] = b"AMDGPU";
pub(super) const NOTE_TYPE: NoteType = NoteType(32);

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Metadata<'a> {
    #[serde(rename = "amdpal.version")]
    version: Vec<u32>,
    #[serde(rename = "amdpal.pipelines", borrow)]
    pipelines: Vec<PipelineEntry<'a>>,
    #[serde(rename = "amdhsa.kernels", skip_serializing)]
    kernels: Vec<FunctionEntry<'a>>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct PipelineEntry<'a> {
    #[serde(rename = ".spill_threshold", skip_deserializing)]
    spill_threshold: u32,
    #[serde(rename = ".user_data_limit", skip_deserializing)]
    user_data_limit: u32,
    #[serde(rename = ".shaders", borrow)]
    sources: BTreeMap<&'a str, ApiStageEntry<'a>>,
    #[serde(rename = ".hardware_stages")]
    stages: BTreeMap<&'a str, FunctionEntry<'a>>,
    #[serde(rename = ".shader_functions", skip_serializing)]
    functions: BTreeMap<&'a str, FunctionEntry<'a>>,
    #[serde(rename = ".internal_pipeline_hash")]
    hash: Option<[u64; 2]>,
    #[serde(rename = ".api")]
    api: &'a str,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct ApiStageEntry<'a> {
    #[serde(rename = ".api_shader_hash")]
    hash: [u64; 2],
    #[serde(rename = ".hardware_mapping", borrow)]
    stages: Vec<&'a str>,
}

/// A hardware stage, a ray-tracing function or an HSA kernel. The aliases are HSA's keys.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct FunctionEntry<'a> {
    #[serde(rename = ".entry_point", skip_serializing_if = "Option::is_none")]
    entry_point: Option<&'a str>,
    #[serde(rename = ".entry_point_symbol", skip_serializing)]
    entry_point_symbol: Option<&'a str>,
    #[serde(rename = ".symbol", skip_serializing)]
    kernel_descriptor: Option<&'a str>,
    #[serde(rename = ".shader_subtype", skip_serializing)]
    subtype: Option<&'a str>,
    #[serde(rename = ".sgpr_count", skip_serializing_if = "Option::is_none")]
    sgprs: Option<u32>,
    #[serde(rename = ".vgpr_count", skip_serializing_if = "Option::is_none")]
    vgprs: Option<u32>,
    #[serde(rename = ".scratch_memory_size", alias = ".private_segment_fixed_size")]
    #[serde(skip_serializing_if = "Option::is_none")]
    scratch_size: Option<u64>,
    #[serde(rename = ".lds_size", alias = ".group_segment_fixed_size")]
    #[serde(skip_serializing_if = "Option::is_none")]
    lds_size: Option<u64>,
    #[serde(rename = ".wavefront_size", skip_serializing_if = "Option::is_none")]
    wave_size: Option<u32>,
}

impl<'a> Metadata<'a> {
    /// Reads one value, and so leaves out the stray bytes with which Mesa pads the note.
    pub(super) fn parse(note: &'a [u8]) -> Result<Self, rmp_serde::decode::Error> {
        rmp_serde::from_slice(note)
    }

    /// The metadata of one pipeline.
    pub(super) fn new(
        api: &'a str,
        hash: PipelineHash,
        shaders: impl Iterator<Item = (HardwareStage, &'a [ApiShader], Resources)>,
    ) -> Self {
        // Mesa's source says that the viewer wants these two keys, and ignores their values.
        let mut pipeline = PipelineEntry {
            spill_threshold: 0xffff,
            user_data_limit: 32,
            api,
            hash: Some([hash.low, hash.high]),
            ..PipelineEntry::default()
        };
        for (stage, sources, resources) in shaders {
            pipeline.add(stage, sources, resources);
        }
        Self { version: vec![2, 1], pipelines: vec![pipeline], kernels: Vec::new() }
    }

    pub(super) fn encode(&self) -> Result<Vec<u8>, rmp_serde::encode::Error> {
        rmp_serde::to_vec_named(self)
    }

    pub(super) fn hash(&self) -> Option<PipelineHash> {
        let [low, high] = self.pipelines.first()?.hash?;
        Some(PipelineHash { low, high })
    }

    /// What is said of each symbol.
    pub(super) fn by_symbol(&self) -> HashMap<&'a [u8], ShaderInfo> {
        let stages = self.pipelines.iter().flat_map(PipelineEntry::stage_infos);
        let functions = self.pipelines.iter().flat_map(PipelineEntry::function_infos);
        let kernels = self.kernels.iter().filter_map(FunctionEntry::kernel_info);
        stages.chain(functions).chain(kernels).map(|(symbol, info)| (symbol.as_bytes(), info)).collect()
    }
}

impl<'a> PipelineEntry<'a> {
    fn add(&mut self, stage: HardwareStage, sources: &[ApiShader], resources: Resources) {
        let Resources { sgprs, vgprs, scratch_size, lds_size, wave_size } = resources;
        let entry_point = Some(stage.symbol());
        let program =
            FunctionEntry { entry_point, sgprs, vgprs, scratch_size, lds_size, wave_size, ..FunctionEntry::default() };
        self.stages.insert(stage.key(), program);
        for source in sources {
            let entry = self.sources.entry(source.stage.key()).or_default();
            entry.hash = [source.hash, 0];
            entry.stages.push(stage.key());
        }
    }

    fn stage_infos(&self) -> impl Iterator<Item = (&'a str, ShaderInfo)> {
        self.stages.iter().filter_map(|(key, program)| {
            let stage = HardwareStage::from_key(key)?;
            let symbol = program.entry_point_symbol.or(program.entry_point).unwrap_or(stage.symbol());
            Some((symbol, ShaderInfo { sources: self.sources_of(stage), ..program.info(stage) }))
        })
    }

    fn function_infos(&self) -> impl Iterator<Item = (&'a str, ShaderInfo)> {
        self.functions.iter().map(|(&symbol, program)| (symbol, program.info(HardwareStage::Cs)))
    }

    fn sources_of(&self, hardware: HardwareStage) -> Vec<ApiShader> {
        let mapped = |stage: ApiStage| {
            let source = self.sources.get(stage.key())?;
            source.stages.contains(&hardware.key()).then_some(ApiShader { stage, hash: source.hash[0] })
        };
        ApiStage::ALL.into_iter().filter_map(mapped).collect()
    }
}

impl<'a> FunctionEntry<'a> {
    fn kernel_info(&self) -> Option<(&'a str, ShaderInfo)> {
        Some((self.kernel_descriptor?.strip_suffix(".kd")?, self.info(HardwareStage::Cs)))
    }

    fn info(&self, stage: HardwareStage) -> ShaderInfo {
        let Self { sgprs, vgprs, scratch_size, lds_size, wave_size, .. } = *self;
        ShaderInfo {
            stage: Some(stage),
            sources: Vec::new(),
            subtype: self.subtype.map(str::to_owned),
            resources: Resources { sgprs, vgprs, scratch_size, lds_size, wave_size },
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn info(note: serde_json::Value, symbol: &str) -> ShaderInfo {
        let note = [rmp_serde::to_vec(&note).unwrap(), vec![0x7f, 0, 0]].concat();
        Metadata::parse(&note).unwrap().by_symbol().remove(symbol.as_bytes()).unwrap()
    }

    #[test]
    fn an_hsa_kernel_is_named_by_its_descriptor() {
        let kernel = json!({ ".symbol": "sum.kd", ".args": [{}], ".vgpr_count": 3, ".group_segment_fixed_size": 64 });
        let found = info(json!({ "amdhsa.kernels": [kernel] }), "sum");
        assert_eq!(found.stage, Some(HardwareStage::Cs));
        assert_eq!(found.resources, Resources { vgprs: Some(3), lds_size: Some(64), ..Resources::default() });
    }

    #[test]
    fn a_ray_tracing_function_outranks_the_stage_that_names_it() {
        let pipeline = json!({
            ".hardware_stages": { ".cs": { ".entry_point": "miss_0", ".vgpr_count": 96 } },
            ".shader_functions": { "miss_0": { ".shader_subtype": "Miss", ".vgpr_count": 24 } },
        });
        let found = info(json!({ "amdpal.pipelines": [pipeline] }), "miss_0");
        assert_eq!((found.subtype.as_deref(), found.resources.vgprs), (Some("Miss"), Some(24)));
    }

    #[test]
    fn newer_pal_names_the_symbol_apart_from_the_entry_point() {
        let stage = json!({ ".entry_point": "_amdgpu_vs_main", ".entry_point_symbol": "sky" });
        let note = json!({ "amdpal.pipelines": [{ ".hardware_stages": { ".vs": stage } }] });
        assert_eq!(info(note, "sky").stage, Some(HardwareStage::Vs));
    }
}
