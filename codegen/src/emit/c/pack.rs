//! A record's `pack`. It checks every value before it writes a byte.

use gpuspec_core::{Choice, Test};

use super::code::{Code, all_of, any_of, grouped};
use super::namespace::{Namespace, Origin};
use super::record::CRecord;
use super::sequence::{CMember, store_length};
use super::settled::ConstantBits;
use super::words::{Words, tested_size};
use super::{computed, fixed_part, structs};
use crate::emit::plan::ShapePlan;

pub(super) fn functions(code: &mut Code, c: &CRecord, names: &mut Namespace) {
    let mut signature = |suffix: String| {
        let name = names.declare(format!("{}_pack{suffix}", c.name), Origin::record(c.record));
        format!("GPUSPEC_INLINE size_t {name}(void *out, size_t room, const struct {} *v)", c.name)
    };
    if let [only] = &c.plans[..] {
        return code.function(signature(String::new()), |code| shape(code, c, only, "0"));
    }
    for (variant, plan) in (1..).zip(&c.plans) {
        code.function(signature(format!("_variant{variant}")), |code| shape(code, c, plan, "GPUSPEC_NO_ROOM"));
    }
    code.function(signature(String::new()), |code| {
        code.line(format_args!("size_t size = {}_pack_variant1(out, room, v);", c.name));
        for variant in 2..=c.plans.len() {
            code.line(format_args!("if (size == 0) size = {}_pack_variant{variant}(out, room, v);", c.name));
        }
        code.line("return size == GPUSPEC_NO_ROOM ? 0 : size;");
    });
}

fn shape(code: &mut Code, c: &CRecord, plan: &ShapePlan, no_room: &str) {
    for slot in c.slots.iter().filter(|slot| !slot.shapes.has(plan.shape)) {
        structs::refuse_if_given(code, c, slot);
    }
    let writes = fixed_part::pack(code, c, plan);
    let members = Vec::from_iter(c.record.members_of(plan.shape).map(|member| CMember::new(c, member)));
    let is_measured = !members.is_empty() || c.has_surplus;
    let size = if is_measured { "(size_t)size".to_owned() } else { plan.size.to_string() };
    if is_measured {
        measure(code, c, plan, &members);
    }
    let (late, early): (Vec<_>, _) = computed::fields(c, plan, &size).into_iter().partition(|field| field.needs_bytes);
    early.iter().for_each(|field| field.put(code));
    late.iter().for_each(|field| field.check_kept(code));
    let misreadings = ReadBack { c, plan, constants: ConstantBits::new(c.record, plan), is_measured }.misreadings();
    let is_checked_late = !late.is_empty() || misreadings.iter().any(|condition| condition.contains("bytes"));
    if !is_checked_late {
        misreadings.iter().for_each(|condition| code.refuse(condition));
    }

    code.line(format_args!("if (room < {}) return {no_room};", if is_measured { "size" } else { &size }));
    let write_fixed_part = |code: &mut Code| writes.iter().for_each(|write| code.line(write));
    write_fixed_part(code);
    if is_measured {
        code.line(format_args!("uint8_t *at = (uint8_t *)out + {};", plan.size));
        members.iter().for_each(|member| member.write(code));
        code.line(match c.has_surplus {
            true => "if (v->_surplus.count != 0) gpuspec_copy(at, v->_surplus.bytes, v->_surplus.count);",
            false => "(void)at;",
        });
    }
    if is_checked_late {
        code.line("const uint8_t *bytes = (const uint8_t *)out;");
        for field in late {
            field.put(code);
            write_fixed_part(code);
        }
        misreadings.iter().for_each(|condition| code.refuse(condition));
    }
    code.line(format_args!("return {size};"));
}

/// Works out `size`, and stores every length in `w`.
fn measure(code: &mut Code, c: &CRecord, plan: &ShapePlan, members: &[CMember<'_>]) {
    code.line(format_args!("uint64_t size = {};", plan.size));
    members.iter().for_each(|member| member.measure(code));
    let Some(rule) = c.record.length_rule(c.generation) else { return };
    let finish = |code: &mut Code| {
        if c.has_surplus {
            code.refuse("!gpuspec_is_list(v->_surplus.bytes, v->_surplus.count)");
            code.line("size += v->_surplus.count;");
        }
        store_length(code, &rule.sum, "size");
    };
    if plan.is_measured || !c.has_surplus { finish(code) } else { code.block("if (v->_surplus.count != 0)", finish) }
}

/// Finds out whether what was packed as one shape would unpack as it.
struct ReadBack<'a> {
    c: &'a CRecord,
    plan: &'a ShapePlan,
    constants: ConstantBits<'a>,
    /// Whether the code has a variable `size`.
    is_measured: bool,
}

impl ReadBack<'_> {
    /// The conditions on which it would be another variant, another packet, or nothing.
    fn misreadings(&self) -> Vec<String> {
        let record = self.c.record;
        let choices = record.choices.iter().filter(|choice| record.shape(choice.shape).gens.has(self.c.generation));
        let holds = |choice: &Choice| self.holds(choice.tests, choice.needs as usize);
        let earlier = choices.clone().take_while(|choice| choice.shape != self.plan.shape).filter_map(holds);
        let rivals = record.rivals.iter().filter_map(|tests| self.holds(tests, tested_size(tests)));
        let mut misreadings = Vec::from_iter(earlier.chain(rivals).map(|conditions| all_of(&conditions)));
        let own = Vec::from_iter(choices.filter(|choice| choice.shape == self.plan.shape).filter_map(holds));
        if !own.iter().any(Vec::is_empty) {
            let own = Vec::from_iter(own.iter().map(|conditions| all_of(conditions)));
            misreadings.push(format!("!{}", grouped(&any_of(&own))));
        }
        misreadings
    }

    /// What must be so for the record to have `needs` bytes and pass the tests, or `None` if it never does.
    fn holds(&self, tests: &[Test], needs: usize) -> Option<Vec<String>> {
        let mut conditions = Vec::new();
        if needs > self.plan.size {
            conditions.push(self.is_measured.then(|| format!("size >= {needs}"))?);
        }
        let mut open = Vec::new();
        for test in tests {
            match self.constants.outcome(test) {
                Some(true) => {}
                Some(false) => return None,
                None => open.push(*test),
            }
        }
        let is_beyond = tested_size(&open) > self.plan.size;
        conditions.extend(if is_beyond { Words::Input(needs) } else { Words::Loaded }.conditions(&open));
        Some(conditions)
    }
}
