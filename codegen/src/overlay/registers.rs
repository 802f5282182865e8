//! Takes from registers the generations in which others have their name or address.

use std::collections::HashMap;

use gpuspec_core::{Gens, text};

use super::axes::Axes;
use super::layer::Entry;
use super::narrow::Narrow;
use crate::syntax::{Many, RegisterSpec, Text};

/// What two registers cannot both have.
#[derive(PartialEq, Eq, Hash)]
enum Claim {
    Name(&'static str),
    /// Registers of different engines can share a place.
    Place {
        address: Option<i128>,
        offset: Option<i128>,
        engines: Vec<String>,
    },
}

/// Each definition of each register.
pub(super) fn each(registers: &[Entry<Many<RegisterSpec>>]) -> impl Iterator<Item = (Text, &RegisterSpec)> {
    registers.iter().flat_map(|entry| entry.spec.iter().map(|spec| (entry.name, spec)))
}

/// Leaves of `losers` what `winners` do not cover.
pub(super) fn displace<'a>(
    winners: impl Iterator<Item = (Text, &'a RegisterSpec)>,
    losers: &mut Vec<Entry<Many<RegisterSpec>>>,
    axes: &Axes,
) {
    let mut taken = HashMap::<_, Gens>::new();
    for (name, spec) in winners {
        for claim in claims(name, spec) {
            let gens = taken.entry(claim).or_default();
            *gens |= axes.gens(spec.span());
        }
    }
    losers.retain_mut(|Entry { name, spec: specs, .. }| {
        specs.0.retain_mut(|spec| {
            let lost = claims(*name, spec).map(|claim| taken.get(&claim).copied().unwrap_or_default());
            spec.narrow(axes.all_gens() - lost[0] - lost[1], axes)
        });
        !specs.is_empty()
    });
}

/// Its `address` and its `offset`.
pub(super) fn place(spec: &RegisterSpec) -> [Option<i128>; 2] {
    [spec.address, spec.offset].map(|number| text::integer(&number?))
}

/// The engines that it lists, in one spelling and order.
pub(super) fn engines(spec: &RegisterSpec) -> Vec<String> {
    let mut engines = Vec::from_iter(spec.engines.iter().flatten().map(|name| name.to_lowercase()));
    engines.sort();
    engines
}

fn claims(name: Text, spec: &RegisterSpec) -> [Claim; 2] {
    let [address, offset] = place(spec);
    [Claim::Name(name.as_str()), Claim::Place { address, offset, engines: engines(spec) }]
}
