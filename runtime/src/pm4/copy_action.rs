//! What a packet of SDMA makes the copy engine do, in the terms that hang reports use for PM4.

use super::Comparison;
use super::action::{Action, Call, Fence, PollCondition, Polled};
use super::names::{self, field};
use crate::capture::Seen;
use crate::sdma::layout;

const SIGNALS: &str = field(&layout::SEMAPHORE, "signal");
const LOOPS: &str = field(&layout::ATOMIC, "loop");

/// Goes by the packet's tags, which are those of PM4.
pub(super) fn of(seen: &Seen<'_>) -> Option<Action> {
    if seen.number(LOOPS) == Some(1) {
        return Some(Action::Wait(None));
    }
    seen.frame.view.record().tags.iter().find_map(|&tag| match tag {
        names::TRANSFER => Some(Action::Transfer),
        names::WAIT if seen.number(SIGNALS) == Some(1) => None,
        names::WAIT => Some(Action::Wait(condition(seen))),
        names::CALL => Some(Action::Call(call(seen))),
        names::FENCE => fence(seen).map(Action::Fence),
        _ => None,
    })
}

fn condition(seen: &Seen<'_>) -> Option<PollCondition> {
    const FUNCTION: &str = field(&layout::POLL_REGMEM, "func");
    const REFERENCE: &str = field(&layout::POLL_REGMEM, "value");
    const MASK: &str = field(&layout::POLL_REGMEM, "mask");
    const ADDRESS: &str = field(&layout::POLL_REGMEM, "addr");
    const REGISTER: &str = field(&layout::POLL_REGMEM, "register");
    const WRITTEN_REGISTER: &str = field(&layout::POLL_REGMEM, "register2");
    const WRITES_FIRST: [&str; 2] = [field(&layout::POLL_REGMEM, "hdp_flush"), field(&layout::POLL_REGMEM, "mode")];
    let reference = seen.number(REFERENCE)?;
    let writes_first = WRITES_FIRST.into_iter().any(|name| seen.number(name) == Some(1));
    Some(PollCondition {
        source: seen.number(REGISTER).map(Polled::Register).or(seen.number(ADDRESS).map(Polled::Memory))?,
        mask: seen.number(MASK)?,
        // The two formats number their comparisons alike.
        comparison: Comparison(seen.number(FUNCTION)? as u32),
        reference,
        after_write: seen.number(WRITTEN_REGISTER).filter(|_| writes_first).map(|register| (register, reference)),
    })
}

fn call(seen: &Seen<'_>) -> Call {
    const ADDRESS: &str = field(&layout::INDIRECT, "ib_base");
    const SIZE: &str = field(&layout::INDIRECT, "ib_size");
    const VMID: &str = field(&layout::INDIRECT, "vmid");
    let vmid = seen.number(VMID).unwrap_or(0) as u8;
    Call { address: seen.number(ADDRESS), words: seen.number(SIZE), vmid, chain: false }
}

fn fence(seen: &Seen<'_>) -> Option<Fence> {
    const ADDRESS: &str = field(&layout::FENCE, "addr");
    const DATA: &str = field(&layout::FENCE, "data");
    Some(Fence { address: seen.number(ADDRESS)?, value: seen.number(DATA)?, is_wide: false })
}
