//! The enum of a stream's records, and the dispatch that fills it.

use gpuspec_core::{Engines, Entry, Gens, Header, Record};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::literals::{self, decimal, hex};
use super::target::Target;
use super::{docs, encoder, view};
use crate::emit::plan;
use crate::names;

pub(super) fn packets(target: &Target<'_>) -> Option<TokenStream> {
    let stream = target.format.stream?;
    let mut records: Vec<_> = stream.records().filter(|record| target.is_typed(record)).collect();
    records.sort_by_key(|record| record.id);
    records.dedup();
    let variants: Vec<_> = records.iter().map(|record| variant(record)).collect();
    let views = records.iter().map(|record| names::ident(&names::view(record.name)));
    let docs: Vec<_> = records.iter().map(|record| docs::lines(&format!("`{}`.", record.name))).collect();
    let (parameter, generation) = target.generation_parameter();
    // A format that says what an unknown engine's packets are can be read without one.
    let is_optional = stream.records().any(|record| record.engines.is_empty());
    let (engine_parameter, engine) = match target.format.engines {
        [_, ..] if !is_optional => (quote!(engine: Engine), quote!(Some(engine.into()))),
        _ => (quote!(), quote!(None)),
    };
    let mut iterators = quote! {
        /// Each record in `bytes` with its offset, up to and including the first error.
        #[inline]
        pub fn packets<'a>(bytes: &'a [u8], #parameter #engine_parameter) -> rt::Packets<'a, Packet<'a>> {
            rt::Packets::new(bytes, #generation, #engine)
        }
    };
    iterators.extend(is_optional.then(|| {
        quote! {
            /// As `packets`, where the engine is known.
            #[inline]
            pub fn packets_on<'a>(bytes: &'a [u8], #parameter engine: Engine) -> rt::Packets<'a, Packet<'a>> {
                rt::Packets::new(bytes, #generation, Some(engine.into()))
            }
        }
    }));
    // The records of a file with an index do not follow each other.
    let iterators = stream.index.is_none().then_some(iterators);
    let (has_first, first) = (stream.first.is_some(), stream.first.map(|record| read(target, record)).into_iter());
    let later = stream.record.map_or_else(
        || {
            stream
                .headers
                .iter()
                .map(|header| self::header(target, header))
                .chain([quote!(::core::hint::cold_path(); None)])
                .collect()
        },
        |record| read(target, record),
    );
    let values = target.has_alloc().then(|| values(target, &records, &docs));
    let inline = literals::forced_inline();
    Some(quote! {
        /// A record of the stream.
        #[derive(Clone, Copy, Debug)]
        #[non_exhaustive]
        pub enum Packet<'a> {
            #(#docs #variants(#views<'a>),)*
            /// One that has no type of its own, or that no layout fits.
            Other(rt::View<'a>),
        }

        #iterators

        impl<'a> Packet<'a> {
            /// Checks the record that `bytes` start with, which is not one that opens a file.
            #[inline]
            pub fn parse(bytes: &'a [u8], #parameter #engine_parameter) -> Result<Self, rt::Error> {
                rt::Dispatch::read(&mut { bytes }, false, #generation, #engine)
            }

            /// The same record, for code that handles any.
            #[inline]
            pub fn as_dynamic(&self) -> rt::View<'a> {
                match self {
                    #(Self::#variants(view) => rt::Decode::as_dynamic(view),)*
                    Self::Other(view) => *view,
                }
            }
        }

        impl<'a> rt::Dispatch<'a> for Packet<'a> {
            const FORMAT: &'static rt::Format = &FORMAT;
            const HAS_FIRST: bool = #has_first;

            #inline
            #[allow(unused_variables)]
            fn typed(bytes: &mut &'a [u8], first: bool, generation: rt::Generation, engine: Option<rt::Engine>) -> Option<Self> {
                #(if first { return #first; })*
                #later
            }

            #[inline(always)]
            fn other(view: rt::View<'a>) -> Self {
                Self::Other(view)
            }

            #[inline(always)]
            fn view(&self) -> rt::View<'a> {
                self.as_dynamic()
            }
        }

        #values
    })
}

fn variant(record: &Record) -> Ident {
    names::ident(&names::camel(record.name))
}

fn read(target: &Target<'_>, record: &Record) -> TokenStream {
    let variant = variant(record);
    if target.is_typed(record) {
        quote!(<Self as rt::Dispatch>::variant(bytes, generation, Self::#variant))
    } else {
        quote!(None)
    }
}

fn header(target: &Target<'_>, header: &Header) -> TokenStream {
    // An entry with no type needs an arm only to keep a later one from taking its packets.
    let shields = |index: usize, entry: &Entry| {
        header.entries[index + 1..]
            .iter()
            .any(|later| target.is_typed(later.record) && (later.key.is_none() || later.key == entry.key))
    };
    let needed = header
        .entries
        .iter()
        .enumerate()
        .filter(|&(index, entry)| target.is_typed(entry.record) || shields(index, entry));
    let arms = needed.map(|(_, entry)| arm(target, entry));
    let (size, holds) = (decimal(header.size), view::holds(0, header.tests));
    let key = header.key.map(literals::bits).map_or(quote!(0), |bits| quote!(#bits.get(head)));
    // Without the hint, tests of the same bits become a table, and so one more indirect jump.
    let headers = target.format.stream.iter().flat_map(|stream| stream.headers);
    let is_rare = headers.map(|other| other.entries.len()).max().is_some_and(|most| header.entries.len() * 10 < most);
    let hint = is_rare.then(|| quote!(::core::hint::cold_path();));
    quote! {
        let head = bytes.get(..#size)?;
        if #holds {
            #hint
            #[allow(unreachable_patterns)]
            return match #key {
                #(#arms,)*
                _ => None,
            };
        }
    }
}

fn arm(target: &Target<'_>, entry: &Entry) -> TokenStream {
    let (gens, engines, tests) =
        (literals::gens(entry.gens), literals::set("Engines", entry.record.engines.0), view::holds(0, entry.tests));
    let guards: Vec<_> = [
        (entry.gens != Gens::ALL).then(|| quote!(#gens.has(generation))),
        (entry.record.engines != Engines::ALL).then(|| quote!(engine.is_none_or(|engine| #engines.has(engine)))),
        (!entry.tests.is_empty()).then_some(tests),
    ]
    .into_iter()
    .flatten()
    .collect();
    let guard = (!guards.is_empty()).then(|| quote!(if #(#guards)&&*));
    let (pattern, read) = (entry.key.map(hex).map_or(quote!(_), |key| quote!(#key)), read(target, entry.record));
    quote!(#pattern #guard => #read)
}

fn values(target: &Target<'_>, records: &[&Record], docs: &[TokenStream]) -> TokenStream {
    let variants: Vec<_> = records.iter().map(|record| variant(record)).collect();
    let uses_offset = records.iter().any(|record| plan::uses_offset(record));
    let copies = records.iter().map(|record| match plan::uses_offset(record) {
        true => quote!(view.to_value(offset)),
        false => quote!(rt::own_outlined(view)),
    });
    let (offset_doc, offset) = match uses_offset {
        true => (docs::lines("`offset` is its place in the file."), quote!(offset: u64)),
        false => Default::default(),
    };
    let (methods, opener) = (encoder::methods(target, uses_offset), encoder::opener(target).filter(|_| uses_offset));
    let serde = target.serde(quote!());
    quote! {
        /// An owned record of the stream.
        #[derive(Clone, Debug, PartialEq)]
        #serde
        #[non_exhaustive]
        pub enum PacketValue {
            #(#docs #variants(#variants),)*
            /// The bytes of one that has no type of its own, or that no layout fits.
            Other(rt::Vec<u8>),
        }

        impl Packet<'_> {
            /// Copies the record.
            #offset_doc
            #[inline]
            pub fn to_value(&self, #offset) -> PacketValue {
                match self {
                    #(Self::#variants(view) => PacketValue::#variants(#copies),)*
                    Self::Other(view) => PacketValue::Other(view.bytes().to_vec()),
                }
            }
        }

        impl PacketValue {
            #methods
        }

        impl rt::Encode for PacketValue {
            #opener

            #[inline]
            #[allow(unused_variables)]
            fn write(&self, generation: rt::Generation, site: rt::Site, out: &mut impl rt::Sink) -> Result<(), rt::Error> {
                match self {
                    #(Self::#variants(value) => rt::write_outlined(value, generation, site, out),)*
                    Self::Other(bytes) => rt::write_bytes(bytes, site, out),
                }
            }
        }

        impl rt::PacketOf<Packet<'static>> for PacketValue {}
    }
}
