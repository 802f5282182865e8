//! The borrowed view of a record.

use gpuspec_core::{Field, Item, Kind, Member, Record, Role, Shapes, describe};
use proc_macro2::TokenStream;
use quote::quote;

use super::literals::{self, descriptor, index};
use super::slots::{self, Slot, optional};
use super::{docs, generation_parameter};
use crate::model::Spec;
use crate::names;
use crate::rust_type::{Element, Repeat};

pub(super) fn view(spec: &Spec, record: &Record) -> TokenStream {
    let (view, layout) = (names::ident(&names::view(record.name)), descriptor(record.name));
    let (parameter, generation) = generation_parameter(spec.format);
    let (fields, members) = (slots::fields(record), slots::members(record));
    let spans: Vec<_> = members.iter().map(Slot::ident).collect();
    let field_getters = fields.iter().filter_map(|slot| field_getter(spec, record, slot));
    let member_getters = members.iter().map(|slot| member_getter(spec, record, slot));
    let (passes, choices) = (members.iter().map(pass), (0..record.choices.len()).map(index));
    let cursor = if members.is_empty() { quote!(cursor) } else { quote!(mut cursor) };
    let (doc, placed) = (docs::record(spec.format, record), placed(spec, record));
    let inline = super::forced_inline();
    let size =
        element_size(spec, record).map(literals::decimal).map(|size| quote!(const SIZE: Option<u32> = Some(#size);));
    quote! {
        #doc
        #[derive(Clone, Copy, Debug)]
        pub struct #view<'a> {
            #(#spans: rt::Span<'a>,)*
            parsed: rt::Parsed<'a>,
        }

        impl<'a> #view<'a> {
            /// Checks the record at the start of `bytes`.
            #[inline]
            pub fn parse(bytes: &'a [u8], #parameter) -> Result<Self, rt::Error> {
                rt::Decode::read::<true>(bytes, 0, #generation)
            }

            /// The record's bytes.
            #[inline]
            pub fn as_bytes(&self) -> &'a [u8] {
                self.parsed.view().bytes()
            }

            #(#field_getters)*
            #(#member_getters)*
        }

        impl<'a> rt::Decode<'a> for #view<'a> {
            #size

            #inline
            fn choose(bytes: &[u8], generation: rt::Generation) -> Option<rt::ShapeId> {
                #(if let Some(shape) = layout::#layout.try_choice(#choices, bytes, generation) { return Some(shape); })*
                None
            }

            #inline
            fn read<const CHECK: bool>(bytes: &'a [u8], gap: usize, generation: rt::Generation) -> Result<Self, rt::Error> {
                let #cursor = rt::Cursor::open(&layout::#layout, bytes, gap, generation, <Self as rt::Decode>::choose)?;
                Ok(Self { #(#spans: #passes,)* parsed: cursor.close() })
            }

            #[inline(always)]
            fn as_dynamic(&self) -> rt::View<'a> {
                self.parsed.view()
            }
        }

        #placed
    }
}

/// The stride of the lists that hold a record, if all have the same.
fn element_size(spec: &Spec, record: &Record) -> Option<u32> {
    let members = spec.typed_records.iter().flat_map(|holder| holder.members);
    let mut strides = members
        .filter(|member| member.is_list() && member.item == Item::Record(spec.format.records[record.id as usize]))
        .map(|member| member.stride);
    let first = strides.next()?;
    first.filter(|_| strides.all(|stride| stride == first))
}

/// Whether a typed record has this one in its fixed part.
pub(super) fn is_placed(spec: &Spec, record: &Record) -> bool {
    record.accepts_anything()
        && spec
            .typed_records
            .iter()
            .flat_map(|holder| holder.fields)
            .any(|field| matches!(field.kind, Kind::Record(held) if held.id == record.id))
}

fn placed(spec: &Spec, record: &Record) -> Option<TokenStream> {
    let view = names::ident(&names::view(record.name));
    is_placed(spec, record).then(|| {
        quote! {
            impl<'a> rt::Get<'a> for #view<'a> {
                #[inline]
                fn get(record: &rt::Parsed<'a>, field: &rt::Field, index: u32) -> Self {
                    record.placed(field, index)
                }
            }
        }
    })
}

/// Picks, by the record's shape, among expressions for a slot's definitions. `otherwise` is for a shape with none.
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

fn field_getter(spec: &Spec, record: &Record, slot: &Slot<Field>) -> Option<TokenStream> {
    let shown = |field: &Field| !matches!(field.role, Role::Constant | Role::RecordLength);
    let branches: Vec<_> = slot
        .placed()
        .filter(|(_, field)| shown(field))
        .map(|(at, field)| (field.shapes, quote!(self.parsed.get(#at))))
        .collect();
    let first = slot.definitions.iter().find(|field| shown(field))?;
    let (name, getter_type) = (slot.ident(), optional(!slot.is_everywhere(shown), slot.borrowed_type()));
    let fallback = format!("At {}.", describe::position(first));
    let doc = docs::summary(spec.format, slot.doc(), &fallback, docs::gens_of(record, slot.shapes(shown)), record.gens);
    // Getting an `Option` tests the shape by itself, so the last branch needs no test.
    let body = by_shape(&quote!(self.parsed), branches, None);
    Some(quote!(#doc #[inline] pub fn #name(&self) -> #getter_type { #body }))
}

fn member_getter(spec: &Spec, record: &Record, slot: &Slot<Member>) -> TokenStream {
    let (name, is_optional) = (slot.ident(), !slot.is_everywhere(|_| true));
    let method = match (slot.rust_type.element, slot.rust_type.repeat) {
        (Element::Bytes, _) => quote!(bytes),
        (Element::Text, _) => quote!(text),
        (Element::Record(_), Repeat::Once) => quote!(record),
        (Element::Record(_), Repeat::Slots) => quote!(slots),
        (Element::Record(_), _) => quote!(list),
        (_, Repeat::Once) => quote!(number),
        _ => quote!(numbers),
    };
    let branches = slot.placed().map(|(at, member)| {
        let value = quote!(self.parsed.#method(#at, self.#name));
        (member.shapes, if is_optional { quote!(Some(#value)) } else { value })
    });
    let body = by_shape(&quote!(self.parsed), branches.collect(), is_optional.then(|| quote!(None)));
    let fallback = format!("`{}`.", describe::member_type(&slot.definitions[0]));
    let doc =
        docs::summary(spec.format, slot.doc(), &fallback, docs::gens_of(record, slot.shapes(|_| true)), record.gens);
    let getter_type = optional(is_optional, slot.borrowed_type());
    quote!(#doc #[inline] pub fn #name(&self) -> #getter_type { #body })
}

/// Moves the cursor past a member. One that the shape lacks is empty.
fn pass(slot: &Slot<Member>) -> TokenStream {
    let steps = slot.placed().map(|(at, member)| match member.item {
        Item::Record(record) if !member.needs_no_check() => {
            let view = names::ident(&names::view(record.name));
            (member.shapes, quote!(cursor.records::<#view, CHECK>(#at)?))
        }
        _ => (member.shapes, quote!(cursor.member(#at)?)),
    });
    by_shape(&quote!(cursor), steps.collect(), None)
}
