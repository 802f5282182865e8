//! Opens recordings and kernel streams.

use super::annotate::{Facts, ReportDecoder};
use super::{FORMAT, Gen, Packet, Source, SourceError, packets};
use crate::capture::{Capture, Dialect, Error, FileKind, Input, Options, Setting};
use crate::oa::{self, Layout};

/// An OA recording, or the kernel's stream of records.
pub const RECORDING: FileKind =
    FileKind { recognises, takes: &[Setting::Layout], inner: Some(&oa::FORMAT), open, ..FileKind::plain(&FORMAT) };

/// Enough for two samples of the longest layout.
const HEAD: usize = 2048;

/// These files have no magic. A recording opens with its version, and a kernel stream with samples
/// and losses.
fn recognises(_: &FileKind, head: &[u8]) -> bool {
    let opens_recording =
        |driver| matches!(Packet::parse(head, driver), Ok(Packet::Version(record)) if record.version() == 1);
    let is_from_kernel = |packet: &Packet<'_>| match packet {
        Packet::Sample(sample) => Layout::all(oa::Gen::Any).any(|layout| layout.size() == sample.report().len()),
        other => matches!(other, Packet::OaReportLost(_) | Packet::OaBufferLost(_)),
    };
    let first_two = packets(head, Gen::I915).take(2).flatten();
    Gen::ALL.into_iter().any(opens_recording) || first_two.filter(|(_, packet)| is_from_kernel(packet)).count() == 2
}

fn open(_: &FileKind, mut input: Input, options: &Options) -> Result<Capture, Error> {
    let (driver, options) = driver(&mut input, options);
    let (decoder, facts) = (ReportDecoder::new(driver, &options)?, Facts::new(driver));
    let mut capture = Capture::streamed(Dialect::new(options.specs.get(&FORMAT)?, driver), input)?;
    capture.sections[0].annotator = Some(Box::new(decoder));
    Ok(Capture { summariser: Some(Box::new(facts)), ..capture })
}

/// The driver whose record types the file has, and the options that are left for its reports.
/// `--gen` may name either a driver or the reports' generation.
fn driver(input: &mut Input, options: &Options) -> (Gen, Options) {
    let named = options.generation.as_deref().and_then(|name| Gen::from_index(FORMAT.generation(name)?));
    if let Some(driver) = named {
        return (driver, Options { generation: None, ..options.clone() });
    }
    let head = input.peek(HEAD);
    let known_records = |&driver: &Gen| {
        packets(head, driver).flatten().filter(|(_, packet)| !matches!(packet, Packet::Other(_))).count()
    };
    (if known_records(&Gen::Xe) > known_records(&Gen::I915) { Gen::Xe } else { Gen::I915 }, options.clone())
}

impl Source<'static> {
    /// Opens raw reports, a kernel stream or a recording, as the command line does.
    pub fn open(kind: FileKind, mut input: Input, options: &Options) -> Result<Self, Error> {
        if kind != RECORDING {
            return Ok(Self::of_reports(required_layout(options)?, input));
        }
        let (driver, options) = driver(&mut input, options);
        let spec = options.specs.get(&oa::FORMAT)?;
        let layout = options.layout.as_ref().map(|_| required_layout(&options)).transpose()?;
        let mut source = match Self::of_records(driver, layout, input) {
            Err(error @ SourceError::NoLayout) => {
                return Err(options.required_layout(spec).err().unwrap_or(error.into()));
            }
            source => source?,
        };
        let given = report_generation(&options)?;
        source.assume_generation(given);
        source.use_spec(spec);
        let generation = source.layout().generation();
        if given != oa::Gen::Any && given != generation {
            let (layout, ours, given) = (source.layout().name(), generation.name(), given.name());
            return Err(Error::Usage(format!("its reports are {layout} of {ours}, so --gen {given} does not apply")));
        }
        Ok(source)
    }
}

/// The generation that the user named, or any.
fn report_generation(options: &Options) -> Result<oa::Gen, Error> {
    Ok(options.generation(&oa::FORMAT)?.and_then(oa::Gen::from_index).unwrap_or(oa::Gen::Any))
}

/// The layout that the user named.
fn required_layout(options: &Options) -> Result<Layout, Error> {
    let spec = options.specs.get(&oa::FORMAT)?;
    let (record, generation) = (options.required_layout(spec)?, report_generation(options)?);
    // This says which generations have the layout, if the user's does not.
    Dialect { layout: Some(record), ..Dialect::new(spec, generation) }.stream()?;
    let problem = "is not a report, which has a fixed size, a `timestamp` and at most 8 banks of counters";
    Layout::in_spec(spec, record.name, generation).ok_or_else(|| Error::Usage(format!("{} {problem}", record.name)))
}

impl From<SourceError> for Error {
    fn from(error: SourceError) -> Self {
        match error {
            SourceError::Read(error) => Self::Read(error),
            SourceError::OtherLayout { .. } => Self::Usage(error.to_string()),
            other => Self::Invalid(other.to_string()),
        }
    }
}
