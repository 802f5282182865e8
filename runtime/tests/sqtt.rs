//! SQTT markers. The expected words were worked out from the structs in Mesa's `ac_sqtt.h`.

use gpuspec::pm4::Gen;
use gpuspec::sqtt::{self, ApiCall, Assembler, BindPoint, EventType, PacketValue, Queue, UserEventType};
use gpuspec::{Cause, Error};

const USERDATA_2: u32 = 0x30d08;
const USERDATA_3: u32 = 0x30d0c;
const DRAW_CALL: [u32; 1] = [0x206];

/// Sends one marker's words as a driver does, two to a packet.
fn send(assembler: &mut Assembler, words: &[u32]) -> Vec<Result<PacketValue, Error>> {
    let writes = [USERDATA_2, USERDATA_3].into_iter().cycle().zip(words);
    writes
        .filter_map(|(address, &word)| Some(assembler.write(address, word)?.map(|marker| marker.to_value())))
        .collect()
}

fn draw_call() -> PacketValue {
    PacketValue::GeneralApi(sqtt::GeneralApi { api_type: ApiCall::DRAW, ..Default::default() })
}

fn user_event(data_type: UserEventType, text: Option<&str>) -> PacketValue {
    PacketValue::UserEvent(sqtt::UserEvent { data_type, text: text.map(Into::into), ..Default::default() })
}

fn markers() -> Vec<(Vec<u32>, PacketValue)> {
    use PacketValue as Marker;
    use sqtt::{BarrierEnd, BarrierStart, BindPipeline, CbEnd, CbStart, Event, EventWithDims, LayoutTransition};
    let draw = Event {
        api_type: EventType::DRAW_INDEXED,
        cb_id: 5,
        vertex_offset_reg_idx: 2,
        cmd_id: 9,
        ..Default::default()
    };
    let dispatch =
        EventWithDims { api_type: EventType::DISPATCH, thread_x: 4, thread_y: 2, thread_z: 1, ..Default::default() };
    let start = CbStart { cb_id: 3, queue: 1, device_id: 0x22_0000_0011, queue_flags: 7, ..Default::default() };
    let flush = BarrierEnd { cs_partial_flush: true, inval_tcp: true, num_layout_transitions: 3, ..Default::default() };
    let bind =
        BindPipeline { bind_point: BindPoint::COMPUTE, cb_id: 1, api_pso_hash: 0xb_0000_000a, ..Default::default() };
    vec![
        (vec![0x80, 0x20_0005, 9], Marker::Event(draw)),
        (vec![0x8000_0300, 0, 0, 4, 2, 1], Marker::EventWithDims(dispatch)),
        (vec![0x800_0181, 0x11, 0x22, 7], Marker::CbStart(start)),
        (vec![0x182, 0x11, 0], Marker::CbEnd(CbEnd { cb_id: 3, device_id: 0x11, ..Default::default() })),
        (
            vec![3, 0x8000_0001],
            Marker::BarrierStart(BarrierStart { driver_reason: 1, internal: true, ..Default::default() }),
        ),
        (vec![0x4000_0004, 0xc02], Marker::BarrierEnd(flush)),
        (vec![0x2005, 8, 0x6461_6873, 0x776f], user_event(UserEventType::PUSH, Some("shadow"))),
        (vec![0x0005, 4, 0x6b63_6974], user_event(UserEventType::TRIGGER, Some("tick"))),
        (vec![0x1005], user_event(UserEventType::POP, None)),
        (DRAW_CALL.into(), draw_call()),
        (vec![0x409, 0], Marker::LayoutTransition(LayoutTransition { dcc_decompress: true, ..Default::default() })),
        (vec![0x18c, 0xa, 0xb], Marker::BindPipeline(bind)),
    ]
}

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

#[test]
fn every_kind_is_assembled_and_encoded() {
    let mut assembler = Assembler::default();
    for (words, marker) in markers() {
        let mut encoded = Vec::new();
        marker.encode(&mut encoded).unwrap();
        assert_eq!(encoded, bytes(&words), "{marker:?}");
        assert_eq!(send(&mut assembler, &words), [Ok(marker)]);
    }
}

#[test]
fn other_registers_do_not_disturb_a_marker() {
    let mut assembler = Assembler::default();
    assert_eq!(send(&mut assembler, &[0x18c, 0xa]), []);
    assert!(assembler.write(0x30908, 4).is_none() && assembler.is_pending());
    assert!(
        matches!(&send(&mut assembler, &[0xb])[..], [Ok(PacketValue::BindPipeline(bind))] if bind.api_pso_hash == 0xb_0000_000a)
    );
}

#[test]
fn extra_words_belong_to_their_marker() {
    let mut assembler = Assembler::default();
    assert_eq!(send(&mut assembler, &[0x226, 0x206, 0x206]).len(), 1);
    assert_eq!(send(&mut assembler, &DRAW_CALL), [Ok(draw_call())]);
}

#[test]
fn a_text_length_need_not_be_rounded() {
    let mut assembler = Assembler::default();
    let found = send(&mut assembler, &[0x2005, 6, 0x6461_6873, 0x776f]);
    assert!(
        matches!(&found[..], [Ok(PacketValue::UserEvent(event))] if event.text == Some("shadow".into())),
        "{found:?}"
    );
    assert_eq!(send(&mut assembler, &DRAW_CALL), [Ok(draw_call())]);
}

#[test]
fn the_words_after_an_unknown_marker_are_not_taken_for_markers() {
    let mut assembler = Assembler::default();
    assert!(matches!(send(&mut assembler, &[0xa, 0x206, 0x206])[..], [Err(_)]));
    assert_eq!(send(&mut assembler, &DRAW_CALL), [Ok(draw_call())]);
}

#[test]
fn a_word_that_the_input_lacks_loses_only_its_marker() {
    let mut assembler = Assembler::default();
    assembler.write_unknown(USERDATA_2);
    assert!(assembler.write(USERDATA_3, 0x206).is_none());
    assert_eq!(send(&mut assembler, &[0x206]), []);
    assert_eq!(send(&mut assembler, &DRAW_CALL), [Ok(draw_call())]);
}

#[test]
fn a_huge_text_is_refused_at_once() {
    let found = send(&mut Assembler::default(), &[0x2005, u32::MAX]);
    assert!(matches!(found[..], [Err(Error { cause: Cause::TooLong { .. }, .. })]), "{found:?}");
}

#[test]
fn packets_carry_two_words_and_reset_the_filter_on_gfx10_graphics() {
    let bind = sqtt::BindPipeline { api_pso_hash: 0xb_0000_000a, ..Default::default() };
    let cases = [(Gen::Gfx9, Queue::Graphics, 0), (Gen::Gfx10, Queue::Graphics, 4), (Gen::Gfx11, Queue::Compute, 0)];
    for (generation, queue, reset) in cases {
        let mut stream = Vec::new();
        sqtt::emit(&bind, generation, queue, &mut stream).unwrap();
        assert_eq!(stream, bytes(&[0xc002_7900 | reset, 0x342, 0xc, 0xa, 0xc001_7900 | reset, 0x342, 0xb]));
    }
}

#[test]
fn a_marker_that_does_not_fit_emits_nothing() {
    let mut stream = Vec::new();
    let error =
        sqtt::emit(&sqtt::CbEnd { cb_id: 1 << 20, ..Default::default() }, Gen::Gfx9, Queue::Graphics, &mut stream);
    assert_eq!((error.unwrap_err().field, stream.len()), ("cb_id", 0));
}
