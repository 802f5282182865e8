//! Named addresses and their layouts.

use gpuspec_core::text::did_you_mean;
use gpuspec_core::{Gens, Record, Register};

use super::definitions::Settings;
use super::positions::Origin;
use super::records::{Draft, LayerSpec};
use super::{Checker, all, leak, scalars};
use crate::syntax::{RegisterSpec, Text};

impl<'a> Checker<'a> {
    pub(super) fn registers(&mut self) -> &'static [Register] {
        let mut registers: Vec<(Text, Register)> = Vec::new();
        for defined in self.definitions.registers.iter() {
            let (name, specs) = (defined.name, defined.spec);
            let Some(gens) = all(specs.iter().map(|spec| self.gens(spec.span(), self.all_gens, spec.at))) else {
                continue;
            };
            if self.exclusive(name, specs.iter().map(|spec| spec.at).zip(gens.iter().copied())).is_none() {
                continue;
            }
            let has_many_layouts = specs.iter().filter(|spec| spec.fields.is_some()).count() > 1;
            for (spec, gens) in specs.iter().zip(gens) {
                let oldest = self.gens_text(Gens::from_iter(gens.lowest()));
                let layout_name =
                    if has_many_layouts { name.with(format!("{name}_{}", oldest.to_uppercase())) } else { name };
                registers.extend(
                    self.register(name, layout_name, spec, gens, defined.file).map(|register| (name, register)),
                );
            }
        }
        registers.sort_by_key(|(_, register)| register.address);
        for neighbours in registers.chunk_by(|(_, a), (_, b)| a.address == b.address) {
            (1..neighbours.len()).for_each(|index| self.address_is_free(&neighbours[index], &neighbours[..index]));
        }
        leak(registers.into_iter().map(|(_, register)| register))
    }

    fn address_is_free(&mut self, (name, register): &(Text, Register), earlier: &[(Text, Register)]) {
        if let Some((first, other)) = earlier.iter().find(|(_, other)| other.gens.meets(register.gens)) {
            let message = format!(
                "`{name}` and `{first}` are both at {:#x}{}",
                register.address,
                self.for_gens(other.gens & register.gens)
            );
            self.errors.clash(*name, message, *first, "the other is here");
        }
    }

    fn register(
        &mut self,
        name: Text,
        layout_name: Text,
        spec: &'a RegisterSpec,
        gens: Gens,
        file: Settings,
    ) -> Option<Register> {
        scalars::flag(spec.correction, self.errors);
        let doc = scalars::doc(spec.doc);
        let layout = match (spec.r#type, &spec.fields) {
            (None, None) => None,
            (Some(type_name), None) => Some(self.shared_layout(type_name, gens)?),
            (None, Some(fields)) => {
                let origin = Origin { byte: 0, big_endian: file.big_endian, implies_word: true };
                let common =
                    self.layer(LayerSpec { at: name, fields: Some(fields), ..LayerSpec::default() }, origin, gens)?;
                let record = Record {
                    name: layout_name.as_str(),
                    label: name.as_str(),
                    doc,
                    words: self.words,
                    ..Record::PLAIN
                };
                let draft = Draft {
                    name: layout_name,
                    record,
                    common,
                    variants: Vec::new(),
                    length: None,
                    least: 4,
                    writes: &[],
                };
                let layouts = self.layouts(&draft)?;
                Some(self.add(&draft, &layouts, file.typed)?)
            }
            (Some(type_name), Some(_)) => return self.errors.error(type_name, "give `type` or `fields`, not both"),
        };
        if layout.is_some_and(|layout| !layout.accepts_anything()) {
            return self
                .errors
                .error(spec.r#type.unwrap_or(name), "a register's layout has only fields, and no `const`");
        }
        let address = spec.address.or_else(|| self.errors.error(spec.at, "`address` is missing"))?;
        Some(Register {
            name: name.as_str(),
            address: scalars::number(address, 0..=u32::MAX, self.errors)?,
            gens: self.tidy(gens),
            layout,
            doc,
        })
    }

    fn shared_layout(&mut self, name: Text, gens: Gens) -> Option<&'static Record> {
        if self.definitions.records.get(&name).is_none() {
            let hint = did_you_mean(&name, self.definitions.records.names());
            return self.errors.error(name, format_args!("`{name}` is not one of `records`{hint}"));
        }
        let record = self.named_record(name)?;
        match gens - record.gens {
            Gens::NONE => Some(record),
            missing => {
                let missing = self.gens_text(missing);
                self.errors.error(name, format_args!("`{name}` does not exist in {missing}, where the register does"))
            }
        }
    }
}
