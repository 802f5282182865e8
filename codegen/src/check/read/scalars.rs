//! Reads the scalars of a spec: numbers, flags, keywords and field values.

use std::ops::RangeInclusive;

use gpuspec_core::json::{self, Json};
use gpuspec_core::text::{self, did_you_mean};
use gpuspec_core::{Field, Generation, Kind};

use crate::Diagnostics;
use crate::check::parts::collect::{all, if_given};
use crate::syntax::Text;
use crate::syntax::keywords::{self, Show};

pub fn doc(doc: Option<Text>) -> &'static str {
    doc.map_or("", |doc| doc.as_str().trim())
}

pub fn number<T>(text: Text, range: RangeInclusive<T>, errors: &mut Diagnostics) -> Option<T>
where
    T: TryFrom<i128> + PartialOrd + std::fmt::Display,
{
    let Some(number) = text::integer(text.trim()) else {
        return errors.error(text, format_args!("expected a number, found `{text}`"));
    };
    let within = T::try_from(number).ok().filter(|number| range.contains(number));
    within.or_else(|| errors.error(text, format_args!("{text} is not between {} and {}", range.start(), range.end())))
}

/// A number that may be left out. The outer `None` is an error.
pub fn optional_number(
    text: Option<Text>,
    range: RangeInclusive<u32>,
    errors: &mut Diagnostics,
) -> Option<Option<u32>> {
    if_given(text, |text| number(text, range, errors))
}

/// Bytes written as two hex digits each, with any spaces.
pub fn hex_bytes(text: Text, errors: &mut Diagnostics) -> Option<Vec<u8>> {
    match const_hex::decode(text.split_whitespace().collect::<String>()) {
        Ok(bytes) => Some(bytes),
        Err(error) => errors.error(text, format_args!("these are not hex bytes: {error}")),
    }
}

/// One of some keywords, in any case. `None` if the key is left out, and after an error.
pub fn keyword<T: Copy>(text: Option<Text>, choices: &[(&str, T)], errors: &mut Diagnostics) -> Option<T> {
    let (text, names) = (text?, || choices.iter().map(|choice| choice.0));
    choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&text)).map(|choice| choice.1).or_else(|| {
        let list = names().collect::<Vec<_>>().join(", ");
        errors.error(text, format_args!("`{text}` is not one of {list}{}", did_you_mean(&text, names())))
    })
}

pub fn flag(text: Option<Text>, errors: &mut Diagnostics) -> bool {
    keyword(text, keywords::FLAG, errors).unwrap_or(false)
}

pub fn big_endian(text: Option<Text>, default: bool, errors: &mut Diagnostics) -> bool {
    keyword(text, keywords::ENDIAN, errors).unwrap_or(default)
}

/// Sets how dumps show a number. Only an enum's labels can be flags.
pub fn show(field: &mut Field, text: Option<Text>, errors: &mut Diagnostics) -> Option<()> {
    let Some(show) = keyword(text, keywords::SHOW, errors) else { return Some(()) };
    (field.hex, field.flags) = (show != Show::Decimal, show == Show::Flags);
    if field.flags && !matches!(field.kind, Kind::Enum(_)) {
        return errors.error(text?, "`flags` needs an enum as the `type`, whose labels are the masks");
    }
    Some(())
}

/// The bits that give `field` the value `text`.
pub fn bits_for(field: &Field, text: Text, generation: Generation, errors: &mut Diagnostics) -> Option<u64> {
    if !field.is_number() {
        return errors.error(text, format_args!("`{}` is not a number, so it cannot be given a value", field.name));
    }
    if let Kind::Enum(labels) = field.kind
        && !field.flags
        && text::integer(text.trim()).is_none()
        && !labels.labels.iter().any(|label| label.name.eq_ignore_ascii_case(text.trim()))
    {
        let hint = errors.hint(&text, labels.labels.iter().map(|label| label.name));
        return errors.error(text, format_args!("{}: {} has no value \"{text}\"{hint}", field.name, labels.name));
    }
    let literal = if matches!(field.kind, Kind::Enum(_)) { None } else { serde_json::from_str(&text).ok() };
    match json::raw(field, &literal.unwrap_or(Json::Str(text.as_str().into())), generation) {
        Ok(raw) => Some(raw),
        Err(error) => errors.error(text, format_args!("{}: {error}", field.name)),
    }
}

/// Reports each of `keys` that is given, as not going with `what`.
pub fn refuse(keys: &[(&str, Option<Text>)], what: &str, errors: &mut Diagnostics) -> Option<()> {
    let given = keys.iter().filter_map(|(key, text)| Some((key, (*text)?)));
    all(given.map(|(key, text)| errors.error::<()>(text, format_args!("`{key}` does not go with {what}")))).map(drop)
}
