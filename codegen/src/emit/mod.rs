//! Turns the model into Rust. Generated code names only the hidden module `gpuspec_core::rt`.
//!
//! Every generated function is inline, so that only its callers compile it.

mod counters;
mod descriptors;
mod docs;
mod enums;
mod literals;
mod packets;
mod slots;
mod tests;
mod value;
mod view;

use gpuspec_core::{Format, Gens, Record};
use proc_macro2::TokenStream;
use quote::quote;
pub use tests::tests;

use crate::model::Spec;
use crate::names;

/// Whether to generate owned values, which need `alloc`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ownership {
    /// Only borrowed views.
    Views,
    /// Views, and values that encode.
    ViewsAndValues,
}

/// All the code for a format, as the content of a module.
pub fn codecs(spec: &Spec, ownership: Ownership) -> TokenStream {
    let indices = enums::indices(spec.format);
    let enums = spec.typed_enums.iter().map(|labels| enums::open_enum(spec.format, labels));
    let records = spec.typed_records.iter().map(|record| record_types(spec, record, ownership));
    let packets = packets::packets(spec, ownership);
    let counters = counters::counters(spec.format);
    let descriptors = descriptors::format(spec);
    quote! {
        use ::gpuspec_core::rt;

        #indices
        #(#enums)*
        #(#records)*
        #packets
        #counters
        #descriptors
    }
}

/// A module for each format that lacks a hand-written one, and the list of all formats.
pub(crate) fn modules(specs: &[Spec], is_hand_written: impl Fn(&str) -> bool) -> TokenStream {
    let missing = specs.iter().map(|spec| spec.format).filter(|format| !is_hand_written(format.name));
    let modules = missing.map(|format| {
        let (name, module) = (format.name, names::ident(format.name));
        let doc = docs::summary(format, format.doc, &format!("The format `{name}`."), Gens::ALL, Gens::ALL);
        quote!(#doc pub mod #module { ::gpuspec_core::include_format!(#name); })
    });
    let all = specs.iter().map(|spec| names::ident(spec.format.name));
    quote! {
        #(#modules)*

        /// The descriptors of every format in this build, by name.
        pub static BUILT_IN: &[&::gpuspec_core::rt::Format] = &[#(&#all::FORMAT),*];
    }
}

/// The view of a record, and its value.
pub fn record_types(spec: &Spec, record: &Record, ownership: Ownership) -> TokenStream {
    let mut tokens = view::view(spec, record);
    if ownership == Ownership::ViewsAndValues {
        tokens.extend(value::value(spec, record));
    }
    tokens
}

/// Tokens as rustfmt would roughly lay them out.
pub fn formatted(tokens: TokenStream) -> String {
    prettyplease::unparse(&syn::parse2(tokens).expect("the emitters write valid Rust"))
}

/// Inlining that an optimised build must do. It happens before anything folds, so one such function
/// may reach another only through a function that is merely `#[inline]`: nested, they take minutes to compile.
fn forced_inline() -> TokenStream {
    quote!(#[cfg_attr(debug_assertions, inline)] #[cfg_attr(not(debug_assertions), inline(always))])
}

/// The `generation` parameter of a public function, and the argument that it passes on.
/// A format with no generations has no such parameter.
fn generation_parameter(format: &Format) -> (TokenStream, TokenStream) {
    if format.generations.is_empty() {
        (quote!(), quote!(rt::Generation(0)))
    } else {
        (quote!(generation: Gen,), quote!(generation.into()))
    }
}
