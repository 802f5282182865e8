//! Limits a definition to fewer generations.

use gpuspec_core::Gens;

use super::axes::Axes;
use super::layer::{Layer, definitions};
use crate::syntax::{
    BaseSpec, FieldSpec, Many, MemberSpec, MentionSpec, Named, PointerSpec, RecordSpec, RegisterSpec, Span, ValueSpec,
    VariantSpec, WriteSpec,
};

/// A definition that takes `since`, `until` and `gens`.
pub(super) trait Narrow {
    fn own_span(&self) -> Span<'_>;

    fn set_gens(&mut self, gens: Gens, axes: &Axes);

    /// Drops the parts that have none of `gens`, which the checks would refuse.
    fn prune(&mut self, _gens: Gens, _axes: &Axes) {}

    /// Keeps the generations that are among `gens`, and says whether there are any.
    fn narrow(&mut self, gens: Gens, axes: &Axes) -> bool {
        let own = axes.gens(self.own_span());
        // A span that is empty as written stays for the checks to report.
        if !(own - gens).is_empty() && own.meets(gens) {
            self.set_gens(own & gens, axes);
            self.prune(own & gens, axes);
        }
        own.is_empty() || own.meets(gens)
    }
}

/// Each type comes with its `prune`, if it has parts.
macro_rules! narrow {
    ($($type:ty $({ $prune:item })?),*) => {$(
        impl Narrow for $type {
            fn own_span(&self) -> Span<'_> {
                self.span()
            }

            fn set_gens(&mut self, gens: Gens, axes: &Axes) {
                (self.since, self.until, self.gens) = (None, None, axes.gen_names(gens));
            }

            $($prune)?
        }
    )*};
}

narrow!(ValueSpec, FieldSpec, MemberSpec, WriteSpec, MentionSpec, PointerSpec, BaseSpec);

narrow!(RegisterSpec {
    fn prune(&mut self, gens: Gens, axes: &Axes) {
        if let Some(fields) = &mut self.fields {
            prune_named(fields, gens, axes);
        }
    }
});

narrow!(VariantSpec {
    fn prune(&mut self, gens: Gens, axes: &Axes) {
        prune_named(&mut self.fields, gens, axes);
        prune_named(&mut self.sequence, gens, axes);
    }
});

narrow!(RecordSpec {
    fn prune(&mut self, gens: Gens, axes: &Axes) {
        if let Some(values) = &mut self.opcode {
            prune_list(&mut values.0, gens, axes);
        }
        if let Some(fields) = &mut self.fields {
            prune_named(fields, gens, axes);
        }
        if let Some(members) = &mut self.sequence {
            prune_named(members, gens, axes);
        }
        if let Some(variants) = &mut self.variants {
            prune_list(variants, gens, axes);
        }
        if let Some(writes) = &mut self.writes {
            prune_list(&mut writes.0, gens, axes);
        }
        self.writes.take_if(|writes| writes.is_empty());
        prune_named(&mut self.register_fields, gens, axes);
        prune_named(&mut self.pointers, gens, axes);
        prune_named(&mut self.bases, gens, axes);
    }
});

/// Visits each definition of a layer that takes generations.
pub(super) fn for_each_span(layer: &mut Layer, visit: &mut dyn FnMut(&mut dyn Narrow)) {
    fn each<'a, T: Narrow + 'a>(specs: impl IntoIterator<Item = &'a mut T>, visit: &mut dyn FnMut(&mut dyn Narrow)) {
        for spec in specs {
            visit(spec);
        }
    }
    for record in layer.records.iter_mut().chain(&mut layer.packets).map(|entry| &mut entry.spec) {
        visit(record);
        each(record.opcode.iter_mut().flat_map(|values| &mut values.0), visit);
        each(record.variants.iter_mut().flatten(), visit);
        each(record.writes.iter_mut().flat_map(|writes| &mut writes.0), visit);
        each(definitions(&mut record.register_fields), visit);
        each(definitions(&mut record.pointers), visit);
        each(definitions(&mut record.bases), visit);
    }
    each(definitions(&mut layer.head.engine_bases), visit);
    each(layer.registers.iter_mut().flat_map(|entry| &mut entry.spec.0), visit);
    each(layer.enums.iter_mut().flat_map(|entry| definitions(&mut entry.spec)), visit);
    let (fields, members) = layer.parts();
    each(fields.into_iter().flat_map(definitions), visit);
    each(members.into_iter().flat_map(definitions), visit);
}

pub(super) fn prune_named<T: Narrow>(named: &mut Named<Many<T>>, gens: Gens, axes: &Axes) {
    named.0.retain_mut(|(_, many)| {
        prune_list(&mut many.0, gens, axes);
        !many.is_empty()
    });
}

fn prune_list<T: Narrow>(list: &mut Vec<T>, gens: Gens, axes: &Axes) {
    list.retain_mut(|spec| {
        let left = axes.gens(spec.own_span()) & gens;
        spec.prune(left, axes);
        !left.is_empty()
    });
}
