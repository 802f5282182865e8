//! The generated Rust, for reading.

use std::fmt;

use gpuspec_core::text::{did_you_mean, printable};
use syn::{Item, Type};

use crate::emit::{self, Ownership};
use crate::model::Spec;
use crate::names;

/// A name that no spec defines.
#[derive(Clone, Debug)]
pub struct UnknownName(String);

/// The code of every format, or of the format, record, enum or type that is called `name` in a spec or in Rust.
pub fn expand(specs: &[Spec], name: Option<&str>) -> Result<String, UnknownName> {
    let module = |spec: &Spec| {
        let mut file: syn::File = syn::parse2(emit::codecs(spec, Ownership::ViewsAndValues)).ok()?;
        if let Some(name) = name.filter(|name| !name.eq_ignore_ascii_case(spec.format.name)) {
            keep(&mut file.items, &rust_names(spec, name));
        }
        let code = || format!("// The module `{}`.\n\n{}", spec.format.name, spaced(&prettyplease::unparse(&file)));
        (!file.items.is_empty()).then(code)
    };
    let modules: Vec<_> = specs.iter().filter_map(module).collect();
    let Some(name) = name.filter(|_| modules.is_empty()) else { return Ok(modules.join("\n")) };
    let hint = did_you_mean(name, specs.iter().flat_map(|spec| spec_names(spec).chain([spec.format.name])));
    Err(UnknownName(format!("no format, record or enum is called `{}`{hint}", printable(name))))
}

fn spec_names(spec: &Spec) -> impl Iterator<Item = &'static str> {
    let enums = spec.format.enums.iter().map(|labels| labels.name);
    let registers = spec.format.registers.iter().map(|register| register.name);
    spec.format.records.iter().map(|record| record.name).chain(enums).chain(registers)
}

/// The names of the items that belong to `wanted`.
fn rust_names(spec: &Spec, wanted: &str) -> Vec<String> {
    let spellings = |name: &str| {
        let companions = ["view", "view_mut", "ref", "at", "marked"].map(|end| names::camel(&format!("{name}_{end}")));
        [&companions[..], &[names::camel(name), names::shouty(name), names::snake(name)]].concat()
    };
    let is_wanted = |name: &&str| name.eq_ignore_ascii_case(wanted) || spellings(name).iter().any(|own| own == wanted);
    spec_names(spec).filter(is_wanted).flat_map(spellings).chain([wanted.into()]).collect()
}

fn keep(items: &mut Vec<Item>, names: &[String]) {
    let is_named = |ident: &syn::Ident| names.iter().any(|name| syn::ext::IdentExt::unraw(ident) == name);
    items.retain_mut(|item| match item {
        Item::Mod(syn::ItemMod { ident, content: Some((_, items)), .. })
            if !is_named(ident) && (ident == "layout" || ident == "reg") =>
        {
            keep(items, names);
            !items.is_empty()
        }
        Item::Const(syn::ItemConst { ident, .. })
        | Item::Enum(syn::ItemEnum { ident, .. })
        | Item::Mod(syn::ItemMod { ident, .. })
        | Item::Static(syn::ItemStatic { ident, .. })
        | Item::Type(syn::ItemType { ident, .. })
        | Item::Struct(syn::ItemStruct { ident, .. }) => is_named(ident),
        Item::Fn(function) => is_named(&function.sig.ident),
        Item::Impl(block) => matches!(&*block.self_ty, Type::Path(path) if is_named(&path.path.segments[0].ident)),
        _ => false,
    });
}

/// Puts an empty line between items, which the formatter does not.
fn spaced(code: &str) -> String {
    let starts_item =
        |line: &str| ["///", "#[", "pub ", "impl", "fn ", "rt::open"].iter().any(|start| line.starts_with(start));
    let (mut spaced, mut after_item) = (String::new(), false);
    for line in code.lines() {
        if after_item && starts_item(line.trim_start()) {
            spaced.push('\n');
        }
        spaced.extend([line, "\n"]);
        after_item = line.ends_with(['}', ';']) && !line.trim_start().starts_with("///");
    }
    spaced
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for UnknownName {}
