//! How a value encodes: the plan of each shape, and where each of its fields goes.

use gpuspec_core::{Computed, Field, Gens, Item, MOST_RIGID, Member, Record, Role, Shapes};
use proc_macro2::TokenStream;
use quote::quote;

use super::literals::{self, decimal, descriptor, hex, index};
use super::slots::{Definition, Slot};
use super::target::Target;
use super::value::{Form, ValueType};
use super::view;
use crate::emit::plan::{self, Run, ShapePlan};
use crate::names;
use crate::rust_type::{Element, LeftoversType, Repeat};

pub(super) fn encoder(value: &ValueType<'_>) -> TokenStream {
    let ValueType { target, record, .. } = *value;
    let ((parameters, own_type), layout) = (value.generic(), descriptor(record.name));
    let (methods, with_items) = (methods(target, plan::uses_offset(record)), with_items(value));
    let rigid_size = plan::constant_size(record).filter(|&size| size <= MOST_RIGID).map(index);
    let rigid_size = rigid_size.map(|size| quote!(const RIGID_SIZE: Option<usize> = Some(#size);));
    let opener = opener(target).filter(|_| plan::uses_offset(record));
    let plans = plan::shapes(record, target.gens);
    let shapes = plans.iter().enumerate().map(|(index, plan)| attempt(plan, &plans[index + 1..]));
    let (fields, members, computed) = (fields(value), members(value), computed(value));
    let leftovers = (value.leftovers() == Some(LeftoversType::Leftovers)).then(|| {
        quote!(
            #[inline(always)]
            fn leftovers(&self) -> &rt::Leftovers {
                &self.leftovers
            }
        )
    });
    let reads_back = reads_back(record);
    let packet =
        target.usage(record).is_packet.then(|| quote!(impl #parameters rt::PacketOf<Packet<'static>> for #own_type {}));
    let placed = target.usage(record).is_placed.then(|| {
        let numbers = index(plan::fixed_numbers(record));
        quote! {
            impl #parameters rt::Put for #own_type {
                const NUMBERS: usize = #numbers;

                #[inline(always)]
                fn put(&self, packer: &mut rt::Packer<'_>, field: &rt::Field, index: u32) -> bool {
                    packer.placed(field, index, self)
                }
            }
        }
    });
    quote! {
        impl #parameters #own_type {
            #methods
            #with_items
        }

        #[allow(unused_variables)]
        impl #parameters rt::Pack for #own_type {
            const RECORD: &'static rt::Record = &layout::#layout;
            #rigid_size
            #opener

            #[inline(always)]
            fn shapes(encoder: &mut rt::Encoder<'_, impl rt::Pack, impl rt::Sink>, generation: rt::Generation) -> bool {
                #(#shapes)||*
            }

            #fields
            #members
            #computed
            #leftovers
            #reads_back
        }

        #packet
        #placed
    }
}

/// The public ways to encode. A record that `uses_offset` has to be told its place, unless a `Vec` shows it.
pub(super) fn methods(target: &Target<'_>, uses_offset: bool) -> TokenStream {
    let (parameter, generation) = target.generation_parameter();
    let mut methods = quote! {
        /// Encodes into the start of `out`, and gives the number of elements written. After an error, `out` is as it was.
        #[inline(always)]
        pub fn encode_into(&self, #parameter out: &mut [impl rt::Unit]) -> Result<usize, rt::Error> {
            rt::Encode::fill(self, #generation, None, out)
        }
    };
    methods.extend(uses_offset.then(|| {
        quote! {
            /// As `encode_into`, for a record that will stand `offset` bytes into its file.
            #[inline(always)]
            pub fn encode_at(&self, #parameter offset: u64, out: &mut [impl rt::Unit]) -> Result<usize, rt::Error> {
                rt::Encode::fill(self, #generation, Some(offset), out)
            }
        }
    }));
    methods.extend(target.has_alloc().then(|| {
        quote! {
            /// Appends the record to `out`, or nothing if a value does not fit.
            #[inline(always)]
            pub fn encode(&self, #parameter out: &mut rt::Vec<u8>) -> Result<(), rt::Error> {
                rt::Encode::append(self, #generation, out)
            }
        }
    }));
    methods
}

/// The constant that names the record with which a file starts.
pub(super) fn opener(target: &Target<'_>) -> Option<TokenStream> {
    let first = descriptor(target.format.stream?.first?.name);
    Some(quote!(const OPENER: Option<&'static rt::Record> = Some(&layout::#first);))
}

fn with_items(value: &ValueType<'_>) -> Option<TokenStream> {
    let ([slot], Form::Borrowing) = (&value.members[..], value.form) else { return None };
    let (element @ Element::Record(_), Repeat::List) = (slot.rust_type.element, slot.rust_type.repeat) else {
        return None;
    };
    let item = value.element_type(element);
    let items = quote!(impl ExactSizeIterator<Item = #item> + Clone);
    slot.is_everywhere(|_| true).then(|| {
        quote! {
            /// The same value, with `items` in place of its list. They are made as they are encoded.
            #[inline(always)]
            pub fn with_items(self, items: #items) -> rt::WithItems<Self, #items> {
                rt::WithItems::new(self, items)
            }
        }
    })
}

/// Checks that neither another variant nor another packet's header would take the bytes.
fn reads_back(record: &Record) -> Option<TokenStream> {
    let view = names::ident(&names::view(record.name));
    let chosen = record.has_variants.then(|| quote!(<#view as rt::Decode>::choose(head, generation) == Some(shape)));
    let unclaimed = record.rivals.iter().map(|tests| {
        let holds = view::holds(tests.iter().map(|test| test.bits.range().end).max().unwrap_or(0), tests);
        quote!(!(#holds))
    });
    let conditions: Vec<_> = chosen.into_iter().chain(unclaimed).collect();
    conditions.first()?;
    Some(quote! {
        #[inline(always)]
        fn reads_back(shape: rt::ShapeId, head: &[u8], generation: rt::Generation) -> bool {
            #(#conditions)&&*
        }
    })
}

fn attempt(plan: &ShapePlan, later: &[ShapePlan]) -> TokenStream {
    let later =
        literals::shapes(later.iter().filter(|next| next.gens.meets(plan.gens)).map(|next| next.shape).collect());
    let (span, shape, constants) = (index(plan.span), decimal(plan.shape.0), literals::bytes(&plan.constants()));
    let (is_measured, tested_after) = (plan.is_measured, index(plan.tested_after));
    let gens = (plan.gens != Gens::ALL).then(|| literals::gens(plan.gens)).into_iter();
    quote! {
        #(#gens.has(generation) &&)* encoder.shape::<#span>(&rt::ShapePlan {
            shape: rt::ShapeId(#shape),
            later: #later,
            constants: #constants,
            is_measured: #is_measured,
            tested_after: #tested_after,
        })
    }
}

/// Steps that each give a `bool`, by the shapes that take them.
struct Steps {
    every_shape: Shapes,
    groups: Vec<(Shapes, Vec<TokenStream>)>,
}

impl Steps {
    fn new(value: &ValueType<'_>) -> Self {
        Self { every_shape: value.target.shapes(value.record), groups: Vec::new() }
    }

    fn add(&mut self, shapes: Shapes, step: TokenStream) {
        let shapes = shapes & self.every_shape;
        match self.groups.iter_mut().find(|(known, _)| *known == shapes) {
            Some((_, steps)) => steps.push(step),
            None => self.groups.push((shapes, vec![step])),
        }
    }

    /// Refuses a value for a field or member in the shapes that lack it.
    fn add_absence<T: Definition>(&mut self, slot: &Slot<T>) {
        if !slot.is_everywhere(T::is_given) {
            let (name, field) = (slot.name, slot.ident());
            self.add(self.every_shape - slot.shapes(T::is_given), quote!(packer.lacks(#name, self.#field.is_some())));
        }
    }

    /// Statements that return `false` at the first step that fails.
    fn statements(&self) -> TokenStream {
        // Tools recurse into a chain of `&&`, so it cannot be of any length.
        const LONGEST_CHAIN: usize = 32;
        let chains =
            self.groups.iter().flat_map(|(shapes, steps)| steps.chunks(LONGEST_CHAIN).map(|some| (*shapes, some)));
        let statement = |(shapes, steps): (Shapes, &[TokenStream])| {
            let shapes = (shapes != self.every_shape).then(|| literals::shapes(shapes)).into_iter();
            quote!(if #(#shapes.has(shape) &&)* !(#(#steps)&&*) { return false; })
        };
        chains.map(statement).collect()
    }
}

fn fields(value: &ValueType<'_>) -> TokenStream {
    let (mut absences, mut puts) = (Steps::new(value), Steps::new(value));
    value.members.iter().for_each(|slot| absences.add_absence(slot));
    for slot in &value.fields {
        absences.add_absence(slot);
        let name = slot.ident();
        for (at, field) in slot.placed().filter(|(_, field)| field.is_given()) {
            let step = match plan::run(value.record, field) {
                Some(Run { byte, size, mask }) => {
                    let method = if field.overlaps { quote!(shared) } else { quote!(number) };
                    let (byte, size, mask) = (index(byte), index(size), hex(mask));
                    quote!(packer.#method(#at, self.#name, #byte, #size, #mask))
                }
                None => quote!(packer.put(#at, &self.#name)),
            };
            puts.add(field.shapes, step);
        }
    }
    if value.leftovers() == Some(LeftoversType::ReservedBits) {
        for shape in puts.every_shape.iter() {
            let Run { size, mask, .. } = plan::reserved_run(value.record.shape(shape));
            let (size, mask) = (index(size), hex(mask));
            puts.add(Shapes::only(shape), quote!(packer.reserved(self.leftovers, #size, #mask)));
        }
    }
    let (absences, puts, inline) = (absences.statements(), puts.statements(), literals::forced_inline());
    quote! {
        #inline
        fn fields(&self, shape: rt::ShapeId, packer: &mut rt::Packer<'_>) -> bool {
            #absences
            #puts
            true
        }
    }
}

fn members(value: &ValueType<'_>) -> Option<TokenStream> {
    value.members.first()?;
    let appends = value.members.iter().flat_map(|slot| {
        slot.placed().map(|(at, member)| {
            let method = match (slot.rust_type.element, member.item) {
                (Element::Bytes | Element::Text, _) => quote!(bytes),
                (Element::Record(_), _) => quote!(records),
                (Element::Enum(_), _) | (_, Item::Leb128(_)) => quote!(scalars),
                _ => quote!(numbers),
            };
            let contents = contents(slot);
            quote!(writer.#method(#at, #contents)?;)
        })
    });
    let inline = literals::forced_inline();
    Some(quote! {
        #inline
        fn members(&self, writer: &mut rt::Writer<'_, impl rt::Sink>) -> Result<(), rt::Error> {
            #(#appends)*
            Ok(())
        }
    })
}

/// A member's items as a slice. One that is `None` in a shape that has it takes its default.
fn contents(slot: &Slot<Member>) -> TokenStream {
    let name = slot.ident();
    let is_single =
        slot.rust_type.repeat == Repeat::Once && !matches!(slot.rust_type.element, Element::Bytes | Element::Text);
    match (slot.is_optional(), is_single) {
        (false, true) => quote!(::core::slice::from_ref(&self.#name)),
        (false, false) => quote!(&self.#name[..]),
        (true, true) => quote!(::core::slice::from_ref(self.#name.as_ref().unwrap_or(&Default::default()))),
        (true, false) => quote!(self.#name.as_ref().map_or(&[][..], |items| &items[..])),
    }
}

fn computed(value: &ValueType<'_>) -> Option<TokenStream> {
    let mut stages = [(); Computed::STAGES as usize].map(|()| Steps::new(value));
    for slot in &value.fields {
        for (at, field) in slot.placed() {
            let Field { role: Role::Computed(computed), .. } = field else { continue };
            let named = value.members.iter().find(|slot| computed.member.is_some_and(|(name, _)| name == slot.name));
            let count =
                named.map(contents).map_or(quote!(0), |contents| quote!(items.unwrap_or(<[_]>::len(#contents))));
            let name = slot.ident();
            let step = quote!((self.#name.is_some() || packer.compute(#at, size, offset, #count)));
            stages[usize::from(computed.stage())].add(field.shapes, step);
        }
    }
    stages.iter().find(|steps| !steps.groups.is_empty())?;
    let (statements, inline) =
        (TokenStream::from_iter(stages.iter().map(Steps::statements)), literals::forced_inline());
    Some(quote! {
        #inline
        #[allow(unused_parens)]
        fn computed(
            &self,
            shape: rt::ShapeId,
            packer: &mut rt::Packer<'_>,
            size: usize,
            offset: Option<u64>,
            items: Option<usize>,
        ) -> bool {
            #statements
            true
        }
    })
}
