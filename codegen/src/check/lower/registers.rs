//! Where registers lie, in each generation and on each engine.

use gpuspec_core::{Engine, EngineBase, Engines, Register};

use super::context::Lowering;
use super::enums;
use crate::check::read::{lists, scalars};
use crate::syntax::RegisterSpec;

/// Of two files that give an engine a base in one generation, the later wins, so that an addition can move it.
pub fn engine_bases(cx: &mut Lowering<'_>) -> &'static [EngineBase] {
    let mut bases: Vec<EngineBase> = Vec::new();
    for &(name, specs) in &cx.definitions.engine_bases {
        let Some(engine) = lists::index(*name, cx.lineup.engines, "engine", cx.errors).map(Engine) else { continue };
        for base in enums::numbered(cx, *name, specs, u32::MAX.into(), cx.lineup.all).unwrap_or_default() {
            for earlier in bases.iter_mut().filter(|earlier| earlier.engine == engine) {
                earlier.gens = earlier.gens - base.gens;
            }
            bases.retain(|earlier| !earlier.gens.is_empty());
            bases.push(EngineBase { engine, gens: base.gens, address: base.value as u32 });
        }
    }
    bases.leak()
}

/// `register` at its `address`, or at its `offset` from the base of each of its engines.
pub fn placed(
    cx: &mut Lowering<'_>,
    register: Register,
    spec: &RegisterSpec,
    bases: &[EngineBase],
) -> Option<Vec<Register>> {
    let at = match (spec.address, spec.offset) {
        (Some(address), None) => {
            let address = scalars::number(address, 0..=u32::MAX, cx.errors)?;
            return Some(vec![Register { address, gens: cx.lineup.tidy(register.gens), ..register }]);
        }
        (None, Some(offset)) => offset,
        (Some(_), Some(offset)) => return cx.errors.error(offset, "give `address` or `offset`, not both"),
        (None, None) => return cx.errors.error(spec.at, "`address` is missing"),
    };
    let bases = bases.iter().filter(|base| register.engines.has(base.engine) && base.gens.meets(register.gens));
    let Some(highest) = bases.clone().map(|base| base.address).max() else {
        return cx.errors.error(at, "an `offset` needs an engine that has one of `engine_bases`");
    };
    let offset = scalars::number(at, 0..=u32::MAX - highest, cx.errors)?;
    cx.spend(bases.clone().count(), at)?;
    let on_engine = |base: &EngineBase| {
        let (gens, engines) = (cx.lineup.tidy(register.gens & base.gens), Engines::only(base.engine));
        Register { address: base.address + offset, gens, engines, ..register }
    };
    Some(bases.map(on_engine).collect())
}
