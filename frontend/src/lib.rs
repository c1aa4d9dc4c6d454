//! From C++ source to a typed program.

pub mod constant;
pub mod diagnostic;
mod keyword;
pub mod layout;
pub mod linkage;
pub mod literal;
pub mod name;
pub mod operator;
pub mod preprocess;
pub mod program;
mod reach;
pub mod sema;
pub mod source;
mod spelling;
pub mod syntax;
pub mod token;
pub mod type_trait;
pub mod visibility;
pub mod warnings;
