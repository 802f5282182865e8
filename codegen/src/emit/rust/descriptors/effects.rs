//! Registers, and the rules that say what a record writes and points to.

use gpuspec_core::{
    BaseRule, Condition, EngineBase, Engines, Extent, FieldWrite, Gens, MentionRule, PointerRule, Register, WriteForm,
    WriteRule,
};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::tokens::{optional_record, text};
use crate::emit::rust::literals::{self, bits, decimal, gens, hex, index, option, sum, updated};

pub(super) fn register(register: &Register) -> TokenStream {
    updated(
        "Register",
        [
            ("name", text(register.name)),
            ("address", Some(hex(register.address).into_token_stream())),
            ("words", (register.words > 1).then(|| decimal(register.words).into_token_stream())),
            ("gens", (register.gens != Gens::ALL).then(|| gens(register.gens))),
            ("engines", (register.engines != Engines::ALL).then(|| literals::set("Engines", register.engines.0))),
            ("write_index", (register.write_index > 0).then(|| decimal(register.write_index).into_token_stream())),
            ("layout", register.layout.is_some().then(|| optional_record(register.layout))),
            ("doc", text(register.doc)),
        ],
    )
}

pub(super) fn engine_base(base: &EngineBase) -> TokenStream {
    let (engine, gens, address) = (decimal(base.engine.0), gens(base.gens), hex(base.address));
    quote!(rt::EngineBase { engine: rt::Engine(#engine), gens: #gens, address: #address })
}

fn condition(condition: &Condition) -> TokenStream {
    let (shape, gens, tests) = (decimal(condition.shape.0), gens(condition.gens), literals::tests(condition.tests));
    quote!(rt::Condition { shape: rt::ShapeId(#shape), gens: #gens, tests: #tests })
}

fn field_write(write: &FieldWrite) -> TokenStream {
    let (address, value) = (sum(&write.address), bits(write.value));
    quote!(rt::FieldWrite { address: #address, value: #value })
}

pub(super) fn write(rule: &WriteRule) -> TokenStream {
    let form = match rule.form {
        WriteForm::One(only) => {
            let only = field_write(&only);
            quote!(One(#only))
        }
        WriteForm::Run { list, first, step, steps } => {
            let (list, first, step, steps) = (index(list), sum(&first), decimal(step), hex(steps));
            quote!(Run { list: #list, first: #first, step: #step, steps: #steps })
        }
        WriteForm::Each { list, writes } => {
            let (list, writes) = (index(list), writes.iter().map(field_write));
            quote!(Each { list: #list, writes: &[#(#writes),*] })
        }
    };
    let (condition, is_relative) = (condition(&rule.condition), rule.is_relative);
    quote!(rt::WriteRule { condition: #condition, form: rt::WriteForm::#form, is_relative: #is_relative })
}

pub(super) fn mention(rule: &MentionRule) -> TokenStream {
    let (condition, field, address, is_relative) =
        (condition(&rule.condition), rule.field, sum(&rule.address), rule.is_relative);
    quote!(rt::MentionRule { condition: #condition, field: #field, address: #address, is_relative: #is_relative })
}

pub(super) fn pointer(rule: &PointerRule) -> TokenStream {
    let (holder, condition, field, tags) =
        (decimal(rule.holder), condition(&rule.condition), index(rule.field), rule.tags);
    let (base, target) = (option(rule.base.map(|base| quote!(#base))), optional_record(rule.target));
    let extent = match rule.extent {
        Extent::Records(count) => {
            let count = sum(&count);
            quote!(Records(#count))
        }
        Extent::Bytes(size) => {
            let size = sum(&size);
            quote!(Bytes(#size))
        }
        Extent::Unknown => quote!(Unknown),
    };
    quote! {
        rt::PointerRule {
            holder: #holder,
            condition: #condition,
            field: #field,
            base: #base,
            target: #target,
            extent: rt::Extent::#extent,
            tags: &[#(#tags),*],
        }
    }
}

pub(super) fn base(rule: &BaseRule) -> TokenStream {
    let (holder, condition, field, base) =
        (decimal(rule.holder), condition(&rule.condition), index(rule.field), rule.base);
    quote!(rt::BaseRule { holder: #holder, condition: #condition, field: #field, base: #base })
}
