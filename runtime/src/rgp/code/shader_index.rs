//! The shaders of a capture, and the way from a GPU address to one.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::chunks::CodeChunks;
use super::shader::cut_address;
use super::timeline;
use crate::interval_tree::IntervalTree;
use crate::rgp::{CodeObject, Load, PipelineHash, PsoCorrelationRecordView, Shader, ShaderFault};

/// The code objects of a capture, with where and when each was in GPU memory.
#[derive(Debug)]
pub struct ShaderIndex<'a> {
    objects: Vec<Indexed<'a>>,
    /// Each load over the addresses of its code object, with its rank in time.
    by_address: IntervalTree<(usize, Load)>,
    correlations: HashMap<PipelineHash, Vec<PsoCorrelationRecordView<'a>>>,
}

#[derive(Debug)]
struct Indexed<'a> {
    object: CodeObject<'a>,
    loads: Vec<Load>,
    by_offset: IntervalTree<usize>,
}

/// A shader as one load placed it.
#[derive(Clone, Copy, Debug)]
pub struct Loaded<'i, 'a> {
    /// The number of its code object, from 0.
    pub code_object: usize,
    /// Its number in that code object, from 0.
    pub number: usize,
    /// That code object.
    pub object: &'i CodeObject<'a>,
    /// The shader.
    pub shader: &'i Shader<'a>,
    /// `None` if the capture records no load of it.
    pub load: Option<Load>,
}

/// A shader that holds an address.
#[derive(Clone, Copy, Debug)]
pub struct Hit<'i, 'a> {
    /// The shader.
    pub loaded: Loaded<'i, 'a>,
    /// The distance of the address from the shader's start.
    pub offset: u64,
}

impl<'a> ShaderIndex<'a> {
    /// Indexes all that can be read of a capture. It is complete only if there are no faults.
    pub fn read(file: &'a [u8]) -> (Self, Vec<ShaderFault>) {
        let CodeChunks { objects, events, correlations: records, faults } = CodeChunks::read(file);
        let loads = timeline::loads(&objects, &events);
        let extents: Vec<_> = objects.iter().map(extent).collect();
        let by_address = loads.iter().enumerate().filter_map(|(rank, &load)| {
            let last = load.base_address.saturating_add(extents[load.code_object]?);
            Some((load.base_address..=last, (rank, load)))
        });
        let mut objects = Vec::from_iter(objects.into_iter().map(Indexed::new));
        for &load in &loads {
            objects[load.code_object].loads.push(load);
        }
        let mut correlations = HashMap::<_, Vec<_>>::new();
        for record in records {
            let hash = PipelineHash { low: record.pipeline_hash_low(), high: record.pipeline_hash_high() };
            correlations.entry(hash).or_default().push(record);
        }
        (Self { objects, by_address: by_address.collect(), correlations }, faults)
    }

    /// The code objects, in the order of the file.
    pub fn code_objects(&self) -> impl ExactSizeIterator<Item = &CodeObject<'a>> {
        self.objects.iter().map(|indexed| &indexed.object)
    }

    /// Each shader, once for each load of it, or once if there is none.
    pub fn shaders(&self) -> impl Iterator<Item = Loaded<'_, 'a>> {
        self.objects.iter().enumerate().flat_map(move |(code_object, indexed)| {
            let loads = indexed.loads.iter().copied().map(Some).chain(indexed.loads.is_empty().then_some(None));
            let numbers = 0..indexed.object.shaders.len();
            loads.flat_map(move |load| numbers.clone().map(move |number| self.loaded(code_object, number, load)))
        })
    }

    /// The shader that held `address` at `time` on the CPU's clock, or with no time, when the capture ended.
    pub fn find(&self, address: u64, time: Option<u64>) -> Option<Hit<'_, 'a>> {
        self.history(address).find(|hit| hit.loaded.load.is_some_and(|load| load.is_resident(time)))
    }

    /// Every shader that ever held `address`, the latest load first.
    pub fn history(&self, address: u64) -> impl Iterator<Item = Hit<'_, 'a>> {
        let address = cut_address(address);
        let mut loads = self.by_address.at(address);
        loads.sort_unstable_by_key(|&&(rank, _)| rank);
        loads.into_iter().rev().filter_map(move |&(_, load)| {
            let within = address - load.base_address;
            let loaded =
                self.loaded(load.code_object, *self.objects[load.code_object].by_offset.innermost(within)?, Some(load));
            Some(Hit { loaded, offset: within - loaded.shader.offset })
        })
    }

    /// The API's pipelines that use the code object with this hash.
    pub fn pipelines(&self, hash: PipelineHash) -> &[PsoCorrelationRecordView<'a>] {
        self.correlations.get(&hash).map_or(&[], Vec::as_slice)
    }

    fn loaded(&self, code_object: usize, number: usize, load: Option<Load>) -> Loaded<'_, 'a> {
        let object = &self.objects[code_object].object;
        Loaded { code_object, number, object, shader: &object.shaders[number], load }
    }
}

impl<'a> Indexed<'a> {
    fn new(object: CodeObject<'a>) -> Self {
        let ranges = object.shaders.iter().enumerate().filter_map(|(number, shader)| Some((range(shader)?, number)));
        Self { by_offset: ranges.collect(), loads: Vec::new(), object }
    }
}

impl Loaded<'_, '_> {
    /// The GPU address of its first instruction.
    pub fn address(&self) -> Option<u64> {
        self.load?.base_address.checked_add(self.shader.offset)
    }

    /// A name for a file with its code. No other shader of the capture has it, and whatever the
    /// symbol is, it is one plain path component.
    pub fn file_name(&self) -> String {
        const LONGEST_SYMBOL: usize = 100;
        let plain = |&byte: &u8| if byte.is_ascii_alphanumeric() { char::from(byte) } else { '_' };
        let symbol: String = self.shader.symbol.iter().take(LONGEST_SYMBOL).map(plain).collect();
        format!("{}-{}-{symbol}.bin", self.code_object, self.number)
    }
}

/// The offset of the last byte that any shader has.
fn extent(object: &CodeObject) -> Option<u64> {
    object.shaders.iter().filter_map(range).map(|range| *range.end()).max()
}

fn range(shader: &Shader) -> Option<RangeInclusive<u64>> {
    Some(shader.offset..=shader.offset.saturating_add(shader.code.len().checked_sub(1)? as u64))
}
