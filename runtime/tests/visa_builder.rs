//! The builder, and the queries on cases that no sample is small enough to show.

use gpuspec::visa::{
    self, BuildProblem, Builder, Doubt, Gen, Index, Live, ObjectBuilder, ObjectView, Place, VirtualKind, Whereabouts,
};
use gpuspec::{Cause, List};

const R8: Place = Place::General { register: 8, byte: 0 };
const GENERAL: VirtualKind = VirtualKind::GENERAL;

fn kernel(
    revision: Gen,
    fill: impl FnOnce(&mut ObjectBuilder) -> &mut ObjectBuilder,
) -> Result<Vec<u8>, visa::BuildError> {
    let mut builder = Builder::new(revision, 32);
    fill(builder.object("kernel", 0..100_000));
    builder.encode()
}

fn problem(fill: impl FnOnce(&mut ObjectBuilder) -> &mut ObjectBuilder) -> BuildProblem {
    kernel(Gen::R3, fill).unwrap_err().problem
}

fn first_object(file: &[u8], revision: Gen) -> ObjectView<'_> {
    visa::objects(file, revision).next().unwrap().unwrap()
}

/// Says all that `object` holds, backwards, with offsets in the binary and each interval in single steps.
fn retell(object: ObjectView, builder: &mut Builder) {
    let (start, frame) = (object.relocation(), object.frame());
    let to = builder.object(object.name(), start..start + object.code_size()).frame_size(frame.frame_size().into());
    for pair in object.indices().collect::<Vec<_>>().iter().rev().skip(1) {
        to.instruction(pair.index(), start + pair.gen_offset());
    }
    for variable in object.variables() {
        let kind = variable.intervals().next().map_or(GENERAL, |interval| interval.location().virtual_kind());
        let steps = variable.intervals().flat_map(|each| {
            (each.start().into()..=each.end().into()).rev().map(move |at| (at..=at, each.location().place()))
        });
        to.variable(variable.name(), kind, steps);
    }
    retell_frame(object, to);
}

fn retell_frame(object: ObjectView, to: &mut ObjectBuilder) {
    let (start, frame) = (object.relocation(), object.frame());
    let stays = |slot: visa::SlotView| -> Vec<_> {
        slot.intervals()
            .into_iter()
            .flatten()
            .map(|each| (start + each.start()..=start + each.end(), each.location().place()))
            .collect()
    };
    let points = |points: List<visa::SavePointView>| -> Vec<(u32, Vec<_>)> {
        let saved = |saved: visa::SavedRegisterView| (saved.source() / saved.byte_count(), saved.place());
        points.map(|point| (start + point.gen_offset(), point.registers().map(saved).collect())).collect()
    };
    stays(frame.frame_pointer()).into_iter().for_each(|(range, place)| _ = to.frame_pointer(range, place));
    stays(frame.caller_frame_pointer())
        .into_iter()
        .for_each(|(range, place)| _ = to.caller_frame_pointer(range, place));
    stays(frame.return_address()).into_iter().for_each(|(range, place)| _ = to.return_address(range, place));
    points(frame.callee_saves()).into_iter().rev().for_each(|(offset, saved)| _ = to.callee_saves(offset, saved));
    points(frame.caller_saves()).into_iter().rev().for_each(|(offset, saved)| _ = to.caller_saves(offset, saved));
}

#[test]
fn it_writes_the_bytes_that_igc_wrote() {
    let unpack = |packed: &[u8]| zstd::decode_all(packed).unwrap();
    for file in [
        include_bytes!("../../samples/visa/tiny-tgllp.dbg").to_vec(),
        include_bytes!("../../samples/visa/flags-skl.dbg").to_vec(),
        unpack(include_bytes!("../../samples/visa/stackspill-tgllp.dbg.zst")),
    ] {
        let mut builder = Builder::new(Gen::R1, 32);
        visa::objects(&file, Gen::R1).for_each(|object| retell(object.unwrap(), &mut builder));
        assert!(builder.encode().unwrap() == file);
    }
}

#[test]
fn each_revision_has_its_own_tail() {
    let r3 = [0, 0, 0, 0, 0, 0xff, 0xff, 0, 0, 0, 0, 0, 0, 0, 0];
    let head = kernel(Gen::R1, |kernel| kernel).unwrap().len() - 9;
    for (revision, tail) in [(Gen::R1, &[0; 9][..]), (Gen::R2, &[0; 11]), (Gen::R3, &r3)] {
        assert_eq!(kernel(revision, |kernel| kernel).unwrap()[head..], *tail);
    }
}

#[test]
fn intervals_are_joined_only_in_one_place() {
    let spilled = Place::Scratch(-64);
    let live = [(9..=12, spilled), (20..=20, R8), (3..=8, R8), (0..=5, R8), (1..=2, R8)];
    let file = kernel(Gen::R2, |kernel| kernel.variable("V1", GENERAL, live)).unwrap();
    let intervals = first_object(&file, Gen::R2).variables().next().unwrap().intervals();
    let found: Vec<_> = intervals.map(|each| (each.start(), each.end(), each.location().place())).collect();
    assert_eq!(found, [(0, 8, R8), (9, 12, spilled), (20, 20, R8)]);
}

#[test]
fn the_kernel_comes_first_and_offsets_become_relative() {
    let mut builder = Builder::new(Gen::R3, 64);
    builder
        .object("callee", 64..128)
        .instruction(7, 80)
        .subroutine("inner", 5..=9, [(5..=9, R8)])
        .channel_enable(96, 32);
    builder.object("kernel", 0..64);
    let file = builder.encode().unwrap();
    let index = Index::new(&file, Gen::R3).unwrap();
    let position = index.at(96).unwrap();
    assert_eq!((position.object_number(), position.instruction()), (1, Some(7)));
    assert_eq!(position.object().frame().ce_gen_offset(), Some(32));
    assert_eq!(position.subroutine().unwrap().0.name(), "inner");
    assert_eq!(index.at(79).unwrap().instruction(), None);
}

#[test]
fn what_igc_would_wrap_is_refused() {
    let too_large = |problem| match problem {
        BuildProblem::TooLarge { value, .. } => value,
        other => panic!("{other}"),
    };
    assert!(kernel(Gen::R3, |kernel| kernel.variable("V1", GENERAL, [(0..=65535, R8)]).frame_size(65535)).is_ok());
    assert_eq!(too_large(problem(|kernel| kernel.variable("V1", GENERAL, [(0..=65536, R8)]))), 65536);
    assert_eq!(too_large(problem(|kernel| kernel.subroutine("s", 0..=1, [(70_000..=70_001, R8)]))), 70_000);
    assert_eq!(too_large(problem(|kernel| kernel.frame_size(65536))), 65536);
    assert_eq!(too_large(problem(|kernel| kernel.callee_saves(0, [(2048, Place::Frame(0))]))), 65536);
    assert_eq!(too_large(problem(|kernel| kernel.channel_enable(65536, 0))), 65536);
    assert_eq!(too_large(problem(|kernel| kernel.channel_enable(0, 65535))), 65535);
    assert_eq!(too_large(problem(|kernel| kernel.instruction(u32::MAX, 0))), 1 << 32);
}

#[test]
fn counts_names_and_offsets_that_do_not_fit_name_their_field() {
    let field = |outcome: Result<_, visa::BuildError>| match outcome.map(drop).unwrap_err().problem {
        BuildProblem::Encoding(error) => (error.field, error.cause),
        other => panic!("{other}"),
    };
    let many_saves =
        |revision| kernel(revision, |kernel| (0..65536).fold(kernel, |kernel, offset| kernel.caller_saves(offset, [])));
    assert_eq!(field(many_saves(Gen::R1)).0, "caller_saves");
    assert!(many_saves(Gen::R2).is_ok());
    assert_eq!(field(kernel(Gen::R1, |kernel| kernel.variable(vec![b'V'; 65536], GENERAL, []))).0, "name");
    assert_eq!(
        field(kernel(Gen::R1, |kernel| kernel.variable("V1", GENERAL, [(0..=1, Place::Frame(1 << 30))]))).0,
        "offset"
    );
    assert_eq!(field(kernel(Gen::R2, |kernel| kernel.channel_enable(0, 0))).1, Cause::NotInGeneration);
}

#[test]
fn contradictions_are_refused() {
    let error =
        kernel(Gen::R3, |kernel| kernel.variable("V1", GENERAL, [(0..=5, R8), (5..=9, Place::Frame(0))])).unwrap_err();
    assert_eq!(error.to_string(), r#""kernel": "V1": it is in two places at 5"#);
    assert_eq!(problem(|kernel| kernel.instruction(1, 100_000)), BuildProblem::OutsideCode(100_000));
    let mut builder = Builder::new(Gen::R3, 32);
    builder.object("callee", 16..64);
    assert_eq!(builder.encode().unwrap_err().problem, BuildProblem::NoKernel);
    builder.object("kernel", 0..32);
    assert_eq!(builder.encode().unwrap_err().problem, BuildProblem::BadCode(16..64));
}

#[test]
fn wrapped_intervals_make_answers_uncertain() {
    let file = kernel(Gen::R1, |kernel| {
        kernel.instruction(0, 0).instruction(65533, 16).instruction(65536, 32).instruction(65537, 48).variable(
            "V1",
            GENERAL,
            [(65531..=65535, R8)],
        )
    });
    // IGC would write (65531, 65536) as (65531, 0).
    let mut object = first_object(&file.unwrap(), Gen::R1).to_value();
    object.variables[0].intervals[0].end = 0;
    let mut file = Vec::new();
    visa::Header { object_count: 1 }.encode(Gen::R1, &mut file).unwrap();
    object.encode(Gen::R1, &mut file).unwrap();

    let index = Index::new(&file, Gen::R1).unwrap();
    let positions = [0, 16, 32, 48].map(|offset| index.at(offset).unwrap());
    assert_eq!(positions.map(|position| position.live_variables().len()), [0, 1, 1, 0]);
    assert!(positions.iter().all(|position| position.doubts().eq([Doubt::WrappedIntervals])));
}

#[test]
fn spills_count_from_the_frame_pointer_where_there_is_one() {
    for (has_frame, place) in [(false, Place::Scratch(64)), (true, Place::Frame(64))] {
        let file = kernel(Gen::R1, |kernel| {
            let kernel = if has_frame { kernel.frame_pointer(0..=64, R8) } else { kernel };
            kernel.instruction(1, 0).variable("V1", GENERAL, [(0..=1, Place::Scratch(64))]).variable(
                "V2",
                GENERAL,
                [(0..=1, Place::UNALLOCATED)],
            )
        });
        let file = file.unwrap();
        let index = Index::new(&file, Gen::R1).unwrap();
        let found = ["V1", "V2"].map(|name| index.at(0).unwrap().variable(name));
        assert_eq!(found, [Whereabouts::Live(Live { place, saved_from: None }), Whereabouts::NoLocation]);
    }
}
