//! Enums, and other numbers that depend on the generation.

use gpuspec_core::{Enum, Gens, Label, text};

use super::context::Lowering;
use crate::check::parts::collect::{all, leak};
use crate::check::read::{names, scalars};
use crate::names::shouty;
use crate::syntax::{Many, Named, Text, ValueSpec};

/// A label's or an opcode's number in some generations.
pub struct Numbered {
    pub at: Text,
    pub value: u64,
    pub gens: Gens,
    pub doc: &'static str,
}

pub fn all_of(cx: &mut Lowering<'_>) -> &'static [&'static Enum] {
    let enums = leak(cx.definitions.enums.iter().map(|defined| {
        let labels = labels(cx, defined.spec);
        &*Box::leak(Box::new(Enum { name: defined.name.as_str(), labels }))
    }));
    cx.enums = enums.iter().map(|&labels| (labels.name, labels)).collect();
    enums
}

fn labels(cx: &mut Lowering<'_>, specs: &Named<Many<ValueSpec>>) -> &'static [Label] {
    let (mut labels, mut rust_names) = (Vec::new(), Vec::with_capacity(specs.len()));
    for (name, values) in specs.iter() {
        if text::integer(name).is_some() {
            cx.errors.report(*name, format_args!("the label `{name}` would read as a number in a dump; add a letter"));
        } else if names::is_name(*name, cx.errors) {
            rust_names.push((*name, shouty(name)));
            let values = numbered(cx, *name, values, u32::MAX.into(), cx.lineup.all).unwrap_or_default();
            labels.extend(values.iter().map(|Numbered { value, gens, doc, .. }| Label {
                name: name.as_str(),
                value: *value as u32,
                gens: cx.lineup.tidy(*gens),
                doc,
            }));
        }
    }
    names::unique(rust_names, cx.errors);
    labels.sort_by_key(|label| label.value);
    labels.leak()
}

/// The numbers up to `most` that `name` has within `outer`.
pub fn numbered(
    cx: &mut Lowering<'_>,
    name: Text,
    specs: &[ValueSpec],
    most: u64,
    outer: Gens,
) -> Option<Vec<Numbered>> {
    let values = all(specs.iter().map(|spec| {
        let gens = cx.gens(spec.span(), outer, spec.at);
        let at = spec.value.or_else(|| cx.errors.error(spec.at, "`value` is missing"))?;
        Some(Numbered {
            at,
            value: scalars::number(at, 0..=most, cx.errors)?,
            gens: gens?,
            doc: scalars::doc(spec.doc),
        })
    }))?;
    cx.exclusive(name, values.iter().map(|value| (value.at, value.gens)))?;
    Some(values)
}
