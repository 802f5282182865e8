//! The capture writer, and the search by address over loads and unloads.

use gpuspec::rgp::HardwareStage::{Cs, Gs, Ps};
use gpuspec::rgp::{self, ApiShader, ApiStage, CaptureWriter, GfxipLevel, HardwareStage, Machine, Packet, PacketValue};
use gpuspec::rgp::{Pipeline, PipelineId, Resources, ShaderIndex, Trace, Upload, WriteError};

const BASE: u64 = 0x8000_0000_4000;

fn machine() -> Machine {
    let mut machine = Machine::default();
    machine.asic.gfxip_level = Some(GfxipLevel::GFXIP_10_1);
    machine
}

/// Adds a pipeline with 64-byte shaders at these distances from `BASE`, each filled with the hash.
fn add(writer: &mut CaptureWriter, hash: u8, loaded_at: u64, shaders: &[(HardwareStage, u64)]) -> PipelineId {
    let id = writer.add_pipeline(Pipeline { hash: u64::from(hash).into(), loaded_at, ..Pipeline::default() }).unwrap();
    for &(stage, offset) in shaders {
        writer.add_shader(id, Upload::new(&[hash; 64], BASE + offset, stage)).unwrap();
    }
    id
}

fn read(file: &[u8]) -> ShaderIndex<'_> {
    let (index, faults) = ShaderIndex::read(file);
    assert!(faults.is_empty(), "{faults:?}");
    index
}

/// The byte that fills the shader at a distance from `BASE`, and the offset in it.
fn find(file: &[u8], offset: u64, time: Option<u64>) -> Option<(u8, u64)> {
    read(file).find(BASE + offset, time).map(|hit| (hit.loaded.shader.code[0], hit.offset))
}

fn edited(file: &[u8], mut edit: impl FnMut(&mut PacketValue)) -> Vec<u8> {
    let mut out = Vec::new();
    for chunk in rgp::packets(file) {
        let (offset, chunk) = chunk.unwrap();
        let mut value = chunk.to_value(offset as u64);
        edit(&mut value);
        value.encode(&mut out).unwrap();
    }
    out
}

#[test]
fn a_shader_outlives_its_buffer_and_reads_back() {
    let mut writer = CaptureWriter::default();
    let id = writer.add_pipeline(Pipeline { hash: 7.into(), api_hash: 9, name: "sky".into(), loaded_at: 5 }).unwrap();
    let sources = [ApiShader { stage: ApiStage::Vertex, hash: 1 }, ApiShader { stage: ApiStage::Geometry, hash: 2 }];
    let resources =
        Resources { sgprs: Some(24), vgprs: Some(16), scratch_size: Some(0), lds_size: Some(512), wave_size: Some(32) };
    let mut buffer = [1, 2, 3, 4, 5, 6, 7, 8];
    writer
        .add_shader(id, Upload { sources: &sources, resources, ..Upload::new(&buffer, 0xffff << 48 | BASE, Gs) })
        .unwrap();
    buffer.fill(0);

    let file = writer.encode(&machine(), &[]).unwrap();
    let index = read(&file);
    let [loaded] = index.shaders().collect::<Vec<_>>()[..] else { panic!() };
    let (shader, pipeline) = (loaded.shader, index.pipelines(7.into())[0]);
    assert_eq!(
        (shader.symbol, shader.code, loaded.address()),
        (&b"_amdgpu_gs_main"[..], &[1, 2, 3, 4, 5, 6, 7, 8][..], Some(BASE))
    );
    assert_eq!(
        (shader.info.stage, &shader.info.sources[..], shader.info.resources),
        (Some(Gs), &sources[..], resources)
    );
    assert_eq!((pipeline.api_pso_hash(), pipeline.api_object_name()), (9, "sky".into()));
}

#[test]
fn chunks_have_mesas_versions_and_sizes_and_true_offsets() {
    let mut writer = CaptureWriter::default();
    add(&mut writer, 1, 0, &[(Cs, 0)]);
    let traces =
        [(0, &[7; 64][..]), (2, &[9; 32])].map(|(shader_engine, data)| Trace { shader_engine, compute_unit: 0, data });
    let file = writer.encode(&machine(), &traces).unwrap();
    let word = |at: usize| u32::from_le_bytes(file[at..at + 4].try_into().unwrap()) as usize;
    let chunks: Vec<_> =
        std::iter::successors(Some(56), |&at| Some(at + word(at + 8)).filter(|&next| next < file.len())).collect();
    let heads: Vec<_> = chunks.iter().map(|&at| (word(at), word(at + 4))).collect();
    assert_eq!(
        heads,
        [(7, 0), (0, 5), (3, 2), (9, 0), (10, 0x1_0000), (11, 0), (1, 2), (2, 0), (0x101, 2), (0x102, 0)]
    );
    assert_eq!([0, 1, 2, 4, 5, 6].map(|chunk| word(chunks[chunk] + 8)), [112, 768, 560, 72, 120, 32]);
    assert!(chunks[3..6].iter().all(|&at| word(at + 16) == at));
    assert_eq!([16, 20, 24].map(|field| word(chunks[8] + field)), [2, 7, 1]);
    assert_eq!(file[word(chunks[9] + 16)..], [9; 32]);
}

#[test]
fn gaps_belong_to_no_shader_and_hide_none() {
    let mut writer = CaptureWriter::default();
    add(&mut writer, 1, 10, &[(Cs, 256)]);
    add(&mut writer, 2, 20, &[(Ps, 512), (Gs, 0)]);
    let file = writer.encode(&machine(), &[]).unwrap();
    let found = [63, 64, 260, 512, 576].map(|offset| find(&file, offset, None));
    assert_eq!(found, [Some((2, 63)), None, Some((1, 4)), Some((2, 0)), None]);
}

#[test]
fn an_address_belongs_to_the_latest_load_that_is_not_undone() {
    let mut writer = CaptureWriter::default();
    let (late, early) = (add(&mut writer, 2, 20, &[(Cs, 0)]), add(&mut writer, 1, 10, &[(Cs, 0)]));
    writer.unload(late, 30).unwrap();
    writer.unload(early, 40).unwrap();
    let file = writer.encode(&machine(), &[]).unwrap();
    let found = [Some(9), Some(10), Some(20), Some(29), Some(30), Some(40), None]
        .map(|time| find(&file, 0, time).map(|hit| hit.0));
    assert_eq!(found, [None, Some(1), Some(2), Some(2), Some(1), None, None]);
}

#[test]
fn code_objects_with_one_hash_keep_their_own_addresses() {
    let mut writer = CaptureWriter::default();
    add(&mut writer, 1, 0, &[(Cs, 0)]);
    add(&mut writer, 1, 0, &[(Ps, 4096)]);
    let file = writer.encode(&machine(), &[]).unwrap();
    let found: Vec<_> = read(&file).shaders().map(|loaded| (loaded.shader.info.stage, loaded.address())).collect();
    assert_eq!(found, [(Some(Cs), Some(BASE)), (Some(Ps), Some(BASE + 4096))]);
}

#[test]
fn events_join_by_hash_and_a_code_object_can_be_loaded_twice() {
    let mut writer = CaptureWriter::default();
    add(&mut writer, 1, 0, &[(Cs, 0)]);
    add(&mut writer, 2, 0, &[(Cs, 256)]);
    let file = edited(&writer.encode(&machine(), &[]).unwrap(), |chunk| {
        if let PacketValue::CodeObjectLoaderEvents(rgp::CodeObjectLoaderEvents { records: Some(events), .. }) = chunk {
            events.push(rgp::LoaderEvent { base_address: BASE + 512, ..events[0].clone() });
            events.swap(0, 1);
        }
    });
    assert_eq!([0, 256, 512].map(|offset| find(&file, offset, None)), [Some((1, 0)), Some((2, 0)), Some((1, 0))]);
}

#[test]
fn loader_events_may_be_longer_than_the_known_fields() {
    let mut writer = CaptureWriter::default();
    add(&mut writer, 1, 0, &[(Cs, 0)]);
    add(&mut writer, 2, 0, &[(Cs, 256)]);
    let file = edited(&writer.encode(&machine(), &[]).unwrap(), |chunk| {
        let PacketValue::CodeObjectLoaderEvents(chunk) = chunk else { return };
        let mut bytes = Vec::new();
        for event in chunk.records.take().unwrap() {
            event.encode(&mut bytes).unwrap();
            bytes.extend([0xee; 8]);
        }
        (chunk.record_size, chunk.record_count, chunk.longer_records) = (Some(48), Some(2), Some(bytes));
    });
    assert_eq!(find(&file, 256, None), Some((2, 0)));
}

#[test]
fn what_is_dropped_leaves_no_trace() {
    let mut writer = CaptureWriter::default();
    let (kept, dropped) = (add(&mut writer, 1, 0, &[(Gs, 0), (Ps, 256)]), add(&mut writer, 2, 0, &[(Cs, 512)]));
    writer.remove_shader(kept, Gs).unwrap();
    writer.remove_pipeline(dropped).unwrap();
    let mut fresh = CaptureWriter::default();
    add(&mut fresh, 1, 0, &[(Ps, 256)]);
    assert_eq!(writer.encode(&machine(), &[]).unwrap(), fresh.encode(&machine(), &[]).unwrap());

    writer.remove_shader(kept, Ps).unwrap();
    let file = writer.encode(&machine(), &[]).unwrap();
    assert!(matches!(rgp::packets(&file).last(), Some(Ok((_, Packet::ApiInfo(_))))));
}

#[test]
fn mistakes_are_refused_when_they_are_made() {
    let mut writer = CaptureWriter::default();
    let id = add(&mut writer, 1, 10, &[(Gs, 0)]);
    let mut upload = |code, offset, stage| writer.add_shader(id, Upload::new(code, BASE + offset, stage)).unwrap_err();
    assert!(matches!(upload(&[], 256, Ps), WriteError::NoCode));
    assert!(matches!(upload(&[0], 256, Gs), WriteError::StageTaken(Gs)));
    assert!(matches!(upload(&[0], 63, Ps), WriteError::Overlap(Gs)));
    assert!(matches!(upload(&[0], 1 << 32, Ps), WriteError::TooFarApart(0x1_0000_0001)));
    assert!(matches!(writer.unload(id, 9), Err(WriteError::UnloadBeforeLoad(10))));
    assert!(matches!(
        writer.add_pipeline(Pipeline { name: [b'x'; 65].into(), ..Pipeline::default() }),
        Err(WriteError::Encoding(_))
    ));
    assert!(matches!(writer.encode(&Machine::default(), &[]), Err(WriteError::UnknownLevel(GfxipLevel::NONE))));
    writer.remove_pipeline(id).unwrap();
    assert!(matches!(writer.unload(id, 11), Err(WriteError::UnknownPipeline)));
}

#[test]
fn a_capture_past_two_gib_is_refused_before_it_is_built() {
    let mut writer = CaptureWriter::default();
    (0..9).for_each(|hash| _ = add(&mut writer, hash, 0, &[(Gs, 0), (Ps, CaptureWriter::MAX_SPAN - 64)]));
    assert!(matches!(writer.encode(&machine(), &[]), Err(WriteError::TooLarge)));
}

/// The offsets are those of ELF64's file header, section header and symbol.
#[test]
fn a_code_object_keeps_the_rules_of_elf() {
    let mut writer = CaptureWriter::default();
    add(&mut writer, 1, 0, &[(Gs, 0), (Ps, 512)]);
    let file = writer.encode(&machine(), &[]).unwrap();
    let elf = read(&file).code_objects().next().unwrap().elf;
    let number =
        |at: usize, size: usize| elf[at..at + size].iter().rfold(0, |high, &byte| high << 8 | usize::from(byte));
    assert_eq!((&elf[..8], number(18, 2), number(48, 4)), (&b"\x7fELF\x02\x01\x01\x41"[..], 224, 0x33));

    let sections: Vec<_> = (1..number(60, 2)).map(|index| number(40, 8) + 64 * index).collect();
    for &section in &sections {
        let (offset, size, alignment) = (number(section + 24, 8), number(section + 32, 8), number(section + 48, 8));
        assert!(section % 8 == 0 && offset % alignment == 0 && offset + size <= elf.len());
    }
    let table = sections.into_iter().find(|section| number(section + 4, 4) == 2).unwrap();
    assert_eq!(number(table + 44, 4), 1, "only the null symbol is local");
    let second = number(table + 24, 8) + 2 * 24;
    assert_eq!([number(second + 4, 1), number(second + 8, 8), number(second + 16, 8)], [0x12, 512, 64]);
}
