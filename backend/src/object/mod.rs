//! Lays compiled functions and global variables out as an ELF object.
//!
//! cranelift-object takes the code and the data. What it has no notion of is added to its product afterwards: named
//! sections, GNU's bindings, aliases, groups, the arrays of initialisers, and the tables for unwinding and debugging.

mod assembler;
mod data;
mod definitions;
mod dwarf;
mod own_section;
mod sections;
mod symbols;
mod text;
mod unwind;

use glassc_lowering::ir::FunctionId;
use object::{SectionFlags, SectionKind, elf};

use crate::machine_code::MachineCode;
use crate::unit::{CodegenError, Unit};
use definitions::Definitions;
use sections::Sections;
pub use text::as_assembly;

pub(crate) fn write<'a>(unit: &Unit<'a>, functions: &[MachineCode<'a>]) -> Result<Vec<u8>, CodegenError> {
    let (globals, values): (Vec<_>, Vec<_>) = (unit.module.globals.iter())
        .filter(|(_, global)| global.symbol.linkage.is_emitted())
        .filter_map(|(id, global)| Some((id, global.data.as_ref()?)))
        .unzip();
    let mut definitions = Definitions::new(unit, functions, &globals)?;
    for code in functions {
        definitions.define_function(code)?;
    }
    for (id, value) in globals.into_iter().zip(values) {
        definitions.define_global(id, data::lay_out(&unit.module.types, unit.module.globals[id].ty, value))?;
    }
    for &function in unit.module.initializers.iter().chain(&unit.module.finalizers) {
        definitions.declare_function(function)?;
    }

    let mut sections = definitions.finish()?;
    let priority = |function: &FunctionId| unit.module.priorities.get(function);
    for (name, section_type, functions) in [
        (".init_array", elf::SHT_INIT_ARRAY, &unit.module.initializers),
        (".fini_array", elf::SHT_FINI_ARRAY, &unit.module.finalizers),
    ] {
        // The linker sorts the sections of all units by the number in their names.
        for equals in functions.chunk_by(|one, other| priority(one) == priority(other)) {
            let name = priority(&equals[0]).map_or(name.to_owned(), |priority| format!("{name}.{priority:05}"));
            add_function_array(&mut sections, &name, section_type, equals)?;
        }
    }
    unwind::add_tables(unit, &mut sections, functions)?;
    dwarf::add_sections(unit, &mut sections, functions)?;
    if unit.module.needs_assembler() {
        assembler::add_assembly(unit.module, &mut sections.object)?;
    }
    sections.object.write().map_err(CodegenError::object)
}

/// The C runtime calls the functions of such an array before or after `main`.
fn add_function_array(
    sections: &mut Sections,
    name: &str,
    section_type: u32,
    functions: &[FunctionId],
) -> Result<(), CodegenError> {
    let section = sections.add(name, SectionKind::Elf(section_type));
    let sh_flags = u64::from(elf::SHF_ALLOC | elf::SHF_WRITE);
    sections.object.section_mut(section).flags = SectionFlags::Elf { sh_flags };
    for &function in functions {
        sections.append_pointer(section, sections.function_symbol(function))?;
    }
    Ok(())
}
