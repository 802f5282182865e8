//! The tests that follow from a spec.

use gpuspec_core::Record;
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::interface::Interface;
use super::literals::{decimal, descriptor};
use crate::model::Spec;
use crate::names;

/// A module of tests for a format that is a module of `parent`.
pub fn tests(spec: &Spec, parent: &syn::Path) -> TokenStream {
    let (format, name) = (spec.format, spec.format.name);
    let (module, tests) = (names::ident(name), format_ident!("{name}_spec"));
    let interface = Interface::of(spec);
    let records = format.records.iter().map(|record| self::record(spec, &interface, record));
    let enums = format.enums.iter().map(|labels| {
        let test = format_ident!("{}_snapshot", names::snake(labels.name).trim_end_matches('_'));
        let (layout, snapshot) = (descriptor(labels.name), format!("{name}.{}", labels.name));
        let in_rust = interface.labels(labels).map(|own| own.to_string()).unwrap_or_default();
        quote! {
            #[test]
            fn #test() {
                super::snapshot(#snapshot, &(testing::enum_snapshot(&format::FORMAT, &format::layout::#layout) + #in_rust));
            }
        }
    });
    let whole = format!("{name}.whole-format");
    let registers = (!format.registers.is_empty()).then(|| {
        let snapshot = format!("{name}.all-registers");
        quote!(#[test] fn registers() { super::snapshot(#snapshot, &testing::registers_snapshot(&format::FORMAT)); })
    });
    let dispatch = format.stream.map(|_| {
        quote! {
            #[test]
            fn dispatch() {
                testing::dispatch_agrees(&format::FORMAT, |bytes, generation, engine| testing::dispatched::<format::Packet>(bytes, generation, engine));
            }
        }
    });
    quote! {
        #[allow(unused_imports)]
        mod #tests {
            use ::gpuspec_core::rt::{self, testing};
            use #parent::#module as format;

            #[test]
            fn whole_format() {
                super::snapshot(#whole, &testing::format_snapshot(&format::FORMAT));
            }

            #(#records)*
            #(#enums)*
            #registers
            #dispatch
        }
    }
}

fn record(spec: &Spec, interface: &Interface<'_>, record: &'static Record) -> TokenStream {
    let (layout, view) = (descriptor(record.name), names::ident(&names::view(record.name)));
    let test = |what: &str| format_ident!("{}_{what}", names::snake(record.name).trim_end_matches('_'));
    let (snapshot_test, round_trip_test, examples_test) = (test("snapshot"), test("round_trip"), test("examples"));
    let snapshot = format!("{}.{}", spec.format.name, record.name);
    let in_rust = interface.record(record).map(|own| own.to_string()).unwrap_or_default();
    let typed = match spec.is_typed(record) {
        true => quote!(Some(|bytes, generation| testing::typed::<format::#view>(bytes, generation))),
        false => quote!(None),
    };
    let examples: Vec<_> = (spec.examples.iter().filter(|example| example.record.id == record.id))
        .map(|example| {
            let (generation, bytes, values) =
                (decimal(example.generation.0), Literal::byte_string(&example.bytes), &example.values);
            quote!(testing::example(&format::layout::#layout, #typed, rt::Generation(#generation), #bytes, #values);)
        })
        .collect();
    let examples = (!examples.is_empty()).then(|| quote!(#[test] fn #examples_test() { #(#examples)* }));
    quote! {
        #[test]
        fn #snapshot_test() {
            super::snapshot(#snapshot, &(testing::record_snapshot(&format::FORMAT, &format::layout::#layout) + #in_rust));
        }

        #[test]
        fn #round_trip_test() {
            testing::round_trip(&format::layout::#layout, #typed);
        }

        #examples
    }
}
