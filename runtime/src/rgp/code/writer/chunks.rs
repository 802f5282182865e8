//! Lays out the chunks of a capture, in the order that Mesa does.

use super::elf;
use super::error::WriteError;
use super::kept::{Kept, KeptShader};
use crate::rgp::code::metadata::Metadata;
use crate::rgp::code::processor;
use crate::rgp::{ApiInfo, ApiType, AsicInfo, CodeObjectDatabase, CodeObjectLoaderEvents, CodeObjectRecord};
use crate::rgp::{
    CpuInfo, FileHeader, GfxipLevel, LoaderEvent, LoaderEventType, PsoCorrelation, SqttData, SqttDesc, SqttVersion,
};

/// File offsets are signed and have 32 bits.
const MAX_FILE: u64 = i32::MAX as u64;

/// The chunks that describe the machine. Only `asic.gfxip_level` must be set.
#[derive(Clone, Debug)]
pub struct Machine {
    /// The time of the capture.
    pub header: FileHeader,
    /// The host.
    pub cpu: CpuInfo,
    /// The GPU. Mesa's source says that the viewer needs trace clocks above 0.
    pub asic: AsicInfo,
    /// The API.
    pub api: ApiInfo,
}

/// What one shader engine traced.
#[derive(Clone, Copy, Debug)]
pub struct Trace<'a> {
    /// The shader engine.
    pub shader_engine: u8,
    /// The compute unit whose instructions were traced. From GFX10 on, the workgroup processor.
    pub compute_unit: u8,
    /// The tokens, as the hardware wrote them.
    pub data: &'a [u8],
}

/// Vulkan, and the chunk versions that Mesa 24.1 writes.
impl Default for Machine {
    fn default() -> Self {
        Self {
            header: FileHeader::default(),
            cpu: CpuInfo::default(),
            asic: AsicInfo { minor_version: 5, ..AsicInfo::default() },
            api: ApiInfo { minor_version: 2, api_type: Some(ApiType::VULKAN), ..ApiInfo::default() },
        }
    }
}

pub(super) fn capture(machine: &Machine, pipelines: &[&Kept], traces: &[Trace<'_>]) -> Result<Vec<u8>, WriteError> {
    let (chip, tokens) = chip_and_tokens(machine.asic.gfxip_level.unwrap_or_default())?;
    let code = pipelines.iter().filter_map(|kept| kept.span()).map(|span| span.end - span.start);
    let least_size = check_size(code.chain(traces.iter().map(|trace| trace.data.len() as u64)).sum())?;
    let mut file = Vec::with_capacity(least_size);
    machine.header.encode(&mut file)?;
    machine.cpu.encode(&mut file)?;
    machine.asic.encode(&mut file)?;
    machine.api.encode(&mut file)?;
    if !pipelines.is_empty() {
        write_code(pipelines, chip, api_name(machine.api.api_type), &mut file)?;
    }
    for (chunk_index, trace) in traces.iter().enumerate() {
        write_trace(i8::try_from(chunk_index).map_err(|_| WriteError::TooManyTraces)?, trace, tokens, &mut file)?;
    }
    check_size(file.len() as u64)?;
    Ok(file)
}

fn check_size(size: u64) -> Result<usize, WriteError> {
    if size > MAX_FILE { Err(WriteError::TooLarge) } else { Ok(size as usize) }
}

fn write_code(pipelines: &[&Kept], chip: u32, api: &str, file: &mut Vec<u8>) -> Result<(), WriteError> {
    let objects = pipelines.iter().map(|kept| code_object(kept, chip, api)).collect::<Result<_, _>>()?;
    CodeObjectDatabase { records: Some(objects), ..Default::default() }.encode(file)?;
    let mut events: Vec<_> = pipelines.iter().flat_map(|kept| loader_events(kept)).collect();
    events.sort_by_key(|event| event.timestamp);
    CodeObjectLoaderEvents { major_version: 1, records: Some(events), ..Default::default() }.encode(file)?;
    let correlations = pipelines.iter().map(|kept| kept.pipeline.correlation()).collect();
    Ok(PsoCorrelation { records: Some(correlations), ..Default::default() }.encode(file)?)
}

fn code_object(kept: &Kept, chip: u32, api: &str) -> Result<CodeObjectRecord, WriteError> {
    let base = kept.span().unwrap_or_default().start;
    let functions = kept.shaders.iter().map(|KeptShader { stage, addresses, code, .. }| elf::Function {
        symbol: stage.symbol(),
        offset: addresses.start - base,
        code,
    });
    let shaders = kept.shaders.iter().map(|shader| (shader.stage, &*shader.sources, shader.resources));
    let metadata = Metadata::new(api, kept.pipeline.hash, shaders).encode()?;
    // The ELF ends with its section headers, and so is a multiple of 4 bytes, as a record must be.
    Ok(CodeObjectRecord { elf: elf::code_object(chip, &functions.collect::<Vec<_>>(), &metadata)? })
}

fn loader_events(kept: &Kept) -> impl Iterator<Item = LoaderEvent> {
    let event = |(event_type, timestamp)| LoaderEvent {
        event_type,
        timestamp,
        base_address: kept.span().unwrap_or_default().start,
        code_object_hash_low: kept.pipeline.hash.low,
        code_object_hash_high: kept.pipeline.hash.high,
        ..LoaderEvent::default()
    };
    let unload = kept.unloaded_at.map(|time| (LoaderEventType::UNLOAD, time));
    [(LoaderEventType::LOAD, kept.pipeline.loaded_at)].into_iter().chain(unload).map(event)
}

fn write_trace(chunk_index: i8, trace: &Trace<'_>, tokens: SqttVersion, file: &mut Vec<u8>) -> Result<(), WriteError> {
    let description = SqttDesc {
        chunk_index,
        minor_version: 2,
        shader_engine_index: Some(trace.shader_engine.into()),
        sqtt_version: Some(tokens),
        compute_unit_index: Some(trace.compute_unit.into()),
        ..SqttDesc::default()
    };
    description.encode(file)?;
    Ok(SqttData { chunk_index, data: Some(trace.data.to_vec()), ..SqttData::default() }.encode(file)?)
}

/// ELF's number for a chip of this level, and the format of its trace tokens.
fn chip_and_tokens(level: GfxipLevel) -> Result<(u32, SqttVersion), WriteError> {
    let (chip, tokens) = match level {
        GfxipLevel::GFXIP_6 => ("gfx600", SqttVersion::V2_0),
        GfxipLevel::GFXIP_7 => ("gfx700", SqttVersion::V2_1),
        GfxipLevel::GFXIP_8 => ("gfx801", SqttVersion::V2_2),
        GfxipLevel::GFXIP_8_1 => ("gfx810", SqttVersion::V2_2),
        GfxipLevel::GFXIP_9 => ("gfx900", SqttVersion::V2_3),
        GfxipLevel::GFXIP_10_1 => ("gfx1010", SqttVersion::V2_4),
        GfxipLevel::GFXIP_10_3 => ("gfx1030", SqttVersion::V2_4),
        GfxipLevel::GFXIP_11_0 => ("gfx1100", SqttVersion::V3_2),
        GfxipLevel::GFXIP_11_5 => ("gfx1150", SqttVersion::V3_2),
        GfxipLevel::GFXIP_11_7 => ("gfx1170", SqttVersion::V3_2),
        GfxipLevel::GFXIP_12 => ("gfx1200", SqttVersion::V3_3),
        other => return Err(WriteError::UnknownLevel(other)),
    };
    Ok((processor::number(chip).expect("the table has these chips"), tokens))
}

fn api_name(api: Option<ApiType>) -> &'static str {
    match api.unwrap_or_default() {
        ApiType::DIRECTX_12 => "DX12",
        ApiType::VULKAN => "Vulkan",
        ApiType::OPENCL => "OpenCL",
        ApiType::HIP => "HIP",
        _ => "Generic",
    }
}
