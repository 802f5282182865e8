//! Walks of traces that the writer makes, and of ones that are then bent by hand.

use gpuspec::aub::{
    self, AddressSpace, Commands, Event, Fault, IgnoredRecord, MemWrite, Replay, Space, Store, TraceEntry, WalkNote,
};
use gpuspec::aub::{CommandsError, WriteError, Writer};
use gpuspec::intel::devices::generation_of_pci_id;
use gpuspec::intel::{Engine, Gen};

const TGL: u16 = 0x9a49;
const IVB: u16 = 0x016a;
const NOOP: u32 = 0;
const END: u32 = 0x0500_0000;
const CHAIN: u32 = 0x1880_0101;
const CALL: u32 = 0x18c0_0101;
const PREDICATED: u32 = 0x1880_8101;

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// A trace with these buffers, which submits the first.
fn trace_on(pci_id: u16, engine: Engine, buffers: &[(u64, &[u32])]) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), pci_id).unwrap();
    buffers.iter().for_each(|(address, words)| writer.write(*address, &bytes(words)).unwrap());
    writer.submit(engine, buffers[0].0).unwrap();
    writer.finish().unwrap()
}

fn trace(buffers: &[(u64, &[u32])]) -> Vec<u8> {
    trace_on(TGL, Engine::Render, buffers)
}

#[derive(Debug, Default)]
struct Walked {
    /// The address, name and words of each command outside the ring.
    batch: Vec<(u64, &'static str, usize)>,
    ring: Vec<&'static str>,
    notes: Vec<WalkNote>,
    cut_short_by: Option<WalkNote>,
}

impl Walked {
    fn addresses(&self) -> Vec<u64> {
        self.batch.iter().map(|command| command.0).collect()
    }
}

fn walk(trace: &[u8]) -> Walked {
    let (mut commands, mut walked) = (Commands::new(Replay::new(trace)), Walked::default());
    loop {
        let entry = match commands.next_entry() {
            Ok(Some(entry)) => entry,
            Err(CommandsError::Limit { note, .. }) => return Walked { cut_short_by: Some(note), ..walked },
            end => return end.map(|_| walked).unwrap(),
        };
        match entry {
            TraceEntry::Command(command) => {
                match command.depth {
                    0 => walked.ring.push(command.record.label),
                    _ => walked.batch.push((command.address, command.record.label, command.bytes.len() / 4)),
                }
                walked.notes.extend(command.note);
            }
            TraceEntry::Note(note) => walked.notes.push(note),
            TraceEntry::Event(_) => {}
        }
    }
}

#[test]
fn what_the_writer_submits_is_walked_on_every_generation_and_engine() {
    let ids = [IVB, 0x0412, 0x1616, 0x1912, 0x8a52, TGL, 0x5690, 0x64a0, 0xb080, 0x674c];
    for (pci_id, generation) in ids.into_iter().zip(Gen::ALL) {
        for engine in Engine::ALL.into_iter().filter(|&engine| engine != Engine::Compute || generation >= Gen::Gen12) {
            let trace = trace_on(pci_id, engine, &[(0x7000, &[0x1100_0001, 0x2600, 5, END])]);
            let mut commands = Commands::new(Replay::new(&trace[..]));
            let first = commands.next_command().unwrap().unwrap();
            assert_eq!((first.generation, first.engine), (generation, engine));
            let walked = walk(&trace);
            assert_eq!(walked.batch, [(0x7000, "MI_LOAD_REGISTER_IMM", 3), (0x700c, "MI_BATCH_BUFFER_END", 1)]);
            assert_eq!(walked.notes, []);
        }
    }
}

#[test]
fn each_submission_sees_memory_as_it_was_then() {
    for pci_id in [IVB, TGL] {
        let mut writer = Writer::new(Vec::new(), pci_id).unwrap();
        for words in [&[NOOP, END][..], &[END]] {
            writer.write(0x1000, &bytes(words)).unwrap();
            writer.submit(Engine::Render, 0x1000).unwrap();
        }
        assert_eq!(walk(&writer.finish().unwrap()).addresses(), [0x1000, 0x1004, 0x1000]);
    }
}

#[test]
fn late_pci_ids_have_their_generation() {
    // Ponte Vecchio, Arrow Lake, Panther Lake and Crescent Island, from Linux's pciids.h.
    let generations = [0x0bd5, 0xb640, 0xb080, 0x674c].map(generation_of_pci_id);
    assert_eq!(generations, [Gen::Gen125, Gen::Gen125, Gen::Gen30, Gen::Gen35].map(Some));
}

#[test]
fn an_unlisted_pci_id_goes_by_its_block_only_if_that_has_one_generation() {
    assert_eq!([0x56af, 0x5a60, 0xd7ff, 0x1234].map(generation_of_pci_id), [Some(Gen::Gen125), None, None, None]);
}

#[test]
fn the_writer_refuses_what_the_gpu_cannot_do() {
    assert!(matches!(Writer::new(Vec::new(), 0x0102), Err(WriteError::UnknownDevice(0x0102))));
    let (mut old, mut new) = (Writer::new(Vec::new(), IVB).unwrap(), Writer::new(Vec::new(), 0x1912).unwrap());
    assert!(matches!(old.write(2, &[0; 4]), Err(WriteError::Unaligned { .. })));
    assert!(matches!(old.map(1 << 31, 4), Err(WriteError::OutOfRange { .. })));
    assert!(matches!(new.map(u64::MAX, 2), Err(WriteError::OutOfRange { .. })));
    assert!(matches!(new.submit(Engine::Render, 0x1000), Err(WriteError::Unmapped(0x1000))));
    new.map(0x1000, 4).unwrap();
    assert!(matches!(new.submit(Engine::Compute, 0x1000), Err(WriteError::NoEngine(Gen::Gen9, Engine::Compute))));
}

#[test]
fn a_call_returns_and_a_chain_does_not() {
    let first = [CALL, 0x2000, 0, CHAIN, 0x4000, 0, NOOP];
    let walked = walk(&trace(&[(0x1000, &first), (0x2000, &[CHAIN, 0x3000, 0]), (0x3000, &[END]), (0x4000, &[END])]));
    assert_eq!(walked.addresses(), [0x1000, 0x2000, 0x3000, 0x100c, 0x4000]);
    assert_eq!(walked.ring, ["MI_BATCH_BUFFER_START", "MI_NOOP"]);
}

#[test]
fn a_batch_may_be_called_twice_and_a_chain_may_be_long() {
    let walked = walk(&trace(&[(0x1000, &[CALL, 0x2000, 0, CALL, 0x2000, 0, END]), (0x2000, &[END])]));
    assert_eq!((walked.addresses(), walked.notes), (vec![0x1000, 0x2000, 0x100c, 0x2000, 0x1018], vec![]));

    let links: Vec<u32> = (1..=1000).flat_map(|link| [CHAIN, 0x1000 + 12 * link, 0]).chain([END]).collect();
    let walked = walk(&trace(&[(0x1000, &links)]));
    assert_eq!((walked.batch.len(), walked.notes), (1001, vec![]));
}

#[test]
fn a_target_loses_the_bits_that_extend_its_sign() {
    let walked = walk(&trace(&[(0x1000, &[CHAIN, 0, 0xffff_8000]), (0x8000_0000_0000, &[END])]));
    assert_eq!(walked.addresses(), [0x1000, 0x8000_0000_0000]);
}

#[test]
fn a_command_may_cross_into_a_page_that_lies_elsewhere() {
    let walked = walk(&trace(&[(0x2ffc, &[0x1100_0001]), (0x9000, &[NOOP]), (0x3000, &[0x2600, 5, END])]));
    assert_eq!(walked.batch, [(0x2ffc, "MI_LOAD_REGISTER_IMM", 3), (0x3008, "MI_BATCH_BUFFER_END", 1)]);
}

#[test]
fn an_unreadable_batch_ends_and_its_caller_goes_on() {
    let walked = walk(&trace(&[(0x1000, &[CALL, 0x5000, 0, CALL, 0x2000, 0, END]), (0x2000, &[NOOP, 0x1100_0001])]));
    assert_eq!(walked.addresses(), [0x1000, 0x100c, 0x2000, 0x1018]);
    let notes = &walked.notes[..];
    assert!(
        matches!(notes, [WalkNote::Batch(Fault::Unmapped(_, 0x5000)), WalkNote::Batch(Fault::NeverWritten(_, 0x2008))]),
        "{notes:?}"
    );
}

#[test]
fn a_loop_is_listed_once() {
    let walked = walk(&trace(&[(0x1000, &[CHAIN, 0x2000, 0]), (0x2000, &[CHAIN, 0x1000, 0])]));
    assert_eq!((walked.addresses(), walked.notes), (vec![0x1000, 0x2000], vec![WalkNote::Loop(0x1000)]));
    assert_eq!((walked.ring.last(), walked.cut_short_by), (Some(&"MI_NOOP"), None));
}

#[test]
fn recursion_stops_at_the_limit_and_the_ring_goes_on() {
    let walked = walk(&trace(&[(0x1000, &[CALL, 0x1000, 0, CALL, 0x1000, 0, END])]));
    assert_eq!((walked.addresses(), walked.notes), (vec![0x1000; aub::MAX_DEPTH], vec![WalkNote::TooDeep]));
    assert_eq!((walked.ring.last(), walked.cut_short_by), (Some(&"MI_NOOP"), Some(WalkNote::TooDeep)));
}

#[test]
fn a_predicated_jump_is_noted_and_not_followed() {
    let walked = walk(&trace(&[(0x1000, &[PREDICATED, 0x2000, 0, END]), (0x2000, &[END])]));
    assert_eq!((walked.addresses(), walked.notes), (vec![0x1000, 0x100c], vec![WalkNote::Predicated(0x2000)]));
}

#[test]
fn an_indirect_jump_is_noted_and_only_a_call_goes_on() {
    const INDIRECT: u32 = 1 << 18;
    for (start, addresses) in [(CHAIN, &[0x1000][..]), (CALL, &[0x1000, 0x100c]), (PREDICATED, &[0x1000, 0x100c])] {
        let buffers = [(0x1000, &[start | INDIRECT, 0, 0, END][..]), (0, &[NOOP, END])];
        let walked = walk(&trace_on(0xe20b, Engine::Render, &buffers));
        assert_eq!((&walked.addresses()[..], walked.notes), (addresses, vec![WalkNote::Indirect]));
    }
}

#[test]
fn a_count_is_as_wide_as_its_command_says() {
    // From genxml and Intel's compute runtime. The walker has flags above its count.
    for (header, name, words) in
        [(0x7843_0100, "3DSTATE_BINDING_TABLE_EDIT_VS", 258), (0x7220_063e, "COMPUTE_WALKER_2", 64)]
    {
        let batch = [&[header][..], &vec![0; words - 1], &[END]].concat();
        let walked = walk(&trace_on(0x674c, Engine::Render, &[(0x1000, &batch)]));
        assert_eq!((walked.batch[0], walked.batch.len()), ((0x1000, name, words), 2));
    }
}

#[test]
fn a_jump_that_is_too_short_for_its_address_ends_the_batch() {
    let walked = walk(&trace(&[(0x1000, &[CHAIN - 1, 0x2000, END]), (0x2000, &[END])]));
    assert_eq!(walked.addresses(), [0x1000]);
    assert!(matches!(walked.notes[..], [WalkNote::Malformed(0x1000, _)]), "{:?}", walked.notes);
}

/// Mesa's tables give the known lengths, and its fallback rules the others, but for the video engine's.
#[test]
fn commands_get_their_names_and_lengths() {
    let cases = [
        (Engine::Render, 0x0700_00ff, "MI_SET_APPID", 1),
        (Engine::Render, 0x0780_00ff, "unknown", 1),
        (Engine::Render, 0x1f80_0002, "unknown", 4),
        (Engine::Copy, 0x5fc0_0103, "unknown", 5),
        (Engine::Render, 0x61f0_0101, "unknown", 3),
        (Engine::Render, 0x69f0_0005, "unknown", 1),
        (Engine::Render, 0x71f0_0101, "unknown", 259),
        (Engine::Video, 0x7380_1101, "unknown", 259),
        (Engine::Render, 0x780b_0001, "unknown", 1),
        (Engine::Render, 0x79f0_0101, "unknown", 3),
        (Engine::Render, 0xdead_beef, "unknown", 1),
        (Engine::Render, 0x1000_0102, "MI_STORE_DATA_IMM", 260),
        (Engine::Copy, 0x1300_00c3, "MI_FLUSH_DW", 5),
        (Engine::Render, 0x7105_050d, "GPGPU_WALKER", 15),
        (Engine::Render, 0x7000_0007, "MEDIA_VFE_STATE", 9),
        (Engine::Video, 0x7000_0003, "MFX_PIPE_MODE_SELECT", 5),
        (Engine::Render, 0x6104_0001, "GPGPU_CSR_BASE_ADDRESS", 3),
        (Engine::Render, 0x7b00_0005, "3DPRIMITIVE", 7),
        (Engine::Render, 0x7b00_0808, "3DPRIMITIVE_EXTENDED", 10),
    ];
    for (engine, header, name, size) in cases {
        let words = [vec![header], vec![NOOP; 260], vec![END]].concat();
        assert_eq!(walk(&trace_on(TGL, engine, &[(0x1000, &words)])).batch[0], (0x1000, name, size), "{header:#x}");
    }
}

#[test]
fn a_write_that_cannot_be_applied_is_reported() {
    let mut trace = trace(&[(0x1000, &[END])]);
    let write = |address_space, address| MemWrite { address_space, address, data: vec![1], ..Default::default() };
    let repeated = MemWrite { repeat: true, ..write(AddressSpace::LOCAL, 0) };
    for write in [write(AddressSpace::GGTT, 0x7000_0000), write(AddressSpace::PPGTT, 0), repeated] {
        write.encode(&mut trace).unwrap();
    }
    let (mut replay, mut reasons) = (Replay::new(&trace[..]), Vec::new());
    while let Some(event) = replay.next_event().unwrap() {
        reasons.extend(if let Event::Ignored { reason, .. } = event { Some(reason) } else { None });
    }
    let lost = IgnoredRecord::Unmapped(Fault::Unmapped(Space::Ggtt { tile: 0 }, 0x7000_0000));
    assert_eq!(reasons, [lost, IgnoredRecord::Space(AddressSpace::PPGTT), IgnoredRecord::Pattern]);
    assert_eq!(replay.memory().page_count(Store::Local), 0);
}

#[test]
fn memory_holds_what_a_flat_array_would() {
    let mut random = fastrand::Rng::with_seed(5);
    let (mut memory, mut model) = (aub::Memory::default(), vec![None; 3 * 4096]);
    for _ in 0..400 {
        let (start, size) = (random.usize(..model.len() - 40), random.usize(..40));
        let data: Vec<u8> = (0..size).map(|_| random.u8(..)).collect();
        memory.write(aub::StoreAddress { store: Store::Local, address: start as u64 }, &data);
        model[start..].iter_mut().zip(data).for_each(|(held, byte)| *held = Some(byte));
    }
    for start in 0..model.len() - 9 {
        let read = memory.read(Space::Direct(Store::Local), start as u64, 9);
        assert_eq!(read.ok(), model[start..start + 9].iter().copied().collect());
    }
}

#[test]
fn a_trace_with_changed_words_is_walked_to_an_end() {
    let mut random = fastrand::Rng::with_seed(7);
    let batch: [(u64, &[u32]); 2] = [(0x1000, &[CALL, 0x2000, 0, 0x7a00_0004, 0, 0, 0, 0, 0, END]), (0x2000, &[END])];
    let (mut whole, mut damaged) = (0, 0);
    for original in [trace(&batch), trace_on(IVB, Engine::Render, &batch)] {
        for _ in 0..300 {
            let mut trace = original.clone();
            for _ in 0..3 {
                let at = random.usize(..trace.len() / 4) * 4;
                let word = [0, u32::MAX, 1 << random.u32(..32), random.u32(..)][random.usize(..4)];
                trace[at..at + 4].copy_from_slice(&word.to_le_bytes());
            }
            let mut commands = Commands::new(Replay::new(&trace[..]));
            loop {
                match commands.next_command() {
                    Ok(Some(command)) => assert_eq!(command.frame().view.bytes(), command.bytes),
                    Ok(None) => break whole += 1,
                    Err(_) => break damaged += 1,
                }
            }
        }
    }
    assert!(whole > 50 && damaged > 50, "{whole} whole, {damaged} damaged");
}

#[test]
fn a_2_mib_page_may_be_in_either_memory() {
    let mut memory = aub::Memory::default();
    memory.write(aub::StoreAddress { store: Store::System, address: 0x1008 }, &bytes(&[0x60_0083, 0, 0x80_0883, 0]));
    let tables = aub::PageTables { store: Store::System, roots: aub::Roots::Directories([0, 0x1000, 0, 0]) };
    let found = [0x403f_fffc, 0x4040_0004].map(|address| memory.translate(Space::Ppgtt(tables), address).unwrap());
    assert_eq!(found.map(|at| (at.store, at.address)), [(Store::System, 0x7f_fffc), (Store::Local, 0x80_0004)]);
}
