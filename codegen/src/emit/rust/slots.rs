//! A record's fields and members by name, as its Rust types show them.

use gpuspec_core::{Field, Member, Record, Role, Shapes};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::literals::{self, decimal};
use crate::names;
use crate::rust_type::{Element, Repeat, RustType};

/// The definitions that share a name, in the shapes that get types.
pub(super) struct Slot<T: 'static> {
    pub(super) name: &'static str,
    pub(super) rust_type: RustType,
    /// Each with its index among the definitions of all shapes.
    definitions: Vec<(usize, &'static T)>,
    /// The module of the record's descriptors.
    module: Ident,
    every_shape: Shapes,
}

/// What fields and members have in common.
pub(super) trait Definition: Copy + 'static {
    fn name(&self) -> &'static str;
    fn shapes(&self) -> Shapes;
    fn doc(&self) -> &'static str;
    fn rust_type(definitions: &[Self]) -> Option<RustType>;
    /// Whether a view has a getter for it.
    fn is_shown(&self) -> bool;
    /// Whether a caller can give its value.
    fn is_given(&self) -> bool;
    /// Whether a caller can leave its value to other fields, or to encoding.
    fn can_be_left(&self) -> bool;
}

pub(super) fn fields(record: &Record) -> Vec<Slot<Field>> {
    fields_in(record, Shapes::first(record.shapes.len()))
}

pub(super) fn members(record: &Record) -> Vec<Slot<Member>> {
    members_in(record, Shapes::first(record.shapes.len()))
}

pub(super) fn fields_in(record: &Record, shapes: Shapes) -> Vec<Slot<Field>> {
    Slot::all(record, record.fields, shapes)
}

pub(super) fn members_in(record: &Record, shapes: Shapes) -> Vec<Slot<Member>> {
    Slot::all(record, record.members, shapes)
}

impl<T: Definition> Slot<T> {
    fn all(record: &Record, definitions: &'static [T], every_shape: Shapes) -> Vec<Self> {
        let module = names::ident(&names::snake(record.name));
        let slot = |all: &'static [T]| {
            let definitions: Vec<_> =
                all.iter().enumerate().filter(|(_, one)| one.shapes().meets(every_shape)).collect();
            let rust_type = T::rust_type(&Vec::from_iter(definitions.iter().map(|&(_, one)| *one)))?;
            Some(Self { name: all[0].name(), rust_type, definitions, module: module.clone(), every_shape })
        };
        definitions.chunk_by(|a, b| a.name() == b.name()).filter_map(slot).collect()
    }

    /// The name of the getter and of the value's field.
    pub(super) fn ident(&self) -> Ident {
        names::ident(&names::snake(self.name))
    }

    pub(super) fn definitions(&self) -> impl Iterator<Item = &'static T> {
        self.definitions.iter().map(|&(_, definition)| definition)
    }

    /// Each definition with the name of its constant. No spec name becomes one with `__` in it.
    pub(super) fn named(&self) -> impl Iterator<Item = (Ident, &'static T)> {
        let name = names::shouty(self.name);
        self.definitions.iter().map(move |&(index, definition)| match index {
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
        let wanted = self.definitions().filter(|definition| wanted(definition));
        wanted.fold(Shapes::NONE, |all, next| all | next.shapes()) & self.every_shape
    }

    pub(super) fn is_everywhere(&self, wanted: impl Fn(&T) -> bool) -> bool {
        self.shapes(wanted) == self.every_shape
    }

    pub(super) fn doc(&self) -> &'static str {
        self.definitions().map(T::doc).find(|doc| !doc.is_empty()).unwrap_or_default()
    }

    /// Whether the value's field is an `Option`: some shape lacks it, or it may be left to others.
    pub(super) fn is_optional(&self) -> bool {
        !self.is_everywhere(T::is_given) || self.definitions().any(T::can_be_left)
    }

    /// The type that the getter gives.
    pub(super) fn getter_type(&self) -> TokenStream {
        optional(!self.is_everywhere(T::is_shown), self.viewed_type())
    }

    /// The same apart from any `Option`.
    pub(super) fn viewed_type(&self) -> TokenStream {
        let RustType { element, repeat } = self.rust_type;
        let one = match element {
            Element::Record(record) => {
                let view = names::ident(&names::view(record.name));
                quote!(#view<'a>)
            }
            _ => borrowed_element(element),
        };
        match (repeat, element) {
            (Repeat::Once, _) => one,
            (Repeat::Array(count), _) => array(one, count),
            (Repeat::List, Element::Record(_)) => quote!(rt::List<'a, #one>),
            (Repeat::List, Element::Enum(_)) => quote!(rt::Labels<'a, #one>),
            (Repeat::List, _) => quote!(rt::Numbers<'a, #one>),
            (Repeat::Slots, _) => quote!(rt::Slots<'a, #one>),
        }
    }

    /// The type of the owned value's field.
    pub(super) fn value_type(&self) -> TokenStream {
        let one = owned_element(self.rust_type.element);
        let whole = match self.rust_type.repeat {
            Repeat::Once => one,
            Repeat::Array(count) => array(one, count),
            _ if matches!(self.rust_type.element, Element::Record(_)) => quote!(rt::Vec<#one>),
            Repeat::List | Repeat::Slots => quote!(rt::NumberVec<#one>),
        };
        optional(self.is_optional(), whole)
    }

    /// The type of the borrowing value's field, whose elements are of type `one`.
    pub(super) fn borrowing_type(&self, one: TokenStream) -> TokenStream {
        let whole = match self.rust_type.repeat {
            Repeat::Once => one,
            Repeat::Array(count) => array(one, count),
            Repeat::List | Repeat::Slots => quote!(&'a [#one]),
        };
        optional(self.is_optional(), whole)
    }

    /// Whether the getter gives what the value holds.
    pub(super) fn is_plain_data(&self) -> bool {
        let RustType { element, repeat } = self.rust_type;
        matches!(repeat, Repeat::Once | Repeat::Array(_))
            && !matches!(element, Element::Bytes | Element::Text | Element::Record(_))
    }
}

/// Picks, by the shape of `record`, among expressions for a slot's definitions. `otherwise` is for a shape with none.
pub(super) fn by_shape(
    record: &TokenStream,
    branches: Vec<(Shapes, TokenStream)>,
    otherwise: Option<TokenStream>,
) -> TokenStream {
    let mut branches = branches.into_iter().rev();
    let last = otherwise.or_else(|| branches.next().map(|(_, last)| last)).unwrap_or_default();
    let chain = branches.fold((last, false), |(rest, is_chain), (shapes, value)| {
        let (shapes, rest) = (literals::shapes(shapes), if is_chain { rest } else { quote!({ #rest }) });
        (quote!(if #record.is(#shapes) { #value } else #rest), true)
    });
    chain.0
}

fn optional(is_optional: bool, inner: TokenStream) -> TokenStream {
    if is_optional { quote!(Option<#inner>) } else { inner }
}

fn array(element: TokenStream, count: u32) -> TokenStream {
    let count = decimal(count);
    quote!([#element; #count])
}

/// An element's type where bytes and text are borrowed.
pub(super) fn borrowed_element(element: Element) -> TokenStream {
    match element {
        Element::Bytes => quote!(&'a [u8]),
        Element::Text => quote!(&'a rt::BStr),
        _ => owned_element(element),
    }
}

pub(super) fn owned_element(element: Element) -> TokenStream {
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
    fn name(&self) -> &'static str {
        self.name
    }

    fn shapes(&self) -> Shapes {
        self.shapes
    }

    fn doc(&self) -> &'static str {
        self.doc
    }

    fn rust_type(definitions: &[Self]) -> Option<RustType> {
        RustType::of_fields(definitions)
    }

    fn is_shown(&self) -> bool {
        !matches!(self.role, Role::Constant | Role::RecordLength)
    }

    fn is_given(&self) -> bool {
        matches!(self.role, Role::Plain | Role::Tally | Role::Computed(_))
    }

    fn can_be_left(&self) -> bool {
        self.overlaps || matches!(self.role, Role::Computed(_))
    }
}

impl Definition for Member {
    fn name(&self) -> &'static str {
        self.name
    }

    fn shapes(&self) -> Shapes {
        self.shapes
    }

    fn doc(&self) -> &'static str {
        self.doc
    }

    fn rust_type(definitions: &[Self]) -> Option<RustType> {
        RustType::of_members(definitions)
    }

    fn is_shown(&self) -> bool {
        true
    }

    fn is_given(&self) -> bool {
        true
    }

    fn can_be_left(&self) -> bool {
        false
    }
}
