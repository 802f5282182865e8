//! Takes headers and packets through their steps, and makes the stream of them.

use std::cmp::Reverse;

use gpuspec_core::{Entry, Field, Header, Kind, Record, Role, Shapes, Stream, Test};

use super::lower::context::Lowering;
use super::lower::definitions::Defined;
use super::lower::{headers, index, packets};
use super::parts::collect::{all, if_given, leak};
use super::parts::drafts::{Draft, HeaderDraft, PacketDraft};
use super::parts::routes::{self, Route, can_coincide, specificity};
use super::read::positions::Anchor;
use super::read::{names, scalars};
use super::{records, rules};
use crate::syntax::{RecordSpec, StreamSpec, Text, keywords};

pub fn build(cx: &mut Lowering<'_>) -> Option<Stream> {
    let definitions = cx.definitions;
    let Some(spec) = definitions.stream else {
        let stray = definitions.packets.places().chain(definitions.headers.places()).next()?;
        let message = format!("`{stray}` needs a `stream`, and the format `{}` has none", definitions.name);
        return cx.errors.error(stray, message);
    };
    let keeps_misfits = scalars::keyword(spec.misfits, keywords::MISFITS, cx.errors).unwrap_or(false);
    let headers = all_headers(cx, spec);
    let [first, record] = [spec.first, spec.record].map(|name| if_given(name, |name| stream_record(cx, name)));
    if spec.record.is_some() != definitions.headers.is_empty() {
        let at = spec.record.unwrap_or(spec.at);
        return cx.errors.error(at, "a stream has either `headers` or one `record` that repeats");
    }
    let tally = if_given(spec.count, |name| tally(cx, name, first?));
    let index = if_given(spec.index.as_ref(), |table| index::lower(spec, table, [first?, record?], cx.errors))?;
    Some(Stream { index, first: first?, tally: tally?, record: record?, headers: headers?, keeps_misfits })
}

fn stream_record(cx: &mut Lowering<'_>, name: Text) -> Option<&'static Record> {
    let record = cx.record(name)?;
    rules::stream_ends::check(record, name, &cx.catalog, cx.errors).map(|()| record)
}

fn tally(cx: &mut Lowering<'_>, name: Text, first: Option<&'static Record>) -> Option<&'static Field> {
    let counts = |field: &&Field| {
        field.role == Role::Tally
            && field.kind == Kind::Unsigned
            && field.value_bits() == field.width()
            && field.count.is_none()
            && field.shapes == Shapes::ALL
    };
    let found = first.and_then(|first| first.fields.iter().find(counts));
    found.or_else(|| {
        cx.errors.error(name, format_args!("`{name}` must be an unsigned field that the `first` record always has"))
    })
}

fn all_headers(cx: &mut Lowering<'_>, stream: &StreamSpec) -> Option<&'static [Header]> {
    let definitions = cx.definitions;
    let drafts = Vec::from_iter(definitions.headers.iter().map(|header| headers::declare(cx, header)));
    let mut by_header: Vec<Vec<PacketDraft>> = drafts.iter().map(|_| Vec::new()).collect();
    let placed = all(definitions.packets.iter().map(|defined| {
        let index = headers::index(cx, defined.spec.header.or(stream.header), defined.name)?;
        by_header[index].push(packet(cx, defined, drafts[index].as_ref()?)?);
        Some(())
    }));
    let label = stream.unknown.filter(|&label| names::is_name(label, cx.errors)).map_or("UNKNOWN", Text::as_str);
    let mut headers =
        Vec::from_iter(drafts.into_iter().zip(by_header).filter_map(|(header, own)| Some((header?, own))));
    for (header, own) in &mut headers {
        let unknown = packets::unknown(cx, header, own, label);
        own.extend(unknown.and_then(|draft| bare_packet(cx, draft)));
    }
    headers.sort_by_key(|(header, _)| Reverse(specificity(&header.tests)));
    let (headers, mut by_header): (Vec<_>, Vec<_>) = headers.into_iter().unzip();
    let built = all(headers.iter().zip(&mut by_header).enumerate().map(|(index, (own, packets))| {
        let rivals = Vec::from_iter(headers[..index].iter().filter(|other| can_coincide(&other.tests, &own.tests)));
        rules::packets_distinct::header(own, &rivals, cx.errors);
        header(cx, own, packets, &Vec::from_iter(rivals.iter().map(|other| leak(other.tests.iter().copied()))))
    }));
    placed.and(built).map(leak)
}

/// A packet with an error gives way to one with only its opcode, so that a clash of opcodes is still found.
fn packet<'a>(
    cx: &mut Lowering<'a>,
    defined: &Defined<'a, RecordSpec>,
    header: &HeaderDraft,
) -> Option<PacketDraft<'a>> {
    let Defined { name, spec, file } = *defined;
    if let Some(draft) = packets::declare(cx, name, spec, file, header)
        && let Some(layouts) = records::lay_out(cx, &draft)
    {
        return Some(PacketDraft { draft, layouts, typed: file.typed, examples: &spec.examples });
    }
    records::salvage(cx, spec, Anchor::of_packet(file.big_endian));
    let stand_in = packets::stand_in(cx, name, spec, header)?;
    bare_packet(cx, stand_in)
}

fn bare_packet<'a>(cx: &mut Lowering<'a>, draft: Draft<'a>) -> Option<PacketDraft<'a>> {
    Some(PacketDraft { layouts: records::lay_out(cx, &draft)?, draft, typed: false, examples: &[] })
}

/// Adds a header's packets to the format. `rival_headers` are the tests of those that are tried before it.
fn header(
    cx: &mut Lowering<'_>,
    header: &HeaderDraft,
    packets: &mut [PacketDraft<'_>],
    rival_headers: &[&'static [Test]],
) -> Option<Header> {
    let routes = routes::in_order(header, packets);
    rules::packets_distinct::routes(&routes, packets, &cx.lineup, cx.errors);
    let rivals = routes::rivals(packets.len(), &routes, header);
    let records = all(packets.iter_mut().zip(rivals).map(|(packet, rivals)| {
        packet.draft.record.rivals = leak(rival_headers.iter().copied().chain(rivals));
        let record = records::add(cx, &packet.draft, &packet.layouts, packet.typed)?;
        records::examples(cx, record, packet.examples);
        rules::stream_ends::check(record, packet.draft.name, &cx.catalog, cx.errors).map(|()| record)
    }))?;
    let entry = |route: &Route| Entry {
        key: route.key,
        gens: cx.lineup.tidy(route.gens),
        tests: leak(route.tests.iter().copied()),
        record: records[route.packet],
    };
    Some(Header {
        name: header.name.as_str(),
        doc: header.doc,
        size: header.size,
        tests: leak(header.tests.iter().copied()),
        key: header.keys.first().map(|key| key.bits),
        entries: leak(routes.iter().map(entry)),
    })
}
