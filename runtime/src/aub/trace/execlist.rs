//! Spots the register writes that submit work.

use std::collections::HashMap;
use std::mem;

use crate::aub::{
    ContextDescriptor, ContextDescriptorView, EngineBase, EngineRegister, ExeclistControlView, RegWriteView,
};
use crate::aub::{RegisterAddressView, RegisterSpace};
use crate::intel::{Engine, Gen};

/// The words of the eight descriptors in an engine's queue.
const QUEUE_WORDS: usize = 16;
/// The words of the largest group of contexts that a port takes.
const PORT_WORDS: usize = 128;

/// Contexts that were handed to an engine.
pub(super) struct Execlist {
    pub(super) engine: Engine,
    pub(super) base: EngineBase,
    pub(super) tile: u8,
    /// Never empty.
    pub(super) contexts: Vec<ContextDescriptor>,
}

/// What has been written to each engine towards its next submission.
#[derive(Debug, Default)]
pub(super) struct Ports {
    engines: HashMap<(u8, u32), PendingSubmit>,
}

#[derive(Debug, Default)]
struct PendingSubmit {
    port: Vec<u32>,
    queue: [u32; QUEUE_WORDS],
}

impl Ports {
    /// Takes in a register write, and gives what it submits.
    pub(super) fn write(&mut self, write: RegWriteView<'_>, generation: Option<Gen>) -> Option<Execlist> {
        if write.register_space() != RegisterSpace::MMIO {
            return None;
        }
        let low = self.write_word(write.register(), write.value(), generation);
        low.or_else(|| self.write_word(write.register().checked_add(4)?, write.value_high()?, generation))
    }

    fn write_word(&mut self, offset: u32, value: u32, generation: Option<Gen>) -> Option<Execlist> {
        let before_gen11 = generation.is_some_and(|generation| generation < Gen::Gen11);
        let offset = offset.to_le_bytes();
        let address = RegisterAddressView::parse(&offset).ok()?;
        let (base, tile) = (address.engine(), address.tile());
        let engine = engine_at(base, before_gen11)?;
        let words = self.engines.entry((tile, base.0)).or_default().write(address.register(), value, before_gen11)?;
        let bytes: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
        let descriptors = bytes.chunks(size_of::<u64>()).filter_map(|bytes| ContextDescriptorView::parse(bytes).ok());
        let contexts: Vec<_> =
            descriptors.filter(|context| context.valid()).map(|context| context.to_value()).collect();
        (!contexts.is_empty()).then_some(Execlist { engine, base, tile, contexts })
    }
}

impl PendingSubmit {
    /// If the write submits, the words of the descriptors, low first and in the order in which they run.
    fn write(&mut self, register: EngineRegister, value: u32, before_gen11: bool) -> Option<Vec<u32>> {
        match register {
            EngineRegister::SUBMIT_PORT if self.port.len() < PORT_WORDS => {
                self.port.push(value);
                // The older port takes two descriptors backwards and submits at once. Its last word has
                // the valid bit, which is reserved in the high word that the newer port has there.
                let submits = self.port.len() == 4 && (before_gen11 || has_valid_bit(value));
                submits.then(|| self.port.drain(..).rev().collect())
            }
            EngineRegister::EXECLIST_CONTROL
                if ExeclistControlView::parse(&value.to_le_bytes()).is_ok_and(|control| control.load()) =>
            {
                Some(if self.port.is_empty() { self.queue.to_vec() } else { mem::take(&mut self.port) })
            }
            EngineRegister(offset) => {
                let index = offset.checked_sub(EngineRegister::SUBMIT_QUEUE.0)? as usize / size_of::<u32>();
                *self.queue.get_mut(index)? = value;
                None
            }
        }
    }
}

fn has_valid_bit(low_word: u32) -> bool {
    ContextDescriptorView::parse(&u64::from(low_word).to_le_bytes()).is_ok_and(|context| context.valid())
}

fn engine_at(base: EngineBase, before_gen11: bool) -> Option<Engine> {
    use EngineBase as B;
    Some(match base {
        B::RCS => Engine::Render,
        B::BCS0 | B::BCS1 | B::BCS2 | B::BCS3 | B::BCS4 | B::BCS5 | B::BCS6 | B::BCS7 | B::BCS8 => Engine::Copy,
        B::OLD_VCS | B::VCS0 | B::VCS1 | B::VCS2 | B::VCS3 | B::VECS0 | B::VECS1 => Engine::Video,
        // Before gen11, these are the bases of the video enhancer and the second video engine.
        B::CCS0 | B::CCS1 if before_gen11 => Engine::Video,
        B::CCS0 | B::CCS1 | B::CCS2 | B::CCS3 => Engine::Compute,
        _ => return None,
    })
}
