//! Something tells each header from the others, and each packet from the others of its header.

use crate::Diagnostics;
use crate::check::parts::drafts::{HeaderDraft, PacketDraft};
use crate::check::parts::lineup::Lineup;
use crate::check::parts::routes::{Route, can_coincide, specificity};

/// `rivals` are the headers that are tried earlier, and could match the same bytes.
pub fn header(header: &HeaderDraft, rivals: &[&HeaderDraft], errors: &mut Diagnostics) {
    if let Some(twin) = rivals.iter().find(|other| specificity(&other.tests) == specificity(&header.tests)) {
        let message = format!("no constant tells the header `{}` from `{}`", header.name, twin.name);
        errors.clash(header.name, message, twin.name, "the other is here");
    }
}

pub fn routes(routes: &[Route], packets: &[PacketDraft<'_>], lineup: &Lineup, errors: &mut Diagnostics) {
    for equals in routes.chunk_by(|a, b| a.rank() == b.rank()) {
        for (index, route) in equals.iter().enumerate() {
            let Some(other) = equals[..index].iter().find(|other| clash(route, other)) else { continue };
            let (name, first) = (packets[route.packet].draft.name, packets[other.packet].draft.name);
            let shared = route.key.map_or("no opcode".into(), |key| format!("the opcode {key:#x}"));
            let place = lineup.for_gens(other.gens & route.gens);
            let message = format!("nothing tells `{name}` from `{first}`{place}: both have {shared}");
            errors.clash(name, message, first, "the other is here");
        }
    }
}

fn clash(route: &Route, other: &Route) -> bool {
    other.packet != route.packet
        && other.gens.meets(route.gens)
        && (other.engines.meets(route.engines) || other.engines == route.engines)
        && can_coincide(&other.tests, &route.tests)
}
