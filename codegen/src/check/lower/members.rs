//! Sequence members as a record declares them.

use gpuspec_core::{Bits, Capacity, Field, Gens, Item, Length, Member, Sum};

use super::context::Lowering;
use super::items;
use crate::check::parts::collect::all;
use crate::check::parts::drafts::DeclaredMember;
use crate::check::parts::linear::Linear;
use crate::check::read::names;
use crate::check::read::scalars::{self, refuse};
use crate::syntax::{MemberSpec, Members, Text};
use crate::{Diagnostics, limits};

/// A length whose terms are still to be found.
const PENDING: Sum = Sum { constant: 0, terms: &[] };

/// The members that exist within the generations `outer`.
pub fn declare(cx: &mut Lowering<'_>, specs: &Members, big_endian: bool, outer: Gens) -> Option<Vec<DeclaredMember>> {
    if let Some(&(extra, _)) = specs.get(limits::FIELDS) {
        return cx.errors.error(extra, format_args!("a sequence can have at most {} members", limits::FIELDS));
    }
    let by_name = all(specs.iter().map(|(name, definitions)| {
        let declared = all(definitions.iter().map(|spec| member(cx, *name, spec, big_endian, outer)))?;
        cx.exclusive(*name, definitions.iter().zip(&declared).map(|(spec, member)| (spec.at, member.gens)))?;
        if !names::is_name(*name, cx.errors) {
            return None;
        }
        let placed = definitions.iter().zip(&declared).filter_map(|(spec, member)| Some((spec.offset?, member)));
        let gaps = all(placed.map(|(offset, member)| gap_before(member, offset, cx.errors)))?;
        Some([gaps, declared].concat())
    }))?;
    Some(by_name.concat())
}

fn member(
    cx: &mut Lowering<'_>,
    name: Text,
    spec: &MemberSpec,
    big_endian: bool,
    outer: Gens,
) -> Option<DeclaredMember> {
    let gens = cx.gens(spec.span(), outer, spec.at);
    let big_endian = scalars::big_endian(spec.endian, big_endian, cx.errors);
    let (length, sum) = length(spec.length, big_endian, cx.errors)?;
    let takes_rest = length == Length::Rest && spec.sentinel.is_none();
    let (item, stride) = items::of(cx, name, spec, takes_rest, big_endian, gens.unwrap_or(outer))?;
    let is_single = spec.list.is_none() && matches!(item, Item::Number(_) | Item::Leb128(_) | Item::Record(_));
    let length = if is_single {
        refuse(&[("length", spec.length), ("sentinel", spec.sentinel)], "one number or record; use `list`", cx.errors)?;
        Length::Single
    } else if let Some(value) = spec.sentinel {
        refuse(&[("length", spec.length), ("nul", spec.nul)], "`sentinel`", cx.errors)?;
        Length::Sentinel(sentinel(cx, value, item, spec, big_endian, gens?)?)
    } else {
        length
    };
    if length == Length::Leb128 {
        refuse(&[("nul", spec.nul)], "a length in LEB128", cx.errors)?;
    }
    let align = scalars::optional_number(spec.align, 1..=limits::FIXED_SIZE, cx.errors)?.unwrap_or(1);
    let capacity = scalars::optional_number(spec.capacity, 1..=limits::FIXED_SIZE, cx.errors)?;
    if spec.list.is_none() || spec.align.is_some() || matches!(length, Length::Rest | Length::Sentinel(_)) {
        refuse(&[("capacity", spec.capacity)], "anything but a `list` with a `length` and no `align`", cx.errors)?;
    }
    if length == Length::Rest && item != Item::NulText {
        refuse(&[("align", spec.align)], "a member that takes the rest of the record", cx.errors)?;
    }
    if let (Some(sum), Some(room)) = (&sum, capacity)
        && sum.constant > room.into()
    {
        return cx.errors.error(sum.at, format_args!("this length is always over the `capacity` of {room}"));
    }
    let capacity = capacity.map(|count| Capacity { count, size: stride.unwrap_or(0) });
    let doc = scalars::doc(spec.doc);
    let member = Member { name: name.as_str(), doc, item, length, stride, align, capacity, ..Member::PLAIN };
    Some(DeclaredMember { name, gens: gens?, member, sum })
}

fn length(text: Option<Text>, big_endian: bool, errors: &mut Diagnostics) -> Option<(Length, Option<Linear>)> {
    let prefix = |size: u32| Bits { big_endian: big_endian && size > 1, ..Bits::new(0, size, 0, 8 * size as u8) };
    Some(match text.map(Text::as_str) {
        None | Some("rest") => (Length::Rest, None),
        Some("u8") => (Length::Prefix(prefix(1)), None),
        Some("u16") => (Length::Prefix(prefix(2)), None),
        Some("u32") => (Length::Prefix(prefix(4)), None),
        Some("u64") => (Length::Prefix(prefix(8)), None),
        Some("uleb128") => (Length::Leb128, None),
        Some(_) => (Length::Sum(PENDING), Some(Linear::parse(text?, errors)?)),
    })
}

/// The bytes of `value` as one of the member's items. For records it is an unsigned number of their size.
fn sentinel(
    cx: &mut Lowering<'_>,
    value: Text,
    item: Item,
    spec: &MemberSpec,
    big_endian: bool,
    gens: Gens,
) -> Option<&'static [u8]> {
    let (generation, most) = (gens.lowest()?, Length::LONGEST_SENTINEL as u32);
    let (size, field) = match item {
        Item::Number(field) => (field.bits.size, Field { name: "sentinel", ..*field }),
        Item::Record(record) => {
            let given = scalars::optional_number(spec.size, 1..=most, cx.errors)?;
            let Some(size) =
                given.or(cx.catalog.measure(record, generation).exact).filter(|size| (1..=most).contains(size))
            else {
                return cx.errors.error(value, format_args!("give the `size` of this sentinel, up to {most} bytes"));
            };
            let width = size.min(8);
            let bits = Bits::new(if big_endian { size - width } else { 0 }, width, 0, 8 * width as u8);
            (size, Field { name: "sentinel", bits: Bits { big_endian, ..bits }, ..Field::PLAIN })
        }
        _ => (1, Field { name: "sentinel", bits: Bits::new(0, 1, 0, 8), ..Field::PLAIN }),
    };
    let mut bytes = vec![0; size as usize];
    field.set_raw(&mut bytes, 0, scalars::bits_for(&field, value, generation, cx.errors)?);
    Some(bytes.leak())
}

/// The member that holds whatever lies before one with an `offset`.
fn gap_before(placed: &DeclaredMember, offset: Text, errors: &mut Diagnostics) -> Option<DeclaredMember> {
    let sum = Linear::parse(offset, errors)?;
    if sum.terms.len() != 1 {
        return errors.error(offset, "an `offset` is a sum over one field");
    }
    let name = offset.with(format!("before_{}", placed.member.name));
    let doc = "The bytes that lie before the next member's offset.";
    let member = Member { name: name.as_str(), doc, length: Length::UpTo(PENDING), ..Member::PLAIN };
    Some(DeclaredMember { name, gens: placed.gens, member, sum: Some(sum) })
}
