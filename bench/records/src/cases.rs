//! The jobs that are counted for each record. The build script fills them in.

#![allow(dead_code, unused_variables, clippy::all, reason = "the cases come from specs")]

use std::hint::black_box;

use gpuspec_core::rt::{Decode, Encode, Generation, Own};

include!(concat!(env!("OUT_DIR"), "/all-formats.rs"));

/// One record.
#[derive(Clone, Copy)]
pub struct Case {
    pub format: &'static str,
    pub record: &'static str,
    /// How many fields each of [`JOBS`] sets or reads.
    pub fields: [usize; JOBS.len()],
    /// Hands each of [`JOBS`] to its argument. A job says whether it succeeded.
    pub run: fn(&mut dyn FnMut(&mut dyn FnMut() -> bool)),
}

pub const JOBS: [&str; 5] = [
    "encode_into, from a literal that sets every number",
    "encode onto a Vec, from the same",
    "encode_into, from a decoded value in memory",
    "parse, and every number's getter",
    "parse and to_value",
];

/// A field's type, made from a run-time number and turned back into one at no cost.
trait Argument {
    fn from_bits(bits: u64) -> Self;
    fn bits(self) -> u64;
}

#[inline(always)]
fn argument<T: Argument>(bits: u64) -> T {
    T::from_bits(bits)
}

macro_rules! impl_argument {
    ($type:ty, |$bits:ident| $from:expr, |$value:ident| $to:expr) => {
        impl Argument for $type {
            #[inline(always)]
            fn from_bits($bits: u64) -> Self {
                $from
            }

            #[inline(always)]
            fn bits(self) -> u64 {
                let $value = self;
                $to
            }
        }
    };
}

macro_rules! integer_arguments {
    ($($type:ty),*) => { $(impl_argument!($type, |bits| bits as $type, |value| value as u64);)* };
}

macro_rules! enum_argument {
    ($format:ident::$name:ident) => {
        impl_argument!($format::$name, |bits| $format::$name(bits as u32), |value| value.0.into());
    };
}

integer_arguments!(u8, u16, u32, u64, i8, i16, i32, i64);
impl_argument!(bool, |bits| bits & 1 != 0, |value| value.into());
impl_argument!(f32, |bits| f32::from_bits(bits as u32), |value| value.to_bits().into());
impl_argument!(f64, |bits| f64::from_bits(bits), |value| value.to_bits());

impl<T: Argument> Argument for Option<T> {
    #[inline(always)]
    fn from_bits(bits: u64) -> Self {
        Some(T::from_bits(bits))
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        self.map_or(0, T::bits)
    }
}

macro_rules! case {
    ($format:literal, $record:literal, $value:path, $view:path, $generation:literal, $bytes:expr, $fixed:literal, $all:literal,
     |$arguments:ident: $count:literal = $given:tt| { $($literal:tt)* }, |$viewed:ident| $reads:expr) => {
        use {$value as Value, $view as View};

        const GENERATION: Generation = Generation($generation);

        #[inline(always)]
        fn literal($arguments: &[u64; $count]) -> Value {
            Value { $($literal)* ..Default::default() }
        }

        #[inline(always)]
        fn parse(bytes: &[u8]) -> Option<View<'_>> {
            View::read::<true>(bytes, 0, GENERATION).ok()
        }

        fn run(count: &mut dyn FnMut(&mut dyn FnMut() -> bool)) {
            let (arguments, bytes): (&[u64; $count], &[u8]) = black_box((&$given, $bytes));
            let (mut slice, mut vec) = (vec![0_u8; 1 << 20], Vec::with_capacity(1 << 20));
            let (mut value, mut sum) = (None, 0);
            let decoded = parse(bytes).expect("the sample decodes").own();
            count(&mut || literal(arguments).fill(GENERATION, Some(0), &mut slice).is_ok());
            count(&mut || literal(arguments).append_at(GENERATION, Some(0), &mut vec).is_ok());
            count(&mut || decoded.fill(GENERATION, Some(0), &mut slice).is_ok());
            count(&mut || parse(bytes).map(|$viewed| sum = $reads).is_some());
            count(&mut || parse(bytes).map(|view| std::mem::forget(value.replace(view.own()))).is_some());
        }

        pub const CASE: Case =
            Case { format: $format, record: $record, fields: [$fixed, $fixed, $all, $count, $all], run };
    };
}

include!(concat!(env!("OUT_DIR"), "/cases.rs"));
