//! Each construct of the language, from YAML to dumps and back. The expected bytes are worked out by hand.

mod formats;
mod keys;
mod pointers;
mod registers;
mod support;
mod values;
mod writes;
