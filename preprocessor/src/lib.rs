//! From C++ source to tokens.
//!
//! It is a crate of its own because glassc's build runs it too, over the standard headers that the binary carries.

pub mod attribute;
pub mod diagnostic;
pub mod dialect;
pub mod keyword;
pub mod library;
pub mod literal;
pub mod misspelling;
pub mod name;
pub mod operator;
pub mod outline;
pub mod preprocess;
pub mod source;
mod stretch;
pub mod token;
mod tokens;
