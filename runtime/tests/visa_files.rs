//! Revisions, damage and queries on files from IGC. The expected values are from its decoder's text.

use std::path::Path;

use gpuspec::visa::{self, Detected, Doubt, Gen, Index, Live, Place, Whereabouts};

const SAMPLES: [(&str, Gen); 7] = [
    ("tiny-tgllp.dbg", Gen::R1),
    ("subroutines-tgllp.dbg", Gen::R1),
    ("stack-o0-pvc.dbg", Gen::R1),
    ("recursion-dg2.dbg", Gen::R1),
    ("handmade-negative.dbg", Gen::R1),
    ("edited-r2-stack-o0-pvc.dbg", Gen::R2),
    ("edited-r3-recursion-dg2.dbg", Gen::R3),
];

fn sample(name: &str) -> Vec<u8> {
    let bytes = std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../samples/visa").join(name)).unwrap();
    if name.ends_with(".zst") { zstd::decode_all(&bytes[..]).unwrap() } else { bytes }
}

fn text(bytes: &[u8], revision: Gen) -> (Vec<u8>, Result<(), gpuspec::Damage>) {
    let mut text = Vec::new();
    let mut out = gpuspec::dump::Output::new(&mut text);
    let outcome = visa::write_text(bytes, revision, &mut out);
    out.flush().unwrap();
    drop(out);
    (text, outcome)
}

fn grf(register: u16, byte: u16) -> Place {
    Place::General { register, byte }
}

fn at(place: Place) -> Whereabouts {
    Whereabouts::Live(Live { place, saved_from: None })
}

#[test]
fn each_sample_fits_its_own_revision() {
    for (name, revision) in SAMPLES {
        assert_eq!(visa::detect(&sample(name)), Detected { revision, fits: true }, "{name}");
    }
}

#[test]
fn a_file_cut_after_its_first_object_keeps_its_revision() {
    for (name, revision, first_end) in
        [("recursion-dg2.dbg", Gen::R1, 1350), (SAMPLES[5].0, Gen::R2, 2682), (SAMPLES[6].0, Gen::R3, 1356)]
    {
        let bytes = sample(name);
        for end in (first_end..bytes.len()).step_by(29) {
            assert_eq!(visa::detect(&bytes[..end]), Detected { revision, fits: false }, "{name} cut at {end}");
        }
    }
}

#[test]
fn the_newest_revision_wins_a_tie() {
    assert_eq!(visa::detect(&sample("tiny-tgllp.dbg")[..300]), Detected { revision: Gen::R3, fits: false });
}

#[test]
fn every_cut_is_an_error_after_a_growing_part_of_the_text() {
    for (name, revision) in
        [("tiny-tgllp", Gen::R1), ("subroutines-tgllp", Gen::R1), ("edited-r3-recursion-dg2", Gen::R3)]
    {
        let (bytes, whole) = (sample(&format!("{name}.dbg")), sample(&format!("{name}.txt")));
        let mut longest = 0;
        for end in 0..bytes.len() {
            let (part, outcome) = text(&bytes[..end], revision);
            assert!(outcome.is_err() && whole.starts_with(&part) && part.len() >= longest, "{name} cut at {end}");
            longest = part.len();
        }
        let unwritten = String::from_utf8_lossy(&whole[longest..]);
        assert!(!unwritten.contains("Caller save:") && unwritten.matches("Gen ISA offset").count() <= 1, "{name}");
    }
}

#[test]
fn bytes_after_the_last_object_are_damage() {
    let bytes = [sample("tiny-tgllp.dbg"), vec![0xff]].concat();
    assert_eq!(text(&bytes, Gen::R1).1.unwrap_err().offset, 476);
}

#[test]
fn unknown_kinds_and_empty_registers_are_damage() {
    for (byte, value, field) in [(0x54, 3, "virtual_kind"), (0x55, 4, "physical_kind"), (0xe2, 0, "byte_count")] {
        let mut bytes = sample("handmade-negative.dbg");
        bytes[byte] = value;
        assert_eq!(text(&bytes, Gen::R1).1.unwrap_err().error.field, field);
    }
}

#[test]
fn the_text_and_the_index_agree_on_what_is_damaged() {
    let mut random = fastrand::Rng::with_seed(7);
    for (name, _) in SAMPLES.repeat(30) {
        let mut bytes = sample(name);
        let byte = random.usize(..bytes.len());
        bytes[byte] = random.choice([0, 1, 0x80, 0xff]).unwrap();
        let revision = visa::detect(&bytes).revision;
        let index = Index::new(&bytes, revision);
        assert_eq!(index.as_ref().err(), text(&bytes, revision).1.err().as_ref());
        for position in index.iter().filter_map(|index| index.at(random.u64(..800))) {
            assert!(
                position
                    .live_variables()
                    .iter()
                    .all(|&(name, _)| matches!(position.variable(name), Whereabouts::Live(_)))
            );
        }
    }
}

#[test]
fn an_offset_belongs_to_the_run_that_opened_last() {
    let bytes = sample("tiny-tgllp.dbg");
    let index = Index::new(&bytes, Gen::R1).unwrap();
    let found =
        [0, 16, 64, 80, 263, 264, u64::MAX].map(|offset| index.at(offset).and_then(|position| position.instruction()));
    assert_eq!(found, [Some(1), Some(1), Some(27), Some(11), Some(27), None, None]);
}

#[test]
fn objects_need_not_be_in_the_order_of_their_code() {
    let bytes = sample("recursion-dg2.dbg");
    let index = Index::new(&bytes, Gen::R1).unwrap();
    for (offset, number, name, within) in
        [(1335, 0, "recurse", 1335), (1336, 2, "fib", 0), (1900, 3, "gcd", 28), (3735, 1, "walk", 927)]
    {
        let position = index.at(offset).unwrap();
        assert_eq!(
            (position.object_number(), position.object().name(), position.offset()),
            (number, name.into(), within)
        );
    }
    assert!(index.at(3736).is_none());
}

#[test]
fn a_variable_is_unknown_or_nowhere_or_elsewhere_or_here() {
    let bytes = sample("stackspill-tgllp.dbg.zst");
    let index = Index::new(&bytes, Gen::R1).unwrap();
    // V55 is live over instructions 3 and 4, which start at 112 and 136. Instruction 2 is at 96, and 5 at 184.
    let found = [96, 112, 136, 184].map(|offset| index.at(offset).unwrap().variable("V55"));
    assert_eq!(found, [Whereabouts::NotLive, at(grf(5, 12)), at(grf(5, 12)), Whereabouts::NotLive]);
    let position = index.at(0).unwrap();
    assert_eq!(["V41", "V9999"].map(|name| position.variable(name)), [Whereabouts::NoLocation, Whereabouts::Unknown]);
}

#[test]
fn a_variable_is_on_the_stack_while_its_register_is_saved() {
    let bytes = sample("stackspill-tgllp.dbg.zst");
    let index = Index::new(&bytes, Gen::R1).unwrap();
    let saved = Whereabouts::Live(Live { place: Place::Frame(24), saved_from: Some(grf(5, 24)) });
    let found = [399, 400, 487, 488].map(|offset| index.at(offset).unwrap().variable("V44"));
    assert_eq!(found, [at(grf(5, 24)), saved, saved, at(grf(5, 24))]);
    assert_eq!(index.at(400).unwrap().variable("V38"), at(grf(4, 0)));
    assert_eq!(index.at(400).unwrap().doubts().count(), 0);
}

#[test]
fn save_points_are_snapshots_in_registers_of_the_files_size() {
    let bytes = sample("stack-o0-pvc.dbg");
    let index = Index::new(&bytes, Gen::R1).unwrap();
    let position = |offset: u64| index.at(3072 + offset).unwrap();
    let saved = |offset| position(offset).callee_saves().iter().map(|saved| saved.register).collect::<Vec<_>>();
    assert_eq!(
        [127, 128, 3008, 3040].map(saved),
        [vec![], vec![grf(60, 0), grf(61, 0)], vec![grf(62, 0), grf(63, 0)], vec![]]
    );
    assert_eq!(position(128).doubts().collect::<Vec<_>>(), [Doubt::SavesBeyondFrame]);
}

#[test]
fn a_frame_is_known_only_between_its_prologue_and_epilogue() {
    let bytes = sample("edited-r3-recursion-dg2.dbg");
    let index = Index::new(&bytes, Gen::R3).unwrap();
    let frame = |offset| {
        let position = index.at(offset).unwrap();
        [
            position.frame_pointer(),
            position.caller_frame_pointer(),
            position.return_address(),
            position.channel_enable(),
        ]
    };
    let [pointer, caller, address, enable] =
        [grf(125, 12), Place::Frame(12), Place::Frame(0), Place::Frame(32)].map(at);
    assert_eq!(frame(2808 + 87), [Whereabouts::NotLive; 4]);
    assert_eq!(frame(2808 + 88), [pointer, caller, address, Whereabouts::NotLive]);
    assert_eq!(frame(2808 + 864), [pointer, caller, address, enable]);
    assert_eq!(frame(2808 + 865)[..3], [Whereabouts::NotLive; 3]);
    assert_eq!(frame(312), [pointer, Whereabouts::NoLocation, Whereabouts::NoLocation, Whereabouts::NoLocation]);
}

#[test]
fn a_subroutine_comes_with_its_return_address() {
    let bytes = sample("subroutines-tgllp.dbg");
    let index = Index::new(&bytes, Gen::R1).unwrap();
    let found = |offset| {
        index.at(offset).unwrap().subroutine().map(|(subroutine, address)| (subroutine.name().to_string(), address))
    };
    assert_eq!(found(320), None);
    assert_eq!(found(520), Some(("blend".into(), at(grf(2, 8)))));
    assert_eq!(found(584), Some(("poly".into(), Whereabouts::NotLive)));
}
