//! The arithmetic of metric equations.
//!
//! IGT and Mesa turn equations into C, so the operands' types choose the arithmetic and an
//! operator's first letter only converts the result. Here integers have 128 bits, so that products
//! do not overflow on long items.

use core::cmp::Ordering;

/// An operand or a result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Number {
    Integer(i128),
    Float(f64),
    /// The result of an overflow, and of anything computed from one.
    Invalid,
}

/// An operation on two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Operator {
    UAdd,
    USub,
    UMul,
    UDiv,
    UMin,
    FAdd,
    FSub,
    FMul,
    FDiv,
    FMax,
    And,
    Or,
    ShiftLeft,
    ShiftRight,
    Greater,
    GreaterOrEqual,
    Less,
    LessOrEqual,
    Equal,
    Both,
}

impl Number {
    /// The number as an integer that is not negative. A difference below zero wraps as it does in C.
    #[inline(always)]
    pub fn unsigned(self) -> Option<u128> {
        let integer = match self {
            Self::Integer(integer) => integer,
            Self::Float(float) => truncate(float)?,
            Self::Invalid => return None,
        };
        Some(if integer < 0 { (integer as u64).into() } else { integer as u128 })
    }

    #[inline(always)]
    pub fn float(self) -> Option<f64> {
        match self {
            Self::Float(float) => Some(float),
            // The narrow conversion is one instruction, and the wide one a call.
            Self::Integer(integer @ 0..=0x7fff_ffff_ffff_ffff) => Some(integer as i64 as f64),
            _ => self.unsigned().map(widen),
        }
    }

    #[inline(always)]
    pub fn to_integer(self) -> Self {
        match self {
            Self::Float(float) => truncate(float).map_or(Self::Invalid, Self::Integer),
            _ => self,
        }
    }

    #[inline(always)]
    pub fn to_float(self) -> Self {
        self.float().map_or(Self::Invalid, Self::Float)
    }
}

#[cold]
#[inline(never)]
fn widen(integer: u128) -> f64 {
    integer as f64
}

#[inline(always)]
fn truncate(float: f64) -> Option<i128> {
    #[cold]
    #[inline(never)]
    fn wide(float: f64) -> Option<i128> {
        (float.abs() < i128::MAX as f64).then_some(float as i128)
    }
    if float.abs() < i64::MAX as f64 { Some((float as i64).into()) } else { wide(float) }
}

impl Operator {
    pub fn named(token: &str) -> Option<Self> {
        Some(match token {
            "UADD" => Self::UAdd,
            "USUB" => Self::USub,
            "UMUL" => Self::UMul,
            "UDIV" => Self::UDiv,
            "UMIN" => Self::UMin,
            "FADD" => Self::FAdd,
            "FSUB" => Self::FSub,
            "FMUL" => Self::FMul,
            "FDIV" => Self::FDiv,
            "FMAX" => Self::FMax,
            "AND" => Self::And,
            "OR" => Self::Or,
            "<<" => Self::ShiftLeft,
            ">>" => Self::ShiftRight,
            "UGT" => Self::Greater,
            "UGTE" => Self::GreaterOrEqual,
            "ULT" => Self::Less,
            "ULTE" => Self::LessOrEqual,
            "==" => Self::Equal,
            "&&" => Self::Both,
            _ => return None,
        })
    }

    pub fn gives_float(self) -> bool {
        matches!(self, Self::FAdd | Self::FSub | Self::FMul | Self::FDiv | Self::FMax)
    }

    #[inline(always)]
    pub fn apply(self, x: Number, y: Number) -> Number {
        let add = || arithmetic(x, y, i128::checked_add, |x, y| x + y);
        let subtract = || arithmetic(x, y, i128::checked_sub, |x, y| x - y);
        let multiply = || arithmetic(x, y, product, |x, y| x * y);
        match self {
            Self::UAdd => add().to_integer(),
            Self::USub => subtract().to_integer(),
            Self::UMul => multiply().to_integer(),
            Self::FAdd => add().to_float(),
            Self::FSub => match subtract() {
                // Upstream wraps this to nearly 2^64, and what its equations do next is undefined in C.
                Number::Integer(..0) => Number::Invalid,
                difference => difference.to_float(),
            },
            Self::FMul => multiply().to_float(),
            Self::UDiv => unsigned(x, y, |x, y| Some(quotient(x, y))),
            Self::FDiv => float(x, y, |x, y| if y == 0.0 { 0.0 } else { x / y }),
            Self::UMin => unsigned(x, y, |x, y| Some(x.min(y))),
            Self::FMax => float(x, y, f64::max),
            Self::And => unsigned(x, y, |x, y| Some(x & y)),
            Self::Or => unsigned(x, y, |x, y| Some(x | y)),
            Self::ShiftLeft => unsigned(x, y, |x, y| x.checked_mul(1u128.checked_shl(y.try_into().ok()?)?)),
            Self::ShiftRight => unsigned(x, y, |x, y| Some(x.unbounded_shr(y.try_into().ok()?))),
            Self::Greater => compare(x, y, Ordering::is_gt),
            Self::GreaterOrEqual => compare(x, y, Ordering::is_ge),
            Self::Less => compare(x, y, Ordering::is_lt),
            Self::LessOrEqual => compare(x, y, Ordering::is_le),
            Self::Equal => compare(x, y, Ordering::is_eq),
            Self::Both => unsigned(x, y, |x, y| Some((x != 0 && y != 0).into())),
        }
    }
}

#[inline(always)]
fn product(x: i128, y: i128) -> Option<i128> {
    match (i64::try_from(x), i64::try_from(y)) {
        (Ok(x), Ok(y)) => Some(i128::from(x) * i128::from(y)),
        _ => x.checked_mul(y),
    }
}

/// Upstream defines division by zero as 0.
#[inline(always)]
fn quotient(x: u128, y: u128) -> u128 {
    match (u64::try_from(x), u64::try_from(y)) {
        (Ok(x), Ok(y)) => x.checked_div(y).unwrap_or(0).into(),
        _ => x.checked_div(y).unwrap_or(0),
    }
}

#[inline(always)]
fn arithmetic(
    x: Number,
    y: Number,
    on_integers: impl Fn(i128, i128) -> Option<i128>,
    on_floats: impl Fn(f64, f64) -> f64,
) -> Number {
    match (x, y) {
        (Number::Integer(x), Number::Integer(y)) => on_integers(x, y).map_or(Number::Invalid, Number::Integer),
        _ => float(x, y, on_floats),
    }
}

#[inline(always)]
fn float(x: Number, y: Number, operation: impl Fn(f64, f64) -> f64) -> Number {
    x.float().zip(y.float()).map_or(Number::Invalid, |(x, y)| Number::Float(operation(x, y)))
}

#[inline(always)]
fn unsigned(x: Number, y: Number, operation: impl Fn(u128, u128) -> Option<u128>) -> Number {
    let result = x.unsigned().zip(y.unsigned()).and_then(|(x, y)| operation(x, y)?.try_into().ok());
    result.map_or(Number::Invalid, Number::Integer)
}

fn compare(x: Number, y: Number, holds: fn(Ordering) -> bool) -> Number {
    let order = match (x, y) {
        (Number::Integer(_), Number::Integer(_)) => x.unsigned().partial_cmp(&y.unsigned()),
        _ => x.float().zip(y.float()).and_then(|(x, y)| x.partial_cmp(&y)),
    };
    order.map_or(Number::Invalid, |order| Number::Integer(holds(order).into()))
}
