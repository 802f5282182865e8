//! The module `reg`, with a type for each register.
//!
//! There are thousands, so each is only an alias: of its layout's struct, with the register's number as an argument.

use std::collections::HashSet;

use gpuspec_core::{Gens, Register};
use proc_macro2::TokenStream;
use quote::quote;

use super::docs;
use super::literals::{hex, index};
use super::target::{Ownership, Target, packed_layout};
use super::value::{Form, ValueType};
use crate::names;

const PLAIN_WORD: &str = "PlainWord";

pub(super) fn module(target: &Target<'_>) -> Option<TokenStream> {
    if target.registers.is_empty() || target.options.ownership == Ownership::Views {
        return None;
    }
    let places = target.registers.iter().map(|definitions| {
        let places = definitions.iter().map(|register| {
            let (gens, engines) = (hex(register.gens.0 & target.gens.0), hex(register.engines.0));
            let (address, write_index) = (hex(register.address), hex(register.write_index));
            quote!((#gens, #engines, #address, #write_index))
        });
        let name = definitions[0].name;
        quote!((#name, &[#(#places),*]))
    });
    let (aliases, word, generation) = (aliases(target), names::ident(PLAIN_WORD), generation_type(target));
    let serde = target.serde(quote!(transparent));
    Some(quote! {
        /// A type for each register. `TypedRegister` gives its address and its bits.
        #[allow(non_camel_case_types)]
        pub mod reg {
            use super::rt;

            /// By a register's number. 0 is for a layout that stands for no register in particular.
            pub(super) const PLACES: &[rt::RegisterPlaces] = &[("", &[]), #(#places),*];

            /// A register whose fields the specs do not give.
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
            #serde
            pub struct #word<W, const REGISTER: usize> {
                /// All its bits.
                pub value: W,
            }

            impl<W: rt::RegisterWord, const REGISTER: usize> rt::TypedRegister for #word<W, REGISTER> {
                type Gen = super::#generation;
                type Word = W;
                const PLACES: rt::RegisterPlaces = PLACES[REGISTER];

                #[inline(always)]
                fn pack(&self, _: rt::Generation) -> Result<W, rt::Error> {
                    Ok(self.value)
                }

                #[inline(always)]
                fn unpack(value: W, _: rt::Generation) -> Result<Self, rt::Error> {
                    Ok(Self { value })
                }
            }

            #aliases
        }
    })
}

/// A register whose layout is another record in later generations has a further type, named for the first of them.
fn aliases(target: &Target<'_>) -> TokenStream {
    let (mut tokens, mut taken, mut previous) = (TokenStream::new(), HashSet::from([PLAIN_WORD.to_owned()]), "");
    for (number, definitions) in (1..).zip(&target.registers) {
        let Register { name, doc, gens, words, .. } = *definitions[0];
        let since = gens.lowest().and_then(|oldest| target.format.generation_name(oldest)).filter(|_| name == previous);
        let mut alias = names::camel(&format!("{name}_{}", since.unwrap_or_default()));
        while !taken.insert(alias.clone()) {
            alias.push('_');
        }
        let (plain, word, number) = (names::ident(PLAIN_WORD), word_type(words.into()), index(number));
        let layout = packed_layout(definitions[0]).map(|layout| target.companion(layout.name, "at"));
        let aliased = layout.map_or(quote!(#plain<#word, #number>), |layout| quote!(super::#layout<#number>));
        let gens = definitions.iter().fold(Gens::NONE, |gens, register| gens | register.gens);
        let doc = docs::summary(target.format, doc, &format!("`{name}`."), gens, target.gens);
        let alias = names::ident(&alias);
        tokens.extend(quote!(#doc pub type #alias = #aliased;));
        previous = name;
    }
    tokens
}

/// Makes a layout's struct a register.
pub(super) fn layout_impl(value: &ValueType<'_>) -> Option<TokenStream> {
    if value.form != Form::Register {
        return None;
    }
    let ((parameters, own_type), view) = (value.generic(), names::ident(&names::view(value.record.name)));
    let (generation, word) = (generation_type(value.target), word_type(value.record.shapes[0].size / 4));
    Some(quote! {
        impl #parameters rt::TypedRegister for #own_type {
            type Gen = #generation;
            type Word = #word;
            const PLACES: rt::RegisterPlaces = reg::PLACES[REGISTER];

            #[inline(always)]
            fn pack(&self, generation: rt::Generation) -> Result<#word, rt::Error> {
                rt::pack_word(self, generation)
            }

            #[inline(always)]
            fn unpack(word: #word, generation: rt::Generation) -> Result<Self, rt::Error> {
                rt::unpack_word::<#view, Self>(&word.to_le_bytes(), generation)
            }
        }
    })
}

fn word_type(words: u32) -> TokenStream {
    if words == 1 { quote!(u32) } else { quote!(u64) }
}

fn generation_type(target: &Target<'_>) -> TokenStream {
    if target.format.generations.is_empty() { quote!(rt::Generation) } else { quote!(Gen) }
}
