//! Lays out each variant of a record in each generation.

use std::cmp::Reverse;
use std::collections::HashMap;

use gpuspec_core::{Field, Generation, Gens, Item, Kind, Length, Member, Record, Test};

use super::context::Lowering;
use super::{checksums, lengths, sizes};
use crate::check::parts::catalog::Measure;
use crate::check::parts::collect::{all, if_given};
use crate::check::parts::drafts::{Declarations, DeclaredField, DeclaredMember, Draft, ShapeDraft};
use crate::check::read::conditions;
use crate::limits;
use crate::syntax::Text;

/// Every layout of a record, in the order in which decoding tries them.
pub fn all_of(cx: &mut Lowering<'_>, draft: &Draft<'_>) -> Option<Vec<ShapeDraft>> {
    let only = [Declarations { at: draft.name, gens: draft.common.gens, ..Declarations::default() }];
    let variants = if draft.variants.is_empty() { &only[..] } else { &draft.variants };
    let mut merged: Vec<ShapeDraft> = Vec::new();
    for gens in classes(draft) {
        let present = variants.iter().enumerate().filter(|(_, variant)| variant.gens.meets(gens));
        let mut layouts = all(present.map(|variant| lay_out(cx, draft, variant, gens)))?.concat();
        layouts.retain(|layout| !layout.tests.is_empty());
        if layouts.is_empty() {
            let (name, missing) = (draft.name, cx.lineup.text(gens));
            let message = format!("`{name}` has no variant for {missing}; add one, or limit its generations");
            return cx.errors.error(name, message);
        }
        for layout in layouts {
            merge(layout, &mut merged);
            if merged.len() > limits::LAYOUTS {
                return too_many(cx, draft.name);
            }
        }
    }
    merged.sort_by_key(|layout| (layout.variant.0, Reverse(layout.size)));
    Some(merged)
}

fn too_many<T>(cx: &mut Lowering<'_>, name: Text) -> Option<T> {
    let most = limits::LAYOUTS;
    cx.errors.error(name, format_args!("`{name}` has over {most} layouts across its generations and variants"))
}

/// Adds a layout, or its generations to one that is the same but for those.
fn merge(mut layout: ShapeDraft, merged: &mut Vec<ShapeDraft>) {
    let gens = layout.gens;
    for known in merged.iter_mut() {
        layout.gens = known.gens;
        if *known == layout {
            known.gens |= gens;
            return;
        }
    }
    merged.push(ShapeDraft { gens, ..layout });
}

/// Splits a record's generations into sets that are sure to have the same layouts.
fn classes(draft: &Draft<'_>) -> Vec<Gens> {
    let mut classes = vec![draft.common.gens];
    let mut split = |by: Gens| {
        if classes.iter().any(|&class| class.meets(by) && !(class - by).is_empty()) {
            classes =
                classes.iter().flat_map(|&class| [class & by, class - by]).filter(|class| !class.is_empty()).collect();
        }
    };
    let mut depends_on_others = false;
    for declarations in draft.variants.iter().chain([&draft.common]) {
        split(declarations.gens);
        for field in &declarations.fields {
            split(field.gens);
        }
        for member in &declarations.members {
            split(member.gens);
        }
        depends_on_others |= !declarations.when.is_empty()
            || declarations.fields.iter().any(|declared| matches!(declared.field.kind, Kind::Record(_)))
            || declarations.members.iter().any(|declared| matches!(declared.member.item, Item::Record(_)));
    }
    if depends_on_others {
        draft.common.gens.iter().for_each(|generation| split(Gens::only(generation)));
    }
    classes.sort_by_key(|class| class.lowest());
    classes
}

/// The layouts of a variant: one, or with optional fields one for each length, longest first.
fn lay_out(
    cx: &mut Lowering<'_>,
    draft: &Draft<'_>,
    (index, variant): (usize, &Declarations<'_>),
    gens: Gens,
) -> Option<Vec<ShapeDraft>> {
    let (generation, both) = (gens.lowest()?, [&draft.common, variant]);
    let fields = both.iter().flat_map(|own| &own.fields).filter(|field| field.gens.has(generation));
    let members = both.iter().flat_map(|own| &own.members).filter(|member| member.gens.has(generation));
    let (mut fields, members) = (Vec::from_iter(fields.cloned()), Vec::from_iter(members));
    cx.spend(fields.len() + members.len(), draft.name)?;
    all(fields.iter_mut().map(|field| place(cx, field, generation)))?;
    number_counters(&mut fields);
    checksums::resolve(&mut fields, cx.errors)?;
    let mut members =
        all(members.iter().map(|member| Some((member.name, resolve(cx, member, &mut fields, generation)?))))?;
    let rule =
        if_given(draft.length.as_ref(), |length| lengths::of_record(length, &mut fields, draft.least, cx.errors))?;
    all(fields.iter_mut().map(|field| lengths::computed(field, &members, cx.errors)))?;
    if let Some(last) = members.last_mut() {
        lengths::pad_last_text(last, rule.map(|(sum, _)| sum), cx.errors)?;
    }
    let common_tests = tests(cx, &draft.common, vec![Vec::new()], &fields, generation)?;
    let tests = tests(cx, variant, common_tests.clone(), &fields, generation)?;
    let sizes = sizes::all_of(draft, variant.size.or(draft.common.size), &fields, rule, members.is_empty(), cx.errors)?;
    if sizes.len() > limits::LAYOUTS {
        return too_many(cx, draft.name);
    }
    cx.spend((sizes.len() - 1) * fields.len(), draft.name)?;
    let layout = |size: u32| {
        let held = fields.iter().filter(|declared| declared.field.end() <= size as usize);
        let fields = held.map(|declared| (declared.name, declared.field)).collect();
        let (members, tests, common_tests) = (members.clone(), tests.clone(), common_tests.clone());
        ShapeDraft { variant: (index, variant.at), gens, size, fields, members, tests, common_tests, rule }
    };
    Some(sizes.into_iter().map(layout).collect())
}

/// The size of a record that a field or member holds.
fn measure(cx: &mut Lowering<'_>, record: &Record, generation: Generation, holder: Text) -> Option<Measure> {
    if !record.gens.has(generation) {
        let (name, missing) = (record.name, cx.lineup.text(Gens::only(generation)));
        return cx.errors.error(holder, format_args!("`{name}` does not exist in {missing}, where `{holder}` does"));
    }
    Some(cx.catalog.measure(record, generation))
}

/// Gives a nested record its size, and checks that the field lies within the limit.
fn place(cx: &mut Lowering<'_>, declared: &mut DeclaredField, generation: Generation) -> Option<()> {
    let (name, field) = (declared.name, &mut declared.field);
    if let Kind::Record(record) = field.kind {
        let size = measure(cx, record, generation, name)?.exact.filter(|&size| size > 0 && record.accepts_anything());
        let Some(size) = size else {
            return cx.errors.error(
                name,
                format_args!("`{}` is more than plain fields, so `{name}` belongs in `sequence`", record.name),
            );
        };
        field.bits.size = size;
        field.bits.stride = if field.bits.stride == 0 { size } else { field.bits.stride };
    }
    if !limits::holds(field) {
        return cx.errors.error(
            name,
            format_args!("`{name}` ends beyond the limit of {} bytes for a fixed part", limits::FIXED_SIZE),
        );
    }
    Some(())
}

/// Gives a member the length that a field holds, and the size of its records.
fn resolve(
    cx: &mut Lowering<'_>,
    declared: &DeclaredMember,
    fields: &mut [DeclaredField],
    generation: Generation,
) -> Option<Member> {
    let mut member = declared.member;
    if let (Some(written), Length::Sum(sum) | Length::UpTo(sum)) = (&declared.sum, &mut member.length) {
        *sum = lengths::of_member(written, fields, cx.errors)?;
    }
    if let Item::Record(record) = member.item {
        member.stride = measure(cx, record, generation, declared.name)?.exact.filter(|_| member.capacity.is_none());
        if let Some(capacity) = &mut member.capacity {
            capacity.size = record.shape(record.shapes_in(generation).lowest()?).size;
        }
    }
    Some(member)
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

/// Adds a `declarations`' constants and `when` to each of the alternative sets of tests.
fn tests(
    cx: &mut Lowering<'_>,
    declarations: &Declarations<'_>,
    mut sets: Vec<Vec<Test>>,
    fields: &[DeclaredField],
    generation: Generation,
) -> Option<Vec<Vec<Test>>> {
    let present = declarations.fields.iter().filter(|declared| declared.gens.has(generation));
    for set in &mut sets {
        set.extend(present.clone().filter_map(DeclaredField::constant_test));
    }
    for &(name, values) in declarations.when {
        let field = tested(cx, name, fields, generation)?;
        sets = conditions::narrowed(&sets, field, (name, values), generation, cx.errors)?;
    }
    Some(sets)
}

/// The field that an entry of a `when` names.
fn tested<'f>(
    cx: &mut Lowering<'_>,
    name: Text,
    fields: &'f [DeclaredField],
    generation: Generation,
) -> Option<&'f Field> {
    let Some(declared) = fields.iter().find(|field| field.name == name) else {
        let hint = cx.errors.hint(&name, fields.iter().map(|field| field.name.as_str()));
        let place = cx.lineup.for_gens(Gens::only(generation));
        return cx.errors.error(name, format_args!("the record has no field `{name}`{place}{hint}"));
    };
    if declared.optional {
        return cx.errors.error(name, conditions::UNTESTABLE);
    }
    Some(&declared.field)
}
