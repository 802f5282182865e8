//! Reports that lie evenly spaced in memory.

/// Whole reports of one size, with or without bytes between them.
#[derive(Clone, Copy, Debug)]
pub struct Reports<'a> {
    /// From the start of the first report to the end of the last.
    bytes: &'a [u8],
    size: usize,
    stride: usize,
    count: usize,
}

impl<'a> Reports<'a> {
    /// The whole reports of `size` bytes that start every `stride` bytes. Panics unless
    /// `0 < size <= stride`.
    #[inline]
    pub fn new(bytes: &'a [u8], size: usize, stride: usize) -> Self {
        assert!(0 < size && size <= stride, "reports must not be empty or overlap");
        let count = bytes.len().checked_sub(size).map_or(0, |spare| spare / stride + 1);
        Self { bytes, size, stride, count }.split_at(count).0
    }

    /// How many there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.count
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The size of each.
    #[inline]
    pub fn size(&self) -> usize {
        self.size
    }

    /// The bytes from one to the next.
    #[inline]
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// Report number `index`.
    #[inline]
    pub fn get(&self, index: usize) -> Option<&'a [u8]> {
        (index < self.count).then(|| &self.bytes[index * self.stride..][..self.size])
    }

    /// The last one.
    #[inline]
    pub fn last(&self) -> Option<&'a [u8]> {
        self.get(self.count.checked_sub(1)?)
    }

    /// Each in turn.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let reports = *self;
        (0..self.count).map_while(move |index| reports.get(index))
    }

    /// The first `count`, or as many as there are, and the rest.
    #[inline]
    pub fn split_at(&self, count: usize) -> (Self, Self) {
        let count = count.min(self.count);
        let end = count.checked_sub(1).map_or(0, |last| last * self.stride + self.size);
        let rest = self.bytes.get(count * self.stride..).unwrap_or_default();
        (Self { bytes: &self.bytes[..end], count, ..*self }, Self { bytes: rest, count: self.count - count, ..*self })
    }

    #[inline]
    pub(super) fn bytes(&self) -> &'a [u8] {
        self.bytes
    }
}
