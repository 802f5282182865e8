//! Lays a user's specs over the shipped ones.
