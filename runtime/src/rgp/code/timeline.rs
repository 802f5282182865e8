//! Turns loader events into the times that each code object spent in GPU memory.

use std::collections::HashMap;

use super::shader::cut_address;
use crate::rgp::{CodeObject, LoaderEventType, LoaderEventView, PipelineHash};

/// One stay of a code object in GPU memory. Times are on the CPU's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Load {
    /// The code object's number, from 0.
    pub code_object: usize,
    /// Where it was loaded, in 48 bits.
    pub base_address: u64,
    /// When it was loaded.
    pub loaded_at: u64,
    /// When it was unloaded, if it was.
    pub unloaded_at: Option<u64>,
}

impl Load {
    /// Whether the code was in memory at `time`, or with no time, when the capture ended.
    pub fn is_resident(&self, time: Option<u64>) -> bool {
        match time {
            Some(time) => self.loaded_at <= time && self.unloaded_at.is_none_or(|end| time < end),
            None => self.unloaded_at.is_none(),
        }
    }
}

/// The loads, oldest first. Those of code objects that the capture lacks are left out.
pub(super) fn loads(objects: &[CodeObject], events: &[LoaderEventView]) -> Vec<Load> {
    let mut events: Vec<_> = events.iter().zip(loaded_objects(objects, events)).collect();
    events.sort_by_key(|(event, _)| event.timestamp());
    let mut loads = Vec::new();
    let mut open: HashMap<_, Vec<usize>> = HashMap::new();
    for (event, code_object) in events {
        let base_address = cut_address(event.base_address());
        let open = open.entry((hash(event), base_address)).or_default();
        if let Some(code_object) = code_object {
            open.push(loads.len());
            loads.push(Load { code_object, base_address, loaded_at: event.timestamp(), unloaded_at: None });
        } else if event.event_type() == LoaderEventType::UNLOAD
            && let Some(load) = open.pop()
        {
            loads[load].unloaded_at = Some(event.timestamp());
        }
    }
    loads
}

/// For each event, the code object that it loads.
///
/// Mesa stores a code object for each load, and tinygrad one for all. So where code objects
/// share a hash, they take its loads in turn, and the last takes those that remain.
fn loaded_objects(objects: &[CodeObject], events: &[LoaderEventView]) -> Vec<Option<usize>> {
    let mut waiting: HashMap<_, Vec<usize>> = HashMap::new();
    for (number, object) in objects.iter().enumerate().rev() {
        waiting.entry(object.hash).or_default().push(number);
    }
    let next = |event: &LoaderEventView| {
        let stack = waiting.get_mut(&Some(hash(event))).filter(|_| event.event_type() == LoaderEventType::LOAD)?;
        if stack.len() > 1 { stack.pop() } else { stack.last().copied() }
    };
    events.iter().map(next).collect()
}

fn hash(event: &LoaderEventView) -> PipelineHash {
    PipelineHash { low: event.code_object_hash_low(), high: event.code_object_hash_high() }
}
