//! A source as a series of items, with their CPU times.

use super::clock::CpuClock;
use super::split::Splitter;
use super::{Event, Item, Source, SourceError, Split};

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
        let frequency = source.device().map_or(0, |device| device.timestamp_frequency);
        let clock = CpuClock::new(frequency, source.platform().map_or(0, |platform| platform.timestamp_shift));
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

    fn has_item_ready(&self) -> bool {
        self.splitter.ended.front().is_some_and(|item| {
            let nothing_to_wait_for = self.finished || self.whole_clock.is_some() || !self.gives_cpu_times;
            nothing_to_wait_for || self.splitter.ended.len() > Self::MAX_WAITING || self.clock.covers(item.ticks.end)
        })
    }

    fn read_on(&mut self) {
        match self.source.next_event() {
            Ok(Some(Event::Reports(reports))) => self.splitter.push(reports, &mut self.clock),
            Ok(Some(Event::Loss(loss))) => self.splitter.lose(loss, &self.clock),
            Ok(Some(Event::Correlation(point))) => self.clock.push(point),
            Ok(Some(Event::Other)) => {}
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
            if let Event::Correlation(point) = event {
                clock.push(point);
            }
        }
    }
}

impl Iterator for Timeline<'_> {
    type Item = Result<Item, SourceError>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.finished && !self.has_item_ready() {
            self.read_on();
        }
        let Some(mut item) = self.splitter.ended.pop_front() else { return self.error.take().map(Err) };
        if self.gives_cpu_times {
            let clock = self.whole_clock.as_ref().unwrap_or(&self.clock);
            item.cpu = clock.time(item.ticks.start).zip(clock.time(item.ticks.end)).map(|(start, end)| start..end);
        }
        Some(Ok(item))
    }
}
