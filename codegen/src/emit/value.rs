//! The owned value of a record: how a view makes one, and how it encodes.

use gpuspec_core::{Computed, Field, Item, Kind, Length, MOST_RIGID, Member, Record, Role, Shapes};
use proc_macro2::TokenStream;
use quote::quote;

use super::literals::{self, decimal, descriptor, hex};
use super::slots::{self, Definition, Slot, optional};
use super::{docs, generation_parameter, view};
use crate::model::Spec;
use crate::names;
use crate::rust_type::{Element, Repeat, has_leftovers};

/// The fields and members of one record.
struct Parts<'r> {
    record: &'r Record,
    fields: Vec<Slot<Field>>,
    members: Vec<Slot<Member>>,
}

pub(super) fn value(spec: &Spec, record: &Record) -> TokenStream {
    let parts = Parts { record, fields: slots::fields(record), members: slots::members(record) };
    let (name, view) = (names::ident(&names::camel(record.name)), names::ident(&names::view(record.name)));
    let (parameter, generation) = generation_parameter(spec.format);
    let (declarations, copies, write) = (parts.declarations(spec), parts.copies(), parts.write());
    let doc = docs::lines(&format!("An owned `{}`, to edit and encode. [`{view}`] has the layout.", record.name));
    let (derive_default, default) = match parts.default() {
        None => (quote!(Default,), quote!()),
        Some(fields) => {
            (quote!(), quote!(impl Default for #name { #[inline] fn default() -> Self { Self { #fields } } }))
        }
    };
    let (offset_doc, offset, no_offset) = match uses_offset(record) {
        true => (docs::lines("`offset` is its place in the file."), quote!(offset: u64), quote!(0)),
        false => Default::default(),
    };
    let placed = view::is_placed(spec, record).then(|| {
        quote! {
            impl rt::Put for #name {
                #[inline]
                fn put(&self, fixed: &mut rt::Fixed<'_>, field: &rt::Field, index: u32) {
                    fixed.placed(field, index, self);
                }
            }
        }
    });
    let inline = super::forced_inline();
    let rigid =
        rigid_size(record).map(literals::index).map(|size| quote!(const RIGID_SIZE: Option<usize> = Some(#size);));
    quote! {
        #doc
        #[derive(Clone, Debug, #derive_default PartialEq)]
        pub struct #name {
            #declarations
        }

        #default

        impl #name {
            /// Appends the record to `out`, or nothing if a value does not fit.
            #[inline]
            pub fn encode(&self, #parameter out: &mut rt::Vec<u8>) -> Result<(), rt::Error> {
                rt::Encode::append(self, #generation, out)
            }
        }

        impl rt::Encode for #name {
            #rigid

            #inline
            fn write(&self, generation: rt::Generation, out: &mut impl rt::Sink) -> Result<(), rt::Failure> {
                #write
            }
        }

        #placed

        impl #view<'_> {
            /// Copies the record.
            #offset_doc
            #[inline]
            pub fn to_value(&self, #offset) -> #name {
                #name { #copies }
            }
        }

        impl rt::Own for #view<'_> {
            type Owned = #name;

            #[inline(always)]
            fn own(self) -> #name {
                self.to_value(#no_offset)
            }
        }
    }
}

/// Whether copying the record needs to know its place in the file.
pub(super) fn uses_offset(record: &Record) -> bool {
    record.fields.iter().any(|field| matches!(field.role, Role::Computed(Computed { offset: 1.., .. })))
}

fn rigid_size(record: &Record) -> Option<usize> {
    let member_size = |member: &Member| match member.item {
        _ if member.length != Length::Single || member.is_padded() => None,
        Item::Record(held) => rigid_size(held),
        _ => member.stride.map(|stride| stride as usize),
    };
    let shape_size = |shape| {
        Some(record.shape(shape).size as usize + record.members_of(shape).map(member_size).sum::<Option<usize>>()?)
    };
    let mut sizes = Shapes::first(record.shapes.len()).iter().map(shape_size);
    let first = sizes.next()??;
    (record.lengths.is_empty() && first <= MOST_RIGID && sizes.all(|size| size == Some(first))).then_some(first)
}

fn is_given(field: &Field) -> bool {
    Slot::is_given(field)
}

/// Whether the value's field is an `Option`: some shape lacks it, or it may be left to others.
fn is_optional(slot: &Slot<Field>) -> bool {
    !slot.is_everywhere(is_given)
        || slot.definitions.iter().any(|field| field.overlaps || matches!(field.role, Role::Computed(_)))
}

impl Parts<'_> {
    fn given_fields(&self) -> impl Iterator<Item = &Slot<Field>> {
        self.fields.iter().filter(|slot| slot.definitions.iter().any(is_given))
    }

    fn declarations(&self, spec: &Spec) -> TokenStream {
        fn declare<T: Definition>(spec: &Spec, record: &Record, slot: &Slot<T>, is_optional: bool) -> TokenStream {
            let gens = docs::gens_of(record, slot.shapes(|_| true));
            let doc = docs::summary(spec.format, slot.doc(), &format!("`{}`.", slot.name), gens, record.gens);
            let (name, field_type) = (slot.ident(), optional(is_optional, slot.owned_type()));
            quote!(#doc pub #name: #field_type,)
        }
        let fields = self.given_fields().map(|slot| declare(spec, self.record, slot, is_optional(slot)));
        let members = self.members.iter().map(|slot| declare(spec, self.record, slot, !slot.is_everywhere(|_| true)));
        let leftovers = has_leftovers(self.record).then(|| {
            quote! {
                /// Reserved bits, unusual padding and surplus bytes.
                pub leftovers: rt::Leftovers,
            }
        });
        fields.chain(members).chain(leftovers).collect()
    }

    /// The fields of `Default::default`, unless deriving it does the same.
    fn default(&self) -> Option<TokenStream> {
        const LONGEST_DERIVED_ARRAY: u32 = 32;
        let special = |slot: &Slot<Field>| {
            let (at, field) = slot.placed().next().filter(|_| !is_optional(slot))?;
            let preset = hex(field.preset);
            let one =
                if field.preset == 0 { quote!(Default::default()) } else { quote!(rt::Scalar::from_raw(#preset, #at)) };
            match field.count {
                Some(count) if field.preset != 0 || count > LONGEST_DERIVED_ARRAY => {
                    Some(quote!(::core::array::from_fn(|_| #one)))
                }
                _ => (field.preset != 0).then_some(one),
            }
        };
        self.given_fields().find_map(special)?;
        let fields = self.given_fields().map(|slot| (slot.ident(), special(slot)));
        let others =
            self.members.iter().map(Slot::ident).chain(has_leftovers(self.record).then(|| names::ident("leftovers")));
        let assign = |(name, value): (_, Option<_>)| {
            let value = value.unwrap_or(quote!(Default::default()));
            quote!(#name: #value,)
        };
        Some(fields.chain(others.map(|name| (name, None))).map(assign).collect())
    }

    /// The fields of `to_value`'s result.
    fn copies(&self) -> TokenStream {
        fn copy<T: Definition>(slot: &Slot<T>, borrowed: TokenStream) -> TokenStream {
            let name = slot.ident();
            if slot.is_plain_data() { quote!(#name: #borrowed,) } else { quote!(#name: rt::Own::own(#borrowed),) }
        }
        let fields = self.given_fields().map(|slot| copy(slot, self.field_copy(slot)));
        let members = self.members.iter().map(|slot| {
            let name = slot.ident();
            copy(slot, quote!(self.#name()))
        });
        fields.chain(members).chain(has_leftovers(self.record).then(|| self.leftovers_copy())).collect()
    }

    fn field_copy(&self, slot: &Slot<Field>) -> TokenStream {
        let name = slot.ident();
        if slot.definitions.iter().all(|field| matches!(field.role, Role::Plain | Role::Tally)) {
            return if is_optional(slot) && slot.is_everywhere(is_given) {
                quote!(Some(self.#name()))
            } else {
                quote!(self.#name())
            };
        }
        let value_type = slot.borrowed_type();
        let branches = slot.placed().filter(|(_, field)| is_given(field)).map(|(at, field)| {
            let Role::Computed(computed) = field.role else {
                return (field.shapes, quote!(self.parsed.get::<Option<#value_type>>(#at)));
            };
            let count = computed
                .member
                .map(|(member, _)| names::ident(&names::snake(member)))
                .map_or(quote!(0), |member| quote!(self.#member.count));
            let offset = if computed.offset > 0 { quote!(offset) } else { quote!(0) };
            (field.shapes, quote!(self.parsed.stored(#at, #count, #offset)))
        });
        view::by_shape(&quote!(self.parsed), branches.collect(), None)
    }

    fn leftovers_copy(&self) -> TokenStream {
        let layout = descriptor(self.record.name);
        let texts =
            self.fields.iter().flat_map(Slot::placed).filter(|(_, field)| field.kind == Kind::Text).map(|(at, _)| at);
        let members = self.members.iter().filter_map(|slot| {
            let ((at, _), name) = (slot.placed().find(|(_, member)| member.is_padded())?, slot.ident());
            Some(quote!(.and_member(#at, self.#name)))
        });
        quote!(leftovers: rt::Leftovers::of(&layout::#layout, &self.parsed) #(.and_text(#texts, &self.parsed))* #(#members)*,)
    }

    /// The body of `Encode::write`.
    fn write(&self) -> TokenStream {
        let (layout, view) = (descriptor(self.record.name), names::ident(&names::view(self.record.name)));
        let size = decimal(self.record.shapes.iter().map(|shape| shape.size).max().unwrap_or(0));
        let leftovers =
            if has_leftovers(self.record) { quote!(&self.leftovers) } else { quote!(rt::Leftovers::none()) };
        let narrowings = self.narrowings();
        let candidates = if narrowings.is_empty() { quote!(candidates) } else { quote!(mut candidates) };
        let (puts, rest) = (self.puts(), literals::option(self.sequence_size()));
        let fixed = if puts.is_empty() { quote!(fixed) } else { quote!(mut fixed) };
        let (members, computed) = (self.members.iter().map(append), self.computed());
        quote! {
            let #candidates = rt::Candidates::new(&layout::#layout, generation);
            #(#narrowings)*
            candidates.encode(out, <#view as rt::Decode>::choose, #[cfg_attr(not(debug_assertions), inline(always))] |shape, out| {
                let mut zeros = [0; #size];
                let #fixed = rt::Fixed::new(&layout::#layout, shape, generation, #leftovers, &mut zeros);
                #puts
                let mut writer = fixed.append(out, #rest)?;
                #(#members)*
                writer.close()?;
                #computed
                Ok(())
            })
        }
    }

    /// The size of the sequence, where the record's length follows from it before it is written.
    fn sequence_size(&self) -> Option<TokenStream> {
        let Record { lengths, members, .. } = self.record;
        match (members, self.members.first()) {
            ([], _) => Some(quote!(0)),
            ([rest @ Member { length: Length::Rest, stride: Some(stride), .. }], Some(slot)) => {
                let (contents, stride) = (contents(slot), decimal(*stride));
                let is_plain = !rest.is_padded() && lengths.iter().all(|rule| rule.sum.terms.len() <= 1);
                is_plain.then(|| quote!(#stride * <[_]>::len(#contents)))
            }
            _ => None,
        }
    }

    fn narrowings(&self) -> Vec<TokenStream> {
        fn narrow<T: Definition>(slot: &Slot<T>, shapes: Shapes) -> TokenStream {
            let (field, name, shapes) = (slot.ident(), slot.name, literals::shapes(shapes));
            quote!(candidates.narrow(self.#field.is_some(), #name, #shapes)?;)
        }
        let fields = self
            .given_fields()
            .filter(|slot| !slot.is_everywhere(is_given))
            .map(|slot| narrow(slot, slot.shapes(is_given)));
        let members = self
            .members
            .iter()
            .filter(|slot| !slot.is_everywhere(|_| true))
            .map(|slot| narrow(slot, slot.shapes(|_| true)));
        fields.chain(members).collect()
    }

    fn puts(&self) -> TokenStream {
        let (mut presets, mut puts, mut confirmations) = (TokenStream::new(), TokenStream::new(), TokenStream::new());
        for slot in &self.fields {
            let name = slot.ident();
            for (at, field) in slot.placed() {
                presets.extend(
                    (field.preset != 0 && (field.role == Role::Constant || is_optional(slot)))
                        .then(|| quote!(fixed.preset(#at);)),
                );
                puts.extend(is_given(field).then(|| quote!(fixed.put(#at, &self.#name);)));
                confirmations.extend(field.overlaps.then(|| quote!(fixed.confirm(#at, &self.#name);)));
            }
        }
        quote!(#presets #puts #confirmations)
    }

    fn computed(&self) -> TokenStream {
        let placements = self.fields.iter().flat_map(|slot| slot.placed().map(move |placed| (slot.ident(), placed)));
        let write = |(name, (at, field)): (_, (_, &Field))| {
            let Role::Computed(computed) = field.role else { return None };
            let named = self.members.iter().find(|slot| computed.member.is_some_and(|(member, _)| member == slot.name));
            let count = named.map(contents).map_or(quote!(0), |contents| quote!(<[_]>::len(#contents)));
            Some(quote!(writer.computed(#at, self.#name.is_some(), #count, 0)?;))
        };
        placements.filter_map(write).collect()
    }
}

/// A member's items as a slice. One that is `None` in a shape that has it takes its default.
fn contents(slot: &Slot<Member>) -> TokenStream {
    let name = slot.ident();
    let is_single =
        slot.rust_type.repeat == Repeat::Once && !matches!(slot.rust_type.element, Element::Bytes | Element::Text);
    match (slot.is_everywhere(|_| true), is_single) {
        (true, true) => quote!(::core::slice::from_ref(&self.#name)),
        (true, false) => quote!(&self.#name),
        (false, true) => quote!(::core::slice::from_ref(self.#name.as_ref().unwrap_or(&Default::default()))),
        (false, false) => quote!(self.#name.as_ref().map_or(&[], |items| items.as_slice())),
    }
}

fn append(slot: &Slot<Member>) -> TokenStream {
    let contents = contents(slot);
    let (method, contents) = match (slot.rust_type.element, slot.rust_type.repeat) {
        (Element::Bytes | Element::Text, _) => (quote!(bytes), contents),
        (Element::Record(_), Repeat::Once) => (quote!(record), quote!(&#contents[0])),
        (Element::Record(_), _) => (quote!(records), contents),
        _ => (quote!(numbers), contents),
    };
    slot.placed().map(|(at, _)| quote!(writer.#method(#at, #contents)?;)).collect()
}
