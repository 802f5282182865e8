//! Writes vendor tables as specs.
