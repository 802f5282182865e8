//! What a source yields, and what stops it.

use super::{Correlation, Gen, Loss, Lost, Packet};
use crate::oa::Reports;
use crate::{Damage, Frame, ReadError};

/// The only version of the recording format so far.
pub(super) const VERSION: u32 = 1;

/// The next thing in a source.
#[derive(Clone, Copy, Debug)]
pub enum SourceEvent<'a> {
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

/// Gives a driver's records their types, and keeps track of those that are not understood.
#[derive(Debug)]
pub(super) struct PacketParser {
    pub driver: Gen,
    #[cfg(feature = "capture")]
    pub survey: crate::capture::Survey,
}

impl PacketParser {
    pub fn new(driver: Gen) -> Self {
        Self {
            driver,
            #[cfg(feature = "capture")]
            survey: crate::capture::Survey::default(),
        }
    }

    pub fn parse<'a>(&mut self, frame: &Frame<'a>) -> Result<Packet<'a>, ReadError> {
        #[cfg(feature = "capture")]
        self.survey.of(crate::capture::Dialect::new(&super::FORMAT, self.driver), None).observe(frame);
        let (offset, packet) = (frame.offset, Packet::parse(frame.view.bytes(), self.driver));
        Ok(packet.map_err(|error| Damage { offset, error: error.after(offset) })?)
    }
}

pub(super) fn between_reports(packet: Packet<'_>, offset: u64, reports_before: u64) -> SourceEvent<'static> {
    match packet {
        Packet::OaReportLost(_) => SourceEvent::Loss(Loss { kind: Lost::Report, offset, reports_before }),
        Packet::OaBufferLost(_) => SourceEvent::Loss(Loss { kind: Lost::Buffer, offset, reports_before }),
        Packet::TimestampCorrelation(point) => {
            SourceEvent::Correlation(Correlation { cpu: point.cpu_timestamp(), gpu: point.gpu_timestamp() })
        }
        _ => SourceEvent::Other,
    }
}
