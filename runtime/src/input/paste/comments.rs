//! Comments, `#if 0` and Markdown's fences, which hold no values.

use std::borrow::Cow;

use super::dump::has_characters;
use crate::input::{Line, LineFlaw};

#[derive(Default)]
pub(super) struct Comments {
    /// The line of a `/*` that is still open.
    block: Option<u64>,
    /// The `#if`s that are still open, outermost first.
    conditions: Vec<Condition>,
    /// The line from which they have been disabling text.
    disabled_from: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Condition {
    Holds,
    Fails,
    /// Its lines stay in the text, where no reader takes them among values.
    Unknown,
    /// It lies within one that fails.
    Unreached,
}

pub(super) enum Uncommented<'a> {
    /// What is left of the line, with plain spaces only and none around it.
    Text(Cow<'a, str>),
    Disabled,
}

impl Comments {
    pub(super) fn remove<'a>(&mut self, line: Line<'a>) -> Uncommented<'a> {
        let is_plain = line.text.bytes().all(|byte| byte.is_ascii() && !matches!(byte, b'/' | b'#' | b'`'));
        if is_plain && self.block.is_none() && self.disabled_from.is_none() {
            return Uncommented::Text(line.text.into());
        }
        if self.block.is_none()
            && let Some(directive) = line.text.strip_prefix('#')
            && let Some(left) = self.directive(directive, line)
        {
            return left;
        }
        if self.disabled_from.is_some() {
            return Uncommented::Disabled;
        }
        let text = line.text.replace(char::is_whitespace, " ");
        if self.block.is_none() && has_characters(&text) {
            return Uncommented::Text(text.into());
        }
        let kept = self.without_comments(&text, line.number);
        let is_fence = kept.strip_prefix("```").is_some_and(|language| !language.contains([' ', '`']));
        Uncommented::Text(if is_fence { "".into() } else { kept.trim_matches([' ', '`']).to_owned().into() })
    }

    pub(super) fn finish(&self) -> Result<(), LineFlaw> {
        match (self.block, self.disabled_from) {
            (Some(line), _) => Err(LineFlaw { line, cause: "this `/*` has no `*/`".into() }),
            (_, Some(line)) => Err(LineFlaw { line, cause: "this condition has no `#endif`".into() }),
            _ => Ok(()),
        }
    }

    /// Follows a conditional directive. Any other line that starts with `#` is a comment.
    fn directive<'a>(&mut self, directive: &str, line: Line<'a>) -> Option<Uncommented<'a>> {
        let code = directive.split('/').next().unwrap_or(directive);
        let words = Vec::from_iter(code.split_whitespace().take(3));
        let is_disabled = self.disabled_from.is_some();
        let innermost = self.conditions.last().copied();
        let condition = match (&words[..], innermost) {
            (["endif"], Some(_)) => None,
            (["else"], Some(Condition::Holds)) => Some(Condition::Fails),
            (["else"], Some(Condition::Fails)) => Some(Condition::Holds),
            (["else"] | ["elif", ..], Some(Condition::Unreached)) => Some(Condition::Unreached),
            (["else"] | ["elif", ..], Some(_)) => Some(Condition::Unknown),
            (["else"] | ["elif", _], None) => return Some(Uncommented::Text(line.text.into())),
            (["if" | "ifdef" | "ifndef", ..], _) if is_disabled => Some(Condition::Unreached),
            (["if", "0"], _) => Some(Condition::Fails),
            (["if", "1"], _) => Some(Condition::Holds),
            (["ifdef" | "ifndef", _] | ["if", _], _) => Some(Condition::Unknown),
            (["if", ..], _) if directive.starts_with("if") => Some(Condition::Unknown),
            _ => return None,
        };
        if !words[0].starts_with("if") {
            self.conditions.pop();
        }
        self.conditions.extend(condition);
        let disables = matches!(self.conditions.last(), Some(Condition::Fails | Condition::Unreached));
        self.disabled_from = disables.then(|| self.disabled_from.unwrap_or(line.number));
        Some(Uncommented::Text(if condition == Some(Condition::Unknown) { line.text.into() } else { "".into() }))
    }

    fn without_comments(&mut self, mut text: &str, line: u64) -> String {
        let mut kept = String::new();
        loop {
            if self.block.is_some() {
                let Some((_, after)) = text.split_once("*/") else { return kept };
                (text, self.block) = (after, None);
                kept.push(' ');
            }
            let Some(at) = text.find(['/', '#']) else { return kept + text };
            let (before, rest) = text.split_at(at);
            kept.push_str(before);
            if rest.starts_with("//") || rest.starts_with('#') {
                return kept;
            }
            let is_in_path = rest.starts_with("/*/") || rest.starts_with("/*.");
            if rest.starts_with("/*") && !is_in_path {
                (text, self.block) = (&rest[2..], Some(line));
            } else {
                kept.push_str(&rest[..1]);
                text = &rest[1..];
            }
        }
    }
}
