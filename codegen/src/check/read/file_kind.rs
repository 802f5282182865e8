//! How a format's files are known.

use gpuspec_core::Magic;

use super::{names, scalars};
use crate::Diagnostics;
use crate::check::parts::collect::leak;
use crate::syntax::{FileKindSpec, MagicSpec};

pub fn extensions(spec: Option<&FileKindSpec>, errors: &mut Diagnostics) -> &'static [&'static str] {
    let given = spec.iter().flat_map(|spec| &spec.extensions);
    leak(given.filter_map(|&extension| {
        if extension.contains('.') {
            return errors.error(extension, "an extension is what follows a file name's last dot");
        }
        names::is_loose_name(extension, errors).then_some(extension.as_str())
    }))
}

pub fn magics(spec: Option<&FileKindSpec>, errors: &mut Diagnostics) -> &'static [Magic] {
    let given = spec.and_then(|spec| spec.magic.as_deref()).unwrap_or_default();
    leak(given.iter().filter_map(|spec| magic(spec, errors)))
}

fn magic(spec: &MagicSpec, errors: &mut Diagnostics) -> Option<Magic> {
    let offset = scalars::optional_number(spec.byte, 0..=Magic::REACH, errors)?.unwrap_or(0);
    let (at, bytes): (_, &[u8]) = match (spec.bytes, spec.text) {
        (Some(digits), None) => (digits, scalars::hex_bytes(digits, errors)?.leak()),
        (None, Some(text)) => (text, text.as_str().as_bytes()),
        _ => return errors.error(spec.at, "a magic has either `bytes` or `text`"),
    };
    if bytes.is_empty() || offset as usize + bytes.len() > Magic::REACH as usize {
        return errors.error(at, format_args!("a magic has at least one byte, and ends within {}", Magic::REACH));
    }
    Some(Magic { offset, bytes })
}
