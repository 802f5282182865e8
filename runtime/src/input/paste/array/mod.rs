//! Arrays in source code, and fragments of them.

mod form;
mod literal;

use super::dump::refuse_stray_values;
use super::words::fits;
use crate::input::tokens::excerpt;
use crate::input::{Line, LineFlaw, Outcome};
pub(super) use form::ArrayForm;
use literal::{Literal, Token, Tokens};

pub(super) struct ArrayReader {
    form: ArrayForm,
    /// How many brackets are open.
    depth: usize,
    count: u64,
    /// The line at which the values ended.
    end: Option<u64>,
}

impl ArrayReader {
    pub fn new(form: ArrayForm) -> Self {
        Self { form, depth: 0, count: 0, end: None }
    }

    pub fn line(&mut self, line: Line<'_>, bytes: &mut Vec<u8>) -> Result<Outcome, LineFlaw> {
        if self.form.opening.is_none() && self.depth == 0 && is_prose(line.text) {
            self.end.get_or_insert(line.number);
        }
        if let Some(end) = self.end {
            return after_the_end(line, end);
        }
        let start = self.form.opening.filter(|_| line.number == self.form.first_line).unwrap_or(0);
        let mut tokens = Tokens { rest: &line.text[start..] };
        while let Some(token) = tokens.next() {
            match token {
                Token::Comma => {}
                Token::Item(item) => {
                    let value = self.value(item).map_err(|why| line.flaw(format!("`{}` {why}", excerpt(item))))?;
                    self.form.order.push(value, self.form.size, bytes);
                    self.count += 1;
                }
                Token::Open => self.depth += 1,
                Token::Close if self.depth > usize::from(self.form.opening.is_some()) => self.depth -= 1,
                Token::Close => return self.close(line, tokens.rest),
            }
        }
        Ok(Outcome::Read)
    }

    pub fn finish(&self, last: Line<'_>) -> Result<(), LineFlaw> {
        if self.form.opening.is_some() && self.end.is_none() {
            return Err(last.flaw(format!("the array that opens in line {} does not close", self.form.first_line)));
        }
        Ok(())
    }

    fn value(&self, item: &str) -> Result<u64, String> {
        let not_a_number = "is not a plain number; macros, conditions and arithmetic are not worked out";
        let literal = Literal::parse(item).ok_or(not_a_number)?;
        let value = literal.value(self.form.bare_radix).ok_or(not_a_number)?;
        if literal.radix.is_none() && self.form.bare_radix == 10 && value > 7 && literal.has_leading_zero() {
            return Err("could be octal, decimal or hex; write it with `0x`".into());
        }
        if !fits(value, self.form.size) {
            return Err(format!("does not fit in the {} bits of the array's values", 8 * self.form.size));
        }
        Ok(value)
    }

    fn close(&mut self, line: Line<'_>, rest: &str) -> Result<Outcome, LineFlaw> {
        self.end = Some(line.number);
        let rest = rest.trim_start_matches([')', ',', ';', ' ']);
        if rest.starts_with(['*', '+', '[', '{', '('])
            || rest.starts_with(|c: char| c.is_ascii_digit())
            || form::opening(rest, false).is_some()
        {
            return Err(line.flaw(format!("`{}` follows the array, and is not worked out", excerpt(rest))));
        }
        match self.form.length {
            Some(length) if length != self.count => {
                Err(line.flaw(format!("the array is declared with {length} values, and has {}", self.count)))
            }
            _ => Ok(Outcome::Read),
        }
    }
}

/// Whether a line under a fragment is a remark, as opposed to a value, a macro or a bracket.
fn is_prose(text: &str) -> bool {
    let is_code = || {
        let is_marked = text.contains(|c: char| c.is_ascii_digit() || matches!(c, '_' | '('));
        text.ends_with(',') && (is_marked || !text.contains(char::is_lowercase))
    };
    matches!(Tokens { rest: text }.next(), Some(Token::Item(item)) if Literal::parse(item).is_none() && !is_code())
}

fn after_the_end(line: Line<'_>, end: u64) -> Result<Outcome, LineFlaw> {
    if form::starts_with_value(line.text, true) || form::opening(line.text, false).is_some() {
        return Err(line.flaw(format!("more values follow those that end in line {end}; keep one array")));
    }
    refuse_stray_values(line)?;
    Ok(Outcome::PassedOver)
}
