//! Limits a definition to fewer generations.

use gpuspec_core::Gens;

use super::axes::Axes;
use crate::syntax::{FieldSpec, Many, MemberSpec, Named, RecordSpec, RegisterSpec, Span, ValueSpec, VariantSpec};

/// A definition that takes `since`, `until` and `gens`.
pub(super) trait Narrow {
    fn own_span(&self) -> Span<'_>;

    fn set_gens(&mut self, gens: Gens, axes: &Axes);

    /// Drops the parts that have none of `gens`, which the checks would refuse.
    fn prune(&mut self, gens: Gens, axes: &Axes);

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

macro_rules! narrow {
    ($type:ty, |$spec:pat_param, $gens:pat_param, $axes:pat_param| $prune:block) => {
        impl Narrow for $type {
            fn own_span(&self) -> Span<'_> {
                self.span()
            }

            fn set_gens(&mut self, gens: Gens, axes: &Axes) {
                (self.since, self.until, self.gens) = (None, None, axes.gen_names(gens));
            }

            fn prune(&mut self, $gens: Gens, $axes: &Axes) {
                let $spec = self;
                $prune
            }
        }
    };
}

narrow!(ValueSpec, |_, _, _| {});
narrow!(FieldSpec, |_, _, _| {});
narrow!(MemberSpec, |_, _, _| {});

narrow!(RegisterSpec, |register, gens, axes| {
    register.fields.iter_mut().for_each(|fields| prune_named(fields, gens, axes));
});

narrow!(VariantSpec, |variant, gens, axes| {
    prune_named(&mut variant.fields, gens, axes);
    prune_named(&mut variant.sequence, gens, axes);
});

narrow!(RecordSpec, |record, gens, axes| {
    record.opcode.iter_mut().for_each(|values| prune_list(&mut values.0, gens, axes));
    record.fields.iter_mut().for_each(|fields| prune_named(fields, gens, axes));
    record.sequence.iter_mut().for_each(|members| prune_named(members, gens, axes));
    record.variants.iter_mut().for_each(|variants| prune_list(variants, gens, axes));
    record.examples.clear();
});

fn prune_named<T: Narrow>(named: &mut Named<Many<T>>, gens: Gens, axes: &Axes) {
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
