//! A layout as rows of 32 bits.

use gpuspec_core::{Field, Record, Role, ShapeId, describe};
use maud::{Markup, html};

use super::markup::anchor;
use crate::tools::bit_places;

const ROW_BITS: usize = 32;
/// How many colours the style sheet has for fields.
const TINTS: usize = 6;

/// What a bit belongs to.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    /// An element of the layout's field with this index.
    Field {
        index: usize,
        element: u32,
    },
    Reserved,
    /// It lies beyond the fixed part.
    Outside,
}

type Row = [Owner; ROW_BITS];

pub(super) fn diagram(record: &Record, shape: ShapeId) -> Markup {
    let fields: Vec<_> = record.fields_of(shape).collect();
    // Fields are unbroken only if the rows have their byte order.
    let big_endian = fields.iter().any(|field| field.bits.big_endian);
    let rows = rows(&fields, record.shape(shape).size as usize, big_endian);
    let numbered: Vec<_> = rows.iter().enumerate().collect();
    html! {
        div.wide { table.bits {
            @if !rows.is_empty() { (ruler(big_endian)) }
            @for run in numbered.chunk_by(|(_, a), (_, b)| sole_owner(a).is_some() && sole_owner(a) == sole_owner(b)) {
                tr {
                    th { (heading(run[0].0, run.len(), big_endian)) }
                    @match sole_owner(run[0].1).filter(|_| run.len() > 1) {
                        Some(owner) => (cell(owner, ROW_BITS, false, &fields)),
                        None => @for bits in run[0].1.chunk_by(|a, b| a == b) { (cell(bits[0], bits.len(), true, &fields)) },
                    }
                }
            }
            @for member in record.members_of(shape) {
                tr {
                    th { "then" }
                    td.member colspan=(ROW_BITS) {
                        a href={ "#" (anchor(member.name)) } { (member.name) ": " (describe::member_type(record, member)) }
                    }
                }
            }
        } }
    }
}

/// Each row starts with the top bit of its word. Where fields overlap, the first is shown.
fn rows(fields: &[&Field], size: usize, big_endian: bool) -> Vec<Row> {
    let mut owners = vec![Owner::Reserved; 8 * size];
    for (index, field) in fields.iter().enumerate().rev() {
        for element in 0..field.count.unwrap_or(1) {
            let places = field.parts().flat_map(|part| bit_places(part.nth(element)));
            places.for_each(|place| owners[place as usize] = Owner::Field { index, element });
        }
    }
    let place = |column: usize| if big_endian { column ^ 7 } else { ROW_BITS - 1 - column };
    let row = |word: &[Owner]| std::array::from_fn(|column| word.get(place(column)).copied().unwrap_or(Owner::Outside));
    owners.chunks(ROW_BITS).map(row).collect()
}

/// The one field, whatever its elements, or the reserved bits that fill a row.
fn sole_owner(row: &Row) -> Option<Owner> {
    let whole = |owner| if let Owner::Field { index, .. } = owner { Owner::Field { index, element: 0 } } else { owner };
    Some(whole(row[0])).filter(|&first| row.iter().all(|&owner| whole(owner) == first))
}

fn ruler(big_endian: bool) -> Markup {
    html! {
        tr.ruler { th {} @for bit in (0..ROW_BITS).rev() { th { (if big_endian { bit % 8 } else { bit }) } } }
    }
}

fn heading(first: usize, rows: usize, big_endian: bool) -> String {
    match rows {
        _ if big_endian => format!("byte {}-{}", 4 * first, 4 * (first + rows) - 1),
        1 => format!("word {first}"),
        _ => format!("word {first}-{}", first + rows - 1),
    }
}

fn cell(owner: Owner, bits: usize, is_one_element: bool, fields: &[&Field]) -> Markup {
    const LETTERS_A_BIT: usize = 4;
    let Owner::Field { index, element } = owner else {
        return html! { td.reserved[owner == Owner::Reserved].outside[owner == Owner::Outside] colspan=(bits) {} };
    };
    let field = fields[index];
    let text = match field.count {
        Some(_) if is_one_element => format!("{}[{element}]", field.name),
        _ if field.role == Role::Constant => format!("{} = {}", field.name, describe::preset(field)),
        _ => field.name.into(),
    };
    let tint = if field.in_header { "header".into() } else { format!("tint{}", index % TINTS) };
    html! {
        td.(tint).upright[text.len() >= bits * LETTERS_A_BIT] colspan=(bits) title=(describe::position(field)) {
            a href={ "#" (anchor(field.name)) } { (text) }
        }
    }
}
