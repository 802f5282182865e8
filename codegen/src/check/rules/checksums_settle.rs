//! Encoding can work out each checksum in one pass: nothing that it covers changes afterwards.

use gpuspec_core::{Checksum, Covered, Field, Role};

use crate::check::parts::drafts::ShapeDraft;
use crate::syntax::Text;
use crate::{Diagnostics, limits};

pub fn check(layout: &ShapeDraft, errors: &mut Diagnostics) -> Option<()> {
    let mut checksums = Vec::from_iter(layout.fields.iter().filter_map(|(name, field)| match field.role {
        Role::Computed(computed) => Some((computed.stage(), *name, field, computed.checksum?)),
        _ => None,
    }));
    if let Some(&(_, name, ..)) = checksums.get(limits::CHECKSUMS) {
        return errors.error(name, format_args!("a record can have at most {} checksums", limits::CHECKSUMS));
    }
    checksums.sort_by_key(|&(stage, ..)| stage);
    let of_file = layout.fields.iter().filter(|(_, field)| matches!(field.role, Role::Tally | Role::Placement));
    for (index, &(_, name, _, checksum)) in checksums.iter().enumerate() {
        let later = checksums[index + 1..].iter().map(|&(_, name, field, _)| (name, field));
        let mut later = later.chain(of_file.clone().map(|(name, field)| (*name, field)));
        if let Some((other, _)) = later.find(|(_, field)| covers(&checksum, field)) {
            return clash(name, format!("`{name}` covers `{other}`, which encoding works out later"), other, errors);
        }
        if let Some(&(_, other, ..)) = checksums.get(index + 1).filter(|_| checksum.range().end > layout.size as usize)
        {
            let message =
                format!("`{name}` covers more than the fixed part, so it must be the last checksum worked out");
            return clash(name, message, other, errors);
        }
    }
    Some(())
}

fn clash(name: Text, message: String, other: Text, errors: &mut Diagnostics) -> Option<()> {
    errors.clash(name, message, other, "the other is here");
    None
}

fn covers(checksum: &Checksum, field: &Field) -> bool {
    match checksum.of {
        Covered::Number { name, .. } => name == field.name,
        Covered::Bytes { .. } => {
            checksum.range().start < field.end() && (field.bits.byte as usize) < checksum.range().end
        }
    }
}
