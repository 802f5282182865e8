//! Adds up the counters of a record.

use gpuspec_core::Record;
use proc_macro2::TokenStream;

use crate::model::Spec;

pub(super) fn counters(_spec: &Spec, _record: &Record) -> TokenStream {
    TokenStream::new()
}
