//! The rare definitions whose section cranelift-object cannot make: one that the source names or wants kept, and a
//! huge zeroed one. cranelift-object takes them for imports, and they are added to its product.

use cranelift_codegen::binemit::Reloc;
use cranelift_module::{DataId, FuncId, FuncOrDataId, ModuleDeclarations, ModuleReloc};
use cranelift_object::ObjectProduct;
use glassc_lowering::ir::{Global, Module, Symbol};
use object::write::{Relocation, StandardSection, SymbolSection};
use object::{RelocationFlags, elf};

use super::symbols;
use crate::unit::CodegenError;

const LARGE_SIZE: u64 = 1 << 28;

pub(super) struct OwnSection<'a> {
    pub(super) symbol: &'a Symbol,
    /// Where the definition would otherwise lie.
    pub(super) usual: StandardSection,
    pub(super) align: u64,
    pub(super) size: u64,
    /// Empty if the loader is to fill the section with zeros.
    pub(super) bytes: Vec<u8>,
    pub(super) relocations: Vec<ModuleReloc>,
}

pub(super) fn is_asked_by(symbol: &Symbol) -> bool {
    symbol.section.is_some() || symbol.is_kept
}

pub(super) fn is_needed_by(module: &Module, global: &Global) -> bool {
    is_asked_by(&global.symbol) || (!global.thread_local && module.types.size(global.ty) >= LARGE_SIZE)
}

pub(super) fn usual_for(global: &Global, bytes: &[u8], relocations: &[ModuleReloc]) -> StandardSection {
    match (bytes.is_empty(), global.thread_local) {
        (true, true) => StandardSection::UninitializedTls,
        (true, false) => StandardSection::UninitializedData,
        (false, true) => StandardSection::Tls,
        _ if !global.read_only => StandardSection::Data,
        _ if relocations.is_empty() => StandardSection::ReadOnlyData,
        _ => StandardSection::ReadOnlyDataWithRel,
    }
}

impl OwnSection<'_> {
    pub(super) fn add_to(self, product: &mut ObjectProduct, id: FuncOrDataId) -> Result<(), CodegenError> {
        let (id, kind) = (symbols::of(product, id), self.usual.kind());
        let object = &mut product.object;
        let section = match (&self.symbol.section, self.usual) {
            (Some(name), _) => object.add_section(Vec::new(), name.as_bytes().into(), kind),
            // After all other data, it keeps none of that out of the reach of a 32-bit displacement.
            (None, StandardSection::UninitializedData) if self.size >= LARGE_SIZE => {
                object.add_section(Vec::new(), b".lbss".into(), kind)
            }
            (None, usual) => object.add_subsection(usual, b"own"),
        };
        if self.symbol.is_kept {
            symbols::add_flag(object, section, elf::SHF_GNU_RETAIN);
            symbols::use_gnu_extensions(object);
        }
        match kind.is_bss() {
            true => object.append_section_bss(section, self.size, self.align),
            false => object.append_section_data(section, &self.bytes, self.align),
        };
        object.symbol_mut(id).section = SymbolSection::Section(section);
        for ModuleReloc { offset, kind, name, addend } in self.relocations {
            let symbol = match ModuleDeclarations::is_function(&name) {
                true => product.function_symbol(FuncId::from_name(&name)),
                false => product.data_symbol(DataId::from_name(&name)),
            };
            let flags = RelocationFlags::Elf { r_type: relocation_type(kind)? };
            let relocation = Relocation { offset: offset.into(), symbol, addend, flags };
            product.object.add_relocation(section, relocation).map_err(CodegenError::object)?;
        }
        Ok(())
    }
}

fn relocation_type(kind: Reloc) -> Result<u32, CodegenError> {
    Ok(match kind {
        Reloc::Abs8 => elf::R_X86_64_64,
        Reloc::X86PCRel4 => elf::R_X86_64_PC32,
        Reloc::X86CallPCRel4 | Reloc::X86CallPLTRel4 => elf::R_X86_64_PLT32,
        Reloc::X86GOTPCRel4 => elf::R_X86_64_GOTPCREL,
        Reloc::ElfX86_64TlsGd => elf::R_X86_64_TLSGD,
        other => return Err(CodegenError::Object(format!("no ELF relocation stands for {other}"))),
    })
}
