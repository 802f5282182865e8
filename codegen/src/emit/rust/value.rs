//! The struct that holds a record's values.

use gpuspec_core::{Field, Member, Record, Stored};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::docs;
use super::literals::{hex, index};
use super::slots::{self, Definition, Slot};
use super::target::{Ownership, Target};
use crate::names;
use crate::rust_type::{Element, LeftoversType, Repeat};

/// The longest array for which the standard library has `Default`, and serde its traits.
const LONGEST_PLAIN_ARRAY: u32 = 32;
const LONGEST_LISTED_ARRAY: usize = 64;

/// One of a record's structs.
pub(super) struct ValueType<'t> {
    pub(super) target: &'t Target<'t>,
    pub(super) record: &'static Record,
    pub(super) form: Form,
    /// The fields that a caller can give.
    pub(super) fields: Vec<Slot<Field>>,
    pub(super) members: Vec<Slot<Member>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// It owns all that it holds.
    Owned,
    /// It borrows its lists, bytes and text, and has no leftovers.
    Borrowing,
    /// It is the layout of registers. A constant parameter says which, so that each has a type of its own.
    Register,
}

pub(super) fn values<'t>(target: &'t Target<'t>, record: &'static Record) -> Vec<ValueType<'t>> {
    let usage = target.usage(record);
    let forms: &[Form] = match target.options.ownership {
        Ownership::Views => &[],
        _ if !usage.registers.is_empty() => &[Form::Register],
        _ if !usage.has_content => &[Form::Owned],
        Ownership::WithoutAlloc => &[Form::Borrowing],
        Ownership::ViewsAndValues => &[Form::Owned, Form::Borrowing],
    };
    let value = |&form| {
        let mut fields = target.fields(record);
        fields.retain(|slot| slot.definitions().any(Field::is_given));
        ValueType { target, record, form, fields, members: target.members(record) }
    };
    forms.iter().map(value).collect()
}

impl ValueType<'_> {
    /// The parameters for `impl`, and the type with them as arguments.
    pub(super) fn generic(&self) -> (TokenStream, TokenStream) {
        let name = self.name();
        match self.form {
            Form::Owned => (quote!(), quote!(#name)),
            Form::Borrowing => (quote!(<'a>), quote!(#name<'a>)),
            Form::Register => (quote!(<const REGISTER: usize>), quote!(#name<REGISTER>)),
        }
    }

    pub(super) fn name(&self) -> Ident {
        match self.form {
            Form::Owned => names::ident(&names::camel(self.record.name)),
            Form::Borrowing => self.target.companion(self.record.name, "ref"),
            Form::Register => self.target.companion(self.record.name, "at"),
        }
    }

    pub(super) fn leftovers(&self) -> Option<LeftoversType> {
        LeftoversType::of(self.record).filter(|_| self.form != Form::Borrowing)
    }

    /// The path of the type of its `leftovers`.
    pub(super) fn leftovers_path(&self) -> Option<TokenStream> {
        let name = names::ident(self.leftovers()?.name());
        Some(quote!(rt::#name))
    }

    /// The type of one element of a field or member.
    pub(super) fn element_type(&self, element: Element) -> TokenStream {
        match element {
            _ if self.form != Form::Borrowing => slots::owned_element(element),
            Element::Record(held) if self.target.usage(held).has_content => {
                let name = self.target.companion(held.name, "ref");
                quote!(#name<'a>)
            }
            _ => slots::borrowed_element(element),
        }
    }

    /// The struct and its `Default`.
    pub(super) fn declaration(&self) -> TokenStream {
        let (name, (parameters, own_type), defaults) = (self.name(), self.generic(), self.defaults());
        let (spec_name, view) = (self.record.name, names::view(self.record.name));
        let doc = docs::lines(&match self.form {
            Form::Owned => format!("An owned `{spec_name}`, to edit and encode. [`{view}`] has the layout."),
            Form::Borrowing => format!("A `{spec_name}` to encode, which borrows what it holds and needs no heap."),
            Form::Register => format!("`{spec_name}` as one of the registers in [`reg`]. [`{view}`] has the layout."),
        });
        let serde = self
            .target
            .serde(quote!(default = "Default::default", deny_unknown_fields))
            .filter(|_| self.form != Form::Borrowing);
        let derives = match self.form {
            Form::Borrowing => quote!(Clone, Debug),
            _ => quote!(Clone, Debug, PartialEq),
        };
        let fields = self.fields.iter().map(|slot| self.field(slot, serde.is_some()));
        let members = self.members.iter().map(|slot| self.field(slot, serde.is_some()));
        let leftovers = self.leftovers_path().map(|path| {
            quote! {
                /// What a decoded record held besides its fields, such as reserved bits.
                pub leftovers: #path,
            }
        });
        let alias = (self.form == Form::Register).then(|| self.alias());
        quote! {
            #doc
            #[derive(#derives)]
            #serde
            pub struct #name #parameters {
                #(#fields)*
                #(#members)*
                #leftovers
            }

            #alias

            impl #parameters Default for #own_type {
                #[inline(always)]
                fn default() -> Self {
                    Self { #defaults }
                }
            }
        }
    }

    /// The record's own name for a register's layout. It is the register's type too, unless several share it.
    fn alias(&self) -> TokenStream {
        let (alias, name) = (names::ident(&names::camel(self.record.name)), self.name());
        let number = index(match self.target.usage(self.record).registers[..] {
            [only] => only,
            _ => 0,
        });
        let doc = docs::lines(&format!("An owned `{}`, to edit and encode.", self.record.name));
        quote!(#doc pub type #alias = #name<#number>;)
    }

    fn field<T: Definition>(&self, slot: &Slot<T>, has_serde: bool) -> TokenStream {
        let doc = docs::part(self.target, self.record, slot.doc(), &format!("`{}`.", slot.name), slot.shapes(|_| true));
        let field_type = match self.form {
            Form::Borrowing => slot.borrowing_type(self.element_type(slot.rust_type.element)),
            _ => slot.value_type(),
        };
        let is_long = matches!(slot.rust_type.repeat, Repeat::Array(count) if count > LONGEST_PLAIN_ARRAY);
        let adapter = if slot.is_optional() { "rt::optional_array" } else { "rt::BigArray" };
        let (name, serde) = (slot.ident(), (has_serde && is_long).then(|| quote!(#[serde(with = #adapter)])));
        quote!(#doc #serde pub #name: #field_type,)
    }

    fn defaults(&self) -> TokenStream {
        let fields = self.fields.iter().map(|slot| (slot.ident(), field_default(slot)));
        let members = self.members.iter().map(|slot| (slot.ident(), quote!(Default::default())));
        let leftovers = self.leftovers_path().map(|path| (names::ident("leftovers"), quote!(#path::NONE)));
        fields.chain(members).chain(leftovers).map(|(name, value)| quote!(#name: #value,)).collect()
    }
}

/// Literals where they will do, as they are the quickest to compile.
fn field_default(slot: &Slot<Field>) -> TokenStream {
    let Some((at, field)) = slot.placed().next().filter(|_| !slot.is_optional()) else { return quote!(None) };
    let preset = hex(field.preset);
    let one = match slot.rust_type.element {
        _ if field.preset != 0 || field.stored != Stored::Plain => quote!(rt::Scalar::from_raw(#preset, #at)),
        Element::Bool => quote!(false),
        Element::Unsigned(_) | Element::Signed(_) => quote!(0),
        Element::Float(_) => quote!(0.0),
        _ => quote!(Default::default()),
    };
    match field.count.map(|count| count as usize) {
        None => one,
        Some(count) if field.is_number() => {
            let count = index(count);
            quote!([#one; #count])
        }
        // The optimiser sees through a list of elements, but not through the loop that would make them.
        Some(count @ ..=LONGEST_LISTED_ARRAY) => {
            let elements = std::iter::repeat_n(one, count);
            quote!([#(#elements),*])
        }
        Some(_) => quote!(::core::array::from_fn(|_| #one)),
    }
}
