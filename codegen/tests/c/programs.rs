//! Programs that were written by hand against generated headers.

use std::fs;

use gpuspec_codegen::Source;
use gpuspec_codegen::import::{Selection, Vendor};
use gpuspec_codegen::model::Spec;
use gpuspec_codegen::names::file_stem;

use crate::compiler::{SANITIZED, Workshop, in_repository, specs_in};
use crate::one_truth::{agree, random_spec};

const OTHER_COMPILERS: [&str; 4] =
    ["gcc -std=c99", "g++ -x c++ -std=c++17", "clang -std=c99", "clang++ -x c++ -std=c++17"];

fn run_toy(compiler: &str) {
    let (workshop, format) = (Workshop::new(), specs_in("codegen/tests/c/specs")[0].format);
    for generation in format.gens().iter() {
        assert_eq!(workshop.header(format, generation).left_out, []);
    }
    workshop.compile(compiler, include_str!("toy.c"));
    workshop.run("");
}

#[test]
fn values_are_packed_or_refused() {
    run_toy(SANITIZED);
}

#[test]
fn the_example_repacks_real_captures() {
    let (workshop, format) = (Workshop::new(), specs_in("specs/pm4")[0].format);
    workshop.header(format, format.generation("gfx11").unwrap());
    workshop.compile(SANITIZED, &fs::read_to_string(in_repository("examples/c-pm4/repack.c")).unwrap());
    for name in ["gfx11-radv-mixed", "gfx11-radeonsi-repacked"] {
        let capture = fs::read(in_repository(&format!("samples/pm4/{name}.pm4"))).unwrap();
        assert!(workshop.run(&capture) == capture, "{name} came back changed");
    }
}

fn imported(vendor: Vendor, generations: &[&str]) -> Spec {
    let import = vendor.import(&in_repository("codegen/tests/awkward/tables"), Selection::Known(generations)).unwrap();
    let sources = Vec::from_iter(import.files.iter().map(|file| Source::new(&file.path, file.text)));
    gpuspec_codegen::compile(&sources).unwrap().remove(0)
}

#[test]
fn imports_are_whole() {
    for spec in [imported(Vendor::Genxml, &["gen9"]), imported(Vendor::AmdRegisters, &["gfx9", "gfx10"])] {
        assert_eq!(agree(&spec, SANITIZED), [].into());
    }
}

#[test]
#[ignore = "needs g++ and clang"]
fn all_headers_are_clean_together_in_c_and_cpp() {
    let (workshop, mut includes) = (Workshop::new(), String::new());
    let written = ["specs", "codegen/tests/awkward/specs", "examples/adreno", "examples/nvidia"].map(specs_in);
    for Spec { format, .. } in written.into_iter().flatten().chain((0..20).map(random_spec)) {
        for generation in format.gens().iter() {
            workshop.header(format, generation);
            includes += &format!("#include \"{}.h\"\n", file_stem(format, generation));
        }
    }
    for compiler in OTHER_COMPILERS {
        workshop.compile(&format!("{compiler} -ffreestanding -fsyntax-only"), &includes);
        run_toy(&format!("{compiler} -O2"));
    }
}
