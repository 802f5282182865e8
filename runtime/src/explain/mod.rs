//! What a name or a number from a log line stands for.

mod print;
mod scope;

use scope::Scope;

use crate::capture::{Error, Options};
use crate::text::{self, did_you_mean, printable};
use crate::{Enum, Format, Generation, Gens, Record, Register, describe};

/// One reading of a query.
#[derive(Debug)]
pub struct Explanation {
    spec: &'static Format,
    /// The generation that was asked for.
    generation: Option<Generation>,
    subject: Subject,
    /// The words to decode, if any were given.
    words: Option<Words>,
}

#[derive(Clone, Copy, Debug)]
enum Subject {
    Record(&'static Record),
    Register(&'static Register),
    Enum(&'static Enum),
}

/// A record of which the user gave some words.
#[derive(Debug)]
struct Words {
    bytes: Vec<u8>,
    missing: Vec<bool>,
}

/// Every reading of `query`: a name, a register's address, or a packet's header word. `values` are
/// a register's value, or the words after a packet's header.
pub fn explain(query: &str, values: &[u32], options: &Options) -> Result<Vec<Explanation>, Error> {
    let scopes = Scope::all(options)?;
    let mut found = Vec::new();
    for scope in &scopes {
        let readings = match word(query).filter(|_| scope.generation.is_some() || options.format.is_some()) {
            Some(number) => scope.by_number(number, values),
            None => scope.by_name(bare_name(query), values)?,
        };
        found.extend(readings);
    }
    if found.is_empty() { Err(not_found(query, &scopes)) } else { Ok(found) }
}

/// A 32-bit number as logs print it: hex with `0x`, or eight hex digits, or else decimal.
pub fn word(text: &str) -> Option<u32> {
    let text = text.trim().trim_end_matches(',');
    let bare_hex = u32::from_str_radix(text, 16).ok().filter(|_| text.len() == 8);
    bare_hex.or_else(|| text::integer(text)?.try_into().ok())
}

/// A name without what other tools put before it: `gfx1033.mm`, `reg`, `PKT3_` or `R_028C70_`.
fn bare_name(query: &str) -> &str {
    let name = query.trim().rsplit('.').next().unwrap_or_default();
    let after_address = name.strip_prefix("R_").and_then(|rest| rest.split_once('_'));
    let after_address =
        after_address.filter(|(address, _)| u32::from_str_radix(address, 16).is_ok()).map(|(_, rest)| rest);
    let is_upper = |rest: &&str| rest.starts_with(|first: char| first.is_ascii_uppercase());
    after_address
        .or_else(|| ["PKT3_", "mm", "reg"].iter().find_map(|prefix| name.strip_prefix(prefix).filter(is_upper)))
        .unwrap_or(name)
}

fn not_found(query: &str, scopes: &[Scope]) -> Error {
    let (name, shown) = (bare_name(query), printable(query));
    if word(query).is_some() {
        return match scopes.iter().any(|scope| scope.generation.is_some()) {
            true => Error::Invalid(format!("{shown} is no known register's address, and starts no known packet")),
            false => Error::Usage("a number's meaning depends on the generation; give --gen".into()),
        };
    }
    let elsewhere = scopes.iter().find_map(|scope| {
        let gens =
            Scope { generation: None, ..*scope }.subjects(name).fold(Gens::NONE, |gens, subject| gens | subject.gens());
        (!gens.is_empty()).then(|| format!("`{shown}` exists only in {}", describe::generations(scope.spec, gens)))
    });
    let names = scopes.iter().flat_map(|scope| scope.every_subject()).map(Subject::name);
    Error::Invalid(elsewhere.unwrap_or_else(|| format!("nothing is called `{shown}`{}", did_you_mean(name, names))))
}

impl Words {
    /// `given`, and as many unknown words as make `size` bytes.
    fn new(given: &[u32], size: usize) -> Self {
        let mut bytes: Vec<u8> = given.iter().flat_map(|word| word.to_le_bytes()).collect();
        bytes.resize(size.max(bytes.len()), 0);
        Self { missing: (0..bytes.len().div_ceil(4)).map(|index| index >= given.len()).collect(), bytes }
    }

    fn first(&self) -> u64 {
        crate::Field::WORD.raw(&self.bytes, 0)
    }
}

impl Subject {
    fn name(self) -> &'static str {
        match self {
            Self::Record(record) => record.label,
            Self::Register(register) => register.name,
            Self::Enum(labels) => labels.name,
        }
    }

    fn gens(self) -> Gens {
        match self {
            Self::Record(record) => record.gens,
            Self::Register(register) => register.gens,
            Self::Enum(_) => Gens::ALL,
        }
    }

    fn layout(self) -> Option<&'static Record> {
        match self {
            Self::Record(record) => Some(record),
            Self::Register(register) => register.layout,
            Self::Enum(_) => None,
        }
    }

    fn doc(self) -> &'static str {
        match self {
            Self::Register(register) if !register.doc.is_empty() => register.doc,
            _ => self.layout().map_or("", |record| record.doc),
        }
    }
}
