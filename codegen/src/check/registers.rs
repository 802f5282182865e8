//! Takes registers and their layouts through their steps.

use gpuspec_core::{EngineBase, Engines, Gens, Record, Register};

use super::lower::context::Lowering;
use super::lower::definitions::Defined;
use super::lower::{drafts, registers};
use super::parts::collect::{all, leak};
use super::read::scalars;
use super::{records, rules};
use crate::syntax::{Many, RegisterSpec, Text};

/// The registers, by rising address, and at one address those of the fewest engines first.
pub fn build_all(cx: &mut Lowering<'_>, bases: &[EngineBase]) -> &'static [Register] {
    let mut registers: Vec<(Text, Register)> = Vec::new();
    for defined in cx.definitions.registers.iter() {
        let built = build(cx, defined, bases).unwrap_or_default();
        registers.extend(built.into_iter().map(|register| (defined.name, register)));
    }
    registers.sort_by_key(|(_, register)| (register.address, register.engines.0.count_ones()));
    rules::registers_distinct::addresses(&registers, &cx.lineup, cx.errors);
    leak(registers.into_iter().map(|(_, register)| register))
}

/// Each definition of one name, at each of its addresses.
fn build<'a>(
    cx: &mut Lowering<'a>,
    defined: &Defined<'a, Many<RegisterSpec>>,
    bases: &[EngineBase],
) -> Option<Vec<Register>> {
    let (name, specs) = (defined.name, defined.spec);
    let drafts = all(specs.iter().map(|spec| {
        let (gens, engines) =
            (cx.gens(spec.span(), cx.lineup.all, spec.at), cx.engine_set(spec.engines.as_deref(), spec.at));
        let (name, doc) = (name.as_str(), scalars::doc(spec.doc));
        Some((spec.at, Register { name, doc, gens: gens?, engines: engines?, ..Register::PLAIN }))
    }))?;
    rules::registers_distinct::definitions(name, &drafts, &cx.lineup, cx.errors)?;
    let mut built = Vec::new();
    for (spec, (_, draft)) in specs.iter().zip(drafts) {
        let register = with_layout(cx, defined, spec, draft);
        built.extend(register.and_then(|register| registers::placed(cx, register, spec, bases)).unwrap_or_default());
    }
    Some(built)
}

fn with_layout<'a>(
    cx: &mut Lowering<'a>,
    defined: &Defined<'a, Many<RegisterSpec>>,
    spec: &'a RegisterSpec,
    register: Register,
) -> Option<Register> {
    scalars::flag(spec.correction, cx.errors);
    let write_index = scalars::optional_number(spec.write_index, 0..=15, cx.errors)?.unwrap_or(0) as u8;
    let words = scalars::optional_number(spec.words, 1..=2, cx.errors)?;
    let layout = match (spec.r#type, &spec.fields) {
        (None, None) => None,
        (Some(type_name), None) => Some(shared_layout(cx, type_name, register.gens)?),
        (None, Some(fields)) => {
            let name = layout_name(cx, defined, &register);
            let record = Record { name: name.as_str(), label: register.name, doc: register.doc, ..Record::PLAIN };
            let mut draft = drafts::register(cx, name, record, fields, register.gens, defined.file)?;
            draft.least = 4 * words.unwrap_or(1);
            let layouts = records::lay_out(cx, &draft)?;
            Some(records::add(cx, &draft, &layouts, defined.file.typed)?)
        }
        (Some(type_name), Some(_)) => return cx.errors.error(type_name, "give `type` or `fields`, not both"),
    };
    if layout.is_some_and(|layout| !layout.accepts_anything()) {
        return cx
            .errors
            .error(spec.r#type.unwrap_or(defined.name), "a register's layout has only fields, and no `const`");
    }
    let shapes = layout.iter().flat_map(|layout| layout.shapes).filter(|shape| shape.gens.meets(register.gens));
    let size = shapes.map(|shape| shape.size).max().unwrap_or(0);
    if words.is_some_and(|words| size > 4 * words) {
        return cx.errors.error(spec.words?, format_args!("the register's layout has {size} bytes"));
    }
    let words = words.unwrap_or(size.div_ceil(4).clamp(1, 2)) as u8;
    Some(Register { layout, words, write_index, ..register })
}

/// The register's name and, if it has several layouts, the first generation and engine of this one.
fn layout_name(cx: &Lowering<'_>, defined: &Defined<'_, Many<RegisterSpec>>, register: &Register) -> Text {
    if defined.spec.iter().filter(|spec| spec.fields.is_some()).count() == 1 {
        return defined.name;
    }
    let generation = register.gens.lowest().and_then(|oldest| cx.lineup.generations.get(usize::from(oldest.0)));
    let engine = register.engines.lowest().filter(|_| register.engines != Engines::ALL);
    let engine = engine.map(|engine| &cx.lineup.engines[usize::from(engine.0)]);
    let suffix: String = generation.into_iter().chain(engine).map(|name| format!("_{}", name.to_uppercase())).collect();
    defined.name.with(format!("{}{suffix}", register.name))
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
