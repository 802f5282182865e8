//! Reads reports, and what comes between them, from any kind of OA file.

use std::io::Read;

use super::event::{PacketParser, between_reports};
use super::opening::Opening;
use super::{Device, FORMAT, Gen, Losses, Packet, SourceError, SourceEvent, Topology, layout};
use crate::oa::{self, Layout, Platform, Reports};
use crate::{Format, Framer, Reader, Stream};

const STREAM: Stream = FORMAT.stream.expect("the spec has a stream");
const HEADER_SIZE: usize = STREAM.headers[0].size as usize;

/// An open recording, kernel stream or array of reports, read in chunks.
#[derive(Debug)]
pub struct Source<'r> {
    reader: Reader<'r>,
    /// `None` for an array of reports.
    parser: Option<PacketParser>,
    layout: Layout,
    opening: Opening,
    platform: Option<Platform>,
    reports: u64,
    losses: Losses,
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
        let mut parser = PacketParser::new(driver);
        let mut opening = Opening::read(&mut reader, &mut parser);
        let layout = match (opening.layout.take(), layout) {
            (Some(Ok(recorded)), Some(given)) if recorded.name() != given.name() => {
                return Err(SourceError::OtherLayout { recorded: recorded.name(), given: given.name() });
            }
            (Some(Ok(layout)), _) | (_, Some(layout)) => layout,
            (Some(Err(error)), None) => return Err(error),
            (None, None) => return Err(opening.error.unwrap_or(SourceError::NoLayout)),
        };
        let platform = opening.device.as_ref().and_then(|device| Platform::of_device(device.id));
        let mut source = Self::new(reader, Some(parser), layout, opening);
        if let Some(platform) = platform {
            source.assume(platform);
        }
        Ok(source)
    }

    fn new(reader: Reader<'r>, parser: Option<PacketParser>, layout: Layout, opening: Opening) -> Self {
        Self { reader, parser, layout, opening, platform: None, reports: 0, losses: Losses::default() }
    }

    /// Sets the platform where the source does not tell it.
    pub fn assume(&mut self, platform: Platform) {
        let generation = self.platform.get_or_insert(platform).generation;
        self.assume_generation(generation);
    }

    /// Sets the generation of the reports where the file does not tell it.
    pub fn assume_generation(&mut self, generation: oa::Gen) {
        self.layout = self.layout.made_by(generation);
    }

    /// Sums by the OA spec that was loaded at run time, which may give the layout more counters.
    pub fn use_spec(&mut self, spec: &Format) {
        self.layout = Layout::in_spec(spec, self.layout.name(), self.layout.generation()).unwrap_or(self.layout);
    }

    /// The driver whose records the file has, unless it has bare reports.
    pub fn driver(&self) -> Option<Gen> {
        self.parser.as_ref().map(|parser| parser.driver)
    }

    /// What the user should know of the records so far that are unknown, or longer than their layout.
    #[cfg(feature = "capture")]
    pub fn notes(&self) -> Vec<String> {
        self.parser.as_ref().map(|parser| parser.survey.notes()).unwrap_or_default()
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
    pub fn platform(&self) -> Option<Platform> {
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
    pub fn next_event(&mut self) -> Result<Option<SourceEvent<'_>>, SourceError> {
        let event = if let Some(event) = self.opening.events.pop_front() {
            Some(event)
        } else if let Some(offset) = self.opening.first_report_offset.take() {
            let report = &self.opening.first_report;
            Some(samples(report, report.len(), report.len(), offset, &self.layout)?)
        } else if let Some(error) = self.opening.error.take() {
            return Err(error);
        } else if let Some(parser) = &mut self.parser {
            next_record(&mut self.reader, parser, &self.layout, self.reports)?
        } else {
            let (run, size) = (self.reader.next_run(self.layout.record(), 0)?, self.layout.size());
            run.map(|(_, bytes)| SourceEvent::Reports(Reports::new(bytes, size, size)))
        };
        match event {
            Some(SourceEvent::Reports(reports)) => self.reports += reports.len() as u64,
            Some(SourceEvent::Loss(loss)) => self.losses.push(loss),
            _ => {}
        }
        Ok(event)
    }
}

fn next_record<'a>(
    reader: &'a mut Reader<'_>,
    parser: &mut PacketParser,
    layout: &Layout,
    reports_before: u64,
) -> Result<Option<SourceEvent<'a>>, SourceError> {
    let Some((frame, run)) = reader.next_run(&layout::SAMPLE, HEADER_SIZE)? else { return Ok(None) };
    let (offset, stride) = (frame.offset, frame.view.bytes().len());
    Ok(Some(match parser.parse(&frame)? {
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
) -> Result<SourceEvent<'a>, SourceError> {
    if size != layout.size() {
        return Err(SourceError::ReportSize { offset, size, layout: layout.name(), need: layout.size() });
    }
    Ok(SourceEvent::Reports(Reports::new(bytes, size, stride)))
}
