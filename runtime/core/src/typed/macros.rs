//! Macros that keep generated code short.

/// Makes an enum's type readable from fields, and shows its values by their labels.
#[doc(hidden)]
#[macro_export]
macro_rules! open_enum {
    ($name:ident, $descriptor:path) => {
        impl $crate::rt::Scalar for $name {
            #[inline(always)]
            fn from_raw(raw: u64, field: &$crate::rt::Field) -> Self {
                $name($crate::rt::Scalar::from_raw(raw, field))
            }

            #[inline(always)]
            fn fitted(self, field: &$crate::rt::Field) -> ::core::option::Option<u64> {
                $crate::rt::Scalar::fitted(self.0, field)
            }

            #[inline(always)]
            fn misfit(self, field: &$crate::rt::Field) -> $crate::rt::Cause {
                $crate::rt::Scalar::misfit(self.0, field)
            }
        }

        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                $descriptor.show(self.0, f)
            }
        }
    };
}

/// Lets the values of an enum of masks be combined and tested.
#[doc(hidden)]
#[macro_export]
macro_rules! flag_set {
    ($name:ident) => {
        impl $name {
            /// Whether every bit of `flags` is set.
            #[inline(always)]
            pub const fn contains(self, flags: Self) -> bool {
                self.0 & flags.0 == flags.0
            }
        }

        impl ::core::ops::BitOr for $name {
            type Output = Self;

            #[inline(always)]
            fn bitor(self, other: Self) -> Self {
                $name(self.0 | other.0)
            }
        }
    };
}

/// Brings in the code that the build script generated for a format.
///
/// ```ignore
/// pub mod pcap {
///     gpuspec_core::include_format!("pcap");
/// }
/// ```
#[macro_export]
macro_rules! include_format {
    ($name:literal) => {
        #[allow(dead_code, clippy::all, clippy::pedantic, reason = "names and sizes come from a spec")]
        mod generated {
            include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"));
        }
        #[allow(unused_imports, reason = "a crate need not use all of a format")]
        pub use self::generated::*;
    };
}
