//! Builds small recordings, and reads the samples.

use std::io::Cursor;

use gpuspec::oa::{self, A32u40A4u32B8C8};
use gpuspec::perf::{self, Gen, Item, OaFormat, Source, Split, Timeline};

pub const SKYLAKE: u32 = 0x1912;
/// A tick is 100 ns.
pub const FREQUENCY: u64 = 10_000_000;

pub fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../samples/oa/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// An i915 recording of A32u40_A4u32_B8_C8 reports.
pub struct Recording(pub Vec<u8>);

impl Recording {
    pub fn new(device_id: u32) -> Self {
        let mut bytes = Vec::new();
        perf::Version::default().encode(Gen::I915, &mut bytes).unwrap();
        perf::DeviceInfo { device_id, timestamp_frequency: FREQUENCY, oa_format: OaFormat(10), ..Default::default() }
            .encode(Gen::I915, &mut bytes)
            .unwrap();
        Self(bytes)
    }

    /// Slices of up to eight subslices, each of which has eight EUs.
    pub fn topology(mut self, subslices: &[u8]) -> Self {
        let count = subslices.len() as u16;
        let data = [&[(1 << count) - 1], subslices, &vec![0xff; 8 * subslices.len()]].concat();
        let masks = perf::DeviceTopology {
            subslice_offset: 1,
            subslice_stride: 1,
            eu_offset: 1 + count,
            eu_stride: 1,
            data,
            ..Default::default()
        };
        perf::DeviceTopology { max_slices: count, max_subslices: 8, max_eus_per_subslice: 8, ..masks }
            .encode(Gen::I915, &mut self.0)
            .unwrap();
        self
    }

    /// A report whose clock has run ten ticks for each of the timestamp's.
    pub fn report(mut self, ticks: u64, context: Option<u32>) -> Self {
        let mut report = Vec::new();
        let (timestamp, gpu_ticks) = (ticks as u32, (10 * ticks) as u32);
        let (context_id, context_valid) = (context.unwrap_or(0x77), Some(context.is_some()));
        A32u40A4u32B8C8 { timestamp, gpu_ticks, context_id, context_valid, ..Default::default() }
            .encode(oa::Gen::Gen9, &mut report)
            .unwrap();
        perf::Sample { report, ..Default::default() }.encode(Gen::I915, &mut self.0).unwrap();
        self
    }

    pub fn correlation(mut self, cpu_timestamp: u64, gpu_timestamp: u64) -> Self {
        let point = perf::TimestampCorrelation { cpu_timestamp, gpu_timestamp, ..Default::default() };
        point.encode(Gen::I915, &mut self.0).unwrap();
        self
    }

    pub fn report_lost(mut self) -> Self {
        perf::OaReportLost::default().encode(Gen::I915, &mut self.0).unwrap();
        self
    }

    pub fn buffer_lost(mut self) -> Self {
        perf::OaBufferLost::default().encode(Gen::I915, &mut self.0).unwrap();
        self
    }

    pub fn source(&self) -> Source<'static> {
        Source::of_records(Gen::I915, None, Cursor::new(self.0.clone())).unwrap()
    }

    pub fn items(&self, split: Split) -> Vec<Item> {
        Timeline::new(self.source(), split).map(Result::unwrap).collect()
    }
}
