//! The table of a format's counters, with the kernels that sum them.

use gpuspec_core::counters::Bank;
use gpuspec_core::{Bits, Format, Record, ShapeId, Shapes};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::literals::{self, bits, descriptor, index};

/// The counters of one shape of a record. Shapes and records that agree on them share a kernel.
#[derive(Default, PartialEq)]
struct Kernel {
    banks: Vec<Bank>,
    runs: Vec<Run>,
    /// The offset just past the last counter.
    end: usize,
}

/// One field's counters.
#[derive(PartialEq)]
struct Run {
    low: Bits,
    high: &'static [Bits],
    count: usize,
    bank: usize,
    first: usize,
}

pub(super) fn counters(format: &Format) -> TokenStream {
    let (mut kernels, mut entries) = (Vec::new(), Vec::new());
    for record in format.records {
        for (kernel, shapes) in kernels_of(record) {
            let name = format_ident!("Kernel{}", place_of(&mut kernels, kernel));
            let (record, shapes) = (descriptor(record.name), literals::shapes(shapes));
            entries.push(quote!(rt::counters::Counters::new::<#name>(&layout::#record, #shapes)));
        }
    }
    if entries.is_empty() {
        return TokenStream::new();
    }
    let kernels = kernels.iter().enumerate().map(|(number, kernel)| kernel.tokens(number));
    quote! {
        /// Sums the counters of each record that has some.
        pub static COUNTERS: &[rt::counters::Counters] = {
            #(#kernels)*
            &[#(#entries),*]
        };
    }
}

/// Each arrangement of counters that a record has, and the shapes that have it.
fn kernels_of(record: &Record) -> impl Iterator<Item = (Kernel, Shapes)> {
    let (mut kernels, mut shapes) = (Vec::new(), Vec::<Vec<ShapeId>>::new());
    for shape in Shapes::first(record.shapes.len()).iter() {
        let place = place_of(&mut kernels, Kernel::of(record, shape));
        shapes.resize(kernels.len(), Vec::new());
        shapes[place].push(shape);
    }
    kernels.into_iter().zip(shapes.into_iter().map(Shapes::from_iter)).filter(|(kernel, _)| !kernel.runs.is_empty())
}

/// The index of `item` in `list`, to which it is added if it is new.
fn place_of<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

impl Kernel {
    fn of(record: &Record, shape: ShapeId) -> Self {
        let (mut kernel, mut names) = (Self::default(), Vec::new());
        for (field, counter) in record.fields_of(shape).filter_map(|field| Some((field, field.counter?))) {
            let (first, count) = (counter.first as usize, field.count.unwrap_or(1) as usize);
            let bank = place_of(&mut names, counter.bank);
            kernel.banks.resize(names.len(), Bank { name: counter.bank, slots: 0 });
            kernel.banks[bank].slots = kernel.banks[bank].slots.max(first + count);
            kernel.runs.push(Run { low: field.bits, high: field.high, count, bank, first });
            kernel.end = kernel.end.max(field.end());
        }
        kernel
    }

    fn tokens(&self, number: usize) -> TokenStream {
        let (name, end) = (format_ident!("Kernel{number}"), index(self.end));
        let banks = self.banks.iter().map(|bank| {
            let (name, slots) = (bank.name, index(bank.slots));
            quote!(rt::counters::Bank { name: #name, slots: #slots })
        });
        let (starts, steps, finishes): (Vec<_>, Vec<_>, Vec<_>) =
            self.runs.iter().enumerate().map(|(number, run)| run.statements(number)).collect();
        quote! {
            struct #name;

            impl rt::counters::Kernel for #name {
                const BANKS: &[rt::counters::Bank] = &[#(#banks),*];

                #[cfg_attr(not(debug_assertions), inline(always))]
                fn add<'a>(slots: &mut [u64], offsets: &[usize], first: &'a [u8], rest: impl Iterator<Item = &'a [u8]>) {
                    #(#starts)*
                    let first = &first[..#end];
                    let mut old = first;
                    for new in rest {
                        let new = &new[..#end];
                        #(#steps)*
                        old = new;
                    }
                    #(#finishes)*
                }
            }
        }
    }
}

impl Run {
    /// What comes before the loop over the records, inside it and after it.
    fn statements(&self, number: usize) -> (TokenStream, TokenStream, TokenStream) {
        let (field, sums) = (format_ident!("FIELD{number}"), format_ident!("sums{number}"));
        let (low, high) = (bits(self.low), self.high.iter().copied().map(bits));
        let (count, bank, first) = (index(self.count), index(self.bank), index(self.first));
        let start = quote! {
            const #field: rt::Field = rt::Field { bits: #low, high: &[#(#high),*], ..rt::Field::PLAIN };
            let mut #sums = rt::counters::Sums::<#count>::ZERO;
        };
        let finish = quote!(#sums.finish(&#field, first, old, &mut slots[offsets[#bank]..][#first..]););
        (start, quote!(#sums.add(&#field, old, new);), finish)
    }
}
