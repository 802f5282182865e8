//! Equations as one list of steps over registers.

use std::collections::HashMap;

use super::operator::{Number, Operator};

/// An index into a program's registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct RegisterIndex(usize);

/// How a register gets its value from others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Instruction {
    Apply(Operator, RegisterIndex, RegisterIndex),
    ToInteger(RegisterIndex),
    ToFloat(RegisterIndex),
}

/// Constants are worked out once, and a step that several equations share runs once.
#[derive(Clone, Debug, Default)]
pub(super) struct Program {
    registers: Vec<Number>,
    kinds: Vec<Content>,
    /// The slots of the totals that go into registers before the steps run.
    reads: Vec<(usize, RegisterIndex)>,
    steps: Vec<(Instruction, RegisterIndex)>,
    known: HashMap<Instruction, RegisterIndex>,
}

/// What is known of a register before the program runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Content {
    Constant,
    Integer,
    Float,
}

impl Program {
    pub fn constant(&mut self, number: Number) -> RegisterIndex {
        self.allot(number, Content::Constant)
    }

    /// The value of a register that does not depend on the counters.
    pub fn constant_value(&self, register: RegisterIndex) -> Option<Number> {
        (self.kinds[register.0] == Content::Constant).then(|| self.get(register))
    }

    pub fn read(&mut self, slot: usize) -> RegisterIndex {
        if let Some(&(_, register)) = self.reads.iter().find(|&&(known, _)| known == slot) {
            return register;
        }
        let register = self.allot(Number::Invalid, Content::Integer);
        self.reads.push((slot, register));
        register
    }

    pub fn push(&mut self, step: Instruction) -> RegisterIndex {
        let is = |register: RegisterIndex, kind| self.kinds[register.0] == kind;
        match step {
            Instruction::ToInteger(x) if is(x, Content::Integer) => x,
            Instruction::ToFloat(x) if is(x, Content::Float) => x,
            _ if step.operands().into_iter().all(|operand| is(operand, Content::Constant)) => {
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
    pub fn get(&self, register: RegisterIndex) -> Number {
        self.registers[register.0]
    }

    fn append(&mut self, step: Instruction) -> RegisterIndex {
        let register = self.allot(Number::Invalid, if step.gives_float() { Content::Float } else { Content::Integer });
        self.steps.push((step, register));
        self.known.insert(step, register);
        register
    }

    fn allot(&mut self, number: Number, kind: Content) -> RegisterIndex {
        self.registers.push(number);
        self.kinds.push(kind);
        RegisterIndex(self.registers.len() - 1)
    }
}

impl Instruction {
    fn operands(self) -> [RegisterIndex; 2] {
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
