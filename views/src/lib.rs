//! What glassc shows of its work. A view only presents: every offset, slot and reason comes from an earlier phase.

pub mod c;
mod drawing;
pub mod layout;
mod markup;
mod nearest;
pub mod page;
mod rows;
mod text;

pub use nearest::UnknownName;
pub use text::encoding_advice;
