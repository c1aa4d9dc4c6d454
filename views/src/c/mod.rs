//! The lowered form as GNU C, for people to read and for gcc to compile.
//!
//! [`selection`] decides what is shown, [`unit`] spells names and types, [`shape`] fits records into C structs,
//! [`items`] prints what stands at file scope, and [`function`] prints bodies.

mod code;
mod function;
mod items;
mod listing;
mod literal;
mod names;
mod selection;
mod shape;
mod unit;

use glassc_lowering::ir::{FunctionId, Item, Module};

pub use self::listing::{Line, Listing};
use self::selection::Selection;
use self::unit::Unit;
use crate::UnknownName;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Adds the library code and the prelude that gcc needs to compile the result.
    pub full: bool,
    /// Uses the linker's names in place of readable ones.
    pub mangled: bool,
    /// Shows only these functions, variables and classes. Empty means all of the user's.
    pub only: Vec<String>,
}

pub fn print(module: &Module, options: &Options) -> Result<Listing, UnknownName> {
    let selection = Selection::new(module, options)?;
    Ok(items::print(&Unit::new(module, options), &selection))
}

/// The functions that [`print`] would define, for showing the same ones in another form.
pub fn selected_functions(module: &Module, options: &Options) -> Result<Vec<FunctionId>, UnknownName> {
    let function = |item| if let Item::Function(id) = item { Some(id) } else { None };
    Ok(Selection::new(module, options)?.defined.into_iter().filter_map(function).collect())
}
