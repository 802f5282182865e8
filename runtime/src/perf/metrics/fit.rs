//! How well a metric set suits a source.

use super::MetricSet;
use crate::oa::Platform;
use crate::perf::Source;

/// The evidence that a set is the one that a source was made with, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SetFit {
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
    pub fn fit(&self, source: &Source<'_>) -> SetFit {
        let uuid = source.device().map_or("", |device| &device.metric_set_uuid);
        let same_uuid = !uuid.is_empty() && uuid.eq_ignore_ascii_case(&self.uuid);
        let same_platform = source.platform().zip(self.platform()).map(|(ours, theirs)| ours == theirs);
        match (same_uuid, same_platform) {
            _ if self.report_size().is_some_and(|size| size != source.layout().size()) => SetFit::OtherLayout,
            (true, Some(true)) => SetFit::Exact,
            (true, _) => SetFit::Uuid,
            // A set under the platform's second name must not tie with one under its first.
            (false, Some(true)) if !self.is_named_for(source) => SetFit::Unknown,
            (false, Some(true)) => SetFit::Platform,
            (false, Some(false)) => SetFit::OtherPlatform,
            (false, None) => SetFit::Unknown,
        }
    }

    fn is_named_for(&self, source: &Source<'_>) -> bool {
        source.platform().is_some_and(|platform| platform.chipset.eq_ignore_ascii_case(&self.chipset))
    }

    /// The platform that the set is for, if its chipset is known.
    pub fn platform(&self) -> Option<Platform> {
        Platform::of_chipset(&self.chipset)
    }
}
