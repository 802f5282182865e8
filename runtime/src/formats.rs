//! The kinds of file, and how one is told from another. No other file knows every format.

use std::io::Write;

use crate::capture::{Capture, Error, FileKind, Input, Options, Specs};
use crate::{BUILT_IN, Format, Magic};

/// The kinds that take more than a spec. A format with a stream and no entry here is [plain](FileKind::plain).
const WITH_BEHAVIOUR: &[FileKind] = &[
    #[cfg(feature = "aub")]
    crate::aub::TRACE,
    #[cfg(feature = "intel")]
    crate::intel::BATCH,
    #[cfg(feature = "intel")]
    crate::intel::hang::HANG_DUMP,
    #[cfg(feature = "pm4")]
    crate::pm4::STREAM,
    #[cfg(feature = "pm4")]
    crate::pm4::RING,
    #[cfg(feature = "pm4")]
    crate::pm4::COPY_STREAM,
    #[cfg(feature = "oa")]
    crate::oa::REPORTS,
    #[cfg(feature = "perf")]
    crate::perf::RECORDING,
    #[cfg(feature = "visa")]
    crate::visa::DEBUG_INFO,
    #[cfg(feature = "rgp")]
    crate::rgp::CAPTURE,
];

/// A file whose kind is settled.
pub struct Identified {
    /// Its kind.
    pub kind: FileKind,
    /// Its bytes. If it is a paste of them, that has been read.
    pub input: Input,
    /// What the user should know of this.
    pub notes: Vec<String>,
}

/// Every format, built in or added, before any specs are laid over it.
pub fn specs(added: &Specs) -> impl Iterator<Item = &'static Format> {
    BUILT_IN.iter().chain(added.added()).copied()
}

/// Every kind of file.
pub fn kinds(added: &Specs) -> Vec<FileKind> {
    let has_entry = |spec: &Format| WITH_BEHAVIOUR.iter().any(|kind| kind.spec.name == spec.name);
    let plain = specs(added).filter(|spec| spec.stream.is_some() && !has_entry(spec)).map(FileKind::plain);
    WITH_BEHAVIOUR.iter().copied().chain(plain).collect()
}

/// The kind that `--format` calls `name`, in any case.
pub fn kind(name: &str, added: &Specs) -> Result<FileKind, Error> {
    FileKind::named(&kinds(added), name)
}

/// Settles a file's kind: the one that `options` give, or else that its first bytes or its name show.
///
/// If any kinds are `expected`, it must be one of those, and the first serves where nothing shows another.
pub fn identify(mut input: Input, options: &Options, expected: &[FileKind]) -> Result<Identified, Error> {
    let (kinds, name) = (kinds(&options.specs), input.name());
    let head = input.peek(Magic::REACH as usize);
    let named = kinds.iter().copied().find(|kind| (kind.is_called)(kind, &name));
    // The expected kinds go first, as a paste of a few lines may be any vendor's.
    let recognised = expected.iter().chain(&kinds).copied().find(|kind| (kind.recognises)(kind, head));
    let mut notes = Vec::new();
    let kind = match (options.format.as_deref(), named, recognised) {
        (Some(given), ..) => {
            let given = FileKind::named(&kinds, given)?;
            let other = recognised.filter(|other| other.spec.name != given.spec.name);
            notes.extend(other.map(|other| format!("it starts as files of the format {other} do; is --format right?")));
            given
        }
        // Bare records start with arbitrary bits, which may look like another format's.
        (None, Some(named), _) if named.spec.stream.is_none() && options.layout.is_some() => named,
        (None, _, Some(recognised)) => recognised,
        (None, _, None) if head.starts_with(b"\x7fELF") => {
            return Err(Error::Usage("it is an ELF file, which is none of the formats that gpuspec reads".into()));
        }
        (None, named, None) => named.or(expected.first().copied()).ok_or_else(|| {
            let choices = Vec::from_iter(kinds.iter().map(|kind| kind.name)).join(", ");
            Error::Usage(format!(
                "neither its content nor its name shows its format; give --format with one of {choices}"
            ))
        })?,
    };
    if !expected.is_empty() && !expected.contains(&kind) {
        let wanted = Vec::from_iter(expected.iter().map(|kind| kind.name)).join(" or ");
        return Err(Error::Usage(format!("its format is {kind}, not {wanted}; `dump` reads it")));
    }
    let input = kind.unpasted(input, &mut notes)?;
    Ok(Identified { kind, input, notes })
}

/// Encodes a JSON dump into `sink`, which holds part of the result after an error. Gives notes for the user.
///
/// Of a dump with several sections, it encodes the one called `section`. `options` win over the first line.
pub fn encode(
    dump: Input,
    options: &Options,
    section: Option<&str>,
    sink: &mut impl Write,
) -> Result<Vec<String>, Error> {
    crate::capture::encode::encode(dump, &kinds(&options.specs), options, section, sink)
}

impl Identified {
    /// Opens the file. It does not check that the options apply.
    pub fn open(self, options: &Options) -> Result<Capture, Error> {
        let mut capture = self.kind.open(self.input, options)?;
        capture.notes.splice(..0, self.notes);
        Ok(capture)
    }
}

impl Capture {
    /// Opens a file as the format that `options` give, or else that its content or name shows.
    pub fn open(input: Input, options: &Options) -> Result<Self, Error> {
        let file = identify(input, options, &[])?;
        file.kind.check(options)?;
        file.open(options)
    }
}
