//! Enums, opcodes, sizes and registers, as macros. A C enum could not hold all their values.

use std::collections::HashMap;

use gpuspec_core::{Engines, Entry, Field, Format, Generation, Register, Role};
use heck::ToShoutySnakeCase;

use super::code::{Code, number};
use super::namespace::{Namespace, Origin};
use super::record::CRecord;
use crate::emit::plan::{self, Run};

fn define(code: &mut Code, names: &mut Namespace, name: String, origin: Origin, value: impl std::fmt::Display) {
    code.line(format_args!("#define {} {value}", names.declare(name, origin)));
}

pub(super) fn enums(code: &mut Code, format: &Format, generation: Generation, names: &mut Namespace) {
    for labels in format.enums.iter().filter(|labels| labels.labels.iter().any(|label| label.gens.has(generation))) {
        code.blank();
        code.comment(labels.name);
        for label in labels.labels.iter().filter(|label| label.gens.has(generation)) {
            let name = format!("{}_{}", names.prefix.upper(labels.name), label.name.to_shouty_snake_case());
            code.comment(label.doc);
            define(code, names, name, Origin::new("label", label.name).of(labels.name), number(label.value) + "u");
        }
    }
}

/// A record's size if it has only one, and its keys if it is the packet of this `entry`.
pub(super) fn of_record(code: &mut Code, c: &CRecord, entry: Option<&Entry>, names: &mut Namespace) {
    let (name, origin) = (c.prefix.constant(c.record), Origin::record(c.record));
    if let Some(Entry { key: Some(key), tests, .. }) = entry {
        define(code, names, format!("{name}_OPCODE"), origin, number(*key) + "u");
        for test in tests.iter().filter(|test| test.low == test.high) {
            let is_key = |field: &Field| field.in_header && field.role == Role::Constant;
            if c.record.fields.iter().any(|field| field.name == test.name && is_key(field)) {
                let name = format!("{name}_OPCODE_{}", test.name.to_shouty_snake_case());
                define(code, names, name, origin, number(test.low) + "u");
            }
        }
    }
    let size = c.plans[0].size;
    if c.plans.iter().all(|plan| plan.size == size && c.record.members_of(plan.shape).next().is_none()) {
        define(code, names, format!("{name}_SIZE"), origin, format_args!("{size}u"));
    }
}

pub(super) fn registers(code: &mut Code, format: &Format, generation: Generation, names: &mut Namespace) {
    for base in format.engine_bases.iter().filter(|base| base.gens.has(generation)) {
        let engine = format.engines[usize::from(base.engine.0)];
        let name = names.prefix.upper(&format!("engine_base_{engine}"));
        define(code, names, name, Origin::new("engine", engine), format_args!("{:#x}u", base.address));
    }
    let registers = format.registers.iter().filter(|register| register.gens.has(generation));
    let mut by_name: HashMap<&str, Vec<&Register>> = HashMap::new();
    for register in registers.clone() {
        by_name.entry(register.name).or_default().push(register);
    }
    for namesakes in registers.filter_map(|register| by_name.remove(register.name)) {
        let first = namesakes[0];
        let name = format!("{}_{}", names.prefix.upper("reg"), first.name.to_shouty_snake_case());
        code.blank();
        code.comment(first.doc);
        let is_alike = |other: &&Register| (other.layout, other.write_index) == (first.layout, first.write_index);
        let are_alike = namesakes.iter().all(is_alike);
        for register in &namesakes {
            for name in by_engine(format, register, &name, namesakes.len() > 1) {
                let origin = Origin::new("register", register.name);
                define(code, names, name.clone(), origin, format_args!("{:#x}u", register.address));
                if !are_alike {
                    contents(code, register, &name, generation, names);
                }
            }
        }
        if are_alike {
            contents(code, first, &name, generation, names);
        }
    }
}

/// The names of a register's address: one for each of its engines, if other engines have their own.
fn by_engine(format: &Format, register: &Register, name: &str, is_one_of_several: bool) -> Vec<String> {
    if !is_one_of_several {
        return vec![name.to_owned()];
    }
    let engines = (register.engines & Engines::first(format.engines.len())).iter();
    engines.map(|engine| format!("{name}__{}", format.engines[usize::from(engine.0)].to_shouty_snake_case())).collect()
}

/// Two underscores keep the field `B_C` of the register `A` apart from the field `C` of `A_B`.
fn contents(code: &mut Code, register: &Register, name: &str, generation: Generation, names: &mut Namespace) {
    if register.write_index != 0 {
        let origin = Origin::new("register", register.name);
        define(code, names, format!("{name}__WRITE_INDEX"), origin, format_args!("{}u", register.write_index));
    }
    let Some(layout) = register.layout else { return };
    let (shapes, suffix) = (layout.shapes_in(generation), if register.words == 1 { "u" } else { "ull" });
    for field in layout.fields.iter().filter(|field| field.shapes.meets(shapes)) {
        let Some(Run { byte, mask, .. }) = plan::run(layout, field) else { continue };
        let shift = 8 * byte as u32 + mask.trailing_zeros();
        if shift + mask.count_ones() <= 32 * u32::from(register.words) {
            let name = format!("{name}__{}", field.name.to_shouty_snake_case());
            let origin = Origin::new("field", field.name).of(register.name);
            define(code, names, format!("{name}_SHIFT"), origin, shift);
            define(code, names, format!("{name}_MASK"), origin, format_args!("{:#x}{suffix}", mask << (8 * byte)));
        }
    }
}
