//! Writing PM4 streams, and framing them.

use gpuspec::pm4::{self, BuildError, Gen, Packet, RegisterWrite, ReleaseMem, StreamBuilder, reg};
use gpuspec::{Framer, TypedRegister, View};

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../samples/pm4/{name}.pm4", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn writes(packet: &View<'_>) -> Vec<RegisterWrite> {
    let mut writes = Vec::new();
    pm4::for_each_write(packet, |write| writes.push(write));
    writes
}

#[test]
fn a_drivers_stream_is_rebuilt_from_register_runs_and_typed_packets() {
    let (captured, mut words) = (sample("gfx9-radv-compute"), Vec::new());
    let mut builder = StreamBuilder::new(Gen::Gfx9, &mut words);
    for packet in pm4::packets(&captured, Gen::Gfx9) {
        let (_, packet) = packet.unwrap();
        match (&packet, writes(&packet.as_dynamic())) {
            (Packet::SetShReg(_) | Packet::SetUconfigReg(_), writes) => {
                builder.set_registers(writes[0].address, &Vec::from_iter(writes.iter().map(|write| write.value)))
            }
            _ => builder.push(&packet.to_value()),
        }
        .unwrap();
    }
    assert!(bytes(&words) == captured);
}

#[test]
fn an_odd_list_of_pairs_is_packed_as_mesa_packs_it() {
    let captured = &sample("gfx11-radeonsi-repacked")[28..72];
    let (writes, mut words) = (writes(&Packet::parse(captured, Gen::Gfx11).unwrap().as_dynamic()), Vec::new());
    StreamBuilder::new(Gen::Gfx11, &mut words).set_pairs(&writes[..5]).unwrap();
    assert_eq!(bytes(&words), captured);
}

/// Writes register `R` as the capture's first packet that sets only it, and compares the two.
fn is_set_as_captured<R: TypedRegister<Gen = Gen, Word = u32>>(name: &str, generation: Gen) {
    let (captured, address) = (sample(name), R::address(generation).unwrap());
    let mut packets = pm4::packets(&captured, generation).map(|packet| packet.unwrap().1.as_dynamic());
    let packet = packets.find(|packet| matches!(writes(packet)[..], [only] if only.address == address)).unwrap();
    let mut words = [0_u32; 3];
    let register = R::from_word(writes(&packet)[0].value, generation).unwrap();
    StreamBuilder::new(generation, &mut words).set(&register).unwrap();
    assert_eq!(bytes(&words), packet.bytes(), "{} in {name}", R::NAME);
}

#[test]
fn a_typed_register_gets_the_packet_and_index_that_drivers_use() {
    is_set_as_captured::<reg::VgtIndexType>("gfx103-radv-mesh", Gen::Gfx103);
    is_set_as_captured::<reg::VgtPrimitiveType>("gfx7-radeonsi-mixed", Gen::Gfx7);
    is_set_as_captured::<reg::VgtPrimitiveType>("gfx6-radv-mixed", Gen::Gfx6);
    is_set_as_captured::<reg::VgtLsHsConfig>("gfx11-radv-mixed", Gen::Gfx11);
    is_set_as_captured::<reg::SpiShaderPgmRsrc3Ps>("gfx11-radv-mixed", Gen::Gfx11);
    is_set_as_captured::<reg::ComputePgmLo>("gfx9-radv-compute", Gen::Gfx9);
}

#[test]
fn a_full_slice_takes_no_part_of_a_packet_or_of_padding() {
    let mut buffer = [7_u8; 20];
    let mut builder = StreamBuilder::new(Gen::Gfx9, &mut buffer);
    builder.set_registers(0xb830, &[1]).unwrap();
    assert!(builder.set_registers(0xb830, &[2]).is_err() && builder.pad_to(8).is_err());
    assert_eq!(builder.pad_to(4).unwrap().word_count(), 4);
    assert_eq!(buffer[..], bytes(&[0xc001_7600, 0x20c, 1, 0xffff_1000, 0x0707_0707]));
}

#[test]
fn what_the_generation_lacks_is_refused_and_appends_nothing() {
    let mut words = Vec::new();
    let mut gfx6 = StreamBuilder::new(Gen::Gfx6, &mut words);
    assert!(matches!(gfx6.push(&ReleaseMem::default()), Err(BuildError::Packet(_))));
    assert!(matches!(gfx6.set_registers(0x30908, &[4]), Err(BuildError::Packet(_))));
    assert!(matches!(gfx6.set_pairs(&[RegisterWrite { address: 0xb830, value: 1 }]), Err(BuildError::Packet(_))));
    assert_eq!(gfx6.set_named("GE_CNTL", &[0]).err(), Some(BuildError::UnknownRegister(Gen::Gfx6)));
    assert_eq!(gfx6.set_registers(0xbffc, &[1, 2]).err(), Some(BuildError::OtherSpace(0xc000)));
    assert_eq!(gfx6.set_registers(0xb002, &[1]).err(), Some(BuildError::Unreachable(0xb002)));
    gfx6.set_named("VGT_PRIMITIVE_TYPE", &[4]).unwrap().pad_to(4).unwrap();
    assert_eq!(words, [0xc001_6800, 0x256, 4, 0x8000_0000]);
}

#[test]
fn the_framers_table_agrees_with_the_descriptors() {
    let (stream, mut random) = (pm4::FORMAT.stream.unwrap(), fastrand::Rng::with_seed(2));
    // The framer makes one undecoded record of a run of damage.
    let outcome =
        |view: View<'_>| (view.record().name, (!view.record().is_damage()).then(|| (view.shape(), view.bytes().len())));
    for generation in Gen::ALL {
        let framer = Framer::new(stream, generation.into(), None);
        for (opcode, count) in (0..256).flat_map(|opcode| (0..14).chain([0x3fff]).map(move |count| (opcode, count))) {
            let mut words = [(); 16].map(|()| random.u32(..) & random.u32(..));
            words[0] = random.choice([0, 2, 3, 3, 3, 3]).unwrap() << 30 | count << 16 | opcode << 8;
            let bytes = bytes(&words);
            assert_eq!(framer.frame(&bytes).map(outcome), stream.frame(&bytes, generation.into(), None).map(outcome));
        }
    }
}
