//! All that is known at a code offset, as data.

use serde::Serialize;

use super::{Doubt, Position, Saved, Whereabouts};
use crate::report::RawText;

/// What `visa at` prints. [`Position`] has a method for each part.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs, reason = "those methods say it")]
pub struct Answer<'a> {
    pub object: usize,
    pub name: RawText<'a>,
    pub object_offset: u32,
    pub instruction: Option<u32>,
    pub subroutine: Option<SubroutineAnswer<'a>>,
    pub frame_size: u16,
    pub frame_pointer: Whereabouts,
    pub caller_frame_pointer: Whereabouts,
    pub return_address: Whereabouts,
    pub channel_enable: Whereabouts,
    pub variables: Vec<VariableAnswer<'a>>,
    pub callee_saves: &'a [Saved],
    pub caller_saves: &'a [Saved],
    pub uncertain: Vec<Doubt>,
}

/// The subroutine that holds an offset.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct SubroutineAnswer<'a> {
    /// Its name.
    pub name: RawText<'a>,
    /// Where its return address is.
    pub return_address: Whereabouts,
}

/// A variable at an offset.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct VariableAnswer<'a> {
    /// Its name.
    pub name: RawText<'a>,
    /// Where it is.
    #[serde(flatten)]
    pub whereabouts: Whereabouts,
}

impl<'a> Answer<'a> {
    /// The answer with the variables called `names`, or with no names, the live ones.
    pub fn new(position: &Position<'a, 'a>, names: &'a [impl AsRef<str>]) -> Self {
        let variable = |name: &'a [u8], whereabouts| VariableAnswer { name: RawText(name), whereabouts };
        let variables = if names.is_empty() {
            position.live_variables().into_iter().map(|(name, live)| variable(name, Whereabouts::Live(live))).collect()
        } else {
            let names = names.iter().map(|name| spelling(position, name.as_ref()));
            names.map(|name| variable(name, position.variable(name))).collect()
        };
        let subroutine = position.subroutine();
        Self {
            object: position.object_number(),
            name: RawText(position.object().name()),
            object_offset: position.offset(),
            instruction: position.instruction(),
            subroutine: subroutine
                .map(|(view, return_address)| SubroutineAnswer { name: RawText(view.name()), return_address }),
            frame_size: position.object().frame().frame_size(),
            frame_pointer: position.frame_pointer(),
            caller_frame_pointer: position.caller_frame_pointer(),
            return_address: position.return_address(),
            channel_enable: position.channel_enable(),
            variables,
            callee_saves: position.callee_saves(),
            caller_saves: position.caller_saves(),
            uncertain: position.doubts().collect(),
        }
    }
}

/// The name as the file has it, where only one differs from `typed` by no more than case.
fn spelling<'a>(position: &Position<'_, 'a>, typed: &'a str) -> &'a [u8] {
    let names = position.object().variables().filter_map(|variable| str::from_utf8(variable.name()).ok());
    crate::text::respelt(typed, names).unwrap_or(typed.trim()).as_bytes()
}
