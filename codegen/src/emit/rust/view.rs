//! The borrowed view of a record.

use gpuspec_core::{Choice, Field, Gens, Item, Member, Record, Test, describe};
use proc_macro2::TokenStream;
use quote::quote;

use super::docs;
use super::literals::{self, descriptor, hex, index};
use super::slots::{Definition, Slot, by_shape};
use super::target::Target;
use crate::emit::plan::{self, Check};
use crate::names;
use crate::rust_type::{Element, Repeat};

pub(super) fn view(target: &Target<'_>, record: &Record) -> TokenStream {
    let (view, layout) = (names::ident(&names::view(record.name)), descriptor(record.name));
    let (parameter, generation) = target.generation_parameter();
    let (fields, members) = (target.fields(record), target.members(record));
    let spans: Vec<_> = members.iter().map(Slot::ident).collect();
    let field_getters = fields.iter().filter_map(|slot| field_getter(target, record, slot));
    let member_getters = members.iter().map(|slot| member_getter(target, record, slot));
    let shapes = target.shapes(record);
    let choices =
        record.choices.iter().filter(|choice| shapes.has(choice.shape)).map(|choice| self::choice(record, choice));
    let passes = members.iter().map(pass);
    let cursor = if members.is_empty() { quote!(cursor) } else { quote!(mut cursor) };
    let (doc, placed) = (docs::record(target.format, record), placed(target, record));
    let inline = literals::forced_inline();
    let size =
        element_size(target, record).map(literals::decimal).map(|size| quote!(const SIZE: Option<u32> = Some(#size);));
    quote! {
        #doc
        #[derive(Clone, Copy, Debug)]
        // With all views laid out alike, the optimiser can join a `match` on packets to the one that made them.
        #[repr(C)]
        pub struct #view<'a> {
            parsed: rt::Parsed<'a>,
            #(#spans: rt::Span<'a>,)*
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
            #[allow(unused_variables)]
            fn choose(head: &[u8], generation: rt::Generation) -> Option<rt::ShapeId> {
                #(#choices)*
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

/// The statement that returns a choice's shape if the choice holds.
fn choice(record: &Record, choice: &Choice) -> TokenStream {
    let (gens, shape) = (record.shape(choice.shape).gens, literals::decimal(choice.shape.0));
    let gens = (gens != Gens::ALL).then(|| literals::gens(gens)).into_iter();
    let holds = holds(choice.needs as usize, choice.tests);
    quote!(if #(#gens.has(generation) &&)* #holds { return Some(rt::ShapeId(#shape)); })
}

/// Whether `head` has at least `needs` bytes and passes `tests`.
pub(super) fn holds(needs: usize, tests: &[Test]) -> TokenStream {
    let checks = plan::checks(tests).into_iter().map(|check| match check {
        Check::Word { byte, mask, value } => {
            let (byte, mask, value) = (index(byte), hex(mask), hex(value));
            quote!(rt::word_at(head, #byte) & #mask == #value)
        }
        Check::Range(test) => {
            let (bits, low, high) = (literals::bits(test.bits), hex(test.low), hex(test.high));
            quote!(#bits.is_within(head, #low, #high))
        }
    });
    let length = (needs > 0).then(|| index(needs)).map(|needs| quote!(head.len() >= #needs));
    let all: Vec<_> = length.into_iter().chain(checks).collect();
    if all.is_empty() { quote!(true) } else { quote!(#(#all)&&*) }
}

/// The stride of the lists that hold a record, if all have the same.
fn element_size(target: &Target<'_>, record: &Record) -> Option<u32> {
    let strides = &target.usage(record).strides;
    strides.first()?.filter(|&first| strides.iter().all(|&stride| stride == Some(first)))
}

fn placed(target: &Target<'_>, record: &Record) -> Option<TokenStream> {
    let view = names::ident(&names::view(record.name));
    target.usage(record).is_placed.then(|| {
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

fn field_getter(target: &Target<'_>, record: &Record, slot: &Slot<Field>) -> Option<TokenStream> {
    let shown = Field::is_shown;
    let branches: Vec<_> = slot
        .placed()
        .filter(|(_, field)| shown(field))
        .map(|(at, field)| (field.shapes, quote!(self.parsed.get(#at))))
        .collect();
    let first = slot.definitions().find(|field| shown(field))?;
    let (name, getter_type) = (slot.ident(), slot.getter_type());
    let fallback = format!("At {}.", describe::position(first));
    let doc = docs::part(target, record, slot.doc(), &fallback, slot.shapes(shown));
    // Getting an `Option` tests the shape by itself, so the last branch needs no test.
    let body = by_shape(&quote!(self.parsed), branches, None);
    Some(quote!(#doc #[inline] pub fn #name(&self) -> #getter_type { #body }))
}

fn member_getter(target: &Target<'_>, record: &Record, slot: &Slot<Member>) -> TokenStream {
    let (name, is_optional) = (slot.ident(), !slot.is_everywhere(|_| true));
    let method = match (slot.rust_type.element, slot.rust_type.repeat) {
        (Element::Bytes, _) => quote!(bytes),
        (Element::Text, _) => quote!(text),
        (Element::Record(_), Repeat::Once) => quote!(record),
        (Element::Record(_), Repeat::Slots) => quote!(slots),
        (Element::Record(_), _) => quote!(list),
        (Element::Enum(_), Repeat::Once) => quote!(scalar),
        (Element::Enum(_), _) => quote!(labels),
        (_, Repeat::Once) => quote!(number),
        _ => quote!(numbers),
    };
    let branches = slot.placed().map(|(at, member)| {
        let method = if let Item::Leb128(_) = member.item { &quote!(scalar) } else { &method };
        let value = quote!(self.parsed.#method(#at, self.#name));
        (member.shapes, if is_optional { quote!(Some(#value)) } else { value })
    });
    let body = by_shape(&quote!(self.parsed), branches.collect(), is_optional.then(|| quote!(None)));
    let fallback = slot
        .definitions()
        .take(1)
        .map(|first| format!("`{}`.", describe::member_type(record, first)))
        .collect::<String>();
    let doc = docs::part(target, record, slot.doc(), &fallback, slot.shapes(|_| true));
    let getter_type = slot.getter_type();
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
