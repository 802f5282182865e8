//! Rustdoc, in which a spec's text stays text.

use gpuspec_core::text::printable;
use gpuspec_core::{Format, Gens, Record, Shapes, describe};
use proc_macro2::TokenStream;
use quote::quote;

/// Doc attributes for our own text.
pub(super) fn lines(text: &str) -> TokenStream {
    let lines = text.lines().map(|line| if line.is_empty() { String::new() } else { format!(" {line}") });
    quote!(#(#[doc = #lines])*)
}

/// A spec's `doc`, or else `fallback`, and the generations if they are not all of `outer`.
pub(super) fn summary(format: &Format, doc: &str, fallback: &str, gens: Gens, outer: Gens) -> TokenStream {
    let mut text = if doc.is_empty() { fallback.into() } else { markdown(doc) };
    if !((outer & format.gens()) - gens).is_empty() {
        text += &format!("\n\nOnly in {}.", markdown(&describe::generations(format, gens)));
    }
    lines(&text)
}

/// The generations of some of a record's shapes.
pub(super) fn gens_of(record: &Record, shapes: Shapes) -> Gens {
    (shapes & Shapes::first(record.shapes.len())).iter().fold(Gens::NONE, |gens, shape| gens | record.shape(shape).gens)
}

/// A record's `doc` and the layout of each of its shapes.
pub(super) fn record(format: &Format, record: &Record) -> TokenStream {
    let intro = if record.doc.is_empty() { format!("`{}`.", record.name) } else { markdown(record.doc) };
    lines(&format!("{intro}\n\n```text\n{}```", describe::layouts(format, record, Gens::ALL)))
}

/// One line of Markdown that shows `text` as it is, except that `code` stays code.
fn markdown(text: &str) -> String {
    let text = printable(&text.split_whitespace().collect::<Vec<_>>().join(" ")).to_string();
    let has_code = text.matches('`').count().is_multiple_of(2) && !text.contains("``");
    let (mut escaped, mut in_code) = (String::new(), false);
    for (at, character) in text.char_indices() {
        let starts_url = character == ':' && text[at..].starts_with("://");
        let starts_block = at == 0 && "+-=".contains(character);
        if character == '`' && has_code {
            in_code = !in_code;
        } else if !in_code && ("\\`*_[]<>#|~&".contains(character) || starts_url || starts_block) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::markdown;

    #[test]
    fn text_cannot_become_markup() {
        assert_eq!(markdown("Uses `a[0]` or <b>."), r"Uses `a[0]` or \<b\>.");
        assert_eq!(markdown("```rust\npanic!()\n```"), r"\`\`\`rust panic!() \`\`\`");
    }
}
