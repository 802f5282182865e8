//! Enums, and other numbers that depend on the generation.

use gpuspec_core::{Enum, Gens, Label, text};

use super::{Checker, all, leak, naming, scalars};
use crate::names;
use crate::syntax::{Many, Named, Text, ValueSpec};

/// A label's or an opcode's number in some generations.
pub(super) struct Numbered {
    pub(super) at: Text,
    pub(super) value: u64,
    pub(super) gens: Gens,
    pub(super) doc: &'static str,
}

impl Checker<'_> {
    pub(super) fn enums(&mut self) -> &'static [&'static Enum] {
        let enums = leak(self.definitions.enums.iter().map(|defined| {
            let labels = self.labels(defined.spec);
            &*Box::leak(Box::new(Enum { name: defined.name.as_str(), labels }))
        }));
        self.enums = enums.iter().map(|&labels| (labels.name, labels)).collect();
        enums
    }

    fn labels(&mut self, specs: &Named<Many<ValueSpec>>) -> &'static [Label] {
        let (mut labels, mut rust_names) = (Vec::new(), Vec::with_capacity(specs.len()));
        for (name, values) in specs.iter() {
            if text::integer(name).is_some() {
                self.errors
                    .report(*name, format_args!("the label `{name}` would read as a number in a dump; add a letter"));
            } else if naming::is_name(*name, self.errors) {
                rust_names.push((*name, names::shouty(name)));
                let values = self.numbered(*name, values, u32::MAX.into(), self.all_gens).unwrap_or_default();
                labels.extend(values.iter().map(|Numbered { value, gens, doc, .. }| Label {
                    name: name.as_str(),
                    value: *value as u32,
                    gens: self.tidy(*gens),
                    doc,
                }));
            }
        }
        naming::unique(rust_names, self.errors);
        labels.sort_by_key(|label| label.value);
        labels.leak()
    }

    /// The numbers up to `most` that `name` has within `outer`.
    pub(super) fn numbered(
        &mut self,
        name: Text,
        specs: &[ValueSpec],
        most: u64,
        outer: Gens,
    ) -> Option<Vec<Numbered>> {
        let values = all(specs.iter().map(|spec| {
            let gens = self.gens(spec.span(), outer, spec.at);
            let at = spec.value.or_else(|| self.errors.error(spec.at, "`value` is missing"))?;
            Some(Numbered {
                at,
                value: scalars::number(at, 0..=most, self.errors)?,
                gens: gens?,
                doc: scalars::doc(spec.doc),
            })
        }))?;
        self.exclusive(name, values.iter().map(|value| (value.at, value.gens)))?;
        Some(values)
    }
}
