//! The register writes that a record makes, whatever its form.

use crate::{Bits, Condition, FieldWrite, Item, Length, Sum, Test, View, WriteForm};

/// A value that a record writes to a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegisterWrite {
    /// The register's byte address.
    pub address: u32,
    /// The value.
    pub value: u32,
    /// Where the value lies in the record's bytes, so that [`Bits::set`] changes it.
    pub bits: Bits,
}

impl View<'_> {
    /// Calls `visit` with each write that the spec's `writes` find in the record, in order.
    /// An address beyond 32 bits is no register's.
    #[inline]
    pub fn for_each_write(&self, mut visit: impl FnMut(RegisterWrite)) {
        for rule in self.record().writes {
            if self.meets(&rule.condition) {
                self.writes_of(rule.form, &mut visit);
            }
        }
    }

    /// Whether a rule with this condition is for the record.
    #[inline]
    pub fn meets(&self, condition: &Condition) -> bool {
        self.shape() == Some(condition.shape)
            && condition.gens.has(self.generation())
            && Test::all_hold(condition.tests, self.bytes())
    }

    #[inline]
    fn writes_of(&self, form: WriteForm, visit: &mut impl FnMut(RegisterWrite)) -> Option<()> {
        let bytes = self.bytes();
        match form {
            WriteForm::One(write) => visit(write.in_record_at(0, bytes)?),
            WriteForm::Run { list, first, step, steps } => {
                let Item::Number(number) = self.record().members[list].item else { return None };
                let (first, (start, count)) = (address(&first, bytes)?, self.items(list)?);
                let values = Bits { byte: u32::try_from(start).ok()?, ..number.bits };
                for index in 0..u32::try_from(count).ok()? {
                    let address = first.checked_add(step.checked_mul(index.min(steps))?)?;
                    let bits = values.nth(index);
                    visit(RegisterWrite { address, value: bits.get(bytes) as u32, bits });
                }
            }
            WriteForm::Each { list, writes } => {
                let (stride, (start, count)) = (self.record().members[list].stride?, self.items(list)?);
                for element in (start..).step_by(stride as usize).take(count) {
                    writes.iter().filter_map(|write| write.in_record_at(element, bytes)).for_each(&mut *visit);
                }
            }
        }
        Some(())
    }

    /// The offset and number of the items of the member at `index`.
    #[inline]
    fn items(&self, index: usize) -> Option<(usize, usize)> {
        let (record, bytes) = (self.record(), self.bytes());
        // Nearly always the list is all that follows the fixed part.
        if let ([only], Length::Rest) = (record.members, record.members[index].length) {
            let start = record.shape(self.shape()?).size as usize;
            return Some((start, bytes.len().checked_sub(start)? / only.stride? as usize));
        }
        let span = self.span(index)?;
        Some((span.content.as_ptr().addr() - bytes.as_ptr().addr(), span.count))
    }
}

impl FieldWrite {
    #[inline]
    fn in_record_at(&self, start: usize, bytes: &[u8]) -> Option<RegisterWrite> {
        let bits = Bits { byte: u32::try_from(start).ok()?.checked_add(self.value.byte)?, ..self.value };
        Some(RegisterWrite { address: address(&self.address, &bytes[start..])?, value: bits.get(bytes) as u32, bits })
    }
}

#[inline]
fn address(sum: &Sum, bytes: &[u8]) -> Option<u32> {
    u32::try_from(sum.value(bytes)?).ok()
}
