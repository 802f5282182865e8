//! The mutable view of a record, which changes one number at a time in place.

use gpuspec_core::{Covered, Field, Item, Length, Member, Record};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::docs;
use super::slots::{self, Definition, Slot, by_shape};
use super::target::Target;
use crate::emit::plan;
use crate::names;
use crate::rust_type::{Element, Repeat};

pub(super) fn mutable_view(target: &Target<'_>, record: &Record) -> TokenStream {
    let fields = target.fields(record).into_iter().filter_map(|slot| field_method(target, record, &slot));
    let members = target.members(record).into_iter().filter_map(|slot| member_method(target, record, &slot));
    let (name, view) = (target.companion(record.name, "view_mut"), names::ident(&names::view(record.name)));
    let (parameter, generation) = target.generation_parameter();
    let doc = format!("A `{}` to change in place. After an error, its bytes are as they were.", record.name);
    let doc = docs::lines(&doc);
    quote! {
        #doc
        #[derive(Debug)]
        pub struct #name<'a>(rt::Patch<'a>);

        impl<'a> #name<'a> {
            /// Checks the record at the start of `buffer`.
            #[inline]
            pub fn parse(buffer: &'a mut [impl rt::Unit], #parameter) -> Result<Self, rt::Error> {
                let bytes = rt::Patch::bytes_of(buffer);
                match <#view as rt::Decode>::read::<true>(bytes, 0, #generation) {
                    Ok(view) => Ok(Self(rt::Patch::new(view.parsed.bounds(), bytes))),
                    Err(error) => Err(error),
                }
            }

            /// The record as it is now, to read.
            #[inline]
            pub fn as_view(&self) -> #view<'_> {
                self.0.view()
            }

            #(#fields)*
            #(#members)*
        }
    }
}

fn field_method(target: &Target<'_>, record: &Record, slot: &Slot<Field>) -> Option<TokenStream> {
    slot.definitions().find(|field| field.is_given())?;
    if matches!(slot.rust_type.element, Element::Record(_)) && record.has_checksum() {
        return None;
    }
    let index = index_of(slot);
    let branches = slot.placed().filter(|(_, field)| field.is_given()).map(|(at, field)| {
        let call = match slot.rust_type.element {
            Element::Record(_) => quote!(self.0.placed(#at, #index)),
            _ if plan::is_tested(record, field) || record.has_checksum() => {
                quote!(self.0.set_tested(#at, #index, value))
            }
            _ => quote!(self.0.set(#at, #index, value)),
        };
        (field.shapes, call)
    });
    method(target, slot, by_shape(&quote!(self.0), branches.collect(), None))
}

/// The elements of a list with a capacity do not lie in one piece, and so have no mutable views. Nor is there a way
/// to change what could end a list, grow, or spoil a checksum.
fn member_method(target: &Target<'_>, record: &Record, slot: &Slot<Member>) -> Option<TokenStream> {
    let (name, index) = (slot.name, index_of(slot));
    let can_resize =
        |member: &Member| matches!(member.length, Length::Sentinel(_)) || matches!(member.item, Item::Leb128(_));
    let is_summed =
        record.fields.iter().filter_map(Field::checksum).any(|checksum| matches!(checksum.of, Covered::Bytes { .. }));
    match slot.rust_type.element {
        _ if slot.rust_type.repeat == Repeat::Slots || is_summed || slot.definitions().any(can_resize) => None,
        Element::Record(_) => method(target, slot, quote!(self.0.element(#name, #index))),
        _ => method(target, slot, quote!(self.0.set_item(#name, #index, value))),
    }
}

fn index_of<T: Definition>(slot: &Slot<T>) -> TokenStream {
    if slot.rust_type.repeat == Repeat::Once { quote!(0) } else { quote!(index) }
}

/// `set_NAME` for a number, and `edit_NAME` for a record.
fn method<T: Definition>(target: &Target<'_>, slot: &Slot<T>, body: TokenStream) -> Option<TokenStream> {
    let (index, what) = match slot.rust_type.repeat {
        Repeat::Once => (None, format!("`{}`", slot.name)),
        _ => (Some(quote!(index: usize,)), format!("element `index` of `{}`", slot.name)),
    };
    match slot.rust_type.element {
        Element::Bytes | Element::Text => None,
        Element::Record(held) => {
            let (name, view) = (prefixed("edit", slot.name), target.companion(held.name, "view_mut"));
            let doc = docs::lines(&format!("Lends {what}."));
            Some(quote! {
                #doc #[inline] pub fn #name(&mut self, #index) -> Result<#view<'_>, rt::Error> { Result::map(#body, #view) }
            })
        }
        number => {
            let (name, number) = (prefixed("set", slot.name), slots::owned_element(number));
            let doc = docs::lines(&format!("Sets {what}."));
            Some(
                quote!(#doc #[inline] pub fn #name(&mut self, #index value: #number) -> Result<(), rt::Error> { #body }),
            )
        }
    }
}

fn prefixed(prefix: &str, name: &str) -> Ident {
    format_ident!("{prefix}_{}", names::snake(name).trim_matches('_'))
}
