//! Which registers are saved at a code offset.

use super::{Place, SavePointView, SavedRegisterView};

/// A general register whose value is kept elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Saved {
    /// The register.
    pub register: Place,
    /// Its size in bytes.
    pub size: u16,
    /// Where its value is.
    pub place: Place,
    #[serde(skip)]
    source: u16,
}

impl From<SavedRegisterView<'_>> for Saved {
    fn from(entry: SavedRegisterView<'_>) -> Self {
        Self { register: entry.origin(), size: entry.byte_count(), place: entry.place(), source: entry.source() }
    }
}

/// One list of save points, by rising offset, each with its registers in order.
#[derive(Clone, Debug)]
pub(super) struct SavePoints(Vec<(u32, Vec<Saved>)>);

impl SavePoints {
    pub(super) fn new<'a>(points: impl Iterator<Item = SavePointView<'a>>) -> Self {
        let snapshot = |point: SavePointView| {
            let mut registers: Vec<Saved> = point.registers().map(Saved::from).collect();
            registers.sort_by_key(|saved| saved.source);
            (point.gen_offset(), registers)
        };
        let mut points: Vec<_> = points.map(snapshot).collect();
        points.sort_by_key(|&(offset, _)| offset);
        Self(points)
    }

    pub(super) fn at(&self, offset: u32) -> &[Saved] {
        let begun = &self.0[..self.0.partition_point(|&(start, _)| start <= offset)];
        begun.last().map_or(&[], |(_, registers)| registers)
    }

    pub(super) fn any_beyond(&self, frame_size: u16) -> bool {
        let beyond = |saved: &Saved| matches!(saved.place, Place::Frame(offset) if offset >= frame_size.into());
        self.0.iter().flat_map(|(_, registers)| registers).any(beyond)
    }
}

/// Where the value that belongs at `home` has been put, if `saves` cover it.
pub(super) fn saved_copy(saves: &[Saved], home: Place) -> Option<Place> {
    let Place::General { register, byte } = home else { return None };
    let source = u32::from(register) * u32::from(saves.first()?.size) + u32::from(byte);
    let saved = saves[..saves.partition_point(|saved| u32::from(saved.source) <= source)].last()?;
    let within = u16::try_from(source - u32::from(saved.source)).ok().filter(|&within| within < saved.size)?;
    saved.place.advanced(within)
}
