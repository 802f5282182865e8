//! Adds the reports inside samples to `dump`, and the device to `stats`.

use super::opening::layout_of;
use super::{Device, DeviceInfoView, Gen, SampleView, layout};
use crate::capture::{Annotate, Error, Options, Summarise};
use crate::dump::{JsonWriter, TextRole, TextWriter};
use crate::json::{Json, JsonError, StreamEncoder};
use crate::oa::{self, Layout, Platform};
use crate::{Format, Frame, Framer, Generation, Key, Nest, Record, Stream, Value, View, Visitor};

/// The key under which a sample's line has its report's fields.
const DECODED: &str = "decoded";
const INDENT: usize = 4;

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
        let sample = is(frame, &layout::SAMPLE).then(|| SampleView::parse(frame.view.bytes(), self.driver))?.ok()?;
        let record = self.recorded.and_then(|layout| self.spec.record(layout.name())).or(self.given_layout)?;
        let known = self.recorded.map(|layout| layout.generation()).filter(|&generation| generation != oa::Gen::Any);
        let generation = known.map(Into::into).or(self.given_generation).unwrap_or(oa::Gen::Any.into());
        let view = View::parse(record, sample.report(), generation).ok()?;
        (view.bytes().len() == sample.report().len()).then(|| view.at(frame.offset))
    }
}

impl Annotate for ReportDecoder {
    fn observe(&mut self, frame: &Frame<'_>) {
        if let Some(info) = device_info(frame, self.driver) {
            self.recorded = layout_of(info, self.driver);
        }
    }

    fn text(&mut self, frame: &Frame<'_>, text: &mut TextWriter<'_>) {
        let Some(report) = self.report(frame) else { return text.record(frame) };
        text.heading(frame);
        text.out.str("  ");
        text.styled(TextRole::Label, |out| out.str(report.view.record().label));
        text.out.str("\n");
        text.fields(&report, INDENT);
    }

    fn json(&mut self, frame: &Frame<'_>, json: &mut JsonWriter<'_>) {
        let Some(report) = self.report(frame) else { return };
        json.begin(Key::Name(DECODED), Nest::Map);
        json.plain("gen", Value::Label(0, self.spec.generation_name(report.view.generation()).unwrap_or_default()));
        json.name_and_fields(&report);
        json.end();
    }
}

/// Refuses a sample whose decoded report is not the one in its `fields`, as one of them was edited.
pub(crate) fn confirm(line: &Json<'_>, frame: &Frame<'_>) -> Result<(), JsonError> {
    let decoded = line.get(DECODED);
    let record = decoded.get("name").as_str().and_then(|name| oa::FORMAT.record(name));
    let generation = decoded.get("gen").as_str().and_then(|name| oa::FORMAT.generation(name));
    let Some((record, generation)) = record.zip(generation) else { return Ok(()) };
    let mut encoder = StreamEncoder::new(&oa::FORMAT, Framer::new(Stream::of(record), generation, None));
    let report = encoder.record(decoded).map_err(|error| error.within(Key::Name(DECODED)))?;
    if frame.view.bytes().ends_with(report.view.bytes()) {
        return Ok(());
    }
    let problem = "disagrees with fields.report, which is what is encoded; edit that, and remove this key";
    Err(JsonError::new(problem).within(Key::Name(DECODED)))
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
        let name = |name: Option<&'static str>| name.map_or(Value::Unknown, |name| Value::Label(0, name));
        visitor.value(Key::Name("device_id"), Value::Hex(device.id.into(), 4));
        visitor.value(Key::Name("chipset"), name(Platform::of_device(device.id).map(|platform| platform.chipset)));
        visitor.value(Key::Name("metric_set"), Value::Text(device.metric_set.as_bytes()));
        visitor.value(Key::Name("layout"), name(layout.map(|layout| layout.name())));
    }
}

fn is(frame: &Frame<'_>, record: &Record) -> bool {
    frame.view.record().name == record.name
}

fn device_info<'a>(frame: &Frame<'a>, driver: Gen) -> Option<DeviceInfoView<'a>> {
    is(frame, &layout::DEVICE_INFO).then(|| DeviceInfoView::parse(frame.view.bytes(), driver))?.ok()
}
