//! Reads reports, and what comes between them, from any kind of OA file.

use std::io::Read;

use super::opening::Opening;
use super::{Correlation, Device, FORMAT, Gen, Loss, Losses, Lost, Packet, Topology, layout};
use crate::oa::{self, Layout, Platform, Reports};
use crate::{Damage, Frame, Framer, ReadError, Reader, Stream};

/// The only version of the recording format so far.
pub(super) const VERSION: u32 = 1;
const STREAM: Stream = FORMAT.stream.expect("the spec has a stream");
const HEADER_SIZE: usize = STREAM.headers[0].size as usize;

/// An open recording, kernel stream or array of reports, read in chunks.
#[derive(Debug)]
pub struct Source<'r> {
    reader: Reader<'r>,
    /// `None` for an array of reports.
    driver: Option<Gen>,
    layout: Layout,
    opening: Opening,
    platform: Option<&'static Platform>,
    reports: u64,
    losses: Losses,
}

/// The next thing in a source.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// Reports with no other record between them.
    Reports(Reports<'a>),
    /// Dropped data.
    Loss(Loss),
    /// A reading of both clocks.
    Correlation(Correlation),
    /// A record of a type that the spec does not know.
    Other,
}

/// Why a source cannot be read on.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
#[non_exhaustive]
pub enum SourceError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("there is no DEVICE_INFO to say which layout the reports have")]
    NoLayout,
    #[error("its DEVICE_INFO says that the layout is {recorded}, not {given}")]
    OtherLayout { recorded: &'static str, given: &'static str },
    #[error("the DEVICE_INFO at offset {offset} gives report format {format}, which is not known")]
    UnknownFormat { offset: u64, format: u32 },
    #[error("the VERSION at offset {offset} is {version}, and only {VERSION} is known")]
    Version { offset: u64, version: u32 },
    #[error("damaged at offset {offset}: the masks of DEVICE_TOPOLOGY overlap or do not fit in it")]
    Topology { offset: u64 },
    #[error("damaged at offset {offset}: the SAMPLE holds {size} bytes, and a report of {layout} has {need}")]
    ReportSize { offset: u64, size: usize, layout: &'static str, need: usize },
    #[error("another recording starts at offset {offset}; read each by itself")]
    AnotherRecording { offset: u64 },
}

impl<'r> Source<'r> {
    /// Reads reports that lie back to back, as xe's kernel stream gives them.
    pub fn of_reports(layout: Layout, input: impl Read + 'r) -> Self {
        let reader = Reader::new(Framer::new(Stream::of(layout.record()), layout.generation().into(), None), input);
        Self::new(reader, None, layout, Opening::default())
    }

    /// Reads a recording, or i915's kernel stream. `layout` is for a file that does not say its own.
    pub fn of_records(driver: Gen, layout: Option<Layout>, input: impl Read + 'r) -> Result<Self, SourceError> {
        let mut reader = Reader::new(Framer::new(STREAM, driver.into(), None), input);
        let mut opening = Opening::read(&mut reader, driver);
        let layout = match (opening.layout.take(), layout) {
            (Some(Ok(recorded)), Some(given)) if recorded.name() != given.name() => {
                return Err(SourceError::OtherLayout { recorded: recorded.name(), given: given.name() });
            }
            (Some(Ok(layout)), _) | (_, Some(layout)) => layout,
            (Some(Err(error)), None) => return Err(error),
            (None, None) => return Err(opening.error.unwrap_or(SourceError::NoLayout)),
        };
        let platform = opening.device.as_ref().and_then(|device| Platform::of_device(device.id));
        let mut source = Self::new(reader, Some(driver), layout, opening);
        platform.into_iter().for_each(|platform| source.assume(platform));
        Ok(source)
    }

    fn new(reader: Reader<'r>, driver: Option<Gen>, layout: Layout, opening: Opening) -> Self {
        Self { reader, driver, layout, opening, platform: None, reports: 0, losses: Losses::default() }
    }

    /// Sets the platform where the source does not tell it.
    pub fn assume(&mut self, platform: &'static Platform) {
        let platform = self.platform.get_or_insert(platform);
        self.layout = self.layout.made_by(platform.generation);
    }

    /// Sets the generation of the reports where the file does not tell it.
    pub fn assume_generation(&mut self, generation: oa::Gen) {
        self.layout = self.layout.made_by(generation);
    }

    /// The layout of the reports.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The GPU, in a recording.
    pub fn device(&self) -> Option<&Device> {
        self.opening.device.as_ref()
    }

    /// The GPU's enabled parts, in a recording.
    pub fn topology(&self) -> Option<&Topology> {
        self.opening.topology.as_ref()
    }

    /// The GPU's family, if its PCI id is known or it has been assumed.
    pub fn platform(&self) -> Option<&'static Platform> {
        self.platform
    }

    /// How many reports have been read.
    pub fn reports(&self) -> u64 {
        self.reports
    }

    /// The losses that have been read.
    pub fn losses(&self) -> &Losses {
        &self.losses
    }

    /// The next event, or `None` at the end. Stop at the first error.
    pub fn next_event(&mut self) -> Result<Option<Event<'_>>, SourceError> {
        let event = if let Some(event) = self.opening.events.pop_front() {
            Some(event)
        } else if let Some(offset) = self.opening.first_report_offset.take() {
            let report = &self.opening.first_report;
            Some(samples(report, report.len(), report.len(), offset, &self.layout)?)
        } else if let Some(error) = self.opening.error.take() {
            return Err(error);
        } else if let Some(driver) = self.driver {
            next_record(&mut self.reader, driver, &self.layout, self.reports)?
        } else {
            let (run, size) = (self.reader.next_run(self.layout.record(), 0)?, self.layout.size());
            run.map(|(_, bytes)| Event::Reports(Reports::new(bytes, size, size)))
        };
        match event {
            Some(Event::Reports(reports)) => self.reports += reports.len() as u64,
            Some(Event::Loss(loss)) => self.losses.push(loss),
            _ => {}
        }
        Ok(event)
    }
}

fn next_record<'a>(
    reader: &'a mut Reader<'_>,
    driver: Gen,
    layout: &Layout,
    reports_before: u64,
) -> Result<Option<Event<'a>>, SourceError> {
    let Some((frame, run)) = reader.next_run(&layout::SAMPLE, HEADER_SIZE)? else { return Ok(None) };
    let (offset, stride) = (frame.offset, frame.view.bytes().len());
    Ok(Some(match packet(&frame, driver)? {
        Packet::Sample(sample) => {
            let size = sample.report().len();
            samples(&run[stride - size..], size, stride, offset, layout)?
        }
        Packet::Version(_) | Packet::DeviceInfo(_) => return Err(SourceError::AnotherRecording { offset }),
        other => between_reports(other, offset, reports_before),
    }))
}

fn samples<'a>(
    bytes: &'a [u8],
    size: usize,
    stride: usize,
    offset: u64,
    layout: &Layout,
) -> Result<Event<'a>, SourceError> {
    if size != layout.size() {
        return Err(SourceError::ReportSize { offset, size, layout: layout.name(), need: layout.size() });
    }
    Ok(Event::Reports(Reports::new(bytes, size, stride)))
}

pub(super) fn packet<'a>(frame: &Frame<'a>, driver: Gen) -> Result<Packet<'a>, ReadError> {
    let offset = frame.offset;
    Ok(Packet::parse(frame.view.bytes(), driver).map_err(|error| Damage { offset, error: error.after(offset) })?)
}

pub(super) fn between_reports(packet: Packet<'_>, offset: u64, reports_before: u64) -> Event<'static> {
    match packet {
        Packet::OaReportLost(_) => Event::Loss(Loss { kind: Lost::Report, offset, reports_before }),
        Packet::OaBufferLost(_) => Event::Loss(Loss { kind: Lost::Buffer, offset, reports_before }),
        Packet::TimestampCorrelation(point) => {
            Event::Correlation(Correlation { cpu: point.cpu_timestamp(), gpu: point.gpu_timestamp() })
        }
        _ => Event::Other,
    }
}
