//! How a view makes an owned value.

use gpuspec_core::{Field, Item, Kind, Role};
use proc_macro2::TokenStream;
use quote::quote;

use super::docs;
use super::literals::{self, descriptor};
use super::slots::{Definition, Slot, by_shape};
use super::value::{Form, ValueType};
use crate::emit::plan;
use crate::names;

/// Without a heap, only a register's view makes a value: others can have leftovers of any size.
pub(super) fn conversions(value: &ValueType<'_>) -> TokenStream {
    let ValueType { target, record, form, .. } = *value;
    let (name, view) = (names::ident(&names::camel(record.name)), names::ident(&names::view(record.name)));
    let (from, body) = match form {
        Form::Owned if target.has_alloc() => {
            let copies = copies(value, &quote!(self));
            (None, quote!(#name { #copies }))
        }
        Form::Register => (Some(from_view(value)), quote!(#name::from(*self))),
        Form::Owned | Form::Borrowing => return TokenStream::new(),
    };
    let (offset_doc, offset, no_offset) = match plan::uses_offset(record) {
        true => (docs::lines("`offset` is its place in the file."), quote!(offset: u64), quote!(0)),
        false => Default::default(),
    };
    // Beside `parse`, the shape and the size are known. But records forced into each other take minutes to compile.
    let holds_records = record.members.iter().any(|member| matches!(member.item, Item::Record(_)));
    let inline = if holds_records { quote!(#[inline]) } else { literals::forced_inline() };
    let own = target.has_alloc().then(|| {
        quote! {
            impl rt::Own for #view<'_> {
                type Owned = #name;

                #[inline(always)]
                fn own(self) -> #name {
                    self.to_value(#no_offset)
                }
            }
        }
    });
    quote! {
        impl #view<'_> {
            /// Copies the record.
            #offset_doc
            #inline
            pub fn to_value(&self, #offset) -> #name {
                #body
            }
        }

        #from
        #own
    }
}

fn from_view(value: &ValueType<'_>) -> TokenStream {
    let ((parameters, own_type), view) = (value.generic(), names::ident(&names::view(value.record.name)));
    let (copies, inline) = (copies(value, &quote!(view)), literals::forced_inline());
    quote! {
        impl #parameters From<#view<'_>> for #own_type {
            #inline
            #[allow(unused_variables)]
            fn from(view: #view<'_>) -> Self {
                Self { #copies }
            }
        }
    }
}

/// The fields of the value that is made from `view`.
fn copies(value: &ValueType<'_>, view: &TokenStream) -> TokenStream {
    fn copy<T: Definition>(slot: &Slot<T>, viewed: TokenStream) -> TokenStream {
        let name = slot.ident();
        if slot.is_plain_data() { quote!(#name: #viewed,) } else { quote!(#name: rt::Own::own(#viewed),) }
    }
    let fields = value.fields.iter().map(|slot| copy(slot, field_copy(slot, view)));
    let members = value.members.iter().map(|slot| {
        let name = slot.ident();
        copy(slot, quote!(#view.#name()))
    });
    fields.chain(members).chain(leftovers_copy(value, view)).collect()
}

fn field_copy(slot: &Slot<Field>, view: &TokenStream) -> TokenStream {
    let name = slot.ident();
    if slot.definitions().all(|field| matches!(field.role, Role::Plain | Role::Tally)) {
        let is_always_there = slot.is_optional() && slot.is_everywhere(Field::is_given);
        return if is_always_there { quote!(Some(#view.#name())) } else { quote!(#view.#name()) };
    }
    let viewed_type = slot.viewed_type();
    let branches = slot.placed().filter(|(_, field)| field.is_given()).map(|(at, field)| {
        let Role::Computed(computed) = field.role else {
            return (field.shapes, quote!(#view.parsed.get::<Option<#viewed_type>>(#at)));
        };
        let member = computed.member.map(|(member, _)| names::ident(&names::snake(member)));
        let count = member.map_or(quote!(0), |member| quote!(#view.#member.count));
        let offset = if computed.offset > 0 { quote!(offset) } else { quote!(0) };
        (field.shapes, quote!(#view.parsed.stored(#at, #count, #offset)))
    });
    by_shape(&quote!(#view.parsed), branches.collect(), None)
}

fn leftovers_copy(value: &ValueType<'_>, view: &TokenStream) -> Option<TokenStream> {
    let (path, layout) = (value.leftovers_path()?, descriptor(value.record.name));
    let texts = value.fields.iter().flat_map(Slot::placed).filter(|(_, field)| field.kind == Kind::Text);
    let texts = texts.map(|(at, _)| quote!(.and_text(#at, &#view.parsed)));
    let members = value.members.iter().filter_map(|slot| {
        let ((at, _), name) = (slot.placed().find(|(_, member)| member.is_padded())?, slot.ident());
        Some(quote!(.and_member(#at, #view.#name)))
    });
    Some(quote!(leftovers: #path::of(&layout::#layout, &#view.parsed) #(#texts)* #(#members)*,))
}
