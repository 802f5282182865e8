//! Fields and sequence members.

use gpuspec_core::{Checksum, Covered, Field, Item, Kind, Length, Member, Role, Shapes, Stored};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::tokens::{flag, holding, list, text, variant};
use crate::emit::rust::literals::{self, bits, decimal, hex, option, updated};

pub(super) fn field(field: &Field) -> TokenStream {
    let number = |number: u64| decimal(number).into_token_stream();
    updated(
        "Field",
        [
            ("name", text(field.name)),
            ("doc", text(field.doc)),
            ("bits", Some(bits(field.bits))),
            ("high", list(field.high.iter().copied().map(bits))),
            ("kind", (field.kind != Kind::Unsigned).then(|| kind(field.kind))),
            ("shift", (field.shift > 0).then(|| number(field.shift.into()))),
            ("stored", (field.stored != Stored::Plain).then(|| variant("Stored", field.stored))),
            (
                "valid",
                list(
                    field
                        .valid
                        .iter()
                        .map(|&(low, high)| (hex(low), hex(high)))
                        .map(|(low, high)| quote!((#low, #high))),
                ),
            ),
            ("is_address", flag(field.is_address)),
            ("hex", flag(field.hex)),
            ("flags", flag(field.flags)),
            ("count", field.count.map(|count| option(Some(number(count.into()))))),
            ("role", (field.role != Role::Plain).then(|| role(field.role))),
            ("preset", (field.preset != 0).then(|| hex(field.preset).into_token_stream())),
            ("shapes", some_shapes(field.shapes)),
            ("overlaps", flag(field.overlaps)),
            ("in_header", flag(field.in_header)),
            (
                "counter",
                field.counter.map(|counter| {
                    let (bank, first) = (counter.bank, decimal(counter.first));
                    quote!(Some(rt::Counter { bank: #bank, first: #first }))
                }),
            ),
        ],
    )
}

fn kind(kind: Kind) -> TokenStream {
    match kind {
        Kind::Fixed { signed, fraction } => {
            let fraction = decimal(fraction);
            quote!(rt::Kind::Fixed { signed: #signed, fraction: #fraction })
        }
        Kind::Enum(labels) => holding(quote!(rt::Kind::Enum), labels.name),
        Kind::Record(record) => holding(quote!(rt::Kind::Record), record.name),
        plain => variant("Kind", plain),
    }
}

fn role(role: Role) -> TokenStream {
    let Role::Computed(computed) = role else { return variant("Role", role) };
    let (constant, size, offset) =
        (literals::signed(computed.constant), decimal(computed.size), decimal(computed.offset));
    let member = option(
        computed.member.map(|(name, factor)| (name, decimal(factor))).map(|(name, factor)| quote!((#name, #factor))),
    );
    let checksum = option(computed.checksum.map(checksum));
    quote!(rt::Role::Computed(&rt::Computed { constant: #constant, size: #size, offset: #offset, member: #member, checksum: #checksum }))
}

fn checksum(checksum: Checksum) -> TokenStream {
    let of = match checksum.of {
        Covered::Number { name, bits: place } => {
            let place = bits(place);
            quote!(Number { name: #name, bits: #place })
        }
        Covered::Bytes { start, end } => {
            let (start, end) = (decimal(start), option(end.map(|end| decimal(end).into_token_stream())));
            quote!(Bytes { start: #start, end: #end })
        }
    };
    let algorithm = variant("Algorithm", checksum.algorithm);
    quote!(rt::Checksum { algorithm: #algorithm, of: rt::Covered::#of })
}

pub(super) fn member(member: &Member) -> TokenStream {
    let item = match member.item {
        Item::Number(number) => {
            let number = field(number);
            quote!(rt::Item::Number(&#number))
        }
        Item::Leb128(number) => {
            let number = field(number);
            quote!(rt::Item::Leb128(&#number))
        }
        Item::Record(record) => holding(quote!(rt::Item::Record), record.name),
        plain => variant("Item", plain),
    };
    let length = match member.length {
        Length::Prefix(prefix) => {
            let prefix = bits(prefix);
            quote!(rt::Length::Prefix(#prefix))
        }
        Length::Sum(sum) => {
            let sum = literals::sum(&sum);
            quote!(rt::Length::Sum(#sum))
        }
        Length::UpTo(sum) => {
            let sum = literals::sum(&sum);
            quote!(rt::Length::UpTo(#sum))
        }
        Length::Sentinel(bytes) => {
            let bytes = Literal::byte_string(bytes);
            quote!(rt::Length::Sentinel(#bytes))
        }
        plain => variant("Length", plain),
    };
    updated(
        "Member",
        [
            ("name", text(member.name)),
            ("doc", text(member.doc)),
            ("item", Some(item)),
            ("length", Some(length)),
            ("stride", Some(option(member.stride.map(|stride| decimal(stride).into_token_stream())))),
            ("align", (member.align > 1).then(|| decimal(member.align).into_token_stream())),
            (
                "capacity",
                member.capacity.map(|capacity| {
                    let (count, size) = (decimal(capacity.count), decimal(capacity.size));
                    quote!(Some(rt::Capacity { count: #count, size: #size }))
                }),
            ),
            ("shapes", some_shapes(member.shapes)),
        ],
    )
}

fn some_shapes(shapes: Shapes) -> Option<TokenStream> {
    (shapes != Shapes::ALL).then(|| literals::shapes(shapes))
}
