//! The ways from a header to its packets, the most specific first.

use std::cmp::Reverse;

use gpuspec_core::{Engines, Field, Gens, Test};

use super::collect::leak;
use super::drafts::{HeaderDraft, PacketDraft};

/// One way for a header to lead to a packet.
pub struct Route {
    pub key: Option<u64>,
    pub gens: Gens,
    pub tests: Vec<Test>,
    pub engines: Engines,
    /// The packet's index among its header's.
    pub packet: usize,
}

impl Route {
    /// Routes of equal rank have no order.
    pub fn rank(&self) -> impl Ord + use<> {
        (self.key.is_none(), self.key, Reverse(specificity(&self.tests)), self.engines.0.count_ones())
    }
}

/// The routes to all of a header's packets, in the order in which they are tried.
pub fn in_order(header: &HeaderDraft, packets: &[PacketDraft<'_>]) -> Vec<Route> {
    let mut routes = Vec::from_iter(packets.iter().enumerate().flat_map(|(index, own)| to(own, index, header)));
    routes.sort_by_key(Route::rank);
    routes
}

fn to(own: &PacketDraft<'_>, packet: usize, header: &HeaderDraft) -> Vec<Route> {
    let (mut routes, engines) = (Vec::<Route>::new(), own.draft.record.engines);
    let is_key = |test: &Test| header.keys.first().is_some_and(|key| key.bits == test.bits) && test.low == test.high;
    let decides =
        |test: &&Test| test.bits.range().end <= header.size as usize && !is_key(test) && !header.tests.contains(test);
    for layout in &own.layouts {
        for tests in &layout.common_tests {
            let key = tests.iter().find(|test| is_key(test)).map(|test| test.low);
            let tests = Vec::from_iter(tests.iter().filter(decides).copied());
            match routes.iter_mut().find(|route| route.key == key && route.tests == tests) {
                Some(route) => route.gens |= layout.gens,
                None => routes.push(Route { key, gens: layout.gens, tests, engines, packet }),
            }
        }
    }
    routes
}

/// For each packet, the tests of the more specific ones that share its opcode wherever it exists.
pub fn rivals(packets: usize, routes: &[Route], header: &HeaderDraft) -> Vec<Vec<&'static [Test]>> {
    let mut rivals = vec![Vec::new(); packets];
    let Some(&Field { name, bits, .. }) = header.keys.first() else { return rivals };
    for (index, own) in routes.iter().enumerate() {
        let Some(key) = own.key else { continue };
        for other in routes[..index].iter().rev().take_while(|other| other.key == own.key) {
            let everywhere = (own.gens - other.gens).is_empty() && (own.engines - other.engines).is_empty();
            if everywhere && other.packet != own.packet && can_coincide(&other.tests, &own.tests) {
                rivals[own.packet].push(leak(
                    [Test { name, bits, low: key, high: key }].into_iter().chain(other.tests.iter().copied()),
                ));
            }
        }
    }
    rivals
}

/// About how many bits the tests pin down.
pub fn specificity(tests: &[Test]) -> u32 {
    let pinned = |test: &Test| u32::from(test.bits.width) + (test.high - test.low).leading_zeros() - u64::BITS;
    2 * tests.iter().map(pinned).sum::<u32>() + u32::from(!tests.is_empty())
}

/// Whether some bytes could pass both sets of tests.
pub fn can_coincide(ours: &[Test], theirs: &[Test]) -> bool {
    !ours.iter().any(|own| theirs.iter().any(|other| exclude(own, other)))
}

fn exclude(a: &Test, b: &Test) -> bool {
    if a.bits == b.bits {
        return a.high < b.low || b.high < a.low;
    }
    // Two single values exclude each other if writing one spoils the other.
    let mut bytes = vec![0; a.bits.range().end.max(b.bits.range().end)];
    a.bits.set(&mut bytes, a.low);
    b.bits.set(&mut bytes, b.low);
    a.low == a.high && b.low == b.high && !a.holds(&bytes)
}
