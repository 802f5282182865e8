//! Turns a set's equations into a program.

use std::collections::HashMap;

use crate::text::{integer, printable};

use super::operator::{Number, Operator};
use super::program::{Instruction, Program, RegisterIndex};
use super::{Definition, MetricSet, Variables};
use crate::oa::{BankRole, Layout};

/// How many metrics deep an equation may refer.
const MAX_DEPTH: usize = 100;

/// Why a metric has no value.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Unavailable {
    /// Its `availability` is 0.
    #[error("this device does not have it")]
    NotOnDevice,
    /// It needs a variable whose value is not known.
    #[error("`${}` is neither a metric of the set nor a device variable that the file gives", printable(.0))]
    NoVariable(String),
    /// It reads a counter that the reports lack.
    #[error("the reports have no counter `{}`", printable(.0))]
    NoCounter(String),
    /// Its equation, or that of a metric which it uses, is wrong.
    #[error("line {line}: bad equation of {}: {}", printable(.metric), printable(.cause))]
    BadEquation {
        /// The metric whose equation is wrong.
        metric: String,
        /// Its line in the XML.
        line: usize,
        /// What is wrong.
        cause: String,
    },
}

type Compiled = Result<RegisterIndex, Unavailable>;

pub(super) struct Compiler<'a> {
    pub program: Program,
    layout: &'a Layout,
    variables: &'a Variables,
    by_name: HashMap<&'a str, Progress<'a>>,
    depth: usize,
}

enum Progress<'a> {
    Waiting(&'a Definition),
    Compiling,
    Done(Compiled),
}

/// A value on an equation's stack. One that is unavailable stays there, so that a wrong equation is
/// reported whatever the device lacks.
enum Operand<'a> {
    Value(Compiled),
    Bank(&'a str),
}

impl<'a> Compiler<'a> {
    pub fn new(layout: &'a Layout, variables: &'a Variables) -> Self {
        Self { program: Program::default(), layout, variables, by_name: HashMap::new(), depth: 0 }
    }

    /// Makes a set's metrics known, and gives them sorted by name, each with whether the device has
    /// it. Of several with one name, the one that the device has counts.
    pub fn declare(&mut self, set: &'a MetricSet) -> Vec<(&'a Definition, Result<(), Unavailable>)> {
        let mut all: Vec<_> = set.definitions.iter().map(|metric| (metric, self.availability(metric))).collect();
        all.sort_by_key(|(metric, available)| (&metric.symbol_name, available.is_err()));
        all.dedup_by_key(|(metric, _)| &metric.symbol_name);
        self.by_name = all.iter().map(|&(metric, _)| (&*metric.symbol_name, Progress::Waiting(metric))).collect();
        all
    }

    /// The value of a declared metric, or `None` if there is none of that name.
    pub fn metric(&mut self, name: &str, user: &Definition) -> Option<Compiled> {
        let entry = self.by_name.get_mut(name)?;
        let definition = match *entry {
            Progress::Done(ref compiled) => return Some(compiled.clone()),
            Progress::Compiling => return Some(Err(bad(user, format!("`${name}` depends on itself")))),
            _ if self.depth == MAX_DEPTH => return Some(Err(bad(user, format!("metrics nest over {MAX_DEPTH} deep")))),
            Progress::Waiting(definition) => definition,
        };
        *entry = Progress::Compiling;
        self.depth += 1;
        let compiled = self.typed_value(definition);
        self.depth -= 1;
        self.by_name.insert(&definition.symbol_name, Progress::Done(compiled.clone()));
        Some(compiled)
    }

    fn availability(&mut self, metric: &Definition) -> Result<(), Unavailable> {
        if metric.availability.is_empty() {
            return Ok(());
        }
        let register = self.equation(&metric.availability, metric)?;
        match self.program.constant_value(register).and_then(Number::float) {
            Some(0.0) => Err(Unavailable::NotOnDevice),
            Some(_) => Ok(()),
            None => Err(bad(metric, "its availability does not follow from the device".into())),
        }
    }

    fn typed_value(&mut self, metric: &Definition) -> Compiled {
        let convert = match &*metric.data_type.to_ascii_lowercase() {
            "uint64" | "uint32" | "bool32" => Instruction::ToInteger,
            "float" | "double" => Instruction::ToFloat,
            other => return Err(bad(metric, format!("its data_type is `{other}`, not uint64 or float"))),
        };
        let value = self.equation(&metric.equation, metric)?;
        Ok(self.program.push(convert(value)))
    }

    fn equation(&mut self, text: &str, metric: &Definition) -> Compiled {
        let mut stack = Vec::new();
        for token in text.split_whitespace() {
            let operand = self.token(token, &mut stack, metric).map_err(|cause| bad(metric, cause))?;
            stack.push(operand);
        }
        match (stack.pop(), stack.len()) {
            (Some(Operand::Value(value)), 0) => value,
            (Some(Operand::Bank(bank)), _) => {
                Err(bad(metric, format!("`{bank}` is not followed by a number and READ")))
            }
            (Some(_), others) => Err(bad(metric, format!("it leaves {} values, not one", others + 1))),
            (None, _) => Err(bad(metric, "it is empty".into())),
        }
    }

    fn token<'t>(
        &mut self,
        token: &'t str,
        stack: &mut Vec<Operand<'t>>,
        metric: &Definition,
    ) -> Result<Operand<'t>, String> {
        let word = token.to_ascii_uppercase();
        let value = if let Some(name) = token.strip_prefix('$') {
            self.reference(name, metric)
        } else if let Some(number) = literal(&word) {
            Ok(self.program.constant(number))
        } else if let Some(operator) = Operator::named(&word) {
            let (Some(Operand::Value(y)), Some(Operand::Value(x))) = (stack.pop(), stack.pop()) else {
                return Err(format!("`{token}` needs two values before it"));
            };
            self.apply(operator, x, y)
        } else if word == "READ" {
            let (Some(Operand::Value(Ok(number))), Some(Operand::Bank(bank))) = (stack.pop(), stack.pop()) else {
                return Err("`READ` needs a bank and a number before it".into());
            };
            let number = self.program.constant_value(number).and_then(Number::unsigned);
            self.read(bank, number.ok_or("`READ` needs a constant number")?)
        } else if word == "PERFCNT" || role(&word).is_some() {
            return Ok(Operand::Bank(token));
        } else {
            return Err(format!("`{token}` is not an operator, a bank, a number or a $name"));
        };
        Ok(Operand::Value(value))
    }

    fn reference(&mut self, name: &str, user: &Definition) -> Compiled {
        match self.variables.get(name) {
            Some(value) => Ok(self.program.constant(Number::Integer(value.into()))),
            None => self.metric(name, user).unwrap_or_else(|| Err(Unavailable::NoVariable(name.into()))),
        }
    }

    fn apply(&mut self, operator: Operator, x: Compiled, y: Compiled) -> Compiled {
        match (x, y) {
            (Ok(x), Ok(y)) => Ok(self.program.push(Instruction::Apply(operator, x, y))),
            (_, Err(fault @ Unavailable::BadEquation { .. })) | (Err(fault), _) | (_, Err(fault)) => Err(fault),
        }
    }

    fn read(&mut self, bank: &str, number: u128) -> Compiled {
        let role = role(&bank.to_ascii_uppercase());
        let slot = role.and_then(|role| self.layout.slot(role, number.try_into().ok()?));
        let slot = slot.ok_or_else(|| Unavailable::NoCounter(format!("{bank} {number}")))?;
        Ok(self.program.read(slot))
    }
}

fn role(bank: &str) -> Option<BankRole> {
    Some(match bank {
        "GPU_TIME" => BankRole::GpuTime,
        "GPU_CLOCK" => BankRole::GpuClock,
        "A" | "PEC" | "MPEC" => BankRole::A,
        "B" => BankRole::B,
        "C" => BankRole::C,
        _ => return None,
    })
}

fn literal(word: &str) -> Option<Number> {
    match word {
        "TRUE" => Some(Number::Integer(1)),
        "FALSE" => Some(Number::Integer(0)),
        _ if word.contains('.') => word.parse().ok().map(Number::Float),
        _ => integer(word).filter(|&number| number >= 0).map(Number::Integer),
    }
}

fn bad(metric: &Definition, cause: String) -> Unavailable {
    Unavailable::BadEquation { metric: metric.symbol_name.clone(), line: metric.line, cause }
}
