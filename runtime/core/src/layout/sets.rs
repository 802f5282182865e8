//! Small indices, and sets of them.

macro_rules! index_and_set {
    ($(#[$index_doc:meta])* $index:ident, $(#[$set_doc:meta])* $set:ident) => {
        $(#[$index_doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $index(pub u8);

        $(#[$set_doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $set(pub u64);

        impl $set {
            /// The empty set.
            pub const NONE: Self = Self(0);
            /// Every index.
            pub const ALL: Self = Self(u64::MAX);
            /// How many indices there can be.
            pub const CAPACITY: usize = 64;

            /// The lowest `count` indices.
            pub const fn first(count: usize) -> Self {
                if count >= Self::CAPACITY { Self::ALL } else { Self((1 << count) - 1) }
            }

            /// The set of one index.
            #[inline(always)]
            pub const fn only(index: $index) -> Self {
                Self(1 << index.0)
            }

            /// Whether `index` is in the set.
            #[inline(always)]
            pub const fn has(self, index: $index) -> bool {
                self.0 == u64::MAX || self.0.wrapping_shr(index.0 as u32) & 1 != 0
            }

            /// Whether the set is empty.
            #[inline(always)]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// Whether the sets have an index in common.
            pub const fn meets(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }

            /// The lowest index.
            #[inline(always)]
            pub const fn lowest(self) -> Option<$index> {
                if self.is_empty() { None } else { Some($index(self.0.trailing_zeros() as u8)) }
            }

            /// The indices, lowest first.
            #[inline(always)]
            pub fn iter(mut self) -> impl Iterator<Item = $index> + Clone {
                core::iter::from_fn(move || {
                    let lowest = self.lowest()?;
                    self.0 &= self.0 - 1;
                    Some(lowest)
                })
            }
        }

        impl core::ops::BitAnd for $set {
            type Output = Self;
            #[inline(always)]
            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl core::ops::BitOr for $set {
            type Output = Self;
            #[inline(always)]
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl core::ops::BitOrAssign for $set {
            #[inline(always)]
            fn bitor_assign(&mut self, other: Self) {
                self.0 |= other.0;
            }
        }

        impl core::ops::Sub for $set {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }

        impl FromIterator<$index> for $set {
            fn from_iter<I: IntoIterator<Item = $index>>(indices: I) -> Self {
                Self(indices.into_iter().fold(0, |set, index| set | 1 << index.0))
            }
        }
    };
}

index_and_set! {
    /// An index into a format's generations. A format that lists none has only the default.
    Generation,
    /// A set of generations.
    Gens
}

index_and_set! {
    /// An index into a format's engines.
    Engine,
    /// A set of engines.
    Engines
}

index_and_set! {
    /// An index into a record's shapes.
    ShapeId,
    /// A set of one record's shapes.
    Shapes
}
