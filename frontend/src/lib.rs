//! From C++ source to a typed program.

pub mod c_functions;
pub mod constant;
pub mod layout;
pub mod linkage;
pub mod program;
pub mod sema;
pub mod spelling;
pub mod syntax;
pub mod type_trait;
pub mod visibility;
pub mod warnings;

pub use glassc_preprocessor::{
    attribute, diagnostic, dialect, keyword, literal, misspelling, name, operator, outline, preprocess, source, token,
};
