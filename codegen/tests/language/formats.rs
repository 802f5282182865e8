//! What a spec says of a format as a whole.

use gpuspec_core::{Engine, Generation};

use crate::support::format;

#[test]
fn aliases_name_generations_and_engines_in_any_case() {
    let format = format(
        "generations: [gfx10, gfx103]
engines: [render, copy]
generation_aliases: { gfx103: [gfx10.3, navi21] }
engine_aliases: { copy: [bcs] }",
    );
    assert_eq!(["GFX10.3", "Navi21", "gfx103"].map(|name| format.generation(name)), [Some(Generation(1)); 3]);
    assert_eq!([format.engine("BCS"), format.engine("navi21")], [Some(Engine(1)), None]);
}

#[test]
fn files_are_known_by_extension_or_any_magic() {
    let format = format("file: { extensions: [rdf], magic: [{ text: 'AMD ' }, { byte: 2, bytes: de ad }] }");
    assert!(format.has_extension("RDF") && !format.has_extension("rgp"));
    let heads: [&[u8]; 4] = [b"AMD RDF", b"..\xde\xad", b"..\xde", b""];
    assert_eq!(heads.map(|head| format.has_magic(head)), [true, true, false, false]);
}

#[test]
fn records_carry_their_tags() {
    let draw = format("records: { Draw: { words: 1, tags: [draw, indexed] } }").record("Draw").unwrap();
    assert!(draw.has_tag("indexed") && !draw.has_tag("wait"));
}
