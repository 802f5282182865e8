//! Encodes a generated value by the plans that the generator made for its shapes.
//!
//! The fixed part is put together on the stack, where the optimiser keeps it in registers. Where it depends on the
//! sequence, or the room is limited, the sequence is first measured and checked. Only then is anything written.

use core::hint::cold_path;

use super::sink::{Probe, Sink, Site};
use super::{Encode, Leftovers, Packer, Writer};
use crate::layout::Summer;
use crate::{Bits, Cause, Checksum, Error, Generation, Record, ShapeId, Shapes};

/// What the generator worked out for one shape.
#[derive(Clone, Copy, Debug)]
pub struct ShapePlan {
    /// The shape.
    pub shape: ShapeId,
    /// Those that can be tried after it.
    pub later: Shapes,
    /// The fixed part before any value is put in, up to its last word that is not 0.
    pub constants: &'static [u8],
    /// Whether the sequence decides some of the fixed part, the record's length included.
    pub is_measured: bool,
    /// How many bytes after the fixed part can make it read back as another shape.
    pub tested_after: usize,
}

/// The parts of encoding that are generated for each record. `shape` is a constant once all is inlined.
pub trait Pack: Sized {
    /// The record.
    const RECORD: &'static Record;
    /// As in [`Encode`].
    const RIGID_SIZE: Option<usize> = None;
    /// As in [`Encode`].
    const OPENER: Option<&'static Record> = None;

    /// Has `encoder` try each shape of `generation` until it is done.
    fn shapes(encoder: &mut Encoder<'_, impl Pack, impl Sink>, generation: Generation) -> bool;

    /// Puts each field of `shape`, and checks that no other is given.
    fn fields(&self, shape: ShapeId, packer: &mut Packer<'_>) -> bool;

    /// Appends each member of the sequence.
    #[inline(always)]
    fn members(&self, _writer: &mut Writer<'_, impl Sink>) -> Result<(), Error> {
        Ok(())
    }

    /// Works out the computed fields that were not given. `items` replaces the length of the record's only list.
    #[inline(always)]
    fn computed(&self, _: ShapeId, _: &mut Packer<'_>, _size: usize, _: Option<u64>, _items: Option<usize>) -> bool {
        true
    }

    /// What the value holds besides its fields.
    #[inline(always)]
    fn leftovers(&self) -> &Leftovers {
        Leftovers::none()
    }

    /// Whether decoding would take a record that starts with `head` for this one, in `shape`.
    #[inline(always)]
    fn reads_back(_shape: ShapeId, _head: &[u8], _generation: Generation) -> bool {
        true
    }
}

impl<T: Pack> Encode for T {
    const RIGID_SIZE: Option<usize> = <T as Pack>::RIGID_SIZE;
    const OPENER: Option<&'static Record> = <T as Pack>::OPENER;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write(&self, generation: Generation, site: Site, out: &mut impl Sink) -> Result<(), Error> {
        let outcome = Err((Miss::NoShape, T::RECORD.error("", Cause::NotInGeneration)));
        let mut encoder = Encoder { value: self, generation, site, out, outcome };
        T::shapes(&mut encoder, generation);
        match encoder.outcome {
            Ok(()) => Ok(()),
            Err((miss, error)) => {
                cold_path();
                Err(if miss == Miss::StrayField { T::RECORD.misplaced(error.field, generation) } else { error })
            }
        }
    }
}

/// One value on its way to a sink.
#[derive(Debug)]
pub struct Encoder<'a, T, S> {
    value: &'a T,
    generation: Generation,
    site: Site,
    out: &'a mut S,
    outcome: Result<(), (Miss, Error)>,
}

/// How a shape failed. Where all fail, the first error of the latest kind here says most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Miss {
    NoShape,
    StrayField,
    Misread,
    BadValue,
    /// No later shape would take the value either.
    Hopeless,
    NoRoom,
}

impl<T: Pack, S: Sink> Encoder<'_, T, S> {
    /// Tries a shape, and says whether that settles the matter. `N` bytes hold its fixed part and all that decoding
    /// looks at to choose it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn shape<const N: usize>(&mut self, plan: &ShapePlan) -> bool {
        let outcome = self.attempt::<N>(plan);
        let is_final =
            const { !T::RECORD.has_variants } || matches!(outcome, Ok(()) | Err((Miss::Hopeless | Miss::NoRoom, _)));
        if is_final || matches!((&outcome, &self.outcome), (Err((new, _)), Err((old, _))) if new > old) {
            self.outcome = outcome;
        }
        is_final
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn attempt<const N: usize>(&mut self, plan: &ShapePlan) -> Result<(), (Miss, Error)> {
        let (record, generation, leftovers) = (T::RECORD, self.generation, self.value.leftovers());
        let (mut bytes, mut given) = ([0; N], [0; N]);
        bytes[..plan.constants.len()].copy_from_slice(plan.constants);
        let fixed_size = record.shape(plan.shape).size as usize;
        let (fixed, after) = bytes.split_at_mut(fixed_size);
        let mut packer = Packer::new(record, generation, leftovers, fixed, &mut given);
        if !self.value.fields(plan.shape, &mut packer) {
            return refusal(&packer, plan);
        }
        let is_measured = plan.is_measured || self.site.room.is_some() || !leftovers.is_empty();
        let size =
            self.measure::<N>(plan, is_measured, packer.bytes, after).map_err(|error| (Miss::BadValue, error))?;
        if !self.value.computed(plan.shape, &mut packer, size, self.site.offset, None) {
            return refusal(&packer, plan);
        }
        if let Some((checksum, own)) = packer.owed.filter(|_| const { T::RECORD.has_checks }) {
            self.sum_up(plan.shape, &checksum, own, packer.bytes).map_err(|error| (Miss::BadValue, error))?;
        }
        if !T::reads_back(plan.shape, &bytes[..size.min(N)], generation) {
            cold_path();
            // Given a copy, the error path leaves the bytes free to stay in registers.
            return Err((Miss::Misread, record.misread(plan.shape, &{ bytes })));
        }
        if let Err(cause) = self.site.admit(size) {
            return Err((Miss::NoRoom, record.error("", cause)));
        }
        if is_measured && self.out.skip(size) {
            return Ok(());
        }
        self.emit(plan.shape, &mut bytes, fixed_size).map_err(|error| (Miss::BadValue, error))
    }

    /// Completes the fixed part with its lengths and reserved bits. Gives the record's size if it `is_measured`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn measure<const N: usize>(
        &self,
        plan: &ShapePlan,
        is_measured: bool,
        fixed: &mut [u8],
        after: &mut [u8],
    ) -> Result<usize, Error> {
        let (record, leftovers) = (T::RECORD, self.value.leftovers());
        let mut probe = Probe::new(&mut after[..plan.tested_after]);
        if const { !T::RECORD.members.is_empty() } && is_measured {
            let checks_all = self.site.checks_all || self.site.room.is_some();
            let mut writer = Writer::new(record, plan.shape, self.generation, leftovers, fixed, &mut probe);
            writer.checks_all = checks_all;
            self.value.members(&mut writer)?;
        }
        if !leftovers.is_empty() {
            cold_path();
            // This goes out of line. Given a copy, it leaves the bytes free to stay in registers.
            let copy = &mut [0; N][..fixed.len()];
            copy.copy_from_slice(fixed);
            leftovers.restore(record, plan.shape, copy)?;
            fixed.copy_from_slice(copy);
            probe.push(leftovers.surplus());
        } else if !plan.is_measured {
            return Ok(fixed.len() + probe.size());
        }
        let size = fixed.len() + probe.size();
        record.store_length(plan.shape, fixed, size)?;
        Ok(size)
    }

    /// Puts a checksum that covers the sequence into the bits `own` of the fixed part.
    fn sum_up(&self, shape: ShapeId, checksum: &Checksum, own: Bits, fixed: &mut [u8]) -> Result<(), Error> {
        let (mut summer, leftovers) = (Summer::new(checksum, own), self.value.leftovers());
        summer.add(fixed);
        self.value.members(&mut Writer::new(T::RECORD, shape, self.generation, leftovers, fixed, &mut summer))?;
        summer.add(leftovers.surplus());
        own.set(fixed, summer.finish());
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn emit<const N: usize>(&mut self, shape: ShapeId, bytes: &mut [u8; N], fixed_size: usize) -> Result<(), Error> {
        let (leftovers, start) = (self.value.leftovers(), self.out.size());
        self.out.push_leading(bytes, fixed_size);
        if const { !T::RECORD.members.is_empty() } {
            let fixed = &mut bytes[..fixed_size];
            let mut writer = Writer::new(T::RECORD, shape, self.generation, leftovers, fixed, self.out);
            writer.checks_all = self.site.checks_all;
            if let Err(error) = self.value.members(&mut writer) {
                self.out.rewind(start);
                return Err(error);
            }
        }
        if const { !T::RECORD.lengths.is_empty() } && !leftovers.is_empty() {
            cold_path();
            self.out.push(leftovers.surplus());
        }
        Ok(())
    }
}

/// What a [`Packer`] said when it refused a value.
#[inline(always)]
fn refusal(packer: &Packer<'_>, plan: &ShapePlan) -> Result<(), (Miss, Error)> {
    let miss = match packer.error.cause {
        Cause::NotInLayout => Miss::StrayField,
        _ if !plan.later.is_empty() && (plan.later - packer.ruled_out).is_empty() => Miss::Hopeless,
        _ => Miss::BadValue,
    };
    Err((miss, packer.error))
}
