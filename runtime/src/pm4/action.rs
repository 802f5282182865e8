//! What a packet makes the GPU do, as far as that bears on a hang.

use serde::Serialize;

use super::names::{self, field};
use super::{AtomicCommand, Comparison, EventData, EventType, Gen, IndirectOperation, NopView, PwsCounter};
use super::{SemaphoreAction, TracePointView, WaitOperation, layout};
use crate::capture::Seen;

/// A kind of work that can keep an engine from going on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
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

/// What a packet does, with the particulars.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Draw,
    Dispatch,
    Transfer,
    /// With its condition, if it polls and the file holds its words.
    Wait(Option<PollCondition>),
    Sync(Drains),
    Call(Call),
    Fence(Fence),
    /// One of Mesa's, with its id.
    TracePoint(u16),
}

/// The earlier work that must finish before a sync does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Drains {
    pub draws: bool,
    pub dispatches: bool,
}

/// What a poll waits for: `(source & mask) comparison reference`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PollCondition {
    pub source: Polled,
    pub mask: u64,
    pub comparison: Comparison,
    pub reference: u64,
    /// The register and the value of a write that comes first, as in the kernel's flushes.
    pub after_write: Option<(u64, u64)>,
}

/// A byte address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Polled {
    Register(u64),
    Memory(u64),
}

/// A buffer that a packet calls or jumps to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Call {
    /// Absent if a listing omits it, or the GPU picks it by a comparison.
    pub address: Option<u64>,
    pub words: Option<u64>,
    /// 0 within a buffer means the caller's.
    pub vmid: u8,
    /// Whether the GPU jumps and does not return.
    pub chain: bool,
}

/// A value that is written once all earlier work is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fence {
    pub address: u64,
    pub value: u64,
    /// Whether it has 64 bits, which the kernel's own fences do not.
    pub is_wide: bool,
}

const EVENT_TYPE: &str = field(&layout::EVENT_WRITE, "event_type");
const ATOMIC_COMMAND: &str = field(&layout::ATOMIC_MEM, "command");
const INDIRECT_OPERATION: &str = field(&layout::EXECUTE_INDIRECT_V2, "operation");
const SEMAPHORE_ACTION: &str = field(&layout::MEM_SEMAPHORE, "sem_sel");
const PWS_COUNTER: &str = field(&layout::ACQUIRE_MEM, "pws_counter_sel");

/// Virtual addresses have 48 bits, which packets extend with their sign and registers do not.
pub(super) const fn cut_address(address: u64) -> u64 {
    address & ((1 << 48) - 1)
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

impl Action {
    /// Goes by the packet's tags, unless its fields decide.
    pub fn of(seen: &Seen<'_>) -> Option<Self> {
        let record = seen.frame.view.record();
        let choice = |name| seen.number(name).map(|number| number as u32);
        if *record == layout::EVENT_WRITE {
            return Drains::of_event(EventType(choice(EVENT_TYPE)?)).map(Self::Sync);
        }
        if *record == layout::ATOMIC_MEM {
            let loops = AtomicCommand(choice(ATOMIC_COMMAND)?) == AtomicCommand::LOOP_UNTIL_COMPARE;
            return loops.then_some(Self::Wait(None));
        }
        if *record == layout::NOP {
            return trace_point(seen).map(Self::TracePoint);
        }
        record.tags.iter().find_map(|&tag| match tag {
            names::DRAW if *record == layout::EXECUTE_INDIRECT_V2 => {
                match choice(INDIRECT_OPERATION).map(IndirectOperation) {
                    Some(IndirectOperation::DISPATCH | IndirectOperation::DISPATCH_RAYS) => Some(Self::Dispatch),
                    _ => Some(Self::Draw),
                }
            }
            names::DRAW => Some(Self::Draw),
            names::DISPATCH => Some(Self::Dispatch),
            names::TRANSFER => Some(Self::Transfer),
            names::WAIT if choice(SEMAPHORE_ACTION) == Some(SemaphoreAction::SIGNAL.0) => None,
            names::WAIT => Some(Self::Wait(PollCondition::of(seen))),
            names::SYNC => Some(Self::Sync(Drains::of_counter(choice(PWS_COUNTER).map(PwsCounter)))),
            names::CALL => Some(Self::Call(Call::of(seen))),
            names::FENCE => Fence::of(seen).map(Self::Fence),
            _ => None,
        })
    }

    pub fn activity(self) -> Option<Activity> {
        match self {
            Self::Draw => Some(Activity::Draw),
            Self::Dispatch => Some(Activity::Dispatch),
            Self::Transfer => Some(Activity::Transfer),
            Self::Wait(_) => Some(Activity::Wait),
            Self::Sync(_) => Some(Activity::Sync),
            Self::Call(_) | Self::Fence(_) | Self::TracePoint(_) => None,
        }
    }

    /// Its activity, if that runs shaders.
    pub fn shader_activity(self) -> Option<Activity> {
        self.activity().filter(|activity| activity.runs_shaders())
    }

    pub fn call(self) -> Option<Call> {
        if let Self::Call(call) = self { Some(call) } else { None }
    }
}

impl Drains {
    pub const ALL: Self = Self { draws: true, dispatches: true };
    const NONE: Self = Self { draws: false, dispatches: false };
    const DRAWS: Self = Self { draws: true, dispatches: false };
    const DISPATCHES: Self = Self { draws: false, dispatches: true };

    fn of_event(event: EventType) -> Option<Self> {
        match event {
            EventType::CS_PARTIAL_FLUSH => Some(Self::DISPATCHES),
            EventType::PS_PARTIAL_FLUSH => Some(Self::DRAWS),
            // A draw's pixel shaders may outlast it.
            EventType::VS_PARTIAL_FLUSH => Some(Self::NONE),
            _ => None,
        }
    }

    /// Only the pixel wait sync form of ACQUIRE_MEM has a counter.
    fn of_counter(counter: Option<PwsCounter>) -> Self {
        match counter {
            Some(PwsCounter::TS_SELECT) => Self::ALL,
            Some(PwsCounter::PS_SELECT) => Self::DRAWS,
            Some(PwsCounter::CS_SELECT) => Self::DISPATCHES,
            _ => Self::NONE,
        }
    }
}

impl PollCondition {
    fn of(seen: &Seen<'_>) -> Option<Self> {
        const OPERATION: &str = field(&layout::WAIT_REG_MEM, "operation");
        const FUNCTION: &str = field(&layout::WAIT_REG_MEM, "function");
        const REFERENCE: &str = field(&layout::WAIT_REG_MEM, "reference");
        const MASK: &str = field(&layout::WAIT_REG_MEM, "mask");
        const ADDRESS: &str = field(&layout::WAIT_REG_MEM, "address");
        const REGISTER: &str = field(&layout::WAIT_REG_MEM, "register");
        const SECOND_REGISTER: &str = field(&layout::WAIT_REG_MEM, "register2");
        let (reference, mask) = (seen.number(REFERENCE)?, seen.number(MASK)?);
        let comparison = Comparison(seen.number(FUNCTION)? as u32);
        let plain = |source| Self { source, mask, comparison, reference, after_write: None };
        let writes_first = seen.number(OPERATION) == Some(WaitOperation::WRITE_WAIT_WRITE.0.into());
        Some(match seen.number(REGISTER) {
            Some(written) if writes_first => Self {
                reference: mask,
                after_write: Some((written, reference)),
                ..plain(Polled::Register(seen.number(SECOND_REGISTER)?))
            },
            Some(register) => plain(Polled::Register(register)),
            None => plain(Polled::Memory(seen.number(ADDRESS)?)),
        })
    }

    /// The memory that it polls.
    pub fn address(&self) -> Option<u64> {
        if let Polled::Memory(address) = self.source { Some(cut_address(address)) } else { None }
    }

    /// Whether it waits for the value that `fence` writes.
    pub fn is_met_by(&self, fence: Fence) -> bool {
        self.address() == Some(cut_address(fence.address)) && fence.value & self.mask == self.reference
    }
}

impl Call {
    fn of(seen: &Seen<'_>) -> Self {
        const ADDRESS: &str = field(&layout::INDIRECT_BUFFER, "ib_base");
        const SIZE: &str = field(&layout::INDIRECT_BUFFER, "ib_size");
        const VMID: &str = field(&layout::INDIRECT_BUFFER, "vmid");
        const CHAIN: &str = field(&layout::INDIRECT_BUFFER, "chain");
        Self {
            address: seen.number(ADDRESS),
            words: seen.number(SIZE),
            vmid: seen.number(VMID).unwrap_or(0) as u8,
            chain: seen.number(CHAIN) == Some(1),
        }
    }

    pub fn is_to(&self, address: u64) -> bool {
        self.address.map(cut_address) == Some(cut_address(address))
    }
}

impl Fence {
    fn of(seen: &Seen<'_>) -> Option<Self> {
        const ADDRESS: &str = field(&layout::RELEASE_MEM, "address");
        const DATA: &str = field(&layout::RELEASE_MEM, "data");
        const DATA_KIND: &str = field(&layout::RELEASE_MEM, "data_sel");
        let (address, value) = (seen.number(ADDRESS)?, seen.number(DATA)?);
        match EventData(seen.number(DATA_KIND)? as u32) {
            EventData::VALUE_32 => Some(Self { address, value: (value as u32).into(), is_wide: false }),
            EventData::VALUE_64 => Some(Self { address, value, is_wide: true }),
            _ => None,
        }
    }
}

fn trace_point(seen: &Seen<'_>) -> Option<u16> {
    let packet = seen.whole()?;
    let generation = Gen::from_index(packet.generation())?;
    let mut body = NopView::parse(packet.bytes(), generation).ok()?.data();
    let word = body.next().filter(|_| body.next().is_none())?.to_le_bytes();
    TracePointView::parse(&word, generation).ok().map(|point| point.id())
}
