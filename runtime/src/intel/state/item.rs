//! One thing that a pointer leads to.

use std::ops::Range;

use super::settings::{Destination, PointerUse};
use super::stage::Stage;
use crate::{Certainty, Record};

/// A structure, a buffer or a kernel that a draw or dispatch uses.
#[derive(Clone, Debug)]
pub struct StateItem {
    /// Its layout, unless the spec gives none.
    pub record: Option<&'static Record>,
    /// Its address, unless its base is not known.
    pub address: Option<u64>,
    /// The stage that uses it, if only one does.
    pub stage: Option<Stage>,
    /// Whether it is a kernel.
    pub is_kernel: bool,
    /// For a pixel shader, the pixels that one thread has.
    pub simd: Option<u8>,
    /// Its place in its table, or its slot.
    pub index: Option<u64>,
    /// 0 behind a command's pointer, and one more for each structure on the way.
    pub depth: usize,
    /// The size of a buffer or kernel, where that is known.
    pub size: Option<u64>,
    /// Whether the commands say how long its table is.
    pub is_counted: bool,
    /// How sure it is that it is in use.
    pub certainty: Certainty,
    /// Whether its content has been given since memory last changed, and so is left out.
    pub is_repeat: bool,
    /// Why some of it, or all, cannot be read.
    pub note: Option<String>,
    /// Where the reader keeps its bytes.
    pub(super) content: Range<usize>,
}

impl StateItem {
    /// What is known of a destination before it is read.
    pub(super) fn at(destination: &Destination, holder: Option<&Self>) -> Self {
        let certainty = if destination.is_assumed { Certainty::Likely } else { Certainty::Known };
        Self {
            record: destination.record,
            address: None,
            stage: destination.stage,
            is_kernel: matches!(destination.purpose, PointerUse::Kernel { .. }),
            simd: if let PointerUse::Kernel { simd } = destination.purpose { simd } else { None },
            index: destination.slot.or(holder.and_then(|holder| holder.index)),
            depth: holder.map_or(0, |holder| holder.depth + 1),
            size: None,
            is_counted: true,
            certainty: holder.map_or(certainty, |holder| holder.certainty.min(certainty)),
            is_repeat: false,
            note: None,
            content: 0..0,
        }
    }

    /// Its name in listings.
    pub fn name(&self) -> &'static str {
        self.record.map_or("data", |record| record.label)
    }
}
