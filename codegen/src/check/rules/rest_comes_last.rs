//! Nothing follows a member that takes the rest of its record.

use crate::Diagnostics;
use crate::check::parts::catalog::Catalog;
use crate::check::parts::drafts::ShapeDraft;

pub fn check(layout: &ShapeDraft, catalog: &Catalog, errors: &mut Diagnostics) -> Option<()> {
    for pair in layout.members.windows(2) {
        let ((open, member), (next, _)) = (&pair[0], &pair[1]);
        if layout.gens.iter().any(|generation| catalog.measure_member(member, generation).is_open) {
            let message = format!("`{open}` takes the rest of the record, so give it a `length`");
            errors.clash(*open, message, *next, "this follows it");
            return None;
        }
    }
    Some(())
}
