//! A record's fields and members by name, as its Rust types show them.

use gpuspec_core::{Field, Member, Record, Role, Shapes};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::literals::decimal;
use crate::names;
use crate::rust_type::{Element, Repeat, RustType};

/// The definitions that share a name.
pub(super) struct Slot<T: 'static> {
    pub(super) name: &'static str,
    pub(super) definitions: &'static [T],
    pub(super) rust_type: RustType,
    /// The module of the record's descriptors.
    module: Ident,
    every_shape: Shapes,
}

/// What fields and members have in common.
pub(super) trait Definition {
    fn shapes(&self) -> Shapes;
    fn doc(&self) -> &'static str;
}

pub(super) fn fields(record: &Record) -> Vec<Slot<Field>> {
    let by_name = record.fields.chunk_by(|a, b| a.name == b.name);
    by_name.map(|all| Slot::new(record, all[0].name, all, RustType::of_fields(all))).collect()
}

pub(super) fn members(record: &Record) -> Vec<Slot<Member>> {
    let by_name = record.members.chunk_by(|a, b| a.name == b.name);
    by_name.map(|all| Slot::new(record, all[0].name, all, RustType::of_members(all))).collect()
}

impl<T: Definition> Slot<T> {
    fn new(record: &Record, name: &'static str, definitions: &'static [T], rust_type: Option<RustType>) -> Self {
        let (module, rust_type) =
            (names::ident(&names::snake(record.name)), rust_type.expect("the checks found a type"));
        Self { name, definitions, rust_type, module, every_shape: Shapes::first(record.shapes.len()) }
    }

    /// The name of the getter and of the value's field.
    pub(super) fn ident(&self) -> Ident {
        names::ident(&names::snake(self.name))
    }

    /// Each definition with the name of its constant. No spec name becomes one with `__` in it.
    pub(super) fn named(&self) -> impl Iterator<Item = (Ident, &'static T)> + use<T> {
        let name = names::shouty(self.name);
        self.definitions.iter().enumerate().map(move |(index, definition)| match index {
            0 => (names::ident(&name), definition),
            _ => (format_ident!("{name}__{}", index + 1), definition),
        })
    }

    /// Each definition with a reference to its constant.
    pub(super) fn placed(&self) -> impl Iterator<Item = (TokenStream, &'static T)> {
        let module = &self.module;
        self.named().map(move |(name, definition)| (quote!(&layout::#module::#name), definition))
    }

    /// The shapes that have a definition for which `wanted` holds.
    pub(super) fn shapes(&self, wanted: impl Fn(&T) -> bool) -> Shapes {
        self.definitions
            .iter()
            .filter(|definition| wanted(definition))
            .fold(Shapes::NONE, |all, next| all | next.shapes())
    }

    pub(super) fn is_everywhere(&self, wanted: impl Fn(&T) -> bool) -> bool {
        (self.every_shape - self.shapes(wanted)).is_empty()
    }

    pub(super) fn doc(&self) -> &'static str {
        self.definitions.iter().map(Definition::doc).find(|doc| !doc.is_empty()).unwrap_or_default()
    }

    /// The type that a getter gives, apart from any `Option`.
    pub(super) fn borrowed_type(&self) -> TokenStream {
        let RustType { element, repeat } = self.rust_type;
        let one = match element {
            Element::Bytes => quote!(&'a [u8]),
            Element::Text => quote!(&'a rt::BStr),
            Element::Record(record) => {
                let view = names::ident(&names::view(record.name));
                quote!(#view<'a>)
            }
            _ => owned_element(element),
        };
        match (repeat, element) {
            (Repeat::Once, _) => one,
            (Repeat::Array(count), _) => array(one, count),
            (Repeat::List, Element::Record(_)) => quote!(rt::List<'a, #one>),
            (Repeat::List, _) => quote!(rt::Numbers<'a, #one>),
            (Repeat::Slots, _) => quote!(rt::Slots<'a, #one>),
        }
    }

    /// The type of the value's field, apart from any `Option`.
    pub(super) fn owned_type(&self) -> TokenStream {
        let one = owned_element(self.rust_type.element);
        match self.rust_type.repeat {
            Repeat::Once => one,
            Repeat::Array(count) => array(one, count),
            _ if matches!(self.rust_type.element, Element::Record(_)) => quote!(rt::Vec<#one>),
            Repeat::List | Repeat::Slots => quote!(rt::NumberVec<#one>),
        }
    }

    /// Whether the getter gives what the value holds.
    pub(super) fn is_plain_data(&self) -> bool {
        let RustType { element, repeat } = self.rust_type;
        matches!(repeat, Repeat::Once | Repeat::Array(_))
            && !matches!(element, Element::Bytes | Element::Text | Element::Record(_))
    }
}

impl Slot<Field> {
    /// Whether a caller can give this placement's value.
    pub(super) fn is_given(field: &Field) -> bool {
        matches!(field.role, Role::Plain | Role::Tally | Role::Computed(_))
    }
}

pub(super) fn optional(is_optional: bool, inner: TokenStream) -> TokenStream {
    if is_optional { quote!(Option<#inner>) } else { inner }
}

fn array(element: TokenStream, count: u32) -> TokenStream {
    let count = decimal(count);
    quote!([#element; #count])
}

fn owned_element(element: Element) -> TokenStream {
    let name = match element {
        Element::Bytes => return quote!(rt::Vec<u8>),
        Element::Text => return quote!(rt::BString),
        Element::Bool => "bool".into(),
        Element::Unsigned(bits) => format!("u{bits}"),
        Element::Signed(bits) => format!("i{bits}"),
        Element::Float(bits) => format!("f{bits}"),
        Element::Enum(labels) => names::camel(labels.name),
        Element::Record(record) => names::camel(record.name),
    };
    let name = names::ident(&name);
    quote!(#name)
}

impl Definition for Field {
    fn shapes(&self) -> Shapes {
        self.shapes
    }

    fn doc(&self) -> &'static str {
        self.doc
    }
}

impl Definition for Member {
    fn shapes(&self) -> Shapes {
        self.shapes
    }

    fn doc(&self) -> &'static str {
        self.doc
    }
}
