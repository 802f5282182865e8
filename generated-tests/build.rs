//! Generates the tests of every shipped format.

fn main() {
    gpuspec_codegen::Build::new([gpuspec_specs::DIR]).tests("::gpuspec").run();
}
