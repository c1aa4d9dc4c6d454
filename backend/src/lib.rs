//! From the lowered form to x86-64 ELF objects, through Cranelift.
//!
//! [`translate`] turns one function into Cranelift IR, [`machine_code`] compiles all of them on all cores, and
//! [`object`] lays the results out in the order of the module, so the bytes do not depend on the number of threads.

mod abi;
mod assembly;
mod debug;
mod except_table;
mod listing;
mod machine_code;
mod object;
mod polish;
mod reference;
mod routine;
mod source_map;
mod target;
mod template;
mod translate;
mod unit;

pub use self::object::as_assembly;
pub use glassc_link as link;
use glassc_lowering::ir::{FunctionId, Module};
pub use listing::{Listing, Notation};
pub use unit::{CodegenError, DebugOptions, Options};

use unit::Unit;

/// Compiles a module to the bytes of a relocatable object.
pub fn compile(module: &Module, options: &Options) -> Result<Vec<u8>, CodegenError> {
    let unit = Unit::new(module, options)?;
    let functions = machine_code::compile_all(&unit, &unit.emitted_functions().collect::<Vec<_>>())?;
    object::write(&unit, &functions)
}

/// Shows the code of the selected functions.
pub fn listing(
    module: &Module,
    options: &Options,
    listing: Listing,
    select: &dyn Fn(FunctionId) -> bool,
) -> Result<String, CodegenError> {
    let unit = Unit::new(module, options)?;
    let selected: Vec<_> = unit.emitted_functions().filter(|&function| select(function)).collect();
    listing::write(&unit, &selected, listing)
}
