//! The model as constants.

mod effects;
mod fields;
mod tokens;

use gpuspec_core::{Engines, Enum, Field, Gens, Header, Index, Record, Stream};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use self::fields::{field, member};
use self::tokens::{flag, list, optional_record, text, variant};
use super::literals::{self, bits, decimal, descriptor, gens, hex, option, updated};
use super::slots::{self, Slot};
use crate::model::Spec;
use crate::names;

pub(super) fn format(spec: &Spec) -> TokenStream {
    let gpuspec_core::Format { name, doc, generations, engines, enums, records, registers, stream, extensions, .. } =
        spec.format;
    let generation_aliases =
        spec.format.generation_aliases.iter().map(|(name, meant)| alias(name, "Generation", meant.0));
    let engine_aliases = spec.format.engine_aliases.iter().map(|(name, meant)| alias(name, "Engine", meant.0));
    let magics = spec.format.magics.iter().map(|magic| {
        let (offset, bytes) = (decimal(magic.offset), Literal::byte_string(magic.bytes));
        quote!(rt::Magic { offset: #offset, bytes: #bytes })
    });
    let engine_bases = spec.format.engine_bases.iter().map(effects::engine_base);
    let (pointers, bases) =
        (spec.format.pointers.iter().map(effects::pointer), spec.format.bases.iter().map(effects::base));
    let enum_items = enums.iter().map(|labels| enum_item(labels));
    let record_items = records.iter().map(|record| record_item(spec, record));
    let enums = enums.iter().map(|labels| descriptor(labels.name));
    let records = records.iter().map(|record| descriptor(record.name));
    let (registers, stream) = (registers.iter().map(effects::register), option(stream.as_ref().map(self::stream)));
    quote! {
        /// The descriptors of the whole format.
        pub static FORMAT: rt::Format = rt::Format {
            name: #name,
            doc: #doc,
            generations: &[#(#generations),*],
            engines: &[#(#engines),*],
            generation_aliases: &[#(#generation_aliases),*],
            engine_aliases: &[#(#engine_aliases),*],
            extensions: &[#(#extensions),*],
            magics: &[#(#magics),*],
            enums: &[#(&layout::#enums),*],
            records: &[#(&layout::#records),*],
            registers: &[#(#registers),*],
            engine_bases: &[#(#engine_bases),*],
            pointers: &[#(#pointers),*],
            bases: &[#(#bases),*],
            stream: #stream,
        };

        /// The descriptor of each enum and record, and of each field of a record that has types.
        #[allow(missing_docs, unused_imports)]
        pub mod layout {
            use super::{layout, rt};

            #(#enum_items)*
            #(#record_items)*
        }
    }
}

fn alias(name: &str, index_type: &str, index: u8) -> TokenStream {
    let (index_type, index) = (names::ident(index_type), decimal(index));
    quote!((#name, rt::#index_type(#index)))
}

fn enum_item(labels: &Enum) -> TokenStream {
    let (item, name) = (descriptor(labels.name), labels.name);
    let labels = labels.labels.iter().map(|label| {
        let (name, value, gens, doc) = (label.name, decimal(label.value), gens(label.gens), label.doc);
        quote!(rt::Label { name: #name, value: #value, gens: #gens, doc: #doc })
    });
    quote!(pub static #item: rt::Enum = rt::Enum { name: #name, labels: &[#(#labels),*] };)
}

/// A typed record's descriptors are constants with names, so that its getters fold them away.
fn record_item(spec: &Spec, record: &Record) -> TokenStream {
    let item = descriptor(record.name);
    if !spec.is_typed(record) {
        let value = self::record(
            record,
            record.fields.iter().map(field).collect(),
            record.members.iter().map(member).collect(),
        );
        return quote!(pub static #item: rt::Record = #value;);
    }
    let module = names::ident(&names::snake(record.name));
    let (fields, members) = (slots::fields(record), slots::members(record));
    let field_items =
        fields.iter().flat_map(Slot::named).map(|(name, definition)| (name, quote!(rt::Field), field(definition)));
    let member_items =
        members.iter().flat_map(Slot::named).map(|(name, definition)| (name, quote!(rt::Member), member(definition)));
    let items = field_items.chain(member_items).map(|(name, kind, value)| quote!(pub const #name: #kind = #value;));
    let fields = fields.iter().flat_map(Slot::named).map(|(name, _)| quote!(#module::#name));
    let members = members.iter().flat_map(Slot::named).map(|(name, _)| quote!(#module::#name));
    let value = self::record(record, fields.collect(), members.collect());
    quote! {
        pub const #item: rt::Record = #value;

        pub mod #module {
            use super::{layout, rt};

            #(#items)*
        }
    }
}

fn record(record: &Record, fields: Vec<TokenStream>, members: Vec<TokenStream>) -> TokenStream {
    let id = decimal(record.id);
    let lengths = record.lengths.iter().map(|rule| {
        let (gens, sum, least) = (gens(rule.gens), literals::sum(&rule.sum), decimal(rule.least));
        quote!(rt::LengthRule { gens: #gens, sum: #sum, least: #least })
    });
    let shapes = record.shapes.iter().map(|shape| {
        let (gens, size) = (gens(shape.gens), decimal(shape.size));
        let (bytes, masks): (Vec<_>, Vec<_>) =
            shape.reserved.iter().map(|&(byte, mask)| (decimal(byte), hex(mask))).unzip();
        quote!(rt::Shape { gens: #gens, size: #size, reserved: &[#((#bytes, #masks)),*] })
    });
    let choices = record.choices.iter().map(|choice| {
        let (shape, needs, tests) = (decimal(choice.shape.0), decimal(choice.needs), literals::tests(choice.tests));
        quote!(rt::Choice { shape: rt::ShapeId(#shape), needs: #needs, tests: #tests })
    });
    updated(
        "Record",
        [
            ("id", Some(quote!(#id))),
            ("name", text(record.name)),
            ("label", text(record.label)),
            ("doc", text(record.doc)),
            ("gens", (record.gens != Gens::ALL).then(|| gens(record.gens))),
            ("engines", (record.engines != Engines::ALL).then(|| literals::set("Engines", record.engines.0))),
            ("evidence", record.evidence.map(|evidence| option(Some(variant("Evidence", evidence))))),
            ("has_layout", (!record.has_layout).then(|| quote!(false))),
            ("lengths", list(lengths)),
            ("fields", list(fields)),
            ("members", list(members)),
            ("shapes", list(shapes)),
            ("choices", list(choices)),
            ("has_variants", flag(record.has_variants)),
            ("has_checks", flag(record.has_checks)),
            ("rivals", list(record.rivals.iter().map(|tests| literals::tests(tests)))),
            ("words", flag(record.words)),
            ("tags", list(record.tags.iter().map(|tag| quote!(#tag)))),
            ("writes", list(record.writes.iter().map(effects::write))),
            ("mentions", list(record.mentions.iter().map(effects::mention))),
        ],
    )
}

fn stream(stream: &Stream) -> TokenStream {
    let (first, record) = (optional_record(stream.first), optional_record(stream.record));
    let tally = option(stream.tally.map(field).map(|tally| quote!(&#tally)));
    let index = option(stream.index.map(index));
    let (headers, keeps_misfits) = (stream.headers.iter().map(header), stream.keeps_misfits);
    quote!(rt::Stream { first: #first, tally: #tally, record: #record, headers: &[#(#headers),*], keeps_misfits: #keeps_misfits, index: #index })
}

fn index(index: &Index) -> TokenStream {
    let borrowed = |own: &Field| {
        let own = field(own);
        quote!(&#own)
    };
    let (first, record) = (descriptor(index.first.name), descriptor(index.record.name));
    let [offset, size, kind] = [index.offset, index.size, index.kind].map(|own| option(own.map(borrowed)));
    let offsets = index.offsets.iter().copied().map(borrowed);
    quote! {
        &rt::Index {
            first: &layout::#first,
            record: &layout::#record,
            offset: #offset,
            size: #size,
            offsets: &[#(#offsets),*],
            kind: #kind,
        }
    }
}

fn header(header: &Header) -> TokenStream {
    let entries = header.entries.iter().map(|entry| {
        let key = option(entry.key.map(|key| hex(key).into_token_stream()));
        let (gens, tests, record) = (gens(entry.gens), literals::tests(entry.tests), descriptor(entry.record.name));
        quote!(rt::Entry { key: #key, gens: #gens, tests: #tests, record: &layout::#record })
    });
    let (name, doc, size) = (header.name, header.doc, decimal(header.size));
    let (tests, key) = (literals::tests(header.tests), option(header.key.map(bits)));
    quote!(rt::Header { name: #name, doc: #doc, size: #size, tests: #tests, key: #key, entries: &[#(#entries),*] })
}
