//! Runs the system's assembler on a unit's assembly, and takes what it makes into the unit's own object.

use std::process::Command;

use glassc_lowering::ir::Module;
use object::read::elf::ElfFile64;
use object::write::{self, SymbolId, SymbolSection};
use object::{
    Endianness, Object, ObjectSection, ObjectSymbol, RelocationTarget, SectionFlags, SectionKind, SymbolFlags,
    SymbolKind, SymbolScope, elf,
};
use rustc_hash::FxHashMap;

use super::symbols;
use crate::assembly::{routine, routine_name};
use crate::unit::CodegenError;

pub(super) fn add_assembly(module: &Module, output: &mut write::Object) -> Result<(), CodegenError> {
    let mut source: String =
        module.top_level_assembly.iter().map(|it| format!("{}\n{}\n", it.origin, it.template)).collect();
    for (index, assembly) in (0..).zip(&module.assemblies) {
        if output.symbol_id(routine_name(index).as_bytes()).is_some() {
            source += &routine(index, assembly).map_err(CodegenError::object)?;
        }
    }
    if source.is_empty() {
        return Ok(());
    }
    let bytes = assemble(&source).map_err(|error| {
        CodegenError::Assembler(format!(
            "this program's assembly needs the assembler 'as', of the package binutils: {error}"
        ))
    })??;
    merge(&ElfFile64::parse(&*bytes).map_err(CodegenError::object)?, output)
}

fn assemble(source: &str) -> std::io::Result<Result<Vec<u8>, CodegenError>> {
    let folder = tempfile::tempdir()?;
    let [input, output] = ["unit.s", "unit.o"].map(|name| folder.path().join(name));
    std::fs::write(&input, source)?;
    let outcome = Command::new("as").arg("--64").arg(&input).arg("-o").arg(&output).output()?;
    if !outcome.status.success() {
        let messages = String::from_utf8_lossy(&outcome.stderr);
        let messages: Vec<_> = messages.lines().filter(|line| !line.ends_with("Assembler messages:")).collect();
        return Ok(Err(CodegenError::Assembler(format!(
            "the assembler refuses this program:\n{}",
            messages.join("\n")
        ))));
    }
    std::fs::read(output).map(Ok)
}

fn merge(input: &ElfFile64<Endianness>, output: &mut write::Object) -> Result<(), CodegenError> {
    let (mut sections, mut names) = (FxHashMap::default(), FxHashMap::default());
    for section in input.sections().filter(|it| !matches!(it.kind(), SectionKind::Metadata | SectionKind::Note)) {
        let id =
            output.add_section(Vec::new(), section.name_bytes().map_err(CodegenError::object)?.into(), section.kind());
        if let SectionFlags::Elf { sh_flags } = section.flags() {
            let dropped = elf::SHF_GROUP | elf::SHF_MERGE | elf::SHF_STRINGS;
            output.section_mut(id).flags = SectionFlags::Elf { sh_flags: sh_flags & !u64::from(dropped) };
        }
        match section.kind().is_bss() {
            true => output.append_section_bss(id, section.size(), section.align().max(1)),
            false => {
                output.append_section_data(id, section.data().map_err(CodegenError::object)?, section.align().max(1))
            }
        };
        sections.insert(section.index(), id);
    }
    for symbol in input.symbols().filter(|symbol| symbol.kind() != SymbolKind::File) {
        let section = symbol.section_index().and_then(|index| sections.get(&index).copied());
        let id = match section {
            Some(section) if symbol.kind() == SymbolKind::Section => output.section_symbol(section),
            _ => add_symbol(output, &symbol, section)?,
        };
        names.insert(symbol.index(), id);
    }
    for section in input.sections() {
        for (offset, relocation) in section.relocations() {
            let (RelocationTarget::Symbol(target), Some(&section)) =
                (relocation.target(), sections.get(&section.index()))
            else {
                return Err(CodegenError::object("its assembly has a relocation without a symbol"));
            };
            let (symbol, addend, flags) = (names[&target], relocation.addend(), relocation.flags());
            output
                .add_relocation(section, write::Relocation { offset, symbol, addend, flags })
                .map_err(CodegenError::object)?;
        }
    }
    Ok(())
}

/// As in one file of assembly, a name means the same symbol to both sides.
fn add_symbol<'a>(
    output: &mut write::Object,
    symbol: &impl ObjectSymbol<'a>,
    section: Option<write::SectionId>,
) -> Result<SymbolId, CodegenError> {
    let name = symbol.name().map_err(CodegenError::object)?;
    let id = symbols::declare(output, name, SymbolKind::Data, symbol.is_weak());
    let (false, SymbolFlags::Elf { st_info, st_other }) = (symbol.is_undefined(), symbol.flags()) else {
        return Ok(id);
    };
    let defined = output.symbol_mut(id);
    if !defined.is_undefined() {
        return Err(CodegenError::Assembler(format!("'{name}' is defined both in C++ and in assembly")));
    }
    defined.section = match section {
        Some(section) => SymbolSection::Section(section),
        None if symbol.is_common() => SymbolSection::Common,
        None => SymbolSection::Absolute,
    };
    defined.scope = if symbol.is_local() { SymbolScope::Compilation } else { SymbolScope::Dynamic };
    (defined.value, defined.size, defined.flags) =
        (symbol.address(), symbol.size(), SymbolFlags::Elf { st_info, st_other });
    Ok(id)
}
