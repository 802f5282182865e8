//! Writes a trace with one batch for each of the render and copy engines.
//!
//! `cargo run --example write_aub -- 0x9a49 > trace.aub`

use std::error::Error;
use std::io::{self, BufWriter};

use gpuspec::aub::Writer;
use gpuspec::intel::{Engine, MiBatchBufferEnd, MiLoadRegisterImm, MiStoreDataImm, RegisterWrite};

const BATCH: u64 = 0x1_0ff0;
const RESULT: u64 = 0x20_0000;

fn main() -> Result<(), Box<dyn Error>> {
    let pci_id = std::env::args().nth(1).as_deref().and_then(gpuspec::text::integer).ok_or("give a GPU's PCI id")?;
    let mut trace = Writer::new(BufWriter::new(io::stdout().lock()), pci_id.try_into()?)?;
    let generation = trace.generation();
    trace.map(RESULT, 4)?;

    for (engine, scratch_register, value) in [(Engine::Render, 0x2600, 1), (Engine::Copy, 0x2_2600, 2)] {
        let mut batch = Vec::new();
        let writes = vec![RegisterWrite { register_offset: scratch_register, data_dword: value, ..Default::default() }];
        MiLoadRegisterImm { writes, ..Default::default() }.encode(generation, &mut batch)?;
        MiStoreDataImm { address: RESULT, immediate_data: value, ..Default::default() }
            .encode(generation, &mut batch)?;
        MiBatchBufferEnd::default().encode(generation, &mut batch)?;

        trace.comment(&format!("store {value}"))?;
        trace.write(BATCH, &batch)?;
        trace.submit(engine, BATCH)?;
    }
    trace.finish()?;
    Ok(())
}
