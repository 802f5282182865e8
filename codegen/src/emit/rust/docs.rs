//! Rustdoc, in which a spec's text stays text.

use gpuspec_core::text::printable;
use gpuspec_core::{Format, Gens, Record, Shapes, describe};
use proc_macro2::TokenStream;
use quote::quote;

use super::target::Target;

/// Doc attributes for our own text.
pub(super) fn lines(text: &str) -> TokenStream {
    let lines = text.lines().map(|line| if line.is_empty() { String::new() } else { format!(" {line}") });
    quote!(#(#[doc = #lines])*)
}

/// A spec's `doc`, or else `fallback`, and the generations if they are not all of `outer`.
pub(super) fn summary(format: &Format, doc: &str, fallback: &str, gens: Gens, outer: Gens) -> TokenStream {
    lines(&paragraphs(doc, fallback, &describe::span(format, gens, outer)))
}

/// The same for a field or member, with the generations and variants of its `shapes`.
pub(super) fn part(target: &Target<'_>, record: &Record, doc: &str, fallback: &str, shapes: Shapes) -> TokenStream {
    lines(&paragraphs(doc, fallback, &describe::presence(target.format, &target.usage(record).variants, shapes)))
}

/// A record's `doc` and its layout.
pub(super) fn record(format: &Format, record: &Record) -> TokenStream {
    let intro = paragraphs(record.doc, &format!("`{}`.", record.name), &describe::span(format, record.gens, Gens::ALL));
    lines(&format!("{intro}\n\n```text\n{}```", describe::layouts(format, record, Gens::ALL)))
}

fn paragraphs(doc: &str, fallback: &str, presence: &str) -> String {
    let intro = if doc.is_empty() { fallback.into() } else { markdown(doc) };
    if presence.is_empty() { intro } else { format!("{intro}\n\nPresent: {}.", markdown(presence)) }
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
