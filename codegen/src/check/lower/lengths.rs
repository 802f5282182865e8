//! Lengths that follow from fields, and the fields that encoding works out.

use gpuspec_core::{Computed, Item, Kind, Length, Member, Role, Stored, Sum, Term};

use crate::check::parts::collect::{all, leak};
use crate::check::parts::drafts::DeclaredField;
use crate::check::parts::linear::Linear;
use crate::syntax::Text;
use crate::{Diagnostics, limits};

pub fn of_member(sum: &Linear, fields: &mut [DeclaredField], errors: &mut Diagnostics) -> Option<Sum> {
    let most = limits::FIXED_SIZE;
    if sum.terms.len() > 1 || (sum.terms.is_empty() && !(0..=most.into()).contains(&sum.constant)) {
        return errors
            .error(sum.at, format_args!("a member's length is a sum over one field, or a number up to {most}"));
    }
    let terms = all(sum.terms.iter().map(|named| term(named, sum.at, fields, Role::MemberLength, errors)))?;
    Some(over_bits(sum, terms, fields))
}

/// A record's length, and the bytes that hold its fields.
pub fn of_record(
    length: &Linear,
    fields: &mut [DeclaredField],
    header_size: u32,
    errors: &mut Diagnostics,
) -> Option<(Sum, u32)> {
    let mut terms = all(length.terms.iter().map(|named| term(named, length.at, fields, Role::RecordLength, errors)))?;
    let is_free = |term: &Term| {
        fields.iter().any(|declared| declared.field.name == term.name && declared.field.role == Role::RecordLength)
    };
    terms.sort_by_key(|term| !is_free(term));
    let least = terms.iter().map(|term| term.bits.range().end as u32).fold(header_size.max(1), u32::max);
    match terms.iter().filter(|term| is_free(term)).count() {
        0 if terms.is_empty() && !(least.into()..=limits::FIXED_SIZE.into()).contains(&length.constant) => {
            errors.error(length.at, format_args!("this length must be between {least} and {}", limits::FIXED_SIZE))
        }
        free if free == terms.len().min(1) => Some((over_bits(length, terms, fields), least)),
        _ => errors
            .error(length.at, "encoding cannot work this out: all its fields but one must be the `length` of a member"),
    }
}

/// A spec's sum is over the values of fields, and a descriptor's over their bits.
fn over_bits(sum: &Linear, terms: Vec<Term>, fields: &[DeclaredField]) -> Sum {
    let is_one_short =
        |term: &&Term| fields.iter().any(|own| own.field.name == term.name && own.field.stored == Stored::MinusOne);
    let shortfall: i64 = terms.iter().filter(is_one_short).map(|term| i64::from(term.factor)).sum();
    Sum { constant: sum.constant + shortfall, terms: leak(terms) }
}

/// Finds the field that a sum names, and gives it the `role` of being computed.
fn term(
    (name, factor): &(String, u32),
    at: Text,
    fields: &mut [DeclaredField],
    role: Role,
    errors: &mut Diagnostics,
) -> Option<Term> {
    let Some(index) = fields.iter().position(|field| *field.name == **name) else {
        let hint = errors.hint(name, fields.iter().map(|field| field.name.as_str()));
        return errors.error(at, format_args!("the record has no field `{name}`{hint}"));
    };
    let DeclaredField { field, optional, computed, .. } = &mut fields[index];
    let plain = matches!(field.kind, Kind::Unsigned | Kind::Bool)
        && field.high.is_empty()
        && field.count.is_none()
        && field.shift == 0
        && field.stored != Stored::Log2
        && field.valid.is_empty();
    if !plain || *optional || computed.is_some() {
        return errors.error(at, format_args!("`{name}` must be a plain unsigned field to give a length"));
    }
    match (field.role, role) {
        (Role::Plain, _) => (field.role, field.preset) = (role, 0),
        (Role::MemberLength, Role::RecordLength) => {}
        _ => return errors.error(at, format_args!("`{name}` is constant or gives another length already")),
    }
    Some(Term { name: field.name, bits: field.bits, factor: *factor })
}

pub fn computed(declared: &mut DeclaredField, members: &[(Text, Member)], errors: &mut Diagnostics) -> Option<()> {
    let Some(text) = declared.computed else { return Some(()) };
    if !matches!(declared.field.kind, Kind::Unsigned | Kind::Signed) {
        return errors.error(text, "only an integer can be computed");
    }
    let sum = Linear::parse(text, errors)?;
    let mut computed = Computed { constant: sum.constant, size: 0, offset: 0, member: None, checksum: None };
    for (name, factor) in &sum.terms {
        match (name.as_str(), members.iter().find(|(_, member)| member.name == name && member.is_list())) {
            ("size", _) => computed.size = *factor,
            ("offset", _) => computed.offset = *factor,
            (_, Some((_, member))) if computed.member.is_none() => computed.member = Some((member.name, *factor)),
            _ => {
                return errors.error(
                    text,
                    format_args!("`{name}` cannot stand here: use `size`, `offset` and one list of the sequence"),
                );
            }
        }
    }
    declared.field.role = Role::Computed(Box::leak(Box::new(computed)));
    Some(())
}

/// Text that takes the rest of a record is padded to the unit of the record's length.
pub fn pad_last_text((name, last): &mut (Text, Member), length: Option<Sum>, errors: &mut Diagnostics) -> Option<()> {
    if (last.item, last.length) != (Item::NulText, Length::Rest) {
        return Some(());
    }
    let divides = |unit: u32| {
        let factors_agree = |sum: Sum| sum.terms.iter().all(|term| term.factor.is_multiple_of(unit));
        unit == 1 || length.is_some_and(|sum| sum.constant % i64::from(unit) == 0 && factors_agree(sum))
    };
    let unit = length.and_then(|sum| sum.terms.first()).map(|term| term.factor).filter(|&unit| divides(unit));
    if !divides(last.align) {
        let message = format!("`{name}` takes the rest of the record, so `length` must be a multiple of its `align`");
        return errors.error(*name, message);
    }
    last.align = unit.unwrap_or(1).max(last.align);
    Some(())
}
