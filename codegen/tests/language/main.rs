//! Each construct of the language, from YAML to dumps and back. The expected bytes are worked out by hand.

mod checksums;
mod formats;
mod index;
mod keys;
mod pointers;
mod registers;
mod sequences;
mod support;
mod values;
mod writes;
