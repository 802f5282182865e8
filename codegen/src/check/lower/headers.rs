//! The kinds of packet header.

use gpuspec_core::Role;

use super::context::Lowering;
use super::definitions::Defined;
use super::groups;
use crate::check::parts::collect::{all, if_given};
use crate::check::parts::drafts::{DeclaredField, HeaderDraft};
use crate::check::parts::linear::Linear;
use crate::check::read::positions::Anchor;
use crate::check::read::scalars;
use crate::limits;
use crate::syntax::{HeaderSpec, Text};

/// The place among the headers of the one that a packet has.
pub fn index(cx: &mut Lowering<'_>, name: Option<Text>, packet: Text) -> Option<usize> {
    let Some(name) = name else {
        return cx.errors.error(packet, format_args!("`{packet}` needs a `header`, as the stream gives no default"));
    };
    cx.definitions.headers.position(&name).or_else(|| {
        let hint = cx.errors.hint(&name, cx.definitions.headers.names());
        cx.errors.error(name, format_args!("unknown header `{name}`{hint}"))
    })
}

pub fn declare(cx: &mut Lowering<'_>, defined: &Defined<'_, HeaderSpec>) -> Option<HeaderDraft> {
    let Defined { name, spec, file } = *defined;
    let mut fields = groups::all_fields(cx, &spec.fields, Anchor::of_record(file.big_endian), cx.lineup.all)?;
    let length = if_given(spec.length, |text| Linear::parse(text, cx.errors))?;
    let keys = spec.key.map_or(Vec::new(), |keys| keys.pieces('/').collect());
    all(fields.iter_mut().map(|declared| {
        declared.field.in_header = true;
        let recognises = declared.field.role == Role::Constant || keys.contains(&declared.name);
        let field = &declared.field;
        let plain = field.high.is_empty() && field.count.is_none() && !declared.optional && declared.computed.is_none();
        if !field.is_number() || !plain || (recognises && declared.gens != cx.lineup.all) {
            let rule = "a header holds plain numbers, and its constants and key are the same in all generations";
            return cx.errors.error(declared.name, rule);
        }
        Some(())
    }))?;
    let end = fields.iter().map(|declared| declared.field.end() as u32).fold(1, u32::max);
    let size = scalars::optional_number(spec.size, end..=limits::FIXED_SIZE, cx.errors)?.unwrap_or(end);
    let keys = all(keys.iter().enumerate().map(|(index, &key)| {
        if keys[..index].contains(&key) {
            return cx.errors.error(key, format_args!("`{key}` is given twice"));
        }
        let found = fields
            .iter()
            .find(|declared| declared.name == key && declared.field.role == Role::Plain && declared.checksum.is_none());
        found.map(|declared| declared.field).or_else(|| {
            let hint = cx.errors.hint(&key, fields.iter().map(|declared| declared.name.as_str()));
            cx.errors.error(key, format_args!("the header has no plain field `{key}`{hint}"))
        })
    }))?;
    let tests = fields.iter().filter_map(DeclaredField::constant_test).collect();
    Some(HeaderDraft { name, doc: scalars::doc(spec.doc), size, tests, fields, length, keys })
}
