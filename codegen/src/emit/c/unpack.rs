//! A record's `unpack`.

use gpuspec_core::{Choice, Field, Kind};

use super::code::{Code, all_of, any_of, grouped, number};
use super::namespace::{Namespace, Origin};
use super::record::{CRecord, CSlot, ReservedRun};
use super::sequence::CMember;
use super::words::{Subscript, Words, count_up, framed_size};
use super::{computed, numbers};
use crate::emit::plan::ShapePlan;

pub(super) fn functions(code: &mut Code, c: &CRecord, names: &mut Namespace) {
    let mut signature = |suffix: String, input: &str| {
        let name = names.declare(format!("{}_unpack{suffix}", c.name), Origin::record(c.record));
        format!("GPUSPEC_FUNCTION size_t {name}({input}, size_t size, struct {} *v)", c.name)
    };
    if c.plans.len() > 1 {
        for (variant, plan) in (1..).zip(&c.plans) {
            code.function(signature(format!("_variant{variant}"), "const uint8_t *bytes"), |code| shape(code, c, plan));
        }
    }
    code.function(signature(String::new(), "const void *in"), |code| {
        code.line("const uint8_t *bytes = (const uint8_t *)in;");
        if let Some(rule) = c.record.length_rule(c.generation) {
            code.line(format_args!("size = {};", framed_size(rule)));
        }
        if let [only] = &c.plans[..] {
            let choices = c.record.choices.iter().filter(|choice| choice.shape == only.shape);
            if choices.clone().all(|choice| !choice.tests.is_empty()) {
                code.refuse(format_args!("!{}", grouped(&any_of(&Vec::from_iter(choices.map(condition))))));
            }
            return shape(code, c, only);
        }
        code.line(format_args!("static const struct {} defaults = {}_DEFAULTS;", c.name, c.prefix.constant(c.record)));
        code.line("*v = defaults;");
        for choice in c.record.choices {
            if let Some(index) = c.plans.iter().position(|plan| plan.shape == choice.shape) {
                let call = format!("return {}_unpack_variant{}(bytes, size, v);", c.name, index + 1);
                code.wrapped(&format!("if ({})", condition(choice)), [call], "");
            }
        }
        code.line("return 0;");
    });
}

fn condition(choice: &Choice) -> String {
    let mut conditions = Vec::from_iter((choice.needs > 0).then(|| format!("size >= {}", choice.needs)));
    conditions.extend(Words::Input(choice.needs as usize).conditions(choice.tests));
    all_of(&conditions)
}

fn shape(code: &mut Code, c: &CRecord, plan: &ShapePlan) {
    let members = Vec::from_iter(c.record.members_of(plan.shape).map(|member| CMember::new(c, member)));
    if plan.size > 0 {
        code.refuse(format_args!("size < {}", plan.size));
        code.line(format_args!("uint32_t w[{}];", plan.words.len()));
        code.line(format_args!("gpuspec_read(w, bytes, {});", plan.size));
    } else if members.is_empty() {
        code.line("(void)bytes;");
        code.line("(void)size;");
    }
    for (field, slot) in c.fields(plan) {
        read_field(code, c, field, slot);
    }
    for slot in c.slots.iter().filter(|slot| slot.is_optional && slot.shapes.has(plan.shape)) {
        code.line(format_args!("v->_has_{} = true;", slot.name));
    }
    for ReservedRun { index, word, count, mask } in c.reserved_runs(plan) {
        let keep = |step: &str| format!("v->_reserved[{index}{step}] = w[{word}{step}] & {};", number(mask));
        if count == 1 { code.line(keep("")) } else { code.block(count_up(count), |code| code.line(keep(" + i"))) }
    }

    let mut end = plan.size.to_string();
    if !members.is_empty() {
        code.line(format_args!("size_t at = {end};"));
        members.iter().for_each(|member| member.read(code));
        end = "at".to_owned();
    }
    if c.has_surplus {
        code.line(format_args!("v->_surplus.bytes = bytes + {end};"));
        code.line(format_args!("v->_surplus.count = size - {end};"));
    }
    let size = if c.has_surplus { "size" } else { &end };
    computed::fields(c, plan, size).iter().for_each(|field| field.compare(code));
    code.line(format_args!("return {size};"));
}

fn read_field(code: &mut Code, c: &CRecord, field: &Field, slot: &CSlot) {
    Subscript::each(code, field, |code, subscript| {
        let (member, at, size) = (subscript.of(&slot.value()), subscript.byte(field.bits), field.bits.size);
        match field.kind {
            Kind::Record(held) => {
                code.refuse(format_args!("{}_unpack(bytes + {at}, {size}, &{member}) == 0", c.prefix.tag(held)));
            }
            Kind::Bytes => code.line(format_args!("gpuspec_copy({member}, bytes + {at}, {size});")),
            Kind::Text => code.line(format_args!("*gpuspec_copy({member}, bytes + {at}, {size}) = 0;")),
            _ => {
                let read = |shift| Words::Loaded.read(&subscript.pieces(field), shift);
                code.line(format_args!("{member} = {};", numbers::value(field, slot.is_flag(), read)));
            }
        }
    });
}
