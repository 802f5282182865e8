//! Prints a format as Rust. Generated code names only the hidden module `gpuspec_core::rt`.
//!
//! Every generated function is inline, so that only its callers compile it.

mod counters;
mod descriptors;
mod docs;
mod encoder;
mod enums;
mod interface;
mod literals;
mod packets;
mod registers;
mod setters;
mod slots;
mod target;
mod tests;
mod to_value;
mod value;
mod view;

use gpuspec_core::{Gens, Record};
pub use interface::{EnumInterface, Interface, PartInterface, RecordInterface};
use proc_macro2::TokenStream;
use quote::quote;
use target::Target;
pub use target::{Options, Ownership};
pub use tests::tests;

use crate::model::Spec;
use crate::names;

/// Some of the items of a format's module.
pub(crate) struct Part {
    /// Fit for a file, and unique in the format whatever the case.
    pub(crate) name: String,
    pub(crate) items: TokenStream,
}

/// All the code for a format, as the content of a module.
pub fn codecs(spec: &Spec, options: impl Into<Options>) -> TokenStream {
    parts(spec, options.into()).into_iter().map(|part| part.items).collect()
}

/// [`codecs`] in pieces, of which an edit to a spec changes few.
pub(crate) fn parts(spec: &Spec, options: Options) -> Vec<Part> {
    let target = Target::new(spec, options);
    let part = |name: &str, items| Part { name: name.into(), items };
    let indices = enums::indices(&target);
    let mut parts = vec![
        part("indices", quote!(use ::gpuspec_core::rt; #indices)),
        part("enums", spec.typed_enums.iter().map(|labels| enums::open_enum(&target, labels)).collect()),
    ];
    let records = target.records.iter();
    parts.extend(records.map(|record| part(&format!("record-{}", names::snake(record.name)), types(&target, record))));
    parts.extend([
        part("packets", packets::packets(&target).unwrap_or_default()),
        part("registers", registers::module(&target).unwrap_or_default()),
        part("counters", counters::counters(spec.format)),
        part("descriptors", descriptors::format(spec)),
    ]);
    parts
}

/// The views of a record, and its values.
fn types(target: &Target<'_>, record: &'static Record) -> TokenStream {
    let mut tokens = view::view(target, record);
    tokens.extend(setters::mutable_view(target, record));
    for value in value::values(target, record) {
        tokens.extend([value.declaration(), encoder::encoder(&value), to_value::conversions(&value)]);
        tokens.extend(registers::layout_impl(&value));
    }
    tokens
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

/// Tokens as rustfmt would roughly lay them out.
pub fn formatted(tokens: TokenStream) -> String {
    prettyplease::unparse(&syn::parse2(tokens).expect("the emitters write valid Rust"))
}
