//! A source as a series of items, with their CPU times.

use super::clock::{CpuClock, Rates};
use super::split::Splitter;
use super::{Gen, Item, Source, SourceError, SourceEvent, Split};
use crate::oa::Platform;

/// Yields a source's items in order, then at most one error.
///
/// An item's CPU time depends on the next correlation, so items wait for it. When
/// [`Self::MAX_WAITING`] are waiting, the timeline reads all correlations ahead if it
/// [can](Self::with_second_pass), and otherwise extrapolates.
pub struct Timeline<'r> {
    source: Source<'r>,
    splitter: Splitter,
    /// The correlations so far.
    clock: CpuClock,
    /// All of them, after a second pass.
    whole_clock: Option<CpuClock>,
    reopen: Option<Box<dyn FnOnce() -> Option<Source<'r>> + 'r>>,
    gives_cpu_times: bool,
    finished: bool,
    error: Option<SourceError>,
}

impl<'r> Timeline<'r> {
    /// How many items may wait for a correlation.
    pub const MAX_WAITING: usize = 1 << 15;

    /// Splits a source from which no event has been read.
    pub fn new(source: Source<'r>, split: Split) -> Self {
        let clock = CpuClock::new(rates(&source));
        let splitter = Splitter::new(*source.layout(), split);
        let gives_cpu_times = source.device().is_some();
        Self { source, splitter, clock, gives_cpu_times, whole_clock: None, reopen: None, finished: false, error: None }
    }

    /// Lets the timeline open the same source again, if it needs to read ahead.
    #[must_use]
    pub fn with_second_pass(self, reopen: impl FnOnce() -> Option<Source<'r>> + 'r) -> Self {
        Self { reopen: Some(Box::new(reopen)), ..self }
    }

    /// Leaves out CPU times, so that no item has to wait.
    #[must_use]
    pub fn without_cpu_times(self) -> Self {
        Self { gives_cpu_times: false, ..self }
    }

    /// The source, as far as it has been read.
    pub fn source(&self) -> &Source<'r> {
        &self.source
    }

    /// Report timestamps' ticks in a second. Where the recorded figure may be the command
    /// streamer's, this reads on to the correlation that settles it.
    pub fn frequency(&mut self) -> Option<u64> {
        if rates(&self.source).may_be_streamers {
            self.read_item();
        }
        self.best_clock().frequency()
    }

    fn best_clock(&self) -> &CpuClock {
        self.whole_clock.as_ref().unwrap_or(&self.clock)
    }

    fn read_item(&mut self) {
        while !self.finished && !self.has_item_ready() {
            self.read_on();
        }
    }

    fn has_item_ready(&self) -> bool {
        self.splitter.ended.front().is_some_and(|item| {
            let nothing_to_wait_for = self.finished || self.whole_clock.is_some() || !self.gives_cpu_times;
            nothing_to_wait_for || self.splitter.ended.len() > Self::MAX_WAITING || self.clock.covers(item.ticks.end)
        })
    }

    fn read_on(&mut self) {
        match self.source.next_event() {
            Ok(Some(SourceEvent::Reports(reports))) => self.splitter.push(reports, &mut self.clock),
            Ok(Some(SourceEvent::Loss(loss))) => self.splitter.lose(loss, &self.clock),
            Ok(Some(SourceEvent::Correlation(point))) => self.clock.push(point),
            Ok(Some(SourceEvent::Other)) => {}
            end => {
                (self.finished, self.error) = (true, end.err());
                self.splitter.end_item(&self.clock);
            }
        }
        if self.splitter.ended.len() > Self::MAX_WAITING {
            self.read_ahead();
        }
    }

    /// Damage ends this pass quietly, as the first will meet it too.
    fn read_ahead(&mut self) {
        let Some(mut again) = self.reopen.take().and_then(|reopen| reopen()) else { return };
        let clock = self.whole_clock.insert(self.clock.cleared());
        while let Ok(Some(event)) = again.next_event() {
            if let SourceEvent::Correlation(point) = event {
                clock.push(point);
            }
        }
    }
}

fn rates(source: &Source<'_>) -> Rates {
    let recorded = source.device().map_or(0, |device| device.timestamp_frequency);
    let usual_shift = source.platform().map_or(0, Platform::usual_timestamp_shift);
    Rates { recorded, usual_shift, may_be_streamers: usual_shift > 0 && source.driver() == Some(Gen::I915) }
}

impl Iterator for Timeline<'_> {
    type Item = Result<Item, SourceError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_item();
        let Some(mut item) = self.splitter.ended.pop_front() else { return self.error.take().map(Err) };
        if self.gives_cpu_times {
            let clock = self.best_clock();
            item.cpu = clock.time(item.ticks.start).zip(clock.time(item.ticks.end)).map(|(start, end)| start..end);
        }
        Some(Ok(item))
    }
}
