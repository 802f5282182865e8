//! What a careful compiler engineer would write in safe Rust, with the same checks as the generated code.

pub struct Object {
    name: Vec<u8>,
    relocation: u32,
    pairs: [Vec<[u32; 2]>; 2],
    variables: Vec<(Vec<u8>, Vec<Interval<u16>>)>,
    subroutines: Vec<Subroutine>,
    frame_size: u16,
    slots: [Option<Vec<Interval<u32>>>; 3],
    saves: [Vec<(u32, Vec<Saved>)>; 2],
}

/// Its name, its first and last instructions, and where its return value is.
type Subroutine = (Vec<u8>, [u32; 2], Vec<Interval<u16>>);

struct Interval<T> {
    start: T,
    end: T,
    kinds: [u8; 2],
    place: Place,
}

struct Saved {
    source: u16,
    byte_count: u16,
    place: Place,
}

#[derive(Clone, Copy)]
enum Place {
    Register(u16, u16),
    Memory(i32, bool),
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    #[inline(always)]
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (head, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*head)
    }

    #[inline(always)]
    fn u16(&mut self) -> Option<u16> {
        self.take().map(u16::from_le_bytes)
    }

    #[inline(always)]
    fn u32(&mut self) -> Option<u32> {
        self.take().map(u32::from_le_bytes)
    }

    #[inline(always)]
    fn name(&mut self) -> Option<&'a [u8]> {
        let length = self.u16()?;
        self.0.split_off(..usize::from(length))
    }

    #[inline(always)]
    fn pairs(&mut self) -> Option<impl Iterator<Item = [u32; 2]> + use<'a>> {
        let count = self.u32()? as usize;
        let pairs = self.0.split_off(..8 * count)?.as_chunks().0;
        Some(pairs.iter().map(|pair| u64::from_le_bytes(*pair)).map(|pair| [pair as u32, (pair >> 32) as u32]))
    }

    #[inline(always)]
    fn interval<T>(&mut self, bound: impl Fn(&mut Self) -> Option<T>) -> Option<Interval<T>> {
        let (start, end, kinds, word) = (bound(self)?, bound(self)?, self.take::<2>()?, self.u32()?);
        (kinds[0] <= 2 && kinds[1] <= 3).then(|| Interval { start, end, kinds, place: Place::new(kinds[1] == 3, word) })
    }

    #[inline(always)]
    fn saved(&mut self) -> Option<Saved> {
        let (source, byte_count, [in_register], word) = (self.u16()?, self.u16()?, self.take()?, self.u32()?);
        (byte_count > 0).then(|| Saved { source, byte_count, place: Place::new(in_register == 0, word) })
    }

    /// The count is checked against what is left before anything is reserved.
    #[inline(always)]
    fn list<T>(&mut self, count: usize, mut element: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut list = Vec::with_capacity((count <= self.0.len()).then_some(count)?);
        for _ in 0..count {
            list.push(element(self)?);
        }
        Some(list)
    }

    #[inline(always)]
    fn short_list<T>(&mut self, element: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let count = self.u16()?;
        self.list(count.into(), element)
    }

    #[inline(always)]
    fn sum(&mut self, count: u32, mut element: impl FnMut(&mut Self) -> Option<i64>) -> Option<i64> {
        (0..count).try_fold(0, |sum, _| Some(sum + element(self)?))
    }

    #[inline(always)]
    fn short_sum(&mut self, element: impl FnMut(&mut Self) -> Option<i64>) -> Option<i64> {
        let count = self.u16()?;
        self.sum(count.into(), element)
    }

    /// With `LENDS`, the list is first cut out, as it must be for a caller who may skip it.
    #[inline(always)]
    fn intervals<const LENDS: bool>(&mut self) -> Option<i64> {
        let (count, element) = (self.u16()?, |r: &mut Self| Some(r.interval(Self::u16)?.sum()));
        if LENDS {
            Self(self.0.split_off(..10 * usize::from(count))?).sum(count.into(), element)
        } else {
            self.sum(count.into(), element)
        }
    }

    #[inline(always)]
    fn sum_object<const LENDS: bool>(&mut self) -> Option<i64> {
        let intervals = |r: &mut Self| r.intervals::<LENDS>();
        let mut total = self.name()?.len() as i64 + i64::from(self.u32()?);
        for _ in 0..2 {
            total += self.pairs()?.map(|[a, b]| i64::from(a) + i64::from(b)).sum::<i64>();
        }
        let variables = self.u32()?;
        total += self.sum(variables, |r| Some(r.name()?.len() as i64 + intervals(r)?))?;
        total += self
            .short_sum(|r| Some(r.name()?.len() as i64 + i64::from(r.u32()?) + i64::from(r.u32()?) + intervals(r)?))?;
        total += i64::from(self.u16()?);
        for _ in 0..3 {
            total += if self.take()? == [0] { 0 } else { self.short_sum(|r| Some(r.interval(Self::u32)?.sum()))? };
        }
        let saved = |r: &mut Self| {
            r.saved().map(|saved| i64::from(saved.source) + i64::from(saved.byte_count) + saved.place.sum())
        };
        for _ in 0..2 {
            total += self.short_sum(|r| Some(i64::from(r.u32()?) + r.short_sum(saved)?))?;
        }
        Some(total)
    }

    fn object(&mut self) -> Option<Object> {
        let intervals = |r: &mut Self| r.short_list(|r| r.interval(Self::u16));
        let slot = |r: &mut Self| {
            if r.take()? == [0] { Some(None) } else { r.short_list(|r| r.interval(Self::u32)).map(Some) }
        };
        let saves = |r: &mut Self| r.short_list(|r| Some((r.u32()?, r.short_list(Self::saved)?)));
        let (name, relocation, pairs) =
            (self.name()?.to_vec(), self.u32()?, [self.pairs()?.collect(), self.pairs()?.collect()]);
        let count = self.u32()? as usize;
        Some(Object {
            name,
            relocation,
            pairs,
            variables: self.list(count, |r| Some((r.name()?.to_vec(), intervals(r)?)))?,
            subroutines: self.short_list(|r| Some((r.name()?.to_vec(), [r.u32()?, r.u32()?], intervals(r)?)))?,
            frame_size: self.u16()?,
            slots: [slot(self)?, slot(self)?, slot(self)?],
            saves: [saves(self)?, saves(self)?],
        })
    }
}

impl Place {
    #[inline(always)]
    fn new(in_memory: bool, word: u32) -> Self {
        if in_memory {
            Self::Memory((word << 1) as i32 >> 1, word >> 31 != 0)
        } else {
            Self::Register(word as u16, (word >> 16) as u16)
        }
    }

    #[inline(always)]
    fn sum(self) -> i64 {
        match self {
            Self::Register(register, subregister) => i64::from(register) + i64::from(subregister),
            Self::Memory(offset, absolute) => i64::from(offset) + i64::from(absolute),
        }
    }

    #[inline(always)]
    fn word(self) -> Option<[u8; 4]> {
        match self {
            Self::Register(register, subregister) => Some(u32::from(register) | u32::from(subregister) << 16),
            Self::Memory(offset, absolute) => {
                (offset << 1 >> 1 == offset).then(|| offset as u32 & 0x7fff_ffff | u32::from(absolute) << 31)
            }
        }
        .map(u32::to_le_bytes)
    }
}

impl<T: Copy + Into<i64>> Interval<T> {
    #[inline(always)]
    fn sum(&self) -> i64 {
        self.start.into() + self.end.into() + i64::from(self.kinds[0] + self.kinds[1]) + self.place.sum()
    }

    #[inline(always)]
    fn write(&self, out: &mut Vec<u8>) -> Option<()> {
        let ([virtual_kind @ 0..=2, physical_kind @ 0..=3], size) = (self.kinds, size_of::<T>()) else { return None };
        let mut bytes = [0; 14];
        bytes[..size].copy_from_slice(&self.start.into().to_le_bytes()[..size]);
        bytes[size..2 * size].copy_from_slice(&self.end.into().to_le_bytes()[..size]);
        bytes[2 * size..][..2].copy_from_slice(&[virtual_kind, physical_kind]);
        bytes[2 * size + 2..][..4].copy_from_slice(&self.place.word()?);
        ((physical_kind == 3) == matches!(self.place, Place::Memory(..)))
            .then(|| out.extend_from_slice(&bytes[..2 * size + 6]))
    }
}

/// Like a generated view, this checks an object whole before it lends any of it.
#[inline(never)]
pub fn sum_fields(bytes: &[u8]) -> Option<i64> {
    let (mut reader, mut total) = (Reader(bytes), 0);
    while !reader.0.is_empty() {
        let start = reader.0;
        reader.sum_object::<false>()?;
        total += Reader(std::hint::black_box(start)).sum_object::<true>()?;
    }
    Some(total)
}

/// The ceiling: one pass, which uses each value before it knows that the object is whole.
#[inline(never)]
pub fn sum_in_one_pass(bytes: &[u8]) -> Option<i64> {
    let (mut reader, mut total) = (Reader(bytes), 0);
    while !reader.0.is_empty() {
        total += reader.sum_object::<false>()?;
    }
    Some(total)
}

#[inline(never)]
pub fn decode(bytes: &[u8]) -> Option<Vec<Object>> {
    let (mut reader, mut objects) = (Reader(bytes), Vec::new());
    while !reader.0.is_empty() {
        objects.push(reader.object()?);
    }
    Some(objects)
}

#[inline(always)]
pub fn short_list<T>(list: &[T], out: &mut Vec<u8>, write: impl Fn(&T, &mut Vec<u8>) -> Option<()>) -> Option<()> {
    out.extend_from_slice(&u16::try_from(list.len()).ok()?.to_le_bytes());
    list.iter().try_for_each(|element| write(element, out))
}

#[inline(always)]
pub fn name(name: &[u8], out: &mut Vec<u8>) -> Option<()> {
    out.extend_from_slice(&u16::try_from(name.len()).ok()?.to_le_bytes());
    out.extend_from_slice(name);
    Some(())
}

/// The ceiling: these types are smaller than the generated ones, and leave less to check.
#[inline(never)]
pub fn encode(objects: &[Object], out: &mut Vec<u8>) -> Option<()> {
    let word = |word: u32, out: &mut Vec<u8>| out.extend_from_slice(&word.to_le_bytes());
    let saved = |saved: &Saved, out: &mut Vec<u8>| {
        let ([a, b], [c, d], [e, f, g, h]) =
            (saved.source.to_le_bytes(), saved.byte_count.to_le_bytes(), saved.place.word()?);
        (saved.byte_count > 0).then(|| {
            out.extend_from_slice(&[a, b, c, d, matches!(saved.place, Place::Register(..)).into(), e, f, g, h])
        })
    };
    for object in objects {
        name(&object.name, out)?;
        word(object.relocation, out);
        for pairs in &object.pairs {
            word(pairs.len().try_into().ok()?, out);
            pairs.iter().for_each(|pair| out.extend_from_slice(pair.map(u32::to_le_bytes).as_flattened()));
        }
        word(object.variables.len().try_into().ok()?, out);
        for (variable, intervals) in &object.variables {
            name(variable, out)?;
            short_list(intervals, out, Interval::write)?;
        }
        short_list(&object.subroutines, out, |(routine, bounds, intervals), out| {
            name(routine, out)?;
            bounds.iter().for_each(|&bound| word(bound, out));
            short_list(intervals, out, Interval::write)
        })?;
        out.extend_from_slice(&object.frame_size.to_le_bytes());
        for slot in &object.slots {
            out.push(slot.is_some().into());
            slot.iter().try_for_each(|intervals| short_list(intervals, out, Interval::write))?;
        }
        for points in &object.saves {
            short_list(points, out, |(offset, registers), out| {
                word(*offset, out);
                short_list(registers, out, saved)
            })?;
        }
    }
    Some(())
}
