fn main() {
    gpuspec_codegen::Build::new(["specs"]).codecs().tests("crate").run();
}
