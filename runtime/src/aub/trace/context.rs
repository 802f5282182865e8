//! Reads a submitted context's ring and page tables from its image.

use std::collections::{BTreeMap, HashMap};

use super::memory::PAGE_SIZE;
use crate::aub::{
    ContextDescriptor, ContextImageView, Fault, Hint, Memory, PageTables, Ring, Roots, Space, StoreAddress, layout,
};

/// From a context's address to its saved registers, past its status page.
pub(super) const IMAGE_OFFSET: u64 = PAGE_SIZE;
const IMAGE_SIZE: u64 = layout::CONTEXT_IMAGE.shapes[0].size as u64;
const HEAD_OFFSET: u64 = layout::context_image::RING_HEAD.bits.byte as u64;

/// What is known of contexts beyond the bytes in memory.
#[derive(Debug, Default)]
pub(super) struct Contexts {
    /// The ring heads that the GPU has stored, which no trace records, by the place of the word.
    heads: BTreeMap<StoreAddress, u32>,
    /// Whether each top page table was written as a fifth level. No register says so.
    pub(super) fifth_levels: HashMap<StoreAddress, bool>,
    /// The place of each head that the last submission started from, and its value then.
    pub(super) last_heads: Vec<(StoreAddress, u32)>,
}

impl Contexts {
    /// Takes in a write of `size` bytes, all within one page.
    pub(super) fn written(&mut self, at: StoreAddress, size: usize, hint: Hint) {
        let first = StoreAddress { address: at.address.saturating_sub(3), ..at };
        let last = StoreAddress { address: at.address + (size as u64 - 1), ..at };
        self.heads.extract_if(first..=last, |_, _| true).for_each(drop);
        if let Hint::PPGTT_LEVEL4 | Hint::PPGTT_LEVEL5 = hint {
            let table = StoreAddress { address: at.address / PAGE_SIZE * PAGE_SIZE, ..at };
            self.fifth_levels.insert(table, hint == Hint::PPGTT_LEVEL5);
        }
    }

    /// The part of a context's ring that has not run yet, which then counts as run.
    pub(super) fn run(
        &mut self,
        memory: &Memory,
        ggtt: Space,
        descriptor: &ContextDescriptor,
        prefer_five_levels: bool,
    ) -> Result<Ring, Fault> {
        let address = u64::from(descriptor.context_address) + IMAGE_OFFSET;
        let bytes = memory.read(ggtt, address, IMAGE_SIZE)?;
        let image = ContextImageView::parse(&bytes).expect("any bytes of that size are an image");
        let head_word = memory.translate(ggtt, address + HEAD_OFFSET)?;
        let head = self.heads.insert(head_word, image.ring_tail()).unwrap_or(image.ring_head());
        self.last_heads.push((head_word, head));

        let mut tables = [0; 4];
        tables.iter_mut().rev().zip(image.tables()).for_each(|(table, pointer)| *table = pointer.address());
        let (store, [top, ..]) = (head_word.store, tables);
        let five_levels = self.fifth_levels.get(&StoreAddress { store, address: top }).unwrap_or(&prefer_five_levels);
        let roots = match (descriptor.wide_addressing, five_levels) {
            (false, _) => Roots::Directories(tables),
            (true, false) => Roots::FourLevels(top),
            (true, true) => Roots::FiveLevels(top),
        };
        Ok(Ring {
            ggtt,
            ppgtt: Space::Ppgtt(PageTables { store, roots }),
            start: image.ring_start().into(),
            size: image.ring_last_page() + PAGE_SIZE as u32,
            head,
            tail: image.ring_tail(),
        })
    }
}
