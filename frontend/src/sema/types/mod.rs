//! From written types to types.

mod attributes;
pub(super) mod declarator;
mod placeholder;
mod properties;
mod specifier;
mod variable_length;
