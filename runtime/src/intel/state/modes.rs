//! The registers that change what a pointer means.

use crate::intel::{Engine, Gen, reg};
use crate::{RegisterWrite, TypedRegister, View};

/// Each is `None` while the commands so far do not show it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Modes {
    /// Whether a binding table's pointer counts eights of bytes.
    pub wide_tables: Option<bool>,
    /// Whether the first buffer of push constants has a whole address.
    pub whole_constants: Option<bool>,
}

impl Modes {
    pub const NEW_CONTEXT: Self = Self { wide_tables: Some(false), whole_constants: Some(false) };

    pub fn observe(&mut self, command: &View<'_>) {
        let Some(generation) = Gen::from_index(command.generation()) else { return };
        command.for_each_write(|write| {
            let wide = flag(write, generation, |mode: reg::GtMode| mode.binding_table_alignment == Some(true));
            let whole = if generation < Gen::Gen9 {
                flag(write, generation, |mode: reg::Instpm| mode.constant_buffer_address_offset_disable == Some(true))
            } else {
                flag(write, generation, |mode: reg::CsDebugMode2| mode.constant_buffer_address_offset_disable)
            };
            *self = Self { wide_tables: wide.or(self.wide_tables), whole_constants: whole.or(self.whole_constants) };
        });
    }
}

/// The value that a write gives to a flag of a register whose high half says which low bits change.
fn flag<R: TypedRegister<Gen = Gen, Word = u32>>(
    write: RegisterWrite,
    generation: Gen,
    get: impl Fn(R) -> bool,
) -> Option<bool> {
    let address = write.address_on(&crate::intel::FORMAT, generation.into(), Some(Engine::Render.into()));
    if address != R::address_on(generation, Engine::Render).ok() {
        return None;
    }
    let get = |word| R::from_word(word, generation).ok().map(&get);
    get(write.value).filter(|_| get(write.value >> u16::BITS) == Some(true))
}
