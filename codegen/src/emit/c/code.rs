//! C text: lines, blocks, comments and literals.

use std::fmt::{Display, Write};

use gpuspec_core::text::printable;

const WIDTH: usize = 120;
const INDENT: &str = "    ";

/// C source being written.
#[derive(Default)]
pub(super) struct Code {
    pub(super) text: String,
    depth: usize,
}

impl Code {
    pub(super) fn line(&mut self, line: impl Display) {
        let _ = writeln!(self.text, "{}{line}", INDENT.repeat(self.depth));
    }

    pub(super) fn blank(&mut self) {
        self.text.push('\n');
    }

    /// `head {`, what `body` writes, and `}`.
    pub(super) fn block(&mut self, head: impl Display, body: impl FnOnce(&mut Self)) {
        self.braces(head, "}", body);
    }

    /// A block that defines a type.
    pub(super) fn definition(&mut self, head: impl Display, body: impl FnOnce(&mut Self)) {
        self.braces(head, "};", body);
    }

    /// A block with no head, for local variables.
    pub(super) fn scope(&mut self, body: impl FnOnce(&mut Self)) {
        self.braces("", "}", body);
    }

    fn braces(&mut self, head: impl Display, end: &str, body: impl FnOnce(&mut Self)) {
        self.line(format!("{head} {{").trim_start());
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self.line(end);
    }

    /// A function of a struct `v`, which some have no use for.
    pub(super) fn function(&mut self, signature: impl Display, body: impl FnOnce(&mut Self)) {
        self.blank();
        self.block(signature, |code| {
            let start = code.text.len();
            body(code);
            if !["v->", "v)", "(v,"].iter().any(|mention| code.text[start..].contains(mention)) {
                code.text.insert_str(start, &format!("{INDENT}(void)v;\n"));
            }
        });
    }

    /// Returns a size of 0 if the condition holds.
    pub(super) fn refuse(&mut self, condition: impl Display) {
        self.line(format_args!("if ({condition}) return gpuspec_refused();"));
    }

    /// A line that starts with `head`, and goes on with `items` over as many lines as they need.
    /// Each line but the last ends with `joint`.
    pub(super) fn wrapped(&mut self, head: &str, items: impl IntoIterator<Item = impl Display>, joint: &str) {
        self.filled(head, INDENT, items, joint);
    }

    fn filled(&mut self, head: &str, margin: &str, items: impl IntoIterator<Item = impl Display>, joint: &str) {
        let mut line = head.to_owned();
        for item in items {
            let item = item.to_string();
            let is_full = INDENT.len() * self.depth + line.len() + 1 + item.len() + joint.len() > WIDTH;
            // A backslash at the end of a line would join the next to it.
            if is_full && !line.ends_with('\\') {
                self.line(format_args!("{line}{joint}"));
                line = margin.to_owned();
            }
            if !line.ends_with([' ', '(', '{']) {
                line.push(' ');
            }
            line += &item;
        }
        self.line(line);
    }

    /// A comment that holds any text, or nothing if there is none.
    pub(super) fn comment(&mut self, text: &str) {
        let mut words = Vec::from_iter(text.split_whitespace().map(inert));
        if let Some(last) = words.last_mut() {
            *last += " */";
            self.filled("/*", " *", words, "");
        }
    }
}

/// A word that can neither open or close a comment, nor be a trigraph.
fn inert(word: &str) -> String {
    let mut text = String::new();
    for character in printable(word).to_string().chars() {
        if matches!((text.chars().next_back(), character), (Some('*'), '/') | (Some('/'), '*') | (Some('?'), '?')) {
            text.push(' ');
        }
        text.push(character);
    }
    text
}

/// An integer literal. C gives one in hex a type that holds it.
pub(super) fn number(value: impl Into<u64>) -> String {
    match value.into() {
        small @ ..10 => small.to_string(),
        large => format!("{large:#x}"),
    }
}

/// An expression as the operand of any operator.
pub(super) fn grouped(expression: &str) -> String {
    let mut depth = 0;
    let has_operator = expression.chars().any(|character| {
        depth += i32::from(matches!(character, '(' | '[')) - i32::from(matches!(character, ')' | ']'));
        depth == 0 && character == ' '
    });
    if has_operator { format!("({expression})") } else { expression.to_owned() }
}

/// The condition that every one of these holds.
pub(super) fn all_of(conditions: &[String]) -> String {
    if conditions.is_empty() { "true".to_owned() } else { conditions.join(" && ") }
}

/// The condition that one of these holds.
pub(super) fn any_of(conditions: &[String]) -> String {
    match conditions {
        [] => "false".to_owned(),
        [only] => only.clone(),
        _ => Vec::from_iter(conditions.iter().map(|condition| grouped(condition))).join(" || "),
    }
}

/// Items with `separator` after each but the last, and `end` after that.
pub(super) fn separated(items: &[String], separator: &str, end: &str) -> Vec<String> {
    let ending = |index: usize| if index + 1 == items.len() { end } else { separator };
    items.iter().enumerate().map(|(index, item)| format!("{item}{}", ending(index))).collect()
}
