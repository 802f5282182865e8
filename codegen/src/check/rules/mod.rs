//! A file for each check, named for what holds once it has passed. A check changes nothing.

pub mod bits_disjoint;
pub mod checksums_settle;
pub mod examples_decode;
pub mod length_reaches;
pub mod member_order_agrees;
pub mod names_unique;
pub mod nested_records_fit;
pub mod packets_distinct;
pub mod registers_distinct;
pub mod rest_comes_last;
pub mod size_bounded;
pub mod stream_ends;
pub mod types_agree;
pub mod variants_distinct;
