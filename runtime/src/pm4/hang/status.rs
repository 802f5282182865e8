//! What the status registers and the header dumps say.

use super::queue_registers::{QueueBlocks, QueueRegisters};
use super::report::{RegisterReport, RegisterSet};
use super::verdict::{HeaderDump, UnitStatus};
use crate::pm4::forms::{Incident, RegisterBlock, RegisterDecoder, RegisterReading};
use crate::pm4::layout;
use crate::pm4::names::{field, register};
use crate::report::Node;
use crate::{Format, Gens, Value};

const GRBM_STATUS: &str = register("GRBM_STATUS");
/// The registers that say most about what is stuck.
const TELLING: [&str; 7] = [
    GRBM_STATUS,
    register("CP_STALLED_STAT1"),
    register("CP_STALLED_STAT2"),
    register("CP_STALLED_STAT3"),
    register("CP_CPF_STALLED_STAT1"),
    register("CP_CPC_STALLED_STAT1"),
    register("CP_GFX_ERROR"),
];
const QUEUE_ERROR: &str = register("CP_HQD_ERROR");
/// The flags among them that are set when all is well.
const IDLE_FLAGS: [&str; 3] = [
    field(&layout::GRBM_STATUS, "db_clean"),
    field(&layout::GRBM_STATUS, "cb_clean"),
    field(&layout::GRBM_STATUS, "sc_clean"),
];

/// Whether the GPU answered no read, as when it has fallen off the bus.
pub(super) fn is_unreachable(incident: &Incident) -> bool {
    first_value(incident, GRBM_STATUS) == Some(u32::MAX)
}

fn first_value(incident: &Incident, name: &str) -> Option<u32> {
    incident.registers.iter().find_map(|block| block.values(name).next())
}

pub(super) fn busy_units(
    incident: &Incident,
    queue: Option<&QueueBlocks<'_>>,
    decoder: &RegisterDecoder,
) -> Vec<UnitStatus> {
    let shared = TELLING.into_iter().map(|name| (name, first_value(incident, name).filter(|&value| value != u32::MAX)));
    let status = |(register, value): (&'static str, Option<u32>)| {
        let fields = decoder.fields(register, value?);
        let is_set = |(name, node): &(&str, &Node)| {
            matches!(node.value(), Some(Value::Bool(true))) && !IDLE_FLAGS.contains(name)
        };
        let flags = Vec::from_iter(fields.iter().filter(is_set).map(|(name, _)| name.to_owned()));
        (!flags.is_empty()).then_some(UnitStatus { register, flags })
    };
    shared.chain([(QUEUE_ERROR, queue.and_then(|queue| queue.value(QUEUE_ERROR)))]).filter_map(status).collect()
}

/// The packets' names, up to the first header that is no known packet's. An unused slot holds a pattern.
pub(super) fn last_headers(registers: &QueueRegisters, spec: &'static Format, gens: Gens) -> Vec<HeaderDump> {
    let name = |header: &u32| {
        let records =
            gens.iter().filter_map(|generation| spec.stream?.identify(&header.to_le_bytes(), generation, None).ok());
        let mut known = records.filter(|record| record.evidence.is_some() && **record != layout::TYPE0);
        known.next().filter(|first| known.all(|other| other.label == first.label)).map(|record| record.label)
    };
    let dump = |(engine, headers): &(&'static str, Vec<u32>)| HeaderDump {
        engine,
        packets: headers.iter().map_while(name).collect(),
    };
    registers.headers.iter().map(dump).filter(|dump| !dump.packets.is_empty()).collect()
}

pub(super) fn nonzero_registers(incident: &Incident, decoder: &RegisterDecoder) -> Vec<RegisterSet> {
    let report = |RegisterReading { name, value }: &RegisterReading| RegisterReport {
        name: Some(name.clone()),
        value: Some(*value),
        fields: decoder.fields(name, *value),
    };
    let set = |block: &RegisterBlock| RegisterSet {
        block: block.name.clone(),
        registers: block.readings.iter().filter(|reading| reading.value != 0).map(report).collect(),
    };
    incident.registers.iter().map(set).filter(|set| !set.registers.is_empty()).collect()
}
