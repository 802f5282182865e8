//! Prints one generation of a format as a C header.
//!
//! `reach` says which records get code, `record` how their structs hold them, and `pack` and `unpack` write the
//! functions. `support.h` has the helpers that those call, and goes into every header.

mod code;
mod computed;
mod constants;
mod fixed_part;
mod frame;
mod namespace;
mod numbers;
mod pack;
mod reach;
mod record;
mod sequence;
mod settled;
mod structs;
mod unpack;
mod words;

use std::collections::{HashMap, HashSet};

use code::Code;
use frame::Framing;
use gpuspec_core::{Entry, Format, Generation};
use namespace::{Namespace, Origin, Prefix};
pub use reach::LeftOut;
use record::CRecord;

use crate::{Diagnostics, Source};

const GUIDE: &str = "\
/* Each record has a struct, its initialiser NAME_DEFAULTS, and two functions that give the bytes used, or 0:
 *
 *   NAME_pack(out, room, &value)    refuses too little room, and any value that its field cannot hold exactly
 *   NAME_unpack(in, size, &value)   refuses input that is cut short, or is not such a record
 *
 * Packing fills in constants and lengths. A list is a pointer and a count, and NAME_LIST_at gives one of its items.
 * After unpacking, those pointers are into `in`; a list of records then has LIST_bytes in place of LIST.
 * _has_FIELD tells whether a field that only some variants have is there. Packing takes the variant with the fewest
 * fields that has each one for which that is set, or which differs from its default.
 * _reserved, _padding_LIST and _surplus keep what no field describes, so that a record packs as it was unpacked. */
";

/// A generated header.
#[derive(Clone, Debug)]
pub struct CHeader {
    /// Its text.
    pub text: String,
    /// The records of its generation that it lacks.
    pub left_out: Vec<LeftOut>,
}

/// The header of one generation, or an error for each two names that are the same in C. `sources` are the format's specs.
pub fn c_header(format: &Format, generation: Generation, sources: &[Source]) -> Result<CHeader, Diagnostics> {
    let prefix = Prefix::new(format, generation);
    let (mut records, mut covered, mut left_out) = (Vec::new(), HashSet::new(), Vec::new());
    for &record in format.records.iter().filter(|record| !record.shapes_in(generation).is_empty()) {
        match reach::obstacle(record, generation, |held| covered.contains(&held.id)) {
            Some(reason) => left_out.push(LeftOut { record: record.name, reason }),
            None => {
                covered.insert(record.id);
                records.push(CRecord::new(record, generation, &prefix));
            }
        }
    }

    let (mut code, mut names) = (Code::default(), Namespace::new(prefix.clone()));
    let guard = names.declare(prefix.upper("generated_h"), Origin::new("format", format.name));
    preamble(&mut code, format, generation, &left_out);
    code.text += &format!("#ifndef {guard}\n#define {guard}\n\n");
    code.text += "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n\n";
    code.text += include_str!("support.h");
    if records.iter().any(|c| c.record.has_checksum()) {
        code.text += concat!("\n", include_str!("checksums.h"));
    }
    constants::enums(&mut code, format, generation, &mut names);
    code.blank();
    constants::registers(&mut code, format, generation, &mut names);
    all_records(&mut code, format, generation, &records, &mut names);
    if let Some(framing) = Framing::new(format, generation, &prefix, &covered) {
        framing.write(&mut code, &mut names);
    }
    code.text += "\n#endif\n";
    names.check(sources)?;
    Ok(CHeader { text: code.text, left_out })
}

fn preamble(code: &mut Code, format: &Format, generation: Generation, left_out: &[LeftOut]) {
    let generation = format.generation_name(generation).map(|name| format!(" for {name}")).unwrap_or_default();
    code.comment(&format!(
        "Written by `gpuspec spec generate` from the {} specs{generation}. Do not edit.",
        format.name
    ));
    code.comment(format.doc);
    code.blank();
    code.text += GUIDE;
    code.blank();
    for LeftOut { record, reason } in left_out {
        code.comment(&format!("{record} is left out: {reason}."));
    }
}

fn all_records(code: &mut Code, format: &Format, generation: Generation, records: &[CRecord], names: &mut Namespace) {
    let entries = format.stream.iter().flat_map(|stream| stream.headers).flat_map(|header| header.entries);
    let entries: HashMap<u32, &Entry> =
        entries.filter(|entry| entry.gens.has(generation)).map(|entry| (entry.record.id, entry)).collect();
    let held = records.iter().flat_map(|c| reach::held_records(c.record, c.record.shapes_in(generation)));
    let held: HashSet<u32> = held.map(|record| record.id).collect();
    for c in records {
        code.blank();
        code.comment(&format!("{}. {}", c.record.name, c.record.doc));
        structs::define(code, c, names);
        constants::of_record(code, c, entries.get(&c.record.id).copied(), names);
        if held.contains(&c.record.id) {
            structs::is_default(code, c, names);
        }
        structs::item_readers(code, c, names);
        pack::functions(code, c, names);
        unpack::functions(code, c, names);
    }
}
