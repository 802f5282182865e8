//! Puts the caller's values into the words `w` of one shape's fixed part.

use gpuspec_core::{Field, Kind, Length, Record};

use super::code::{Code, number, separated};
use super::numbers::{Checks, Staged};
use super::record::{CRecord, CSlot, Holding, ReservedRun, computed};
use super::settled;
use super::words::{Subscript, count_up};
use crate::emit::plan::{self, Run, ShapePlan};

/// Gives the statements that then write the fixed part to `out`.
pub(super) fn pack(code: &mut Code, c: &CRecord, plan: &ShapePlan) -> Vec<String> {
    if plan.size == 0 {
        return Vec::new();
    }
    let fields = c.fields(plan).filter(|(field, _)| computed(field).is_none());
    let (mut checks, mut puts, mut others) = (Checks::default(), Vec::new(), Vec::new());
    for (field, slot) in fields {
        let Some(subscripts) = Subscript::unrolled(field).filter(|_| field.is_number() && !field.overlaps) else {
            others.push((field, slot));
            continue;
        };
        for subscript in subscripts {
            let staged = Staged::new(field, &subscript.of(&slot.value()), slot.is_flag());
            checks.add(&staged);
            puts.push((staged, subscript.pieces(field)));
        }
    }
    checks.write(code);

    let used = plan.words.iter().rposition(|&word| word != 0).unwrap_or(0);
    let constants = Vec::from_iter(plan.words[..=used].iter().map(|&word| number(word)));
    code.wrapped(&format!("uint32_t w[{}] = {{", plan.words.len()), separated(&constants, ",", "};"), "");
    let (mut writes, mut paired) = (vec![format!("gpuspec_write(out, w, {});", plan.size)], Vec::new());
    for (staged, pieces) in puts {
        match pair_of(c.record, &staged).filter(|word| !paired.contains(word)) {
            Some(word) => {
                paired.extend([word.saturating_sub(1), word, word + 1]);
                code.line(format_args!("const uint64_t pair{word} = {};", staged.bits));
                writes.push(format!("gpuspec_write_pair(out, w, {word}, pair{word});"));
            }
            None => staged.put(code, "w", &pieces),
        }
    }
    if others.iter().any(|(field, _)| field.overlaps) {
        code.line(format_args!("uint32_t given[{}] = {{0}};", plan.words.len()));
    }
    for (field, slot) in others {
        match field.count {
            _ if !field.overlaps => put(code, c, field, slot, "w"),
            None if field.is_number() => share_number(code, plan, field, slot),
            _ => share_any(code, c, plan, field, slot),
        }
    }
    reserved(code, c, plan);
    writes
}

/// The first of the two words that a value spans just as it is, such as an address, if nothing looks for it in `w`.
fn pair_of(record: &Record, staged: &Staged<'_>) -> Option<usize> {
    let field = staged.field;
    let Run { byte, size: 8, mask } = plan::run(record, field)? else { return None };
    let spans = mask as u32 != 0 && mask >> 32 != 0;
    let is_in_place = (mask, mask.trailing_zeros()) == (staged.spread.possible, staged.spread.shift);
    let member_sums = record.members.iter().filter_map(|member| match member.length {
        Length::Sum(sum) => Some(sum),
        _ => None,
    });
    let mut terms = record.lengths.iter().map(|rule| rule.sum).chain(member_sums).flat_map(|sum| sum.terms);
    let is_read = plan::is_tested(record, field) || record.has_checksum() || terms.any(|term| term.name == field.name);
    (spans && is_in_place && !is_read).then_some(byte / 4)
}

/// Checks each value of a field, and ors it into the array `words`.
fn put(code: &mut Code, c: &CRecord, field: &Field, slot: &CSlot, words: &str) {
    if Subscript::unrolled(field).is_none() {
        code.line("GPUSPEC_UNROLL");
    }
    Subscript::each(code, field, |code, subscript| {
        let (value, at, size) = (subscript.of(&slot.value()), subscript.byte(field.bits), field.bits.size);
        match field.kind {
            Kind::Record(held) => code.scope(|code| {
                code.line(format_args!("uint8_t part[{size}] = {{0}};"));
                code.refuse(format_args!("{}_pack(part, {size}, &{value}) == 0", c.prefix.tag(held)));
                code.line(format_args!("gpuspec_put_bytes({words}, {at}, part, {size});"));
            }),
            Kind::Bytes | Kind::Text => {
                if field.kind == Kind::Text || matches!(slot.holding, Holding::Value { size: room, .. } if room > size)
                {
                    code.refuse(format_args!("!gpuspec_is_zero({value} + {size}, sizeof {value} - {size})"));
                }
                code.line(format_args!("gpuspec_put_bytes({words}, {at}, {value}, {size});"));
            }
            _ => {
                let staged = Staged::new(field, &value, slot.is_flag());
                Checks::write_one(code, &staged);
                staged.put(code, words, &subscript.pieces(field));
            }
        }
    });
}

/// A field that shares bits counts as given unless it has its default, and must agree with the others that are given.
fn share_number(code: &mut Code, plan: &ShapePlan, field: &Field, slot: &CSlot) {
    let staged = Staged::new(field, &slot.value(), slot.is_flag());
    code.block(format_args!("if ({})", staged.differs_from(settled::default_bits(plan, field))), |code| {
        Checks::write_one(code, &staged);
        for moving in Subscript::None.pieces(field) {
            share(code, moving.piece.word, moving.piece.mask(), &moving.placed(&staged.bits, staged.spread));
        }
    });
}

/// The same for an array, bytes or a record, which is put together by itself first.
fn share_any(code: &mut Code, c: &CRecord, plan: &ShapePlan, field: &Field, slot: &CSlot) {
    let masks = settled::masks(field);
    code.scope(|code| {
        code.line(format_args!("uint32_t own[{}] = {{0}};", plan.words.len()));
        put(code, c, field, slot, "own");
        let differs = |(&word, mask): (&usize, &u32)| format!("own[{word}] != {}", number(plan.words[word] & mask));
        let differences = Vec::from_iter(masks.iter().map(differs));
        code.wrapped("const bool is_given =", separated(&differences, " ||", ";"), "");
        code.block("if (is_given)", |code| {
            for (&word, &mask) in &masks {
                share(code, word, mask, &format!("own[{word}]"));
            }
        });
    });
}

fn share(code: &mut Code, word: usize, mask: u32, bits: &str) {
    code.refuse(format_args!("!gpuspec_share(&w[{word}], &given[{word}], {}, {bits})", number(mask)));
}

/// Puts back the bits that no field covers, and refuses any that one does.
fn reserved(code: &mut Code, c: &CRecord, plan: &ShapePlan) {
    let put = |code: &mut Code, word: String, index: String, mask: u32| {
        if mask != u32::MAX {
            code.refuse(format_args!("v->_reserved[{index}] & {}", number(!mask)));
        }
        code.line(format_args!("w[{word}] |= v->_reserved[{index}];"));
    };
    for ReservedRun { index, word, count, mask } in c.reserved_runs(plan) {
        if count == 1 {
            put(code, word.to_string(), index.to_string(), mask);
        } else {
            code.block(count_up(count), |code| put(code, format!("{word} + i"), format!("{index} + i"), mask));
        }
    }
}
