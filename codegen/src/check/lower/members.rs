//! Sequence members as a record declares them.

use gpuspec_core::{Bits, Capacity, Field, Gens, Item, Kind, Length, Member};

use super::context::Lowering;
use super::types::{self, NamedType};
use crate::check::parts::collect::all;
use crate::check::parts::drafts::DeclaredMember;
use crate::check::parts::limits;
use crate::check::parts::linear::Linear;
use crate::check::read::names;
use crate::check::read::scalars::{self, refuse};
use crate::syntax::{MemberSpec, Members, Text};

/// The members that exist within the generations `outer`.
pub fn declare(cx: &mut Lowering<'_>, specs: &Members, big_endian: bool, outer: Gens) -> Option<Vec<DeclaredMember>> {
    if let Some(&(extra, _)) = specs.get(limits::FIELDS) {
        return cx.errors.error(extra, format_args!("a sequence can have at most {} members", limits::FIELDS));
    }
    let by_name = all(specs.iter().map(|(name, definitions)| {
        let declared = all(definitions.iter().map(|spec| member(cx, *name, spec, big_endian, outer)))?;
        cx.exclusive(*name, definitions.iter().zip(&declared).map(|(spec, member)| (spec.at, member.gens)))?;
        names::is_name(*name, cx.errors).then_some(declared)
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
    let (length, sum) = length(cx, spec.length, big_endian)?;
    let (item, stride) = item(cx, name, spec, length == Length::Rest && sum.is_none(), big_endian)?;
    let is_single = spec.list.is_none() && matches!(item, Item::Number(_) | Item::Record(_));
    if is_single {
        refuse(&[("length", spec.length)], "one number or record; use `list`", cx.errors)?;
    }
    let align = scalars::optional_number(spec.align, 1..=limits::FIXED_SIZE, cx.errors)?.unwrap_or(1);
    let capacity = scalars::optional_number(spec.capacity, 1..=limits::FIXED_SIZE, cx.errors)?;
    if spec.list.is_none() || spec.align.is_some() || (length == Length::Rest && sum.is_none()) {
        refuse(&[("capacity", spec.capacity)], "anything but a `list` with a `length` and no `align`", cx.errors)?;
    }
    if !is_single && length == Length::Rest && sum.is_none() && item != Item::NulText {
        refuse(&[("align", spec.align)], "a member that takes the rest of the record", cx.errors)?;
    }
    if let (Some(sum), Some(room)) = (&sum, capacity)
        && sum.constant > room.into()
    {
        return cx.errors.error(sum.at, format_args!("this length is always over the `capacity` of {room}"));
    }
    let member = Member {
        name: name.as_str(),
        doc: scalars::doc(spec.doc),
        item,
        length: if is_single { Length::Single } else { length },
        stride,
        align,
        capacity: capacity.map(|count| Capacity { count, size: stride.unwrap_or(0) }),
        ..Member::PLAIN
    };
    Some(DeclaredMember { name, gens: gens?, member, sum })
}

fn length(cx: &mut Lowering<'_>, text: Option<Text>, big_endian: bool) -> Option<(Length, Option<Linear>)> {
    let prefix = |size: u32| Bits { big_endian: big_endian && size > 1, ..Bits::new(0, size, 0, 8 * size as u8) };
    Some(match text.map(Text::as_str) {
        None | Some("rest") => (Length::Rest, None),
        Some("u8") => (Length::Prefix(prefix(1)), None),
        Some("u16") => (Length::Prefix(prefix(2)), None),
        Some("u32") => (Length::Prefix(prefix(4)), None),
        Some("u64") => (Length::Prefix(prefix(8)), None),
        Some(_) => (Length::Rest, Some(Linear::parse(text?, cx.errors)?)),
    })
}

/// What the member holds, and the size of one item unless it is a record.
fn item(
    cx: &mut Lowering<'_>,
    name: Text,
    spec: &MemberSpec,
    takes_rest: bool,
    big_endian: bool,
) -> Option<(Item, Option<u32>)> {
    let type_name = match (spec.r#type, spec.list) {
        (Some(name), None) | (None, Some(name)) => name,
        _ => return cx.errors.error(spec.at, "a member has either `type` or `list`"),
    };
    let NamedType { kind, width, .. } = types::named(cx, type_name)?;
    if kind != Kind::Text {
        refuse(&[("nul", spec.nul)], "anything but a string", cx.errors)?;
    }
    match (kind, width) {
        (Kind::Bytes | Kind::Text, _) if spec.list.is_some() => {
            cx.errors.error(type_name, format_args!("a list cannot hold `{type_name}`; put it in a record"))
        }
        (Kind::Bytes, _) => Some((Item::Bytes, Some(1))),
        (Kind::Text, _) if takes_rest | scalars::flag(spec.nul, cx.errors) => Some((Item::NulText, Some(1))),
        (Kind::Text, _) => Some((Item::Text, Some(1))),
        (Kind::Record(record), _) => Some((Item::Record(record), None)),
        (Kind::Float, Some(16)) => cx.errors.error(type_name, "a sequence cannot hold `f16`; put it in a record"),
        (kind, Some(width)) => {
            let bits = Bits { big_endian: big_endian && width > 8, ..Bits::new(0, width / 8, 0, width as u8) };
            let mut field = Field { name: name.as_str(), bits, kind, ..Field::PLAIN };
            scalars::show(&mut field, spec.show, cx.errors)?;
            Some((Item::Number(Box::leak(Box::new(field))), Some(width / 8)))
        }
        (_, None) => cx.errors.error(
            type_name,
            format_args!("`{type_name}` has no size; use a type such as `u32`, or a record with this field"),
        ),
    }
}
