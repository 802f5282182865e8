//! The records before a recording's first report.

use std::collections::VecDeque;

use super::event::{PacketParser, VERSION, between_reports};
use super::{Device, DeviceInfoView, Gen, Packet, SourceError, SourceEvent, Topology, layout};
use crate::Reader;
use crate::oa::{self, Layout, Platform};

/// A recorder writes three or four. Past this many, the file is read as it comes.
const MAX_EVENTS: usize = 1 << 16;

#[derive(Debug, Default)]
pub(super) struct Opening {
    pub device: Option<Device>,
    pub topology: Option<Topology>,
    /// The layout that the device's record names, or why it names none.
    pub layout: Option<Result<Layout, SourceError>>,
    /// What had to be read to get to the first report, and is still to be handed on.
    pub events: VecDeque<SourceEvent<'static>>,
    pub first_report: Vec<u8>,
    pub first_report_offset: Option<u64>,
    pub error: Option<SourceError>,
}

impl Opening {
    pub fn read(reader: &mut Reader<'_>, parser: &mut PacketParser) -> Self {
        let mut opening = Self::default();
        opening.error = opening.fill(reader, parser).err();
        opening
    }

    fn fill(&mut self, reader: &mut Reader<'_>, parser: &mut PacketParser) -> Result<(), SourceError> {
        while self.first_report_offset.is_none() && self.events.len() < MAX_EVENTS {
            let Some(frame) = reader.next_frame()? else { break };
            self.add(parser.parse(&frame)?, frame.offset, parser.driver)?;
        }
        Ok(())
    }

    fn add(&mut self, packet: Packet<'_>, offset: u64, driver: Gen) -> Result<(), SourceError> {
        match packet {
            Packet::Version(record) if record.version() != VERSION => {
                return Err(SourceError::Version { offset, version: record.version() });
            }
            Packet::DeviceInfo(_) if self.device.is_some() => return Err(SourceError::AnotherRecording { offset }),
            Packet::DeviceInfo(info) => {
                let unknown = SourceError::UnknownFormat { offset, format: info.oa_format().0 };
                (self.device, self.layout) = (Some(info.into()), Some(layout_of(info, driver).ok_or(unknown)));
            }
            Packet::DeviceTopology(record) => {
                self.topology = Some(Topology::read(record).ok_or(SourceError::Topology { offset })?);
            }
            Packet::Sample(sample) => {
                (self.first_report, self.first_report_offset) = (sample.report().into(), Some(offset));
            }
            other => self.events.push_back(between_reports(other, offset, 0)),
        }
        Ok(())
    }
}

/// The layout of a recording's reports, as the generation of its GPU has it if that is known.
pub(super) fn layout_of(info: DeviceInfoView<'_>, driver: Gen) -> Option<Layout> {
    let generation = Platform::of_device(info.device_id()).map_or(oa::Gen::Any, |platform| platform.generation);
    let number = info.oa_format().0;
    let name = match layout::OA_FORMAT.label(number.into(), driver.into())? {
        name if name == oa::layout::C4_B8.name && generation == oa::Gen::Gen75 => oa::layout::HSW_C4_B8.name,
        name => name,
    };
    Layout::named(name, generation).or_else(|| Layout::named(name, oa::Gen::Any))
}
