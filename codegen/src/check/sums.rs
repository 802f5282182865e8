//! Reads sums such as `4 * (count + 2)`.

use syn::{BinOp, Expr, Lit};

use super::limits;
use crate::Diagnostics;
use crate::syntax::Text;

/// A constant plus multiples of names.
#[derive(Clone)]
pub(super) struct Linear {
    pub(super) at: Text,
    pub(super) constant: i64,
    pub(super) terms: Vec<(String, u32)>,
}

/// While a sum is being read, its factors may be negative.
#[derive(Default)]
struct Partial {
    constant: i32,
    terms: Vec<(String, i32)>,
}

impl Linear {
    pub(super) fn parse(at: Text, errors: &mut Diagnostics) -> Option<Self> {
        let expression = if at.len() <= limits::TEXT { syn::parse_str(&at).ok() } else { None };
        let sum = expression.and_then(|expression| Partial::of(&expression)).and_then(|Partial { constant, terms }| {
            let terms = terms
                .into_iter()
                .map(|(name, factor)| Some((name, u32::try_from(factor).ok().filter(|&factor| factor > 0)?)));
            Some(Self { at, constant: constant.into(), terms: terms.collect::<Option<_>>()? })
        });
        sum.or_else(|| {
            errors.error(
                at,
                format_args!(
                    "`{at}` is not a sum of numbers and positive multiples of names, such as `4 * (count + 2)`"
                ),
            )
        })
    }

    pub(super) fn uses(&self, name: &str) -> bool {
        self.terms.iter().any(|(term, _)| term == name)
    }
}

impl Partial {
    fn of(expression: &Expr) -> Option<Self> {
        match expression {
            Expr::Lit(literal)
                if let Lit::Int(number) = &literal.lit
                    && number.suffix().is_empty() =>
            {
                Some(Self { constant: number.base10_parse().ok()?, ..Self::default() })
            }
            Expr::Path(name) => Some(Self { constant: 0, terms: vec![(name.path.get_ident()?.to_string(), 1)] }),
            Expr::Paren(inner) => Self::of(&inner.expr),
            Expr::Binary(binary) => match (binary.op, Self::of(&binary.left)?, Self::of(&binary.right)?) {
                (BinOp::Add(_), left, right) => left.plus(right),
                (BinOp::Sub(_), left, right) => left.plus(right.times(-1)?),
                (BinOp::Mul(_), factor, sum) | (BinOp::Mul(_), sum, factor) if factor.terms.is_empty() => {
                    sum.times(factor.constant)
                }
                _ => None,
            },
            _ => None,
        }
    }

    fn plus(mut self, other: Self) -> Option<Self> {
        for (name, factor) in other.terms {
            match self.terms.iter_mut().find(|(known, _)| *known == name) {
                Some((_, sum)) => *sum = sum.checked_add(factor)?,
                None => self.terms.push((name, factor)),
            }
        }
        Some(Self { constant: self.constant.checked_add(other.constant)?, ..self })
    }

    fn times(self, by: i32) -> Option<Self> {
        let terms = self.terms.into_iter().map(|(name, factor)| Some((name, factor.checked_mul(by)?)));
        Some(Self { constant: self.constant.checked_mul(by)?, terms: terms.collect::<Option<_>>()? })
    }
}
