//! The GPU that a recording was made on.

use super::{DeviceInfoView, DeviceTopologyView};

/// What a recording's `DEVICE_INFO` says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Device {
    /// The PCI device id.
    pub id: u32,
    /// The PCI revision.
    pub revision: u32,
    /// Timestamp ticks in a second.
    pub timestamp_frequency: u64,
    /// The lowest clock frequency.
    pub min_frequency: u32,
    /// The highest clock frequency.
    pub max_frequency: u32,
    /// The symbol name of the metric set that the unit was programmed with.
    pub metric_set: String,
    /// The UUID of that programming.
    pub metric_set_uuid: String,
}

/// The parts of a GPU that are enabled.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Topology {
    /// How many slices there is room for.
    pub max_slices: u32,
    /// How many subslices a slice has room for.
    pub max_subslices: u32,
    /// The enabled slices.
    pub slices: Vec<u32>,
    /// The enabled subslices, each as its slice and its number there.
    pub subslices: Vec<(u32, u32)>,
    /// How many execution units are enabled.
    pub eus: u64,
}

impl From<DeviceInfoView<'_>> for Device {
    fn from(info: DeviceInfoView<'_>) -> Self {
        Self {
            id: info.device_id(),
            revision: info.device_revision(),
            timestamp_frequency: info.timestamp_frequency(),
            min_frequency: info.gt_min_frequency(),
            max_frequency: info.gt_max_frequency(),
            metric_set: info.metric_set_name().to_string(),
            metric_set_uuid: info.metric_set_uuid().to_string(),
        }
    }
}

impl Topology {
    /// Reads the masks. `None` if they overlap or do not fit in the record.
    pub fn read(record: DeviceTopologyView<'_>) -> Option<Self> {
        let (max_slices, max_subslices) = (record.max_slices().into(), record.max_subslices().into());
        let table = |offset: u16, stride: u16, width: u16| Masks { data: record.data(), offset, stride, width };
        let subslices = table(record.subslice_offset(), record.subslice_stride(), record.max_subslices());
        let eus = table(record.eu_offset(), record.eu_stride(), record.max_eus_per_subslice());
        let mut topology = Self { max_slices, max_subslices, ..Self::default() };
        for slice in table(0, u16::MAX, record.max_slices()).row(0)? {
            topology.slices.push(slice);
            for subslice in subslices.row(slice)? {
                topology.subslices.push((slice, subslice));
                topology.eus += eus.row(slice * max_subslices + subslice)?.count() as u64;
            }
        }
        Some(topology)
    }
}

/// A table of bit masks.
struct Masks<'a> {
    data: &'a [u8],
    offset: u16,
    stride: u16,
    width: u16,
}

impl Masks<'_> {
    /// The bits that are set in one mask.
    fn row(&self, row: u32) -> Option<impl Iterator<Item = u32>> {
        let size = Some(self.width.div_ceil(8)).filter(|&size| size <= self.stride)?;
        let start = usize::try_from(u64::from(self.offset) + u64::from(row) * u64::from(self.stride)).ok()?;
        let mask = self.data.get(start..)?.get(..size.into())?;
        Some((0..self.width.into()).filter(|bit: &u32| mask[*bit as usize / 8] >> (bit % 8) & 1 != 0))
    }
}
