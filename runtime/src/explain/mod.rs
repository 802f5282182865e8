//! What a name or a number from a log line stands for.

mod numbers;
mod query;
mod reading;
mod scope;
mod subject;
mod words;

use query::Query;
pub use query::word;
pub use reading::{FieldDoc, Match, Reading};
use scope::Scope;

use crate::capture::{Error, Options};
use crate::text::{did_you_mean, printable};
use crate::{Format, Gens, describe};

/// Every reading of `query` in `formats`. It is a name, or a number: a register's address, an opcode or a header.
///
/// `values` are a register's value, or the words after a packet's header. The first may be in the query, as in
/// `NAME:VALUE`. `options` give the generation, the engine and the specs to lay over the formats.
pub fn explain(
    query: &str,
    values: &[u32],
    formats: &[&'static Format],
    options: &Options,
) -> Result<Vec<Reading>, Error> {
    let (query, first) = Query::parse(query)?;
    let values = Vec::from_iter(first.into_iter().chain(values.iter().copied()));
    let scopes = Scope::all(formats, options)?;
    match query {
        Query::Name(name) => by_name(name, &values, &scopes),
        Query::Number(number) => numbers::readings(number, &values, &scopes),
    }
}

fn by_name(name: &str, values: &[u32], scopes: &[Scope]) -> Result<Vec<Reading>, Error> {
    let mut readings = Vec::new();
    for &scope in scopes {
        for found in scope.named(name) {
            if !values.is_empty() {
                scope.required_generation("to decode a value")?;
            }
            let reading = scope.reading(found, Match::Name, scope.words_of(found, values));
            Reading::add(&mut readings, reading);
        }
    }
    if readings.is_empty() { Err(Error::Invalid(why_not(name, scopes))) } else { Ok(readings) }
}

fn why_not(name: &str, scopes: &[Scope]) -> String {
    let shown = printable(name);
    for &scope in scopes {
        let elsewhere = Scope { generation: None, engine: None, ..scope }.named(name);
        let gens = elsewhere.iter().fold(Gens::NONE, |gens, subject| gens | subject.gens());
        if gens.meets(scope.gens()) {
            return format!("`{shown}` has no layout here: the specs have it only on other engines");
        }
        if !gens.is_empty() {
            let gens = describe::generations(scope.spec, gens);
            return format!("`{shown}` has no layout here: the specs have it only in {gens}");
        }
    }
    let names = scopes.iter().flat_map(|scope| scope.subjects()).map(|subject| subject.name());
    format!("nothing in the specs is called `{shown}`{}", did_you_mean(name, names))
}
