//! From C++ source to a typed program.

pub mod diagnostic;
mod keyword;
pub mod name;
pub mod source;
pub mod token;
