//! Equations as one list of steps over registers.

use std::collections::HashMap;

use super::operator::{Number, Operator};

/// An index into a program's registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Register(usize);

/// How a register gets its value from others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Apply(Operator, Register, Register),
    ToInteger(Register),
    ToFloat(Register),
}

/// Constants are worked out once, and a step that several equations share runs once.
#[derive(Clone, Debug, Default)]
pub(super) struct Program {
    registers: Vec<Number>,
    kinds: Vec<Kind>,
    /// The slots of the totals that go into registers before the steps run.
    reads: Vec<(usize, Register)>,
    steps: Vec<(Step, Register)>,
    known: HashMap<Step, Register>,
}

/// What is known of a register before the program runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Constant,
    Integer,
    Float,
}

impl Program {
    pub fn constant(&mut self, number: Number) -> Register {
        self.allot(number, Kind::Constant)
    }

    /// The value of a register that does not depend on the counters.
    pub fn constant_value(&self, register: Register) -> Option<Number> {
        (self.kinds[register.0] == Kind::Constant).then(|| self.get(register))
    }

    pub fn read(&mut self, slot: usize) -> Register {
        if let Some(&(_, register)) = self.reads.iter().find(|&&(known, _)| known == slot) {
            return register;
        }
        let register = self.allot(Number::Invalid, Kind::Integer);
        self.reads.push((slot, register));
        register
    }

    pub fn push(&mut self, step: Step) -> Register {
        let is = |register: Register, kind| self.kinds[register.0] == kind;
        match step {
            Step::ToInteger(x) if is(x, Kind::Integer) => x,
            Step::ToFloat(x) if is(x, Kind::Float) => x,
            _ if step.operands().into_iter().all(|operand| is(operand, Kind::Constant)) => {
                self.constant(step.value(&self.registers))
            }
            _ => self.known.get(&step).copied().unwrap_or_else(|| self.append(step)),
        }
    }

    pub fn run(&mut self, totals: &[u64]) {
        let registers = &mut self.registers[..];
        for &(slot, register) in &self.reads {
            registers[register.0] = totals.get(slot).map_or(Number::Invalid, |&total| Number::Integer(total.into()));
        }
        for &(step, register) in &self.steps {
            registers[register.0] = step.value(registers);
        }
    }

    #[inline]
    pub fn get(&self, register: Register) -> Number {
        self.registers[register.0]
    }

    fn append(&mut self, step: Step) -> Register {
        let register = self.allot(Number::Invalid, if step.gives_float() { Kind::Float } else { Kind::Integer });
        self.steps.push((step, register));
        self.known.insert(step, register);
        register
    }

    fn allot(&mut self, number: Number, kind: Kind) -> Register {
        self.registers.push(number);
        self.kinds.push(kind);
        Register(self.registers.len() - 1)
    }
}

impl Step {
    fn operands(self) -> [Register; 2] {
        match self {
            Self::Apply(_, x, y) => [x, y],
            Self::ToInteger(x) | Self::ToFloat(x) => [x, x],
        }
    }

    fn gives_float(self) -> bool {
        match self {
            Self::Apply(operator, ..) => operator.gives_float(),
            Self::ToInteger(_) => false,
            Self::ToFloat(_) => true,
        }
    }

    #[inline(always)]
    fn value(self, registers: &[Number]) -> Number {
        match self {
            Self::Apply(operator, x, y) => operator.apply(registers[x.0], registers[y.0]),
            Self::ToInteger(x) => registers[x.0].to_integer(),
            Self::ToFloat(x) => registers[x.0].to_float(),
        }
    }
}
