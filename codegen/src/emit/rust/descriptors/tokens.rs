//! Pieces that several descriptors have. `None` leaves a field to the type's `PLAIN`.

use gpuspec_core::Record;
use proc_macro2::TokenStream;
use quote::quote;

use crate::emit::rust::literals::descriptor;
use crate::names;

pub(super) fn text(text: &str) -> Option<TokenStream> {
    (!text.is_empty()).then(|| quote!(#text))
}

pub(super) fn flag(flag: bool) -> Option<TokenStream> {
    flag.then(|| quote!(true))
}

pub(super) fn list(items: impl IntoIterator<Item = TokenStream>) -> Option<TokenStream> {
    let items = Vec::from_iter(items);
    (!items.is_empty()).then(|| quote!(&[#(#items),*]))
}

/// A variant that holds no data, by the name that `Debug` gives it.
pub(super) fn variant(type_name: &str, value: impl std::fmt::Debug) -> TokenStream {
    let (type_name, variant) = (names::ident(type_name), names::ident(&format!("{value:?}")));
    quote!(rt::#type_name::#variant)
}

/// A variant that holds the descriptor of an enum or a record.
pub(super) fn holding(variant: TokenStream, name: &str) -> TokenStream {
    let held = descriptor(name);
    quote!(#variant(&layout::#held))
}

pub(super) fn optional_record(record: Option<&Record>) -> TokenStream {
    record.map_or(quote!(None), |record| holding(quote!(Some), record.name))
}
