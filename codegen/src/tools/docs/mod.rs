//! A reference in HTML that needs no network. The template library escapes all text from specs.

mod diagram;
mod markup;
mod overview;
mod record;

use gpuspec_core::Format;
use markup::{enum_file, record_file};
use maud::{DOCTYPE, Markup, html};

use crate::model::Spec;

/// One file of the reference.
#[derive(Clone, Debug)]
pub struct Page {
    /// Its path within the reference. Spec names are identifiers, so it cannot lead outside.
    pub path: String,
    /// Its content.
    pub text: String,
}

/// The reference of some formats, which starts at `index.html`.
pub fn docs(specs: &[Spec]) -> Vec<Page> {
    let asset = |path: &str, text: &str| Page { path: path.into(), text: text.into() };
    let mut pages = vec![
        asset("index.html", &frame("Formats", None, overview::formats(specs)).0),
        asset("style.css", include_str!("style.css")),
        asset("filter.js", include_str!("filter.js")),
    ];
    for spec in specs {
        let format = spec.format;
        let page = |file: &str, title: &str, body| Page {
            path: format!("{}/{file}", format.name),
            text: frame(title, Some(format), body).0,
        };
        pages.push(page("index.html", format.name, overview::format(format)));
        pages.extend(format.enums.iter().map(|own| page(&enum_file(own), own.name, overview::labels(format, own))));
        pages.extend(format.records.iter().map(|own| page(&record_file(own), own.name, record::page(spec, own))));
    }
    pages
}

fn frame(title: &str, format: Option<&Format>, body: Markup) -> Markup {
    let root = if format.is_some() { "../" } else { "" };
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                link rel="stylesheet" href={ (root) "style.css" };
                script defer src={ (root) "filter.js" } {}
            }
            body {
                @if let Some(format) = format {
                    nav {
                        span { a href="../index.html" { "Formats" } " / " a href="index.html" { (format.name) } }
                        (generation_menu(format))
                    }
                }
                main { h1 { (title) } (body) }
            }
        }
    }
}

/// The script shows it, and then hides what the chosen generation lacks.
fn generation_menu(format: &Format) -> Markup {
    html! {
        @if !format.generations.is_empty() {
            select #generation aria-label="Generation" hidden {
                option value="" { "All generations" }
                @for name in format.generations { option { (name) } }
            }
        }
    }
}
