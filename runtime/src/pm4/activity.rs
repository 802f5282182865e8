//! What a packet makes the GPU do, as far as that bears on a hang.

use super::{Comparison, EventType, Gen, SemaphoreAction, TracePointView, WaitOperation, typed};
use crate::Value;
use crate::capture::Seen;

/// A kind of work that can keep the command processor from going on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Activity {
    /// Waits for a value, a semaphore or another engine.
    Wait,
    /// Runs graphics shaders.
    Draw,
    /// Runs compute or task shaders.
    Dispatch,
    /// Waits for earlier work to drain, or for caches.
    Sync,
    /// Copies or fills memory.
    Transfer,
}

/// What WAIT_REG_MEM waits for: `(source & mask) comparison reference`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    /// What is polled.
    pub source: Polled,
    /// The bits that count.
    pub mask: u64,
    /// How they are compared.
    pub comparison: Comparison,
    /// What they are compared with.
    pub reference: u64,
}

/// The byte address that a wait polls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Polled {
    /// Of a register.
    Register(u64),
    /// In memory.
    Memory(u64),
}

/// A buffer that a packet calls or jumps to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    /// Its address, unless a listing omits that or the GPU picks it by a comparison.
    pub address: Option<u64>,
    /// Its address space. 0 within a buffer means the caller's.
    pub vmid: u8,
    /// Whether the GPU jumps and does not return.
    pub chain: bool,
}

impl Activity {
    /// The activity's name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Wait => "wait",
            Self::Draw => "draw",
            Self::Dispatch => "dispatch",
            Self::Sync => "sync",
            Self::Transfer => "transfer",
        }
    }

    /// Whether it runs shaders, and so depends on register state.
    pub fn runs_shaders(self) -> bool {
        matches!(self, Self::Draw | Self::Dispatch)
    }
}

impl Seen<'_> {
    /// What the packet does. This goes by names, so that it covers packets with no Rust type or no layout.
    pub fn activity(&self) -> Option<Activity> {
        let is = |field, value: u32| self.number(field) == Some(value.into());
        Some(match self.label() {
            name if name.contains("PREAMBLE") || name.ends_with("_INIT") => return None,
            "MEM_SEMAPHORE" if is("sem_sel", SemaphoreAction::SIGNAL.0) => return None,
            "MEM_SEMAPHORE" | "REWIND" => Activity::Wait,
            "ACQUIRE_MEM" | "SURFACE_SYNC" => Activity::Sync,
            "EVENT_WRITE" if DRAINS.iter().any(|event| is("event_type", event.0)) => Activity::Sync,
            "DMA_DATA" | "CP_DMA" | "DMA_DATA_FILL_MULTI" => Activity::Transfer,
            "EXECUTE_INDIRECT_V2"
                if matches!(self.value("operation"), Some(Value::Label(_, "DISPATCH" | "DISPATCH_RAYS"))) =>
            {
                Activity::Dispatch
            }
            "DISPATCH_TASKMESH_GFX" | "MPEG_INDEX" | "EXECUTE_INDIRECT_V2" | "UBER_DRAWS" => Activity::Draw,
            name if name.starts_with("WAIT_") => Activity::Wait,
            name if name.starts_with("DRAW_") || name.starts_with("DISPATCH_MESH") => Activity::Draw,
            name if name.starts_with("DISPATCH_") => Activity::Dispatch,
            _ => return None,
        })
    }

    /// What the packet waits for, if it polls a register or memory.
    pub fn condition(&self) -> Option<Condition> {
        let operation = WaitOperation(self.number("operation").unwrap_or(0) as u32);
        let register = self.number(if operation == WaitOperation::WRITE_WAIT_WRITE { "register2" } else { "register" });
        self.number("mem_space")?;
        Some(Condition {
            source: register.map(Polled::Register).or(self.number("address").map(Polled::Memory))?,
            mask: self.number("mask")?,
            comparison: Comparison(self.number("function")? as u32),
            reference: self.number("reference")?,
        })
    }

    /// The buffer that the packet calls or jumps to.
    pub fn call(&self) -> Option<Call> {
        let calls = self.label().starts_with("INDIRECT_BUFFER") && !self.label().ends_with("_END");
        calls.then(|| Call {
            address: self.number("ib_base"),
            vmid: self.number("vmid").unwrap_or(0) as u8,
            chain: self.number("chain") == Some(1),
        })
    }

    /// The packet's id, if it is one of Mesa's trace points.
    pub fn trace_point(&self) -> Option<u16> {
        let packet = self.whole().filter(|packet| packet.record().name == "NOP")?;
        let mut body = typed!(NopView, packet).data();
        let word = body.next().filter(|_| body.next().is_none())?.to_le_bytes();
        TracePointView::parse(&word, Gen::from_index(packet.generation())?).ok().map(|point| point.id())
    }
}

const DRAINS: [EventType; 3] = [EventType::CS_PARTIAL_FLUSH, EventType::VS_PARTIAL_FLUSH, EventType::PS_PARTIAL_FLUSH];

impl Comparison {
    /// The comparison as C writes it, unless it always passes or has no meaning.
    pub fn operator(self) -> Option<&'static str> {
        Some(match self {
            Self::LESS => "<",
            Self::LESS_EQUAL => "<=",
            Self::EQUAL => "==",
            Self::NOT_EQUAL => "!=",
            Self::GREATER_EQUAL => ">=",
            Self::GREATER => ">",
            _ => return None,
        })
    }
}
