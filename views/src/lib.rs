//! What glassc shows of its work. A view only presents: every offset, slot and reason comes from an earlier phase.

pub mod c;
mod nearest;

pub use nearest::UnknownName;
