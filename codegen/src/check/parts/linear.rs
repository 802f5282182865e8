//! Reads sums such as `4 * (count + 2)`.

use gpuspec_core::text;

use crate::syntax::Text;
use crate::{Diagnostics, limits};

/// A constant plus multiples of names.
#[derive(Clone)]
pub struct Linear {
    pub at: Text,
    pub constant: i64,
    pub terms: Vec<(String, u32)>,
}

/// While a sum is being read, its factors may be negative.
#[derive(Default)]
struct Partial {
    constant: i64,
    terms: Vec<(String, i64)>,
}

impl Linear {
    pub fn parse(at: Text, errors: &mut Diagnostics) -> Option<Self> {
        let rule = "a sum of numbers and positive multiples of names, such as `4 * (count + 2)`";
        Self::read(at).or_else(|| errors.error(at, format_args!("`{at}` is not {rule}")))
    }

    /// Rust's own grammar would not do, as a field can be called `type` or `3d_count`.
    fn read(at: Text) -> Option<Self> {
        if at.len() > limits::TEXT {
            return None;
        }
        let mut rest = at.as_str();
        let Partial { constant, terms } = Partial::sum(&mut rest)?;
        if !rest.trim().is_empty() || constant.unsigned_abs() > u32::MAX.into() {
            return None;
        }
        let positive = |(name, factor)| Some((name, u32::try_from(factor).ok().filter(|&factor| factor > 0)?));
        Some(Self { at, constant, terms: terms.into_iter().map(positive).collect::<Option<_>>()? })
    }

    pub fn uses(&self, name: &str) -> bool {
        self.terms.iter().any(|(term, _)| term == name)
    }
}

impl Partial {
    fn sum(text: &mut &str) -> Option<Self> {
        let mut sum = Self::product(text)?;
        while let Some((_, sign)) = [('+', 1), ('-', -1)].into_iter().find(|&(symbol, _)| take(text, symbol)) {
            sum = sum.plus(Self::product(text)?.times(sign)?)?;
        }
        Some(sum)
    }

    fn product(text: &mut &str) -> Option<Self> {
        let mut product = Self::operand(text)?;
        while take(text, '*') {
            product = match (product, Self::operand(text)?) {
                (factor, sum) | (sum, factor) if factor.terms.is_empty() => sum.times(factor.constant)?,
                _ => return None,
            };
        }
        Some(product)
    }

    fn operand(text: &mut &str) -> Option<Self> {
        if take(text, '(') {
            return Self::sum(text).filter(|_| take(text, ')'));
        }
        let start = text.trim_start();
        *text = start.trim_start_matches(|next: char| next.is_ascii_alphanumeric() || next == '_');
        let word = &start[..start.len() - text.len()];
        match text::integer(word) {
            Some(number) => Some(Self { constant: number.try_into().ok()?, ..Self::default() }),
            None => (!word.is_empty()).then(|| Self { constant: 0, terms: vec![(word.into(), 1)] }),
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

    fn times(self, by: i64) -> Option<Self> {
        let terms = self.terms.into_iter().map(|(name, factor)| Some((name, factor.checked_mul(by)?)));
        Some(Self { constant: self.constant.checked_mul(by)?, terms: terms.collect::<Option<_>>()? })
    }
}

/// Moves past `symbol` if it comes next.
fn take(text: &mut &str, symbol: char) -> bool {
    let Some(rest) = text.trim_start().strip_prefix(symbol) else { return false };
    *text = rest;
    true
}
