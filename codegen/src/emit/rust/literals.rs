//! Small descriptors as expressions.

use gpuspec_core::{Bits, Gens, Shapes, Sum, Test};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use crate::names;

pub(super) fn decimal(number: impl Into<u64>) -> Literal {
    Literal::u64_unsuffixed(number.into())
}

pub(super) fn index(number: usize) -> Literal {
    Literal::usize_unsuffixed(number)
}

pub(super) fn signed(number: i64) -> TokenStream {
    let magnitude = decimal(number.unsigned_abs());
    if number < 0 { quote!(-#magnitude) } else { quote!(#magnitude) }
}

/// Small numbers read better in decimal.
pub(super) fn hex(number: impl Into<u64>) -> Literal {
    match number.into() {
        small @ 0..10 => decimal(small),
        number => format!("{number:#x}").parse().expect("hex is a literal"),
    }
}

/// A set of generations, engines or shapes, as the type called `set`.
pub(super) fn set(set: &str, bits: u64) -> TokenStream {
    let set = names::ident(set);
    let binary: Literal = format!("{bits:#b}").parse().expect("binary is a literal");
    if bits == u64::MAX { quote!(rt::#set::ALL) } else { quote!(rt::#set(#binary)) }
}

pub(super) fn gens(gens: Gens) -> TokenStream {
    set("Gens", gens.0)
}

pub(super) fn shapes(shapes: Shapes) -> TokenStream {
    set("Shapes", shapes.0)
}

pub(super) fn option(value: Option<TokenStream>) -> TokenStream {
    value.map_or(quote!(None), |value| quote!(Some(#value)))
}

pub(super) fn bits(bits: Bits) -> TokenStream {
    let [byte, size, low, width] = [bits.byte, bits.size, bits.low.into(), bits.width.into()].map(decimal);
    let (mut tokens, stride) = (quote!(rt::Bits::new(#byte, #size, #low, #width)), decimal(bits.stride));
    tokens.extend(bits.big_endian.then(|| quote!(.big_endian())));
    tokens.extend((bits.stride != bits.size).then(|| quote!(.every(#stride))));
    tokens
}

pub(super) fn test(test: &Test) -> TokenStream {
    let (name, bits, low, high) = (test.name, bits(test.bits), hex(test.low), hex(test.high));
    quote!(rt::Test { name: #name, bits: #bits, low: #low, high: #high })
}

pub(super) fn tests(tests: &[Test]) -> TokenStream {
    let tests = tests.iter().map(test);
    quote!(&[#(#tests),*])
}

pub(super) fn sum(sum: &Sum) -> TokenStream {
    let terms = sum.terms.iter().map(|term| {
        let (name, bits, factor) = (term.name, bits(term.bits), decimal(term.factor));
        quote!(rt::Term { name: #name, bits: #bits, factor: #factor })
    });
    let constant = signed(sum.constant);
    quote!(rt::Sum { constant: #constant, terms: &[#(#terms),*] })
}

/// The name of the descriptor of an enum or a record, in the module `layout`.
pub(super) fn descriptor(name: &str) -> Ident {
    names::ident(&names::shouty(name))
}

/// A struct literal with the `fields` that are given, and the rest from the type's `PLAIN`.
pub(super) fn updated<const N: usize>(type_name: &str, fields: [(&str, Option<TokenStream>); N]) -> TokenStream {
    let type_name = names::ident(type_name);
    let given: Vec<_> = fields.into_iter().filter_map(|(name, value)| Some((names::ident(name), value?))).collect();
    let rest = (given.len() < N).then(|| quote!(..rt::#type_name::PLAIN));
    let given = given.iter().map(|(name, value)| quote!(#name: #value));
    quote!(rt::#type_name { #(#given,)* #rest })
}

/// Bytes as a string of hex escapes, which is one token however long it is.
pub(super) fn bytes(bytes: &[u8]) -> Literal {
    let escapes: String = bytes.iter().map(|byte| format!("\\x{byte:02x}")).collect();
    format!("b\"{escapes}\"").parse().expect("escapes are a literal")
}

/// Inlining that an optimised build must do. In a debug build nothing would fold, and it would only cost time.
pub(super) fn forced_inline() -> TokenStream {
    quote!(#[cfg_attr(debug_assertions, inline)] #[cfg_attr(not(debug_assertions), inline(always))])
}
