//! Adds the reports inside samples to `dump`, and the device to `stats`.

use super::opening::layout_of;
use super::{Device, DeviceInfoView, Gen, SampleView, layout};
use crate::capture::{Annotate, Error, Options, Seen, SeenWrite, Summarise};
use crate::oa::{self, Layout, Platform};
use crate::{Format, Frame, Generation, Key, Record, Value, View, Visitor};

/// Decodes each sample by the layout that the device's record names, or else the user.
pub(super) struct ReportDecoder {
    driver: Gen,
    spec: &'static Format,
    given_layout: Option<&'static Record>,
    given_generation: Option<Generation>,
    recorded: Option<Layout>,
}

impl ReportDecoder {
    pub fn new(driver: Gen, options: &Options) -> Result<Self, Error> {
        let spec = options.specs.get(&oa::FORMAT)?;
        let given_layout = options.layout.as_ref().map(|_| options.required_layout(spec)).transpose()?;
        Ok(Self { driver, spec, given_layout, given_generation: options.generation(spec)?, recorded: None })
    }

    fn report<'a>(&self, frame: &Frame<'a>) -> Option<Frame<'a>> {
        let sample = SampleView::parse(frame.view.bytes(), self.driver).ok()?;
        let record = self.recorded.and_then(|layout| self.spec.record(layout.name())).or(self.given_layout)?;
        let known = self.recorded.map(|layout| layout.generation()).filter(|&generation| generation != oa::Gen::Any);
        let generation = known.map(Into::into).or(self.given_generation).unwrap_or(oa::Gen::Any.into());
        let view = View::parse(record, sample.report(), generation).ok()?;
        (view.bytes().len() == sample.report().len()).then(|| view.at(frame.offset))
    }
}

impl Annotate for ReportDecoder {
    fn observe(&mut self, seen: &Seen<'_>, _: &[SeenWrite]) -> bool {
        if let Some(info) = device_info(&seen.frame, self.driver) {
            self.recorded = layout_of(info, self.driver);
        }
        *seen.frame.view.record() == layout::SAMPLE
    }

    fn inner<'a>(&self, frame: &Frame<'a>) -> Option<(&'static Format, Frame<'a>)> {
        Some((self.spec, self.report(frame)?))
    }
}

/// What the device's record says.
pub(super) struct Facts {
    driver: Gen,
    found: Option<(Device, Option<Layout>)>,
}

impl Facts {
    pub fn new(driver: Gen) -> Self {
        Self { driver, found: None }
    }
}

impl Summarise for Facts {
    fn observe(&mut self, frame: &Frame<'_>) {
        if let (None, Some(info)) = (&self.found, device_info(frame, self.driver)) {
            self.found = Some((info.into(), layout_of(info, self.driver)));
        }
    }

    fn report(&self, visitor: &mut dyn Visitor) {
        let Some((device, layout)) = &self.found else { return };
        let name = |name: Option<&'static str>| name.map_or(Value::Unknown, Value::Name);
        visitor.value(Key::Name("device_id"), Value::Hex(device.id.into(), 4));
        visitor.value(Key::Name("chipset"), name(Platform::of_device(device.id).map(|platform| platform.chipset)));
        visitor.value(Key::Name("metric_set"), Value::Text(device.metric_set.as_bytes()));
        visitor.value(Key::Name("layout"), name(layout.map(|layout| layout.name())));
    }
}

fn device_info<'a>(frame: &Frame<'a>, driver: Gen) -> Option<DeviceInfoView<'a>> {
    if *frame.view.record() != layout::DEVICE_INFO {
        return None;
    }
    DeviceInfoView::parse(frame.view.bytes(), driver).ok()
}
