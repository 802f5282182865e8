//! The submit path of a small driver.

#![no_std]

pub mod amd;
pub mod intel;
mod ring;

pub use ring::Ring;
