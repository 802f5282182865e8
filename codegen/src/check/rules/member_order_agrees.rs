//! The members that variants share stand in one order.

use std::collections::HashMap;

use gpuspec_core::Member;

use crate::Diagnostics;
use crate::check::parts::drafts::{Namesakes, ShapeDraft};

pub fn check(layouts: &[ShapeDraft], members: &[Namesakes<Member>], errors: &mut Diagnostics) -> Option<()> {
    let positions: HashMap<_, _> = members.iter().enumerate().map(|(at, member)| (member.name.as_str(), at)).collect();
    for pair in layouts.iter().flat_map(|layout| layout.members.windows(2)) {
        let (first, second) = (pair[0].0, pair[1].0);
        if positions[first.as_str()] > positions[second.as_str()] {
            let message = format!("another variant has `{second}` before `{first}`; rename one of them here");
            return errors.error(second, message);
        }
    }
    Some(())
}
