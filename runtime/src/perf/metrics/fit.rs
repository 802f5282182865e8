//! How well a metric set suits a source.

use super::MetricSet;
use crate::oa::Platform;
use crate::perf::Source;

/// The evidence that a set is the one that a source was made with, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// It needs reports of another size.
    OtherLayout,
    /// It is for another platform, whose counters mean other things.
    OtherPlatform,
    /// Nothing speaks for or against it.
    Unknown,
    /// It is for the source's platform, but has another UUID.
    Platform,
    /// It has the recording's UUID.
    Uuid,
    /// It has the recording's UUID and is for its platform.
    Exact,
}

impl MetricSet {
    /// How well the set suits a source, whatever its name.
    pub fn fit(&self, source: &Source<'_>) -> Fit {
        let uuid = source.device().map_or("", |device| &device.metric_set_uuid);
        let same_uuid = !uuid.is_empty() && uuid.eq_ignore_ascii_case(&self.uuid);
        let same_platform = source.platform().zip(self.platform()).map(|(ours, theirs)| ours == theirs);
        match (same_uuid, same_platform) {
            _ if self.report_size().is_some_and(|size| size != source.layout().size()) => Fit::OtherLayout,
            (true, Some(true)) => Fit::Exact,
            (true, _) => Fit::Uuid,
            (false, Some(true)) => Fit::Platform,
            (false, Some(false)) => Fit::OtherPlatform,
            (false, None) => Fit::Unknown,
        }
    }

    /// The platform that the set is for, if its chipset is known.
    pub fn platform(&self) -> Option<&'static Platform> {
        Platform::of_chipset(&self.chipset)
    }
}
