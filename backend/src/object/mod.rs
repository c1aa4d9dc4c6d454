//! Lays compiled functions and global variables out as an ELF object.
//!
//! cranelift-object takes the code and the data. What it has no notion of is added to its product afterwards: aliases,
//! COMDAT groups, the arrays of initialisers, and the tables for unwinding.

mod data;
mod definitions;
mod dwarf;
mod sections;
mod unwind;

use cranelift_object::object::write::{Comdat, Object, Symbol as ElfSymbol, SymbolId};
use cranelift_object::object::{ComdatKind, SectionFlags, SectionKind, SymbolScope, elf};
use glassc_lowering::ir::{FunctionId, Linkage, Symbol};

use crate::machine_code::MachineCode;
use crate::unit::{CodegenError, Unit};
use definitions::Definitions;
use sections::Sections;

pub(crate) fn write<'a>(unit: &Unit<'a>, functions: &[MachineCode<'a>]) -> Result<Vec<u8>, CodegenError> {
    let mut definitions = Definitions::new(unit)?;
    for code in functions {
        definitions.define_function(code)?;
    }
    for (id, global) in &unit.module.globals {
        if let Some(value) = global.data.as_ref().filter(|_| global.symbol.linkage.is_emitted()) {
            definitions.define_global(id, data::lay_out(&unit.module.types, global.ty, value))?;
        }
    }
    for &function in unit.module.initializers.iter().chain(&unit.module.finalizers) {
        definitions.declare_function(function)?;
    }

    let mut sections = definitions.finish()?;
    for code in functions {
        let symbol = sections.object.symbol_mut(sections.function_symbol(code.function));
        (symbol.value, symbol.size) = (symbol.value + code.padding() as u64, code.bytes.len() as u64);
    }
    for (symbol, id) in sections.declared_symbols(unit.module) {
        complete_symbol(unit, &mut sections.object, symbol, id);
    }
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
    sections.object.write().map_err(CodegenError::object)
}

fn complete_symbol(unit: &Unit, object: &mut Object, symbol: &Symbol, id: SymbolId) {
    let Some(section) = object.symbol(id).section.id() else {
        object.symbol_mut(id).weak = symbol.linkage == Linkage::WeakImport;
        return;
    };
    if symbol.is_hidden && symbol.linkage != Linkage::Internal {
        object.symbol_mut(id).scope = SymbolScope::Linkage;
    }
    for alias in &symbol.aliases {
        let alias = ElfSymbol { name: alias.clone().into_bytes(), ..*object.symbol(id) };
        object.add_symbol(alias);
    }
    if symbol.linkage == Linkage::Inline && !unit.options.whole_program {
        if let SectionFlags::Elf { sh_flags } = object.section_flags_mut(section) {
            *sh_flags |= u64::from(elf::SHF_GROUP);
        }
        object.add_comdat(Comdat { kind: ComdatKind::Any, symbol: id, sections: vec![section] });
    }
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
