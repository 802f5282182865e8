//! One submission of a trace as a trace of its own.

use std::collections::HashMap;
use std::io::Write;

use super::legacy::{BLOCK_SIZE, write_block};
use super::sink::{RecordSink, WriteError};
use crate::ReadError;
use crate::aub::trace::memory::{PAGE_SIZE, Space, Store, StoreAddress, pieces};
use crate::aub::trace::replay::{Event, Replay};
use crate::aub::{AddressSpace, BlockSpace, EngineBase, EngineRegister, Hint, Packet, RegisterAddressView};

/// Why a submission cannot be saved.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum ExcerptError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("there is no submission {wanted}: the trace has {count}")]
    TooFew { wanted: u64, count: u64 },
}

/// The records so far, other than writes to memory, that a later submission depends on.
#[derive(Default)]
struct Setup {
    /// Those that describe the trace and its page tables.
    opening: Vec<u8>,
    /// Each different register write, and when it came last.
    registers: HashMap<Vec<u8>, u64>,
    writes: u64,
    /// The writes to submit ports since each last submitted.
    ports: Vec<(EngineBase, Vec<u8>)>,
    /// The last record, if it can start an engine and is kept nowhere else.
    trigger: Vec<u8>,
}

/// Writes a trace that sets up memory and registers as they are at submission `wanted`, runs it, and waits as the
/// original does. It tells `note` of what the new trace lacks.
pub fn save_submission(
    replay: &mut Replay<'_>,
    wanted: u64,
    out: impl Write,
    mut note: impl FnMut(String),
) -> Result<(), ExcerptError> {
    let (mut setup, mut count) = (Setup::default(), 0);
    loop {
        match replay.next_event_showing(|record| setup.see(record))? {
            Some(Event::Submission(submission)) => {
                if submission.index == wanted {
                    setup.ports.retain(|(base, _)| Some(*base) == submission.base);
                    break;
                }
                // An earlier submission has used up what was written to its port.
                setup.ports.retain(|(base, _)| Some(*base) != submission.base);
                count += 1;
            }
            Some(Event::Ignored { offset, reason }) => note(format!("at offset {offset}: {reason}")),
            Some(Event::Comment(_)) => {}
            None => return Err(ExcerptError::TooFew { wanted, count }),
        }
    }
    if wanted > 0 {
        note("the new trace lacks what earlier submissions left in their contexts or wrote to memory".into());
    }
    let mut out = RecordSink::new(out);
    setup.write(replay, &mut out)?;
    replay.check_memory()?;
    while let Ok(Some(record)) = replay.skip_record()
        && let Ok(Packet::RegPoll(_) | Packet::MemPoll(_)) = Packet::parse(record)
    {
        out.copy(record)?;
    }
    out.finish()?;
    Ok(())
}

impl Setup {
    fn see(&mut self, record: &[u8]) {
        self.trigger.clear();
        match Packet::parse(record) {
            Ok(Packet::VersionExt(_) | Packet::Header(_) | Packet::PpgttCreate(_)) => self.opening.extend(record),
            Ok(Packet::Block(block)) if block.ring().is_some() => self.trigger.extend(record),
            Ok(Packet::RegWrite(write)) => {
                let offset = write.register().to_le_bytes();
                let address = RegisterAddressView::parse(&offset).expect("any word is a register's address");
                match address.register() {
                    EngineRegister::SUBMIT_PORT => self.ports.push((address.engine(), record.into())),
                    EngineRegister::EXECLIST_CONTROL => self.trigger.extend(record),
                    _ => {
                        self.writes += 1;
                        self.registers.insert(record.into(), self.writes);
                    }
                }
            }
            _ => {}
        }
    }

    fn write(&self, replay: &Replay<'_>, out: &mut RecordSink<impl Write>) -> Result<(), WriteError> {
        out.copy(&self.opening)?;
        for store in [Store::GgttEntries, Store::System, Store::Local, Store::FlatGtt] {
            for range in replay.memory().ranges(Space::Direct(store)).0 {
                for offset in (0..range.size).step_by(BLOCK_SIZE) {
                    let (address, size) = (range.address + offset, (range.size - offset).min(BLOCK_SIZE as u64));
                    let bytes = replay.memory().read(Space::Direct(store), address, size).unwrap_or_default();
                    write_store(replay, out, StoreAddress { store, address }, bytes)?;
                }
            }
        }
        // The GPU has moved them past the earlier submissions. Of two runs of one context, the first counts.
        for &(at, head) in replay.contexts().last_heads.iter().rev() {
            write_store(replay, out, at, head.to_le_bytes().into())?;
        }
        let mut registers = Vec::from_iter(&self.registers);
        registers.sort_by_key(|&(_, when)| when);
        let records = registers.into_iter().map(|(record, _)| record).chain(self.ports.iter().map(|(_, port)| port));
        records.chain([&self.trigger]).try_for_each(|record| out.copy(record))
    }
}

fn write_store(
    replay: &Replay<'_>,
    out: &mut RecordSink<impl Write>,
    at: StoreAddress,
    bytes: Vec<u8>,
) -> Result<(), WriteError> {
    let space = match at.store {
        Store::FlatGtt => return write_block(out, BlockSpace::GTT, at.address, bytes),
        Store::GgttEntries => AddressSpace::GGTT_ENTRY,
        Store::System => AddressSpace::NONLOCAL,
        Store::Local => AddressSpace::LOCAL,
    };
    pieces(at.address, &bytes).try_for_each(|(address, piece)| {
        // Only the hint says how many levels a context's tables have.
        let table = StoreAddress { address: address / PAGE_SIZE * PAGE_SIZE, ..at };
        let hint = match replay.contexts().fifth_levels.get(&table) {
            Some(true) => Hint::PPGTT_LEVEL5,
            Some(false) => Hint::PPGTT_LEVEL4,
            None => Hint::NONE,
        };
        out.write_memory(space, hint, address, piece)
    })
}
