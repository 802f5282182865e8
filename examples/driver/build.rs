//! Generates Intel's commands for the one generation that the driver supports.

use std::path::Path;

fn main() {
    let specs = Path::new(gpuspec_specs::DIR).join("intel");
    gpuspec_codegen::Build::new([specs]).without_alloc().generations(["gen125"]).run();
}
