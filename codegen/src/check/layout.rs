//! Lays out one variant of a record in one generation.

use std::collections::HashMap;

use gpuspec_core::text::did_you_mean;
use gpuspec_core::{Computed, Field, Generation, Gens, Item, Kind, Length, Member, Record, Role, Sum, Term, Test};

use super::assemble::Measure;
use super::fields::DeclaredField;
use super::members::DeclaredMember;
use super::records::{Draft, Layer};
use super::sums::Linear;
use super::{Checker, all, leak, limits};
use crate::syntax::Text;

/// What becomes a shape.
#[derive(Clone, PartialEq)]
pub(super) struct Layout {
    /// The index of its variant, and where that is written.
    pub(super) variant: (usize, Text),
    pub(super) gens: Gens,
    pub(super) size: u32,
    pub(super) fields: Vec<(Text, Field)>,
    pub(super) members: Vec<(Text, Member)>,
    pub(super) reserved: Vec<(u32, u32)>,
    /// Any one set of tests selects the layout.
    pub(super) tests: Vec<Vec<Test>>,
    /// The same for what all variants share.
    pub(super) common_tests: Vec<Vec<Test>>,
    /// The length, and the bytes that hold its fields.
    pub(super) rule: Option<(Sum, u32)>,
}

impl Checker<'_> {
    /// The layouts of a variant: one, or with optional fields one for each length, longest first.
    pub(super) fn lay_out(
        &mut self,
        draft: &Draft<'_>,
        (index, variant): (usize, &Layer<'_>),
        gens: Gens,
    ) -> Option<Vec<Layout>> {
        let generation = gens.lowest()?;
        let layers = [&draft.common, variant];
        let mut fields: Vec<_> =
            layers.iter().flat_map(|layer| &layer.fields).filter(|field| field.gens.has(generation)).cloned().collect();
        let declared: Vec<_> =
            layers.iter().flat_map(|layer| &layer.members).filter(|member| member.gens.has(generation)).collect();
        self.names_are_distinct(
            fields.iter().map(|field| field.name).chain(declared.iter().map(|member| member.name)),
        )?;
        all(fields.iter_mut().map(|field| self.place(field, generation)))?;
        number_counters(&mut fields);
        let mut members =
            all(declared.iter().map(|member| Some((member.name, self.resolve(member, &mut fields, generation)?))))?;
        let rule =
            draft.length.as_ref().map_or(Some(None), |length| self.rule(length, &mut fields, draft.least).map(Some))?;
        all(fields.iter_mut().map(|field| self.computed(field, &members)))?;
        self.rest_comes_last(&members, generation)?;
        members.last_mut().map_or(Some(()), |last| self.pad_last_text(last, rule.map(|(sum, _)| sum)))?;
        let common_tests = self.tests(&draft.common, vec![Vec::new()], &fields, generation)?;
        let tests = self.tests(variant, common_tests.clone(), &fields, generation)?;
        let sizes = self.sizes(draft, variant.size.or(draft.common.size), &fields, rule, members.is_empty())?;
        all(sizes.into_iter().map(|size| {
            let held = fields.iter().filter(|declared| declared.field.end() <= size as usize);
            let mut fields: Vec<_> = held.map(|declared| (declared.name, declared.field)).collect();
            let reserved = self.cover(&mut fields, size)?;
            let (members, tests, common_tests) = (members.clone(), tests.clone(), common_tests.clone());
            Some(Layout {
                variant: (index, variant.at),
                gens,
                size,
                fields,
                members,
                reserved,
                tests,
                common_tests,
                rule,
            })
        }))
    }

    fn names_are_distinct(&mut self, names: impl Iterator<Item = Text>) -> Option<()> {
        let mut seen = HashMap::new();
        for name in names {
            if let Some(first) = seen.insert(name.as_str(), name) {
                self.errors.clash(name, format_args!("the record has `{name}` twice"), first, "the other is here");
                return None;
            }
        }
        Some(())
    }

    /// The size of a record that a field or member holds.
    fn measure(&mut self, record: &Record, generation: Generation, holder: Text) -> Option<Measure> {
        if !record.gens.has(generation) {
            let missing = self.gens_text(Gens::from_iter([generation]));
            return self
                .errors
                .error(holder, format_args!("`{}` does not exist in {missing}, where `{holder}` does", record.name));
        }
        let uses_offset = |field: &Field| matches!(field.role, Role::Computed(Computed { offset: 1.., .. }));
        if record.fields.iter().any(uses_offset) {
            return self.errors.error(
                holder,
                format_args!("`{}` has a field computed from `offset`, so it cannot be nested", record.name),
            );
        }
        Some(self.records[record.id as usize].measures[usize::from(generation.0)])
    }

    /// Gives a nested record its size, and checks that the field lies within the limit.
    fn place(&mut self, declared: &mut DeclaredField, generation: Generation) -> Option<()> {
        let (name, field) = (declared.name, &mut declared.field);
        if let Kind::Record(record) = field.kind {
            let size =
                self.measure(record, generation, name)?.exact.filter(|&size| size > 0 && record.accepts_anything());
            let Some(size) = size else {
                return self.errors.error(
                    name,
                    format_args!("`{}` is more than plain fields, so `{name}` belongs in `sequence`", record.name),
                );
            };
            field.bits.size = size;
            field.bits.stride = if field.bits.stride == 0 { size } else { field.bits.stride };
        }
        if !limits::holds(field) {
            return self.errors.error(
                name,
                format_args!("`{name}` ends beyond the limit of {} bytes for a fixed part", limits::FIXED_SIZE),
            );
        }
        Some(())
    }

    fn resolve(
        &mut self,
        declared: &DeclaredMember,
        fields: &mut [DeclaredField],
        generation: Generation,
    ) -> Option<Member> {
        let (name, mut member) = (declared.name, declared.member);
        if let Some(sum) = &declared.sum {
            if sum.terms.len() > 1 || (sum.terms.is_empty() && !(0..=limits::FIXED_SIZE.into()).contains(&sum.constant))
            {
                return self.errors.error(
                    sum.at,
                    format_args!("a member's length is a sum over one field, or a number up to {}", limits::FIXED_SIZE),
                );
            }
            let terms = all(sum.terms.iter().map(|term| self.term(term, sum.at, fields, Role::MemberLength)))?;
            member.length = Length::Sum(Sum { constant: sum.constant, terms: leak(terms) });
        }
        let Item::Record(record) = member.item else { return Some(member) };
        let measure = self.measure(record, generation, name)?;
        member.stride = measure.exact.filter(|_| member.capacity.is_none());
        if member.is_list() && (measure.least == 0 || measure.is_open) {
            let why = if measure.is_open { "takes all that is left" } else { "can be empty" };
            return self.errors.error(name, format_args!("this list could never end: `{}` {why}", record.name));
        }
        if let Some(capacity) = &mut member.capacity {
            let mut sizes = record.shapes_in(generation).iter().map(|shape| record.shape(shape).size);
            capacity.size = sizes.next()?;
            let reaches_out = |field: &Field| matches!(field.role, Role::Computed(_));
            if capacity.size == 0
                || sizes.any(|size| size != capacity.size)
                || !record.lengths.is_empty()
                || record.fields.iter().any(reaches_out)
            {
                return self.errors.error(
                    name,
                    format_args!(
                        "with `capacity`, `{}` needs a fixed part of one size, and no `length` or `computed`",
                        record.name
                    ),
                );
            }
        }
        Some(member)
    }

    /// Finds the field that a sum names, and gives it the `role` of being computed.
    fn term(
        &mut self,
        (name, factor): &(String, u32),
        at: Text,
        fields: &mut [DeclaredField],
        role: Role,
    ) -> Option<Term> {
        let hint = |fields: &[DeclaredField]| did_you_mean(name, fields.iter().map(|field| field.name.as_str()));
        let Some(index) = fields.iter().position(|field| *field.name == **name) else {
            return self.errors.error(at, format_args!("the record has no field `{name}`{}", hint(fields)));
        };
        let DeclaredField { field, optional, computed, .. } = &mut fields[index];
        let plain = matches!(field.kind, Kind::Unsigned | Kind::Bool)
            && field.high.is_empty()
            && field.count.is_none()
            && field.shift == 0;
        if !plain || *optional || computed.is_some() {
            return self.errors.error(at, format_args!("`{name}` must be a plain unsigned field to give a length"));
        }
        match (field.role, role) {
            (Role::Plain, _) => (field.role, field.preset) = (role, 0),
            (Role::MemberLength, Role::RecordLength) => {}
            _ => return self.errors.error(at, format_args!("`{name}` is constant or gives another length already")),
        }
        Some(Term { name: field.name, bits: field.bits, factor: *factor })
    }

    fn rule(&mut self, length: &Linear, fields: &mut [DeclaredField], header_size: u32) -> Option<(Sum, u32)> {
        let mut terms = all(length.terms.iter().map(|term| self.term(term, length.at, fields, Role::RecordLength)))?;
        let is_free = |term: &Term| {
            fields.iter().any(|declared| declared.field.name == term.name && declared.field.role == Role::RecordLength)
        };
        terms.sort_by_key(|term| !is_free(term));
        let least = terms.iter().map(|term| term.bits.range().end as u32).fold(header_size.max(1), u32::max);
        match terms.iter().filter(|term| is_free(term)).count() {
            0 if terms.is_empty() && !(least.into()..=limits::FIXED_SIZE.into()).contains(&length.constant) => self
                .errors
                .error(length.at, format_args!("this length must be between {least} and {}", limits::FIXED_SIZE)),
            free if free == terms.len().min(1) => Some((Sum { constant: length.constant, terms: leak(terms) }, least)),
            _ => self.errors.error(
                length.at,
                "encoding cannot work this out: all its fields but one must be the `length` of a member",
            ),
        }
    }

    fn computed(&mut self, declared: &mut DeclaredField, members: &[(Text, Member)]) -> Option<()> {
        let Some(text) = declared.computed else { return Some(()) };
        if !matches!(declared.field.kind, Kind::Unsigned | Kind::Signed) {
            return self.errors.error(text, "only an integer can be computed");
        }
        let sum = Linear::parse(text, self.errors)?;
        let mut computed = Computed { constant: sum.constant, size: 0, offset: 0, member: None };
        for (name, factor) in &sum.terms {
            match (name.as_str(), members.iter().find(|(_, member)| member.name == name && member.is_list())) {
                ("size", _) => computed.size = *factor,
                ("offset", _) => computed.offset = *factor,
                (_, Some((_, member))) if computed.member.is_none() => computed.member = Some((member.name, *factor)),
                _ => {
                    return self.errors.error(
                        text,
                        format_args!("`{name}` cannot stand here: use `size`, `offset` and one list of the sequence"),
                    );
                }
            }
        }
        declared.field.role = Role::Computed(Box::leak(Box::new(computed)));
        Some(())
    }

    fn rest_comes_last(&mut self, members: &[(Text, Member)], generation: Generation) -> Option<()> {
        let Some(pair) = members.windows(2).find(|pair| self.takes_rest(&pair[0].1, generation)) else {
            return Some(());
        };
        let [(open, _), (next, _)] = [pair[0], pair[1]];
        self.errors.clash(
            open,
            format_args!("`{open}` takes the rest of the record, so give it a `length`"),
            next,
            "this follows it",
        );
        None
    }

    /// Text that takes the rest of a record is padded to the unit of the record's length.
    fn pad_last_text(&mut self, (name, last): &mut (Text, Member), length: Option<Sum>) -> Option<()> {
        if (last.item, last.length) != (Item::NulText, Length::Rest) {
            return Some(());
        }
        let divides = |unit: u32| {
            let factors_agree = |sum: Sum| sum.terms.iter().all(|term| term.factor.is_multiple_of(unit));
            unit == 1 || length.is_some_and(|sum| sum.constant % i64::from(unit) == 0 && factors_agree(sum))
        };
        let unit = length.and_then(|sum| sum.terms.first()).map(|term| term.factor).filter(|&unit| divides(unit));
        if !divides(last.align) {
            let message =
                format!("`{name}` takes the rest of the record, so `length` must be a multiple of its `align`");
            return self.errors.error(*name, message);
        }
        last.align = unit.unwrap_or(1).max(last.align);
        Some(())
    }

    pub(super) fn takes_rest(&self, member: &Member, generation: Generation) -> bool {
        member.length == Length::Rest
            || matches!(member.item, Item::Record(record) if self.records[record.id as usize].measures[usize::from(generation.0)].is_open)
    }

    /// The sizes that the fixed part can have, largest first.
    fn sizes(
        &mut self,
        draft: &Draft<'_>,
        declared: Option<(Text, u32)>,
        fields: &[DeclaredField],
        rule: Option<(Sum, u32)>,
        no_members: bool,
    ) -> Option<Vec<u32>> {
        let (optional, required): (Vec<_>, Vec<_>) = fields.iter().partition(|field| field.optional);
        let constant =
            rule.and_then(|(sum, _)| sum.terms.is_empty().then_some((draft.length.as_ref()?.at, sum.constant as u32)));
        let mut size = required.iter().map(|declared| declared.field.end() as u32).fold(draft.least, u32::max);
        for (at, most) in declared.into_iter().chain(constant) {
            if size > most {
                let name = required
                    .iter()
                    .find(|declared| declared.field.end() > most as usize)
                    .map_or(draft.name, |declared| declared.name);
                self.errors.clash(
                    name,
                    format_args!("`{name}` does not fit in the record's {most} bytes"),
                    at,
                    "the size is given here",
                );
                return None;
            }
            size = if Some((at, most)) == declared { most } else { size };
        }
        if let Some(first) =
            optional.first().filter(|_| !no_members || rule.is_none_or(|(sum, _)| sum.terms.is_empty()))
        {
            return self
                .errors
                .error(first.name, "an optional field needs a record whose `length` varies, with no `sequence`");
        }
        let reachable = |size: u32| match rule {
            Some((Sum { constant, terms: [] }, _)) if no_members => constant as u32,
            Some((Sum { constant, terms: [term] }, _)) if no_members => (constant
                + ((i64::from(size) - constant).max(0) as u64).next_multiple_of(term.factor.into()) as i64)
                .min(u32::MAX.into()) as u32,
            _ => size,
        };
        let mut sizes: Vec<_> = optional
            .iter()
            .map(|declared| size.max(declared.field.end() as u32))
            .chain([size])
            .map(reachable)
            .collect();
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        sizes.dedup();
        if sizes[0] > limits::FIXED_SIZE {
            return self
                .errors
                .error(draft.name, format_args!("the fixed part is over the limit of {} bytes", limits::FIXED_SIZE));
        }
        Some(sizes)
    }
}

/// Counters with no `first` follow on from the earlier ones of their bank.
fn number_counters(fields: &mut [DeclaredField]) {
    let mut next: HashMap<&str, u32> = HashMap::new();
    for declared in fields {
        if let Some(counter) = &mut declared.field.counter {
            let next = next.entry(counter.bank).or_default();
            counter.first = declared.first.unwrap_or(*next);
            *next = counter.first + declared.field.count.unwrap_or(1);
        }
    }
}
