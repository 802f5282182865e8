//! Opens vISA debug info.

use super::{Detected, FORMAT, Gen, HeaderView, detect};
use crate::capture::{Capture, Dialect, Error, FileKind, Input, Options, Whole};

/// vISA debug info.
pub const DEBUG_INFO: FileKind = FileKind { recognises: |_, head| has_header(head), open, ..FileKind::plain(&FORMAT) };

/// What opens the other kind of `.dbg` file, which `ocloc -g` leaves beside a binary.
const OCLOC_MAGIC: &[u8] = b"CTNI";

/// A file in memory, with its revision settled.
#[derive(Debug)]
pub struct DebugFile {
    /// Its bytes.
    pub whole: Whole,
    /// The revision to read it as.
    pub revision: Gen,
    /// Why the revision is in doubt, if it is.
    pub notes: Vec<String>,
}

impl DebugFile {
    /// Reads the file, as the revision that `options` name or else the one that suits it best.
    pub fn read(mut input: Input, options: &Options) -> Result<Self, Error> {
        let named = options.generation(&FORMAT)?.and_then(Gen::from_index);
        if input.peek(OCLOC_MAGIC.len()) == OCLOC_MAGIC {
            let problem = "this is ocloc's debug container, not vISA debug info; take the .dbg from IGC's shader dump";
            return Err(Error::Usage(problem.into()));
        }
        let whole = input.read_whole()?;
        let detected = (named.is_none() && has_header(&whole.bytes)).then(|| detect(&whole.bytes));
        let revision = named.or(detected.map(|detected| detected.revision)).unwrap_or(Gen::R3);
        Ok(Self { whole, revision, notes: detected.and_then(note).into_iter().collect() })
    }
}

fn note(Detected { revision, fits }: Detected) -> Option<String> {
    let name = revision.name();
    (!fits).then(|| {
        format!("no revision fits the whole file; read as {name}, which parses furthest (--gen names another)")
    })
}

fn has_header(head: &[u8]) -> bool {
    HeaderView::parse(head, Gen::R1).is_ok()
}

fn open(_: &FileKind, input: Input, options: &Options) -> Result<Capture, Error> {
    let spec = options.specs.get(&FORMAT)?;
    let DebugFile { whole, revision, notes } = DebugFile::read(input, options)?;
    Ok(Capture { notes, ..Capture::whole(Dialect::new(spec, revision), whole)? })
}
