//! Finds the edits in a line's `registers`.
//!
//! A value stands up to three times: in the record's `fields`, as a register's `value`, and as the register's
//! `fields`. The digest tells which of the first two is as it was dumped.

use super::heading::Heading;
use crate::capture::seal::{REGISTERS, REGISTERS_DIGEST, digest};
use crate::capture::seen::SeenWrite;
use crate::json::{Json, JsonError, check_keys, encode_record, integer};
use crate::{Key, RegisterWrite, View};

const OTHER_SPECS: &str = "if the dump was made with --specs, give those";

/// One entry of `registers`.
#[derive(Clone, Copy)]
struct Listed {
    write: SeenWrite,
    /// The value that its `fields` give, if it has any.
    by_fields: Option<u32>,
}

/// The writes of `view`, the record that the line's `fields` gave, which have to take another value.
pub(super) fn find(heading: &Heading, line: &Json<'_>, view: &View<'_>) -> Result<Vec<RegisterWrite>, JsonError> {
    let entries = match line.get(REGISTERS) {
        Json::Null => return Ok(Vec::new()),
        Json::Array(entries) => entries,
        _ => return Err(JsonError::new("is not a list")),
    };
    let read = |(index, entry)| read_entry(heading, entry).map_err(|error| error.within(Key::Index(index)));
    let listed = entries.iter().enumerate().map(read).collect::<Result<Vec<_>, _>>()?;
    let mut written = Vec::new();
    heading.dialect.for_each_write(view, |write| written.push(write));

    let is_as_dumped = |writes: Vec<SeenWrite>| integer(line.get(REGISTERS_DIGEST)) == Some(digest(&writes).into());
    let is_list_as_dumped = is_as_dumped(listed.iter().map(|listed| listed.write).collect());
    let is_record_as_dumped = || is_as_dumped(written.iter().map(|&write| write.into()).collect());
    let by_fields = |listed: &Listed| SeenWrite { value: listed.by_fields.or(listed.write.value), ..listed.write };
    let are_fields_as_dumped = is_as_dumped(listed.iter().map(by_fields).collect());
    let has_edited_values = !is_list_as_dumped && is_record_as_dumped();
    if !is_list_as_dumped && listed.len() != written.len() {
        return Err(JsonError::new(
            "has another number of writes than the record; add and remove them in its `fields`",
        ));
    }

    let mut edits = Vec::new();
    for (index, &Listed { write: SeenWrite { address, value }, by_fields }) in listed.iter().enumerate() {
        let by_fields = by_fields.or(value);
        if is_list_as_dumped && by_fields == value {
            continue;
        }
        let refuse = |problem: &str| JsonError::new(problem).within(Key::Index(index));
        let Some(&write) = written.get(index).filter(|write| Some(write.address) == address) else {
            return Err(refuse("has another address than the record writes; change addresses in its `fields` alone"));
        };
        let old = Some(write.value);
        let new = if value == old && (by_fields == old || are_fields_as_dumped) {
            continue;
        } else if value == old && (is_list_as_dumped || has_edited_values) {
            by_fields
        } else if by_fields == old && is_list_as_dumped {
            continue;
        } else if has_edited_values && (by_fields == old || by_fields == value) {
            value
        } else {
            None
        };
        let conflict = || refuse("its `value`, its `fields` and the record's `fields` disagree; edit only one of them");
        let value = new.filter(|&new| u64::from(new) <= write.bits.max()).ok_or_else(conflict)?;
        edits.push(RegisterWrite { value, ..write });
    }
    Ok(edits)
}

fn read_entry(heading: &Heading, entry: &Json<'_>) -> Result<Listed, JsonError> {
    check_keys(entry, &["address", "name", "value", "fields"])?;
    let word = |key| match entry.get(key) {
        Json::Null => Ok(None),
        given => match integer(given).and_then(|number| u32::try_from(number).ok()) {
            Some(word) => Ok(Some(word)),
            None => Err(JsonError::new("is not a 32-bit number").within(Key::Name(key))),
        },
    };
    let write = SeenWrite { address: word("address")?, value: word("value")? };
    match write.address.map_or(Ok(None), |address| value_by_fields(heading, address, entry)) {
        // Version 1 could be encoded without the tables that it was dumped with.
        Err(_) if heading.version == 1 => Ok(Listed { write, by_fields: None }),
        by_fields => Ok(Listed { write, by_fields: by_fields? }),
    }
}

fn value_by_fields(heading: &Heading, address: u32, entry: &Json<'_>) -> Result<Option<u32>, JsonError> {
    let (dialect, name) = (heading.dialect, entry.get("name"));
    let register = dialect.register(address);
    let is_own = |name: &str| dialect.register_name(address).is_some_and(|own| own.eq_ignore_ascii_case(name));
    if !name.is_null() && !name.as_str().is_some_and(is_own) {
        let problem = format!("is not that of the register at {address:#x}; {OTHER_SPECS}");
        return Err(JsonError::new(problem).within(Key::Name("name")));
    }
    let fields = entry.get("fields");
    if fields.is_null() || fields.as_object().is_some_and(|fields| fields.is_empty()) {
        return Ok(None);
    }
    let within = |error: JsonError| error.within(Key::Name("fields"));
    let no_layout = || within(JsonError::new(format_args!("the register has none here; {OTHER_SPECS}")));
    let layout = register.and_then(|register| register.layout).ok_or_else(no_layout)?;
    let mut bytes = Vec::with_capacity(4);
    encode_record(layout, fields, dialect.generation, 0, &mut bytes).map_err(within)?;
    bytes.resize(4, 0);
    Ok(bytes.first_chunk().map(|&word| u32::from_le_bytes(word)))
}
