//! Enums, generations and engines.

use gpuspec_core::{Enum, Gens, Label};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::docs;
use super::literals::{self, decimal, descriptor, index};
use super::target::Target;
use crate::names;

/// `Gen` and `Engine`, where the format lists any.
pub(super) fn indices(target: &Target<'_>) -> TokenStream {
    let format = target.format;
    let generations = closed("Gen", "Generation", "The generations, oldest first.", format.generations, target.gens.0);
    let engines = closed("Engine", "Engine", "The engines that packets can be limited to.", format.engines, u64::MAX);
    quote!(#generations #engines)
}

/// An enum of those `spec_names` whose bits are set in `wanted`.
fn closed(type_name: &str, index_type: &str, doc: &str, spec_names: &[&str], wanted: u64) -> Option<TokenStream> {
    spec_names.first()?;
    let (type_name, index_type, doc) = (names::ident(type_name), names::ident(index_type), docs::lines(doc));
    let chosen = || spec_names.iter().enumerate().filter(|(number, _)| wanted >> number & 1 != 0);
    let variants: Vec<_> = chosen().map(|(_, name)| names::ident(&names::camel(name))).collect();
    let numbers: Vec<_> = chosen().map(|(number, _)| index(number)).collect();
    let (variant_docs, count) = (chosen().map(|(_, name)| docs::lines(&format!("`{name}`."))), index(variants.len()));
    Some(quote! {
        #doc
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum #type_name {
            #(#variant_docs #variants = #numbers,)*
        }

        impl #type_name {
            /// All of them, in order.
            pub const ALL: [Self; #count] = [#(#type_name::#variants),*];

            /// The one at `index` in the format's list.
            #[inline]
            pub fn from_index(index: rt::#index_type) -> Option<Self> {
                match index.0 {
                    #(#numbers => Some(#type_name::#variants),)*
                    _ => None,
                }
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

/// A label as a constant.
struct Constant {
    name: Ident,
    label: &'static Label,
    /// The generations in which the value has this name.
    gens: Gens,
    /// 0 if it can be encoded wherever the enum can. Otherwise its number, from 1, among such labels of its value.
    mark: u32,
}

fn constants(target: &Target<'_>, labels: &Enum) -> Vec<Constant> {
    let mut constants: Vec<Constant> = Vec::new();
    for label in labels.labels.iter().filter(|label| label.gens.meets(target.gens)) {
        // A label whose value changes has a constant for each value.
        let name = match constants.iter().filter(|earlier| earlier.label.name == label.name).count() {
            0 => names::ident(&names::shouty(label.name)),
            earlier => format_ident!("{}__{}", names::shouty(label.name), earlier + 1),
        };
        let same = labels.labels_of(label.value.into()).filter(|other| other.name == label.name);
        let gens = same.fold(Gens::NONE, |gens, other| gens | other.gens);
        let marked = constants.iter().filter(|earlier| earlier.label.value == label.value && earlier.mark > 0).count();
        let mark = if (target.enum_usage(labels.name).gens - gens).is_empty() { 0 } else { marked as u32 + 1 };
        constants.push(Constant { name, label, gens, mark });
    }
    constants
}

/// Whether some constants carry a mark, by which encoding refuses them in other generations.
pub(super) fn is_marked(target: &Target<'_>, labels: &Enum) -> bool {
    constants(target, labels).iter().any(|constant| constant.mark > 0)
}

pub(super) fn open_enum(target: &Target<'_>, labels: &Enum) -> TokenStream {
    let (type_name, descriptor) = (names::ident(&names::camel(labels.name)), descriptor(labels.name));
    let constants = constants(target, labels);
    let mark_bits = constants.iter().filter_map(|constant| constant.mark.checked_ilog2()).max().map(|log| log + 1);
    let items = constants.iter().map(|Constant { name, label, mark, .. }| {
        let doc = docs::summary(target.format, label.doc, &format!("{}.", label.value), label.gens, target.gens);
        let (value, mark) = (decimal(label.value), mark_bits.map(|_| decimal(*mark)).into_iter());
        quote!(#doc pub const #name: Self = Self(#value #(, rt::LabelMark::new(#mark))*);)
    });
    let doc = docs::lines(&format!("The values of `{}`. Those with no constant are valid too.", labels.name));
    let serde = target.serde(quote!(transparent));
    let attributes = quote!(#doc #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)] #serde);
    let declaration = match mark_bits {
        None => quote!(#attributes pub struct #type_name(pub u32); impl rt::Number for #type_name {}),
        Some(bits) => {
            let (marked, bits) = (target.companion(labels.name, "marked"), decimal(bits));
            let (skip, number) = (serde.map(|_| quote!(#[serde(skip)])), checked_number(&type_name, &constants));
            // An alias leaves the name free for a function, so that `Name(21)` makes a value as for any other enum.
            quote! {
                #attributes
                pub struct #marked(pub u32, #skip rt::LabelMark<#bits>);

                #doc
                /// Encoding refuses a constant in a generation that lacks it.
                pub type #type_name = #marked;

                /// The value with this number, in any generation.
                #[allow(non_snake_case)]
                #[inline(always)]
                pub const fn #type_name(value: u32) -> #type_name {
                    #marked(value, const { rt::LabelMark::new(0) })
                }

                #number
            }
        }
    };
    let flags = target.enum_usage(labels.name).is_flags.then(|| quote!(rt::flag_set!(#type_name);));
    quote! {
        #declaration
        #flags

        impl #type_name {
            #(#items)*
        }

        rt::open_enum!(#type_name, layout::#descriptor);
    }
}

fn checked_number(type_name: &Ident, constants: &[Constant]) -> TokenStream {
    let arms = constants.iter().filter(|constant| constant.mark > 0).map(|constant| {
        let (mark, value, gens) =
            (decimal(constant.mark), decimal(constant.label.value), literals::gens(constant.gens));
        quote!((#mark, #value) => #gens,)
    });
    quote! {
        impl rt::Number for #type_name {
            #[inline(always)]
            fn label_gens(self) -> rt::Gens {
                match (self.1.number(), self.0) {
                    #(#arms)*
                    _ => rt::Gens::ALL,
                }
            }
        }
    }
}
