//! One Rust type serves all definitions of a field or member.

use crate::Diagnostics;
use crate::check::parts::collect::all;
use crate::check::parts::drafts::{Joined, Namesakes};
use crate::rust_type::RustType;

pub fn check(joined: &Joined, errors: &mut Diagnostics) -> Option<()> {
    let fields = all(joined.fields.iter().map(|field| agree(field, RustType::of_fields, errors)));
    let members = all(joined.members.iter().map(|member| agree(member, RustType::of_members, errors)));
    fields.and(members).map(drop)
}

fn agree<T: Copy>(
    Namesakes { name, definitions }: &Namesakes<T>,
    rust_type: fn(&[T]) -> Option<RustType>,
    errors: &mut Diagnostics,
) -> Option<RustType> {
    rust_type(&Vec::from_iter(definitions.iter().map(|&(definition, _)| definition))).or_else(|| {
        let unlike = "have types too unlike for one Rust type; give them different names";
        errors.error(*name, format_args!("the definitions of `{name}` {unlike}"))
    })
}
