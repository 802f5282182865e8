//! A test on a record's field, such as `DB_DEPTH_CONTROL.zfunc == NOTEQUAL`.

use std::cmp::Ordering;
use std::str::FromStr;

use gpuspec_core::RegisterWrite;

use super::dialect::{Dialect, RegisterWord};
use super::error::Error;
use crate::text::{did_you_mean, integer, printable};
use crate::{Format, Frame, Item, Key, Kind, Nest, Record, Register, Value, Visitor};

/// `FIELD OP VALUE`. It holds of a record if it holds of any value of that name in it, or in the registers it writes.
#[derive(Clone, Debug)]
pub struct FieldTest {
    /// The record, register or field that the value must lie directly within.
    within: Option<String>,
    name: String,
    operator: Operator,
    operand: Operand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operator {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    SharesBits,
}

#[derive(Clone, Debug)]
enum Operand {
    Integer(i128),
    Real(f64),
    Word(String),
}

/// Longer spellings first.
const OPERATORS: [(&str, Operator); 8] = [
    ("==", Operator::Equal),
    ("!=", Operator::NotEqual),
    ("<=", Operator::AtMost),
    (">=", Operator::AtLeast),
    ("=", Operator::Equal),
    ("<", Operator::Less),
    (">", Operator::Greater),
    ("&", Operator::SharesBits),
];

impl FromStr for FieldTest {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let form = || "give FIELD OP VALUE, where OP is one of == != < <= > >= &".to_owned();
        let (path, rest) = text.split_at(text.find(['=', '!', '<', '>', '&']).ok_or_else(form)?);
        let (operator, operand) = OPERATORS
            .iter()
            .find_map(|&(sign, operator)| Some((operator, rest.strip_prefix(sign)?.trim())))
            .ok_or_else(form)?;
        let (within, name) =
            path.rsplit_once('.').map_or((None, path), |(within, name)| (Some(within.trim().into()), name));
        if name.trim().is_empty() || operand.is_empty() {
            return Err(form());
        }
        let flag =
            ["false", "true"].iter().position(|flag| flag.eq_ignore_ascii_case(operand)).map(|flag| flag as i128);
        let operand = match (integer(operand).or(flag), operand.parse::<f64>()) {
            (Some(number), _) => Operand::Integer(number),
            (None, Ok(number)) if number.is_finite() => Operand::Real(number),
            _ => Operand::Word(operand.trim_matches(['"', '\'']).into()),
        };
        match (operator, &operand) {
            (Operator::Equal | Operator::NotEqual, _) | (_, Operand::Integer(_)) => {}
            (Operator::SharesBits, _) => return Err("& takes an integer".into()),
            (_, Operand::Word(_)) => return Err("a label can be compared only with == and !=".into()),
            (_, Operand::Real(_)) => {}
        }
        Ok(Self { within, name: name.trim().into(), operator, operand })
    }
}

impl FieldTest {
    /// Refuses a name or a label that none of the formats has, as a slip would find nothing.
    pub(super) fn check(&self, specs: &[&'static Format]) -> Result<(), Error> {
        let records = || specs.iter().flat_map(|spec| spec.records);
        let registers = || specs.iter().flat_map(|spec| spec.registers);
        let mut holders = Vec::from_iter(records().map(|&record| (record.label, Some(record))));
        holders.extend(registers().map(|register| (register.name, register.layout)));
        holders.extend(records().flat_map(|record| parts(record)).filter_map(|(name, kind)| match kind {
            Kind::Record(record) => Some((name, Some(record))),
            _ => None,
        }));
        if let Some(within) = &self.within {
            known("record, register or field", within, holders.iter().map(|&(name, _)| name))?;
            holders.retain(|(name, _)| name.eq_ignore_ascii_case(within));
        }
        let mut values = Vec::from_iter(holders.iter().filter_map(|&(_, record)| record).flat_map(parts));
        values.extend(registers().filter(|_| self.within.is_none()).map(|register| (register.name, Kind::Unsigned)));
        known("field", &self.name, values.iter().map(|&(name, _)| name))?;
        values.retain(|(name, _)| name.eq_ignore_ascii_case(&self.name));
        match &self.operand {
            Operand::Word(label) if values.iter().all(|(_, kind)| !matches!(kind, Kind::Text | Kind::Bytes)) => {
                let enums =
                    values.iter().filter_map(|(_, kind)| if let Kind::Enum(all) = kind { Some(all) } else { None });
                known("value of that field", label, enums.flat_map(|all| all.labels).map(|label| label.name))
            }
            _ => Ok(()),
        }
    }

    /// The test, ready for the records of a format.
    pub(super) fn for_format(&self, spec: &Format) -> FormatTest<'_> {
        let is_concerned = |register: &&Register| match &self.within {
            None if register.name.eq_ignore_ascii_case(&self.name) => true,
            Some(within) if !register.name.eq_ignore_ascii_case(within) => false,
            _ => register.layout.is_some_and(|layout| self.is_within(layout)),
        };
        let registers = spec.registers.iter().filter(is_concerned);
        let words = |register: &Register| [0, 4 * (u32::from(register.words) - 1)].map(|step| register.address + step);
        let mut addresses = Vec::from_iter(registers.flat_map(words));
        addresses.sort_unstable();
        FormatTest {
            test: self,
            records: spec.records.iter().map(|record| self.is_within(record)).collect(),
            addresses,
        }
    }

    /// Whether a record has a value of the name, however deep.
    fn is_within(&self, record: &'static Record) -> bool {
        parts(record).any(|(name, kind)| {
            name.eq_ignore_ascii_case(&self.name) || matches!(kind, Kind::Record(inner) if self.is_within(inner))
        })
    }

    /// The scope within what `key` opens. A list's elements are in the scope of the list.
    fn scope(&self, key: Key<'_>, outer: Scope) -> Scope {
        let Key::Name(name) = key else { return outer };
        Scope {
            is_holder: self.within.as_ref().is_none_or(|within| within.eq_ignore_ascii_case(name)),
            is_wanted: outer.is_holder && self.name.eq_ignore_ascii_case(name),
        }
    }

    fn holds_of(&self, value: Value<'_>) -> bool {
        let integer = match value {
            Value::Signed(number) | Value::WideSigned(number) => Some(number.into()),
            other => other.number().map(i128::from),
        };
        let real = |other: f64| match value {
            Value::Single(own) => own.partial_cmp(&(other as f32)),
            Value::Double(own) => own.partial_cmp(&other),
            _ => (integer? as f64).partial_cmp(&other),
        };
        let unless = |is_equal: bool| Some(if is_equal { Ordering::Equal } else { Ordering::Less });
        let ordering = match (&self.operand, value) {
            (_, Value::Unknown) => None,
            (&Operand::Integer(mask), _) if self.operator == Operator::SharesBits => {
                return integer.is_some_and(|own| own & mask != 0);
            }
            (&Operand::Integer(other), _) => integer.map(|own| own.cmp(&other)).or_else(|| real(other as f64)),
            (&Operand::Real(other), _) => real(other),
            (Operand::Word(word), Value::Label(_, label)) => unless(label.eq_ignore_ascii_case(word)),
            (Operand::Word(word), Value::Text(text)) => unless(text == word.as_bytes()),
            (Operand::Word(_), _) => unless(false),
        };
        ordering.is_some_and(|ordering| match self.operator {
            Operator::Equal => ordering.is_eq(),
            Operator::NotEqual | Operator::SharesBits => ordering.is_ne(),
            Operator::Less => ordering.is_lt(),
            Operator::AtMost => ordering.is_le(),
            Operator::Greater => ordering.is_gt(),
            Operator::AtLeast => ordering.is_ge(),
        })
    }
}

/// A [`FieldTest`], and where in one format it can hold.
#[derive(Debug)]
pub(super) struct FormatTest<'t> {
    test: &'t FieldTest,
    /// By id, whether a record has a value of the name.
    records: Vec<bool>,
    /// The words of the registers that have one, in order.
    addresses: Vec<u32>,
}

impl FormatTest<'_> {
    /// Whether it can hold of any record of this kind.
    pub(super) fn concerns(&self, record: &Record) -> bool {
        self.records[record.id as usize] || !(record.writes.is_empty() || self.addresses.is_empty())
    }

    pub(super) fn holds(&self, dialect: &Dialect, frame: &Frame<'_>) -> bool {
        let (test, record) = (self.test, frame.view.record());
        let mut search = Search { test, open: Vec::new(), holds: false };
        if self.records[record.id as usize] {
            search.open.push(test.scope(Key::Name(record.label), Scope::default()));
            frame.walk(&mut search);
        }
        if frame.missing.is_empty() {
            let mut previous = None;
            dialect.for_each_write(&frame.view, |write| {
                if self.addresses.binary_search(&write.address).is_ok() {
                    search.register(dialect, write, previous);
                }
                previous = Some(write);
            });
        }
        search.holds
    }
}

/// The names and kinds of a record's fields and members.
fn parts(record: &'static Record) -> impl Iterator<Item = (&'static str, Kind)> {
    let members = record.members.iter().map(|member| match member.item {
        Item::Number(field) | Item::Leb128(field) => (member.name, field.kind),
        Item::Record(record) => (member.name, Kind::Record(record)),
        _ => (member.name, Kind::Text),
    });
    record.fields.iter().map(|field| (field.name, field.kind)).chain(members)
}

fn known<'n>(what: &str, name: &str, names: impl Iterator<Item = &'n str> + Clone) -> Result<(), Error> {
    if names.clone().any(|known| known.eq_ignore_ascii_case(name)) {
        return Ok(());
    }
    Err(Error::Usage(format!("no {what} is called `{}`{}", printable(name), did_you_mean(name, names))))
}

#[derive(Clone, Copy, Default)]
struct Scope {
    /// Whether the value that is tested may lie directly within.
    is_holder: bool,
    /// Whether this is that value, or a list of them.
    is_wanted: bool,
}

struct Search<'t> {
    test: &'t FieldTest,
    open: Vec<Scope>,
    holds: bool,
}

impl Search<'_> {
    fn scope(&self, key: Key<'_>) -> Scope {
        self.test.scope(key, self.open.last().copied().unwrap_or_default())
    }

    /// Tests a register's value and its fields. The `previous` write may be the low word of the same register.
    fn register(&mut self, dialect: &Dialect, write: RegisterWrite, previous: Option<RegisterWrite>) {
        let word = RegisterWord::at(write.address, |address| dialect.register(address));
        let Some(RegisterWord { register, is_high }) = word else { return };
        let is = |name: &str| name.eq_ignore_ascii_case(register.name);
        match &self.test.within {
            None if is(&self.test.name) && !is_high => {
                self.holds |= self.test.holds_of(Value::Unsigned(write.value.into()));
            }
            Some(within) if !is(within) => {}
            _ => {
                let low = previous.filter(|low| low.address == register.address).map(|low| low.value);
                let words = if is_high { [low, Some(write.value)] } else { [Some(write.value), None] };
                self.open.push(Scope { is_holder: true, is_wanted: false });
                register.walk(words, dialect.generation, self);
                self.open.pop();
            }
        }
    }
}

impl Visitor for Search<'_> {
    fn value(&mut self, key: Key<'_>, value: Value<'_>) {
        let is_named = matches!(key, Key::Name(_) | Key::Index(_));
        self.holds |= is_named && self.scope(key).is_wanted && self.test.holds_of(value);
    }

    fn derived(&mut self, field: &crate::Field, value: Value<'_>) {
        self.field(field, value);
    }

    fn begin(&mut self, key: Key<'_>, nest: Nest) {
        let mut scope = self.scope(key);
        if let Nest::Record(record) = nest {
            scope.is_holder |= self.test.scope(Key::Name(record.label), scope).is_holder;
        }
        self.open.push(scope);
    }

    fn end(&mut self) {
        self.open.pop();
    }
}
