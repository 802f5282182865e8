//! Orders headers and packets from the most specific, and finds those that nothing tells apart.

use std::cmp::Reverse;

use gpuspec_core::{Engines, Entry, Gens, Header, Record, Test};

use super::layout::Layout;
use super::records::Draft;
use super::stream::HeaderDraft;
use super::{Checker, all, leak};
use crate::syntax::ExampleSpec;

/// A packet that is laid out, but not yet among the format's records.
pub(super) struct Packet<'a> {
    pub(super) draft: Draft<'a>,
    pub(super) layouts: Vec<Layout>,
    pub(super) typed: bool,
    pub(super) examples: &'a [ExampleSpec],
}

/// One way for a header to lead to a packet.
pub(super) struct Route {
    pub(super) key: Option<u64>,
    pub(super) gens: Gens,
    pub(super) tests: Vec<Test>,
    engines: Engines,
    /// The packet's index among its header's.
    packet: usize,
}

impl Packet<'_> {
    pub(super) fn routes(&self, header: &HeaderDraft) -> Vec<Route> {
        let mut routes: Vec<Route> = Vec::new();
        let is_key = |test: &Test| header.key.is_some_and(|(_, bits)| bits == test.bits) && test.low == test.high;
        for layout in &self.layouts {
            for tests in &layout.common_tests {
                let key = tests.iter().find(|test| is_key(test)).map(|test| test.low);
                let decides = |test: &&Test| {
                    test.bits.range().end <= header.size as usize && !is_key(test) && !header.tests.contains(test)
                };
                let tests: Vec<_> = tests.iter().filter(decides).copied().collect();
                match routes.iter_mut().find(|route| route.key == key && route.tests == tests) {
                    Some(route) => route.gens = route.gens | layout.gens,
                    None => routes.push(Route {
                        key,
                        gens: layout.gens,
                        tests,
                        engines: self.draft.record.engines,
                        packet: 0,
                    }),
                }
            }
        }
        routes
    }
}

impl Route {
    /// Routes of equal rank have no order.
    fn rank(&self) -> impl Ord + use<> {
        (self.key.is_none(), self.key, Reverse(specificity(&self.tests)), self.engines.0.count_ones())
    }
}

impl Checker<'_> {
    pub(super) fn dispatch(&mut self, mut headers: Vec<(HeaderDraft, Vec<Packet<'_>>)>) -> Option<&'static [Header]> {
        headers.sort_by_key(|(header, _)| Reverse(specificity(&header.tests)));
        let built = all((0..headers.len()).map(|index| {
            let (earlier, rest) = headers.split_at_mut(index);
            let (header, packets) = &mut rest[0];
            let rivals: Vec<_> = earlier
                .iter()
                .map(|(other, _)| other)
                .filter(|other| can_coincide(&other.tests, &header.tests))
                .collect();
            if let Some(twin) = rivals.iter().find(|other| specificity(&other.tests) == specificity(&header.tests)) {
                let message = format!("no constant tells the header `{}` from `{}`", header.name, twin.name);
                self.errors.clash(header.name, message, twin.name, "the other is here");
            }
            self.entries(
                header,
                packets,
                &rivals.iter().map(|other| leak(other.tests.iter().copied())).collect::<Vec<_>>(),
            )
        }))?;
        Some(built.leak())
    }

    fn entries(
        &mut self,
        header: &HeaderDraft,
        packets: &mut [Packet<'_>],
        rival_headers: &[&'static [Test]],
    ) -> Option<Header> {
        let numbered = packets
            .iter()
            .enumerate()
            .flat_map(|(packet, own)| own.routes(header).into_iter().map(move |route| Route { packet, ..route }));
        let mut routes: Vec<_> = numbered.collect();
        routes.sort_by_key(Route::rank);
        for equals in routes.chunk_by(|a, b| a.rank() == b.rank()) {
            (0..equals.len()).for_each(|index| self.told_apart(&equals[index], &equals[..index], packets));
        }
        let rivals = rival_routes(packets.len(), &routes, header);
        let records = all(packets.iter_mut().zip(rivals).map(|(packet, rivals)| {
            packet.draft.record.rivals = leak(rival_headers.iter().copied().chain(rivals));
            let record = self.add(&packet.draft, &packet.layouts, packet.typed)?;
            self.examples(record, packet.examples);
            self.ends(record, packet.draft.name)
        }))?;
        let entry = |route: &Route| {
            let record: &Record = records[route.packet];
            Entry { key: route.key, gens: self.tidy(route.gens), tests: leak(route.tests.iter().copied()), record }
        };
        Some(Header {
            name: header.name.as_str(),
            doc: header.doc,
            size: header.size,
            tests: leak(header.tests.iter().copied()),
            key: header.key.map(|(_, bits)| bits),
            entries: leak(routes.iter().map(entry)),
        })
    }

    fn told_apart(&mut self, route: &Route, equals: &[Route], packets: &[Packet<'_>]) {
        let clashes = |other: &&Route| {
            other.packet != route.packet
                && other.gens.meets(route.gens)
                && other.engines.meets(route.engines)
                && can_coincide(&other.tests, &route.tests)
        };
        if let Some(other) = equals.iter().find(clashes) {
            let (name, first) = (packets[route.packet].draft.name, packets[other.packet].draft.name);
            let shared = route.key.map_or("no opcode".into(), |key| format!("the opcode {key:#x}"));
            let message = format!(
                "nothing tells `{name}` from `{first}`{}: both have {shared}",
                self.for_gens(other.gens & route.gens)
            );
            self.errors.clash(name, message, first, "the other is here");
        }
    }
}

/// For each packet, the tests of the more specific ones that share its opcode wherever it exists.
fn rival_routes(packets: usize, routes: &[Route], header: &HeaderDraft) -> Vec<Vec<&'static [Test]>> {
    let mut rivals = vec![Vec::new(); packets];
    let Some((name, bits)) = header.key else { return rivals };
    for (index, own) in routes.iter().enumerate() {
        let Some(key) = own.key else { continue };
        for other in routes[..index].iter().rev().take_while(|other| other.key == own.key) {
            let everywhere = (own.gens - other.gens).is_empty() && (own.engines - other.engines).is_empty();
            if everywhere && other.packet != own.packet && can_coincide(&other.tests, &own.tests) {
                rivals[own.packet].push(leak(
                    [Test { name: name.as_str(), bits, low: key, high: key }]
                        .into_iter()
                        .chain(other.tests.iter().copied()),
                ));
            }
        }
    }
    rivals
}

/// About how many bits the tests pin down.
fn specificity(tests: &[Test]) -> u32 {
    tests
        .iter()
        .map(|test| u32::from(test.bits.width) + (test.high - test.low).leading_zeros() - u64::BITS)
        .sum::<u32>()
        * 2
        + u32::from(!tests.is_empty())
}

/// Whether some bytes could pass both sets of tests.
fn can_coincide(ours: &[Test], theirs: &[Test]) -> bool {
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
