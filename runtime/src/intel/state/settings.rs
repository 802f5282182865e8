//! The bases and counts in force, and where a pointer leads under them.

use super::modes::Modes;
use super::stage::Stage;
use crate::intel::Gen;
use crate::{BaseAddress, Generation, Pointed, Reach, Record};

const TABLE_POOL: &str = "table_pool";
const SURFACE_STATE: &str = "surface_state";
const DYNAMIC_STATE: &str = "dynamic_state";
/// A descriptor's count of table entries stops here, however long the table is.
const FULL_COMPUTE_COUNT: u64 = 31;
const SAMPLERS_A_GROUP: u64 = 4;

/// What the commands of a context have set.
#[derive(Clone, Debug, Default)]
pub(super) struct ContextSettings {
    bases: Vec<BaseAddress>,
    /// Rises whenever a base moves.
    pub revision: u64,
    pub modes: Modes,
    pub stages: [StageSettings; Stage::ALL.len()],
    /// Which of the loaded descriptors the last dispatch runs.
    pub descriptor: Option<u64>,
    last_viewport: Option<u64>,
    pool_is_off: bool,
}

/// What a stage's command, or a compute kernel's descriptor, has set.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct StageSettings {
    pub is_off: bool,
    /// Both counts are for prefetching, which 0 turns off.
    table_entries: u64,
    sampler_groups: u64,
}

/// What a pointer is for, by its tags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PointerUse {
    Kernel { simd: Option<u8> },
    BindingTable,
    Samplers,
    Viewports,
    Descriptors,
    Constants,
    Buffer,
    Other,
}

/// A pointer whose base has not been applied.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pointer {
    pub stage: Option<Stage>,
    /// Which of the stage's buffers, or of the vertex buffers, it is.
    pub slot: Option<u64>,
    purpose: PointerUse,
    base: Option<&'static str>,
    record: Option<&'static Record>,
    offset: u64,
    reach: Reach,
}

/// Where a pointer leads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Destination {
    /// Its address, or the name of the base that is not known.
    pub address: Result<u64, &'static str>,
    pub amount: Quantity,
    pub stage: Option<Stage>,
    pub slot: Option<u64>,
    pub purpose: PointerUse,
    pub record: Option<&'static Record>,
    /// Whether the address rests on a register that the commands do not show, and takes its usual value.
    pub is_assumed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quantity {
    /// So many records, from this index on.
    Records { first: u64, count: u64 },
    /// So many records, and maybe more.
    AtLeast(u64),
    /// Data of this size, if that is known.
    Bytes(Option<u64>),
}

impl Pointer {
    /// `previous` is the pointer that its record gave before it.
    pub fn new(pointed: &Pointed, stage: Option<Stage>, previous: Option<&Self>, generation: Generation) -> Self {
        let (rule, has_tag) = (pointed.rule, |tag| pointed.rule.tags.contains(&tag));
        let ahead =
            previous.filter(|_| has_tag("follows")).and_then(|previous| structure_size(previous.record?, generation));
        let reach = match pointed.reach {
            Reach::Bytes(end) if has_tag("to_end") => Reach::Bytes(end.saturating_sub(pointed.address)),
            reach => reach,
        };
        let (slot, offset) = (pointed.index.map(u64::from), pointed.address.wrapping_add(ahead.unwrap_or(0)));
        Self { stage, slot, purpose: PointerUse::of(rule.tags), base: rule.base, record: rule.target, offset, reach }
    }
}

impl Destination {
    /// A pointer that stays while its stage stops counting is most often just left over.
    pub fn adds_nothing_to(&self, earlier: &Self) -> bool {
        let amount = if self.amount == Quantity::AtLeast(0) { earlier.amount } else { self.amount };
        self.address == earlier.address && Self { amount, ..*self } == *earlier
    }
}

impl PointerUse {
    fn of(tags: &[&str]) -> Self {
        let purpose = tags.iter().find_map(|&tag| match tag {
            "kernel" => Some(Self::Kernel { simd: tags.iter().find_map(|tag| tag.strip_prefix("simd")?.parse().ok()) }),
            "binding_table" => Some(Self::BindingTable),
            "samplers" => Some(Self::Samplers),
            "viewports" => Some(Self::Viewports),
            "descriptors" => Some(Self::Descriptors),
            "constants" => Some(Self::Constants),
            "buffer" => Some(Self::Buffer),
            _ => None,
        });
        purpose.unwrap_or(Self::Other)
    }
}

impl StageSettings {
    /// Gives whether the setting is one that each stage has.
    pub fn set(&mut self, BaseAddress { base, address: value }: BaseAddress) -> bool {
        match base {
            "enabled" => self.is_off = value == 0,
            "table_entries" => self.table_entries = value,
            "sampler_groups" => self.sampler_groups = value,
            _ => return false,
        }
        true
    }
}

impl ContextSettings {
    pub fn set(&mut self, stage: Option<Stage>, setting: BaseAddress) {
        if stage.is_some_and(|stage| self.stages[stage as usize].set(setting)) {
            return;
        }
        match setting.base {
            "descriptor" => self.descriptor = Some(setting.address),
            "last_viewport" => self.last_viewport = Some(setting.address),
            "pool_enabled" => self.pool_is_off = setting.address == 0,
            _ if self.bases.contains(&setting) => {}
            name => {
                self.bases.retain(|known| known.base != name);
                self.bases.push(setting);
                self.revision += 1;
            }
        }
    }

    /// Where a pointer of a stage with these `counts` leads, unless that is to nothing.
    pub fn resolve(&self, pointer: &Pointer, counts: StageSettings, generation: Generation) -> Option<Destination> {
        let &Pointer { stage, slot, purpose, record, mut base, mut offset, .. } = pointer;
        let amount = self.amount(pointer, counts, generation)?;
        let mut is_assumed = false;
        if base == Some(TABLE_POOL) {
            let has_pool = !self.pool_is_off && self.base(TABLE_POOL).is_ok();
            if matches!(Gen::from_index(generation), Some(Gen::Gen11 | Gen::Gen12)) {
                // Only a pool has room for wide pointers.
                is_assumed = has_pool && self.modes.wide_tables.is_none();
                offset = offset.wrapping_mul(if self.modes.wide_tables.unwrap_or(has_pool) { 8 } else { 1 });
            }
            base = Some(if has_pool { TABLE_POOL } else { SURFACE_STATE });
        } else if purpose == PointerUse::Constants && slot == Some(0) {
            is_assumed = self.modes.whole_constants.is_none();
            base = base.or((self.modes.whole_constants == Some(false)).then_some(DYNAMIC_STATE));
        }
        let address = base.map_or(Ok(0), |name| self.base(name)).map(|base| base.wrapping_add(offset));
        Some(Destination { address, amount, stage, slot, purpose, record, is_assumed })
    }

    fn base(&self, name: &'static str) -> Result<u64, &'static str> {
        self.bases.iter().find(|known| known.base == name).map(|known| known.address).ok_or(name)
    }

    fn amount(&self, pointer: &Pointer, counts: StageSettings, generation: Generation) -> Option<Quantity> {
        let Some(size) = pointer.record.and_then(|record| structure_size(record, generation)) else {
            return match pointer.reach {
                Reach::Bytes(0) => None,
                Reach::Bytes(size) => Some(Quantity::Bytes(Some(size))),
                Reach::Records(_) | Reach::Unknown => Some(Quantity::Bytes(None)),
            };
        };
        let all = |count| Some(Quantity::Records { first: 0, count });
        // Drivers leave the pointer 0 where a stage has no table.
        let uncounted = (pointer.offset != 0).then_some(Quantity::AtLeast(0));
        match (pointer.reach, pointer.purpose) {
            (_, PointerUse::Descriptors) if let Some(first) = self.descriptor => {
                Some(Quantity::Records { first, count: 1 })
            }
            (Reach::Records(count), _) => all(count),
            (Reach::Bytes(bytes), _) => all(bytes / size),
            (_, PointerUse::Viewports) if let Some(last) = self.last_viewport => all(last.saturating_add(1)),
            (_, PointerUse::BindingTable) => match counts.table_entries {
                0 => uncounted,
                FULL_COMPUTE_COUNT if pointer.stage == Some(Stage::Compute) => {
                    Some(Quantity::AtLeast(FULL_COMPUTE_COUNT))
                }
                count => all(count),
            },
            (_, PointerUse::Samplers) => match counts.sampler_groups.checked_sub(1) {
                None => uncounted,
                Some(full) => Some(Quantity::AtLeast(full.saturating_mul(SAMPLERS_A_GROUP) | 1)),
            },
            _ => Some(Quantity::AtLeast(1)),
        }
    }
}

/// The size of a structure. Data, which is as long as its pointer says, has none.
pub(super) fn structure_size(record: &Record, generation: Generation) -> Option<u64> {
    let shapes = record.shapes.iter().filter(|shape| shape.gens.has(generation));
    shapes.map(|shape| u64::from(shape.size)).max().filter(|&size| size > 0 && record.members.is_empty())
}
