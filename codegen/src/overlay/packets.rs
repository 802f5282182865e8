//! Takes from packets the generations and engines that other packets claim.

use std::collections::{HashMap, HashSet};

use gpuspec_core::{Engines, Gens, text};

use super::axes::Axes;
use super::layer::Entry;
use super::narrow::Narrow;
use super::rename::Renamed;
use crate::syntax::{FieldSpec, RecordSpec, Text, ValueSpec};

/// What two packets cannot both have.
#[derive(PartialEq, Eq, Hash)]
enum Claim {
    Name(&'static str),
    /// A packet that tests more or less of the header than another is told from it, so both can stay.
    Opcode {
        header: &'static str,
        /// The value of each of the header's keys.
        opcode: Vec<i128>,
        conditions: Vec<(&'static str, String)>,
    },
}

/// The packets that others give way to.
pub(super) struct Winners<'a> {
    axes: &'a Axes,
    default_header: Option<Text>,
    claims: HashMap<Claim, Vec<(Gens, Engines)>>,
    names: HashSet<&'static str>,
}

impl<'a> Winners<'a> {
    pub(super) fn new<'p>(
        packets: impl IntoIterator<Item = &'p Entry<RecordSpec>>,
        default_header: Option<Text>,
        axes: &'a Axes,
    ) -> Self {
        let mut winners = Self { axes, default_header, claims: HashMap::new(), names: HashSet::new() };
        for packet in packets {
            winners.names.insert(packet.name.as_str());
            let engines = if packet.spec.engines.is_some() { axes.engines_of(&packet.spec) } else { Engines::ALL };
            for (claim, gens) in winners.claims_of(packet) {
                winners.claims.entry(claim).or_default().push((gens, engines));
            }
        }
        winners
    }

    /// The generations in which `packet` has a name or an opcode of theirs, on an engine where they do.
    pub(super) fn gens_taken(&self, packet: &Entry<RecordSpec>) -> Gens {
        let engines = self.axes.engines_of(&packet.spec);
        let taken = self.taken_from(packet).into_iter().filter(|(_, taken)| taken.meets(engines));
        taken.fold(Gens::NONE, |all, (gens, _)| all | gens)
    }

    fn taken_from(&self, packet: &Entry<RecordSpec>) -> Vec<(Gens, Engines)> {
        let mut taken = Vec::new();
        for (claim, own) in self.claims_of(packet) {
            let claimed = self.claims.get(&claim).map(Vec::as_slice).unwrap_or_default();
            taken.extend(
                claimed.iter().filter(|(gens, _)| gens.meets(own)).map(|&(gens, engines)| (gens & own, engines)),
            );
        }
        taken
    }

    /// Leaves of `losers` what the winners do not cover.
    pub(super) fn displace(&self, losers: &mut Vec<Entry<RecordSpec>>, renamed: &mut Renamed) {
        for loser in std::mem::take(losers) {
            for (index, mut rest) in self.rest_of(loser).into_iter().enumerate() {
                if index > 0 || self.names.contains(rest.name.as_str()) {
                    renamed.record(&mut rest);
                }
                losers.push(rest);
            }
        }
    }

    /// One packet for each set of engines that some generations are left with.
    fn rest_of(&self, loser: Entry<RecordSpec>) -> Vec<Entry<RecordSpec>> {
        let taken = self.taken_from(&loser);
        if taken.is_empty() {
            return vec![loser];
        }
        let engines = self.axes.engines_of(&loser.spec);
        let mut pieces: Vec<(Engines, Gens)> = Vec::new();
        for generation in self.axes.gens_of(&loser.spec).iter() {
            let left = taken.iter().filter(|(gens, _)| gens.has(generation)).fold(engines, |left, lost| left - lost.1);
            let own = Gens::only(generation);
            match pieces.iter_mut().find(|piece| piece.0 == left) {
                Some(piece) => piece.1 |= own,
                None if left.is_empty() => {}
                None => pieces.push((left, own)),
            }
        }
        let piece = |(left, gens)| {
            let mut piece = loser.clone();
            piece.spec.narrow(gens, self.axes);
            if left != engines {
                piece.spec.engines = Some(self.axes.engine_names(left));
            }
            piece
        };
        pieces.into_iter().map(piece).collect()
    }

    fn claims_of(&self, packet: &Entry<RecordSpec>) -> Vec<(Claim, Gens)> {
        let (spec, gens) = (&packet.spec, self.axes.gens_of(&packet.spec));
        let header = spec.header.or(self.default_header).unwrap_or_default().as_str();
        let route = |opcode| Claim::Opcode { header, opcode, conditions: conditions(spec) };
        let mut claims = vec![(Claim::Name(packet.written), gens)];
        match &spec.opcode {
            None => claims.push((route(Vec::new()), gens)),
            Some(values) => claims.extend(
                values.iter().filter_map(|value| Some((route(keys(value)?), gens & self.axes.gens(value.span())))),
            ),
        }
        claims
    }
}

/// The value of each of the header's keys in an opcode such as `1/5`.
pub(super) fn keys(opcode: &ValueSpec) -> Option<Vec<i128>> {
    opcode.value?.pieces('/').map(|key| text::integer(&key)).collect()
}

/// The values that a packet asks of its header's fields, besides the opcode.
fn conditions(packet: &RecordSpec) -> Vec<(&'static str, String)> {
    let own = || packet.fields.as_deref().unwrap_or_default().iter();
    let is_in_body = |name: Text| own().any(|(own, specs)| *own == name && !specs.iter().any(is_in_first_word));
    let constants = own().filter_map(|(name, specs)| Some((*name, specs.iter().find_map(|spec| spec.r#const)?)));
    let spelt = |value: Text| text::integer(&value).map_or_else(|| value.replace(' ', ""), |number| number.to_string());
    let tested = packet.when.iter().copied().chain(constants).filter(|&(name, _)| !is_in_body(name));
    let mut conditions: Vec<_> = tested.map(|(name, value)| (name.as_str(), spelt(value))).collect();
    conditions.sort();
    conditions
}

fn is_in_first_word(field: &FieldSpec) -> bool {
    let first = |position: Option<Text>| text::integer(position?.split('-').next()?.trim());
    first(field.word) == Some(0) || first(field.byte).is_some_and(|byte| byte < 4)
}
