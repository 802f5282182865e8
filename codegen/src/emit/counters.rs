//! Adds up the counters of a format's records.

use gpuspec_core::Format;
use proc_macro2::TokenStream;

pub(super) fn counters(_format: &Format) -> TokenStream {
    TokenStream::new()
}
