//! Puts code and data into the object, declaring each symbol when it is first named.

use cranelift_codegen::binemit::Reloc;
use glassc_lowering::ir::{FunctionId, GlobalId, GlobalRole, Linkage, Origin, Span, Symbol, Target};
use object::write::{SectionId, StandardSection, SymbolId};
use object::{SymbolKind, elf};
use rustc_hash::FxHashMap;

use super::data::Image;
use super::sections::Sections;
use super::symbols::{self, Extent};
use crate::machine_code::MachineCode;
use crate::polish::placement;
use crate::reference::Reference;
use crate::routine::Routine;
use crate::unit::{CodegenError, Unit};

const INT3: u8 = 0xcc;
const USUAL_ALIGNMENT: u64 = 16;
const LARGE_SIZE: u64 = 1 << 28;

type Result<T> = std::result::Result<T, CodegenError>;

pub(super) struct Definitions<'u, 'a> {
    unit: &'u Unit<'a>,
    sections: Sections,
    routines: FxHashMap<Routine, SymbolId>,
    /// Equal string literals share their bytes.
    constants: FxHashMap<(&'a [u8], u8), u64>,
}

impl<'u, 'a> Definitions<'u, 'a> {
    pub(super) fn new(unit: &'u Unit<'a>) -> Self {
        let sections = Sections::new(unit.options.source_name);
        Self { unit, sections, routines: FxHashMap::default(), constants: FxHashMap::default() }
    }

    pub(super) fn define_function(&mut self, code: &MachineCode<'a>) -> Result<()> {
        let (id, function) = (self.declare_function(code.function), &self.unit.module.functions[code.function]);
        let (align, padding) = match code.template.start_in_line.filter(|_| function.align <= 2) {
            Some(_) => (placement::LINE as u64, code.padding()),
            None => (code.template.align.max(placement::USUAL_ALIGNMENT as u64).max(function.align), 0),
        };
        let section = self.section_for(&function.symbol, StandardSection::Text);
        self.sections.object.append_section_data(section, &[INT3; placement::LINE][..padding], align);
        let offset = self.define_code(id, &function.symbol, section, &code.bytes);
        for relocation in &code.relocations {
            let (target, distance) = self.resolve(relocation.target)?;
            let (place, r_type) = (offset + u64::from(relocation.offset), relocation_type(relocation.kind)?);
            self.sections.relocate(section, place, r_type, target, relocation.addend + distance)?;
        }
        for &(_, type_info) in code.except_table.iter().flat_map(|table| &table.types) {
            self.declare_global(type_info);
        }
        Ok(())
    }

    fn define_code(&mut self, id: SymbolId, symbol: &Symbol, section: SectionId, bytes: &[u8]) -> u64 {
        let offset = self.sections.object.append_section_data(section, bytes, 1);
        let extent = Extent { section, offset, size: bytes.len() as u64, kind: SymbolKind::Text, is_unique: false };
        symbols::define(&mut self.sections.object, id, symbol, extent, self.unit.options.whole_program);
        offset
    }

    pub(super) fn define_global(&mut self, global: GlobalId, mut image: Image<'a>) -> Result<()> {
        let (id, global) = (self.declare_global(global), &self.unit.module.globals[global]);
        let size = image.size.max(1) as u64;
        // The linker starts a thread's block where its first, initialised part does, aligned for that part alone.
        let aligns_block = global.thread_local && global.align > USUAL_ALIGNMENT;
        if aligns_block || global.symbol.section.as_ref().is_some_and(|name| !name.starts_with(".bss")) {
            image.bytes.resize(size as usize, 0);
        }
        let usual = match (image.bytes.is_empty(), global.thread_local) {
            (true, true) => StandardSection::UninitializedTls,
            (true, false) => StandardSection::UninitializedData,
            (false, true) => StandardSection::Tls,
            _ if !global.read_only => StandardSection::Data,
            _ if image.pointers.is_empty() => StandardSection::ReadOnlyData,
            _ => StandardSection::ReadOnlyDataWithRel,
        };
        // Even the tables that go with a key function may be repeated, by a unit that was built with other flags.
        let is_table = !matches!(global.role, GlobalRole::Variable | GlobalRole::Guard);
        let repeatable = (is_table && global.symbol.linkage == Linkage::Export)
            .then(|| Symbol { linkage: Linkage::Inline, ..global.symbol.clone() });
        let symbol = repeatable.as_ref().unwrap_or(&global.symbol);
        let section = match usual {
            // After all other data, it keeps none of that out of the reach of a 32-bit displacement.
            StandardSection::UninitializedData if size >= LARGE_SIZE && symbol.section.is_none() => {
                self.sections.object.add_section(Vec::new(), b".lbss".into(), usual.kind())
            }
            _ => self.section_for(symbol, usual),
        };
        let object = &mut self.sections.object;
        let offset = match image.bytes.is_empty() {
            true => object.append_section_bss(section, size, global.align),
            false => object.append_section_data(section, &image.bytes, global.align),
        };
        match (global.gap, image.bytes.is_empty()) {
            (0, _) => {}
            (gap, true) => _ = object.append_section_bss(section, gap.into(), 1),
            (gap, false) => _ = object.append_section_data(section, &vec![0; gap.into()], 1),
        }
        let is_unique = self.unit.options.unique_statics && !is_table;
        let extent = Extent { section, offset, size, kind: object.symbol(id).kind, is_unique };
        symbols::define(object, id, symbol, extent, self.unit.options.whole_program);
        for pointer in image.pointers {
            let (target, distance) = self.resolve(match pointer.target {
                Target::Function(function) => Reference::Function(*function),
                Target::Global(global) => Reference::Global(*global),
                Target::String(string) => Reference::Constant { bytes: &string.bytes, align: string.unit_size },
            })?;
            let place = offset + pointer.offset as u64;
            self.sections.relocate(section, place, elf::R_X86_64_64, target, pointer.addend + distance)?;
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Sections {
        self.sections
    }

    fn section_for(&mut self, symbol: &Symbol, usual: StandardSection) -> SectionId {
        symbols::section_for(&mut self.sections.object, symbol, usual, self.unit.options.whole_program)
    }

    /// Returns a symbol, and the distance from it.
    fn resolve(&mut self, reference: Reference<'a>) -> Result<(SymbolId, i64)> {
        let object = &mut self.sections.object;
        Ok(match reference {
            Reference::Function(function) => (self.declare_function(function), 0),
            Reference::Global(global) => (self.declare_global(global), 0),
            Reference::Constant { bytes, align } => {
                let section = object.section_id(StandardSection::ReadOnlyData);
                let append = || object.append_section_data(section, bytes, align.into());
                let offset = *self.constants.entry((bytes, align)).or_insert_with(append);
                (object.section_symbol(section), offset as i64)
            }
            Reference::Assembly(index) => {
                (symbols::declare(object, &crate::assembly::routine_name(index), SymbolKind::Text, false), 0)
            }
            Reference::Library(name) => (symbols::declare(object, name, SymbolKind::Text, false), 0),
            Reference::Routine(routine) => (self.define_routine(routine)?, 0),
        })
    }

    pub(super) fn declare_function(&mut self, function: FunctionId) -> SymbolId {
        let (Sections { object, functions, .. }, symbol) =
            (&mut self.sections, &self.unit.module.functions[function].symbol);
        let is_weak = symbol.linkage == Linkage::WeakImport;
        *functions[function].get_or_insert_with(|| symbols::declare(object, &symbol.mangled, SymbolKind::Text, is_weak))
    }

    fn declare_global(&mut self, id: GlobalId) -> SymbolId {
        let (Sections { object, globals, .. }, global) = (&mut self.sections, &self.unit.module.globals[id]);
        let kind = if global.thread_local { SymbolKind::Tls } else { SymbolKind::Data };
        let is_weak = global.symbol.linkage == Linkage::WeakImport;
        *globals[id].get_or_insert_with(|| symbols::declare(object, &global.symbol.mangled, kind, is_weak))
    }

    fn define_routine(&mut self, routine: Routine) -> Result<SymbolId> {
        if let Some(&id) = self.routines.get(&routine) {
            return Ok(id);
        }
        let name = routine.name(|function| &self.unit.module.functions[function].symbol.mangled);
        let symbol = Symbol::new(name.to_string(), Linkage::Internal, Origin::Library, Span::default());
        let id = symbols::declare(&mut self.sections.object, &symbol.mangled, SymbolKind::Text, false);
        let (section, code) = (self.section_for(&symbol, StandardSection::Text), routine.code());
        let end = self.define_code(id, &symbol, section, &code) + code.len() as u64;
        if let Routine::CallVariadic(function) = routine {
            let callee = self.declare_function(function);
            self.sections.relocate(section, end - 4, elf::R_X86_64_PLT32, callee, -4)?;
        }
        self.routines.insert(routine, id);
        Ok(id)
    }
}

fn relocation_type(kind: Reloc) -> Result<u32> {
    Ok(match kind {
        Reloc::Abs8 => elf::R_X86_64_64,
        Reloc::X86PCRel4 => elf::R_X86_64_PC32,
        Reloc::X86CallPCRel4 | Reloc::X86CallPLTRel4 => elf::R_X86_64_PLT32,
        Reloc::X86GOTPCRel4 => elf::R_X86_64_GOTPCREL,
        Reloc::ElfX86_64TlsGd => elf::R_X86_64_TLSGD,
        other => return Err(CodegenError::Object(format!("no ELF relocation stands for {other}"))),
    })
}
