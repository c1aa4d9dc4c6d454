//! From tokens to untyped trees.

pub mod oracle;
pub mod tree;
