//! The device variables of metric equations.

use std::collections::BTreeMap;

use crate::oa::{Gen, Platform};
use crate::perf::{Device, Source, Topology};

/// From DG2 on, i915 lists all cores as one slice, while metric sets count four to a slice.
const CORES_IN_A_SLICE: u32 = 4;

/// What is known of a device, by the names that equations use, without their `$` and in any case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variables {
    values: BTreeMap<String, u64>,
    knows_topology: bool,
}

impl Variables {
    /// All that a source tells.
    pub fn of(source: &Source<'_>) -> Self {
        let mut variables = Self::default();
        variables.set("QueryMode", 0);
        if let Some(device) = source.device() {
            variables.add_device(device);
        }
        if let Some(platform) = source.platform() {
            variables.set_all(&["EuThreadsCount", "VectorEngineThreadsCount"], platform.eu_threads.into());
        }
        if let Some(topology) = source.topology() {
            variables.add_topology(topology, source.platform());
        }
        variables
    }

    /// Sets or replaces a variable.
    pub fn set(&mut self, name: &str, value: u64) {
        self.values.insert(name.to_ascii_lowercase(), value);
    }

    /// A variable's value, if it is known.
    pub fn get(&self, name: &str) -> Option<u64> {
        let name = name.to_ascii_lowercase();
        self.values.get(&name).copied().or_else(|| (self.knows_topology && names_a_part(&name)).then_some(0))
    }

    fn set_all(&mut self, names: &[&str], value: u64) {
        names.iter().for_each(|name| self.set(name, value));
    }

    fn add_device(&mut self, device: &Device) {
        self.set("SkuRevisionId", device.revision.into());
        let frequencies = [
            ("GpuTimestampFrequency", device.timestamp_frequency),
            ("GpuMinFrequency", device.min_frequency.into()),
            ("GpuMaxFrequency", device.max_frequency.into()),
        ];
        // A recorder writes 0 for a frequency that it could not read.
        frequencies.into_iter().filter(|&(_, hertz)| hertz > 0).for_each(|(name, hertz)| self.set(name, hertz));
    }

    fn add_topology(&mut self, topology: &Topology, platform: Option<&Platform>) {
        self.add_counts(topology);
        self.set_all(&["SliceMask", "GtSliceMask"], mask(topology.slices.iter().copied()));
        let Some(platform) = platform else { return };
        let bits = if platform.generation < Gen::Gen11 { 3 } else { 8 };
        let subslices = mask(topology.subslices.iter().map(|&(slice, subslice)| slice * bits + subslice));
        self.set_all(&["SubsliceMask", "GtSubsliceMask", "DualSubsliceMask", "GtDualSubsliceMask"], subslices);
        self.set_all(&["XeCoreMask", "GtXeCoreMask"], subslices);
        self.add_parts(topology, platform);
    }

    fn add_counts(&mut self, topology: &Topology) {
        self.set_all(&["EuCoresTotalCount", "VectorEngineTotalCount"], topology.eus);
        // A recording does not count engines. IGT's reader puts the EUs in their place.
        self.set_all(&["ComputeEngineTotalCount", "CopyEngineTotalCount"], topology.eus);
        self.set_all(&["EuSlicesTotalCount", "SliceTotalCount"], topology.slices.len() as u64);
        let subslices = topology.subslices.len() as u64;
        self.set_all(&["EuSubslicesTotalCount", "EuDualSubslicesTotalCount", "XeCoreTotalCount"], subslices);
        self.set("VectorEnginePerXeCoreCount", subslices);
        let in_first_half = |&&(slice, subslice): &&(u32, u32)| slice == 0 && subslice < topology.max_subslices / 2;
        self.set("EuDualSubslicesSlice0123Count", topology.subslices.iter().filter(in_first_half).count() as u64);
    }

    /// Sets the flag of each part that is present.
    fn add_parts(&mut self, topology: &Topology, platform: &Platform) {
        self.knows_topology = true;
        let is_flat = platform.generation >= Gen::Gen125 && topology.max_slices == 1;
        let cores_in_a_slice = if is_flat { CORES_IN_A_SLICE } else { topology.max_subslices };
        for &(slice, subslice) in &topology.subslices {
            let core = slice * topology.max_subslices + subslice;
            let (slice, number) = (core / cores_in_a_slice, core % cores_in_a_slice);
            self.set(&format!("GtSlice{slice}"), 1);
            self.set(&format!("GtSlice{slice}XeCore{number}"), 1);
            self.set(&format!("GtSlice{slice}DualSubslice{number}"), 1);
            self.set(&format!("GtXeCore{core}"), 1);
        }
    }
}

fn mask(bits: impl Iterator<Item = u32>) -> u64 {
    bits.fold(0, |mask, bit| mask | 1u64.unbounded_shl(bit))
}

/// Whether a name in lower case is the flag of a slice or a core.
fn names_a_part(name: &str) -> bool {
    let words = name.replace(|character: char| character.is_ascii_digit(), "");
    words != name && matches!(&*words, "gtslice" | "gtslicexecore" | "gtslicedualsubslice" | "gtxecore")
}
