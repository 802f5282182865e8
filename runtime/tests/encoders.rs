//! Encoding into slices, typed registers, labels, file offsets and setters.

use gpuspec::pm4::{self, EventType, EventWrite, Gen, reg};
use gpuspec::{Cause, Error, TypedRegister, intel, rgp};

fn sample(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../samples/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn fault<T>(result: Result<T, Error>) -> Option<(&'static str, Cause)> {
    result.err().map(|error| (error.field, error.cause))
}

#[test]
fn a_borrowed_list_encodes_into_words_or_bytes() {
    let packet = pm4::SetShRegRef { reg_offset: 0xc, values: &[0xd000, 0xffff_8001], ..Default::default() };
    let (mut words, mut bytes) = ([7_u32; 5], [0_u8; 16]);
    assert_eq!(packet.encode_into(Gen::Gfx10, &mut words), Ok(4));
    assert_eq!(words, [0xc002_7600, 0xc, 0xd000, 0xffff_8001, 7]);
    assert_eq!(packet.encode_into(Gen::Gfx10, &mut bytes), Ok(16));
    assert_eq!(bytes[..6], [0, 0x76, 2, 0xc0, 0xc, 0]);
}

#[test]
fn a_bad_value_in_the_last_element_leaves_the_slice_as_it_was() {
    let buffer = |buffer_pitch| intel::VertexBufferState { buffer_pitch, ..Default::default() };
    let vertex_buffer_state = &[buffer(16), buffer(0x1000)];
    let packet = intel::_3dstateVertexBuffersRef { vertex_buffer_state };
    let mut words = [7_u32; 9];
    assert_eq!(
        fault(packet.encode_into(intel::Gen::Gen12, &mut words)),
        Some(("buffer_pitch", Cause::TooWide { bits: 12 }))
    );
    assert_eq!(words, [7; 9]);
}

#[test]
fn a_record_of_no_whole_words_does_not_go_into_words() {
    let header = gpuspec::visa::Header { object_count: 1 };
    assert_eq!(fault(header.encode_into(gpuspec::visa::Gen::R1, &mut [0_u32; 4])), Some(("", Cause::NotWords(6))));
}

#[test]
fn a_field_of_another_generation_is_named() {
    let packet = intel::PipeControl { tile_cache_flush_enable: Some(true), ..Default::default() };
    let refusal = fault(packet.encode_into(intel::Gen::Gen9, &mut [0_u32; 6]));
    assert_eq!(refusal, Some(("tile_cache_flush_enable", Cause::NotInGeneration)));
}

#[test]
fn a_label_is_refused_in_a_generation_that_lacks_it_and_its_number_is_not() {
    let encoded = |event_type, generation| {
        let mut words = [0_u32; 4];
        EventWrite { event_type, ..Default::default() }.encode_into(generation, &mut words).map(|_| words[1])
    };
    assert_eq!(fault(encoded(EventType::WAIT_SYNC, Gen::Gfx9)), Some(("event_type", Cause::LabelNotInGeneration)));
    assert_eq!(fault(encoded(EventType::ZPASS_DONE, Gen::Gfx11)), Some(("event_type", Cause::LabelNotInGeneration)));
    assert_eq!(encoded(EventType::WAIT_SYNC, Gen::Gfx11), Ok(21));
    assert_eq!(encoded(EventType::ZPASS_DONE, Gen::Gfx9), Ok(21));
    assert_eq!(encoded(EventType(21), Gen::Gfx9), Ok(21));
    assert_eq!(EventType(21), EventType::WAIT_SYNC);
    assert!(matches!(std::hint::black_box(EventType(21)), EventType::WAIT_SYNC));
}

#[test]
fn a_register_has_an_address_by_generation_and_keeps_reserved_bits() {
    assert_eq!([Gen::Gfx6, Gen::Gfx7].map(reg::VgtIndexType::address), [Ok(0x895c), Ok(0x3090c)]);
    assert_eq!(fault(reg::GeCntl::address(Gen::Gfx6)), Some(("", Cause::NotInGeneration)));
    let register = reg::VgtIndexType::from_word(0x8000_0101, Gen::Gfx9).unwrap();
    assert_eq!((register.index_type.0, register.primgen_en), (1, Some(true)));
    assert_eq!(register.to_word(Gen::Gfx9), Ok(0x8000_0101));
}

#[test]
fn a_small_record_keeps_its_reserved_bits_with_nothing_to_drop() {
    const { assert!(!std::mem::needs_drop::<intel::SfOutputAttributeDetail>()) };
    let generation = intel::Gen::Gen12;
    // Source attribute 3, and the reserved bits 5 and 8.
    let mut detail = intel::SfOutputAttributeDetailView::parse(&[0x23, 0x01], generation).unwrap().to_value();
    assert_eq!((detail.source_attribute, detail.leftovers.0), (3, 0x120));
    let mut bytes = [0_u8; 2];
    assert_eq!((detail.encode_into(generation, &mut bytes), bytes), (Ok(2), [0x23, 0x01]));
    for stray in [0x1, 0x1_0000] {
        detail.leftovers.0 = stray;
        assert_eq!(fault(detail.encode_into(generation, &mut bytes)), Some(("_reserved", Cause::NotReserved(0))));
    }
}

#[test]
fn a_chunk_gets_its_file_offset_or_is_refused() {
    let file = sample("rgp/radv-navi10.rgp");
    let is_trace = |(_, chunk): &(usize, rgp::Packet<'_>)| matches!(chunk, rgp::Packet::SqttData(_));
    let (offset, chunk) = rgp::packets(&file).map(Result::unwrap).find(is_trace).unwrap();
    let (value, bytes) = (chunk.to_value(offset as u64), chunk.as_dynamic().bytes());
    let mut slice = vec![0_u8; bytes.len()];
    for refused in
        [value.encode(&mut Vec::new()), value.encode(&mut vec![0; offset]), value.encode_into(&mut slice).map(drop)]
    {
        assert_eq!(refused.unwrap_err().cause, Cause::NoOffset);
    }
    value.encode_at(offset as u64, &mut slice).unwrap();
    assert!(slice == bytes);
    let mut so_far = file[..offset].to_vec();
    value.encode(&mut so_far).unwrap();
    assert!(so_far[offset..] == *bytes);
}

#[test]
fn a_setter_changes_only_its_own_bits_or_nothing() {
    let mut words = [0x7a00_0004_u32, 0x4000, 0x1003, 0xffff_0000, 1, 2];
    let mut view = intel::PipeControlViewMut::parse(&mut words, intel::Gen::Gen9).unwrap();
    view.set_address(0xabcd_0000_2000).unwrap();
    assert_eq!(fault(view.set_address(1 << 48)), Some(("address", Cause::TooWide { bits: 48 })));
    let absent = view.set_tile_cache_flush_enable(true);
    assert_eq!(fault(absent), Some(("tile_cache_flush_enable", Cause::NotInGeneration)));
    assert_eq!(view.as_view().address(), 0xabcd_0000_2000);
    assert_eq!(words, [0x7a00_0004, 0x4000, 0x2003, 0xffff_abcd, 1, 2]);
}

#[test]
fn setters_reach_into_lists() {
    let mut words = [0x7808_0007_u32, 0, 0, 0, 0, 0, 0, 0, 0];
    let mut buffers = intel::_3dstateVertexBuffersViewMut::parse(&mut words, intel::Gen::Gen12).unwrap();
    buffers.edit_vertex_buffer_state(1).unwrap().set_buffer_starting_address(0x1_0000_2000).unwrap();
    assert_eq!(fault(buffers.edit_vertex_buffer_state(2)), Some(("vertex_buffer_state", Cause::NoElement(2))));
    assert_eq!(words, [0x7808_0007, 0, 0, 0, 0, 0, 0x2000, 1, 0]);

    let mut words = [0xc002_7600_u32, 0xc, 1, 2];
    pm4::SetShRegViewMut::parse(&mut words, Gen::Gfx9).unwrap().set_values(1, 9).unwrap();
    assert_eq!(words, [0xc002_7600, 0xc, 1, 9]);
}

#[test]
fn a_setter_refuses_to_select_another_layout() {
    let file = sample("rgp/radv-navi10.rgp");
    let is_cpu = |(_, chunk): &(usize, rgp::Packet<'_>)| matches!(chunk, rgp::Packet::CpuInfo(_));
    let (offset, _) = rgp::packets(&file).map(Result::unwrap).find(is_cpu).unwrap();
    let mut edited = file.clone();
    let refusal = rgp::CpuInfoViewMut::parse(&mut edited[offset..]).unwrap().set_major_version(9);
    assert_eq!(fault(refusal), Some(("major_version", Cause::Ambiguous)));
    assert!(edited == file);
}

#[cfg(feature = "serde")]
#[test]
fn values_survive_serde() {
    let capture = sample("pm4/gfx11-radv-mixed.pm4");
    let mut bytes = Vec::new();
    for packet in pm4::packets(&capture, Gen::Gfx11) {
        let json = serde_json::to_string(&packet.unwrap().1.to_value()).unwrap();
        serde_json::from_str::<pm4::PacketValue>(&json).unwrap().encode(Gen::Gfx11, &mut bytes).unwrap();
    }
    assert!(bytes == capture);
    let event: EventWrite = serde_json::from_str(r#"{ "event_type": 7 }"#).unwrap();
    assert_eq!(event, EventWrite { event_type: EventType::CS_PARTIAL_FLUSH, ..Default::default() });
}
