//! A kind of file: how it is known, and how it opens.

use std::fmt;

use super::checkpoint::StateTrace;
use super::error::Error;
use super::file::Capture;
use super::indexed;
use super::options::{Options, Setting, unknown};
use crate::input::{ByteOrder, Input, WordForm};
use crate::{Format, Magic, Record};

/// One choice of `--format`.
#[derive(Clone, Copy)]
pub struct FileKind {
    /// The name that `--format` takes.
    pub name: &'static str,
    /// The format of its records, before any specs are laid over it.
    pub spec: &'static Format,
    /// Whether a file's name, in lower case and less any compression's ending, is one that these files have.
    pub is_called: fn(&Self, &str) -> bool,
    /// Whether a file starts as these do.
    pub recognises: fn(&Self, &[u8]) -> bool,
    /// The options that apply, beyond the spec's generations and engines.
    pub takes: &'static [Setting],
    /// Whether `open` reads text itself. Otherwise text is a paste of the file's bytes.
    pub reads_text: bool,
    /// Whether a file could start with a word, which tells a paste's values from its addresses.
    pub could_start: fn(&Self, u32) -> bool,
    /// The format of the records that its own hold.
    pub inner: Option<&'static Format>,
    /// Opens a file.
    pub open: fn(&Self, Input, &Options) -> Result<Capture, Error>,
    /// Reads the registers in force at each draw of a file, if its records set any.
    pub states: Option<ReadStates>,
}

type ReadStates = fn(&FileKind, Input, &Options) -> Result<StateTrace, Error>;

impl FileKind {
    /// Files that are one stream of a format's records, known by what its spec says.
    pub const fn plain(spec: &'static Format) -> Self {
        Self {
            name: spec.name,
            spec,
            is_called: has_extension,
            recognises: |kind, head| kind.spec.has_magic(head),
            takes: &[],
            reads_text: false,
            could_start: names_a_packet,
            inner: None,
            open: open_stream,
            states: None,
        }
    }

    /// The one of `kinds` that `--format` calls `name`, in any case.
    pub(crate) fn named(kinds: &[Self], name: &str) -> Result<Self, Error> {
        let is_it = |kind: &&Self| kind.name.eq_ignore_ascii_case(name) || kind.spec.name.eq_ignore_ascii_case(name);
        let choices = || Vec::from_iter(kinds.iter().map(|kind| kind.name));
        kinds.iter().find(is_it).copied().ok_or_else(|| unknown("format", name, &choices()))
    }

    /// Refuses an option that these files have no use for.
    pub fn check(&self, options: &Options) -> Result<(), Error> {
        let applies = |setting: &Setting| match setting {
            Setting::Generation if !self.spec.generations.is_empty() => true,
            Setting::Engine if !self.spec.engines.is_empty() => true,
            _ => self.takes.contains(setting),
        };
        match options.settings().find(|setting| !applies(setting)) {
            Some(setting) => Err(Error::Usage(format!("{setting} does not apply to the format {self}"))),
            None => Ok(()),
        }
    }

    /// The bytes that `input` shows, if it is a paste of them. Otherwise the input itself.
    pub(crate) fn unpasted(&self, mut input: Input, notes: &mut Vec<String>) -> Result<Input, Error> {
        if self.reads_text || !input.is_text() || (self.recognises)(self, input.peek(Magic::REACH as usize)) {
            return Ok(input);
        }
        let could_start = |word| u32::try_from(word).is_ok_and(|word| (self.could_start)(self, word));
        let name = input.name();
        let words =
            WordForm { size: 4, order: self.byte_order(), could_start: Some(&could_start), format: Some(self.spec) };
        let mut paste = input.read_paste(words)?;
        notes.append(&mut paste.notes);
        Ok(Input::of_whole(name, paste.into()))
    }

    fn byte_order(&self) -> ByteOrder {
        let is_big = |record: &Record| record.fields.iter().any(|field| field.bits.big_endian);
        let first = self.spec.stream.and_then(|stream| stream.records().next());
        if first.is_some_and(is_big) { ByteOrder::Big } else { ByteOrder::Little }
    }

    /// Opens a file of this kind, whose bytes `input` gives.
    pub fn open(&self, input: Input, options: &Options) -> Result<Capture, Error> {
        let mut capture = (self.open)(self, input, options)?;
        capture.survey.doubts_generation = options.generation.is_some();
        Ok(capture)
    }
}

/// With no extensions in its spec, or under a name of its own, a kind has its name as its extension.
fn has_extension(kind: &FileKind, file_name: &str) -> bool {
    let Some((_, extension)) = file_name.rsplit_once('.') else { return false };
    if kind.spec.extensions.is_empty() || kind.name != kind.spec.name {
        return extension.eq_ignore_ascii_case(kind.name);
    }
    kind.spec.has_extension(extension)
}

fn names_a_packet(kind: &FileKind, word: u32) -> bool {
    let bytes = if kind.byte_order() == ByteOrder::Big { word.to_be_bytes() } else { word.to_le_bytes() };
    let Some(stream) = kind.spec.stream.filter(|stream| stream.first.is_none() && stream.record.is_none()) else {
        return false;
    };
    let is_named = |record: &Record| Some(record.label) != stream.unknown();
    kind.spec.gens().iter().any(|generation| stream.identify(&bytes, generation, None).is_ok_and(is_named))
}

fn open_stream(kind: &FileKind, input: Input, options: &Options) -> Result<Capture, Error> {
    let dialect = options.dialect(kind.spec)?;
    let stream = dialect.stream()?;
    if stream.index.is_some() {
        return indexed::open(dialect, input.read_whole()?);
    }
    // A record with no header and no length may be as large as its file.
    let is_unbounded = stream.record.is_some_and(|record| record.lengths.is_empty() && !record.members.is_empty());
    if is_unbounded { Capture::whole(dialect, input.read_whole()?) } else { Capture::streamed(dialect, input) }
}

impl PartialEq for FileKind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl fmt::Debug for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
