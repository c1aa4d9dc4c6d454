//! The object once its code and data are in place, and the means to add tables that point at them.

use cranelift_entity::SecondaryMap;
use cranelift_module::FuncOrDataId;
use cranelift_object::ObjectProduct;
use gimli::LittleEndian;
use gimli::write::{Address, EndianVec, RelocateWriter, RelocationTarget};
use glassc_lowering::ir::{FunctionId, GlobalId, Linkage, Module};
use object::write::{Object, Relocation, SectionId, SymbolId};
use object::{RelocationFlags, SectionKind, elf};

use super::symbols;
use crate::unit::CodegenError;

pub(super) struct Sections {
    pub(super) object: Object<'static>,
    functions: SecondaryMap<FunctionId, Option<SymbolId>>,
    globals: SecondaryMap<GlobalId, Option<SymbolId>>,
    /// gimli names a symbol by a number: its position here.
    numbered: Vec<SymbolId>,
}

/// A section as gimli writes it.
#[derive(Clone)]
pub(super) struct Table {
    bytes: EndianVec<LittleEndian>,
    relocations: Vec<gimli::write::Relocation>,
}

impl Sections {
    pub(super) fn new(
        product: ObjectProduct,
        functions: &SecondaryMap<FunctionId, Option<FuncOrDataId>>,
        globals: &SecondaryMap<GlobalId, Option<FuncOrDataId>>,
    ) -> Self {
        let symbol = |id: &Option<FuncOrDataId>| id.map(|id| symbols::of(&product, id));
        Self {
            functions: functions.iter().map(|(function, id)| (function, symbol(id))).collect(),
            globals: globals.iter().map(|(global, id)| (global, symbol(id))).collect(),
            object: product.object,
            numbered: Vec::new(),
        }
    }

    /// cranelift-object has no linkage for a name that may stay undefined.
    pub(super) fn with_weak_imports(mut self, module: &Module) -> Self {
        let functions = module.functions.iter().map(|(id, it)| (&it.symbol, self.functions[id]));
        let globals = module.globals.iter().map(|(id, it)| (&it.symbol, self.globals[id]));
        for (_, id) in functions.chain(globals).filter(|(symbol, _)| symbol.linkage == Linkage::WeakImport) {
            if let Some(symbol) = id.map(|id| self.object.symbol_mut(id)).filter(|symbol| symbol.is_undefined()) {
                symbol.weak = true;
            }
        }
        self
    }

    pub(super) fn function_symbol(&self, function: FunctionId) -> SymbolId {
        self.functions[function].expect("a function is declared before a table names it")
    }

    pub(super) fn global_symbol(&self, global: GlobalId) -> SymbolId {
        self.globals[global].expect("a global is declared before a table names it")
    }

    pub(super) fn add(&mut self, name: &str, kind: SectionKind) -> SectionId {
        self.object.add_section(Vec::new(), name.into(), kind)
    }

    /// Returns the offset of the pointer.
    pub(super) fn append_pointer(&mut self, section: SectionId, target: SymbolId) -> Result<u64, CodegenError> {
        let offset = self.object.append_section_data(section, &[0; 8], 8);
        self.relocate(section, offset, elf::R_X86_64_64, target, 0)?;
        Ok(offset)
    }

    pub(super) fn relocate(
        &mut self,
        section: SectionId,
        offset: u64,
        r_type: u32,
        symbol: SymbolId,
        addend: i64,
    ) -> Result<(), CodegenError> {
        let relocation = Relocation { offset, symbol, addend, flags: RelocationFlags::Elf { r_type } };
        self.object.add_relocation(section, relocation).map_err(CodegenError::object)
    }

    pub(super) fn address_in(&mut self, section: SectionId, offset: u64) -> Address {
        let symbol = self.object.section_symbol(section);
        self.address_past(symbol, offset)
    }

    pub(super) fn address_past(&mut self, symbol: SymbolId, offset: u64) -> Address {
        self.numbered.push(symbol);
        Address::Symbol { symbol: self.numbered.len() - 1, addend: offset as i64 }
    }

    /// The address of this object's own copy of a function, whichever copy the linker binds its name to.
    pub(super) fn code_address(&mut self, function: FunctionId) -> Address {
        let id = self.function_symbol(function);
        let symbol = self.object.symbol(id);
        match symbol.section.id() {
            Some(section) => self.address_in(section, symbol.value),
            None => self.address_past(id, 0),
        }
    }

    /// `section_of` finds the other tables that this one points into.
    pub(super) fn fill(
        &mut self,
        section: SectionId,
        table: &Table,
        align: u64,
        section_of: impl Fn(gimli::SectionId) -> Option<SectionId>,
    ) -> Result<(), CodegenError> {
        self.object.append_section_data(section, table.bytes.slice(), align);
        for relocation in &table.relocations {
            let symbol = match relocation.target {
                RelocationTarget::Symbol(number) => self.numbered[number],
                RelocationTarget::Section(id) => {
                    self.object.section_symbol(section_of(id).ok_or_else(|| CodegenError::object(id.name()))?)
                }
            };
            let r_type = match (relocation.eh_pe, relocation.size) {
                (Some(_), _) => elf::R_X86_64_PC32,
                (None, 4) => elf::R_X86_64_32,
                (None, _) => elf::R_X86_64_64,
            };
            self.relocate(section, relocation.offset as u64, r_type, symbol, relocation.addend)?;
        }
        Ok(())
    }
}

impl Table {
    pub(super) fn new() -> Self {
        Self { bytes: EndianVec::new(LittleEndian), relocations: Vec::new() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.bytes.slice().is_empty()
    }
}

impl RelocateWriter for Table {
    type Writer = EndianVec<LittleEndian>;

    fn writer(&self) -> &Self::Writer {
        &self.bytes
    }

    fn writer_mut(&mut self) -> &mut Self::Writer {
        &mut self.bytes
    }

    fn relocate(&mut self, relocation: gimli::write::Relocation) {
        self.relocations.push(relocation);
    }
}
