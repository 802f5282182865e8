//! Collects, from a capture's chunks, what the search for shaders needs.

use gpuspec_core::{Damage, Decode, Error, Generation, List, View};

use crate::rgp::{CodeObject, CodeObjectError, CodeObjectRecordView, FORMAT, LoaderEventView, Packet};
use crate::rgp::{PsoCorrelationRecordView, layout, packets};

/// Why some of a capture's shaders may be missing or incomplete.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
#[non_exhaustive]
pub enum ShaderFault {
    #[error(transparent)]
    Damaged(Damage),
    #[error("at offset {offset}: {chunk} version {major}.{minor} does not have a known layout")]
    UnknownLayout { offset: usize, chunk: &'static str, major: u16, minor: u16 },
    #[error("damaged at offset {offset} ({offset:#x}): code object {number}: {cause}")]
    CodeObject { offset: usize, number: usize, cause: CodeObjectError },
}

#[derive(Default)]
pub(super) struct CodeChunks<'a> {
    pub objects: Vec<CodeObject<'a>>,
    pub events: Vec<LoaderEventView<'a>>,
    pub correlations: Vec<PsoCorrelationRecordView<'a>>,
    pub faults: Vec<ShaderFault>,
}

impl<'a> CodeChunks<'a> {
    pub(super) fn read(file: &'a [u8]) -> Self {
        let mut contents = Self::default();
        let (mut chunks, mut next) = (packets(file), 0);
        while let Some(chunk) = chunks.next() {
            match chunk {
                Ok((offset, chunk)) => contents.take(file, offset, chunk),
                Err(error) => contents.salvage(file, next, error),
            }
            next = chunks.offset();
        }
        contents
    }

    fn take(&mut self, file: &'a [u8], offset: usize, chunk: Packet<'a>) {
        let (understood, major, minor) = match chunk {
            Packet::CodeObjectDatabase(view) => (
                view.records().map(|records| records.for_each(|record| self.add_object(file, record))),
                view.major_version(),
                view.minor_version(),
            ),
            Packet::CodeObjectLoaderEvents(view) => {
                let longer = || spaced(view.longer_records()?, view.record_size()?, view.record_count()?);
                (append(&mut self.events, view.records(), longer), view.major_version(), view.minor_version())
            }
            Packet::PsoCorrelation(view) => {
                let longer = || spaced(view.longer_records()?, view.record_size()?, view.record_count()?);
                (append(&mut self.correlations, view.records(), longer), view.major_version(), view.minor_version())
            }
            _ => return,
        };
        if understood.is_none() {
            self.faults.push(ShaderFault::UnknownLayout {
                offset,
                chunk: chunk.as_dynamic().record().label,
                major,
                minor,
            });
        }
    }

    fn add_object(&mut self, file: &'a [u8], record: CodeObjectRecordView<'a>) {
        let (object, outcome) = CodeObject::read(record.elf());
        if let Err(cause) = outcome {
            let offset = record.as_bytes().as_ptr().addr() - file.as_ptr().addr();
            self.faults.push(ShaderFault::CodeObject { offset, number: self.objects.len(), cause });
        }
        self.objects.push(object);
    }

    /// Notes a damaged chunk. If it is a database, the code objects before the damage still count.
    fn salvage(&mut self, file: &'a [u8], offset: usize, error: Error) {
        // The file's header is no chunk.
        if offset > 0
            && let Some(mut left) = database_records(&file[offset..])
        {
            while let Ok(record) = CodeObjectRecordView::parse(left) {
                self.add_object(file, record);
                left = &left[record.as_bytes().len()..];
            }
        }
        self.faults.push(ShaderFault::Damaged(Damage { offset: offset as u64, error }));
    }
}

/// The bytes after the fixed part, if `chunk` starts like a database with a known layout.
fn database_records(chunk: &[u8]) -> Option<&[u8]> {
    let (database, generation) = (&layout::CODE_OBJECT_DATABASE, Generation::default());
    FORMAT.stream?.identify(chunk, generation, None).ok().filter(|record| record.id == database.id)?;
    let shape =
        database.choose(chunk, generation).filter(|&shape| layout::code_object_database::RECORDS.shapes.has(shape))?;
    let chunk = View::undecoded(database, chunk, generation).map_or(chunk, |view| view.bytes());
    chunk.get(database.shape(shape).size as usize..)
}

fn append<'a, T: Decode<'a>>(
    all: &mut Vec<T>,
    usual: Option<List<'a, T>>,
    longer: impl FnOnce() -> Option<Vec<T>>,
) -> Option<()> {
    all.extend(usual.map(Iterator::collect).or_else(longer)?);
    Some(())
}

/// Reads `count` records that lie `size` bytes apart, which is more than their known fields take.
fn spaced<'a, T: Decode<'a>>(bytes: &'a [u8], size: u32, count: u32) -> Option<Vec<T>> {
    let mut records = bytes.chunks_exact(size as usize);
    (0..count).map(|_| T::read::<true>(records.next()?, 0, Generation::default()).ok()).collect()
}
