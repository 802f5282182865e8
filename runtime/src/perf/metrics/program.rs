//! Equations as one list of steps over registers.

use std::collections::HashMap;

use super::operator::{Number, Operator};

/// An index into a program's registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Register(usize);

/// How a register gets its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Read { slot: usize },
    Apply(Operator, Register, Register),
    ToInteger(Register),
    ToFloat(Register),
}

/// Constants are worked out once, and a step that several equations share runs once.
#[derive(Clone, Debug, Default)]
pub(super) struct Program {
    registers: Vec<Number>,
    steps: Vec<(Step, Register)>,
    is_constant: Vec<bool>,
    known: HashMap<Step, Register>,
}

impl Program {
    pub fn constant(&mut self, number: Number) -> Register {
        self.allot(number, true)
    }

    /// The value of a register that does not depend on the counters.
    pub fn constant_value(&self, register: Register) -> Option<Number> {
        self.is_constant[register.0].then(|| self.get(register))
    }

    pub fn push(&mut self, step: Step) -> Register {
        let is_constant = match step {
            Step::Read { .. } => false,
            Step::Apply(_, x, y) => self.is_constant[x.0] && self.is_constant[y.0],
            Step::ToInteger(x) | Step::ToFloat(x) => self.is_constant[x.0],
        };
        if is_constant {
            return self.constant(step.value(&self.registers, &[]));
        }
        if let Some(&register) = self.known.get(&step) {
            return register;
        }
        let register = self.allot(Number::Invalid, false);
        self.steps.push((step, register));
        self.known.insert(step, register);
        register
    }

    pub fn run(&mut self, totals: &[u64]) {
        for &(step, register) in &self.steps {
            self.registers[register.0] = step.value(&self.registers, totals);
        }
    }

    #[inline]
    pub fn get(&self, register: Register) -> Number {
        self.registers[register.0]
    }

    fn allot(&mut self, number: Number, is_constant: bool) -> Register {
        self.registers.push(number);
        self.is_constant.push(is_constant);
        Register(self.registers.len() - 1)
    }
}

impl Step {
    #[inline(always)]
    fn value(self, registers: &[Number], totals: &[u64]) -> Number {
        match self {
            Self::Read { slot } => totals.get(slot).map_or(Number::Invalid, |&total| Number::Integer(total.into())),
            Self::Apply(operator, x, y) => operator.apply(registers[x.0], registers[y.0]),
            Self::ToInteger(x) => registers[x.0].to_integer(),
            Self::ToFloat(x) => registers[x.0].to_float(),
        }
    }
}
