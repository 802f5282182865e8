//! No two fields share a bit, unless both are plain and one says so.

use gpuspec_core::{Field, Role, describe};

use crate::Diagnostics;
use crate::check::parts::coverage::Coverage;
use crate::syntax::Text;

/// Finding the other party to a clash takes a search, so only so many are reported for a layout.
const MOST_REPORTED: usize = 20;

pub fn check(fields: &[(Text, Field)], errors: &mut Diagnostics) -> Option<()> {
    let size = fields.iter().map(|(_, field)| field.end()).max().unwrap_or(0);
    // The bits of the earlier fields, of those that declare no overlap, and of those that can have none.
    let [mut any, mut undeclared, mut derived] = [size; 3].map(Coverage::new);
    let mut reported = 0;
    for (index, (name, field)) in fields.iter().enumerate() {
        let is_plain = field.role == Role::Plain;
        if any.cover(field) {
            let mut own = Coverage::new(size);
            if own.cover(field) {
                return errors.error(*name, format_args!("the parts or elements of `{name}` overlap each other"));
            }
            if !is_plain || derived.touches(field) || (!field.overlaps && undeclared.touches(field)) {
                report(*name, field, &own, &fields[..index], errors);
                reported += 1;
            }
        }
        if reported == MOST_REPORTED {
            break;
        }
        if !is_plain {
            derived.cover(field);
        } else if !field.overlaps {
            undeclared.cover(field);
        }
    }
    (reported == 0).then_some(())
}

fn report(name: Text, field: &Field, own: &Coverage, earlier: &[(Text, Field)], errors: &mut Diagnostics) {
    for (other_name, other) in earlier.iter().filter(|(_, other)| own.touches(other)) {
        let both_plain = field.role == Role::Plain && other.role == Role::Plain;
        if !both_plain || !(field.overlaps || other.overlaps) {
            let hint = if both_plain { "; if that is meant, add `overlaps: true`" } else { "" };
            let message = format!("`{name}` overlaps `{other_name}`{hint}");
            errors.clash(name, message, *other_name, describe::position(other));
        }
    }
}
