//! The lowered form as GNU C, for people to read and for gcc to compile.
//!
//! [`selection`] decides what is shown and [`abridgement`] how much of it, [`unit`] spells names and types, [`shape`] fits records into C structs,
//! [`items`] prints what stands at file scope, and [`function`] prints bodies.

mod abridgement;
mod code;
mod function;
mod items;
mod leftovers;
mod listing;
mod literal;
mod names;
mod selection;
mod shape;
mod unit;

use glassc_lowering::ir::{FunctionId, Item, Module, Origin};

pub use self::listing::{Line, Listing};
use self::selection::Selection;
use self::unit::Unit;
use crate::UnknownName;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Adds the library code and the prelude that gcc needs to compile the result.
    pub full: bool,
    /// Leaves out the paths that only an exception takes. Not with `full`.
    pub hides_unwinding: bool,
    /// Uses the linker's names in place of readable ones.
    pub mangled: bool,
    /// Shows only these functions, variables and classes. Empty means all of the user's.
    pub only: Vec<String>,
}

pub fn print(module: &Module, options: &Options) -> Result<Listing, UnknownName> {
    let selection = Selection::new(module, options);
    selection.check_names(module)?;
    Ok(items::print(&Unit::new(module, options), &selection))
}

/// Frees the bodies that [`print`] would not look at, which are most of a project's.
pub fn drop_unshown(module: &mut Module, options: &Options) {
    if !options.full && options.only.is_empty() {
        let library = module.functions.iter_mut().filter(|(_, function)| function.symbol.origin == Origin::Library);
        library.filter(|(id, _)| !module.initializers.contains(id)).for_each(|(_, function)| function.body = None);
    }
}

/// Whether the module has everything that is asked for by name.
pub fn check_names(module: &Module, options: &Options) -> Result<(), UnknownName> {
    Selection::new(module, options).check_names(module)
}

/// The functions that [`print`] would define, for showing the same ones in another form.
pub fn selected_functions(module: &Module, options: &Options) -> impl Iterator<Item = FunctionId> {
    let function = |item| if let Item::Function(id) = item { Some(id) } else { None };
    Selection::new(module, options).defined.into_iter().filter_map(function)
}
