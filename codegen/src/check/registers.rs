//! Takes registers and their layouts through their steps.

use gpuspec_core::{Gens, Record, Register};

use super::lower::context::Lowering;
use super::lower::definitions::Settings;
use super::lower::drafts;
use super::parts::collect::{all, leak};
use super::read::scalars;
use super::{records, rules};
use crate::syntax::{RegisterSpec, Text};

/// The registers, by rising address.
pub fn build_all(cx: &mut Lowering<'_>) -> &'static [Register] {
    let mut registers: Vec<(Text, Register)> = Vec::new();
    for defined in cx.definitions.registers.iter() {
        let (name, specs) = (defined.name, defined.spec);
        let Some(gens) = all(specs.iter().map(|spec| cx.gens(spec.span(), cx.lineup.all, spec.at))) else {
            continue;
        };
        if cx.exclusive(name, specs.iter().map(|spec| spec.at).zip(gens.iter().copied())).is_none() {
            continue;
        }
        let has_many_layouts = specs.iter().filter(|spec| spec.fields.is_some()).count() > 1;
        for (spec, gens) in specs.iter().zip(gens) {
            let oldest = cx.lineup.text(Gens::from_iter(gens.lowest()));
            let layout_name =
                if has_many_layouts { name.with(format!("{name}_{}", oldest.to_uppercase())) } else { name };
            registers
                .extend(register(cx, name, layout_name, spec, gens, defined.file).map(|register| (name, register)));
        }
    }
    registers.sort_by_key(|(_, register)| register.address);
    rules::registers_distinct::check(&registers, &cx.lineup, cx.errors);
    leak(registers.into_iter().map(|(_, register)| register))
}

fn register<'a>(
    cx: &mut Lowering<'a>,
    name: Text,
    layout_name: Text,
    spec: &'a RegisterSpec,
    gens: Gens,
    file: Settings,
) -> Option<Register> {
    scalars::flag(spec.correction, cx.errors);
    let doc = scalars::doc(spec.doc);
    let layout = match (spec.r#type, &spec.fields) {
        (None, None) => None,
        (Some(type_name), None) => Some(shared_layout(cx, type_name, gens)?),
        (None, Some(fields)) => {
            let record = Record { name: layout_name.as_str(), label: name.as_str(), doc, ..Record::PLAIN };
            let draft = drafts::register(cx, layout_name, record, fields, gens, file)?;
            let layouts = records::lay_out(cx, &draft)?;
            Some(records::add(cx, &draft, &layouts, file.typed)?)
        }
        (Some(type_name), Some(_)) => return cx.errors.error(type_name, "give `type` or `fields`, not both"),
    };
    if layout.is_some_and(|layout| !layout.accepts_anything()) {
        return cx.errors.error(spec.r#type.unwrap_or(name), "a register's layout has only fields, and no `const`");
    }
    let address = spec.address.or_else(|| cx.errors.error(spec.at, "`address` is missing"))?;
    let address = scalars::number(address, 0..=u32::MAX, cx.errors)?;
    Some(Register { name: name.as_str(), address, gens: cx.lineup.tidy(gens), layout, doc })
}

fn shared_layout(cx: &mut Lowering<'_>, name: Text, gens: Gens) -> Option<&'static Record> {
    let record = cx.record(name)?;
    match gens - record.gens {
        Gens::NONE => Some(record),
        missing => {
            let missing = cx.lineup.text(missing);
            cx.errors.error(name, format_args!("`{name}` does not exist in {missing}, where the register does"))
        }
    }
}
