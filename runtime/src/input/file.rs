//! A file or standard input, unpacked if it is compressed.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use super::Error;
use super::packing::{self, Packing};

/// The bytes of a capture.
pub struct Input {
    path: PathBuf,
    /// Bytes that were looked at and are still to be read.
    head: Cursor<Vec<u8>>,
    rest: Box<dyn Read>,
    /// An error that a look ahead met, held back until reading gets there.
    failure: Option<io::Error>,
    /// The size of the file on disk, which unpacking can only add to. 0 if it is not known.
    least_size: u64,
}

/// A file in memory.
#[derive(Debug)]
pub struct Whole {
    /// All that could be read.
    pub bytes: Vec<u8>,
    /// What ended the reading early, such as a compressed file that is cut short.
    pub failure: Option<io::Error>,
}

/// Reports a file that ends before the length that it had when it was opened.
struct Unshrunk {
    file: File,
    owed: u64,
}

impl Whole {
    /// Reports what ended the reading early, if anything did.
    pub fn finish(self) -> Result<(), Error> {
        let offset = self.bytes.len() as u64;
        self.failure.map_or(Ok(()), |cause| Err(crate::ReadError::Io { offset, cause }.into()))
    }
}

impl Input {
    /// The largest file that is read whole.
    const MAX_WHOLE: u64 = 2 << 30;

    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Self::open_through(path, |reader, _| reader)
    }

    /// As [`Self::open`], with `watch` between the file and its unpacking. `watch` is told the file's size, if it has one.
    pub fn open_through(
        path: &Path,
        watch: impl FnOnce(Box<dyn Read>, Option<u64>) -> Box<dyn Read>,
    ) -> Result<Self, Error> {
        if path == Path::new("-") {
            return Self::new(path, watch(Box::new(io::stdin().lock()), None));
        }
        let file = File::open(path).map_err(Error::Open)?;
        let metadata = file.metadata()?;
        if metadata.is_dir() {
            return Err(Error::Folder);
        }
        let size = Some(metadata.len()).filter(|&size| size > 0 && metadata.is_file());
        let least_size = size.unwrap_or(0);
        Ok(Self { least_size, ..Self::new(path, watch(Box::new(Unshrunk { file, owed: least_size }), size))? })
    }

    /// Reads from anything. `name` helps to tell the format.
    pub fn new(name: impl Into<PathBuf>, reader: impl Read + 'static) -> Result<Self, Error> {
        let plain = |path, rest| Self { path, head: Cursor::default(), rest, failure: None, least_size: 0 };
        let mut input = plain(name.into(), Box::new(reader));
        let path = input.path.clone();
        let mut input = match Packing::of(input.peek(packing::HEAD)) {
            Some(Packing::Zstd) => plain(path, Box::new(zstd::Decoder::new(input)?)),
            Some(Packing::Gzip) => plain(path, Box::new(flate2::read::MultiGzDecoder::new(input))),
            _ => input,
        };
        match Packing::of(input.peek(packing::HEAD)) {
            Some(Packing::Unread(name)) => Err(Error::Packed(name)),
            _ => Ok(input),
        }
    }

    /// Reads bytes that are in memory, as they are.
    pub fn of_whole(name: impl Into<PathBuf>, Whole { bytes, failure }: Whole) -> Self {
        Self { path: name.into(), head: Cursor::new(bytes), rest: Box::new(io::empty()), failure, least_size: 0 }
    }

    pub(super) fn least_size(&self) -> u64 {
        self.least_size
    }

    /// The file's name in lower case, less any `.zst` or `.gz`.
    pub fn name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        name.strip_suffix(".zst").or(name.strip_suffix(".gz")).unwrap_or(&name).into()
    }

    /// The extension of that name.
    pub fn extension(&self) -> String {
        self.name().rsplit_once('.').map_or("", |(_, extension)| extension).into()
    }

    /// The next `size` bytes, or as many as there are. They are still to be read afterwards.
    pub fn peek(&mut self, size: usize) -> &[u8] {
        let (start, head) = (self.head.position() as usize, self.head.get_mut());
        if self.failure.is_none() {
            let lacking = (start + size).saturating_sub(head.len());
            self.failure = self.rest.by_ref().take(lacking as u64).read_to_end(head).err();
        }
        &head[start..head.len().min(start + size)]
    }

    /// Reads to the end.
    pub fn read_whole(self) -> Result<Whole, Error> {
        self.read_at_most("a file of this format", Self::MAX_WHOLE)
    }

    /// Reads to the end, which must come within `limit` bytes. `what` names the input in the refusal.
    pub fn read_at_most(self, what: &'static str, limit: u64) -> Result<Whole, Error> {
        if self.least_size > limit {
            return Err(Error::TooLarge { what, limit });
        }
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(self.least_size as usize).map_err(io::Error::from)?;
        let failure = self.take(limit + 1).read_to_end(&mut bytes).err();
        if bytes.len() as u64 > limit { Err(Error::TooLarge { what, limit }) } else { Ok(Whole { bytes, failure }) }
    }

    /// The same input as UTF-8 text: a byte-order mark is dropped, and UTF-16 that has one is converted.
    pub fn text(self) -> impl Read {
        encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(self)
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.head.read(buffer)? {
            0 => self.failure.take().map_or_else(|| self.rest.read(buffer), Err),
            read => Ok(read),
        }
    }
}

impl Read for Unshrunk {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.file.read(buffer)?;
        // Files under /sys claim a page whatever they hold, but go on claiming it.
        if read == 0 && self.owed > 0 && !buffer.is_empty() {
            let was = io::Seek::stream_position(&mut self.file)? + self.owed;
            if self.file.metadata()?.len() < was {
                return Err(io::Error::new(io::ErrorKind::UnexpectedEof, "the file shrank while it was being read"));
            }
        }
        self.owed = self.owed.saturating_sub(read as u64);
        Ok(read)
    }
}
