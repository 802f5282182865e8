//! A piece of captured memory, and its decoding.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::fmt;
use std::io::{ErrorKind, Read};

use super::ascii85::{self, Ending};
use crate::input::LineFlaw;
use crate::report::Hex;

/// The most bytes that one buffer is decoded to.
pub const MAX_BUFFER: usize = 256 << 20;
/// The most bytes that the buffers of one file are decoded to, together.
pub const MAX_DECODED: usize = 1 << 30;
pub(super) const PAGE_SIZE: usize = 4096;
pub(super) const WORD: usize = size_of::<u32>();

/// Memory that the kernel captured, or meant to.
#[derive(Debug)]
pub struct Buffer {
    /// Its engine as the file spells it, or `global`.
    pub engine: Option<String>,
    /// Its name as the file spells it. A range of xe's address space is `vm`.
    pub name: String,
    /// What it holds.
    pub kind: BufferKind,
    /// Its address, if the file gives one.
    pub address: Option<u64>,
    /// The line of its heading.
    pub line: u64,
    /// Its size in bytes, if the file states that.
    pub stated_size: Option<u64>,
    pub(super) data: Encoded,
    decoded: OnceCell<BufferBytes>,
    /// What is wrong with its data, once that has been decoded.
    pub(super) flaw: OnceCell<Option<LineFlaw>>,
}

/// A line of a list of buffers.
#[derive(Clone, Debug, serde::Serialize)]
pub struct BufferSummary {
    /// The buffer's engine as the file spells it, or `global`.
    pub engine: Option<String>,
    /// Its name.
    pub name: String,
    /// Its address.
    pub address: Option<Hex>,
    /// How many of its bytes the file holds, or `None` if it has no data for it.
    pub size: Option<usize>,
    /// Why those are not all.
    pub problem: Option<String>,
}

/// What a buffer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BufferKind {
    /// The object with a request's first batch.
    Batch,
    /// An engine's ring.
    Ring,
    /// Other memory of the process: more batches, state and kernels.
    Process,
    /// Memory of the kernel or the firmware, such as a context image.
    Kernel,
}

/// A buffer's data as the file has it.
#[derive(Debug)]
pub(super) enum Encoded {
    None,
    /// The kernel's error number.
    Failed(String),
    Ascii85(Vec<u8>),
    Zlib(Vec<u8>),
    /// Words by their offsets. Only a listing may leave some out.
    Words {
        words: Vec<(u32, u32)>,
        is_listing: bool,
    },
}

/// What could be decoded of a buffer.
#[derive(Clone, Debug, Default)]
pub struct BufferBytes {
    /// Its bytes.
    pub bytes: Vec<u8>,
    /// Which of its words the file leaves out. They are zero in `bytes`. Those past the end of this list are known.
    pub missing: Vec<bool>,
    /// Why that is not all.
    pub flaw: Option<LineFlaw>,
}

#[derive(Debug, thiserror::Error)]
enum Shortfall {
    #[error("is cut short after {0} bytes")]
    Cut(usize),
    #[error("has {0} bytes, and not the {1} that the file states")]
    WrongSize(usize, u64),
    #[error("is not ascii85 from its character {} on", .0 + 1)]
    NotAscii85(usize),
    #[error("cannot be inflated: {0}")]
    Corrupt(std::io::Error),
    #[error("is past the limit on decoding: {} MiB a buffer, and {} GiB a file", MAX_BUFFER >> 20, MAX_DECODED >> 30)]
    Limit,
}

impl BufferKind {
    /// The kind that the kernel or IGT calls `name`, if it is a known one.
    pub(super) fn named(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase().replace(' ', "");
        let kernel = ["hw", "wa", "null", "guc", "semaphore"];
        match name.as_str() {
            "batch" | "batchbuffer" | "gtt_offset" => Some(Self::Batch),
            "ring" | "ringbuffer" => Some(Self::Ring),
            "user" | "vm" => Some(Self::Process),
            _ => kernel.iter().any(|start| name.starts_with(start)).then_some(Self::Kernel),
        }
    }
}

impl Buffer {
    pub(super) fn new(engine: Option<&str>, name: &str, address: Option<u64>, line: u64) -> Self {
        Self {
            engine: engine.map(String::from),
            name: name.into(),
            kind: BufferKind::named(name).unwrap_or(BufferKind::Kernel),
            address,
            line,
            stated_size: None,
            data: Encoded::None,
            decoded: OnceCell::new(),
            flaw: OnceCell::new(),
        }
    }

    /// Whether the file has any data for it.
    pub fn has_data(&self) -> bool {
        !matches!(self.data, Encoded::None | Encoded::Failed(_))
    }

    /// Its line in a list, given what it decodes to.
    pub fn summary(&self, decoded: &BufferBytes) -> BufferSummary {
        let left_out = decoded.missing.iter().filter(|&&is_missing| is_missing).count();
        let problem = match (&self.data, &decoded.flaw) {
            (Encoded::None, _) => Some("the file has no data for it".into()),
            (Encoded::Failed(error), _) => Some(format!("the kernel could not capture it: error {error}")),
            (_, Some(flaw)) => Some(flaw.cause.clone()),
            (_, None) => {
                (left_out > 0).then(|| format!("the file leaves out {left_out} of its words, which are given as 0"))
            }
        };
        BufferSummary {
            engine: self.engine.clone(),
            name: self.name.clone(),
            address: self.address.map(Hex),
            size: self.has_data().then_some(decoded.bytes.len()),
            problem,
        }
    }

    pub(super) fn is_listing(&self) -> bool {
        matches!(self.data, Encoded::Words { is_listing: true, .. })
    }

    /// Its bytes, which are kept.
    pub(super) fn kept(&self, decoded_so_far: &Cell<usize>) -> &BufferBytes {
        self.decoded.get_or_init(|| self.decode(decoded_so_far))
    }

    /// Its bytes, which are not kept unless they were already.
    pub(super) fn passing(&self, decoded_so_far: &Cell<usize>) -> Cow<'_, BufferBytes> {
        self.decoded.get().map_or_else(|| Cow::Owned(self.decode(decoded_so_far)), Cow::Borrowed)
    }

    fn decode(&self, decoded_so_far: &Cell<usize>) -> BufferBytes {
        let limit = MAX_BUFFER.min(MAX_DECODED.saturating_sub(decoded_so_far.get()));
        let mut decoded = BufferBytes::default();
        let result = match &self.data {
            Encoded::None | Encoded::Failed(_) => Ok(()),
            Encoded::Ascii85(text) => decoded.fill_plain(text, limit).and_then(|()| self.check_size(&decoded)),
            Encoded::Zlib(text) => decoded.fill_inflated(text, limit),
            Encoded::Words { words, is_listing: true } => decoded.fill_words(words, limit),
            Encoded::Words { words, .. } => decoded.fill_words(words, limit).and_then(|()| self.check_size(&decoded)),
        };
        decoded_so_far.set(decoded_so_far.get() + decoded.bytes.len());
        // Inflating finds an error some way after it, so what came out is not to be trusted.
        if let Err(Shortfall::Corrupt(_)) = result {
            decoded.bytes = Vec::new();
        }
        decoded.flaw = result.err().map(|shortfall| LineFlaw { line: self.line, cause: format!("{self} {shortfall}") });
        self.flaw.get_or_init(|| decoded.flaw.clone());
        decoded
    }

    /// i915 states no size, but captures whole pages.
    fn check_size(&self, decoded: &BufferBytes) -> Result<(), Shortfall> {
        let size = decoded.bytes.len();
        match self.stated_size {
            Some(stated) if stated != size as u64 => Err(Shortfall::WrongSize(size, stated)),
            None if size == 0 || !size.is_multiple_of(PAGE_SIZE) => Err(Shortfall::Cut(size)),
            _ => Ok(()),
        }
    }
}

impl BufferBytes {
    fn fill_plain(&mut self, text: &[u8], limit: usize) -> Result<(), Shortfall> {
        let ending;
        (self.bytes, ending) = ascii85::decode(text, limit);
        match ending {
            Ending::Whole => Ok(()),
            Ending::WithinWord => Err(Shortfall::Cut(self.bytes.len())),
            Ending::Invalid(index) => Err(Shortfall::NotAscii85(index)),
            Ending::Limit => Err(Shortfall::Limit),
        }
    }

    fn fill_inflated(&mut self, text: &[u8], limit: usize) -> Result<(), Shortfall> {
        let (packed, ending) = ascii85::decode(text, limit);
        let inflated =
            flate2::bufread::ZlibDecoder::new(&packed[..]).take(limit as u64 + 1).read_to_end(&mut self.bytes);
        match (inflated, ending) {
            (Ok(size), _) if size > limit => {
                self.bytes.truncate(limit);
                Err(Shortfall::Limit)
            }
            (Ok(1..), _) => Ok(()),
            (Err(error), _) if error.kind() != ErrorKind::UnexpectedEof => Err(Shortfall::Corrupt(error)),
            (_, Ending::Invalid(index)) => Err(Shortfall::NotAscii85(index)),
            (_, Ending::Limit) => Err(Shortfall::Limit),
            (_, Ending::Whole | Ending::WithinWord) => Err(Shortfall::Cut(self.bytes.len())),
        }
    }

    fn fill_words(&mut self, words: &[(u32, u32)], limit: usize) -> Result<(), Shortfall> {
        for &(offset, word) in words {
            let index = offset as usize / WORD;
            if offset as usize >= limit {
                return Err(Shortfall::Limit);
            }
            if index >= self.missing.len() {
                self.missing.resize(index + 1, true);
                self.bytes.resize((index + 1) * WORD, 0);
            }
            self.missing[index] = false;
            self.bytes[index * WORD..][..WORD].copy_from_slice(&word.to_le_bytes());
        }
        Ok(())
    }
}

/// Such as "rcs0's batch at 0x1000".
impl fmt::Display for Buffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.engine {
            Some(engine) => write!(f, "{engine}'s {}", self.name)?,
            None => write!(f, "the {}", self.name)?,
        }
        self.address.map_or(Ok(()), |address| write!(f, " at {address:#x}"))
    }
}
