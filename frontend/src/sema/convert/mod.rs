//! Conversions: which exist, how good they are, and the expressions that perform them [conv].

mod apply;
mod cast;
mod contextual;
pub(super) mod sequence;
pub(super) mod standard;
pub(super) mod user;
