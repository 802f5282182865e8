//! All that a number may be.

use super::reading::{Match, Reading};
use super::scope::Scope;
use super::subject::Subject;
use super::words::Words;
use crate::capture::Error;
use crate::{Engine, Engines, Generation, Record};

/// A packet that some words start, on some engines.
struct Started {
    record: &'static Record,
    engines: Engines,
    words: Words,
}

pub(super) fn readings(number: u32, values: &[u32], scopes: &[Scope]) -> Result<Vec<Reading>, Error> {
    let (mut known, mut unknown) = (Vec::new(), Vec::new());
    for &scope in scopes {
        let generation = match scopes {
            [only] => only.required_generation("to read a number")?,
            _ => scope
                .generation
                .ok_or(Error::Usage("a number's meaning depends on the generation; give --gen".into()))?,
        };
        known.extend(registers(scope, number, values));
        known.extend(opcodes(scope, number, values));
        let is_unknown = |record: &Record| scope.spec.stream.and_then(|stream| stream.unknown()) == Some(record.label);
        for Started { record, engines, words } in started(scope, &[&[number], values].concat(), generation) {
            let reading = scope.reading(Subject::Record(record), Match::Header, Some(words));
            let reading = Reading { engines: scope.engine_names(engines), ..reading };
            let readings = if is_unknown(record) { &mut unknown } else { &mut known };
            readings.push(reading);
        }
        let Some(top) = number.checked_mul(1 << 16).filter(|&top| top != 0) else { continue };
        for Started { record, .. } in started(scope, &[top], generation) {
            let is_new = known.iter().all(|reading| (reading.format, reading.name) != (scope.spec.name, record.label));
            if is_new && !is_unknown(record) {
                let subject = Subject::Record(record);
                known.push(scope.reading(subject, Match::HeaderTop, scope.words_of(subject, values)));
            }
        }
    }
    match [known, unknown].into_iter().find(|readings| !readings.is_empty()) {
        Some(readings) => Ok(readings),
        None => Err(Error::Invalid(format!("{number:#x} is no known register's address, opcode or header"))),
    }
}

fn registers(scope: Scope, number: u32, values: &[u32]) -> Vec<Reading> {
    let mut readings = Vec::new();
    for subject in scope.subjects() {
        let Subject::Register(register) = subject else { break };
        let matched = match u64::from(register.address) {
            address if address == u64::from(number) => Match::ByteAddress,
            address if address == 4 * u64::from(number) => Match::WordAddress,
            _ => continue,
        };
        readings.push(scope.reading(subject, matched, scope.words_of(subject, values)));
    }
    readings.sort_by_key(|reading| reading.matched != Match::ByteAddress);
    readings
}

fn opcodes(scope: Scope, number: u32, values: &[u32]) -> Vec<Reading> {
    let headers = scope.spec.stream.map(|stream| stream.headers).unwrap_or_default();
    let generation = scope.generation.unwrap_or_default();
    let entries = headers.iter().flat_map(|header| header.candidates(Some(number.into()), generation, scope.engine));
    let mut records: Vec<_> = entries.filter(|entry| entry.key.is_some()).map(|entry| entry.record).collect();
    records.dedup_by_key(|record| record.id);
    let subjects = records.into_iter().map(Subject::Record);
    subjects.map(|subject| scope.reading(subject, Match::Opcode, scope.words_of(subject, values))).collect()
}

/// The packet that `words` start on each engine.
///
/// A small number is far more likely an address than the packet that any small number starts, so that is left out.
fn started(scope: Scope, words: &[u32], generation: Generation) -> Vec<Started> {
    const SMALL: std::ops::Range<u32> = 1..1 << 24;
    const ANY_SMALL: u128 = 0x003f_ffff;
    let Some(stream) = scope.spec.stream.filter(|stream| !stream.headers.is_empty()) else { return Vec::new() };
    let every_engine = Engines::first(scope.spec.engines.len().max(1));
    let mut found: Vec<Started> = Vec::new();
    for engine in every_engine.iter().filter(|&engine: &Engine| scope.engine.is_none_or(|only| only == engine)) {
        let Some((record, framed)) = Words::framed(stream, words, generation, Some(engine)) else { continue };
        let of_any = stream.identify(&ANY_SMALL.to_le_bytes(), generation, Some(engine)).ok();
        if SMALL.contains(&words[0]) && of_any.is_some_and(|any| any.id == record.id) {
            continue;
        }
        let engines = Engines::from_iter([engine]);
        match found.iter_mut().find(|started| started.record.id == record.id) {
            Some(started) => started.engines |= engines,
            None => found.push(Started { record, engines, words: framed }),
        }
    }
    found
}
