//! Turns report timestamps into CPU time.

const NANOSECONDS: i128 = 1_000_000_000;
/// Report timestamps count up to 2^3 ticks for each of the command streamer's.
const MAX_SHIFT: u8 = 3;
/// How far a recording's first report may be from its first correlation, in seconds.
const NEARBY: u64 = 2;

/// The CPU's clock and the command streamer's at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Correlation {
    /// In nanoseconds.
    pub cpu: u64,
    /// In ticks.
    pub gpu: u64,
}

/// A moment on the CPU's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CpuTime {
    /// In nanoseconds.
    pub ns: u64,
    /// Whether it lies outside the correlations, and was worked out from the nearest.
    pub extrapolated: bool,
}

/// What is known of the two GPU clocks before any correlation.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rates {
    /// The frequency in the device's record, or 0.
    pub recorded: u64,
    /// How far left the command streamer's ticks are usually shifted to give a report's.
    pub usual_shift: u8,
    /// Whether `recorded` may be the command streamer's, as it is under an i915 that does not tell the reports'.
    pub may_be_streamers: bool,
}

/// Maps ticks, which are report timestamps counted on across their wraps, to CPU time.
#[derive(Clone, Debug)]
pub(super) struct CpuClock {
    /// Rising in both clocks, with the GPU's counted on across its wraps.
    points: Vec<Correlation>,
    last_raw_gpu: u64,
    /// The first report's timestamp.
    origin: u64,
    rates: Rates,
    /// That of report timestamps, or 0 if the file does not show it.
    frequency: u64,
    /// Report timestamps are the command streamer's shifted left by this.
    shift: u8,
    /// Whether reports cannot be placed among the correlations.
    is_adrift: bool,
}

impl CpuClock {
    pub fn new(rates: Rates) -> Self {
        let (frequency, shift) = (rates.recorded, rates.usual_shift);
        Self { points: Vec::new(), last_raw_gpu: 0, origin: 0, rates, frequency, shift, is_adrift: false }
    }

    /// The same clock with no correlations.
    pub fn cleared(&self) -> Self {
        Self { points: Vec::new(), ..*self }
    }

    pub fn start_at(&mut self, origin: u64) {
        self.origin = origin;
        self.calibrate();
    }

    /// The frequency of report timestamps, by the correlations so far.
    pub fn frequency(&self) -> Option<u64> {
        Some(self.frequency).filter(|&hertz| hertz > 0)
    }

    /// Adds a correlation, unless one of its clocks has stood still or gone back.
    pub fn push(&mut self, point: Correlation) {
        let gpu = match self.points.last() {
            None => Some(point.gpu),
            Some(last) if point.cpu <= last.cpu => None,
            Some(last) => advance(self.last_raw_gpu, point.gpu).and_then(|ticks| last.gpu.checked_add(ticks)),
        };
        if let Some(gpu) = gpu {
            self.points.push(Correlation { gpu, ..point });
            self.last_raw_gpu = point.gpu;
            self.calibrate();
        }
    }

    /// Takes the ratio of the two GPU clocks from the first two correlations, and where those
    /// cannot show it, from where the first report lies.
    fn calibrate(&mut self) {
        let Rates { recorded, usual_shift, may_be_streamers } = self.rates;
        (self.frequency, self.is_adrift) = (recorded, false);
        self.shift = match self.measured_shift() {
            Some(0) if may_be_streamers => {
                let shift = self.fitting_shift();
                self.frequency = shift.map_or(0, |shift| recorded.saturating_mul(1 << shift));
                self.is_adrift = shift.is_none();
                shift.unwrap_or(usual_shift)
            }
            Some(shift) => shift,
            None if usual_shift == 0 => 0,
            None => self.fitting_shift().unwrap_or(usual_shift),
        };
    }

    /// The power of two by which the recorded frequency exceeds the command streamer's, to within a tenth.
    fn measured_shift(&self) -> Option<u8> {
        let [first, second, ..] = self.points[..] else { return None };
        let streamers = (second.gpu - first.gpu) as f64 * NANOSECONDS as f64 / (second.cpu - first.cpu) as f64;
        let ratio = self.rates.recorded as f64 / streamers;
        (0..=MAX_SHIFT).find(|shift| (ratio / f64::from(1 << shift) - 1.0).abs() < 0.1)
    }

    /// The shift that puts the first report near the first correlation, the usual one for choice.
    fn fitting_shift(&self) -> Option<u8> {
        let gpu = i128::from(self.points.first()?.gpu);
        let most = u128::from(NEARBY) * u128::from(self.rates.recorded);
        let fits = |&shift: &u8| nearest(i128::from(self.origin >> shift) - gpu, shift).unsigned_abs() <= most;
        std::iter::once(self.rates.usual_shift).chain(0..=MAX_SHIFT).find(fits)
    }

    /// Whether later correlations cannot change the CPU time of `ticks`.
    pub fn covers(&self, ticks: u64) -> bool {
        matches!(self.points[..], [first, .., last] if self.position(ticks, first) <= last.gpu.into())
    }

    /// Adds the whole wraps by which `ticks` lags the latest correlation. No report shows those
    /// that pass while a buffer is lost.
    pub fn catch_up(&self, ticks: u64) -> u64 {
        let (Some(&first), Some(last)) = (self.points.first(), self.points.last()) else { return ticks };
        let lag = i128::from(last.gpu) - self.position(ticks, first);
        let missed = (lag - nearest(lag, self.shift)).max(0) << self.shift;
        ticks.wrapping_add(missed as u64)
    }

    pub fn time(&self, ticks: u64) -> Option<CpuTime> {
        let (&first, last) = (self.points.first().filter(|_| !self.is_adrift)?, self.points.last()?);
        let at = self.position(ticks, first);
        let after = self.points.partition_point(|point| i128::from(point.gpu) <= at);
        let from = after.saturating_sub(1).min(self.points.len().saturating_sub(2));
        let (start, ns, per_ticks) = match self.points[from..] {
            [start, end, ..] => (start, i128::from(end.cpu - start.cpu), end.gpu - start.gpu),
            _ => (first, NANOSECONDS, self.frequency >> self.shift),
        };
        let elapsed = (at - i128::from(start.gpu)).checked_mul(ns)?.checked_div(per_ticks.into())?;
        let ns = u64::try_from(elapsed.checked_add(start.cpu.into())?).ok()?;
        Some(CpuTime { ns, extrapolated: after == 0 || at > last.gpu.into() })
    }

    /// Where `ticks` lies on the correlations' GPU clock. The two share only their low bits, so the
    /// first report is taken to be within half a wrap of the first correlation.
    fn position(&self, ticks: u64, first: Correlation) -> i128 {
        let (origin, gpu) = (i128::from(self.origin >> self.shift), i128::from(first.gpu));
        gpu + nearest(origin - gpu, self.shift) + i128::from(ticks >> self.shift) - origin
    }
}

/// The number closest to 0 that agrees with `distance` in the bits that the two GPU clocks share.
fn nearest(distance: i128, shift: u8) -> i128 {
    i128::from((distance as i32) << shift >> shift)
}

/// The ticks from one reading of the command streamer's clock to a later one. The register's width
/// is not recorded, but just before a wrap its top bit is set.
fn advance(old: u64, new: u64) -> Option<u64> {
    if new >= old {
        return Some(new - old).filter(|&ticks| ticks > 0);
    }
    let mask = u64::MAX >> old.leading_zeros();
    Some(new.wrapping_sub(old) & mask).filter(|&ticks| mask >= u32::MAX.into() && ticks <= mask / 2)
}

#[cfg(test)]
mod tests {
    use super::{Correlation, CpuClock, CpuTime, Rates};

    fn clock(shift: u8, origin: u64, points: &[(u64, u64)]) -> CpuClock {
        let mut clock = CpuClock::new(Rates { recorded: 10_000_000, usual_shift: shift, may_be_streamers: false });
        clock.start_at(origin);
        for &(cpu, gpu) in points {
            clock.push(Correlation { cpu, gpu });
        }
        clock
    }

    fn measured(ns: u64) -> Option<CpuTime> {
        Some(CpuTime { ns, extrapolated: false })
    }

    fn extrapolated(ns: u64) -> Option<CpuTime> {
        Some(CpuTime { ns, extrapolated: true })
    }

    #[test]
    fn interpolates_between_points_and_extrapolates_beyond() {
        let clock = clock(0, 90, &[(5000, 0x7_0000_0064), (6000, 0x7_0000_00c8), (8000, 0x7_0000_012c)]);
        assert_eq!(clock.time(90), extrapolated(4900));
        assert_eq!(clock.time(150), measured(5500));
        assert_eq!(clock.time(300), measured(8000));
        assert_eq!(clock.time(310), extrapolated(8200));
        assert!(clock.covers(300) && !clock.covers(301));
    }

    #[test]
    fn one_point_uses_the_nominal_frequency() {
        assert_eq!(clock(0, 100, &[(5000, 100)]).time(110), extrapolated(6000));
        assert_eq!(clock(0, 100, &[]).time(110), None);
    }

    #[test]
    fn the_first_report_may_lie_across_a_wrap_from_the_first_point() {
        let points = [(1000, 0x1_ffff_fff0), (1320, 0x2_0000_0010)];
        assert_eq!(clock(0, 8, &points).time(8), measured(1240));
        assert_eq!(clock(1, 16, &points).time(16), measured(1240));
    }

    #[test]
    fn the_command_streamers_own_wrap_is_counted() {
        let clock = clock(0, 0xffff_fff8, &[(1000, 0xf_ffff_fff0), (1320, 0x10)]);
        assert_eq!(clock.time(0x1_0000_0008), measured(1240));
    }

    #[test]
    fn points_that_go_back_are_ignored() {
        let clock = clock(0, 100, &[(1000, 100), (1500, 90), (900, 150), (1600, 100), (2000, 200)]);
        assert_eq!(clock.time(150), measured(1500));
    }

    #[test]
    fn catches_up_by_whole_wraps_only() {
        let clock = clock(0, 100, &[(0, 0), (1000, (2 << 32) + 500)]);
        assert_eq!(clock.catch_up(400), (2 << 32) + 400);
        assert_eq!(clock.catch_up((2 << 32) + 900), (2 << 32) + 900);
    }
}
