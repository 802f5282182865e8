//! Enums, generations and engines.

use gpuspec_core::{Enum, Format, Gens};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::docs;
use super::literals::{decimal, descriptor, index};
use crate::names;

/// `Gen` and `Engine`, where the format lists any.
pub(super) fn indices(format: &Format) -> TokenStream {
    let generations = closed("Gen", "Generation", "The generations, oldest first.", format.generations);
    let engines = closed("Engine", "Engine", "The engines that packets can be limited to.", format.engines);
    quote!(#generations #engines)
}

fn closed(type_name: &str, index_type: &str, doc: &str, spec_names: &[&str]) -> Option<TokenStream> {
    spec_names.first()?;
    let (type_name, index_type, doc) = (names::ident(type_name), names::ident(index_type), docs::lines(doc));
    let variants: Vec<_> = spec_names.iter().map(|name| names::ident(&names::camel(name))).collect();
    let (variant_docs, count) =
        (spec_names.iter().map(|name| docs::lines(&format!("`{name}`."))), index(spec_names.len()));
    Some(quote! {
        #doc
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum #type_name {
            #(#variant_docs #variants,)*
        }

        impl #type_name {
            /// All of them, in order.
            pub const ALL: [Self; #count] = [#(#type_name::#variants),*];

            /// The one at `index` in the format's list.
            #[inline]
            pub fn from_index(index: rt::#index_type) -> Option<Self> {
                [#(#type_name::#variants),*].get(usize::from(index.0)).copied()
            }

            /// The name in the spec.
            #[inline]
            pub const fn name(self) -> &'static str {
                [#(#spec_names),*][self as usize]
            }
        }

        impl From<#type_name> for rt::#index_type {
            #[inline(always)]
            fn from(value: #type_name) -> Self {
                Self(value as u8)
            }
        }
    })
}

pub(super) fn open_enum(format: &Format, labels: &Enum) -> TokenStream {
    let (type_name, descriptor) = (names::ident(&names::camel(labels.name)), descriptor(labels.name));
    let constants = labels.labels.iter().enumerate().map(|(position, label)| {
        // A label whose value changes has a constant for each value.
        let name = match labels.labels[..position].iter().filter(|earlier| earlier.name == label.name).count() {
            0 => names::ident(&names::shouty(label.name)),
            earlier => format_ident!("{}__{}", names::shouty(label.name), earlier + 1),
        };
        let (doc, value) = (
            docs::summary(format, label.doc, &format!("{}.", label.value), label.gens, Gens::ALL),
            decimal(label.value),
        );
        quote!(#doc pub const #name: Self = Self(#value);)
    });
    let doc = docs::lines(&format!("The values of `{}`. Those with no constant are valid too.", labels.name));
    quote! {
        #doc
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct #type_name(pub u32);

        impl #type_name {
            #(#constants)*
        }

        rt::open_enum!(#type_name, layout::#descriptor);
    }
}
